/* The integrator, in lanes. */
#pragma once

#include <float.h>

#include "physics/math/trigonometry.h"
#include "physics/solver/kernels.h"
#include "physics/solver/lanes_gather.h"

enum { TWIST_FLOATS = sizeof(tac_twist) / sizeof(float) };

static const uint32_t IN_ORDER[TAC_MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

/* Slower than this, in m/s or rad/s, is still. A damped body would otherwise end up in denormals. */
static const float LEAST_SPEED = 1e-12F;

/* Takes a body's own axes to the world's. */
TAC_ALWAYS_INLINE lanes33 rotation_matrix(lanes4 rotation) {
    lanes3 q = rotation.xyz, square = lanes3_multiply(q, q), w = lanes3_scale(q, rotation.w);
    lanes xy = q.x * q.y, xz = q.x * q.z, yz = q.y * q.z;
    return (lanes33){{1 - 2 * (square.y + square.z), 2 * (xy - w.z), 2 * (xz + w.y)},
                     {2 * (xy + w.z), 1 - 2 * (square.x + square.z), 2 * (yz - w.x)},
                     {2 * (xz - w.y), 2 * (yz + w.x), 1 - 2 * (square.x + square.y)}};
}

/* A vector with its length, which is brought down to the limit. One that has overflowed becomes zero, so
 * that no NaN ever reaches a pose. */
TAC_ALWAYS_INLINE lanes4 limited(lanes3 v, lanes limit) {
    lanes length = lanes3_length(v);
    lane_mask over = length > limit;
    if (lanes_any(over)) v = lanes3_select(over, lanes3_scale(v, limit / length), v);
    lane_mask moves = (length >= LEAST_SPEED) & (length <= FLT_MAX);
    return (lanes4){lanes3_select(moves, v, lanes3_zero()),
                    lanes_select(moves, lanes_min(length, limit), lanes_splat(0))};
}

TAC_ALWAYS_INLINE lanes3 euler_equations(lanes3 spin, lanes3 coupling) {
    return lanes3_multiply(coupling, (lanes3){spin.y * spin.z, spin.z * spin.x, spin.x * spin.y});
}

/* One step of free rotation in the body's own axes, by the midpoint rule. Scaling the result back to the
 * energy that it started with keeps a long body from either winding up or running down. */
TAC_ALWAYS_INLINE lanes3 precessed(lanes3 spin, lanes3 inverse_inertia, float step) {
    lanes3 inertia = {lanes_splat(1), inverse_inertia.x / inverse_inertia.y,
                      inverse_inertia.x / inverse_inertia.z};
    lanes3 coupling = {inertia.y - inertia.z, (inertia.z - 1) / inertia.y, (1 - inertia.y) / inertia.z};
    lanes3 midway = lanes3_add_scaled(spin, euler_equations(spin, coupling), lanes_splat(step / 2));
    lanes3 next = lanes3_add_scaled(spin, euler_equations(midway, coupling), lanes_splat(step));
    lanes energy = lanes3_dot(inertia, lanes3_multiply(spin, spin));
    lanes next_energy = lanes3_dot(inertia, lanes3_multiply(next, next));
    return lanes3_scale(next,
                        lanes_select(next_energy > 0, lanes_sqrt(energy / next_energy), lanes_splat(1)));
}

TAC_ALWAYS_INLINE void store_inverse_mass(tac_inverse_mass *masses, const lanes33 *axes, lanes4 local) {
    lanes3 x = lanes3_multiply(axes->x, local.xyz), y = lanes3_multiply(axes->y, local.xyz);
    lanes3 z = lanes3_multiply(axes->z, local.xyz);
    lanes_scatter(
        QUADS(masses, mass, IN_ORDER),
        (lanes4){{local.w, lanes3_dot(x, axes->x), lanes3_dot(y, axes->y)}, lanes3_dot(z, axes->z)});
    lanes3_scatter(QUADS(masses, xy, IN_ORDER),
                   (lanes3){lanes3_dot(x, axes->y), lanes3_dot(x, axes->z), lanes3_dot(y, axes->z)});
}

TAC_ALWAYS_INLINE void store_twists(tac_twist *twists, lanes3 linear, lanes3 angular) {
    lanes3_scatter(QUADS(twists, linear, IN_ORDER), linear);
    lanes3_scatter(QUADS(twists, angular, IN_ORDER), angular);
}

TAC_ALWAYS_INLINE lanes3 drag_of(lanes damping, float substep) {
    lanes drag = 1 / (1 + substep * damping);
    return (lanes3){drag, drag, drag};
}

static void begin_bodies(const tac_solve *solve, uint32_t start, uint32_t end) {
    const tac_solver_bodies *all = &solve->bodies;
    for (uint32_t first = start; first < end; first += LANES) {
        tac_solver_body *bodies = all->bodies + first;
        tac_twist *velocities = all->velocities + first;
        lanes4 inverse = lanes_gather(QUADS(bodies, constants.inverse_inertia, IN_ORDER));
        lanes4 forces = lanes_gather(QUADS(bodies, constants.gravity_scale, IN_ORDER));
        lanes3 limits = lanes_gather(QUADS(bodies, constants.max_speed, IN_ORDER)).xyz;
        lanes33 axes = rotation_matrix(lanes_gather(QUADS(bodies, rotation, IN_ORDER)));
        store_inverse_mass(all->masses + first, &axes, inverse);

        lanes3 velocity = limited(lanes_gather(QUADS(velocities, linear, IN_ORDER)).xyz, limits.x).xyz;
        lanes4 spin = limited(lanes_gather(QUADS(velocities, angular, IN_ORDER)).xyz, limits.y);
        lane_mask lopsided = (inverse.xyz.x != inverse.xyz.y) | (inverse.xyz.y != inverse.xyz.z);
        lane_mask precesses = lopsided & (spin.w > 0);
        if (lanes_any(precesses)) {
            lanes3 own = precessed(lanes33_transposed_times(&axes, spin.xyz), inverse.xyz, solve->step);
            spin.xyz = lanes3_select(precesses, lanes33_times(&axes, own), spin.xyz);
        }
        store_twists(velocities, velocity, spin.xyz);

        lanes3 pull = lanes3_scale(lanes3_splat(solve->gravity), forces.xyz.x * solve->substep);
        store_twists(all->pulls + first, pull, lanes3_zero());
        store_twists(all->drags + first, drag_of(forces.xyz.y, solve->substep),
                     drag_of(forces.xyz.z, solve->substep));
    }
    memcpy(all->free_velocities + start, all->velocities + start, (end - start) * sizeof *all->velocities);
    memset(all->travels + start, 0, (end - start) * sizeof *all->travels);
}

/* This pass and the next treat every float of a twist alike, so they need no transpose. */
static void accelerate_bodies(const tac_solve *solve, uint32_t start, uint32_t end) {
    tac_solver_bodies all = solve->bodies;
    for (size_t at = (size_t)start * TWIST_FLOATS; at < (size_t)end * TWIST_FLOATS; at += LANES) {
        lanes velocity = lanes_load(all.velocities, at);
        lanes warm_start = velocity - lanes_load(all.free_velocities, at);
        lanes free_velocity = (velocity + lanes_load(all.pulls, at)) * lanes_load(all.drags, at);
        lanes_store(all.free_velocities, at, free_velocity);
        lanes_store(all.velocities, at, free_velocity + warm_start);
    }
}

static void move_bodies(const tac_solve *solve, uint32_t start, uint32_t end) {
    tac_solver_bodies all = solve->bodies;
    float substep = solve->substep;
    for (size_t at = (size_t)start * TWIST_FLOATS; at < (size_t)end * TWIST_FLOATS; at += LANES) {
        lanes_store(all.travels, at, lanes_load(all.travels, at) + substep * lanes_load(all.velocities, at));
    }
}

/* `turn` comes with its length. */
TAC_ALWAYS_INLINE lanes4 turned(lanes4 rotation, lanes4 turn) {
    lanes half = TAC_FOLD_HALF_ANGLE(0.5F * turn.w), square = half * half;
    lanes3 axis = lanes3_scale(turn.xyz, TAC_SINE_OVER_ANGLE(square) * half / turn.w);
    lanes cosine = TAC_COSINE(square);

    lanes3 xyz = lanes3_add_scaled(lanes3_cross(axis, rotation.xyz), axis, rotation.w);
    xyz = lanes3_add_scaled(xyz, rotation.xyz, cosine);
    lanes w = cosine * rotation.w - lanes3_dot(axis, rotation.xyz);
    lanes to_unit = 1 / lanes_sqrt(lanes3_dot(xyz, xyz) + w * w);

    lane_mask turns = turn.w > 0;
    return (lanes4){lanes3_select(turns, lanes3_scale(xyz, to_unit), rotation.xyz),
                    lanes_select(turns, w * to_unit, rotation.w)};
}

/* A hit on the end of a plank may spin it faster than a step can turn it. The shift is then cut short with
 * the turn, or it would drive that end into the floor. A joined body must keep up with its partners instead.
 */
TAC_ALWAYS_INLINE lanes3 shift_in_step(tac_solver_body *bodies, lanes3 shift, lanes3 whole_turn,
                                       lanes allowed_angle) {
    lane_mask cut_short =
        (allowed_angle > 0) & (lanes3_dot(whole_turn, whole_turn) > 1.01F * allowed_angle * allowed_angle);
    if (!lanes_any(cut_short)) return shift;
    cut_short &= lanes_gather(QUADS(bodies, constants.gravity_scale, IN_ORDER)).w == 0;
    return lanes3_select(cut_short, lanes3_scale(shift, allowed_angle / lanes3_length(whole_turn)), shift);
}

static void finish_bodies(const tac_solve *solve, uint32_t start, uint32_t end) {
    const tac_solver_bodies *all = &solve->bodies;
    for (uint32_t first = start; first < end; first += LANES) {
        tac_solver_body *bodies = all->bodies + first;
        tac_twist *velocities = all->velocities + first;
        tac_travel *travels = all->travels + first;
        lanes4 limits = lanes_gather(QUADS(bodies, constants.max_speed, IN_ORDER));
        lanes max_speed = limits.xyz.x, max_spin = limits.xyz.y, core_reach = limits.xyz.z, reach = limits.w;

        lanes4 velocity = limited(lanes_gather(QUADS(velocities, linear, IN_ORDER)).xyz, max_speed);
        lanes4 spin = limited(lanes_gather(QUADS(velocities, angular, IN_ORDER)).xyz, max_spin);
        store_twists(velocities, velocity.xyz, spin.xyz);

        lanes3 whole_turn = lanes_gather(QUADS(travels, turn, IN_ORDER)).xyz;
        lanes4 turn = limited(whole_turn, max_spin * solve->step);
        lanes4 shift = limited(
            shift_in_step(bodies, lanes_gather(QUADS(travels, shift, IN_ORDER)).xyz, whole_turn, turn.w),
            max_speed * solve->step);
        lanes unrest = lanes_max(velocity.w + spin.w * reach, (shift.w + turn.w * reach) * (1 / solve->step));
        lanes_scatter(QUADS(travels, shift, IN_ORDER), (lanes4){shift.xyz, turn.w * core_reach});
        lanes_scatter(QUADS(travels, turn, IN_ORDER), (lanes4){turn.xyz, unrest});

        if (!lanes_any(turn.w > 0)) continue;
        lane_quads rotations = QUADS(bodies, rotation, IN_ORDER);
        lanes_scatter(rotations, turned(lanes_gather(rotations), turn));
    }
}
