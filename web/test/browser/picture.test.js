// What the viewer draws, read back from its canvas.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
    centrePixels,
    clickCentre,
    entityOnStage,
    launchBrowser,
    lookDownOn,
    openViewer,
    textShows,
} from "../support/browser.js";
import { YARD, sceneFile, serve, until } from "../support/node.js";
import { EVERY_SHAPE } from "../support/scenes.js";

const browser = await launchBrowser();
after(() => browser.close());

const RED = { color: "#ff0000" };
const CUBE = { type: "cuboid", half_extents: [0.5, 0.5, 0.5] };
const isRed = ([red, green, blue]) => red > 120 && green < 40 && blue < 40;

async function show(t, scene) {
    const page = await openViewer(t, browser, (await serve(t, await sceneFile(t, scene))).url);
    await entityOnStage(page, scene.entities.at(-1).id);
    return page;
}

test("every shape is drawn where a click finds it", async (t) => {
    const entities = Object.entries(EVERY_SHAPE).map(([id, shape], i) => ({
        id,
        shape,
        body: "static",
        position: [6 * i, 0, 0],
        data: RED,
    }));
    const page = await show(t, { entities });
    for (const {
        id,
        position: [x],
    } of entities) {
        await lookDownOn(page, [x + 0.1, 0, 0.1], 5);
        assert.ok(isRed(await centrePixels(page)), id);
        await clickCentre(page);
        assert.equal(await page.textContent("#inspected"), id);
        assert.match(await page.textContent("#facts"), new RegExp(`shape${id}`));
    }
    await lookDownOn(page, [3, 0, 0], 5);
    assert.ok(!isRed(await centrePixels(page)));
});

test("shells have their own outlines, and like sensors are seen through", async (t) => {
    const fixed = { body: "static", shape: CUBE, data: { color: "#0000ff" } };
    const page = await show(t, {
        entities: [
            {
                id: "floor",
                body: "static",
                position: [0, -3, 0],
                shape: { ...CUBE, half_extents: [50, 1, 50] },
                data: RED,
            },
            { id: "octahedron", ...fixed, position: [0, 0, 0], shell: { type: "octahedron" } },
            { id: "stella", ...fixed, position: [10, 0, 0], shell: { type: "stella" } },
            {
                id: "sensor",
                ...fixed,
                position: [20, 0, 0],
                sensor: true,
                shape: { ...CUBE, half_extents: [1, 1, 1] },
            },
        ],
    });
    const expected = [
        ["between the tips", 1.2, 1.2, false],
        ["on a tip", 1.1, 0.15, true],
        ["on a spike", 11.2, 1.1, true],
        ["beyond the spikes", 11.7, 0.3, false],
        ["in the sensor", 20.3, 0.3, true],
    ];
    for (const [where, x, z, hasGlass] of expected) {
        await lookDownOn(page, [x, 0, z], 8);
        const [red, , blue] = await centrePixels(page);
        assert.ok(red > 50 && blue > 15 === hasGlass, `${where}: red ${red}, blue ${blue}`);
    }
});

test("a body casts a shadow once shadows are on", async (t) => {
    const floor = { id: "floor", body: "static", shape: { ...CUBE, half_extents: [9, 0.5, 9] }, data: RED };
    const page = await show(t, { entities: [floor, { id: "cloud", body: "static", position: [0, 3, 0] }] });
    await lookDownOn(page, [1.6, 0.5, -1.75], 2);
    await page.uncheck("#shadows");
    const [lit] = await centrePixels(page);
    await page.check("#shadows");
    assert.ok((await centrePixels(page))[0] < 0.75 * lit);
});

test("a plain game's entities are points", async (t) => {
    const page = await openViewer(t, browser, (await serve(t, ...YARD, "--options", "plain")).url);
    await entityOnStage(page, "point");
    await lookDownOn(page, [0.1, 0, 0.1], 4);
    const [red, , blue] = await centrePixels(page);
    assert.ok(blue > 120 && blue > red);
});

