// The moment that the user sees, a little behind the node, and where moving entities are at that moment.
//
// Each node counts its own ticks, so times here are seconds on an axis of the client's own, which runs on
// through reconnects. The seen time never goes back, and never passes the last SYNC.

import { Track } from "./track.js";

/** @import { Entity } from "./entity.js" */

const MIN_DELAY = 0.05; // Seconds. Two ticks at a high rate would not cover a network's jitter.
const MAX_LAG = 1; // Seconds beyond the delay. Further behind, as after a hidden tab, the seen time jumps.
const STEERING = 4; // The share of its error that the seen time makes up per second.

export class Timeline {
    #chosenDelay;
    #delay = MIN_DELAY;
    #tickRate = 1;
    /** @type {number | null} The time of this connection's tick 0, once it has sent a tick. */
    #origin = null;

    #tickTime = 0;
    #syncTime = 0;
    #seenTime = 0;
    // By the caller's clock.
    #syncedAt = 0;
    /** @type {number | null} Null for a user who does not interpolate, and so pays for no tracks. */
    #interpolatedAt = null;

    /** @type {Entity[]} Since the last SYNC. */
    #moved = [];
    /** @type {Set<Entity>} */
    #teleported = new Set();
    /** @type {Map<Entity, Track>} */
    #tracks = new Map();
    /** @type {{ time: number, callback: () => void }[]} */
    #appointments = [];

    /** @param {number} [delay] */
    constructor(delay) {
        this.#chosenDelay = delay;
    }

    /** With a fraction. It is 0, which the node takes as "now", until this connection has sent a tick. */
    get seenTick() {
        if (this.#origin === null) return 0;
        const time = this.#interpolatedAt === null ? this.#syncTime : this.#seenTime;
        return Math.max(Math.round((time - this.#origin) * this.#tickRate * 1e6) / 1e6, 0);
    }

    /** @param {number} tickRate */
    connect(tickRate) {
        this.#tickRate = tickRate;
        this.#delay = this.#chosenDelay ?? Math.max(2 / tickRate, MIN_DELAY);
        this.#origin = null;
    }

    /** @param {number} tick */
    beginTick(tick) {
        // What moved between two connections glides to its new place, over the length of the delay.
        const gap = Math.max(this.#delay, 1 / this.#tickRate);
        this.#origin ??= this.#tickTime + gap - tick / this.#tickRate;
        this.#tickTime = this.#origin + tick / this.#tickRate;
    }

    /**
     * @param {Entity} entity
     * @param {boolean} teleported
     */
    noteMove(entity, teleported) {
        this.#moved.push(entity);
        if (teleported) this.#teleported.add(entity);
    }

    /** @param {number} now In seconds. */
    sync(now) {
        const before = this.#syncTime;
        this.#syncTime = this.#tickTime;
        if (this.#syncTime > before) this.#syncedAt = now;
        const oldest =
            this.#interpolatedAt === null ? this.#syncTime : this.#syncTime - this.#delay - MAX_LAG;
        // In a new client there is nothing earlier to show.
        this.#seenTime = before === 0 ? this.#syncTime : Math.max(this.#seenTime, oldest);

        for (const entity of this.#moved) this.#extendTrack(entity, before);
        this.#moved.length = 0;
        this.#teleported.clear();
        this.#keepAppointments(this.#seenTime);
        if (this.#seenTime === oldest) this.#shortenTracks();
    }

    /**
     * @param {number} now In seconds.
     * @returns {Entity[]} Those whose `seen` was set.
     */
    interpolate(now) {
        const elapsed = Math.max(now - (this.#interpolatedAt ?? now), 0);
        this.#interpolatedAt = now;
        const wanted = this.#syncTime + (now - this.#syncedAt) - this.#delay;
        const coasted = this.#seenTime + elapsed;
        const steered = coasted + (wanted - coasted) * Math.min(STEERING * elapsed, 1);
        this.#seenTime = Math.min(Math.max(steered, this.#seenTime), this.#syncTime);

        const moved = [];
        for (const [entity, track] of this.#tracks) {
            if (!track.sample(this.#seenTime, entity.seen)) this.#tracks.delete(entity);
            moved.push(entity);
        }
        this.#keepAppointments(this.#seenTime);
        return moved;
    }

    /** @param {() => void} callback */
    whenSeen(callback) {
        this.#appointments.push({ time: this.#tickTime, callback });
    }

    /** No SYNC will come any more, so nothing may wait for one. */
    finish() {
        this.#keepAppointments(Infinity);
    }

    /**
     * @param {Entity} entity
     * @param {number} before The time of the SYNC before.
     */
    #extendTrack(entity, before) {
        if (this.#interpolatedAt === null) {
            for (let i = 0; i < 3; i++) entity.seen.position[i] = entity.position[i];
            for (let i = 0; i < 4; i++) entity.seen.rotation[i] = entity.rotation[i];
            return;
        }
        let track = this.#tracks.get(entity);
        if (!track) this.#tracks.set(entity, (track = new Track(before, entity.seen)));
        track.holdUntil(before);
        track.add(this.#syncTime, entity, this.#teleported.has(entity));
    }

    /** Keeps memory flat while `interpolate` is not being called. */
    #shortenTracks() {
        for (const [entity, track] of this.#tracks) {
            track.forgetBefore(this.#seenTime);
            if (entity.gone) this.#tracks.delete(entity);
        }
    }

    /** @param {number} until */
    #keepAppointments(until) {
        const later = this.#appointments.findIndex(({ time }) => time > until);
        const due = this.#appointments.splice(0, later < 0 ? Infinity : later);
        for (const { callback } of due) callback();
    }
}
