// The numbers and limits of docs/protocol.md, and the records that a client sends.

import { NIL_ID, Writer } from "./wire.js";

/** @import { Action, Player, View } from "./types.js" */

const MAGIC = 0x53544354;
export const PROTOCOL_VERSION = 1;

export const UNITS_PER_METRE = 1024;
export const MAX_INPUT_SIZE = 1024;
export const MAX_TOKEN_SIZE = 2048;
export const MAX_WAITING_INPUTS = 256;

const CLIENT = { HELLO: 1, ACK: 2, INPUT: 3, VIEW: 4, OPERATE: 5, LEAVE: 6 };

export const SERVER = {
    WELCOME: 1,
    ADMITTED: 2,
    GOODBYE: 3,
    TICK: 4,
    SYNC: 5,
    STATUS: 6,
    SPAWN: 7,
    LOOK: 8,
    DATA: 9,
    DESPAWN: 10,
    POSES: 11,
    EVENT: 12,
    GEOMETRY: 13,
    FORGET: 14,
    INPUT_ACK: 15,
    MESSAGE: 16,
    REGIONS: 17,
};

/** In the order of their numbers, from 1. */
export const GOODBYES = /** @type {const} */ ([
    "version",
    "malformed",
    "refused",
    "forbidden",
    "replaced",
    "left",
    "too_fast",
    "full",
    "too_slow",
    "unavailable",
    "moved",
    "unknown_player",
    "restarted",
]);

export const ACTIONS = /** @type {const} */ (["pause", "resume", "step", "restart"]);

/**
 * @param {{ play?: boolean, token?: string, operatorToken?: string }} options
 * @param {Player | null} player
 */
export const helloRecord = ({ play, token = "", operatorToken = "" }, player) =>
    new Writer()
        .u32(MAGIC)
        .u16(PROTOCOL_VERSION)
        .u8(play ? 1 : 0)
        .bytes(token)
        .bytes(operatorToken)
        .id(player?.id ?? NIL_ID)
        .id(player?.secret ?? NIL_ID)
        .toRecord(CLIENT.HELLO);

/** @param {number} frame */
export const ackRecord = (frame) => new Writer().u32(frame).toRecord(CLIENT.ACK);

/**
 * @param {number} number
 * @param {number} seenTick
 * @param {Uint8Array} bytes
 */
export const inputRecord = (number, seenTick, bytes) =>
    new Writer().var(number).f64(seenTick).bytes(bytes).toRecord(CLIENT.INPUT);

/** @param {View} view */
export function viewRecord(view) {
    const mode = view === "player" ? 0 : view === "world" ? 2 : 1;
    const [x, y, z] = typeof view === "string" ? [0, 0, 0] : view;
    return new Writer().u8(mode).f64(x).f64(y).f64(z).toRecord(CLIENT.VIEW);
}

/** @param {Action} action */
export const operateRecord = (action) => new Writer().u8(ACTIONS.indexOf(action)).toRecord(CLIENT.OPERATE);

export const leaveRecord = () => new Writer().toRecord(CLIENT.LEAVE);
