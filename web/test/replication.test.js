// The client's world against the node's own account of it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { encodeControls, parseJson } from "../client/index.js";
import { connect, joinYard, nextSync, seeded } from "./support/clients.js";
import { YARD, sceneFile, serve, until } from "./support/node.js";
import { EVERY_SHAPE } from "./support/scenes.js";

const VIEW_RADIUS = 6;
const POSITION_ERROR = 0.5 / 1024 + 1e-8;
const ROTATION_ERROR = (0.01 * Math.PI) / 180;

const distance = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));
const angle = (a, b) =>
    2 *
    Math.min(
        distance(a, b),
        distance(
            a,
            b.map((value) => -value),
        ),
    );

function assertMatches(client, truth) {
    const inView = (id) => client.entities.has(id);
    assert.equal(
        truth.filter(({ id }) => inView(id)).length,
        client.entities.size,
        "it sees what is not there",
    );
    const eye = truth.find(({ id }) => id === client.player.id).position;
    for (const { id, position, rotation, contacts, asleep, ...expected } of truth) {
        const entity = client.entities.get(id);
        assert.ok(entity || distance(position, eye) > VIEW_RADIUS, `${id} is near and missing`);
        if (!entity) continue;
        const close = position.every((value, i) => Math.abs(value - entity.position[i]) <= POSITION_ERROR);
        assert.ok(close, `${id} is at ${entity.position}, not ${position}`);
        assert.ok(
            angle(rotation, entity.rotation) <= ROTATION_ERROR,
            `${entity.rotation} is not ${rotation}`,
        );
        // What is woken at the end of a tick shows as awake in the next, when it moves.
        assert.ok(entity.asleep || !asleep, `${id} is asleep`);
        const shell = [undefined, "octahedron", "stella"].indexOf(entity.shell?.type);
        assert.deepEqual({ tag: entity.tag, shell, data: [...entity.data] }, expected);
        assert.deepEqual(
            [...entity.contacts.keys()].map((other) => other.id).sort(),
            contacts.filter(inView),
        );
    }
}

/** Compares whenever the client's world and an account of the node's are of the same tick. */
function keepComparing(client, tally) {
    let account = null;
    client.comparisons = 0;
    client.on("message", (bytes) => (account = parseJson(bytes)));
    client.on("sync", (tick) => {
        if (account?.tick !== tick) return;
        try {
            assertMatches(client, account.truth);
        } catch (error) {
            client.books.breaches.push(`tick ${tick}: ${error.message}`);
        }
        client.comparisons++;
        tally.comparisons++;
    });
}

for (const seed of [1, 2]) {
    test(`the decoded world is the node's through joins, stalls and reconnects, seed ${seed}`, async (t) => {
        const { url } = await serve(t, ...YARD, "--options", "crates", "--view-radius", `${VIEW_RADIUS}`);
        const random = seeded(seed);
        const tally = { comparisons: 0, outOfView: 0, resumed: 0 };
        const join = async () => {
            const client = await joinYard(t, url);
            keepComparing(client, tally);
            client.on("despawn", (_, cause) => (tally.outOfView += cause === "out_of_view"));
            client.on("admitted", (_, resumed) => (tally.resumed += resumed));
            return client;
        };
        const steady = await join();
        const players = [await join(), await join(), await join()];
        const deeds = [
            ({ line }) => line.socket.pause(),
            ({ line }) => line.socket.resume(),
            ({ line }) => line.socket.terminate(),
            ({ line }) => (line.swallows = line.socket.readyState === line.socket.OPEN),
            () => players.length < 6 && join().then((client) => players.push(client)),
        ];

        for (let round = 0; round < 150 || tally.outOfView === 0 || tally.resumed === 0; round++) {
            const player = players[Math.floor(random() * players.length)];
            await deeds[Math.floor(random() * 3 * deeds.length)]?.(player);
            const homewards = -Math.sign(player.self.position[0]) / 4;
            if (player.waitingInputs < 200)
                player.give(encodeControls({ right: 2 * random() - 1 + homewards }));
            if (round % 4 === 0) steady.give("truth");
            await nextSync(steady);
        }

        for (const { line } of players) line.swallows ? line.socket.terminate() : line.socket.resume();
        for (const player of [steady, ...players]) {
            await player.checkLedger();
            for (const before = player.comparisons; player.comparisons === before; await nextSync(steady)) {
                steady.give("truth");
            }
            assert.ok(player.books.starts > 0);
        }
        t.diagnostic(JSON.stringify(tally));
    });
}

test("every shape arrives as the scene gave it, far from the origin", async (t) => {
    const far = [19_000_000.125, -3.5, -7_000_000.25];
    const entities = Object.entries(EVERY_SHAPE).map(([id, shape]) => ({
        id,
        shape,
        body: "static",
        position: far,
    }));
    const client = connect(t, (await serve(t, await sceneFile(t, { entities }))).url);
    client.view(far);
    await until(() => client.entities.size === entities.length);

    const shapes = {};
    for (const { name, shape, position } of client.entities.values()) {
        assert.deepEqual(position, far);
        shapes[name] = shape;
    }
    const { ball, capsule, cuboid, hull, compound, mesh, heightfield } = shapes;
    assert.deepEqual(ball, { type: "ball", radius: 0.75 });
    assert.deepEqual(capsule, { type: "capsule", halfHeight: 0.5, radius: 0.375 });
    assert.deepEqual(cuboid, { type: "cuboid", halfExtents: [0.5, 0.75, 1] });
    assert.deepEqual([hull.type, hull.vertices.length, hull.indices.length], ["hull", 5 * 3, 6 * 3]);
    assert.deepEqual(compound.children[0], { position: [0, 0.75, 0], rotation: [0, 1, 0, 0], shape: ball });
    assert.deepEqual(compound.children[1].shape, hull);
    assert.deepEqual([...mesh.vertices], EVERY_SHAPE.mesh.vertices.flat());
    assert.deepEqual([...mesh.indices], EVERY_SHAPE.mesh.triangles.flat());
    const heights = new Float32Array(EVERY_SHAPE.heightfield.heights.flat());
    assert.deepEqual(heightfield, { type: "heightfield", columns: 3, rows: 2, cellX: 1, cellZ: 2, heights });
});

test("a geometry that spans many frames arrives whole, and again after a reconnect", async (t) => {
    const heights = Array.from({ length: 400 }, (_, z) =>
        Array.from({ length: 400 }, (__, x) => (x * z) % 7),
    );
    const entities = [{ id: "land", body: "static", shape: { type: "heightfield", cell: [1, 1], heights } }];
    const client = connect(t, (await serve(t, await sceneFile(t, { entities }))).url);
    await client.ready();
    const [land] = client.entities.values();
    const first = land.shape;
    client.line.socket.terminate();
    await until(() => land.shape !== first);
    for (const shape of [first, land.shape])
        assert.deepEqual(shape.heights, new Float32Array(heights.flat()));
});
