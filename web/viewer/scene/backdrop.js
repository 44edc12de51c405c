// The sky, and a grid at y = 0 for worlds with no floor. Everything else is drawn over both.

import { BackSide, BoxGeometry, Color, Mesh, ShaderMaterial } from "three";
import { GRID_LINES } from "./materials.js";

export const HORIZON = new Color("#2b3a5c");

const VERTEX = /* glsl */ `
    varying vec3 vSight;
    void main() {
        vSight = position;
        gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
    }`;

const FRAGMENT = /* glsl */ `
    uniform vec3 horizon, zenith, nadir;
    uniform float groundLevel;
    varying vec3 vSight;
    ${GRID_LINES}
    void main() {
        vec3 sight = normalize(vSight);
        float steepness = 1.0 - exp(-4.0 * abs(sight.y));
        vec3 colour = mix(horizon, sight.y > 0.0 ? zenith : nadir, steepness);
        float reach = (groundLevel - cameraPosition.y) / sight.y;
        vec2 place = cameraPosition.xz + reach * sight.xz;
        float lines = 0.25 * gridLines(place, 1.0) + 0.5 * gridLines(place, 10.0) + gridLines(place, 100.0);
        if (reach > 0.0 && sight.y < 0.0) colour += horizon * lines * steepness;
        gl_FragColor = vec4(colour, 1.0);
        #include <colorspace_fragment>
    }`;

export function createBackdrop() {
    const material = new ShaderMaterial({
        uniforms: {
            horizon: { value: HORIZON },
            zenith: { value: new Color("#0b1226") },
            nadir: { value: new Color("#121a2d") },
            groundLevel: { value: 0 },
        },
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        side: BackSide,
        depthTest: false,
        depthWrite: false,
    });
    const backdrop = new Mesh(new BoxGeometry(2, 2, 2), material);
    backdrop.frustumCulled = false;
    backdrop.renderOrder = -1;
    return backdrop;
}
