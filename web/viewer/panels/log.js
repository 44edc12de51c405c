// The event log. However many events come, a refresh makes no more rows than it keeps.

import { byId, element, entityButton, swatch } from "../dom.js";
import { eventColour } from "../scene/palette.js";

/** @import { Entity, WorldEvent } from "../../client/index.js" */

const MAX_ROWS = 100;

/** @param {WorldEvent} event */
function remarkOn({ kind, reason, hit, partA, partB, sensor }) {
    if (kind === "stop") return reason?.replaceAll("_", " ") ?? "";
    if (partA === "shell" || partB === "shell") return "shell";
    if (sensor) return "sensor";
    return hit && kind !== "out_of_bounds" ? `${hit.speed.toFixed(1)} m/s` : "";
}

export class EventLog {
    #list = byId("events");
    #filter = byId("events-filter", HTMLInputElement);
    /** @type {WorldEvent[]} */
    #unshown = [];
    #select;

    /** @param {(entity: Entity) => void} select */
    constructor(select) {
        this.#select = select;
        this.#filter.onchange = () => this.clear();
    }

    /**
     * @param {WorldEvent} event
     * @param {Entity | null} subject The selected entity, or else the player's.
     */
    add(event, subject) {
        const concerns = (/** @type {Entity} */ side) => side === subject || side.parent === subject?.id;
        if (this.#filter.checked && !concerns(event.a) && !concerns(event.b)) return;
        // Coming into view and leaving it is not something that happened in the world.
        if (event.alreadyOpen || event.reason === "out_of_view" || event.reason === "lost") return;
        if (this.#unshown.push(event) > 2 * MAX_ROWS) this.#unshown.splice(0, MAX_ROWS);
    }

    clear() {
        this.#unshown = [];
        this.#list.replaceChildren();
    }

    refresh() {
        // Rows hold still under the pointer, to be read and clicked.
        if (this.#unshown.length === 0 || this.#list.matches(":hover")) return;
        const newest = this.#unshown.splice(0).slice(-MAX_ROWS).reverse();
        this.#list.prepend(...newest.map((event) => this.#row(event)));
        while (this.#list.childElementCount > MAX_ROWS) this.#list.lastElementChild?.remove();
    }

    /** @param {WorldEvent} event */
    #row(event) {
        const names = [...new Set([event.a, event.b])].map((entity) => entityButton(entity, this.#select));
        return element(
            "li",
            "",
            element("span", "faint", String(event.tick)),
            element("span", "kind", swatch(eventColour(event)), event.kind.replaceAll("_", " ")),
            element("span", "names", ...names),
            element("span", "faint", remarkOn(event)),
        );
    }
}
