// The cameras, in the world's coordinates: one orbits a place, one follows an entity, and one plays.

import { PerspectiveCamera, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

/** @import { Box3 } from "three" */
/** @import { Entity } from "../client/index.js" */

/** @typedef {"orbit" | "follow" | "play"} Mode */

const OVERVIEW = new Vector3(0.55, 0.62, 1).normalize(); // From the focus to the eye.

// In metres.
const FOLLOWING_DISTANCE = 14;
const FIRST_PERSON_BOOM = 0.5;
const LONGEST_BOOM = 100;
const LOWEST_EYE = 0.4; // Below the player's position. Any lower, and it would be under the ground.

export class Rig {
    eye = new PerspectiveCamera(55);
    /** @type {Mode} */
    mode = "orbit";
    /** Whether the user has moved the camera. */
    touched = false;
    /** The playing camera looks at a point `height` above the player, from `distance` behind it. */
    boom = { distance: 6, height: 1.5 };

    #controls;
    #suggestedDistance = NaN;

    /** @param {HTMLCanvasElement} canvas */
    constructor(canvas) {
        this.eye.position.copy(OVERVIEW).multiplyScalar(30);
        this.#controls = new OrbitControls(this.eye, canvas);
        Object.assign(this.#controls, { screenSpacePanning: false, minDistance: 0.05, maxDistance: 1e6 });
        this.#controls.addEventListener("start", () => (this.touched = true));
        canvas.addEventListener("wheel", ({ deltaY }) => this.#zoomBoom(Math.sign(deltaY)), {
            passive: true,
        });
    }

    get focus() {
        return this.#controls.target;
    }

    get isFirstPerson() {
        return this.mode === "play" && this.boom.distance < FIRST_PERSON_BOOM;
    }

    /**
     * A game may repeat itself, which must not undo the user's zooming.
     * @param {number} distance
     */
    suggestDistance(distance) {
        if (distance !== this.#suggestedDistance) this.boom.distance = Math.min(distance, LONGEST_BOOM);
        this.#suggestedDistance = distance;
    }

    /** @param {Mode} mode */
    setMode(mode) {
        const distance = this.eye.position.distanceTo(this.focus);
        if (this.mode === "play" && mode !== "play") this.#standBack(OVERVIEW, FOLLOWING_DISTANCE);
        else if (mode === "follow" && distance > FOLLOWING_DISTANCE) {
            this.#standBack(this.eye.position.clone().sub(this.focus).normalize(), FOLLOWING_DISTANCE);
        }
        this.mode = mode;
        this.#controls.enabled = mode !== "play";
        this.#controls.enablePan = mode === "orbit";
    }

    /** @param {Box3} box */
    frame(box) {
        box.getCenter(this.focus);
        this.#standBack(OVERVIEW, 7 + 0.8 * box.getSize(new Vector3()).length());
    }

    /**
     * @param {Entity | null} subject What to follow, or the player.
     * @param {{ yaw: number, pitch: number }} aim
     */
    update(subject, { yaw, pitch }) {
        if (!subject || this.mode === "orbit") return;
        const place = new Vector3(...subject.seen.position);
        if (this.mode === "follow") {
            this.eye.position.add(place.clone().sub(this.focus));
            this.focus.copy(place);
            return;
        }
        const { distance, height } = this.boom;
        const room = pitch > 0 ? Math.max(height + LOWEST_EYE, 0) / Math.sin(pitch) : Infinity;
        this.focus.copy(place).y += height;
        this.eye.rotation.set(pitch, yaw, 0, "YXZ");
        this.eye.position.copy(this.focus);
        this.eye.translateZ(Math.min(distance, room));
    }

    /**
     * @param {Vector3} direction
     * @param {number} distance
     */
    #standBack(direction, distance) {
        this.eye.position.copy(this.focus).addScaledVector(direction, distance);
        this.#controls.update();
    }

    /** @param {number} steps Outwards. */
    #zoomBoom(steps) {
        if (this.mode !== "play") return;
        this.boom.distance = Math.min(
            Math.max((this.boom.distance + 1) * 1.15 ** steps - 1, 0),
            LONGEST_BOOM,
        );
    }
}
