// The entities on stage, as instances in batches. An entity costs nothing in a frame in which it does not change.

import { Group, Quaternion, Vector3 } from "three";
import { Batch } from "./batch.js";
import { coloursOf, wishesOf } from "./palette.js";
import { locatePart, partsOf } from "./parts.js";

/** @import { Entity } from "../../client/index.js" */
/** @import { Slot } from "./batch.js" */
/** @import { Model } from "./meshes.js" */
/** @import { Part } from "./parts.js" */

// How strongly glass shows.
const GHOST = 0.3;
const HITBOX = 0.45;
const SMALL_SENSOR = 4;
const SMALL_SENSOR_SIZE = 0.75; // Metres from its centre. Such a sensor is a pickup, and must catch the eye.

/**
 * @param {Entity} entity
 * @param {Part} part
 */
function glassStrength(entity, part) {
    if (entity.disabled) return GHOST;
    if (part.isShell) return 1;
    if (entity.parent) return HITBOX;
    return Math.max(...part.size) <= SMALL_SENSOR_SIZE ? SMALL_SENSOR : 1;
}

/**
 * @param {Entity} entity
 * @param {string | null} id
 */
const isOfFamily = (entity, id) => id !== null && (entity.id === id || entity.parent === id);

const place = new Vector3();
const turn = new Quaternion();

export class Figures {
    group = new Group();
    /** @type {Map<Entity, { part: Part, batch: Batch, slot: Slot }[]>} */
    instances = new Map();
    /** @type {Map<Entity, string>} */
    labels = new Map();
    /** @type {Entity | null} */
    selected = null;
    byOwner = true;

    /** @type {Record<"solid" | "glass", Map<Model, Batch>>} */
    #batches = { solid: new Map(), glass: new Map() };
    /** @type {Set<Batch>} */
    #written = new Set();
    /** @type {string | null} */
    #unseenId = null;
    #origin;

    /** @param {Vector3} origin Of the scene, in the world. Call `moveAll` after changing it. */
    constructor(origin) {
        this.#origin = origin;
    }

    /**
     * Adds an entity, or brings its look up to date.
     * @param {Entity} entity
     */
    show(entity) {
        this.hide(entity);
        const { colour, label } = wishesOf(entity);
        const colours = coloursOf(entity, colour, {
            byOwner: this.byOwner,
            selected: entity === this.selected,
        });
        const parts = isOfFamily(entity, this.#unseenId) ? [] : partsOf(entity);
        const instances = parts.map((part) => {
            const glass = part.isShell || entity.sensor || entity.disabled;
            const batch = this.#batchFor(part.model, glass);
            const slot = batch.add(part.size);
            const strength = glass ? glassStrength(entity, part) : Number(entity.body === "static");
            batch.paint(slot, part.isShell ? colours.shell : colours.body, strength);
            return { part, batch, slot };
        });
        this.instances.set(entity, instances);
        if (label) this.labels.set(entity, label);
        this.move(entity);
    }

    /** @param {Entity} entity */
    hide(entity) {
        for (const { batch, slot } of this.instances.get(entity) ?? []) batch.remove(slot);
        this.instances.delete(entity);
        this.labels.delete(entity);
    }

    /** @param {Entity} entity */
    move(entity) {
        for (const { part, batch, slot } of this.instances.get(entity) ?? []) {
            locatePart(entity, part, this.#origin, place, turn);
            batch.move(slot, place, turn);
        }
    }

    moveAll() {
        for (const entity of this.instances.keys()) this.move(entity);
    }

    /** @param {Entity | null} entity */
    select(entity) {
        const before = this.selected;
        this.selected = entity;
        for (const each of [before, entity]) if (each && this.instances.has(each)) this.show(each);
    }

    /**
     * Leaves an entity and its attachments out of the picture, for a camera inside them.
     * @param {string | null} id
     */
    lookFrom(id) {
        const before = this.#unseenId;
        if (id === before) return;
        this.#unseenId = id;
        for (const entity of [...this.instances.keys()]) {
            if (isOfFamily(entity, before) || isOfFamily(entity, id)) this.show(entity);
        }
    }

    /** @param {boolean} byOwner */
    tint(byOwner) {
        this.byOwner = byOwner;
        for (const entity of [...this.instances.keys()]) this.show(entity);
    }

    /**
     * Call before each draw.
     * @returns {boolean} Whether anything has changed since the call before.
     */
    flush() {
        const changed = this.#written.size > 0;
        for (const batch of this.#written) {
            batch.flush();
            if (batch.count > 0) continue;
            batch.dispose();
            this.#batches[batch.glass ? "glass" : "solid"].delete(batch.model);
        }
        this.#written.clear();
        return changed;
    }

    /**
     * @param {Model} model
     * @param {boolean} glass
     */
    #batchFor(model, glass) {
        const batches = this.#batches[glass ? "glass" : "solid"];
        let batch = batches.get(model);
        if (!batch) {
            batch = new Batch(model, glass, (written) => this.#written.add(written));
            batches.set(model, batch);
            this.group.add(batch.mesh);
        }
        return batch;
    }
}
