// The graph of how long the node's last ticks took.

import { byId, setText } from "../dom.js";

const TICKS = 240;

/** @param {number} seconds */
const milliseconds = (seconds) => (seconds * 1000).toFixed(seconds < 0.01 ? 2 : 1);

export class TickGraph {
    #canvas = byId("graph", HTMLCanvasElement);
    #summary = byId("graph-summary");
    /** @type {number[]} In seconds. */
    #times = [];
    #stale = false;

    /** @param {number} seconds */
    add(seconds) {
        if (this.#times.push(seconds) > TICKS) this.#times.shift();
        this.#stale = true;
    }

    /** @param {number} period The time that a tick has, in seconds. */
    refresh(period) {
        const pen = this.#canvas.getContext("2d");
        if (!this.#stale || !pen) return;
        this.#stale = false;
        const times = this.#times;
        const worst = Math.max(...times);
        const mean = times.reduce((sum, time) => sum + time) / times.length;
        const [meanText, worstText, periodText] = [mean, worst, period].map(milliseconds);
        setText(this.#summary, `mean ${meanText} · worst ${worstText} · of ${periodText} ms`);

        // The top is the period times a power of two, so the scale seldom changes.
        const top = period * 2 ** Math.ceil(Math.log2(Math.max(worst / period, 1 / 256)));
        const { width, height } = this.#canvas;
        const step = width / TICKS;
        pen.clearRect(0, 0, width, height);
        times.forEach((time, i) => {
            const bar = Math.max((height * time) / top, 2);
            pen.fillStyle = time > period ? "#ff6f61" : time > period / 2 ? "#ffd479" : "#5aa9ff";
            pen.fillRect(width - (times.length - i) * step, height - bar, step, bar);
        });
    }
}
