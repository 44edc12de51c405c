// The viewer's controls and panels.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
    clickCentre,
    entityOnStage,
    launchBrowser,
    lookDownOn,
    openViewer,
    textShows,
} from "../support/browser.js";
import { joinYard } from "../support/clients.js";
import { YARD, sceneFile, serve, until } from "../support/node.js";

const browser = await launchBrowser();
after(() => browser.close());

const OPERATOR_TOKEN = "the+operator/token=of-this-test";
const MARKUP = `<img src=x id=injected>"'&amp;\u202e</li>`;

const stateIs = (page, state) => page.waitForSelector(`#state[data-state=${state}]`);
const tickOf = (page) => page.evaluate(() => viewer.client.tick);

test("pause, step and restart need the operator's token, which stays out of addresses and logs", async (t) => {
    const node = await serve(t, ...YARD, "--operator-token", OPERATOR_TOKEN);
    const page = await openViewer(t, browser, node.url);
    const addresses = [];
    page.on("request", (request) => addresses.push(request.url()));
    page.on("websocket", (socket) => addresses.push(socket.url()));
    await stateIs(page, "live");
    assert.ok(await page.isDisabled("#pause"));

    await page.click("#open-tokens");
    await page.fill("#operator-token", "wrong");
    await page.keyboard.press("Enter");
    await stateIs(page, "closed");
    await textShows(page, "#notice", "token");

    await page.goto(`${node.url}#operator=${OPERATOR_TOKEN}`);
    await page.click("#pause");
    await stateIs(page, "paused");
    const tick = await tickOf(page);
    await page.click("#step");
    await until(async () => (await tickOf(page)) > tick);
    await textShows(page, "#graph-summary", "of 16.7 ms");
    assert.equal(await tickOf(page), tick + 1);
    await page.click("#pause");
    await stateIs(page, "live");

    const floor = await entityOnStage(page, "floor");
    page.once("dialog", (question) => question.accept());
    await page.click("#restart");
    await page.waitForFunction((old) => old.gone && viewer.client.entities.size === 1, floor);

    assert.equal(page.url(), node.url);
    assert.ok(addresses.length > 0);
    assert.doesNotMatch(addresses.join() + node.output, /of-this-test/);
});

test("names, data, labels and messages reach the page as text", async (t) => {
    const entities = [
        { id: MARKUP, body: "static", position: [-3, 0.6, 0.9], data: { label: MARKUP, color: MARKUP } },
    ];
    const { url } = await serve(t, await sceneFile(t, { entities }), ...YARD);
    const page = await openViewer(t, browser, url);
    await entityOnStage(page, MARKUP);
    const player = await joinYard(t, url, { token: `${MARKUP}!` });
    player.give(JSON.stringify({ hud: MARKUP, say: MARKUP }));
    await textShows(page, "#remarks", MARKUP);
    await lookDownOn(page, [-3, 0.6, 1], 5);
    await clickCentre(page);

    for (const place of ["#hud", "#events", "#inspected", "#contacts", ".label"])
        await textShows(page, place, MARKUP);
    await textShows(page, "#facts", JSON.stringify(MARKUP));
    assert.equal(await page.locator("#injected, img").count(), 0);
});

test("a player steers without pointer lock, is followed, outlasts a reload, and leaves", async (t) => {
    const node = await serve(t, ...YARD);
    const page = await openViewer(t, browser, `${node.url}#token=Ada`);
    await page.evaluate(
        () => (Element.prototype.requestPointerLock = () => Promise.reject(new Error("refused"))),
    );
    await page.click("#join");
    const self = await entityOnStage(page, "Ada");

    await page.mouse.move(500, 300);
    await page.mouse.down();
    await page.mouse.move(400, 250);
    await page.mouse.up();
    const aim = await page.evaluate(() => [viewer.steering.yaw, viewer.steering.pitch]);
    assert.ok(aim[0] > 0.2 && aim[1] > 0.1, `left and up, not ${aim}`);
    await page.keyboard.down("ArrowRight");
    await page.waitForFunction(() => viewer.steering.yaw < 0);
    await page.keyboard.up("ArrowRight");

    await page.click("#camera-follow");
    await page.keyboard.down("d");
    await page.waitForFunction(() => viewer.rig.focus.x > 1);
    await page.keyboard.up("d");

    const id = await self.evaluate((entity) => entity.id);
    await page.reload();
    await page.waitForFunction((same) => globalThis.viewer?.client.self?.id === same, id);
    await page.click("#join");
    await page.waitForFunction(() => viewer.client.state === "live" && viewer.client.entities.size === 1);

    await node.stop();
    await textShows(page, "#notice", "Reconnecting");
});
