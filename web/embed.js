// Bundles the viewer and the client, and writes them as the C table of src/node/gateway/assets.h. Beside it goes
// licenses.txt, for an installation.
//
// usage: node embed.js TABLE.c

import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** @param {string} path From this folder. */
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/**
 * @param {string} entry
 * @param {boolean} minify
 */
async function bundle(entry, minify) {
    const { outputFiles } = await build({
        absWorkingDir: here("."),
        entryPoints: [entry],
        bundle: true,
        format: "esm",
        target: "es2022",
        minify,
        write: false,
    });
    return outputFiles[0].contents;
}

async function licences() {
    const ours = await readFile(here("../LICENSE"), "utf8");
    const three = await readFile(here("node_modules/three/LICENSE"), "utf8");
    return Buffer.from(`Tactus\n\n${ours}\n\nthree.js, which the viewer includes\n\n${three}`);
}

/** @param {Uint8Array} bytes */
function initialiser(bytes) {
    const lines = [];
    for (let i = 0; i < bytes.length; i += 32) lines.push(bytes.subarray(i, i + 32).join());
    return `{\n${lines.join(",\n")}\n}`;
}

const assets = [
    { path: "/", type: "text/html", bytes: await readFile(here("viewer/index.html")) },
    { path: "/viewer.js", type: "text/javascript", bytes: await bundle("viewer/main.js", true) },
    { path: "/viewer.css", type: "text/css", bytes: await bundle("viewer/style.css", true) },
    { path: "/tactus.js", type: "text/javascript", bytes: await bundle("client/index.js", false) },
    { path: "/licenses.txt", type: "text/plain", bytes: await licences() },
];

const source = [
    "/* Made by web/embed.js. */",
    '#include "node/gateway/assets.h"',
    ...assets.map(({ bytes }, i) => `static const unsigned char file_${i}[] = ${initialiser(bytes)};`),
    "const web_asset tac_web_assets[] = {",
    ...assets.map(
        ({ path, type }, i) => `{"${path}", "${type}; charset=utf-8", file_${i}, sizeof file_${i}},`,
    ),
    "{0}};\n",
];

// An interrupted build must not leave half a table that looks up to date.
const table = process.argv[2];
await mkdir(dirname(table), { recursive: true });
await writeFile(join(dirname(table), "licenses.txt"), await licences());
await writeFile(`${table}.part`, source.join("\n"));
await rename(`${table}.part`, table);
