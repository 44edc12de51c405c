/* The contact constraints of one set of lanes, and the operations on their rows.
 *
 * A row is one direction in which a contact can push. Normal, arms and inertia stay fixed for the step, so
 * all that a row needs is worked out once. Side b may be fixed: its velocity is then the same all step, and
 * is folded into each row as a constant. */
#pragma once

#include "physics/solver/kernels.h"
#include "physics/solver/lanes_gather.h"

enum { FETCH_LANES = 32 }; /* how far ahead */

/* The part of a contact's kind that is a constant in each copy of a kernel. */
typedef struct kernel_variant {
    bool turns, two_bodies;
} kernel_variant;

/* How a row meets one body's rotation. */
typedef struct lever {
    lanes3 arm;      /* the speed along the row for each unit of spin */
    lanes3 response; /* the spin for each unit of impulse */
} lever;

/* A row ends after the levers that its variant has: see row_size. */
typedef struct contact_row {
    lanes impulse;
    lanes fixed_speed; /* what a fixed side b adds */
    lever a, b;
} contact_row;

typedef struct point_rows {
    lanes mass;
    lanes first_separation, separation;
    lanes closing_speed; /* before the step */
    lanes step_impulse;
    lanes radius; /* from the centre of friction */
    contact_row normal;
} point_rows;

/* What only a contact of several points has. */
typedef struct face_rows {
    int rounds; /* over the points, in each pass: more than one if any lane was hit hard */
    lane_mask hit_hard;
    lanes twist_mass;
    contact_row twist;
} face_rows;

/* It is followed by the two tangent rows, the points, and the face if there is one. The passes wait on
 * memory, so each is only as long as the variant needs. */
typedef struct contact_block {
    lanes3 normal, tangents[2];
    lanes inverse_mass_a, inverse_mass_b;
    lanes friction;
    lanes slide_mass_00, slide_mass_01, slide_mass_11; /* of the two tangent rows, as one 2 × 2 system */
} contact_block;

TAC_ALWAYS_INLINE size_t row_size(kernel_variant variant) {
    if (!variant.turns) return offsetof(contact_row, a);
    return variant.two_bodies ? sizeof(contact_row) : offsetof(contact_row, b);
}

TAC_ALWAYS_INLINE size_t point_offset(kernel_variant variant, int point) {
    return sizeof(contact_block) + 2 * row_size(variant) +
           (size_t)point * (offsetof(point_rows, normal) + row_size(variant));
}

static size_t block_size(tac_contact_kind kind) {
    kernel_variant variant = {kind.turns, kind.two_bodies};
    return point_offset(variant, kind.points) +
           (kind.points > 1 ? offsetof(face_rows, twist) + row_size(variant) : 0);
}

/* Velocities, or travels, of both sides. */
typedef struct motions {
    lanes3 linear_a, angular_a, linear_b, angular_b;
} motions;

/* Where a kernel is in its batch. */
typedef struct cursor {
    kernel_variant variant;
    int points;
    bool bounces;
    bool is_last; /* of the sets of lanes that this thread has of the batch */
    contact_block *block;
    const uint32_t *manifolds, *bodies_a, *bodies_b;
} cursor;

TAC_ALWAYS_INLINE contact_row *slide_at(const cursor *at, int tangent) {
    return (void *)((char *)(at->block + 1) + (size_t)tangent * row_size(at->variant));
}

TAC_ALWAYS_INLINE point_rows *point_at(const cursor *at, int point) {
    return (void *)((char *)at->block + point_offset(at->variant, point));
}

TAC_ALWAYS_INLINE face_rows *face_at(const cursor *at) {
    return (void *)point_at(at, at->points);
}

TAC_ALWAYS_INLINE motions gather_motions(tac_twist *twists, const cursor *at, kernel_variant variant) {
    motions m = {lanes3_zero(), lanes3_zero(), lanes3_zero(), lanes3_zero()};
    m.linear_a = lanes_gather(QUADS(twists, linear, at->bodies_a)).xyz;
    if (variant.turns) m.angular_a = lanes_gather(QUADS(twists, angular, at->bodies_a)).xyz;
    if (!variant.two_bodies) return m;
    m.linear_b = lanes_gather(QUADS(twists, linear, at->bodies_b)).xyz;
    if (variant.turns) m.angular_b = lanes_gather(QUADS(twists, angular, at->bodies_b)).xyz;
    return m;
}

TAC_ALWAYS_INLINE void scatter_motions(tac_twist *twists, const cursor *at, const motions *m) {
    lanes3_scatter(QUADS(twists, linear, at->bodies_a), m->linear_a);
    if (at->variant.turns) lanes3_scatter(QUADS(twists, angular, at->bodies_a), m->angular_a);
    if (!at->variant.two_bodies) return;
    lanes3_scatter(QUADS(twists, linear, at->bodies_b), m->linear_b);
    if (at->variant.turns) lanes3_scatter(QUADS(twists, angular, at->bodies_b), m->angular_b);
}

