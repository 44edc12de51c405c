// Clients that check their own promises, over sockets that a test can stall and cut.

import assert from "node:assert/strict";
import { WebSocket } from "ws";
import { Client } from "../../client/index.js";
import { afterwards, until } from "./node.js";

/** A generator of numbers from 0 to 1. */
export function seeded(seed) {
    return () => {
        seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
        return seed / 2 ** 32;
    };
}

/** Keeps what a user would from the client's events alone, and notes each breach of their order (E2, E3). */
export function audit(client) {
    const books = { living: new Set(), open: new Set(), starts: 0, breaches: [] };
    const demand = (holds, what) => holds || books.breaches.push(`${what} in tick ${client.tick}`);
    client.on("spawn", (entity) => {
        demand(!books.living.has(entity), `${entity.id} spawned twice`);
        books.living.add(entity);
    });
    client.on("despawn", (entity) => {
        demand(books.living.delete(entity), `${entity.id} despawned twice`);
        demand(entity.contacts.size === 0, `${entity.id} despawned while touching`);
    });
    client.on("event", ({ kind, a, b }) => {
        const pair = `${a.id} ${b.id}`;
        demand(books.living.has(a) && books.living.has(b), `${pair} are not both there`);
        if (kind === "stop") demand(books.open.delete(pair), `${pair} stopped twice`);
        if (kind !== "start") return;
        demand(!books.open.has(pair), `${pair} started twice`);
        books.open.add(pair);
        books.starts++;
    });
    return books;
}

/** The test fails unless every start and spawn has had its stop and despawn once the client is closed. */
export function connect(test, url, options = {}) {
    const line = { socket: null, connections: 0, swallows: false };
    class Socket extends WebSocket {
        constructor(address) {
            super(address);
            Object.assign(line, { socket: this, connections: line.connections + 1, swallows: false });
        }
        send(bytes) {
            if (!line.swallows) super.send(bytes);
        }
    }
    const client = new Client(url, { WebSocket: Socket, ...options });
    const books = audit(client);
    afterwards(test, async () => {
        line.socket.resume();
        await client.close();
        assert.deepEqual([...books.breaches, ...books.open, ...books.living], []);
    });
    return Object.assign(client, { line, books });
}

/** A player of the yard, which remembers what its ledger should come to. */
export async function joinYard(test, url, options = {}) {
    const client = connect(test, url, { play: true, ...options });
    const sent = { count: 0, hash: 0 };
    client.give = (input) => {
        assert.ok(client.send(input));
        sent.count++;
        for (const byte of Buffer.from(input)) sent.hash = (Math.imul(sent.hash, 31) + byte) >>> 0;
    };
    client.checkLedger = async () => {
        await until(() => client.waitingInputs === 0);
        await nextSync(client);
        const { count, hash } = ledgerOf(client.self);
        assert.deepEqual({ count, hash }, sent);
    };
    await client.ready();
    return client;
}

export function ledgerOf({ data }) {
    const view = new DataView(data.buffer);
    return { count: view.getUint32(0, true), hash: view.getUint32(4, true), ago: view.getFloat32(8, true) };
}

export async function nextSync(client) {
    let synced = false;
    const stop = client.on("sync", () => (synced = true));
    await until(() => synced);
    stop();
}
