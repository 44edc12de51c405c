// A session with a node or a cluster, over as many connections as it takes.

import { readRegions } from "./fields.js";
import { Inputs } from "./inputs.js";
import { Link } from "./link.js";
import * as protocol from "./protocol.js";
import { Replica } from "./replica.js";
import { Route, betterNodeFor, socketUrl } from "./route.js";
import { Timeline } from "./timeline.js";
import { toBytes } from "./wire.js";

/** @import { Entity } from "./entity.js" */
/** @import { Action, Emit, Events, Goodbye, Options, Player, Regions, State, View } from "./types.js" */
/** @import { Reader } from "./wire.js" */

const { SERVER } = protocol;

/** @type {Goodbye["reason"][]} */
const RESUMABLE = ["lost", "full", "too_slow", "unavailable", "moved"];
/** @type {Goodbye["reason"][]} */
const JOIN_ANEW = ["unknown_player", "restarted"];

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const LEAVE_MS = 2000; // How long `close` waits for the node to confirm.
const STAY_MS = 1000; // The least time that a watcher spends at one node.

/**
 * Calls the user's code. What it throws is reported as uncaught, and does not upset the client.
 * @param {(...args: any[]) => void} callback
 * @param {unknown[]} args
 */
function callUser(callback, ...args) {
    try {
        callback(...args);
    } catch (error) {
        queueMicrotask(() => {
            throw error;
        });
    }
}

/** @param {Options} options */
function checkOptions({ token = "", operatorToken = "", resume, play, delay = 0 }) {
    if ([token, operatorToken].some((text) => toBytes(text).length > protocol.MAX_TOKEN_SIZE)) {
        throw new RangeError(`a token may have at most ${protocol.MAX_TOKEN_SIZE} bytes`);
    }
    if (resume && !(play && UUID.test(resume.id) && UUID.test(resume.secret))) {
        throw new TypeError("resume takes an earlier client's player, and needs play");
    }
    if (!(delay >= 0 && delay < Infinity)) throw new RangeError("delay must be a number of seconds");
}

export class Client {
    /** @type {State} */
    state = "connecting";
    /** @type {Goodbye | null} Why it is reconnecting or closed. */
    goodbye = null;
    /** @type {Player | null} */
    player = null;
    /** What the node said of itself and of this client. */
    node = { title: "", tickRate: 0, viewRadius: 0, operator: false };
    /** Of the node's whole world. */
    status = { paused: false, entities: 0, clients: 0 };
    /** @type {Regions | null} */
    regions = null;
    bytesReceived = 0;

    #options;
    #WebSocket;
    #route;
    #timeline;
    #replica;
    #inputs = new Inputs();
    /** @type {View | null} */
    #view = null;
    /** @type {Map<keyof Events, ((...args: any[]) => void)[]>} */
    #listeners = new Map();

    /** @type {Link | null} */
    #link = null;
    /** @type {"hello" | "welcomed" | "admitted"} */
    #progress = "hello";
    #connectedAt = 0;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    #timer;
    #closing = false;

