// One WebSocket connection: it splits frames into records, acknowledges them, and notices silence.

import { ackRecord } from "./protocol.js";
import { Reader } from "./wire.js";

/** @import { Goodbye } from "./types.js" */

const ACK_FRAMES = 4;
const ACK_BYTES = 16 * 1024;
const ACK_MS = 50;

// A node sends something every second. Beats are counted, not timed, so that a page that was itself held up
// does not blame the node.
const BEAT_MS = 1000;
const SILENT_BEATS = 6;

/**
 * @typedef {object} LinkUser
 * @property {Uint8Array} hello
 * @property {(type: number, reader: Reader) => void} onRecord
 * @property {(goodbye: Goodbye) => void} onEnd Called once, unless `close` comes first.
 */

export class Link {
    #socket;
    #user;
    #ended = false;

    #lastFrame = 0;
    #ackedFrame = 0;
    #ackedAt = 0;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    #ackTimer;
    #silentBeats = 0;
    #beat;

    /**
     * @param {WebSocket} socket One that is still connecting.
     * @param {LinkUser} user
     */
    constructor(socket, user) {
        this.#socket = socket;
        this.#user = user;
        socket.binaryType = "arraybuffer";
        socket.onopen = () => this.send(user.hello);
        socket.onmessage = ({ data }) => this.#receive(new Uint8Array(data));
        socket.onerror = socket.onclose = () => {
            this.end({ reason: "lost", detail: this.#lastFrame ? "the connection broke" : "cannot connect" });
        };
        this.#beat = setInterval(() => {
            if (++this.#silentBeats >= SILENT_BEATS)
                this.end({ reason: "lost", detail: "the node is silent" });
        }, BEAT_MS);
    }

    /** @param {Uint8Array} record */
    send(record) {
        if (this.#socket.readyState === this.#socket.OPEN) this.#socket.send(record);
    }

    /** @param {Goodbye} goodbye */
    end(goodbye) {
        if (this.#ended) return;
        this.close();
        this.#user.onEnd(goodbye);
    }

    close() {
        this.#ended = true;
        clearInterval(this.#beat);
        clearTimeout(this.#ackTimer);
        this.#socket.close();
    }

    /** @param {Uint8Array} frame */
    #receive(frame) {
        if (this.#ended) return;
        this.#silentBeats = 0;
        try {
            const reader = new Reader(frame);
            this.#lastFrame = reader.u32();
            const read = (/** @type {number} */ type) => this.#user.onRecord(type, reader);
            while (reader.left > 0 && !this.#ended) reader.record(read);
        } catch (error) {
            this.end({ reason: "malformed", detail: `cannot follow the node: ${error}` });
        }
        if (this.#ended) return;

        // A hidden tab's timers may wait a minute, so the timer is only for the last frames of a burst.
        const overdue = performance.now() - this.#ackedAt >= ACK_MS;
        const enough = this.#lastFrame - this.#ackedFrame >= ACK_FRAMES || frame.length > ACK_BYTES;
        if (overdue || enough) this.#acknowledge();
        else this.#ackTimer ??= setTimeout(() => this.#acknowledge(), ACK_MS);
    }

    #acknowledge() {
        clearTimeout(this.#ackTimer);
        this.#ackTimer = undefined;
        this.#ackedFrame = this.#lastFrame;
        this.#ackedAt = performance.now();
        this.send(ackRecord(this.#lastFrame));
    }
}
