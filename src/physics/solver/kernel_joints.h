/* The joint passes of a step: from records to rows, the sub-steps, and back.
 *
 * Joints are warm started as contacts are: what they did in one sub-step is repeated in the next. When the
 * rows are aimed anew, the free velocities take the difference, so that it is repeated along the new rows. */
#pragma once

#include "physics/solver/kernel_joint_solve.h"

/* The quad that starts at `field`, in each lane's record. */
#define JOINT_QUADS(field) QUADS(solve->joints, field, joints_of(at))

/* Aims the rows, and gives them the locks' impulse and the next warm start. `repeated` is what each side will
 * be given again without that, about its pivot. */
JOINT_INLINE void aim_and_warm(const tac_solve *solve, const joint_cursor *at, lanes6 lock_impulse,
                               const lanes6 repeated[2]) {
    joint_block *block = at->block;
    aim_rows(solve, at);
    FOR_ROWS(row, 0, at->layout.locks) block->impulses[row] = along_row(at, row, lock_impulse);
    if (solve->last_substep) return;

    tac_twist *free_velocities = solve->bodies.free_velocities;
    lanes6 impulse = sum_of_rows(at, block->impulses, at->layout.rows);
    FOR_ROWS(index, 0, 2) {
        const joint_side *side = &block->sides[index];
        lanes6 missing = lanes6_sub(about_pivot(side, impulse), repeated[index]);
        lanes6 motion = gather_side(free_velocities, at, index);
        scatter_side(free_velocities, at, index, pushed(side, motion, missing, index == 0));
    }
}

JOINT_INLINE void prepare_joint_side(const tac_solve *solve, const joint_cursor *at, int index,
                                     lanes4 rotation, lanes4 frame, lanes3 arm) {
    joint_block *block = at->block;
    joint_side *side = &block->sides[index];
    lanes4 diagonal = lanes_gather(QUADS(solve->bodies.masses, mass, bodies_of(at, index)));
    side->inverse_mass = diagonal.xyz.x;
    side->inverse_inertia_diagonal = (lanes3){diagonal.xyz.y, diagonal.xyz.z, diagonal.w};
    side->inverse_inertia_products = lanes_gather(QUADS(solve->bodies.masses, xy, bodies_of(at, index))).xyz;

    lanes33 axes = rotation_matrix(frame);
    block->arms_in_frames[index] = lanes33_transposed_times(&axes, arm);
    block->frames[index] = composed(rotation, frame);
}

JOINT_INLINE void prepare_drive(const tac_solve *solve, const joint_cursor *at) {
    joint_block *block = at->block;
    lanes3 motor = lanes_gather(JOINT_QUADS(spec.motor)).xyz;
    lanes most = motor.y * solve->substep;
    block->motor_speed = motor.x;
    block->max_motor_impulse = most;
    block->motor_impulse = lanes_clamp(lanes_gather(JOINT_QUADS(impulses.step_linear)).w, -most, most);
    block->spring_impulse = lanes_gather(JOINT_QUADS(impulses.step_angular)).w;
}

JOINT_INLINE void prepare_joint_block(const tac_solve *solve, const joint_cursor *at) {
    joint_block *block = at->block;
    lanes4 arm_a = lanes_gather(JOINT_QUADS(stance.arm_a)), arm_b = lanes_gather(JOINT_QUADS(stance.arm_b));
    prepare_joint_side(solve, at, 0, lanes_gather(JOINT_QUADS(stance.rotations[0])),
                       lanes_gather(JOINT_QUADS(spec.frames[0])), arm_a.xyz);
    prepare_joint_side(solve, at, 1, lanes_gather(JOINT_QUADS(stance.rotations[1])),
                       lanes_gather(JOINT_QUADS(spec.frames[1])), arm_b.xyz);
    lanes4 offset = lanes_gather(JOINT_QUADS(stance.offset));
    block->offset = offset.xyz;
    block->angle = offset.w;

    lanes4 linear = lanes_gather(JOINT_QUADS(impulses.linear_lock));
    lanes4 angular = lanes_gather(JOINT_QUADS(impulses.angular_lock));
    block->free[0] = (free_row){.low = arm_a.w, .high = arm_b.w, .limit_impulse = linear.w};
    if (at->kind == TAC_KIND_SOCKET) {
        block->free[1] = (free_row){.low = lanes_splat(-TAC_NO_JOINT_LIMIT),
                                    .high = lanes_gather(JOINT_QUADS(spec.spring)).w,
                                    .limit_impulse = angular.w};
    }
    if (at->layout.driven) prepare_drive(solve, at);
    total_free_rows(at);

    lanes6 nothing = {lanes3_zero(), lanes3_zero()};
    block->step_impulse = nothing;
    aim_and_warm(solve, at, (lanes6){linear.xyz, angular.xyz}, (lanes6[]){nothing, nothing});
    if (at->kind == TAC_KIND_HINGE) block->angle = block->free[0].position;
}

JOINT_INLINE void push_joint_block(const tac_solve *solve, const joint_cursor *at) {
    solve_joints(solve, at, true);
}