    /**
     * Starts to connect, and keeps on until `close` or a refusal.
     * @param {string | URL} url The node's, such as "http://127.0.0.1:8080/".
     * @param {Options} [options]
     */
    constructor(url, options = {}) {
        checkOptions(options);
        this.#options = { ...options };
        this.#WebSocket = options.WebSocket ?? globalThis.WebSocket;
        if (!this.#WebSocket) throw new TypeError("there is no WebSocket here: pass that of the ws package");
        this.player = options.resume ?? null;
        this.#route = new Route(url);
        this.#timeline = new Timeline(options.delay);
        this.#replica = new Replica(this.#timeline, this.#emit);
        this.#connect();
    }

    /** @returns {ReadonlyMap<string, Entity>} What is in view, by id. */
    get entities() {
        return this.#replica.entities;
    }

    /** The player's own entity, if it has one. */
    get self() {
        return (this.player && this.entities.get(this.player.id)) ?? null;
    }

    /** The newest tick that the node has sent. */
    get tick() {
        return this.#replica.tick;
    }

    /** The tick that inputs say the user is seeing: that of the last `interpolate`, or else of the last sync. */
    get seenTick() {
        return this.#timeline.seenTick;
    }

    /** How many inputs the node has yet to acknowledge. */
    get waitingInputs() {
        return this.#inputs.count;
    }

    /** Of the present connection, or the next. */
    get url() {
        return this.#route.url;
    }

    /**
     * @template {keyof Events} Name
     * @param {Name} name
     * @param {(...args: Events[Name]) => void} listener
     * @returns {() => void} Stops listening.
     */
    on(name, listener) {
        const present = () => this.#listeners.get(name) ?? [];
        this.#listeners.set(name, [...present(), listener]);
        const others = () => present().filter((other) => other !== listener);
        return () => void this.#listeners.set(name, others());
    }

    /**
     * Resolves once the client is live, with a whole view. Rejects if it closes first.
     * @returns {Promise<void>}
     */
    ready() {
        return new Promise((resolve, reject) => {
            const settle = () => {
                if (this.state === "live") resolve();
                else if (this.state === "closed")
                    reject(new Error(this.goodbye?.detail, { cause: this.goodbye }));
                else return;
                stop();
            };
            const stop = this.on("state", settle);
            settle();
        });
    }

    /**
     * Gives the game an input, which it gets exactly once and in order, whether or not there is a connection now.
     * @param {Uint8Array | string} input
     * @returns {boolean} False, and nothing is sent, if the client is closed or 256 inputs are waiting.
     */
    send(input) {
        if (!this.#options.play) throw new Error("only a player sends inputs");
        const bytes = toBytes(input);
        if (bytes.length > protocol.MAX_INPUT_SIZE) {
            throw new RangeError(`an input may have at most ${protocol.MAX_INPUT_SIZE} bytes`);
        }
        const record = this.#closing ? null : this.#inputs.add(bytes, this.seenTick);
        if (record && this.#progress === "admitted") this.#link?.send(record);
        return record !== null;
    }

    /**
     * Chooses what to see, for this and later connections. The node closes a client that lacks the right.
     * @param {View} view
     */
    view(view) {
        const isPoint = Array.isArray(view) && view.length === 3 && view.every(Number.isFinite);
        if (!isPoint && view !== "world" && !(view === "player" && this.#options.play)) {
            throw new TypeError('a view is three finite numbers, "world", or for a player "player"');
        }
        this.#view = isPoint ? [...view] : view;
        if (this.#progress !== "hello") this.#link?.send(protocol.viewRecord(view));
    }

    /**
     * Throws unless the client is live, has the operator's right, and is not in a cluster.
     * @param {Action} action
     */
    operate(action) {
        if (!protocol.ACTIONS.includes(action)) throw new TypeError(`there is no action "${action}"`);
        if (this.state !== "live") throw new Error(`cannot ${action} while ${this.state}`);
        if (!this.node.operator) throw new Error(`only an operator may ${action}`);
        if (this.regions) throw new Error(`a cluster cannot ${action}`);
        this.#link?.send(protocol.operateRecord(action));
    }

    /**
     * Moves each entity's `seen` pose on. Call it once for each picture that you draw.
     * @param {number} now In milliseconds, by the clock of `performance.now`.
     * @returns {Entity[]} Those that moved.
     */
    interpolate(now = performance.now()) {
        return this.#timeline.interpolate(now / 1000);
    }

    /**
     * Calls back when the `seen` poses have caught up with what the client has heard so far.
     * @param {() => void} callback
     */
    whenSeen(callback) {
        this.#timeline.whenSeen(() => callUser(callback));
    }

    /**
     * Ends the session: every contact stops and every entity despawns.
     * @param {{ leave?: boolean }} [options] With `leave: false`, the player stays in the game, to be resumed.
     * @returns {Promise<void>}
     */
    async close({ leave = true } = {}) {
        if (!this.#closing) {
            this.#closing = true;
            const asks = leave && this.#progress === "admitted";
            if (asks) this.#link?.send(protocol.leaveRecord());
            // Never at once, since a listener may be calling from the middle of a record.
            clearTimeout(this.#timer);
            const goodbye = /** @type {const} */ ({ reason: "closed", detail: "the client was closed" });
            this.#timer = setTimeout(() => this.#disconnect(goodbye), asks ? LEAVE_MS : 0);
        }
        while (this.state !== "closed") await new Promise((resolve) => this.on("state", resolve));
    }

    /** @type {Emit} */
    #emit = (name, ...args) => {
        for (const listener of this.#listeners.get(name) ?? []) callUser(listener, ...args);
    };

    /**
     * @param {State} state
     * @param {Goodbye | null} goodbye
     */
    #enter(state, goodbye) {
        this.state = state;
        this.goodbye = goodbye;
        this.#emit("state", state, goodbye);
    }

    #connect() {
        this.#connectedAt = performance.now();
        this.#link = new Link(new this.#WebSocket(this.url), {
            hello: protocol.helloRecord(this.#options, this.player),
            onRecord: (type, reader) => this.#takeRecord(type, reader),
            onEnd: (goodbye) => this.#disconnect(goodbye),
        });
    }

    #reconnect() {
        try {
            this.#connect();
        } catch (error) {
            // As when a page that came by https is sent to a ws: URL.
            this.#disconnect({ reason: "lost", detail: `cannot connect to ${this.url}: ${error}` });
        }
    }

    /** @param {Goodbye} goodbye */
    #disconnect(goodbye) {
        this.#link?.close();
        this.#link = null;
        this.#progress = "hello";
        if (JOIN_ANEW.includes(goodbye.reason)) {
            this.player = null;
            this.#inputs = new Inputs();
        }
        const resumes = RESUMABLE.includes(goodbye.reason);
        this.#replica.doubtAll();
        if (!resumes) this.#replica.dropDoubted();

        clearTimeout(this.#timer);
        if (!this.#closing && (resumes || JOIN_ANEW.includes(goodbye.reason))) {
            this.#timer = setTimeout(() => this.#reconnect(), this.#route.fail(goodbye, this.regions));
            this.#enter("reconnecting", goodbye);
        } else {
            this.#closing = true;
            this.#replica.dropDoubted();
            this.#timeline.finish();
            this.#enter("closed", goodbye);
        }
    }

    /**
     * @param {number} type
     * @param {Reader} reader
     */
    #takeRecord(type, reader) {
        this.bytesReceived += reader.left;
        switch (type) {
            case SERVER.WELCOME:
                return this.#takeWelcome(reader);
            case SERVER.ADMITTED:
                return this.#takeAdmission(reader);
            case SERVER.GOODBYE:
                return this.#takeGoodbye(reader);
            case SERVER.TICK:
                return this.#takeTick(reader);
            case SERVER.SYNC:
                return this.#takeSync();
            case SERVER.STATUS:
                this.status = {
                    paused: Boolean(reader.u8() & 1),
                    entities: reader.var(),
                    clients: reader.var(),
                };
                return this.#emit("status");
            case SERVER.REGIONS:
                this.regions = readRegions(reader);
                return this.#emit("status");
            case SERVER.INPUT_ACK:
                return this.#inputs.acknowledge(reader.var());
            case SERVER.MESSAGE:
                return this.#emit("message", reader.bytes(reader.left));
            default:
                return this.#replica.apply(type, reader);
        }
    }

    /** @param {Reader} reader */
    #takeWelcome(reader) {
        reader.u16(); // The version: a node that cannot speak ours says GOODBYE instead.
        const operator = Boolean(reader.u8() & 1);
        this.node = { operator, tickRate: reader.var(), viewRadius: reader.f32(), title: reader.text() };
        this.status = { ...this.status, paused: false };
        this.#timeline.connect(this.node.tickRate);
        this.#progress = "welcomed";
        if (this.#view) this.view(this.#view);
    }

    /** @param {Reader} reader */
    #takeAdmission(reader) {
        const resumed = this.player !== null;
        this.player = { id: reader.id(), secret: reader.id() };
        for (const record of this.#inputs.resume(reader.var())) this.#link?.send(record);
        this.#progress = "admitted";
        this.#emit("admitted", this.player, resumed);
    }

    /** @param {Reader} reader */
    #takeGoodbye(reader) {
        const reason = protocol.GOODBYES[reader.u8() - 1] ?? "refused";
        const detail = reader.text() || reason;
        this.#link?.end(
            reason === "moved" ? { reason, detail, url: socketUrl(reader.text()) } : { reason, detail },
        );
    }

    /** @param {Reader} reader */
    #takeTick(reader) {
        const tick = reader.var();
        const repeats = tick === this.tick;
        this.#replica.tick = tick;
        this.#timeline.beginTick(tick);
        if (!repeats) this.#emit("tick", tick, reader.var() / 1e6);
    }

    #takeSync() {
        const first = this.state !== "live";
        if (first) this.#replica.dropDoubted();
        this.#timeline.sync(performance.now() / 1000);
        if (first) {
            this.#route.succeed();
            this.#enter("live", null);
        }
        this.#emit("sync", this.tick);
        this.#followWatchedPoint();
    }

    /** A node shows little beyond its own region, and sends only players on. */
    #followWatchedPoint() {
        if (this.#options.play || !this.regions || !Array.isArray(this.#view)) return;
        const url =
            performance.now() - this.#connectedAt > STAY_MS && betterNodeFor(this.regions, this.#view);
        if (url) this.#link?.end({ reason: "moved", detail: "the view is in another region", url });
    }
}
