// Where the client connects next, and how soon.

/** @import { Goodbye, Regions, Vec3 } from "./types.js" */

const FIRST_WAIT_MS = 100;
const LONGEST_WAIT_MS = 2000;
const FREE_REDIRECTS = 2; // A standby's, and then one to the player's region. More in a row may be a loop.
const WATCHING_SLACK = 0.05; // Of a region's size: how far past its border a watcher stays with a node.

/**
 * The WebSocket URL for a node's own URL, or for one that already is one.
 * @param {string | URL} address
 */
export function socketUrl(address) {
    const url = new URL(String(address).replace(/^http/i, "ws"));
    if (!/^wss?:$/.test(url.protocol)) throw new TypeError(`${address} is not an http or ws URL`);
    return url.pathname.endsWith("/") ? new URL("ws", url).href : url.origin + url.pathname + url.search;
}

/**
 * The region that a place is in.
 * @param {Regions} regions
 * @param {number} x
 * @param {number} z
 */
export function regionAt({ columns, rows, size }, x, z) {
    const cell = (/** @type {number} */ at, /** @type {number} */ count) =>
        Math.min(Math.max(Math.floor(at / size + count / 2), 0), count - 1);
    return cell(z, rows) * columns + cell(x, columns);
}

/**
 * The URL of a better node from which to watch a point, or "" if this one will do.
 * @param {Regions} regions
 * @param {Vec3} point
 */
export function betterNodeFor(regions, [x, , z]) {
    const slack = WATCHING_SLACK * regions.size;
    const near = [-slack, slack].flatMap((dx) =>
        [-slack, slack].map((dz) => regionAt(regions, x + dx, z + dz)),
    );
    return near.includes(regions.own) ? "" : regions.urls[regionAt(regions, x, z)];
}

export class Route {
    #home;
    #failures = 0;

    /** @param {string | URL} address */
    constructor(address) {
        this.url = this.#home = socketUrl(address);
    }

    succeed() {
        this.#failures = 0;
    }

    /**
     * Sets `url` for the next attempt.
     * @param {Goodbye} goodbye
     * @param {Regions | null} regions
     * @returns {number} The milliseconds to wait before it.
     */
    fail({ reason, url }, regions) {
        const failures = this.#failures++;
        if (url) {
            this.url = url;
            if (failures < FREE_REDIRECTS) return 0;
        } else if (reason === "lost" || reason === "unavailable") {
            const known = [...new Set([this.#home, ...(regions?.urls ?? [])])].filter(Boolean);
            this.url = known[(known.indexOf(this.url) + 1) % known.length];
        }
        // Spread out, so that the clients of a dead node do not all come back at once.
        return Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2);
    }
}
