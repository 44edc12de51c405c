// Opens the viewer in headless Chromium: the one that CHROMIUM names, or else the one on the PATH.
// @ts-nocheck: the benchmark imports this, but tests have no types.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { PATIENCE_MS, afterwards } from "./node.js";

function findChromium() {
    const folders = process.env.PATH.split(delimiter);
    const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
        folders.map((folder) => join(folder, name)),
    );
    const found = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
    if (!found) throw new Error("Cannot find chromium on the PATH. Install it, or name it in CHROMIUM.");
    return found;
}

export const launchBrowser = () =>
    chromium.launch({
        executablePath: findChromium(),
        args: ["--disable-quic", "--enable-unsafe-swiftshader"],
    });

/**
 * The test fails if the page reports an error. Without a GPU every pixel costs, so the page has a quarter of them.
 */
export async function openViewer(test, browser, url, options = {}) {
    const page = await browser.newPage({
        viewport: { width: 900, height: 560 },
        deviceScaleFactor: 0.5,
        ...options,
    });
    const errors = [];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => errors.push(error));
    page.on("console", (message) => {
        if (message.type() === "error" && !message.text().startsWith("WebSocket"))
            errors.push(message.text());
    });
    afterwards(test, async () => {
        await page.close();
        assert.deepEqual(errors, []);
    });
    await page.goto(url);
    return page;
}

/** Waits until the viewer has an entity on stage, and returns a handle to it. */
export const entityOnStage = (page, name) =>
    page.waitForFunction(
        (wanted) =>
            [...(globalThis.viewer?.stage.figures.instances.keys() ?? [])].find(
                (each) => each.name === wanted,
            ),
        name,
    );

/** Takes the camera over, and looks down on a place in the world. */
export const lookDownOn = (page, place, height) =>
    page.evaluate(
        ([[x, y, z], above]) => {
            const { rig } = viewer;
            rig.touched = true;
            rig.focus.set(x, y, z);
            rig.eye.position.set(x, y + above, z + above / 64);
            rig.eye.lookAt(rig.focus);
            viewer.drawFrame();
        },
        [place, height],
    );

/** Draws a picture, and returns its red, green, blue and alpha in a square at the centre. */
export const centrePixels = (page, side = 1) =>
    page.evaluate((size) => {
        const { stage } = viewer;
        stage.invalidate();
        viewer.drawFrame();
        const gl = stage.renderer.getContext();
        const pixels = new Uint8Array(4 * size * size);
        const corner = [gl.drawingBufferWidth, gl.drawingBufferHeight].map((length) => (length - size) >> 1);
        gl.readPixels(...corner, size, size, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        return [...pixels];
    }, side);

export function clickCentre(page) {
    const { width, height } = page.viewportSize();
    return page.mouse.click(width / 2, height / 2);
}

export const textShows = (page, selector, text) =>
    page.locator(selector, { hasText: text }).first().waitFor();
