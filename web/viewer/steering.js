// Turns the keyboard and the mouse into the player's controls.

import { BUTTONS, encodeControls } from "../client/index.js";

/** @import { Client } from "../client/index.js" */

const SEND_RATE = 30; // A second, at most.
const RADIANS_PER_PIXEL = 0.003;
const KEY_TURN_RATE = 2; // Radians a second.
const MAX_PITCH = 1.5;

/** @type {Record<string, number>} By where a key is, whatever the layout. */
const BUTTON_OF = {
    Mouse0: BUTTONS.leftMouse,
    Enter: BUTTONS.leftMouse,
    Mouse2: BUTTONS.rightMouse,
    Backspace: BUTTONS.rightMouse,
    Space: BUTTONS.space,
    ShiftLeft: BUTTONS.shift,
    ShiftRight: BUTTONS.shift,
    KeyE: BUTTONS.e,
    KeyQ: BUTTONS.q,
    KeyR: BUTTONS.r,
    KeyF: BUTTONS.f,
};
const STEERS = /^(Key[WASD]|Arrow(Left|Right|Up|Down))$/;

export class Steering {
    yaw = 0;
    pitch = 0;
    /** Whether the mouse aims and fires, or is left to the orbiting camera. */
    usesMouse = false;

    /** @type {Client | null} */
    #client = null;
    /** @type {Set<string>} */
    #held = new Set();
    /** @type {Set<string>} Pressed since the last input, so that the shortest tap counts. */
    #tapped = new Set();
    #lastSent = "";
    #turnedAt = 0;
    #canvas;

    /** @param {HTMLCanvasElement} canvas */
    constructor(canvas) {
        this.#canvas = canvas;
        addEventListener("keydown", (event) => this.#takeKey(event));
        addEventListener("keyup", ({ code }) => this.#release(code));
        canvas.addEventListener("mousedown", (event) => this.#takeClick(event));
        addEventListener("mouseup", ({ button }) => this.#release(`Mouse${button}`));
        addEventListener("mousemove", (event) => this.#takeMovement(event));
        canvas.addEventListener("contextmenu", (event) => event.preventDefault());
        addEventListener("blur", () => this.#held.clear());
        setInterval(() => this.#send(), 1000 / SEND_RATE);
    }

    /** @param {Client | null} client A player, or null to stop steering. */
    steer(client) {
        this.#client = client;
        this.#lastSent = "";
        this.#held.clear();
        this.#tapped.clear();
        if (!client) document.exitPointerLock?.();
    }

    /** Applies the arrow keys up to now. */
    turn() {
        const now = performance.now();
        const angle = (KEY_TURN_RATE * (now - this.#turnedAt)) / 1000;
        this.#turnedAt = now;
        const axis = (/** @type {string} */ more, /** @type {string} */ less) =>
            Number(this.#held.has(more)) - Number(this.#held.has(less));
        this.#look(angle * axis("ArrowLeft", "ArrowRight"), (angle * axis("ArrowUp", "ArrowDown")) / 2);
    }

    /**
     * @param {number} left
     * @param {number} up
     */
    #look(left, up) {
        this.yaw += left;
        this.pitch = Math.min(Math.max(this.pitch + up, -MAX_PITCH), MAX_PITCH);
    }

    /** @param {string} code */
    #press(code) {
        this.turn();
        this.#held.add(code);
        this.#tapped.add(code);
    }

    /** @param {string} code */
    #release(code) {
        this.turn();
        this.#held.delete(code);
    }

    /** @param {KeyboardEvent} event */
    #takeKey(event) {
        const { code, target } = event;
        const isOurs = code in BUTTON_OF || STEERS.test(code);
        const isForControl = target !== this.#canvas && target !== document.body;
        if (!this.#client || !isOurs || isForControl || event.ctrlKey || event.metaKey || event.altKey)
            return;
        event.preventDefault();
        this.#press(code);
    }

    /** @param {MouseEvent} event */
    async #takeClick({ button }) {
        if (!this.#client || !this.usesMouse) return;
        this.#press(`Mouse${button}`);
        try {
            if (button === 0 && !document.pointerLockElement) await this.#canvas.requestPointerLock();
        } catch {
            // Refused, as in a frame: dragging and the arrow keys still aim.
        }
    }

    /** @param {MouseEvent} event */
    #takeMovement({ movementX, movementY }) {
        const drags = [0, 1, 2].some((button) => this.#held.has(`Mouse${button}`));
        if (this.usesMouse && (drags || document.pointerLockElement)) {
            this.#look(-movementX * RADIANS_PER_PIXEL, -movementY * RADIANS_PER_PIXEL);
        }
    }

    #send() {
        const client = this.#client;
        if (!client) return;
        this.turn();
        const down = new Set([...this.#held, ...this.#tapped]);
        const buttons = [...down].reduce((bits, code) => bits | (BUTTON_OF[code] ?? 0), 0);
        const input = encodeControls({
            forward: Number(down.has("KeyW")) - Number(down.has("KeyS")),
            right: Number(down.has("KeyD")) - Number(down.has("KeyA")),
            yaw: this.yaw,
            pitch: this.pitch,
            buttons,
        });

        // A game keeps the last controls. A held button is repeated only to tell it which tick is being seen.
        const repeats = buttons !== 0 && client.state === "live" && !client.status.paused;
        const isNew = input.join() !== this.#lastSent;
        if ((isNew || repeats) && !client.send(input)) return;
        this.#lastSent = input.join();
        this.#tapped.clear();
    }
}
