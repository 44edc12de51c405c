/* Checking what callers say about colliders, and turning shapes into convex pieces and back. */
#pragma once

#include <tactus/collider.h>

#include "physics/geometry/convex.h"

bool tac_check_half_extents(tac_vec3 half_extents, const char *name);

/* A shape of its own: not the default. */
bool tac_check_shape(const tac_shape *shape);

/* A shell that is to be up, around a cuboid of this size. */
bool tac_check_shell(tac_shell shell, tac_vec3 half_extents);

/* Takes a caller's definition, or the defaults for NULL: the copy is whole and valid. */
bool tac_check_collider_def(const tac_collider_def *given, tac_collider_def *def);

/* Whether a body of that kind can have that type of shape. */
bool tac_check_kind_for_shape(tac_body_kind kind, tac_shape_type type);

bool tac_check_material(float friction, float restitution);
bool tac_check_damping(float linear_damping, float angular_damping);
bool tac_check_density(float density);
bool tac_check_gravity_scale(float gravity_scale);
bool tac_check_impact_speed(float impact_speed);

/* NULL for a ball, a capsule or a cuboid. */
static inline const tac_geometry *shape_geometry(const tac_shape *shape) {
    return shape->type > TAC_SHAPE_CUBOID ? shape->geometry : NULL;
}

/* For a geometry, a cuboid the size of its bounds. */
tac_convex tac_convex_of_shape(const tac_shape *shape);
tac_shape tac_shape_of_convex(const tac_convex *convex);
