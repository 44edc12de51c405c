#include "physics/support/shapes_levels.h"

#include <stdlib.h>

tac_id place(rig sim, body made) {
    tac_id id = spawn(sim, made);
    tac_geometry_release(made.collider.shape.geometry);
    return id;
}

tac_id place_level(rig sim, tac_shape shape) {
    return place(sim, static_solid(shape, at(0, 0, 0)));
}

body smooth(body made) {
    made.collider.friction = 0;
    return made;
}

body turned(body made, tac_quat rotation) {
    made.entity.rotation = rotation;
    return made;
}

tac_child child(tac_shape shape, double x, double y, double z) {
    return (tac_child){.shape = shape, .position = vec(x, y, z), .rotation.w = 1};
}

tac_shape compound(const tac_child *children, size_t count) {
    tac_geometry *geometry;
    EXPECT_OK(tac_geometry_create_compound(NULL, children, sizeof *children, count, &geometry));
    return tac_shape_of(geometry);
}

static tac_shape hull(const tac_vec3 *points, size_t count) {
    tac_geometry *geometry;
    EXPECT_OK(tac_geometry_create_hull(NULL, points, count, &geometry));
    return tac_shape_of(geometry);
}

tac_shape box_hull(tac_vec3 half, tac_vec3 centre) {
    tac_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = (tac_vec3){centre.x + (i & 1 ? half.x : -half.x), centre.y + (i & 2 ? half.y : -half.y),
                                centre.z + (i & 4 ? half.z : -half.z)};
    }
    return hull(corners, 8);
}

tac_shape drum(double half_height, double radius) {
    tac_vec3 corners[24];
    for (int i = 0; i < 24; i++) {
        corners[i] =
            vec(radius * cos(i * PI / 6), i < 12 ? -half_height : half_height, radius * sin(i * PI / 6));
    }
    return hull(corners, 24);
}

tac_shape table(void) {
    tac_shape leg = cuboid(0.05, 0.225, 0.05);
    tac_child parts[] = {child(cuboid(0.6, 0.05, 0.4), 0, 0, 0), child(leg, -0.5, -0.275, -0.3),
                         child(leg, 0.5, -0.275, -0.3), child(leg, -0.5, -0.275, 0.3),
                         child(leg, 0.5, -0.275, 0.3)};
    return compound(parts, COUNT_OF(parts));
}

static void *zeroed(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) FAIL("out of memory");
    return memory;
}

/* Every quad has corners of its own: the mesh welds those that are in one place. */
static tac_shape strips_between(const bend *outline, size_t count, double near, double far, int strips) {
    static const uint32_t quad[6] = {0, 2, 1, 1, 2, 3};
    size_t room = count * (size_t)(strips + 1);
    tac_vec3 *vertices = zeroed(4 * room, sizeof *vertices);
    uint32_t *indices = zeroed(6 * room, sizeof *indices);
    uint32_t quads = 0;
    int cuts = strips;
    for (size_t i = 0; i + 1 < count; i++) {
        if (outline[i].x == outline[i + 1].x && outline[i].y == outline[i + 1].y) {
            cuts = 2 * strips + 1 - cuts;
            continue;
        }
        for (int strip = 0; strip < cuts; strip++, quads++) {
            for (int k = 0; k < 4; k++) {
                bend point = outline[i + (size_t)(k & 1)];
                vertices[4 * quads + (uint32_t)k] =
                    vec(point.x, point.y, near + (far - near) * (strip + (k >> 1)) / cuts);
            }
            for (uint32_t k = 0; k < 6; k++) indices[6 * quads + k] = 4 * quads + quad[k];
        }
    }
    tac_geometry *geometry;
    tac_status status = tac_geometry_create_mesh(NULL, vertices, 4 * quads, indices, 2 * quads, &geometry);
    free(vertices);
    free(indices);
    EXPECT_OK(status);
    return tac_shape_of(geometry);
}

tac_shape extruded(const bend *outline, size_t count, double half_depth, int strips) {
    return strips_between(outline, count, -half_depth, half_depth, strips);
}

tac_shape terrain(size_t samples, double cell, double (*height)(double x, double z)) {
    float *heights = zeroed(samples * samples, sizeof *heights);
    for (size_t row = 0; row < samples; row++) {
        for (size_t column = 0; column < samples; column++) {
            heights[row * samples + column] =
                height ? (float)height((double)column * cell, (double)row * cell) : 0;
        }
    }
    tac_geometry *geometry;
    tac_status status =
        tac_geometry_create_heightfield(NULL, heights, samples, samples, (float)cell, (float)cell, &geometry);
    free(heights);
    EXPECT_OK(status);
    return tac_shape_of(geometry);
}

static tac_shape mesh_floor(int cells_per_metre, bool welded) {
    bend outline[256];
    size_t count = 0;
    for (int i = 0; i <= 24 * cells_per_metre; i++) {
        outline[count++] = (bend){(double)i / cells_per_metre, 0};
        if (!welded) outline[count++] = (bend){(double)i / cells_per_metre, 0};
    }
    return strips_between(outline, count, 0, 4, 4 * cells_per_metre);
}

/* Takes over the caller's hold on `tile`, whose top is 0.25 m above its centre. */
static tac_shape tiled_floor(tac_shape tile) {
    tac_child tiles[24 * 4];
    for (int x = 0; x < 24; x++) {
        for (int z = 0; z < 4; z++) tiles[4 * x + z] = child(tile, x + 0.5, -0.25, z + 0.5);
    }
    tac_shape made = compound(tiles, COUNT_OF(tiles));
    tac_geometry_release(tile.geometry);
    return made;
}

tac_shape floor_of(floor_kind kind) {
    switch (kind) {
    case FLOOR_MESH: return mesh_floor(1, true);
    case FLOOR_FINE_MESH: return mesh_floor(8, true);
    case FLOOR_UNWELDED_MESH: return mesh_floor(1, false);
    case FLOOR_HEIGHTFIELD: return terrain(49, 0.5, NULL);
    case FLOOR_TILES: return tiled_floor(cuboid(0.5, 0.25, 0.5));
    case FLOOR_OVERLAPPING_TILES: return tiled_floor(cuboid(0.7, 0.25, 0.6));
    default: return tiled_floor(box_hull(vec(0.5, 0.25, 0.5), vec(0, 0, 0)));
    }
}

tac_shape thing_of(thing_kind kind) {
    tac_child halves[] = {child(cuboid(0.2, 0.3, 0.3), -0.2, 0, 0), child(cuboid(0.2, 0.3, 0.3), 0.2, 0, 0)};
    switch (kind) {
    case THING_BALL: return ball(0.3);
    case THING_CAPSULE: return capsule(0.1, 0.2);
    case THING_BOX: return cuboid(0.4, 0.3, 0.35);
    case THING_DRUM: return drum(0.3, 0.4);
    default: return compound(halves, 2);
    }
}

static double length_of(tac_vec3 v) {
    return sqrt((double)(v.x * v.x + v.y * v.y + v.z * v.z));
}

double speed_of(rig sim, tac_id id) {
    return length_of(velocity_of(sim, id));
}

double spin_rate_of(rig sim, tac_id id) {
    return length_of(spin_of(sim, id));
}
