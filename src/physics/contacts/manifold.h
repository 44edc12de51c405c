/* A manifold: a patch between two solids, with what the solver remembers about it. Side a is dynamic. */
#pragma once

#include "physics/geometry/patch.h"
#include "physics/shells/surface.h"

/* What selects a contact's kernel. It depends on that contact alone. */
typedef struct tac_contact_kind {
    uint8_t points;
    bool turns;      /* otherwise neither side can turn, and there is one point */
    bool two_bodies; /* otherwise nothing pushes side b */
    bool bounces;
} tac_contact_kind;

typedef struct tac_manifold_point {
    tac_vec3 arm_a; /* from each centre, along world axes */
    float separation;
    tac_vec3 arm_b;
    float impulse; /* of the last sub-step */
} tac_manifold_point;

/* The floats come in quads, for the kernels. */
typedef struct tac_manifold {
    tac_vec3 normal;
    float friction;
    tac_vec3 friction_impulse; /* along world axes, because the tangents change */
    float twist_impulse;
    float restitution;
    float step_impulse;  /* along the normal, over the last step */
    float closing_speed; /* of the fastest point that pushed, before the last step */
    float slide;         /* how far side a may go across the normal with the same points, in metres */

    uint32_t next;   /* of the same pair, or the next free one */
    uint32_t listed; /* its place among those being solved, or TAC_NONE */
    tac_contact_kind kind;
    uint8_t colour;

    tac_manifold_point points[TAC_PATCH_POINTS];
    uint32_t names[TAC_PATCH_POINTS];
    tac_piece_label labels[2];
} tac_manifold;

static inline float manifold_least_separation(const tac_manifold *manifold) {
    float least = manifold->points[0].separation;
    for (int i = 1; i < manifold->kind.points; i++) least = float_min(least, manifold->points[i].separation);
    return least;
}
