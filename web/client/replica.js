// The client's copy of the world, kept by the node's records.
//
// The node starts each connection from nothing, but the user must not notice. So what was known before is
// only *in doubt* until the new connection's first SYNC: what the node names again carries on silently, and
// the rest is then stopped and despawned. Starts and stops therefore alternate for the client's whole life.

import { Entity } from "./entity.js";
import { readEvent, readLook, readPose, readShape } from "./fields.js";
import { SERVER } from "./protocol.js";
import { Reader } from "./wire.js";

/** @import { Timeline } from "./timeline.js" */
/** @import { DespawnCause, Emit, Shape, WorldEvent } from "./types.js" */

/**
 * @template T
 * @param {Map<number, T>} map
 * @param {string} what
 * @returns {(key: number) => T}
 */
const finder = (map, what) => (key) => {
    const found = map.get(key);
    if (found === undefined) throw new RangeError(`there is no ${what} ${key}`);
    return found;
};

export class Replica {
    /** @type {Map<string, Entity>} */
    entities = new Map();
    tick = 0;

    /** @type {Map<number, Entity>} */
    #byHandle = new Map();
    /** @type {Map<string, Entity[]>} Further lives of ids in `entities`, until the DESPAWNs tell which lasts. */
    #otherLives = new Map();
    /** @type {Map<number, Shape>} */
    #geometries = new Map();
    /** @type {{ bytes: Uint8Array, filled: number } | null} */
    #arrivingGeometry = null;
    /** @type {Set<Entity>} */
    #doubtedEntities = new Set();
    /** @type {Set<WorldEvent>} */
    #doubtedContacts = new Set();

    #entity = finder(this.#byHandle, "handle");
    #geometry = finder(this.#geometries, "geometry");
    #timeline;
    #emit;

    /**
     * @param {Timeline} timeline
     * @param {Emit} emit
     */
    constructor(timeline, emit) {
        this.#timeline = timeline;
        this.#emit = emit;
    }

    /**
     * Applies a record, if it is of a type that describes the world.
     * @param {number} type
     * @param {Reader} reader
     */
    apply(type, reader) {
        switch (type) {
            case SERVER.SPAWN:
                return this.#spawn(reader);
            case SERVER.LOOK:
            case SERVER.DATA: {
                const entity = this.#entity(reader.var());
                if (type === SERVER.LOOK) readLook(reader, entity, this.#geometry);
                else entity.data = reader.bytes();
                return this.#emit("change", entity);
            }
            case SERVER.DESPAWN: {
                const handle = reader.var();
                this.#remove(this.#entity(handle), reader.u8() === 0 ? "despawned" : "out_of_view");
                return void this.#byHandle.delete(handle);
            }
            case SERVER.POSES:
                return this.#move(reader);
            case SERVER.EVENT:
                return this.#takeEvent(readEvent(reader, this.tick, this.#entity));
            case SERVER.GEOMETRY:
                return this.#takeGeometryPiece(reader);
            case SERVER.FORGET:
                return void this.#geometries.delete(reader.var());
        }
    }

    /** The connection has ended. */
    doubtAll() {
        for (const entity of [...this.#otherLives.values()].flat()) this.#remove(entity, "lost");
        this.#byHandle.clear();
        this.#geometries.clear();
        this.#arrivingGeometry = null;
        for (const entity of this.entities.values()) {
            this.#doubtedEntities.add(entity);
            for (const start of entity.contacts.values()) this.#doubtedContacts.add(start);
        }
    }

    /** Nothing more will be confirmed. */
    dropDoubted() {
        for (const start of this.#doubtedContacts) this.#lose(start);
        for (const entity of this.#doubtedEntities) this.#remove(entity, "lost");
    }

    /** @param {Reader} reader */
    #spawn(reader) {
        const handle = reader.var();
        const id = reader.id();
        const known = this.entities.get(id);
        const entity = known && this.#doubtedEntities.has(known) ? known : new Entity(id);
        entity.name = reader.text();
        entity.position.fill(0);
        entity.rotation.fill(0)[3] = 1;
        readPose(reader, entity);
        readLook(reader, entity, this.#geometry);
        entity.data = reader.bytes();

        this.#byHandle.set(handle, entity);
        this.entities.set(id, entity);
        if (known && known !== entity) this.#setAside(known);
        if (this.#doubtedEntities.delete(entity)) {
            this.#timeline.noteMove(entity, false);
            this.#emit("change", entity);
        } else {
            entity.seen = { position: [...entity.position], rotation: [...entity.rotation] };
            this.#emit("spawn", entity);
        }
    }

    /**
     * @param {Entity} entity
     * @param {DespawnCause} cause
     */
    #remove(entity, cause) {
        for (const start of entity.contacts.values()) this.#lose(start);
        this.#unlist(entity);
        this.#doubtedEntities.delete(entity);
        entity.gone = true;
        this.#emit("despawn", entity, cause);
    }

    /** @param {Entity} life One whose id has been spawned again. */
    #setAside(life) {
        this.#otherLives.set(life.id, [...(this.#otherLives.get(life.id) ?? []), life]);
        // Its contacts from the last connection may be the other life's, which would start them a second time.
        for (const start of life.contacts.values()) if (this.#doubtedContacts.has(start)) this.#lose(start);
    }

    /** @param {Entity} entity */
    #unlist(entity) {
        const { id } = entity;
        const others = (this.#otherLives.get(id) ?? []).filter((life) => life !== entity);
        if (this.entities.get(id) === entity) {
            const heir = others.pop();
            if (heir) this.entities.set(id, heir);
            else this.entities.delete(id);
        }
        if (others.length > 0) this.#otherLives.set(id, others);
        else this.#otherLives.delete(id);
    }

    /** @param {Reader} reader */
    #move(reader) {
        while (reader.left > 0) {
            const entity = this.#entity(reader.var());
            const wasAsleep = entity.asleep;
            this.#timeline.noteMove(entity, readPose(reader, entity));
            if (entity.asleep !== wasAsleep) this.#emit("change", entity);
        }
    }

    /** @param {Reader} reader */
    #takeGeometryPiece(reader) {
        const number = reader.var();
        const size = reader.var();
        const arriving = (this.#arrivingGeometry ??= { bytes: new Uint8Array(size), filled: 0 });
        const piece = reader.bytes(reader.left);
        arriving.bytes.set(piece, arriving.filled);
        arriving.filled += piece.length;
        if (arriving.filled < size) return;
        this.#geometries.set(number, readShape(new Reader(arriving.bytes)));
        this.#arrivingGeometry = null;
    }

    /** @param {WorldEvent | null} event */
    #takeEvent(event) {
        if (!event) return;
        const { kind, a, b } = event;
        const start = a.contacts.get(b);
        if (kind === "start") {
            if (start && !this.#doubtedContacts.delete(start))
                throw new RangeError("a contact started twice");
            if (start && event.alreadyOpen) return;
            if (start) this.#lose(start);
            a.contacts.set(b, event);
            b.contacts.set(a, event);
        } else if (kind === "stop") {
            if (!start) throw new RangeError("a contact stopped that had not started");
            this.#doubtedContacts.delete(start);
            a.contacts.delete(b);
            b.contacts.delete(a);
        }
        this.#emit("event", event);
    }

    /**
     * Makes the stop that the node will not send.
     * @param {WorldEvent} start
     */
    #lose(start) {
        const when = { tick: this.tick, time: 0 };
        this.#takeEvent({ ...start, ...when, kind: "stop", reason: "lost", alreadyOpen: false, hit: null });
    }
}
