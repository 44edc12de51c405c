// The input that the viewer sends, and that tactus/controls.h reads.

/** The bits of `buttons`. */
export const BUTTONS = { leftMouse: 1, rightMouse: 2, space: 4, shift: 8, e: 16, q: 32, r: 64, f: 128 };

const STEEPEST = 1.5707963; // Just short of π/2, which as a float would round up.

/**
 * @param {number} value
 * @param {number} limit
 */
const within = (value, limit) => Math.min(Math.max(value, -limit), limit);

/**
 * Brings each number into its range, and packs them for `Client.send`. Yaw 0 looks along −Z, and it grows
 * turning left. Pitch grows upwards. Both are in radians.
 * @param {{ forward?: number, right?: number, yaw?: number, pitch?: number, buttons?: number }} controls
 */
export function encodeControls({ forward = 0, right = 0, yaw = 0, pitch = 0, buttons = 0 }) {
    const wrappedYaw = Math.atan2(Math.sin(yaw), Math.cos(yaw));
    const numbers = [within(forward, 1), within(right, 1), wrappedYaw, within(pitch, STEEPEST)];
    if (numbers.some(Number.isNaN)) throw new RangeError("controls must be finite numbers");
    const view = new DataView(new ArrayBuffer(20));
    numbers.forEach((number, i) => view.setFloat32(4 * i, number, true));
    view.setUint32(16, buttons, true);
    return new Uint8Array(view.buffer);
}
