// Text over entities: the name of the selected one, and the labels that their data asks for, nearest first.

import { Vector3 } from "three";
import { byId, element, nameOf, setText, shortened } from "../dom.js";

/** @import { Entity } from "../../client/index.js" */
/** @import { Stage } from "../scene/stage.js" */

const MAX_LABELS = 32;
const MAX_LABEL_TEXT = 40;
const CLEARANCE = 0.35; // Metres between a shape's top and its label.

// In pixels. Estimates, because measuring would lay the page out again.
const LETTER_WIDTH = 6.5;
const LABEL_HEIGHT = 16;

/** @param {Entity} entity */
function topOf({ shape }) {
    if (shape.type === "ball") return shape.radius;
    if (shape.type === "capsule") return shape.halfHeight + shape.radius;
    return shape.type === "cuboid" ? shape.halfExtents[1] : 0.5;
}

/** @typedef {{ x: number, y: number, width: number }} Spot */

/**
 * @param {Spot} a
 * @param {Spot} b
 */
const overlap = (a, b) => Math.abs(a.y - b.y) < LABEL_HEIGHT && 2 * Math.abs(a.x - b.x) < a.width + b.width;

export class Labels {
    #nodes = Array.from({ length: MAX_LABELS + 1 }, () => element("span", "label"));
    /** @type {Entity[]} */
    #chosen = [];
    #stage;

    /** @param {Stage} stage */
    constructor(stage) {
        this.#stage = stage;
        byId("labels").append(...this.#nodes);
    }

    /**
     * Chooses which to show. This looks at every label, so it is not for each frame.
     * @param {Entity | null} except
     */
    choose(except) {
        const { selected, labels } = this.#stage.figures;
        const eye = this.#stage.camera.position.clone().add(this.#stage.origin);
        const place = new Vector3();
        /** @type {{ entity: Entity, distance: number }[]} */
        const nearest = [];
        for (const entity of labels.keys()) {
            if (entity === except || entity === selected || entity.disabled) continue;
            const distance = place.fromArray(entity.seen.position).distanceToSquared(eye);
            if (nearest.length === MAX_LABELS && distance >= nearest[MAX_LABELS - 1].distance) continue;
            nearest.push({ entity, distance });
            nearest.sort((a, b) => a.distance - b.distance).splice(MAX_LABELS);
        }
        this.#chosen = [...(selected ? [selected] : []), ...nearest.map(({ entity }) => entity)];
        this.#chosen.forEach((entity, i) => {
            setText(this.#nodes[i], shortened(labels.get(entity) ?? nameOf(entity), MAX_LABEL_TEXT));
            this.#nodes[i].classList.toggle("selected", entity === selected);
        });
    }

    /** Moves them to their entities, and hides those that a nearer one would cover. */
    place() {
        /** @type {Spot[]} */
        const taken = [];
        this.#nodes.forEach((node, i) => {
            const spot = this.#spotFor(this.#chosen[i], node.textContent ?? "");
            node.hidden = !spot || taken.some((other) => overlap(spot, other));
            if (!spot || node.hidden) return;
            taken.push(spot);
            node.style.translate = `calc(${spot.x}px - 50%) calc(${spot.y}px - 100%)`;
        });
    }

    /**
     * @param {Entity | undefined} entity
     * @param {string} text
     */
    #spotFor(entity, text) {
        if (!entity || !this.#stage.figures.instances.has(entity)) return null;
        const [x, y, z] = entity.seen.position;
        const point = this.#stage.project([x, y + topOf(entity) + CLEARANCE, z]);
        return point && { ...point, width: LETTER_WIDTH * (text.length + 2) };
    }
}
