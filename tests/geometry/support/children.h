/* Children and compounds to test with. */
#pragma once

#include "geometry/support/hull_checks.h"

static inline tac_child child_at(tac_shape shape, float x, float y, float z) {
    return (tac_child){.shape = shape, .position = {x, y, z}, .rotation.w = 1};
}

static inline tac_geometry *compound_of(const tac_child *children, size_t count) {
    tac_geometry *geometry = NULL;
    EXPECT_OK(tac_geometry_create_compound(NULL, children, sizeof *children, count, &geometry));
    return geometry;
}

/* The hull of a box's corners. */
static inline tac_status create_box_hull(const tac_allocator *allocator, tac_vec3 half, tac_quat rotation,
                                         tac_vec3 centre, tac_geometry **geometry) {
    tac_vec3 corners[8];
    for (int i = 0; i < 8; i++) corners[i] = vec3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
    place_cloud(corners, 8, half, rotation, centre);
    return tac_geometry_create_hull(allocator, corners, 8, geometry);
}

static inline tac_geometry *box_hull(tac_vec3 half, tac_quat rotation, tac_vec3 centre) {
    tac_geometry *geometry = NULL;
    EXPECT_OK(create_box_hull(NULL, half, rotation, centre, &geometry));
    return geometry;
}
