// The viewer's instances, as the GPU would get them. This needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Vector3 } from "three";
import { Entity } from "../client/index.js";
import { Figures } from "../viewer/scene/figures.js";
import { seeded } from "./support/clients.js";

const ball = { type: "ball", radius: 1 };
const child = { shape: ball, position: [0, 0, 0], rotation: [0, 0, 0, 1] };
const LOOKS = [
    { instances: 1, shape: ball },
    { instances: 1, shape: ball, sensor: true },
    { instances: 3, shape: { type: "compound", children: [child, child, child] } },
    { instances: 2, shape: { type: "cuboid", halfExtents: [1, 1, 1] }, shell: { type: "stella", scale: 3 } },
];

const ascending = (a, b) => a - b;

/** The x of every instance that is drawn, from copies that get only what was marked for upload. */
function drawn(figures, copies) {
    figures.flush();
    return figures.group.children.flatMap(({ geometry }) => {
        const buffer = geometry.attributes.place.data;
        if (!copies.has(buffer)) copies.set(buffer, buffer.array.slice());
        const copy = copies.get(buffer);
        for (const { start, count } of buffer.updateRanges)
            copy.set(buffer.array.subarray(start, start + count), start);
        buffer.clearUpdateRanges();
        return Array.from({ length: geometry.instanceCount }, (_, i) => copy[i * buffer.stride]);
    });
}

test("what is drawn is what is on stage, through random arrivals, moves, changes and departures", () => {
    const random = seeded(3);
    const any = (list) => list[Math.floor(random() * list.length)];
    const entities = Array.from({ length: 300 }, (_, i) => new Entity(`${i}`));
    const figures = new Figures(new Vector3());
    const onStage = new Set();
    const copies = new WeakMap();

    for (let round = 1; round <= 6000; round++) {
        const entity = any(entities);
        const departures = round > 4000 ? 1 : 0.25;
        if (random() < departures) {
            figures.hide(entity);
            onStage.delete(entity);
        } else if (random() < 0.5) {
            entity.seen.position[0] = round;
            figures.move(entity);
        } else {
            figures.show(Object.assign(entity, { shell: null, sensor: false }, any(LOOKS)));
            onStage.add(entity);
        }
        if (random() < 0.8) continue;
        const expected = [...onStage].flatMap(({ instances, seen }) =>
            Array(instances).fill(seen.position[0]),
        );
        assert.deepEqual(drawn(figures, copies).sort(ascending), expected.sort(ascending));
    }
    for (const entity of onStage) figures.hide(entity);
    figures.flush();
    assert.equal(figures.group.children.length, 0);
});
