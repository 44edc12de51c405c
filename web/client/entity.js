// An entity as the client knows it.

/** @import { Pose, Quat, Shape, Shell, Vec3, WorldEvent } from "./types.js" */

const NO_DATA = new Uint8Array(0);

/** One object stands for an entity from its `spawn` to its `despawn`, across reconnects. Only read it. */
export class Entity {
    name = "";
    tag = 0;
    /** @type {Uint8Array} The game's bytes. */
    data = NO_DATA;

    /** @type {Vec3} The newest that the node has sent. */
    position = [0, 0, 0];
    /** @type {Quat} */
    rotation = [0, 0, 0, 1];
    /** @type {Pose} Where to draw it, as of the last `interpolate`. */
    seen = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };

    /** @type {Shape} Entities that share a geometry share this object. */
    shape = { type: "point" };
    /** @type {Shell | null} */
    shell = null;
    /** @type {"dynamic" | "kinematic" | "static" | null} Null without physics. */
    body = null;
    /** @type {string | null} The id of what it is attached to. */
    parent = null;
    /** @type {number | null} Its region, in a cluster. */
    owner = null;
    sensor = false;
    asleep = false;
    /** Switched off, or not yet armed. */
    disabled = false;
    /** Whether another node owns it. */
    proxy = false;
    scenery = false;
    /** Whether it has had its `despawn`. */
    gone = false;

    /** @type {Map<Entity, WorldEvent>} The start of each open contact, by the other entity. */
    contacts = new Map();

    /** @param {string} id A UUID, in lower case. */
    constructor(id) {
        this.id = id;
    }
}
