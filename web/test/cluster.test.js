// The client in a cluster.

import assert from "node:assert/strict";
import { test } from "node:test";
import { encodeControls } from "../client/index.js";
import { connect, joinYard, nextSync } from "./support/clients.js";
import { startCluster } from "./support/cluster.js";
import { YARD, until } from "./support/node.js";

/** Sends an input with each tick that it sees, and between connections, until the player is in the other region. */
async function cross(client) {
    const right = client.self.position[0] < 0 ? 1 : -1;
    const region = right > 0 ? 1 : 0;
    await until(() => {
        if (client.waitingInputs < 200) client.give(encodeControls({ right, yaw: client.tick }));
        return client.state === "live" && client.regions.own === region && client.self?.owner === region;
    });
    client.give(encodeControls({}));
    await client.checkLedger();
}

const bothServed = (client) => until(() => client.regions?.urls.every(Boolean));

test("a player crosses a border and back, with each input applied once and its contact kept (C2, C3)", async (t) => {
    const startNode = await startCluster(t, ...YARD);
    const [, second] = [await startNode(), await startNode()];
    const client = await joinYard(t, second.url);
    await bothServed(client);
    await until(() => client.self?.contacts.size === 1);
    const { self } = client;
    const heard = [];
    client.on("event", ({ kind, reason }) => heard.push(`${kind} ${reason}`));

    for (let crossing = 0; crossing < 4; crossing++) await cross(client);

    assert.equal(client.self, self);
    assert.deepEqual(heard, []);
});

test("a player whose node is killed finds the standby, and loses no input (C2, C4)", async (t) => {
    const startNode = await startCluster(t, ...YARD);
    const nodes = [await startNode(), await startNode(), await startNode()];
    const client = await joinYard(t, nodes[2].url);
    await bothServed(client);
    await cross(client);
    const { self } = client;

    for (let i = 0; i < 20; i++) client.give(`before ${i}`);
    await nodes.find(({ url }) => new URL(url).port === new URL(client.url).port).stop("SIGKILL");
    for (let i = 0; i < 20; i++) client.give(`after ${i}`);

    await client.checkLedger();
    assert.equal(client.self, self);
    await cross(client);
});

test("a watcher goes to the node of the place that it looks at", async (t) => {
    const startNode = await startCluster(t, ...YARD);
    const [first] = [await startNode(), await startNode()];
    const client = connect(t, first.url);
    for (const region of [1, 0]) {
        client.view([region ? 30 : -30, 0, 0]);
        await until(() => client.regions?.own === region);
        await nextSync(client);
        assert.equal(client.entities.size, 1);
    }
    assert.throws(() => client.operate("pause"), /a cluster cannot/);
});
