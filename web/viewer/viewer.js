// Joins a client to the stage, the cameras and the panels.

import { Client, parseJson } from "../client/index.js";
import { Credentials } from "./credentials.js";
import { byId } from "./dom.js";
import { TickGraph } from "./panels/graph.js";
import { Hud } from "./panels/hud.js";
import { Inspector } from "./panels/inspector.js";
import { Labels } from "./panels/labels.js";
import { EventLog } from "./panels/log.js";
import { StatusPanel } from "./panels/status.js";
import { Rig } from "./rig.js";
import { boundsOfInterest } from "./scene/picking.js";
import { Stage } from "./scene/stage.js";
import { Steering } from "./steering.js";

/** @import { Entity, View } from "../client/index.js" */
/** @import { Mode } from "./rig.js" */

const PANEL_MS = 200;
const FRAMING_REFRESHES = 8; // For so long after the first view, while the rest arrives, the camera frames it.

export class Viewer {
    credentials = new Credentials();
    playing = false;
    wholeWorld = true;

    #log = new EventLog((entity) => this.select(entity));
    #inspector = new Inspector((entity) => this.select(entity));
    #graph = new TickGraph();
    #hud = new Hud();
    #status = new StatusPanel();
    #labels;
    #framingsLeft = FRAMING_REFRESHES;
    #sentView = "";
    #shownGrid = "";

    /** @param {HTMLCanvasElement} canvas */
    constructor(canvas) {
        this.stage = new Stage(canvas);
        this.rig = new Rig(canvas);
        this.steering = new Steering(canvas);
        this.#labels = new Labels(this.stage);
        this.credentials.takeFromAddress();
        this.client = this.#open(this.credentials.player !== null);
        setInterval(() => this.refresh(), PANEL_MS);
        this.stage.renderer.setAnimationLoop(() => this.drawFrame());
    }

    /** What the following camera and the log's filter are about. */
    get subject() {
        return this.stage.figures.selected ?? this.client.self;
    }

    /**
     * Starts a new session, as a player or a watcher. A player who goes on playing is resumed.
     * @param {boolean} play
     */
    connect(play) {
        const old = this.client;
        if (!play) this.credentials.setPlayer(null);
        this.client = this.#open(play);
        void old.close({ leave: !play });
        for (const entity of [...this.stage.figures.instances.keys()]) this.stage.figures.hide(entity);
        this.#hud.clear();
        this.select(null);
    }

    /** @param {Entity | null} entity */
    select(entity) {
        this.stage.figures.select(entity);
        this.refresh();
    }

    /**
     * Selects what is under a point of the page; or, if that is selected, what is behind it.
     * @param {number} x
     * @param {number} y
     */
    selectAt(x, y) {
        const entities = this.stage.entitiesAt(x, y);
        const selected = entities.findIndex((entity) => entity === this.stage.figures.selected);
        this.select(entities[(selected + 1) % entities.length] ?? null);
    }

    /** @param {Mode} mode */
    setCamera(mode) {
        this.rig.setMode(mode);
        this.steering.usesMouse = mode === "play";
        document.body.dataset.camera = mode;
    }

    frameWorld() {
        this.setCamera("orbit");
        this.rig.frame(boundsOfInterest(this.stage.figures));
    }

    drawFrame() {
        for (const entity of this.client.interpolate()) this.stage.figures.move(entity);
        this.steering.turn();
        this.rig.update(this.rig.mode === "play" ? this.client.self : this.subject, this.steering);
        this.stage.figures.lookFrom(this.rig.isFirstPerson ? (this.client.player?.id ?? null) : null);
        this.stage.draw(this.rig.eye, this.rig.focus);
        this.#labels.place();
    }

