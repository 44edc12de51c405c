// The compound fields of the node's records: poses, looks, geometry, events and regions.

import { UNITS_PER_METRE } from "./protocol.js";

/** @import { Entity } from "./entity.js" */
/** @import { Pose, Quat, Regions, Shape, StopReason, Triangles, Vec3, WorldEvent } from "./types.js" */
/** @import { Reader } from "./wire.js" */

const POSE = { X: 1, ROTATION: 8, UPRIGHT: 16, LARGEST_SHIFT: 4, TELEPORTED: 64, ASLEEP: 128 };
const LOOK = { SENSOR: 1, HAS_PARENT: 2, DISABLED: 4, PROXY: 8, SCENERY: 16 };
const EVENT = { SENSOR: 1, SHELL_A: 2, SHELL_B: 4, REACHED_BODY: 8, ALREADY_OPEN: 16, DETAILS: 32 };
const SHAPE = { POINT: 0, BALL: 1, CAPSULE: 2, CUBOID: 3, HULL: 4, COMPOUND: 5, MESH: 6, HEIGHTFIELD: 7 };

const BODIES = /** @type {const} */ (["dynamic", "kinematic", "static"]);
const SHELLS = /** @type {const} */ ([null, "octahedron", "stella"]);
const KINDS = /** @type {const} */ (["start", "stop", "impact", "joint_broken", "out_of_bounds"]);
/** @type {Record<number, StopReason>} */
const REASONS = {
    1: "separated",
    2: "despawned",
    3: "filtered",
    4: "disabled",
    5: "culled",
    6: "reshaped",
    255: "out_of_view",
};

const I16_MAX = 32767;

/**
 * @param {Reader} reader
 * @param {Quat} rotation Receives it.
 * @param {number} flags The pose's. They name the component that was left out, and whether x and z were sent.
 */
function readRotation(reader, rotation, flags) {
    const largest = (flags >> POSE.LARGEST_SHIFT) & 3;
    let squares = 0;
    for (let i = 0; i < 4; i++) {
        if (i === largest) continue;
        const isSent = flags & POSE.ROTATION || i % 2 === 1;
        rotation[i] = isSent ? reader.i16() / (I16_MAX * Math.SQRT2) : 0;
        squares += rotation[i] ** 2;
    }
    rotation[largest] = Math.sqrt(Math.max(1 - squares, 0));
}

/**
 * Applies a change of pose. The sums are exact, because the unit is a power of two.
 * @param {Reader} reader
 * @param {Entity} entity
 * @returns {boolean} Whether it was teleported.
 */
export function readPose(reader, entity) {
    const flags = reader.u8();
    for (let axis = 0; axis < 3; axis++) {
        if (flags & (POSE.X << axis)) entity.position[axis] += reader.svar() / UNITS_PER_METRE;
    }
    if (flags & (POSE.ROTATION | POSE.UPRIGHT)) readRotation(reader, entity.rotation, flags);
    entity.asleep = Boolean(flags & POSE.ASLEEP);
    return Boolean(flags & POSE.TELEPORTED);
}

/**
 * @param {Reader} reader
 * @param {"hull" | "mesh"} type
 * @returns {Triangles}
 */
function readTriangles(reader, type) {
    return { type, vertices: reader.floats(3 * reader.u32()), indices: reader.integers(3 * reader.u32()) };
}

/** @param {Reader} reader */
function readChild(reader) {
    /** @type {Pose} */
    const pose = { position: reader.vec3(), rotation: [...reader.vec3(), reader.f32()] };
    return { ...pose, shape: readShape(reader) };
}

/**
 * Reads a shape whose fields are all in place, as a geometry's are.
 * @param {Reader} reader
 * @returns {Shape}
 */
