// All instances of one model in one material: a dense buffer, drawn in one call. Only the pages of it that
// were written go to the GPU.

import {
    DynamicDrawUsage,
    InstancedBufferGeometry,
    InstancedInterleavedBuffer,
    InterleavedBufferAttribute,
    Mesh,
} from "three";
import { SHADOW_MATERIAL, materialFor } from "./materials.js";

/** @import { Color } from "three" */
/** @import { Model } from "./meshes.js" */

// Where an instance's attributes lie, in floats.
const PLACE = 0;
const TURN = 3;
const SIZE = 7;
const PAINT = 11;
const STRIDE = 15;

const PAGE = 64; // Instances.
const MANY = 2048; // With room for more instances than this, a batch uses the coarse mesh.

/** @typedef {{ index: number }} Slot An instance's place in its batch, which the batch keeps up to date. */

export class Batch {
    /** @type {Slot[]} */
    #slots = [];
    #floats = new Float32Array(0);
    #buffer = new InstancedInterleavedBuffer(this.#floats, STRIDE);
    /** @type {Set<number>} */
    #writtenPages = new Set();
    #lastPage = -1; // Entities mostly move in the order that they came, which spares the set.
    #onWrite;

    /**
     * @param {Model} model
     * @param {boolean} glass
     * @param {(batch: Batch) => void} onWrite Called when it comes to need a `flush`.
     */
    constructor(model, glass, onWrite) {
        this.#onWrite = onWrite;
        this.model = model;
        this.glass = glass;
        this.mesh = new Mesh(new InstancedBufferGeometry(), materialFor(model, glass));
        this.mesh.customDepthMaterial = SHADOW_MATERIAL;
        this.mesh.castShadow = this.mesh.receiveShadow = !glass;
        this.mesh.frustumCulled = this.mesh.matrixAutoUpdate = false;
    }

    get count() {
        return this.#slots.length;
    }

    /**
     * @param {number[]} size The scale on each axis, then how far each half moves out along Y.
     * @returns {Slot}
     */
    add(size) {
        if (this.count * STRIDE === this.#floats.length) this.#resize(Math.max(2 * this.count, 1));
        const slot = { index: this.count };
        this.#slots.push(slot);
        this.#floats.set(size, this.#write(slot) + SIZE);
        return slot;
    }

    /** @param {Slot} slot */
    remove(slot) {
        const last = this.#slots[this.count - 1];
        this.#floats.copyWithin(this.#write(slot), last.index * STRIDE, (last.index + 1) * STRIDE);
        last.index = slot.index;
        this.#slots[slot.index] = last;
        this.#slots.pop();
    }

    /**
     * @param {Slot} slot
     * @param {import("three").Vector3} place
     * @param {import("three").Quaternion} turn
     */
    move(slot, place, turn) {
        const start = this.#write(slot);
        place.toArray(this.#floats, start + PLACE);
        turn.toArray(this.#floats, start + TURN);
    }

    /**
     * @param {Slot} slot
     * @param {Color} colour
     * @param {number} strength See materials.js.
     */
    paint(slot, colour, strength) {
        const start = this.#write(slot) + PAINT;
        colour.toArray(this.#floats, start);
        this.#floats[start + 3] = strength;
    }

    /** Hands what was written to the next draw. */
    flush() {
        this.mesh.geometry.instanceCount = this.count;
        const page = PAGE * STRIDE;
        for (const number of this.#writtenPages) {
            this.#buffer.addUpdateRange(number * page, Math.min(page, this.#floats.length - number * page));
        }
        this.#buffer.needsUpdate = true;
        this.#writtenPages.clear();
        this.#lastPage = -1;
    }

    dispose() {
        this.mesh.removeFromParent();
        this.mesh.geometry.dispose();
    }

    /**
     * @param {Slot} slot
     * @returns {number} Where its floats start.
     */
    #write(slot) {
        const page = Math.floor(slot.index / PAGE);
        if (this.#lastPage < 0) this.#onWrite(this);
        if (page !== this.#lastPage) this.#writtenPages.add(page);
        this.#lastPage = page;
        return slot.index * STRIDE;
    }

    /** @param {number} capacity */
    #resize(capacity) {
        const floats = new Float32Array(capacity * STRIDE);
        floats.set(this.#floats);
        this.#floats = floats;
        this.#buffer = new InstancedInterleavedBuffer(floats, STRIDE).setUsage(DynamicDrawUsage);

        // A copy, because disposing of a geometry frees its attributes' buffers for all who share them.
        const source = ((capacity > MANY && this.model.coarse) || this.model.fine).clone();
        const geometry = new InstancedBufferGeometry().setIndex(source.index);
        geometry.attributes = {
            ...source.attributes,
            place: new InterleavedBufferAttribute(this.#buffer, 3, PLACE),
            turn: new InterleavedBufferAttribute(this.#buffer, 4, TURN),
            size: new InterleavedBufferAttribute(this.#buffer, 4, SIZE),
            paint: new InterleavedBufferAttribute(this.#buffer, 4, PAINT),
        };
        this.mesh.geometry.dispose();
        this.mesh.geometry = geometry;
    }
}
