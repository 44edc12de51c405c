import assert from "node:assert/strict";
import { test } from "node:test";

import { readPose } from "../client/fields.js";
import { Reader } from "../client/wire.js";

test("an upright rotation is one number, whichever of y and w is left out", () => {
    const sixTenths = [0x9c, 0x6c];
    const reader = new Reader(Uint8Array.of(0x30, ...sixTenths, 0x10, ...sixTenths, 0));
    const entity = { position: [0, 0, 0], rotation: [0.5, 0.5, 0.5, 0.5] };
    const next = () => {
        readPose(reader, entity);
        return entity.rotation.map((part) => Math.round(1e4 * part) / 1e4);
    };
    assert.deepEqual(next(), [0, 0.6, 0, 0.8]);
    assert.deepEqual(next(), [0, 0.8, 0, 0.6]);
    assert.deepEqual(next(), [0, 0.8, 0, 0.6]);
});