JOINT_INLINE void relax_joint_block(const tac_solve *solve, const joint_cursor *at) {
    joint_block *block = at->block;
    lanes6 impulse = sum_of_rows(at, block->impulses, at->layout.rows);
    aim_and_warm(solve, at, sum_of_rows(at, block->impulses, at->layout.locks),
                 (lanes6[]){about_pivot(&block->sides[0], impulse), about_pivot(&block->sides[1], impulse)});
    solve_joints(solve, at, false);

    impulse = sum_of_rows(at, block->impulses, at->layout.rows);
    block->step_impulse.linear = lanes3_add(block->step_impulse.linear, impulse.linear);
    block->step_impulse.angular = lanes3_add(block->step_impulse.angular, impulse.angular);
}

/* By the finished turns, which may be less than the sub-steps asked for. */
JOINT_INLINE void store_hinge_angle(const tac_solve *solve, const joint_cursor *at) {
    lanes3 turn = lanes3_sub(lanes_gather(QUADS(solve->bodies.travels, turn, bodies_of(at, 1))).xyz,
                             lanes_gather(QUADS(solve->bodies.travels, turn, bodies_of(at, 0))).xyz);
    lanes angle = at->block->angle + lanes3_dot(at->block->directions[at->layout.locks], turn);
    for (int lane = 0; lane < LANES; lane++)
        solve->joints[joints_of(at)[lane]].spec.angle = lanes_pick(&angle, lane);
}

JOINT_INLINE void store_joint_block(const tac_solve *solve, const joint_cursor *at) {
    const joint_block *block = at->block;
    int free_rows = at->layout.rows - at->layout.locks;
    bool driven = at->layout.driven;
    lanes zero = lanes_splat(0);
    lanes6 locks = sum_of_rows(at, block->impulses, at->layout.locks);
    lanes_scatter(JOINT_QUADS(impulses.linear_lock),
                  (lanes4){locks.linear, free_rows > 0 ? block->free[0].limit_impulse : zero});
    lanes_scatter(JOINT_QUADS(impulses.angular_lock),
                  (lanes4){locks.angular, free_rows > 1 ? block->free[1].limit_impulse : zero});
    lanes_scatter(JOINT_QUADS(impulses.step_linear),
                  (lanes4){block->step_impulse.linear, driven ? block->motor_impulse : zero});
    lanes_scatter(JOINT_QUADS(impulses.step_angular),
                  (lanes4){block->step_impulse.angular, driven ? block->spring_impulse : zero});
    if (at->kind == TAC_KIND_HINGE) store_hinge_angle(solve, at);
}

typedef void joint_kernel(const tac_solve *solve, const joint_cursor *at);

JOINT_INLINE void run_joint_kind(const tac_solve *solve, const tac_joint_batch *batch, uint32_t first,
                                 uint32_t end, joint_kernel *kernel, tac_joint_kind kind) {
    joint_block *block = (joint_block *)batch->blocks + first / LANES;
    for (; first < end; first += LANES, block++) {
        kernel(solve, &(joint_cursor){kind, LAYOUTS[kind], block, batch, first});
    }
}

/* Runs a kernel over a batch, in the copy of it that is compiled for the batch's kind. */
JOINT_INLINE void run_joint_batch(const tac_solve *solve, const tac_joint_batch *batch, uint32_t first,
                                  uint32_t end, joint_kernel *kernel) {
    switch (batch->kind) {
    case TAC_KIND_WELD: run_joint_kind(solve, batch, first, end, kernel, TAC_KIND_WELD); break;
    case TAC_KIND_HINGE: run_joint_kind(solve, batch, first, end, kernel, TAC_KIND_HINGE); break;
    case TAC_KIND_POINT: run_joint_kind(solve, batch, first, end, kernel, TAC_KIND_POINT); break;
    case TAC_KIND_SOCKET: run_joint_kind(solve, batch, first, end, kernel, TAC_KIND_SOCKET); break;
    case TAC_KIND_SLIDER: run_joint_kind(solve, batch, first, end, kernel, TAC_KIND_SLIDER); break;
    default: run_joint_kind(solve, batch, first, end, kernel, TAC_KIND_DISTANCE); break;
    }
}

static void prepare_joints(const tac_solve *solve, const tac_joint_batch *batch, uint32_t first,
                           uint32_t end) {
    run_joint_batch(solve, batch, first, end, prepare_joint_block);
}

static void push_joints(const tac_solve *solve, const tac_joint_batch *batch, uint32_t first, uint32_t end) {
    run_joint_batch(solve, batch, first, end, push_joint_block);
}

static void relax_joints(const tac_solve *solve, const tac_joint_batch *batch, uint32_t first, uint32_t end) {
    run_joint_batch(solve, batch, first, end, relax_joint_block);
}

static void store_joints(const tac_solve *solve, const tac_joint_batch *batch, uint32_t first, uint32_t end) {
    run_joint_batch(solve, batch, first, end, store_joint_block);
}
