// Finds the entities along a ray. It walks them all, which is fine for a click.

import { Box3, DoubleSide, Mesh, MeshBasicMaterial, Sphere, Vector3 } from "three";
import { MODELS } from "./meshes.js";
import { locatePart } from "./parts.js";

/** @import { Raycaster } from "three" */
/** @import { Entity } from "../../client/index.js" */
/** @import { Figures } from "./figures.js" */
/** @import { Part } from "./parts.js" */

const probe = new Mesh(undefined, new MeshBasicMaterial({ side: DoubleSide }));
const bounds = new Sphere();

/**
 * How far along the ray it meets a part at the probe's pose, or Infinity.
 * @param {Raycaster} caster
 * @param {Part} part
 */
function distanceTo(caster, { model, size }) {
    if (model === MODELS.capsule) {
        const [radius, , , halfHeight] = size;
        const [bottom, top] = [-halfHeight, halfHeight].map((y) =>
            new Vector3(0, y, 0).applyQuaternion(probe.quaternion).add(probe.position),
        );
        const nearest = new Vector3();
        const depthSquared = radius ** 2 - caster.ray.distanceSqToSegment(bottom, top, nearest);
        return depthSquared < 0 ? Infinity : nearest.distanceTo(caster.ray.origin) - Math.sqrt(depthSquared);
    }
    probe.geometry = model.fine;
    probe.scale.fromArray(size);
    probe.updateMatrixWorld();
    return caster.intersectObject(probe)[0]?.distance ?? Infinity;
}

/**
 * Nearest first.
 * @param {Raycaster} caster
 * @param {Figures} figures
 * @param {Vector3} origin
 * @returns {Entity[]}
 */
export function entitiesAlong(caster, figures, origin) {
    const hits = [];
    for (const [entity, instances] of figures.instances) {
        let distance = Infinity;
        for (const { part } of instances) {
            locatePart(entity, part, origin, probe.position, probe.quaternion);
            bounds.set(probe.position, reachOf(part));
            if (caster.ray.intersectsSphere(bounds)) distance = Math.min(distance, distanceTo(caster, part));
        }
        if (distance < Infinity) hits.push({ entity, distance });
    }
    return hits.sort((a, b) => a.distance - b.distance).map(({ entity }) => entity);
}

/**
 * The radius of a ball about a part's position that holds it.
 * @param {Part} part
 */
export function reachOf({ model: { fine }, size }) {
    if (!fine.boundingSphere) fine.computeBoundingSphere();
    const { center, radius } = /** @type {Sphere} */ (fine.boundingSphere);
    return (center.length() + radius) * Math.max(size[0], size[1], size[2]) + size[3];
}

/**
 * A box in the world around most entities. Strays, and the edges of a wide floor, are left out.
 * @param {Figures} figures
 */
export function boundsOfInterest(figures) {
    const all = [...figures.instances.keys()];
    const movers = all.filter((entity) => entity.body !== "static");
    const entities = all.length > 8 || movers.length === 0 ? all : movers;
    const box = new Box3();
    if (entities.length === 0) return box.setFromCenterAndSize(new Vector3(), new Vector3());
    const strays = Math.floor(entities.length / 25);
    for (let axis = 0; axis < 3; axis++) {
        const sorted = Float64Array.from(entities, ({ position }) => position[axis]).sort();
        box.min.setComponent(axis, sorted[strays]);
        box.max.setComponent(axis, sorted[sorted.length - 1 - strays]);
    }
    return box;
}
