// The canvas and what is drawn on it.
//
// A GPU's floats would shake far from the world's origin. So the scene has an origin of its own, which is kept
// near the camera's focus; only then is every instance written again.

import {
    DirectionalLight,
    Fog,
    HemisphereLight,
    PerspectiveCamera,
    Raycaster,
    Scene,
    Vector2,
    Vector3,
    WebGLRenderer,
} from "three";
import { HORIZON, createBackdrop } from "./backdrop.js";
import { createBorders } from "./borders.js";
import { Figures } from "./figures.js";
import { Flashes } from "./flashes.js";
import { eventColour } from "./palette.js";
import { entitiesAlong } from "./picking.js";

/** @import { Regions, WorldEvent } from "../../client/index.js" */

const ORIGIN_STEP = 1000; // Metres. A multiple of the grid's steps, so that its lines stay where they are.
const TO_SUN = new Vector3(-0.55, 0.85, 0.6).normalize();
const SHADOW_PIXELS = 2048;
const MAX_SHADOWED_ENTITIES = 20000; // Shadows draw everything twice.

/** Whether WebGL is drawn by a GPU, and not by the processor. */
function hasGpu() {
    const gl = document.createElement("canvas").getContext("webgl2", { failIfMajorPerformanceCaveat: true });
    const names = gl?.getExtension("WEBGL_debug_renderer_info");
    const name = names ? gl?.getParameter(names.UNMASKED_RENDERER_WEBGL) : "";
    gl?.getExtension("WEBGL_lose_context")?.loseContext();
    return gl !== null && !/SwiftShader|llvmpipe/.test(name);
}

export class Stage {
    /** Without one, smooth edges and shadows cost too much to be on by default. */
    hasGpu = hasGpu();
    origin = new Vector3();
    camera = new PerspectiveCamera(55);
    figures = new Figures(this.origin);
    renderer;

    #scene = new Scene();
    #fog = new Fog(HORIZON);
    #sun = new DirectionalLight("#fff4e4", 2.6);
    #backdrop = createBackdrop();
    #flashes = new Flashes();
    /** @type {ReturnType<typeof createBorders> | null} */
    #borders = null;
    #shadows = this.hasGpu;
    #stale = true;

    /** @param {HTMLCanvasElement} canvas */
    constructor(canvas) {
        this.renderer = new WebGLRenderer({ canvas, antialias: this.hasGpu });
        this.renderer.shadowMap.enabled = true;
        this.#sun.shadow.mapSize.setScalar(SHADOW_PIXELS);
        this.#sun.shadow.radius = 2;
        this.#scene.fog = this.#fog;
        this.#scene.add(
            this.#backdrop,
            this.figures.group,
            this.#flashes.points,
            this.#sun,
            this.#sun.target,
        );
        this.#scene.add(new HemisphereLight("#c4d6ff", "#666a88", 1.3));
        new ResizeObserver(() => this.#fitCanvas()).observe(canvas);
        canvas.addEventListener("webglcontextrestored", () => this.invalidate());
        this.#fitCanvas();
    }

    /** Makes the next `draw` draw, even if nothing has changed. */
    invalidate() {
        this.#stale = true;
    }

    /** @param {boolean} wanted */
    showShadows(wanted) {
        this.#shadows = wanted;
        this.#stale = true;
    }

