// The JavaScript client of a Tactus node, for browsers and Node.js. docs/client.md is its manual.

export { Client } from "./client.js";
export { BUTTONS, encodeControls } from "./controls.js";
export { Entity } from "./entity.js";
export { parseJson } from "./wire.js";
export * from "./types.js";