test("the picture is the same 19,000 km from the origin", async (t) => {
    const offsets = [0, 19_000_000];
    const entities = offsets.flatMap((offset) =>
        [0.3, 1.7].map((x) => ({
            id: `${offset} ${x}`,
            body: "static",
            position: [offset + x, 0, 0.1 - offset],
            data: RED,
        })),
    );
    const page = await show(t, { entities });
    const pictures = [];
    for (const offset of offsets) {
        await lookDownOn(page, [offset + 1.1, 0, 0.2 - offset], 6);
        pictures.push(await centrePixels(page, 96));
    }
    assert.ok(
        pictures[0].some((value, i) => i % 4 === 0 && value > 120),
        "the balls are in it",
    );
    const difference = pictures[0].reduce((sum, value, i) => sum + Math.abs(value - pictures[1][i]), 0);
    assert.ok(difference / pictures[0].length < 0.05, `${difference}`);
});

test("a sleeper is dimmed, and its contact is listed", async (t) => {
    const page = await show(t, {
        entities: [
            {
                id: "floor",
                body: "static",
                position: [0, -1, 0],
                shape: { ...CUBE, half_extents: [9, 1, 9] },
            },
            {
                id: "awake",
                body: "kinematic",
                position: [4, 0.6, 0],
                angular_velocity: [0, 1, 0],
                shape: CUBE,
                data: RED,
            },
            { id: "sleeper", position: [0, 0.5, 0], shape: CUBE, data: RED },
        ],
    });
    await lookDownOn(page, [4, 0, 0], 5);
    const [awake] = await centrePixels(page);
    await lookDownOn(page, [0, 0, 0], 5);
    await until(async () => (await centrePixels(page))[0] < 0.75 * awake);
    await clickCentre(page);
    await textShows(page, "#facts", "dynamic, asleep");
    await page.click("#contacts button");
    assert.equal(await page.textContent("#inspected"), "floor");
    assert.match(await page.textContent("#contacts"), /^sleeper/);
});

test("a contact flashes where it happens", async (t) => {
    const page = await show(t, {
        entities: [
            {
                id: "floor",
                body: "static",
                position: [0, -1, 0],
                shape: { ...CUBE, half_extents: [9, 1, 9] },
                data: { color: "#000000" },
                restitution: 1,
            },
            {
                id: "bouncer",
                position: [3, 0.5, 2],
                shape: { type: "ball", radius: 0.01 },
                data: { color: "#000000" },
            },
        ],
    });
    await lookDownOn(page, [3, 0, 2], 3);
    await until(async () => (await centrePixels(page))[0] > 60);
    await textShows(page, "#events li", /start.*bouncer/);
});

test("one mover among thousands sends the GPU a few kilobytes a frame", async (t) => {
    const page = await show(t, {
        entities: [
            {
                id: "still",
                body: "static",
                shape: CUBE,
                position: [2000, 0, 0],
                repeat: { count: [70, 1, 70], step: [2, 0, 2] },
            },
            { id: "mover", body: "kinematic", shape: CUBE, angular_velocity: [0, 1, 0] },
        ],
    });
    await lookDownOn(page, [0, 0, 0], 5);
    await page.waitForFunction(() => viewer.stage.figures.instances.size === 4901);
    await page.evaluate(() => {
        viewer.drawFrame();
        const gl = viewer.stage.renderer.getContext();
        const upload = gl.bufferSubData.bind(gl);
        globalThis.uploads = [];
        gl.bufferSubData = (target, offset, floats, start, count) => {
            globalThis.uploads.push(4 * (count ?? floats.length));
            upload(target, offset, floats, start ?? 0, count);
        };
    });
    await page.waitForFunction(() => globalThis.uploads.length >= 3);
    assert.ok(Math.max(...(await page.evaluate(() => globalThis.uploads))) < 4096);
});
