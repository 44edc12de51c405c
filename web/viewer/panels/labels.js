// Text over entities: the labels that their data asks for, nearest first, and the name of the selected one.

import { Vector3 } from "three";
import { byId, element, nameOf, setText, shortened } from "../dom.js";

/** @import { Entity } from "../../client/index.js" */
/** @import { Stage } from "../scene/stage.js" */

const MAX_LABELS = 32;
const MAX_LABEL_TEXT = 40;
const CLEARANCE = 0.35; // Metres between a shape's top and its label.

/** @param {Entity} entity */
function topOf({ shape }) {
    if (shape.type === "ball") return shape.radius;
    if (shape.type === "capsule") return shape.halfHeight + shape.radius;
    return shape.type === "cuboid" ? shape.halfExtents[1] : 0.5;
}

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
        const { figures, camera, origin } = this.#stage;
        const eye = camera.position.clone().add(origin);
        const place = new Vector3();
        /** @type {{ entity: Entity, distance: number }[]} */
        const nearest = [];
        for (const entity of figures.labels.keys()) {
            const distance = place.fromArray(entity.seen.position).distanceToSquared(eye);
            if (entity === except || entity === figures.selected) continue;
            if (nearest.length === MAX_LABELS && distance >= nearest[MAX_LABELS - 1].distance) continue;
            nearest.push({ entity, distance });
            nearest.sort((a, b) => a.distance - b.distance).splice(MAX_LABELS);
        }
        this.#chosen = nearest.map(({ entity }) => entity).concat(figures.selected ?? []);
        this.#nodes.forEach((node, i) => {
            const entity = this.#chosen[i];
            if (!entity) return;
            setText(node, shortened(figures.labels.get(entity) ?? nameOf(entity), MAX_LABEL_TEXT));
            node.classList.toggle("selected", entity === figures.selected);
        });
    }

    place() {
        this.#nodes.forEach((node, i) => {
            const entity = this.#chosen[i];
            let spot = null;
            if (entity && this.#stage.figures.instances.has(entity)) {
                const [x, y, z] = entity.seen.position;
                spot = this.#stage.project([x, y + topOf(entity) + CLEARANCE, z]);
            }
            node.hidden = !spot;
            if (spot) node.style.translate = `calc(${100 * spot.x}vw - 50%) calc(${100 * spot.y}vh - 100%)`;
        });
    }
}
