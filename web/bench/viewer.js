// Measures the script time that the viewer spends on a large world, a part of which is moving.
//
// usage: node web/bench/viewer.js [ENTITIES [MOVING...]]
//
// The GPU is left out: the calls that draw instances are skipped, so that a machine without one keeps its frame rate.

import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser, openViewer } from "../test/support/browser.js";
import { sceneFile, serve, until } from "../test/support/node.js";

/** @import { Page } from "playwright-core" */
/** @import { Viewer } from "../viewer/viewer.js" */

const TICK_RATE = 20;
const WARM_UP_MS = 2000;
const MEASURE_MS = 5000;
const ROW = 100;

/**
 * @param {string} id
 * @param {number} count A multiple of ROW.
 * @param {object} rest
 */
function grid(id, count, rest) {
    const shape = { type: "cuboid", half_extents: [0.5, 0.5, 0.5] };
    return count > 0
        ? [{ id, shape, repeat: { count: [ROW, 1, count / ROW], step: [3, 0, 3] }, ...rest }]
        : [];
}

/**
 * Runs in the page. Makes every frame draw, and returns the list that their milliseconds go to.
 * @param {Viewer} viewer
 */
function timeFrames(viewer) {
    Object.assign(viewer.stage.renderer.getContext(), { drawElementsInstanced() {} });
    const draw = viewer.drawFrame.bind(viewer);
    /** @type {number[]} */
    const times = [];
    viewer.drawFrame = () => {
        const start = performance.now();
        viewer.stage.invalidate();
        draw();
        times.push(performance.now() - start);
    };
    return times;
}

/**
 * Seconds that the page's thread has spent running, by its own processor clock.
 * @param {Page} page
 */
async function startMeter(page) {
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    return async () => {
        const { metrics } = await session.send("Performance.getMetrics");
        const value = (/** @type {string} */ name) =>
            metrics.find((metric) => metric.name === name)?.value ?? NaN;
        return { busy: value("TaskDuration"), heap: value("JSHeapUsedSize") };
    };
}

/**
 * @param {import("playwright-core").Browser} browser
 * @param {number} count
 * @param {number} moving
 */
async function measure(browser, count, moving) {
    /** @type {(() => Promise<void>)[]} */
    const cleanups = [];
    const scope = { after: cleanups.push.bind(cleanups) };
    try {
        const motion = { position: [0, 5, 0], velocity: [1, 0, 0], angular_velocity: [0, 1, 0] };
        const entities = [
            ...grid("still", count - moving, { body: "static" }),
            ...grid("moving", moving, { body: "kinematic", ...motion }),
        ];
        const world = { tick_rate: TICK_RATE, step_rate: TICK_RATE };
        const { url } = await serve(scope, await sceneFile(scope, { world, entities }));
        /** @type {Page} */
        const page = await openViewer(scope, browser, url, { deviceScaleFactor: 0.25 });
        const viewer = await page.evaluateHandle(
            () => /** @type {Viewer} */ (Reflect.get(globalThis, "viewer")),
        );
        const frameTimes = await viewer.evaluateHandle(timeFrames);
        await until(() => viewer.evaluate(({ stage }, all) => stage.figures.instances.size === all, count));
        await sleep(WARM_UP_MS);

        const read = await startMeter(page);
        await frameTimes.evaluate((list) => void list.splice(0));
        const readTick = () => viewer.evaluate(({ client }) => client.tick);
        const [before, firstTick] = [await read(), await readTick()];
        await sleep(MEASURE_MS);
        const [{ busy, heap }, lastTick] = [await read(), await readTick()];
        const times = (await frameTimes.jsonValue()).sort((a, b) => a - b);
        return {
            entities: count,
            moving,
            ticks: lastTick - firstTick,
            frames: times.length,
            "median script ms a frame": Number(times[times.length >> 1].toFixed(1)),
            "all CPU ms a frame": Number(((1000 * (busy - before.busy)) / times.length).toFixed(1)),
            "heap MB": Math.round(heap / 1e6),
        };
    } finally {
        for (const cleanup of cleanups) await cleanup();
    }
}

const [count = 50000, ...given] = process.argv.slice(2).map(Number);
const movers = given.length > 0 ? given : [0, 1000, 10000, count].filter((moving) => moving <= count);
if (![count, ...movers].every((number) => number >= 0 && number <= count && number % ROW === 0)) {
    throw new RangeError(`counts must be multiples of ${ROW}, and no more can move than there are`);
}
const browser = await launchBrowser();
try {
    const rows = [];
    for (const moving of movers) rows.push(await measure(browser, count, moving));
    console.table(rows);
} finally {
    await browser.close();
}
