// What needs frames that a real node cannot be made to send on cue.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, encodeControls } from "../client/index.js";
import { GOODBYES, SERVER } from "../client/protocol.js";
import { Route, betterNodeFor } from "../client/route.js";
import { NIL_ID, Writer } from "../client/wire.js";
import { audit, seeded } from "./support/clients.js";
import { afterwards, until } from "./support/node.js";

const record = (type, write = () => {}) => {
    const writer = new Writer();
    write(writer);
    return [...writer.toRecord(type)];
};
const idOf = (number) => NIL_ID.slice(0, -1) + number;
const DYNAMIC_POINT = [0, 0, 0, 0, 0, 0];

const welcome = record(SERVER.WELCOME, (w) => w.u16(1).u8(0).var(10).u32(0).bytes("scripted"));
const tick = (number) => record(SERVER.TICK, (w) => w.var(number).var(0));
const sync = record(SERVER.SYNC);
const spawn = (handle, id = handle) =>
    record(SERVER.SPAWN, (w) => {
        w.var(handle).id(idOf(id)).bytes("").u8(0);
        for (const byte of DYNAMIC_POINT) w.u8(byte);
        w.bytes("");
    });
const moveRight = (handle, metres, flags = 0) =>
    record(SERVER.POSES, (w) =>
        w
            .var(handle)
            .u8(1 | flags)
            .var(2048 * metres),
    );
const start = (a, b, flags = 0) => record(SERVER.EVENT, (w) => w.u8(0).var(a).var(b).u8(flags).u8(0).u16(0));
const goodbye = (reason, url = "") =>
    record(SERVER.GOODBYE, (w) =>
        w
            .u8(GOODBYES.indexOf(reason) + 1)
            .bytes("")
            .bytes(url),
    );
const ALREADY_OPEN = 16;
const TELEPORTED = 64;

/** A client, the sockets that it has opened, and `say` to give the newest a frame. */
function script(t, options) {
    const sockets = [];
    class Socket {
        constructor(url) {
            this.url = url;
            sockets.push(this);
        }
        send() {}
        close() {}
    }
    const client = new Client("http://127.0.0.1:1/", { WebSocket: Socket, ...options });
    const books = audit(client);
    afterwards(t, async () => {
        await client.close();
        assert.deepEqual([...books.breaches, ...books.open, ...books.living], []);
    });
    const say = (...records) =>
        sockets.at(-1).onmessage({ data: Uint8Array.from([1, 0, 0, 0, ...records.flat()]) });
    return { client, sockets, say };
}

test("after a redirect, only what changed meanwhile is told (C3)", async (t) => {
    const { client, sockets, say } = script(t);
    say(
        welcome,
        tick(500),
        [1, 2, 3, 4, 5].flatMap((n) => spawn(n)),
        [2, 3, 4, 5].flatMap((n) => start(1, n)),
        sync,
    );
    const heard = [];
    client.on("event", ({ kind, b, reason }) => heard.push(`${kind} ${b.id.at(-1)} ${reason ?? ""}`.trim()));
    client.on("despawn", ({ id }, cause) => heard.push(`despawn ${id.at(-1)} ${cause}`));

    say(goodbye("moved", "ws://127.0.0.1:2/ws"));
    await until(() => sockets.length === 2);
    assert.equal(sockets[1].url, "ws://127.0.0.1:2/ws");
    // 2 still touches, 3 touches anew, 4 no longer does, and 5 is gone.
    say(
        welcome,
        tick(7),
        [1, 2, 3, 4].flatMap((n) => spawn(10 + n, n)),
        start(11, 12, ALREADY_OPEN),
        start(11, 13),
    );
    assert.deepEqual(heard.splice(0), ["stop 3 lost", "start 3"]);
    say(sync);
    assert.deepEqual(heard, ["stop 4 lost", "stop 5 lost", "despawn 5 lost"]);
    assert.equal(client.seenTick, 7);
});

test("of two lives of an id, the one that lasts is listed, whichever came first", (t) => {
    for (const ends of [1, 2]) {
        const { client, say } = script(t);
        say(
            welcome,
            tick(1),
            spawn(1, 7),
            spawn(2, 7),
            record(SERVER.DESPAWN, (w) => w.var(ends).u8(0)),
            sync,
        );
        assert.equal(client.entities.get(idOf(7))?.gone, false);
    }
});

/** Feeds ticks of 100 ms and draws every 10 ms, by a clock of its own. Returns what was seen of entity 1. */
function watch(t, recordsOf) {
    let now = 0;
    t.mock.method(performance, "now", () => now);
    const { client, say } = script(t);
    say(welcome, tick(100), spawn(1), sync);
    const entity = client.entities.get(idOf(1));
    const pictures = [];
    for (; now < 4000; now += 10) {
        if (now > 0 && now % 100 === 0) say(recordsOf(100 + now / 100, client));
        const moved = client.interpolate();
        pictures.push({
            tick: client.seenTick,
            x: entity.seen.position[0],
            moved: moved.length,
            newest: client.tick,
        });
    }
    return pictures;
}

const assertNear = (actual, expected) =>
    assert.ok(Math.abs(actual - expected) < 1e-4, `${actual}, not ${expected}`);