    /** All that need not be done for each frame. */
    refresh() {
        const { client, rig, stage } = this;
        if (client.state === "live") {
            this.#chooseView();
            const frames = rig.mode === "orbit" && !rig.touched && stage.figures.instances.size > 0;
            if (frames && this.#framingsLeft-- > 0) this.frameWorld();
        }
        this.#showBorders();
        this.#status.refresh(client, this.playing, this.#sentView === "world");
        this.#inspector.refresh(stage.figures.selected);
        this.#log.refresh();
        this.#graph.refresh(1 / client.node.tickRate);
        this.#labels.choose(rig.mode === "play" ? client.self : null);
        for (const mode of ["orbit", "follow", "play"])
            byId(`camera-${mode}`).ariaPressed = `${mode === rig.mode}`;
        byId("camera-follow", HTMLButtonElement).disabled = !this.subject;
        byId("camera-play", HTMLButtonElement).disabled = !this.playing;
    }

    /** @param {boolean} play */
    #open(play) {
        const { token, operatorToken, player } = this.credentials;
        const client = new Client(new URL(".", location.href), {
            play,
            token,
            operatorToken,
            resume: player,
        });
        this.playing = play;
        this.#sentView = "";
        this.steering.steer(play ? client : null);
        this.setCamera(play ? "play" : "orbit");
        this.#listen(client);
        return client;
    }

    /** @param {Client} client */
    #listen(client) {
        const { figures } = this.stage;
        /** @type {Client["on"]} A client that has been replaced may have more to say. */
        const on = (name, listener) =>
            client.on(name, (...args) => client === this.client && listener(...args));
        // The stage changes when the poses get there: a pickup vanishes as the player is seen to reach it.
        const whenSeen = (/** @type {() => void} */ act) =>
            client.whenSeen(() => client === this.client && act());

        on("spawn", (entity) => whenSeen(() => figures.show(entity)));
        on("change", (entity) => whenSeen(() => figures.show(entity)));
        on("despawn", (entity) => whenSeen(() => this.#despawn(entity)));
        on("event", (event) => {
            this.#log.add(event, this.subject);
            if (event.hit) whenSeen(() => this.stage.flash(event));
        });
        on("tick", (_, seconds) => this.#graph.add(seconds));
        on("message", (bytes) => this.#takeMessage(parseJson(bytes) ?? {}));
        on("admitted", (player) => this.credentials.setPlayer(player));
        on("state", (state, goodbye) => {
            if (goodbye?.reason === "restarted") for (const panel of [this.#log, this.#hud]) panel.clear();
            if (state === "live") this.#chooseView();
            if (state !== "closed") return;
            this.credentials.setPlayer(null);
            this.playing = false;
            this.steering.steer(null);
            this.setCamera("orbit");
        });
    }

    /** @param {Entity} entity */
    #despawn(entity) {
        const { figures } = this.stage;
        figures.hide(entity);
        const nextLife = this.client.entities.get(entity.id);
        if (entity === figures.selected && nextLife) figures.select(nextLife);
    }

    /** @param {Record<string, unknown>} message */
    #takeMessage(message) {
        this.#hud.show(message);
        const { distance, height, yaw } = Object(message.camera);
        if (Number.isFinite(distance) && distance >= 0) this.rig.suggestDistance(distance);
        if (Number.isFinite(height)) this.rig.boom.height = height;
        if (Number.isFinite(yaw)) this.steering.yaw = yaw;
    }

    #chooseView() {
        const { x, y, z } = this.rig.focus.clone().round();
        /** @type {View} */
        let view = this.playing ? "player" : [x, y, z];
        if (this.wholeWorld && this.client.node.operator && this.rig.mode !== "play") view = "world";
        if (String(view) !== this.#sentView) this.client.view(view);
        this.#sentView = String(view);
    }

    #showBorders() {
        const { regions } = this.client;
        const grid = regions ? [regions.columns, regions.rows, regions.size].join() : "";
        if (grid !== this.#shownGrid) this.stage.showBorders(regions);
        this.#shownGrid = grid;
    }
}
