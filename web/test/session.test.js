// Joining, resuming, rights and inputs, against the real binary.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { WebSocket } from "ws";
import { encodeControls } from "../client/index.js";
import { connect, joinYard, ledgerOf } from "./support/clients.js";
import { YARD, serve, temporaryFolder, until } from "./support/node.js";

const refusal = (reason) => (error) => error.cause.reason === reason;

test("a reconnect keeps the player, its entities and its contacts, with no event", async (t) => {
    const client = await joinYard(t, (await serve(t, ...YARD)).url);
    await until(() => client.self.contacts.size === 1);
    const { self, player } = client;
    const heard = [];
    for (const name of ["spawn", "despawn", "event"]) client.on(name, () => heard.push(name));

    client.line.socket.terminate();
    await until(() => client.line.connections > 1 && client.state === "live");

    assert.deepEqual(client.player, player);
    assert.equal(client.self, self);
    assert.equal(self.contacts.size, 1);
    assert.deepEqual(heard, []);
});

test("as many inputs as may wait are applied once each after a reconnect (C2)", async (t) => {
    const client = await joinYard(t, (await serve(t, ...YARD)).url);
    client.line.socket.pause();
    for (let i = 0; i < 20; i++) client.give(`sent, and its acknowledgement lost ${i}`);
    client.line.swallows = true;
    for (let i = 20; i < 256; i++) client.give(`lost ${i}`.padEnd(1024));
    assert.equal(client.send("one too many"), false);
    client.line.socket.terminate();
    await client.checkLedger();
});

test("an input tells the game how old the picture was (Q2)", async (t) => {
    const client = await joinYard(t, (await serve(t, ...YARD)).url, { delay: 0.5 });
    client.on("sync", () => client.interpolate());
    await until(() => client.tick - client.seenTick > 25);
    const seen = client.seenTick;
    let applied = 0;
    client.on("change", (entity) => entity === client.self && (applied ||= client.tick));
    client.give("shot");
    await client.checkLedger();
    const { ago } = ledgerOf(client.self);
    assert.ok(
        Math.abs(ago - Math.min(applied - 1 - seen, 120)) < 1e-3,
        `${ago} in ${applied}, seeing ${seen}`,
    );
});

test("another client takes over a player, and numbers its inputs on", async (t) => {
    const { url } = await serve(t, ...YARD);
    const first = await joinYard(t, url);
    first.give("one");
    await first.checkLedger();

    const second = connect(t, url, { play: true, resume: first.player });
    second.send("two");
    await until(() => second.self && ledgerOf(second.self).count === 2 && first.state === "closed");
    assert.equal(first.goodbye.reason, "replaced");
});

test("closing takes the player out of the game, unless it is to stay", async (t) => {
    const { url } = await serve(t, ...YARD);
    const [stayer, leaver, witness] = [
        await joinYard(t, url),
        await joinYard(t, url),
        await joinYard(t, url),
    ];
    await stayer.close({ leave: false });
    await leaver.close();
    await until(() => !witness.entities.has(leaver.player.id));
    assert.ok(witness.entities.has(stayer.player.id));
    assert.equal(leaver.send("too late"), false);
});

test("a refusal is final, and says why", async (t) => {
    const { url } = await serve(t, ...YARD, "--operator-token", "the-right-operator-token");
    await assert.rejects(connect(t, url, { play: true, token: "unwelcome" }).ready(), refusal("refused"));
    await assert.rejects(connect(t, url, { operatorToken: "wrong" }).ready(), refusal("forbidden"));
    const watcher = connect(t, url);
    await watcher.ready();
    assert.throws(() => watcher.operate("pause"), /only an operator/);
});

test("an operator pauses, steps, and restarts, after which players join anew", async (t) => {
    const client = await joinYard(t, (await serve(t, ...YARD)).url);
    client.operate("pause");
    await until(() => client.status.paused);
    const { tick, player } = client;
    client.operate("step");
    await until(() => client.tick > tick);
    await new Promise((resolve) => client.on("status", resolve));
    assert.deepEqual([client.tick, client.status.paused], [tick + 1, true]);
    client.operate("resume");
    await until(() => client.tick > tick + 1);

    client.operate("restart");
    await until(() => client.self && client.player.id !== player.id);
    assert.ok(!client.entities.has(player.id));
});

test("a client outlasts its node, and resumes on the next", async (t) => {
    const flags = [...YARD, "--state", join(await temporaryFolder(t), "state")];
    const node = await serve(t, ...flags);
    const client = await joinYard(t, node.url);
    const { self } = client;
    client.give("before");
    await client.checkLedger();

    assert.equal(await node.stop(), 0);
    client.give(encodeControls({ right: 1 }));
    await until(() => client.line.connections > 2);
    await serve(t, ...flags, "--port", new URL(node.url).port);
    await client.checkLedger();
    await until(() => self.position[0] > -2);
});

test("the node serves a client that works", async (t) => {
    const { url } = await serve(t, ...YARD);
    const file = join(await temporaryFolder(t), "tactus.mjs");
    await writeFile(file, await (await fetch(`${url}tactus.js`)).text());
    const { Client } = await import(pathToFileURL(file));
    const client = new Client(url, { WebSocket });
    await client.ready();
    const names = [...client.entities.values()].map(({ name }) => name);
    await client.close();
    assert.deepEqual(names, ["floor"]);
    assert.match(await (await fetch(`${url}licenses.txt`)).text(), /three\.js authors/);
});
