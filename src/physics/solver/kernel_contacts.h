/* The contact passes of a sub-step: soft constraints, after Erin Catto's Box2D and Box3D. */
#pragma once

#include "physics/solver/kernel_prepare.h"

/* Overlap is pushed out no faster than this, in m/s, so that a body spawned inside another leaves gently. The
 * contract allows 3, and a box's centre can outrun its points by a sixth. */
static const float MAX_PUSH_SPEED = 2.5F;

/* A soft contact lets 6% of the closing speed through, but never more than this, in m/s. Without the limit, a
 * body that is driven into a wall at 300 m/s every tick works its way through. */
static const float MAX_SINK_SPEED = 0.25F;

/* Slower hits, in m/s, do not bounce, or bouncing would never end. */
static const float BOUNCE_THRESHOLD = 1;

/* The points of a contact share their normal, so their linear impulses are summed and applied once. Until
 * then `parting` follows the linear speed along the normal. */
typedef struct normal_push {
    lanes parting, impulse;
} normal_push;

TAC_ALWAYS_INLINE normal_push begin_pressing(const cursor *at, const motions *m) {
    return (normal_push){linear_parting(at, m, at->block->normal), lanes_splat(0)};
}

/* Changes an accumulated impulse by up to `change`; it can push but never pull. */
TAC_ALWAYS_INLINE void press(const cursor *at, motions *m, normal_push *pressing, const contact_row *row,
                             lanes *accumulated, lanes change) {
    lanes impulse = lanes_max(*accumulated + change, lanes_splat(0));
    lanes applied = impulse - *accumulated;
    *accumulated = impulse;
    apply_angular(at, m, row, applied);
    pressing->parting += applied * linear_coupling(at);
    pressing->impulse += applied;
}

TAC_ALWAYS_INLINE void end_pressing(const cursor *at, motions *m, const normal_push *pressing) {
    apply_linear(at, m, lanes3_scale(at->block->normal, pressing->impulse));
}

/* Later rounds leave the other lanes as they are. */
TAC_ALWAYS_INLINE lanes in_round(const cursor *at, int round, lanes change) {
    return round == 0 ? change : lanes_select(face_at(at)->hit_hard, change, lanes_splat(0));
}

TAC_ALWAYS_INLINE int round_count(const cursor *at) {
    return has_face(at) ? face_at(at)->rounds : 1;
}

/* Apart, the gap may just close. Overlapping, a spring opens it. */
TAC_ALWAYS_INLINE lanes pushing_change(const point_rows *point, lanes speed, tac_softness soft,
                                       float substep) {
    lanes rigid = point->mass * (speed + point->separation * (1 / substep));
    lanes bias = lanes_max(soft.rate * point->separation, lanes_splat(-MAX_PUSH_SPEED));
    lanes springy =
        soft.mass_scale * point->mass * (speed + bias) + soft.impulse_scale * point->normal.impulse;
    springy = lanes_min(springy, point->mass * (speed + MAX_SINK_SPEED));
    return -lanes_select(point->separation > 0, rigid, springy);
}

TAC_ALWAYS_INLINE void push_block(const tac_solve *solve, const cursor *at) {
    tac_softness soft = at->variant.two_bodies ? solve->between_bodies : solve->against_fixed;
    motions m = gather_motions(solve->bodies.velocities, at, at->variant);
    normal_push pressing = begin_pressing(at, &m);
    for (int round = 0; round < round_count(at); round++) {
        for (int i = 0; i < at->points; i++) {
            point_rows *point = point_at(at, i);
            lanes speed = row_parting(at, &m, &point->normal, pressing.parting, 1);
            lanes change = in_round(at, round, pushing_change(point, speed, soft, solve->substep));
            press(at, &m, &pressing, &point->normal, &point->normal.impulse, change);
        }
    }
    end_pressing(at, &m, &pressing);
    scatter_motions(solve->bodies.velocities, at, &m);
}

/* To first order in the bodies' turns, which is exact for a rolling ball. */
TAC_ALWAYS_INLINE void refresh_separations(const tac_solve *solve, const cursor *at) {
    motions travel = gather_motions((tac_twist *)solve->bodies.travels, at, at->variant);
    lanes linear = linear_parting(at, &travel, at->block->normal);
    for (int i = 0; i < at->points; i++) {
        point_rows *point = point_at(at, i);
        point->separation =
            point->first_separation + row_parting(at, &travel, &point->normal, linear, solve->elapsed);
    }
}

TAC_ALWAYS_INLINE void resist_twisting(const cursor *at, motions *m, lanes limit) {
    contact_row *twist = &face_at(at)->twist;
    lanes impulse = twist->impulse - face_at(at)->twist_mass * row_parting(at, m, twist, lanes_splat(0), 1);
    impulse = lanes_min(lanes_max(impulse, -limit), limit);
    apply_angular(at, m, twist, impulse - twist->impulse);
    twist->impulse = impulse;
}