/* How b moves from a along a direction, by their linear parts. */
TAC_ALWAYS_INLINE lanes linear_parting(const cursor *at, const motions *m, lanes3 direction) {
    return at->variant.two_bodies ? lanes3_dot(direction, lanes3_sub(m->linear_b, m->linear_a))
                                  : -lanes3_dot(direction, m->linear_a);
}

/* Adds to that what their angular parts give at the row. A fixed side counts for `time`: 1 for a speed. */
TAC_ALWAYS_INLINE lanes row_parting(const cursor *at, const motions *m, const contact_row *row, lanes linear,
                                    float time) {
    if (at->variant.turns) linear -= lanes3_dot(row->a.arm, m->angular_a);
    if (!at->variant.two_bodies) return linear + row->fixed_speed * time;
    return at->variant.turns ? linear + lanes3_dot(row->b.arm, m->angular_b) : linear;
}

TAC_ALWAYS_INLINE void apply_linear(const cursor *at, motions *m, lanes3 impulse) {
    m->linear_a = lanes3_sub_scaled(m->linear_a, impulse, at->block->inverse_mass_a);
    if (at->variant.two_bodies)
        m->linear_b = lanes3_add_scaled(m->linear_b, impulse, at->block->inverse_mass_b);
}

TAC_ALWAYS_INLINE void apply_angular(const cursor *at, motions *m, const contact_row *row, lanes impulse) {
    if (!at->variant.turns) return;
    m->angular_a = lanes3_sub_scaled(m->angular_a, row->a.response, impulse);
    if (at->variant.two_bodies) m->angular_b = lanes3_add_scaled(m->angular_b, row->b.response, impulse);
}

/* The speed along one row for each unit of impulse along another, by turning alone. */
TAC_ALWAYS_INLINE lanes angular_coupling(const cursor *at, const contact_row *first,
                                         const contact_row *second) {
    if (!at->variant.turns) return lanes_splat(0);
    lanes coupling = lanes3_dot(first->a.arm, second->a.response);
    return at->variant.two_bodies ? coupling + lanes3_dot(first->b.arm, second->b.response) : coupling;
}

TAC_ALWAYS_INLINE lanes linear_coupling(const cursor *at) {
    return at->variant.two_bodies ? at->block->inverse_mass_a + at->block->inverse_mass_b
                                  : at->block->inverse_mass_a;
}

/* A single point has no grip against spinning about the normal, and no hit to share out. */
TAC_ALWAYS_INLINE bool has_face(const cursor *at) {
    return at->variant.turns && at->points > 1;
}

TAC_ALWAYS_INLINE lanes3 along_tangents(const contact_block *block, lanes first, lanes second) {
    return lanes3_add_scaled(lanes3_scale(block->tangents[0], first), block->tangents[1], second);
}

/* Another thread may have written one of these bodies last, and the whole set of lanes would wait for it. */
TAC_ALWAYS_INLINE void fetch_velocities(const tac_solve *solve, const tac_batch *batch, uint32_t first,
                                        kernel_variant variant) {
    for (uint32_t lane = first; lane < first + LANES; lane++) {
        __builtin_prefetch(&solve->bodies.velocities[batch->bodies_a[lane]], 1);
        if (variant.two_bodies) __builtin_prefetch(&solve->bodies.velocities[batch->bodies_b[lane]], 1);
    }
}

typedef void block_kernel(const tac_solve *solve, const cursor *at);

TAC_ALWAYS_INLINE void run_variant(const tac_solve *solve, const tac_batch *batch, uint32_t first,
                                   uint32_t end, block_kernel *kernel, kernel_variant variant) {
    char *blocks = (char *)batch->blocks + first / LANES * block_size(batch->kind);
    for (; first < end; first += LANES, blocks += block_size(batch->kind)) {
        if (solve->shared && first + FETCH_LANES < end)
            fetch_velocities(solve, batch, first + FETCH_LANES, variant);
        kernel(solve, &(cursor){variant, variant.turns ? batch->kind.points : 1, batch->kind.bounces,
                                first + LANES == end, (void *)blocks, batch->manifolds + first,
                                batch->bodies_a + first, batch->bodies_b + first});
    }
}

/* Runs a kernel over a batch, in the copy of it that is compiled for the batch's kind. */
TAC_ALWAYS_INLINE void run_batch(const tac_solve *solve, const tac_batch *batch, uint32_t first, uint32_t end,
                                 block_kernel *kernel) {
    if (batch->kind.turns && batch->kind.two_bodies) {
        run_variant(solve, batch, first, end, kernel, (kernel_variant){.turns = true, .two_bodies = true});
    } else if (batch->kind.turns) {
        run_variant(solve, batch, first, end, kernel, (kernel_variant){.turns = true, .two_bodies = false});
    } else if (batch->kind.two_bodies) {
        run_variant(solve, batch, first, end, kernel, (kernel_variant){.turns = false, .two_bodies = true});
    } else {
        run_variant(solve, batch, first, end, kernel, (kernel_variant){.turns = false, .two_bodies = false});
    }
}
