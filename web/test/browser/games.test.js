// The example games, played in the viewer with the keyboard.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { entityOnStage, launchBrowser, openViewer, textShows } from "../support/browser.js";
import { built, serve } from "../support/node.js";

const browser = await launchBrowser();
after(() => browser.close());

async function watch(t, game) {
    const { url } = await serve(t, "--game", built(`examples/${game}.so`), "--options", "bots=0");
    return openViewer(t, browser, url);
}

async function join(page) {
    await page.check("#events-filter");
    await page.click("#join");
    await page.waitForFunction(() => viewer.client.state === "live" && viewer.client.self);
    return page.evaluate(() => viewer.client.self.position);
}

test("a player of the arena moves, collects a pickup, pops a shield and sees the events", async (t) => {
    const page = await watch(t, "arena");
    await entityOnStage(page, "prism");
    const [, , startZ] = await join(page);
    // Both come back after a while, so note what the stage shows as it happens.
    await page.evaluate(() => {
        const { figures } = viewer.stage;
        const show = figures.show.bind(figures);
        globalThis.shown = new Set();
        figures.show = (entity) => {
            show(entity);
            const glass = figures.instances.get(entity).filter(({ batch }) => batch.glass).length;
            globalThis.shown.add(`${entity.name} ${entity.disabled ? "taken" : `in ${glass} glass`}`);
        };
    });

    await page.keyboard.down("w");
    await page.waitForFunction(
        () => globalThis.shown.has("medkit taken") && globalThis.shown.has("prism in 0 glass"),
    );
    await page.keyboard.up("w");

    await page.waitForFunction((z) => viewer.rig.eye.position.z < z - 5, startZ);
    await textShows(page, "#events li", /start.*medkit.*sensor$/);
    await textShows(page, "#events li", /start.*prism.*shell$/);
    await textShows(page, "#events li", /stop.*prism.*reshaped$/);
    await textShows(page, "#hud", "Points 1 ");
    assert.equal(await page.evaluate(() => viewer.stage.figures.instances.get(viewer.client.self).length), 0);
});

test("a pilot of the skimmer flies", async (t) => {
    const page = await watch(t, "skimmer");
    const start = await join(page);
    await page.keyboard.down("w");
    await page.waitForFunction(([x, y, z]) => viewer.rig.focus.distanceTo({ x, y, z }) > 10, start);
    await textShows(page, "#hud", /energy/i);
});
