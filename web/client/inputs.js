// A player's inputs, kept until the node has applied them, so that none is lost or applied twice.

import { MAX_WAITING_INPUTS, inputRecord } from "./protocol.js";

export class Inputs {
    /** @type {Uint8Array[]} */
    #waiting = [];
    /** @type {number | null} The number of the last one applied; null until the node has told it. */
    #applied = null;

    get count() {
        return this.#waiting.length;
    }

    /**
     * @param {Uint8Array} bytes
     * @param {number} seenTick
     * @returns {Uint8Array | null} Its record, for a connection that is admitted; null if there is no room.
     */
    add(bytes, seenTick) {
        if (this.count === MAX_WAITING_INPUTS) return null;
        this.#waiting.push(bytes);
        return inputRecord((this.#applied ?? 0) + this.count, seenTick, bytes);
    }

    /** @param {number} applied */
    acknowledge(applied) {
        if (this.#applied !== null) this.#waiting.splice(0, applied - this.#applied);
        this.#applied = applied;
    }

    /**
     * @param {number} applied As ADMITTED gave it.
     * @returns {Uint8Array[]} The records to send on the new connection.
     */
    resume(applied) {
        this.acknowledge(applied);
        return this.#waiting.map((bytes, i) => inputRecord(applied + 1 + i, 0, bytes));
    }
}