    /** @param {Regions | null} regions */
    showBorders(regions) {
        this.#borders?.removeFromParent();
        this.#borders?.geometry.dispose();
        this.#borders?.material.dispose();
        this.#borders = regions && createBorders(regions);
        if (this.#borders) this.#scene.add(this.#borders);
        this.#stale = true;
    }

    /** @param {WorldEvent} event */
    flash(event) {
        if (!event.hit) return;
        const place = new Vector3(...event.hit.point).sub(this.origin);
        this.#flashes.add(place, eventColour(event), 0.5 + Math.min(Math.abs(event.hit.speed), 10) / 12);
    }

    /**
     * The entities under a point of the page, nearest first.
     * @param {number} x
     * @param {number} y
     */
    entitiesAt(x, y) {
        const { left, top, width, height } = this.renderer.domElement.getBoundingClientRect();
        const caster = new Raycaster();
        caster.setFromCamera(
            new Vector2((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height),
            this.camera,
        );
        return entitiesAlong(caster, this.figures, this.origin);
    }

    /**
     * Where a place in the world is on the canvas, in CSS pixels; or null if it is not in sight.
     * @param {number[]} position
     */
    project(position) {
        const { x, y, z } = new Vector3().fromArray(position).sub(this.origin).project(this.camera);
        if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1) return null;
        const size = this.renderer.getSize(new Vector2());
        return { x: (size.x * (1 + x)) / 2, y: (size.y * (1 - y)) / 2 };
    }

    /**
     * Draws a picture, unless it would be the same as the last.
     * @param {PerspectiveCamera} eye In the world's coordinates.
     * @param {Vector3} focus Likewise.
     */
    draw(eye, focus) {
        if (focus.distanceTo(this.origin) > ORIGIN_STEP) this.#moveOrigin(focus);
        const place = eye.position.clone().sub(this.origin);
        const moved = !place.equals(this.camera.position) || !eye.quaternion.equals(this.camera.quaternion);
        const changed = this.figures.flush();
        const flashing = this.#flashes.advance(this.renderer.domElement.height);
        if (!(moved || changed || flashing || this.#stale)) return;
        this.#stale = false;

        const distance = eye.position.distanceTo(focus);
        this.#aimCamera(place, eye, distance);
        this.#aimSun(focus.clone().sub(this.origin), distance);
        this.#backdrop.material.uniforms.groundLevel.value = -this.origin.y;
        this.#borders?.position.copy(this.origin).negate();
        this.renderer.render(this.#scene, this.camera);
    }

    #fitCanvas() {
        const { clientWidth, clientHeight } = this.renderer.domElement;
        this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
        this.renderer.setSize(clientWidth, clientHeight, false);
        this.camera.aspect = clientWidth / Math.max(clientHeight, 1);
        this.#stale = true;
    }

    /** @param {Vector3} focus */
    #moveOrigin(focus) {
        this.origin.copy(focus).divideScalar(ORIGIN_STEP).round().multiplyScalar(ORIGIN_STEP);
        this.figures.moveAll();
        this.#flashes.clear();
    }

    /**
     * @param {Vector3} place
     * @param {PerspectiveCamera} eye
     * @param {number} distance To the focus.
     */
    #aimCamera(place, eye, distance) {
        this.camera.position.copy(place);
        this.camera.quaternion.copy(eye.quaternion);
        this.#fog.near = 20 + distance;
        this.#fog.far = 250 + 5 * distance;
        this.camera.near = Math.max(distance / 50, 0.05);
        this.camera.far = 2 * this.#fog.far;
        this.camera.updateProjectionMatrix();
    }

    /**
     * The shadow map covers what is near the focus. It grows and moves in whole steps, so edges do not crawl.
     * @param {Vector3} focus In the scene.
     * @param {number} distance
     */
    #aimSun(focus, distance) {
        const sun = this.#sun;
        const half = 2 ** Math.ceil(Math.log2(Math.max(distance, 32)));
        const texel = (2 * half) / SHADOW_PIXELS;
        const view = sun.shadow.camera;
        Object.assign(view, { left: -half, right: half, bottom: -half, top: half, near: 0, far: 4 * half });
        view.updateProjectionMatrix();

        const axes = view.quaternion.clone();
        focus.applyQuaternion(axes.clone().invert()).divideScalar(texel).round().multiplyScalar(texel);
        sun.target.position.copy(focus.applyQuaternion(axes));
        sun.position.copy(focus).addScaledVector(TO_SUN, 2 * half);
        sun.shadow.normalBias = 1.5 * texel;
        sun.shadow.bias = -0.0002;
        sun.castShadow = this.#shadows && this.figures.instances.size <= MAX_SHADOWED_ENTITIES;
    }
}
