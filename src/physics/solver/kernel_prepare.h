/* From manifolds to rows at the start of a step, and back at its end. */
#pragma once

#include "physics/contacts/tolerances.h"
#include "physics/solver/kernel_rows.h"

/* One round over a contact's points leaves a few percent of a hit unevenly shared, and a box that lands flat
 * would skip off spinning. A hit faster than this, in m/s, gets more rounds. */
static const float HARD_HIT = 1;
enum { HARD_HIT_ROUNDS = 8 };

/* What preparing needs to know of both bodies. */
typedef struct both_sides {
    motions velocities; /* of side b too, even if it is fixed */
    lanes33 inverse_inertia_a, inverse_inertia_b;
} both_sides;

/* The mean of the points' arms, where friction acts. */
typedef struct friction_centre {
    lanes3 arm_a, arm_b;
    lanes weight;
} friction_centre;

TAC_ALWAYS_INLINE lanes gather_inverse_mass(const tac_solve *solve, const cursor *at, const uint32_t *bodies,
                                            lanes33 *inertia) {
    lanes4 diagonal = lanes_gather(QUADS(solve->bodies.masses, mass, bodies));
    if (at->variant.turns) {
        lanes3 off = lanes_gather(QUADS(solve->bodies.masses, xy, bodies)).xyz;
        *inertia = (lanes33){
            {diagonal.xyz.y, off.x, off.y}, {off.x, diagonal.xyz.z, off.z}, {off.y, off.z, diagonal.w}};
    }
    return diagonal.xyz.x;
}

/* `fixed_speed` starts as side b's linear speed along the row. */
TAC_ALWAYS_INLINE void prepare_row(const cursor *at, const both_sides *sides, contact_row *row, lanes3 arm_a,
                                   lanes3 arm_b, lanes fixed_speed) {
    if (at->variant.turns) {
        row->a = (lever){arm_a, lanes33_times(&sides->inverse_inertia_a, arm_a)};
        if (at->variant.two_bodies) row->b = (lever){arm_b, lanes33_times(&sides->inverse_inertia_b, arm_b)};
        fixed_speed += lanes3_dot(arm_b, sides->velocities.angular_b);
    }
    if (!at->variant.two_bodies) row->fixed_speed = fixed_speed;
}

TAC_ALWAYS_INLINE void prepare_row_along(const cursor *at, const both_sides *sides, contact_row *row,
                                         lanes3 direction, lanes3 arm_a, lanes3 arm_b) {
    prepare_row(at, sides, row, lanes3_cross(arm_a, direction), lanes3_cross(arm_b, direction),
                lanes3_dot(direction, sides->velocities.linear_b));
}

/* A point fades out of the centre as it lifts off. A centre that jumped would make spinning bodies wander. */
TAC_ALWAYS_INLINE lanes weight_in_centre(lanes separation) {
    lanes weight = (TAC_CONTACT_REACH - separation) * (1 / (TAC_CONTACT_REACH - TAC_SLOP));
    return lanes_min(lanes_max(weight, lanes_splat(1e-4F)), lanes_splat(1));
}

TAC_ALWAYS_INLINE lane_quads of_point(lane_quads of_first_point, int point) {
    of_first_point.first += (size_t)point * sizeof(tac_manifold_point);
    return of_first_point;
}

