// The types of the client's interface. Lengths are in metres, with Y up.

/** @import { Entity } from "./entity.js" */

/** @typedef {[x: number, y: number, z: number]} Vec3 */
/** @typedef {[x: number, y: number, z: number, w: number]} Quat */
/** @typedef {{ position: Vec3, rotation: Quat }} Pose */

/**
 * @typedef {{ type: "point" }
 *     | { type: "ball", radius: number }
 *     | { type: "capsule", halfHeight: number, radius: number }
 *     | { type: "cuboid", halfExtents: Vec3 }
 *     | { type: "compound", children: (Pose & { shape: Shape })[] }
 *     | Triangles
 *     | Heightfield} Shape
 */
/** @typedef {{ type: "hull" | "mesh", vertices: Float32Array, indices: Uint32Array }} Triangles */
/**
 * @typedef {object} Heightfield
 * @property {"heightfield"} type
 * @property {number} columns
 * @property {number} rows
 * @property {number} cellX
 * @property {number} cellZ
 * @property {Float32Array} heights Row by row.
 */
/** @typedef {{ type: "octahedron" | "stella", scale: number }} Shell */

/**
 * @typedef {object} WorldEvent
 * @property {"start" | "stop" | "impact" | "joint_broken" | "out_of_bounds"} kind
 * @property {Entity} a Has the smaller id.
 * @property {Entity} b
 * @property {"body" | "shell"} partA
 * @property {"body" | "shell"} partB
 * @property {boolean} sensor
 * @property {boolean} reachedBody
 * @property {boolean} alreadyOpen Of a start: they were touching when they came into view.
 * @property {StopReason | null} reason Of a stop.
 * @property {number} tick
 * @property {number} time Within the tick, from 0 to 1.
 * @property {{ point: Vec3, normal: Vec3, speed: number, impulse: number } | null} hit
 * @property {string | null} joint The id of the joint that broke.
 */
/**
 * `lost` is the client's own: the contact did not outlast a connection.
 * @typedef {"separated" | "despawned" | "filtered" | "disabled" | "culled" | "reshaped" | "out_of_view"
 *     | "lost" | "unknown"} StopReason
 */
/** @typedef {"despawned" | "out_of_view" | "lost"} DespawnCause */

/**
 * The grid of a cluster.
 * @typedef {object} Regions
 * @property {number} columns
 * @property {number} rows
 * @property {number} size
 * @property {number} own The region of the node that the client is connected to.
 * @property {string[]} urls For each region; empty while it has no node.
 */

/** @typedef {{ id: string, secret: string }} Player */
/** @typedef {"player" | "world" | Vec3} View */
/** @typedef {(typeof import("./protocol.js").ACTIONS)[number]} Action */
/** @typedef {"connecting" | "live" | "reconnecting" | "closed"} State */

/**
 * Why a connection ended: as the node said, or `lost` if it said nothing, or `closed` by `close()`.
 * @typedef {object} Goodbye
 * @property {(typeof import("./protocol.js").GOODBYES)[number] | "lost" | "closed"} reason
 * @property {string} detail For people.
 * @property {string} [url] With `moved`.
 */

/**
 * @typedef {object} Options
 * @property {boolean} [play] Join as a player. By default the client only watches.
 * @property {string} [token] For the game's join hook.
 * @property {string} [operatorToken]
 * @property {Player | null} [resume] An earlier client's `player`, to take over.
 * @property {number} [delay] How far `interpolate` lags, in seconds. By default two ticks, and at least 0.05.
 * @property {new (url: string) => any} [WebSocket] For a Node.js with none of its own: that of the `ws` package.
 */

/**
 * What `Client.on` can listen to, with each listener's arguments.
 * @typedef {object} Events
 * @property {[entity: Entity]} spawn
 * @property {[entity: Entity]} change Its look, data or sleep may have changed.
 * @property {[entity: Entity, cause: DespawnCause]} despawn
 * @property {[event: WorldEvent]} event
 * @property {[tick: number, workSeconds: number]} tick The node ran a tick. What it did follows.
 * @property {[tick: number]} sync The client's world is now the node's at the end of that tick.
 * @property {[bytes: Uint8Array]} message From the game.
 * @property {[player: Player, resumed: boolean]} admitted
 * @property {[]} status `status` or `regions` has been updated.
 * @property {[state: State, goodbye: Goodbye | null]} state
 */
/** @typedef {<Name extends keyof Events>(name: Name, ...args: Events[Name]) => void} Emit */

export {};