TAC_ALWAYS_INLINE void resist_sliding(const cursor *at, motions *m, lanes limit) {
    contact_block *block = at->block;
    contact_row *slides[2] = {slide_at(at, 0), slide_at(at, 1)};
    lanes speed_0 = row_parting(at, m, slides[0], linear_parting(at, m, block->tangents[0]), 1);
    lanes speed_1 = row_parting(at, m, slides[1], linear_parting(at, m, block->tangents[1]), 1);
    lanes impulse_0 = slides[0]->impulse - (block->slide_mass_00 * speed_0 + block->slide_mass_01 * speed_1);
    lanes impulse_1 = slides[1]->impulse - (block->slide_mass_01 * speed_0 + block->slide_mass_11 * speed_1);

    /* Measured as speeds, whose squares cannot overflow as those of the heaviest bodies' impulses would. */
    lanes per_mass = linear_coupling(at), change_0 = impulse_0 * per_mass, change_1 = impulse_1 * per_mass;
    lanes wanted = lanes_sqrt(change_0 * change_0 + change_1 * change_1), allowed = limit * per_mass;
    lanes kept = lanes_select(wanted > allowed, allowed / wanted, lanes_splat(1));

    lanes applied_0 = impulse_0 * kept - slides[0]->impulse,
          applied_1 = impulse_1 * kept - slides[1]->impulse;
    slides[0]->impulse = impulse_0 * kept;
    slides[1]->impulse = impulse_1 * kept;
    apply_linear(at, m, along_tangents(block, applied_0, applied_1));
    apply_angular(at, m, slides[0], applied_0);
    apply_angular(at, m, slides[1], applied_1);
}

TAC_ALWAYS_INLINE void relax_block(const tac_solve *solve, const cursor *at) {
    refresh_separations(solve, at);
    motions m = gather_motions(solve->bodies.velocities, at, at->variant);
    normal_push pressing = begin_pressing(at, &m);
    for (int round = 0; round < round_count(at); round++) {
        for (int i = 0; i < at->points; i++) {
            point_rows *point = point_at(at, i);
            lanes may_close = lanes_max(point->separation, lanes_splat(0)) * (1 / solve->substep);
            lanes speed = row_parting(at, &m, &point->normal, pressing.parting, 1);
            lanes change = in_round(at, round, -point->mass * (speed + may_close));
            press(at, &m, &pressing, &point->normal, &point->normal.impulse, change);
        }
    }
    end_pressing(at, &m, &pressing);

    lanes pressure = lanes_splat(0), grip = lanes_splat(0);
    for (int i = 0; i < at->points; i++) {
        point_rows *point = point_at(at, i);
        point->step_impulse += point->normal.impulse;
        pressure += point->normal.impulse;
        if (has_face(at)) grip += point->normal.impulse * point->radius;
    }
    if (has_face(at)) resist_twisting(at, &m, at->block->friction * grip);
    resist_sliding(at, &m, at->block->friction * pressure);
    scatter_motions(solve->bodies.velocities, at, &m);
    if (solve->last_substep && !at->bounces) store_block(solve, at);
}

/* This comes last, or the sub-steps would swallow the bounce. It adds to the step's impulse only: the next
 * step must not be warm started with it. */
TAC_ALWAYS_INLINE void bounce_block(const tac_solve *solve, const cursor *at) {
    lanes restitution = lanes_gather(QUADS(solve->manifolds, restitution, at->manifolds)).xyz.x;
    motions m = gather_motions(solve->bodies.velocities, at, at->variant);
    normal_push pressing = begin_pressing(at, &m);
    lane_mask hit[TAC_PATCH_POINTS];
    for (int i = 0; i < at->points; i++) {
        const point_rows *point = point_at(at, i);
        hit[i] = (point->closing_speed > BOUNCE_THRESHOLD) & (point->step_impulse > 0);
    }
    /* Several points need several rounds to share the impulse, or a box that lands flat leaves spinning. */
    for (int round = 0; round < 2 * at->points - 1; round++) {
        for (int i = 0; i < at->points; i++) {
            point_rows *point = point_at(at, i);
            lanes speed = row_parting(at, &m, &point->normal, pressing.parting, 1);
            lanes change = point->mass * (restitution * point->closing_speed - speed);
            press(at, &m, &pressing, &point->normal, &point->step_impulse,
                  lanes_select(hit[i], change, lanes_splat(0)));
        }
    }
    end_pressing(at, &m, &pressing);
    scatter_motions(solve->bodies.velocities, at, &m);
    store_block(solve, at);
}

static void push_contacts(const tac_solve *solve, const tac_batch *batch, uint32_t first, uint32_t end) {
    run_batch(solve, batch, first, end, push_block);
}

static void relax_contacts(const tac_solve *solve, const tac_batch *batch, uint32_t first, uint32_t end) {
    run_batch(solve, batch, first, end, relax_block);
}

static void bounce_contacts(const tac_solve *solve, const tac_batch *batch, uint32_t first, uint32_t end) {
    run_batch(solve, batch, first, end, bounce_block);
}
