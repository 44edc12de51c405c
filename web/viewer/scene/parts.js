// Splits an entity into the models that draw it.

import { Quaternion, Vector3 } from "three";
import { MODELS, modelOf } from "./meshes.js";

/** @import { Entity, Pose, Shape } from "../../client/index.js" */
/** @import { Model } from "./meshes.js" */

const POINT_RADIUS = 0.35; // Metres.

/**
 * @typedef {object} Part
 * @property {Model} model
 * @property {number[]} size The scale on each axis, then how far each half moves out along Y.
 * @property {Pose | null} local In the entity's axes, for the child of a compound.
 * @property {boolean} isShell
 */

/**
 * @param {Shape} shape
 * @param {Pose | null} local
 * @returns {Part[]}
 */
function partsOfShape(shape, local) {
    const one = (/** @type {Model} */ model, x = 1, y = x, z = x, stretch = 0) => [
        { model, size: [x, y, z, stretch], local, isShell: false },
    ];
    switch (shape.type) {
        case "point":
            return one(MODELS.point, POINT_RADIUS);
        case "ball":
            return one(MODELS.ball, shape.radius);
        case "capsule":
            return one(MODELS.capsule, shape.radius, shape.radius, shape.radius, shape.halfHeight);
        case "cuboid":
            return one(MODELS.cuboid, ...shape.halfExtents);
        case "compound":
            return shape.children.flatMap((child) => partsOfShape(child.shape, child));
        default:
            return one(modelOf(shape));
    }
}

/** @param {Entity} entity */
export function partsOf({ shape, shell }) {
    const parts = partsOfShape(shape, null);
    if (shell && shape.type === "cuboid") {
        const size = [...shape.halfExtents.map((half) => half * shell.scale), 0];
        parts.push({ model: MODELS[shell.type], size, local: null, isShell: true });
    }
    return parts;
}

const offset = new Vector3();
const twist = new Quaternion();

/**
 * Finds where a part is drawn.
 * @param {Entity} entity
 * @param {Part} part
 * @param {Vector3} origin Of the scene, in the world.
 * @param {Vector3} place Receives its position in the scene.
 * @param {Quaternion} turn Receives its rotation.
 */
export function locatePart({ seen }, { local }, origin, place, turn) {
    place.fromArray(seen.position).sub(origin);
    turn.fromArray(seen.rotation);
    if (!local) return;
    place.add(offset.fromArray(local.position).applyQuaternion(turn));
    turn.multiply(twist.fromArray(local.rotation));
}
