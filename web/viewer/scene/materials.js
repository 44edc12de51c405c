// The materials of instances: three.js's own, taught to read the attributes that batch.js writes.

import { DoubleSide, FrontSide, MeshBasicMaterial, MeshDepthMaterial, MeshLambertMaterial } from "three";

/** @import { Material } from "three" */
/** @import { Model } from "./meshes.js" */

/** Lines `step` apart, which fade before they crowd. The backdrop draws them too. */
export const GRID_LINES = /* glsl */ `
    float gridLines(vec2 place, float step) {
        vec2 pixel = fwidth(place) / step;
        vec2 away = abs(fract(place / step - 0.5) - 0.5) / max(pixel, 1e-6);
        return (1.0 - min(min(away.x, away.y), 1.0)) * (1.0 - smoothstep(0.03, 0.25, max(pixel.x, pixel.y)));
    }`;

const VARYINGS = /* glsl */ `
    varying vec4 vPaint, vEdge;
    varying vec3 vLocal, vPlace;`;

const VERTEX_HEAD = /* glsl */ `
    attribute vec3 place;
    attribute vec4 turn, size, paint, edge;
    ${VARYINGS}
    vec3 turned(vec3 v) { return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v); }`;

const VERTEX = /* glsl */ `
    vec3 transformed = place + turned(position * size.xyz + vec3(0.0, sign(position.y) * size.w, 0.0));
    vPaint = paint;
    vEdge = edge;
    vLocal = position;
    vPlace = transformed;`;

const FRAGMENT_HEAD = /* glsl */ `
    ${VARYINGS}
    ${GRID_LINES}
    float edgeLine() {
        vec4 pixel = max(fwidth(vEdge), 1e-6), away = vEdge / pixel;
        float crowding = smoothstep(0.04, 0.3, max(max(pixel.x, pixel.y), pixel.z));
        return (1.0 - smoothstep(0.3, 1.4, min(min(away.x, away.y), min(away.z, away.w)))) * (1.0 - crowding);
    }
    vec3 faceNormal() { return normalize(cross(dFdx(vPlace), dFdy(vPlace))); }`;

// A solid's paint.a is how much it is ruled, as ground is.
const SOLID = /* glsl */ `
    diffuseColor.rgb = vPaint.rgb * (1.0 + 0.55 * edgeLine());
    #ifdef ROUND
        diffuseColor.rgb *= vLocal.x * vLocal.z > 0.0 ? 1.0 : 0.8;
    #else
        float ruled = vPaint.a * smoothstep(0.5, 0.8, faceNormal().y);
        diffuseColor.rgb *= 1.0 + ruled * (0.3 * gridLines(vPlace.xz, 1.0) + 0.6 * gridLines(vPlace.xz, 10.0));
    #endif`;

// Glass is clear where it faces the eye, and bright at its rim and edges. Its paint.a is its strength.
const GLASS = /* glsl */ `
    #ifdef ROUND
        vec3 facing = normalize(vFacing);
    #else
        vec3 facing = faceNormal();
    #endif
    float rim = pow(1.0 - min(abs(dot(facing, normalize(cameraPosition - vPlace))), 1.0), 2.5);
    diffuseColor = vec4(vPaint.rgb, vPaint.a * min(0.1 + 0.06 * facing.y + 0.4 * rim + 0.7 * edgeLine(), 1.0));`;

/**
 * @template {Material} T
 * @param {T} material
 * @param {string} colouring Sets diffuseColor.
 * @param {boolean} round
 */
function instanced(material, colouring, round) {
    const head = round ? "#define ROUND\nvarying vec3 vFacing;\n" : "";
    material.customProgramCacheKey = () => head + colouring;
    material.onBeforeCompile = (shader) => {
        shader.vertexShader = `${head}${VERTEX_HEAD}\n${shader.vertexShader}`
            .replace("#include <beginnormal_vertex>", "vec3 objectNormal = turned(normal);")
            .replace("#include <begin_vertex>", VERTEX + (round ? "vFacing = turned(normal);" : ""));
        shader.fragmentShader = `${head}${FRAGMENT_HEAD}\n${shader.fragmentShader}`.replace(
            "#include <color_fragment>",
            colouring,
        );
    };
    return material;
}

export const SHADOW_MATERIAL = instanced(new MeshDepthMaterial(), "", false);

/** @type {Map<string, Material>} */
const materials = new Map();

/**
 * @param {Model} model
 * @param {boolean} glass
 */
export function materialFor({ round = false, open = false }, glass) {
    const key = [round, open, glass].join();
    let material = materials.get(key);
    if (!material) {
        material = glass
            ? instanced(new MeshBasicMaterial({ transparent: true, depthWrite: false }), GLASS, round)
            : instanced(new MeshLambertMaterial({ flatShading: !round }), SOLID, round);
        material.side = open || (glass && !round) ? DoubleSide : FrontSide;
        material.forceSinglePass = true;
        materials.set(key, material);
    }
    return material;
}
