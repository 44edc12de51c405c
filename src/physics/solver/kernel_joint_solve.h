/* One solution of a joint's rows. Forward substitution gives the speeds that the free rows would have if the
 * locks held. Their limits, motors and springs act on those, and back substitution adds the locks' answer. */
#pragma once

#include "physics/solver/kernel_joint_aim.h"

/* A spring is explicit, and so keeps its energy, up to this square of its angle in a sub-step: 8 Hz at the
 * default rate. The stiffness beyond is implicit, which is stable and damps. */
static const float EXPLICIT_STIFFNESS = 0.05F;

/* In m/s or rad/s: several times what any body may keep at the end of a step. */
static const float RUNAWAY_SPEED = 1e5F;

/* A free row while it is solved. */
typedef struct free_motion {
    lanes mass, yield, speed;
    lanes change; /* of its impulse, so far */
} free_motion;

JOINT_INLINE lanes lanes_clamp(lanes value, lanes low, lanes high) {
    return lanes_min(lanes_max(value, low), high);
}

/* The impulse that, in place of `accumulated`, would give the row this speed. */
JOINT_INLINE lanes impulse_for(const free_motion *row, lanes accumulated, lanes speed) {
    return accumulated + row->mass * (speed - row->speed);
}

JOINT_INLINE void replace_impulse(free_motion *row, lanes *accumulated, lanes impulse) {
    row->change += impulse - *accumulated;
    row->speed += (impulse - *accumulated) * row->yield;
    *accumulated = impulse;
}

/* How fast a limit may be neared. Within it, the gap may just close. Past it, pushing leads back. */
JOINT_INLINE lanes allowed_speed(const tac_solve *solve, lanes gap, bool pushing) {
    lanes back =
        pushing ? lanes_max(solve->in_joints.rate * gap, lanes_splat(-MAX_MENDING_SPEED)) : lanes_splat(0);
    return lanes_select(gap > 0, gap * (1 / solve->substep), back);
}

JOINT_INLINE lanes softened(const tac_solve *solve, lanes impulse, lanes gap, bool pushing) {
    return pushing ? lanes_select(gap > 0, impulse, solve->in_joints.mass_scale * impulse) : impulse;
}

/* The stiffness comes from the masses alone. With the arms in it, it would vary, and the spring could wind
 * up. */
JOINT_INLINE void pull_spring(const tac_solve *solve, const joint_cursor *at, free_motion *row) {
    joint_block *block = at->block;
    lanes3 spring = lanes_gather(QUADS(solve->joints, spec.spring, joints_of(at))).xyz;
    lanes angle = spring.x * (2 * TAC_PI * solve->substep), stretch = block->free[0].position - spring.z;
    lanes leverage = lanes_inverse(row->mass * (block->sides[0].inverse_mass + block->sides[1].inverse_mass));
    lanes stiffness = angle * angle * leverage;
    lanes damping =
        2 * spring.y * angle * leverage + lanes_max(stiffness - EXPLICIT_STIFFNESS, lanes_splat(0));
    lanes share = 1 / (1 + damping);
    lanes stopping = impulse_for(row, block->spring_impulse, lanes_splat(0));
    lanes pull = stiffness * share * stretch * (1 / solve->substep);
    replace_impulse(row, &block->spring_impulse, damping * share * stopping - row->mass * pull);
}

JOINT_INLINE void solve_free_row(const tac_solve *solve, const joint_cursor *at, int index, free_motion *row,
                                 bool pushing) {
    joint_block *block = at->block;
    free_row *range = &block->free[index];
    lanes above_low = range->position - range->low, below_high = range->high - range->position;
    lanes slowest = -allowed_speed(solve, above_low, pushing);
    lanes fastest = allowed_speed(solve, below_high, pushing);

    if (at->kind == TAC_KIND_DISTANCE && pushing) pull_spring(solve, at, row);
    if (at->layout.driven) {
        /* A motor stops at the limits, or a strong one would press through their softness. */
        lanes wanted =
            impulse_for(row, block->motor_impulse, lanes_clamp(block->motor_speed, slowest, fastest));
        replace_impulse(row, &block->motor_impulse,
                        lanes_clamp(wanted, -block->max_motor_impulse, block->max_motor_impulse));
    }
    /* At most one of these is not zero, so both limits share an impulse. */
    lanes raising = lanes_max(impulse_for(row, range->limit_impulse, slowest), lanes_splat(0));
    lanes lowering = lanes_min(impulse_for(row, range->limit_impulse, fastest), lanes_splat(0));
    replace_impulse(row, &range->limit_impulse,
                    softened(solve, raising, above_low, pushing) +
                        softened(solve, lowering, below_high, pushing));
}

/* What a locked row carries of its own, apart from its answer to the later rows. Only this is soft, so that a
 * motor or a limit does not stretch the locks that it works against. */
JOINT_INLINE lanes own_load(const joint_cursor *at, int row) {
    lanes load = at->block->impulses[row];
    FOR_ROWS(later, row + 1, at->layout.rows)
    load += *coupling_of(at, later, row) * at->block->impulses[later];
    return load;
}

