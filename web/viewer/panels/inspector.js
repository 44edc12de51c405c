// What is known of the selected entity, and its open contacts.

import { byId, element, entityButton, nameOf, setText, shortened, swatch } from "../dom.js";
import { eventColour } from "../scene/palette.js";

/** @import { Entity, Shape } from "../../client/index.js" */

const MAX_CONTACTS = 50;
const MAX_DATA_BYTES = 64;
const MAX_DATA_TEXT = 1000;

const strictDecoder = new TextDecoder("utf-8", { fatal: true });

/** @param {number} value */
const brief = (value) => String(Number(value.toPrecision(4)));

/** @param {Shape} shape */
function describeShape(shape) {
    switch (shape.type) {
        case "point":
            return "point";
        case "ball":
            return `ball, radius ${brief(shape.radius)}`;
        case "capsule":
            return `capsule, radius ${brief(shape.radius)}, half height ${brief(shape.halfHeight)}`;
        case "cuboid":
            return `cuboid, ${shape.halfExtents.map((half) => brief(2 * half)).join(" × ")}`;
        case "compound":
            return `compound of ${shape.children.length}`;
        case "heightfield":
            return `heightfield, ${shape.columns} × ${shape.rows}`;
        default:
            return `${shape.type}, ${shape.indices.length / 3} triangles`;
    }
}

/**
 * As text if it is text, and otherwise in hexadecimal.
 * @param {Uint8Array} data
 */
function describeData(data) {
    try {
        const text = strictDecoder.decode(data);
        if (!/[^\P{Cc}\s]/u.test(text)) return shortened(text, MAX_DATA_TEXT);
    } catch {
        // Not UTF-8.
    }
    const digits = [...data.subarray(0, MAX_DATA_BYTES)].map((byte) => byte.toString(16).padStart(2, "0"));
    return `${data.length} bytes: ${digits.join(" ")}${data.length > MAX_DATA_BYTES ? "…" : ""}`;
}

const FLAGS = /** @type {const} */ (["sensor", "asleep", "disabled", "proxy", "scenery", "gone"]);

/** @type {Record<string, (entity: Entity) => string>} A row with nothing to say is hidden. */
const ROWS = {
    id: ({ id }) => id,
    tag: ({ tag }) => String(tag),
    body: (entity) => [entity.body, ...FLAGS.filter((flag) => entity[flag])].filter(Boolean).join(", "),
    shape: ({ shape }) => describeShape(shape),
    shell: ({ shell }) => (shell ? `${shell.type}, scale ${brief(shell.scale)}` : ""),
    position: ({ position }) => position.map((value) => value.toFixed(3)).join("  "),
    rotation: ({ rotation }) => rotation.map((value) => value.toFixed(3)).join("  "),
    parent: ({ parent }) => parent ?? "",
    region: ({ owner }) => String(owner ?? ""),
    data: ({ data }) => describeData(data),
};

export class Inspector {
    #panel = byId("inspector");
    #rows = Object.entries(ROWS).map(([name, describe]) => {
        const value = element("dd", "");
        return { row: element("div", "", element("dt", "", name), value), value, describe };
    });
    /** @type {object[]} The starts of the contacts that are listed. */
    #listed = [];
    /** @type {Entity | null} */
    #entity = null;
    #select;

    /** @param {(entity: Entity | null) => void} select */
    constructor(select) {
        this.#select = select;
        byId("facts").append(...this.#rows.map(({ row }) => row));
        byId("inspector-close").onclick = () => select(null);
    }

    /** @param {Entity | null} entity */
    refresh(entity) {
        if (entity !== this.#entity) this.#listed = [{}];
        this.#entity = entity;
        this.#panel.hidden = !entity;
        if (!entity) return;
        setText(byId("inspected"), nameOf(entity));
        for (const { row, value, describe } of this.#rows) {
            setText(value, describe(entity));
            row.hidden = !value.textContent;
        }
        this.#listContacts(entity);
    }

    /** @param {Entity} entity */
    #listContacts(entity) {
        setText(byId("contact-count"), String(entity.contacts.size));
        const starts = [];
        for (const start of entity.contacts.values()) if (starts.push(start) === MAX_CONTACTS) break;
        if (starts.length === this.#listed.length && starts.every((start, i) => start === this.#listed[i]))
            return;
        this.#listed = starts;

        const rows = starts.map((start) => {
            const other = entityButton(start.a === entity ? start.b : start.a, this.#select);
            const since = element("span", "faint", start.alreadyOpen ? "" : `since ${start.tick}`);
            return element("li", "", swatch(eventColour(start)), other, since);
        });
        byId("contacts").replaceChildren(...rows);
    }
}
