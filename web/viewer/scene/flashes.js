// Rings that flash where contacts start. The GPU ages them; the newest take the places of the oldest.

import { AdditiveBlending, BufferAttribute, BufferGeometry, Color, Points, ShaderMaterial } from "three";

/** @import { Vector3 } from "three" */

const CAPACITY = 512;
const LIFE = 0.6; // Seconds.

const VERTEX = /* glsl */ `
    uniform float now, viewHeight;
    attribute vec3 tint;
    attribute vec2 birthAndRadius;
    varying vec3 vTint;
    varying float vAge;
    void main() {
        vTint = tint;
        vAge = (now - birthAndRadius.x) / ${LIFE};
        vec3 seen = (modelViewMatrix * vec4(position, 1.0)).xyz;
        float radius = birthAndRadius.y, away = length(seen);
        gl_PointSize = clamp(radius * viewHeight * projectionMatrix[1][1] / away, 10.0, viewHeight / 4.0);
        // Brought forward, or the two bodies would hide the point between them.
        gl_Position = projectionMatrix * vec4(seen * max(1.0 - 1.5 * radius / away, 0.5), 1.0);
        if (vAge > 1.0 || radius == 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    }`;

const FRAGMENT = /* glsl */ `
    varying vec3 vTint;
    varying float vAge;
    void main() {
        float away = 2.0 * length(gl_PointCoord - 0.5), left = 1.0 - vAge;
        float ring = 1.0 - smoothstep(0.0, 0.1, abs(away - 0.9 + 0.7 * left * left));
        float core = (1.0 - smoothstep(0.0, 0.45, away)) * left * left;
        gl_FragColor = vec4(vTint + core, min(ring * left + core, 1.0));
        #include <colorspace_fragment>
    }`;

export class Flashes {
    #places = new BufferAttribute(new Float32Array(3 * CAPACITY), 3);
    #tints = new BufferAttribute(new Float32Array(3 * CAPACITY), 3);
    #births = new BufferAttribute(new Float32Array(2 * CAPACITY), 2);
    #uniforms = { now: { value: 0 }, viewHeight: { value: 1 } };
    #added = 0;
    #lastBirth = -Infinity;

    points = new Points(
        new BufferGeometry()
            .setAttribute("position", this.#places)
            .setAttribute("tint", this.#tints)
            .setAttribute("birthAndRadius", this.#births),
        new ShaderMaterial({
            uniforms: this.#uniforms,
            vertexShader: VERTEX,
            fragmentShader: FRAGMENT,
            blending: AdditiveBlending,
            transparent: true,
            depthWrite: false,
        }),
    );

    constructor() {
        this.points.frustumCulled = false;
        this.points.renderOrder = 1;
    }

    /**
     * @param {Vector3} place In the scene.
     * @param {string} colour
     * @param {number} radius In metres.
     */
    add(place, colour, radius) {
        const index = this.#added++ % CAPACITY;
        this.#lastBirth = performance.now() / 1000;
        place.toArray(this.#places.array, 3 * index);
        new Color(colour).toArray(this.#tints.array, 3 * index);
        this.#births.setXY(index, this.#lastBirth, radius);
        this.#places.needsUpdate = this.#tints.needsUpdate = this.#births.needsUpdate = true;
    }

    clear() {
        this.#births.array.fill(0);
        this.#births.needsUpdate = true;
    }

    /**
     * @param {number} viewHeight In pixels.
     * @returns {boolean} Whether the picture has changed since the call before.
     */
    advance(viewHeight) {
        const wereAlive = this.#uniforms.now.value <= this.#lastBirth + LIFE;
        this.#uniforms.now.value = performance.now() / 1000;
        this.#uniforms.viewHeight.value = viewHeight;
        return wereAlive;
    }
}
