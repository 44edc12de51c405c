// Parts of scenes that several tests use.

const ball = { type: "ball", radius: 0.75 };
const hull = {
    type: "hull",
    points: [
        [-1, -0.5, -1],
        [1, -0.5, -1],
        [1, -0.5, 1],
        [-1, -0.5, 1],
        [0, 1, 0],
    ],
};

/** Each covers the point (0.1, 0.1) when seen from above. */
export const EVERY_SHAPE = {
    ball,
    capsule: { type: "capsule", half_height: 0.5, radius: 0.375 },
    cuboid: { type: "cuboid", half_extents: [0.5, 0.75, 1] },
    hull,
    compound: {
        type: "compound",
        children: [{ shape: ball, position: [0, 0.75, 0], rotation: [0, 1, 0, 0] }, { shape: hull }],
    },
    mesh: {
        type: "mesh",
        vertices: [
            [-1, 0, -1],
            [-1, 0, 1],
            [1, 0.5, 1],
            [1, 0, -1],
        ],
        triangles: [
            [0, 1, 2],
            [0, 2, 3],
        ],
    },
    heightfield: {
        type: "heightfield",
        cell: [1, 2],
        heights: [
            [0, 0.5, 0],
            [0.25, 0, 0.75],
        ],
    },
};
