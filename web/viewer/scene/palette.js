// The colours of entities, regions and events.

import { Color, SRGBColorSpace } from "three";
import { parseJson } from "../../client/index.js";

/** @import { Entity, WorldEvent } from "../../client/index.js" */

const HUES = ["#5aa9ff", "#ffb14e", "#4fd6a4", "#ff6f91", "#b592ff", "#f2df62", "#55d5ea", "#ff8a5c"];
const STATIC = new Color("#52627f");
const SLEEP = new Color("#39435a");
const WHITE = new Color("#ffffff");
const SHELL = new Color("#7fe6ff");
const SENSOR = new Color("#6dffb8");

/** @param {number} number A tag, or a region's number. */
export function hueOf(number) {
    if (number < HUES.length) return HUES[number];
    const golden = (number * 0.618034) % 1; // Keeps neighbouring numbers far apart.
    return `#${new Color().setHSL(golden, 0.75, 0.65, SRGBColorSpace).getHexString()}`;
}

/**
 * What an entity's data asks of the viewer.
 * @param {Entity} entity
 */
export function wishesOf(entity) {
    const { color, label } = parseJson(entity.data) ?? {};
    return {
        colour: typeof color === "string" && /^#[0-9a-f]{6}$/i.test(color) ? color : null,
        label: typeof label === "string" ? label : "",
    };
}

/**
 * @param {Entity} entity
 * @param {string | null} wished
 * @param {{ byOwner: boolean, selected: boolean }} how
 */
export function coloursOf(entity, wished, { byOwner, selected }) {
    const chosen = byOwner && entity.owner !== null ? hueOf(entity.owner) : wished;
    const body = new Color(chosen ?? hueOf(entity.tag));
    if (!chosen && entity.sensor) body.copy(SENSOR);
    else if (!chosen && entity.body === "static") body.lerp(STATIC, entity.shell ? 0.3 : 0.99);
    const shell = chosen ? body.clone().lerp(WHITE, 0.15) : SHELL.clone();

    if (entity.asleep && entity.body === "dynamic") body.lerp(SLEEP, 0.68);
    if (selected) for (const colour of [body, shell]) colour.lerp(WHITE, 0.08).multiplyScalar(1.4);
    return { body, shell };
}

/** @param {WorldEvent} event */
export function eventColour({ kind, partA, partB, sensor }) {
    if (kind === "stop") return "#8894ad";
    if (kind !== "start") return "#ff6f61";
    if (partA === "shell" || partB === "shell") return "#7fe6ff";
    return sensor ? "#6dffb8" : "#ffd479";
}
