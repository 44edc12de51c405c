// The borders of a cluster's regions: a low curtain of light just inside each, in the region's colour.

import { BufferGeometry, Color, DoubleSide, Float32BufferAttribute, Mesh, MeshBasicMaterial } from "three";
import { hueOf } from "./palette.js";

/** @import { Regions } from "../../client/index.js" */

const OUTER_REACH = 4; // How many regions' sizes the borders run on outwards, where they have no end.

/**
 * Where a cell of the grid begins and ends along one axis.
 * @param {number} cell
 * @param {number} count
 * @param {number} size
 */
function span(cell, count, size) {
    const inset = Math.min(size / 400, 0.1);
    const start = (cell - count / 2) * size;
    return {
        from: cell > 0 ? start + inset : start - OUTER_REACH * size,
        to: cell < count - 1 ? start + size - inset : start + (1 + OUTER_REACH) * size,
    };
}

/**
 * The inner borders of a region, each as x and z of one end and then the other.
 * @param {Regions} regions
 * @param {number} region
 */
function bordersOf({ columns, rows, size }, region) {
    const column = region % columns;
    const row = Math.floor(region / columns);
    const x = span(column, columns, size);
    const z = span(row, rows, size);
    const borders = [];
    if (column > 0) borders.push([x.from, z.from, x.from, z.to]);
    if (column < columns - 1) borders.push([x.to, z.from, x.to, z.to]);
    if (row > 0) borders.push([x.from, z.from, x.to, z.from]);
    if (row < rows - 1) borders.push([x.from, z.to, x.to, z.to]);
    return borders;
}

/**
 * In the world's coordinates.
 * @param {Regions} regions
 */
export function createBorders(regions) {
    const height = Math.min(Math.max(regions.size / 10, 3), 30);
    const places = [];
    const colours = [];
    for (let region = 0; region < regions.urls.length; region++) {
        const colour = new Color(hueOf(region)).toArray();
        for (const [x0, z0, x1, z1] of bordersOf(regions, region)) {
            const corners = [
                [x0, 0, z0],
                [x1, 0, z1],
                [x1, height, z1],
                [x0, height, z0],
            ];
            for (const corner of [0, 1, 2, 0, 2, 3]) {
                places.push(...corners[corner]);
                colours.push(...colour, corner < 2 ? 0.35 : 0);
            }
        }
    }
    const geometry = new BufferGeometry()
        .setAttribute("position", new Float32BufferAttribute(places, 3))
        .setAttribute("color", new Float32BufferAttribute(colours, 4));
    const glass = { transparent: true, depthWrite: false, side: DoubleSide };
    return new Mesh(geometry, new MeshBasicMaterial({ ...glass, vertexColors: true }));
}