test("the seen pose is the entity's at the seen tick, through rests and skipped poses", (t) => {
    const pictures = watch(t, (number) => {
        if (number <= 110 || number > 130) return [...tick(number), ...sync];
        if (number === 120) return tick(number);
        return [...tick(number), ...moveRight(1, number === 121 ? 2 : 1), ...sync];
    });
    pictures.forEach((picture, i) => {
        assertNear(picture.x, Math.min(Math.max(picture.tick - 110, 0), 20));
        assert.ok(picture.tick <= picture.newest && picture.tick >= (pictures[i - 1]?.tick ?? 0));
    });
    assert.ok(Math.abs(pictures.at(-1).tick - (139.9 - 2)) < 0.05, "it is two ticks behind");
    assert.equal(pictures.at(-1).moved, 0, "what rests costs nothing");
});

test("a teleport is not interpolated, and whenSeen comes with it", (t) => {
    let calledAt = 0;
    const pictures = watch(t, (number, client) => {
        if (number === 121) client.whenSeen(() => (calledAt = client.seenTick));
        return [...tick(number), ...(number === 120 ? moveRight(1, 50, TELEPORTED) : []), ...sync];
    });
    for (const { tick: seen, x } of pictures) if (seen !== 120) assert.equal(x, seen < 120 ? 0 : 50);
    assert.ok(calledAt >= 120 && calledAt < 120.2, `${calledAt}`);
});

test("records, fields and kinds of events of a later release are skipped", (t) => {
    const { client, say } = script(t);
    const longerTick = record(SERVER.TICK, (w) => w.var(9).var(0).bytes("more"));
    const laterEvent = record(SERVER.EVENT, (w) => w.u8(99));
    say(
        welcome,
        record(200, (w) => w.bytes("new")),
        longerTick,
        spawn(1),
        laterEvent,
        sync,
    );
    assert.deepEqual([client.state, client.tick, client.entities.size], ["live", 9, 1]);
});

test("a damaged frame is taken or closes the client, and leaves contacts paired", (t) => {
    const random = seeded(5);
    const states = new Set();
    for (let round = 0; round < 300; round++) {
        const { client, say } = script(t);
        const bytes = [welcome, tick(1), spawn(1), spawn(2), start(1, 2), moveRight(1, 3), sync].flat();
        bytes[Math.floor(random() * bytes.length)] = Math.floor(random() * 256);
        say(bytes);
        states.add(client.goodbye?.reason ?? client.state);
    }
    assert.ok(states.has("malformed") && states.has("live"));
});

test("a listener may close the client in the middle of a frame", async (t) => {
    const { client, say } = script(t);
    client.on("event", () => client.close());
    say(welcome, tick(1), spawn(1), spawn(2), start(1, 2), spawn(3), sync);
    await until(() => client.state === "closed");
    assert.equal(client.entities.size, 0);
});

test("waits double up to two seconds, even in a loop of redirects, and other nodes are tried", () => {
    const route = new Route("https://example.test/game/");
    assert.equal(route.url, "wss://example.test/game/ws");
    for (const longest of [0, 0, 400, 800, 1600, 2000, 2000]) {
        const wait = route.fail({ reason: "moved", url: "ws://a.test/ws" }, null);
        assert.ok(wait >= longest / 2 && wait <= longest, `${wait} for ${longest}`);
    }
    route.succeed();
    const regions = { urls: ["ws://a.test/ws", "", "ws://b.test/ws"] };
    assert.ok(route.fail({ reason: "lost" }, regions) <= 100);
    assert.equal(route.url, "ws://b.test/ws");
    route.fail({ reason: "unavailable" }, regions);
    assert.equal(route.url, "wss://example.test/game/ws");
});

test("a watcher changes node only well past a border", () => {
    const regions = { columns: 3, rows: 2, size: 100, own: 1, urls: [..."abcdef"] };
    const points = [
        [0, 0, -1],
        [52, 0, -1],
        [56, 0, -1e6],
        [-1e6, 0, 30],
    ];
    assert.deepEqual(
        points.map((point) => betterNodeFor(regions, point)),
        ["", "", "c", "d"],
    );
});

test("controls are brought into the range that games accept", () => {
    const bytes = encodeControls({ forward: 3, right: -0.5, yaw: 20 * Math.PI + 1, pitch: 9, buttons: 5 });
    const [forward, right, yaw, pitch] = new Float32Array(bytes.buffer);
    assert.deepEqual([forward, right, yaw, bytes[16], bytes.length], [1, -0.5, 1, 5, 20]);
    assert.ok(pitch > 1.57 && pitch <= Math.PI / 2);
    assert.throws(() => encodeControls({ yaw: Infinity }), RangeError);
});

test("a mistake in a call is thrown at once", (t) => {
    const { client } = script(t, { play: true });
    assert.throws(() => client.send("x".repeat(1025)), /at most 1024 bytes/);
    assert.throws(() => client.send(7), TypeError);
    assert.throws(() => client.view([0, NaN, 0]), TypeError);
    assert.throws(() => client.operate("pause"), /while connecting/);
    assert.throws(() => script(t, { token: "é".repeat(1025) }), /at most 2048 bytes/);
    assert.throws(() => script(t, { play: true, resume: { id: "me", secret: "" } }), TypeError);
    assert.throws(() => script(t).client.send("x"), /only a player/);
    assert.throws(() => new Route("ftp://example.test/"), TypeError);
});
