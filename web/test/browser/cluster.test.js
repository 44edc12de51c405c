// The viewer in a cluster.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
    centrePixels,
    entityOnStage,
    launchBrowser,
    lookDownOn,
    openViewer,
    textShows,
} from "../support/browser.js";
import { startCluster } from "../support/cluster.js";
import { YARD, sceneFile, until } from "../support/node.js";

const browser = await launchBrowser();
after(() => browser.close());

test("the viewer tints by owner, draws the border, and follows its player over it", async (t) => {
    const entities = [-5, 5].map((x) => ({
        id: `at ${x}`,
        body: "static",
        position: [x, 1, 9],
        data: { color: "#00ff00" },
    }));
    const startNode = await startCluster(t, await sceneFile(t, { entities }), ...YARD);
    const [first] = [await startNode(), await startNode()];
    const page = await openViewer(t, browser, `${first.url}#token=Ada`);
    const strongestAt = async (x) => {
        await entityOnStage(page, `at ${x}`);
        await lookDownOn(page, [x + 0.1, 1, 9.1], 5);
        const colour = (await centrePixels(page)).slice(0, 3);
        return ["red", "green", "blue"][colour.indexOf(Math.max(...colour))];
    };
    assert.deepEqual([await strongestAt(-5), await strongestAt(5)], ["blue", "red"]);
    await page.uncheck("#tint");
    assert.equal(await strongestAt(5), "green");

    // The same floor, through the border and not.
    const reds = [];
    for (const x of [-0.5, 1.5]) {
        await page.evaluate((across) => {
            viewer.rig.focus.set(across, 0, -20.5);
            viewer.rig.eye.position.set(across + 3, 3, -20.5);
            viewer.rig.eye.lookAt(viewer.rig.focus);
        }, x);
        reds.push((await centrePixels(page))[0]);
    }
    assert.ok(reds[0] > reds[1] + 20, `${reds}`);

    await page.click("#join");
    const self = await entityOnStage(page, "Ada");
    await page.keyboard.down("d");
    await textShows(page, "#regions li", /Region 1this node/);
    await page.keyboard.up("d");
    await until(() => self.evaluate((entity) => entity === viewer.client.self && entity.owner === 1));
    await page.waitForFunction(() => viewer.rig.focus.x > 1 && viewer.client.waitingInputs === 0);
});