/* From the rows' speeds to the changes in their impulses. */
JOINT_INLINE void solve_rows(const tac_solve *solve, const joint_cursor *at, lanes speeds[MAX_ROWS],
                             lanes changes[MAX_ROWS], bool pushing) {
    const joint_block *block = at->block;
    tac_softness soft = solve->in_joints;
    int locks = at->layout.locks, rows = at->layout.rows;
    FOR_ROWS(row, 0, locks) {
        if (pushing) speeds[row] += block->biases[row];
        FOR_ROWS(later, row + 1, locks) speeds[later] -= *coupling_of(at, later, row) * speeds[row];
        changes[row] = -block->masses[row] * speeds[row];
        if (pushing) changes[row] = soft.mass_scale * changes[row] - soft.impulse_scale * own_load(at, row);
        /* Limits must see what the soft locks really do. Otherwise a loaded limb twitches and never sleeps.
         */
        lanes gain = pushing ? changes[row] * block->yields[row] : -speeds[row];
        FOR_ROWS(later, locks, rows) speeds[later] += *coupling_of(at, later, row) * gain;
    }
    FOR_ROWS(row, locks, rows) {
        free_motion motion = {block->masses[row], block->yields[row], speeds[row], lanes_splat(0)};
        solve_free_row(solve, at, row - locks, &motion, pushing);
        changes[row] = motion.change;
        FOR_ROWS(later, row + 1, rows) speeds[later] += *coupling_of(at, later, row) * motion.change;
    }
    FOR_ROWS(from_last, 0, locks) {
        int row = locks - 1 - from_last;
        FOR_ROWS(later, row + 1, rows) changes[row] -= *coupling_of(at, later, row) * changes[later];
    }
}

/* A free row's impulse is summed afresh, so that rounding cannot leave any behind. */
JOINT_INLINE void total_free_rows(const joint_cursor *at) {
    joint_block *block = at->block;
    int locks = at->layout.locks;
    FOR_ROWS(row, locks, at->layout.rows) block->impulses[row] = block->free[row - locks].limit_impulse;
    if (at->layout.driven) block->impulses[locks] += block->motor_impulse + block->spring_impulse;
}

JOINT_INLINE lanes6 lanes6_or_zero(lane_mask keeps, lanes6 value) {
    return (lanes6){lanes3_select(keeps, value.linear, lanes3_zero()),
                    lanes3_select(keeps, value.angular, lanes3_zero())};
}

/* Joints that contradict each other can shake their bodies ever harder. Long before any number overflows, the
 * bodies are stopped and the joint starts afresh. */
static __attribute__((cold, noinline)) void stop_runaways(const tac_solve *solve, joint_cursor at,
                                                          lane_mask sound) {
    joint_block *block = at.block;
    tac_twist *arrays[] = {solve->bodies.velocities, solve->bodies.free_velocities};
    for (int i = 0; i < 4; i++) {
        scatter_side(arrays[i / 2], &at, i % 2,
                     lanes6_or_zero(sound, gather_side(arrays[i / 2], &at, i % 2)));
    }
    lanes zero = lanes_splat(0);
    for (int row = 0; row < at.layout.rows; row++)
        block->impulses[row] = lanes_select(sound, block->impulses[row], zero);
    for (int row = 0; row < at.layout.rows - at.layout.locks; row++) {
        block->free[row].limit_impulse = lanes_select(sound, block->free[row].limit_impulse, zero);
    }
    if (!at.layout.driven) return;
    block->motor_impulse = lanes_select(sound, block->motor_impulse, zero);
    block->spring_impulse = lanes_select(sound, block->spring_impulse, zero);
}

/* `pushing` also mends the errors, softly. Without it, the speed that mending added is taken back. */
JOINT_INLINE void solve_joints(const tac_solve *solve, const joint_cursor *at, bool pushing) {
    joint_block *block = at->block;
    tac_twist *velocities = solve->bodies.velocities;
    lanes6 twists[2] = {gather_side(velocities, at, 0), gather_side(velocities, at, 1)};
    lanes6 relative = lanes6_sub(motion_at_anchor(&block->sides[1], twists[1]),
                                 motion_at_anchor(&block->sides[0], twists[0]));
    lanes speeds[MAX_ROWS], changes[MAX_ROWS];
    FOR_ROWS(row, 0, at->layout.rows) speeds[row] = along_row(at, row, relative);
    solve_rows(solve, at, speeds, changes, pushing);
    FOR_ROWS(row, 0, at->layout.locks) block->impulses[row] += changes[row];
    total_free_rows(at);

    lanes6 impulse = sum_of_rows(at, changes, at->layout.rows);
    lanes squares = lanes_splat(0);
    FOR_ROWS(index, 0, 2) {
        const joint_side *side = &block->sides[index];
        lanes6 twist = pushed(side, twists[index], about_pivot(side, impulse), index == 1);
        scatter_side(velocities, at, index, twist);
        squares += lanes3_dot(twist.linear, twist.linear) + lanes3_dot(twist.angular, twist.angular);
    }
    lane_mask sound = squares < RUNAWAY_SPEED * RUNAWAY_SPEED;
    if (lanes_any(sound == 0)) stop_runaways(solve, *at, sound);
}