export function readShape(reader, type = reader.u8()) {
    switch (type) {
        case SHAPE.POINT:
            return { type: "point" };
        case SHAPE.BALL:
            return { type: "ball", radius: reader.f32() };
        case SHAPE.CAPSULE:
            return { type: "capsule", halfHeight: reader.f32(), radius: reader.f32() };
        case SHAPE.CUBOID:
            return { type: "cuboid", halfExtents: reader.vec3() };
        case SHAPE.HULL:
            return readTriangles(reader, "hull");
        case SHAPE.MESH:
            return readTriangles(reader, "mesh");
        case SHAPE.COMPOUND: {
            const children = [];
            for (let left = reader.u32(); left > 0; left--) children.push(readChild(reader));
            return { type: "compound", children };
        }
        case SHAPE.HEIGHTFIELD: {
            const grid = {
                columns: reader.u32(),
                rows: reader.u32(),
                cellX: reader.f32(),
                cellZ: reader.f32(),
            };
            return { type: "heightfield", ...grid, heights: reader.floats(grid.columns * grid.rows) };
        }
        default:
            throw new RangeError(`there is no shape ${type}`);
    }
}

/**
 * @param {Reader} reader
 * @param {Entity} entity Receives it.
 * @param {(number: number) => Shape} geometry
 */
export function readLook(reader, entity, geometry) {
    entity.tag = reader.var();
    const owner = reader.var();
    entity.owner = owner > 0 ? owner - 1 : null;
    const flags = reader.u8();
    entity.sensor = Boolean(flags & LOOK.SENSOR);
    entity.disabled = Boolean(flags & LOOK.DISABLED);
    entity.proxy = Boolean(flags & LOOK.PROXY);
    entity.scenery = Boolean(flags & LOOK.SCENERY);
    entity.body = BODIES[reader.u8()] ?? null;
    const shape = reader.u8();
    entity.shape = shape >= SHAPE.HULL ? geometry(reader.var()) : readShape(reader, shape);
    const shell = SHELLS[reader.u8()];
    entity.shell = shell ? { type: shell, scale: reader.f32() } : null;
    entity.parent = flags & LOOK.HAS_PARENT ? reader.id() : null;
}

/** @param {Reader} reader */
function readHit(reader) {
    const point = /** @type {Vec3} */ ([0, 0, 0].map(() => reader.svar() / UNITS_PER_METRE));
    const normal = /** @type {Vec3} */ ([0, 0, 0].map(() => reader.i16() / I16_MAX));
    return { point, normal, speed: reader.f32(), impulse: reader.f32() };
}

/**
 * @param {Reader} reader
 * @param {number} tick
 * @param {(handle: number) => Entity} entity
 * @returns {WorldEvent | null} Null for a kind of a later release.
 */
export function readEvent(reader, tick, entity) {
    const kind = KINDS[reader.u8()];
    if (!kind) return null;
    const a = entity(reader.var());
    const b = entity(reader.var());
    const flags = reader.u8();
    const reason = REASONS[reader.u8()] ?? "unknown";
    return {
        kind,
        a,
        b,
        partA: flags & EVENT.SHELL_A ? "shell" : "body",
        partB: flags & EVENT.SHELL_B ? "shell" : "body",
        sensor: Boolean(flags & EVENT.SENSOR),
        reachedBody: Boolean(flags & EVENT.REACHED_BODY),
        alreadyOpen: Boolean(flags & EVENT.ALREADY_OPEN),
        reason: kind === "stop" ? reason : null,
        tick,
        time: reader.u16() / 65535,
        hit: flags & EVENT.DETAILS ? readHit(reader) : null,
        joint: kind === "joint_broken" ? reader.id() : null,
    };
}

/**
 * @param {Reader} reader
 * @returns {Regions}
 */
export function readRegions(reader) {
    const grid = { columns: reader.var(), rows: reader.var(), size: reader.f64(), own: reader.var() };
    const urls = [];
    while (urls.length < grid.columns * grid.rows) urls.push(reader.text());
    return { ...grid, urls };
}
