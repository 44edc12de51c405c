// The recent poses of one moving entity, and the way between them.

/** @import { Pose } from "./types.js" */

// Where a sample's parts lie. A jump is not interpolated from the sample before it.
const TIME = 0;
const POSITION = 1;
const ROTATION = 4;
const JUMP = 8;
const STRIDE = 9;

export class Track {
    /** @type {number[]} Oldest first, and never empty. Flat, because a crowd adds a million a second. */
    #samples = [];
    #end = 0;

    /**
     * @param {number} time
     * @param {Pose} pose Where it rested until then.
     */
    constructor(time, pose) {
        this.add(time, pose, false);
    }

    /**
     * @param {number} time
     * @param {Pose} pose
     * @param {boolean} jump
     */
    add(time, { position, rotation }, jump) {
        const samples = this.#samples;
        samples[this.#end++] = time;
        for (let i = 0; i < 3; i++) samples[this.#end++] = position[i];
        for (let i = 0; i < 4; i++) samples[this.#end++] = rotation[i];
        samples[this.#end++] = Number(jump);
    }

    /**
     * Notes that it stayed at its last sample until then.
     * @param {number} time
     */
    holdUntil(time) {
        const samples = this.#samples;
        if (samples[this.#end - STRIDE + TIME] >= time) return;
        for (let i = 0; i < STRIDE; i++) samples[this.#end + i] = samples[this.#end - STRIDE + i];
        samples[this.#end + TIME] = time;
        this.#end += STRIDE;
    }

    /**
     * Drops the samples that no later time needs.
     * @param {number} time
     */
    forgetBefore(time) {
        const samples = this.#samples;
        let first = 0;
        while (first + STRIDE < this.#end && samples[first + STRIDE + TIME] <= time) first += STRIDE;
        if (first === 0) return;
        this.#end -= first;
        for (let i = 0; i < this.#end; i++) samples[i] = samples[first + i];
    }

    /**
     * @param {number} time No earlier than in the call before.
     * @param {Pose} pose Receives the pose at that time.
     * @returns {boolean} Whether there is more of the way to go.
     */
    sample(time, { position, rotation }) {
        this.forgetBefore(time);
        const samples = this.#samples;
        const next = this.#end > STRIDE ? STRIDE : 0;
        const glides = next > 0 && !samples[next + JUMP] && time > samples[TIME];
        const share = glides ? (time - samples[TIME]) / (samples[next + TIME] - samples[TIME]) : 0;
        for (let i = 0; i < 3; i++) {
            position[i] =
                samples[POSITION + i] + share * (samples[next + POSITION + i] - samples[POSITION + i]);
        }

        // By the shorter turn.
        let dot = 0;
        for (let i = ROTATION; i < ROTATION + 4; i++) dot += samples[i] * samples[next + i];
        const signedShare = dot < 0 ? -share : share;
        let squares = 0;
        for (let i = 0; i < 4; i++) {
            rotation[i] = (1 - share) * samples[ROTATION + i] + signedShare * samples[next + ROTATION + i];
            squares += rotation[i] * rotation[i];
        }
        const length = Math.sqrt(squares);
        for (let i = 0; i < 4; i++) rotation[i] /= length;
        return next > 0;
    }
}