TAC_ALWAYS_INLINE friction_centre prepare_points(const tac_solve *solve, const cursor *at,
                                                 const both_sides *sides) {
    contact_block *block = at->block;
    lanes linear = linear_parting(at, &sides->velocities, block->normal);
    friction_centre sum = {lanes3_zero(), lanes3_zero(), lanes_splat(0)};
    lanes3 arms[TAC_PATCH_POINTS];
    for (int i = 0; i < at->points; i++) {
        point_rows *point = point_at(at, i);
        lanes4 a = lanes_gather(of_point(QUADS(solve->manifolds, points[0].arm_a, at->manifolds), i));
        lanes4 b = lanes_gather(of_point(QUADS(solve->manifolds, points[0].arm_b, at->manifolds), i));
        prepare_row_along(at, sides, &point->normal, block->normal, a.xyz, b.xyz);
        point->normal.impulse = b.w;
        point->first_separation = point->separation = a.w;
        point->mass =
            lanes_inverse(linear_coupling(at) + angular_coupling(at, &point->normal, &point->normal));
        point->closing_speed = -row_parting(at, &sides->velocities, &point->normal, linear, 1);
        point->step_impulse = lanes_splat(0);
        if (at->points == 1) return (friction_centre){a.xyz, b.xyz, lanes_splat(1)};

        lanes weight = weight_in_centre(a.w);
        sum = (friction_centre){lanes3_add_scaled(sum.arm_a, a.xyz, weight),
                                lanes3_add_scaled(sum.arm_b, b.xyz, weight), sum.weight + weight};
        arms[i] = a.xyz;
    }
    lanes share = 1 / sum.weight;
    friction_centre mean = {lanes3_scale(sum.arm_a, share), lanes3_scale(sum.arm_b, share), sum.weight};
    for (int i = 0; i < at->points; i++)
        point_at(at, i)->radius = lanes3_length(lanes3_sub(arms[i], mean.arm_a));
    return mean;
}

/* Two unit vectors across the normal: the x and y axes, carried along the shortest turn that takes ±z to it.
 */
TAC_ALWAYS_INLINE void choose_tangents(contact_block *block) {
    lanes3 n = block->normal;
    lanes pole = lanes_select(n.z < 0, lanes_splat(-1), lanes_splat(1));
    lanes3 halfway = {n.x, n.y, n.z + pole};
    lanes factor = -1 / (1 + pole * n.z);
    block->tangents[0] = lanes3_scale(halfway, factor * n.x);
    block->tangents[0].x += 1;
    block->tangents[1] = lanes3_scale(halfway, factor * n.y);
    block->tangents[1].y += 1;
}

TAC_ALWAYS_INLINE void prepare_friction(const tac_solve *solve, const cursor *at, const both_sides *sides,
                                        const friction_centre *centre) {
    contact_block *block = at->block;
    contact_row *slides[2] = {slide_at(at, 0), slide_at(at, 1)};
    lanes4 stored = lanes_gather(QUADS(solve->manifolds, friction_impulse, at->manifolds));
    choose_tangents(block);
    for (int i = 0; i < 2; i++) {
        prepare_row_along(at, sides, slides[i], block->tangents[i], centre->arm_a, centre->arm_b);
        slides[i]->impulse = lanes3_dot(stored.xyz, block->tangents[i]);
    }

    /* Inverted by elimination: a determinant would overflow for the lightest bodies. */
    lanes coupling = angular_coupling(at, slides[0], slides[1]);
    lanes first_mass = lanes_inverse(linear_coupling(at) + angular_coupling(at, slides[0], slides[0]));
    lanes ratio = coupling * first_mass;
    block->slide_mass_11 =
        lanes_inverse(linear_coupling(at) + angular_coupling(at, slides[1], slides[1]) - ratio * coupling);
    block->slide_mass_01 = -ratio * block->slide_mass_11;
    block->slide_mass_00 = first_mass - ratio * block->slide_mass_01;

    if (!has_face(at)) return;
    prepare_row(at, sides, &face_at(at)->twist, block->normal, block->normal, lanes_splat(0));
    face_at(at)->twist.impulse = stored.w;
    face_at(at)->twist_mass = lanes_inverse(angular_coupling(at, &face_at(at)->twist, &face_at(at)->twist));
}

/* Takes the stored impulses out of the free velocities, so that the first sub-step adds them. */
TAC_ALWAYS_INLINE void prepare_warm_start(const tac_solve *solve, const cursor *at) {
    const contact_block *block = at->block;
    motions m = gather_motions(solve->bodies.free_velocities, at, at->variant);
    lanes pressure = lanes_splat(0);
    for (int i = 0; i < at->points; i++) {
        const contact_row *row = &point_at(at, i)->normal;
        apply_angular(at, &m, row, -row->impulse);
        pressure += row->impulse;
    }
    for (int i = 0; i < 2; i++) apply_angular(at, &m, slide_at(at, i), -slide_at(at, i)->impulse);
    if (has_face(at)) apply_angular(at, &m, &face_at(at)->twist, -face_at(at)->twist.impulse);
    lanes3 slide = along_tangents(block, -slide_at(at, 0)->impulse, -slide_at(at, 1)->impulse);
    apply_linear(at, &m, lanes3_sub_scaled(slide, block->normal, pressure));
    scatter_motions(solve->bodies.free_velocities, at, &m);
}

