// Runs the real binary, from the build folder that TACTUS_BUILD names.
// @ts-nocheck: the benchmark imports this, but tests have no types.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const BUILD = process.env.TACTUS_BUILD ?? fileURLToPath(new URL("../../../build", import.meta.url));

export const PATIENCE_MS = 90000;

// Node.js 18 and 20 only remark on what a listener throws while no test's own code is running.
process.on("uncaughtExceptionMonitor", () => (process.exitCode = 1));

export const built = (path) => join(BUILD, path);
export const YARD = ["--game", built("tests/web/yard.so")];

/** Waits for a true value, and returns it. */
export async function until(condition) {
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
        const value = await condition();
        if (value) return value;
        if (Date.now() > deadline) throw new Error(`gave up waiting for ${condition}`);
        await sleep(10);
    }
}

const cleanups = new WeakMap();

/** Undoes something after the test, before whatever was set up earlier. A failure does not stop the rest. */
export function afterwards(test, cleanup) {
    if (!cleanups.has(test)) {
        cleanups.set(test, []);
        test.after(async () => {
            const errors = [];
            for (const each of cleanups.get(test))
                await Promise.resolve()
                    .then(each)
                    .catch((error) => errors.push(error));
            if (errors.length > 0) throw errors[0];
        });
    }
    cleanups.get(test).unshift(cleanup);
}

export async function temporaryFolder(test) {
    const folder = await mkdtemp(join(tmpdir(), "tactus-"));
    afterwards(test, () => rm(folder, { recursive: true }));
    return folder;
}

export async function sceneFile(test, scene) {
    const path = join(await temporaryFolder(test), "scene.json");
    await writeFile(path, JSON.stringify(scene));
    return path;
}

/** Starts a program, and waits until it prints `pattern`. Unless it is stopped first, it must end well. */
export async function launch(test, program, flags, pattern) {
    const child = spawn(program, flags, { stdio: ["ignore", "pipe", "pipe"] });
    const ended = once(child, "close");
    const running = {
        output: "",
        async stop(signal = "SIGTERM") {
            child.kill(signal);
            return (await ended)[0];
        },
    };
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (running.output += text));
    afterwards(test, async () => {
        if (!child.killed && (await running.stop()) !== 0) throw new Error(`${program}: ${running.output}`);
    });
    await until(() => pattern.test(running.output) || child.exitCode !== null);
    if (child.exitCode !== null) throw new Error(`${program}: ${running.output}`);
    return running;
}

export async function serve(test, ...flags) {
    const url = /http:\/\/127\.0\.0\.1:\d+\//;
    const port = flags.includes("--port") ? [] : ["--port", "0"];
    const node = await launch(test, built("tactus"), ["serve", ...flags, ...port], url);
    return Object.assign(node, { url: node.output.match(url)[0] });
}
