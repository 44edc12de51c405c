// The triangles that stand for shapes. Primitives and shells are of unit size, and each instance scales them.
//
// Every mesh has an `edge` attribute: four numbers, of which the least is 0 on an edge that is to be drawn.

import {
    BoxGeometry,
    BufferGeometry,
    CapsuleGeometry,
    Float32BufferAttribute,
    OctahedronGeometry,
    SphereGeometry,
    Uint32BufferAttribute,
} from "three";

/** @import { Heightfield, Triangles } from "../../client/index.js" */

/**
 * @param {BufferGeometry} mesh
 * @param {(vertex: number) => number[]} edgeAt
 */
function withEdges(mesh, edgeAt) {
    const count = mesh.getAttribute("position").count;
    const edges = new Float32BufferAttribute(4 * count, 4);
    for (let vertex = 0; vertex < count; vertex++) edges.set(edgeAt(vertex), 4 * vertex);
    return mesh.setAttribute("edge", edges);
}

const NO_EDGE = [1, 1, 1, 1];

/** @param {BufferGeometry} mesh */
const withoutEdges = (mesh) => withEdges(mesh, () => NO_EDGE);

/** @param {BufferGeometry} mesh With no index. */
const withTriangleEdges = (mesh) =>
    withEdges(mesh, (vertex) => [0, 1, 2].map((corner) => Number(vertex % 3 === corner)).concat(1));

function cube() {
    const mesh = new BoxGeometry(2, 2, 2);
    const uv = mesh.getAttribute("uv");
    return withEdges(mesh, (i) => [uv.getX(i), 1 - uv.getX(i), uv.getY(i), 1 - uv.getY(i)]);
}

/** Its halves lie a hair apart, so that the shader can tell which way to stretch each vertex. */
const capsule = (/** @type {number} */ rings, /** @type {number} */ segments) =>
    withoutEdges(new CapsuleGeometry(1, 1e-4, rings, segments));

/** Only the outside of the two tetrahedra: a spike of three faces on each face of their common octahedron. */
function stella() {
    const corners = [];
    for (let octant = 0; octant < 8; octant++) {
        const [x, y, z] = [1, 2, 4].map((bit) => (octant & bit ? -1 : 1));
        const base = [x, y, z].map((sign, axis) => [0, 1, 2].map((i) => (i === axis ? sign : 0)));
        if (x * y * z < 0) base.reverse();
        for (let i = 0; i < 3; i++) corners.push(...base[i], ...base[(i + 1) % 3], x, y, z);
    }
    const mesh = new BufferGeometry().setAttribute("position", new Float32BufferAttribute(corners, 3));
    mesh.computeVertexNormals();
    return withTriangleEdges(mesh);
}

/**
 * @typedef {object} Model
 * @property {BufferGeometry} fine
 * @property {BufferGeometry} [coarse] For when there are thousands.
 * @property {boolean} [round] Shaded smoothly, with a pattern that shows it turning.
 * @property {boolean} [open] It has no inside, so its back can be seen.
 */

/** @satisfies {Record<string, Model>} */
export const MODELS = {
    ball: {
        fine: withoutEdges(new SphereGeometry(1, 28, 18)),
        coarse: withoutEdges(new SphereGeometry(1, 8, 6)),
        round: true,
    },
    capsule: { fine: capsule(8, 24), coarse: capsule(2, 8), round: true },
    cuboid: { fine: cube() },
    point: { fine: withTriangleEdges(new OctahedronGeometry(1)) },
    octahedron: { fine: withTriangleEdges(new OctahedronGeometry(1)) },
    stella: { fine: stella() },
};

/** @param {Heightfield} field */
function triangulate({ heights, columns, rows, cellX, cellZ }) {
    const vertices = new Float32Array(3 * columns * rows);
    const indices = new Uint32Array(6 * (columns - 1) * (rows - 1));
    let filled = 0;
    for (let row = 0; row < rows; row++) {
        for (let column = 0; column < columns; column++) {
            const here = row * columns + column;
            vertices.set([column * cellX, heights[here], row * cellZ], 3 * here);
            if (row === rows - 1 || column === columns - 1) continue;
            const below = here + columns;
            indices.set([here, below, here + 1, here + 1, below, below + 1], filled);
            filled += 6;
        }
    }
    return { vertices, indices };
}

/** @type {WeakMap<Triangles | Heightfield, Model>} */
const models = new WeakMap();

/**
 * The model of a hull, mesh or heightfield. Entities that share the shape share the model.
 * @param {Triangles | Heightfield} shape
 */
export function modelOf(shape) {
    let model = models.get(shape);
    if (!model) {
        const { vertices, indices } = shape.type === "heightfield" ? triangulate(shape) : shape;
        const mesh = new BufferGeometry()
            .setAttribute("position", new Float32BufferAttribute(vertices, 3))
            .setIndex(new Uint32BufferAttribute(indices, 1));
        mesh.computeVertexNormals();
        model = { fine: withoutEdges(mesh), open: shape.type !== "hull" };
        models.set(shape, model);
    }
    return model;
}