TAC_ALWAYS_INLINE void choose_rounds(const cursor *at) {
    lanes fastest = lanes_splat(0);
    for (int i = 0; i < at->points; i++) fastest = lanes_max(fastest, point_at(at, i)->closing_speed);
    face_at(at)->hit_hard = fastest > HARD_HIT;
    face_at(at)->rounds = lanes_any(face_at(at)->hit_hard) ? HARD_HIT_ROUNDS : 1;
}

/* Manifolds lie scattered, and are seldom in the cache. */
TAC_ALWAYS_INLINE void fetch_next_manifolds(const tac_solve *solve, const cursor *at) {
    for (int lane = LANES; lane < 2 * LANES && !at->is_last; lane++) {
        const tac_manifold *manifold = &solve->manifolds[at->manifolds[lane]];
        __builtin_prefetch(manifold);
        __builtin_prefetch(&manifold->restitution);
        __builtin_prefetch(&manifold->points[0].impulse);
    }
}

TAC_ALWAYS_INLINE void prepare_block(const tac_solve *solve, const cursor *at) {
    fetch_next_manifolds(solve, at);
    contact_block *block = at->block;
    lanes4 face = lanes_gather(QUADS(solve->manifolds, normal, at->manifolds));
    block->normal = face.xyz;
    block->friction = face.w;

    both_sides sides;
    sides.velocities =
        gather_motions(solve->bodies.velocities, at, (kernel_variant){at->variant.turns, true});
    block->inverse_mass_a = gather_inverse_mass(solve, at, at->bodies_a, &sides.inverse_inertia_a);
    if (at->variant.two_bodies) {
        block->inverse_mass_b = gather_inverse_mass(solve, at, at->bodies_b, &sides.inverse_inertia_b);
    }
    friction_centre centre = prepare_points(solve, at, &sides);
    prepare_friction(solve, at, &sides, &centre);
    prepare_warm_start(solve, at);
    if (has_face(at)) choose_rounds(at);
}

TAC_ALWAYS_INLINE void store_block(const tac_solve *solve, const cursor *at) {
    fetch_next_manifolds(solve, at);
    const contact_block *block = at->block;
    lanes step_impulse = lanes_splat(0), closing_speed = lanes_splat(0);
    for (int i = 0; i < at->points; i++) {
        const point_rows *point = point_at(at, i);
        step_impulse += point->step_impulse;
        closing_speed = lanes_select(point->step_impulse > 0, lanes_max(closing_speed, point->closing_speed),
                                     closing_speed);
        /* The next step has one round again, too few to take back the impulse of a hit. */
        lanes impulse = point->normal.impulse;
        if (has_face(at)) impulse = lanes_select(face_at(at)->hit_hard, lanes_splat(0), impulse);
        for (int lane = 0; lane < LANES; lane++) {
            tac_manifold_point *stored = &solve->manifolds[at->manifolds[lane]].points[i];
            stored->separation = lanes_pick(&point->separation, lane);
            stored->impulse = lanes_pick(&impulse, lane);
        }
    }
    lanes3 slide = along_tangents(block, slide_at(at, 0)->impulse, slide_at(at, 1)->impulse);
    lanes_scatter(QUADS(solve->manifolds, friction_impulse, at->manifolds),
                  (lanes4){slide, has_face(at) ? face_at(at)->twist.impulse : lanes_splat(0)});
    for (int lane = 0; lane < LANES; lane++) {
        tac_manifold *manifold = &solve->manifolds[at->manifolds[lane]];
        manifold->step_impulse = lanes_pick(&step_impulse, lane);
        manifold->closing_speed = lanes_pick(&closing_speed, lane);
    }
}

static void prepare_contacts(const tac_solve *solve, const tac_batch *batch, uint32_t first, uint32_t end) {
    run_batch(solve, batch, first, end, prepare_block);
}
