/* The joints of one set of lanes, and the operations on their rows.
 *
 * A row is one direction in which b may move from a: along it at the anchors, or about it. The locked rows
 * come first. After them come the free rows, on which limits, motors and springs act. A joint's rows are
 * solved together. One at a time, a small body on a long arm would take thousands of passes to feel its weld.
 */
#pragma once

#include "physics/solver/kernel_bodies.h"

enum { MAX_ROWS = 6, MAX_FREE_ROWS = 2 };

/* Inlining and unrolling make a kind's layout constant. Under AddressSanitizer they would take minutes to
 * compile. Clang unrolls well unasked. */
#ifdef __SANITIZE_ADDRESS__
#define JOINT_INLINE static inline
#else
#define JOINT_INLINE TAC_ALWAYS_INLINE
#endif
#if defined(__clang__) || defined(__SANITIZE_ADDRESS__)
#define UNROLLED
#else
#define UNROLLED _Pragma("GCC unroll 6")
#endif
#define FOR_ROWS(row, first, end) UNROLLED for (int(row) = (first); (row) < (end); (row)++)

/* A constant in each copy of a kernel. Where three rows of a sort are locked, they are the world's axes. */
typedef struct row_layout {
    int linear_locks, locks, rows;
    bool free_is_linear;
    bool driven; /* its first free row may have a motor */
} row_layout;

static const row_layout LAYOUTS[TAC_JOINT_KIND_COUNT] = {
    [TAC_KIND_WELD] = {.linear_locks = 3, .locks = 6, .rows = 6},
    [TAC_KIND_HINGE] = {.linear_locks = 3, .locks = 5, .rows = 6, .driven = true},
    [TAC_KIND_POINT] = {.linear_locks = 3, .locks = 3, .rows = 3},
    [TAC_KIND_SOCKET] = {.linear_locks = 3, .locks = 3, .rows = 5},
    [TAC_KIND_SLIDER] = {.linear_locks = 2, .locks = 5, .rows = 6, .free_is_linear = true, .driven = true},
    [TAC_KIND_DISTANCE] = {.rows = 1, .free_is_linear = true, .driven = true}};

/* A linear and an angular part: of a body's motion, of b's from a's at the anchors, or of an impulse there.
 */
typedef struct lanes6 {
    lanes3 linear, angular;
} lanes6;

typedef struct joint_side {
    lanes inverse_mass;
    lanes3 inverse_inertia_diagonal, inverse_inertia_products; /* xx, yy, zz and xy, xz, yz */
    lanes3 arm;                                                /* from the pivot to where the rows act */
} joint_side;

typedef struct free_row {
    lanes position, low, high;
    lanes limit_impulse;
} free_row;

typedef struct joint_block {
    joint_side sides[2];
    lanes impulses[MAX_ROWS]; /* in all, in this sub-step */
    lanes masses[MAX_ROWS];   /* of each row while the locked rows before it hold */
    lanes yields[MAX_ROWS];   /* the inverses of those */
    lanes biases[MAX_ROWS];   /* of locked rows: the speed at which their error is to close */
    /* Below the diagonal, by rows: L, where L·D·Lᵀ gives the speed of each row for an impulse on each.
     * Between two free rows it is that speed itself, while the locks hold. */
    lanes couplings[MAX_ROWS * (MAX_ROWS - 1) / 2];
    lanes3 directions[MAX_ROWS];
    free_row free[MAX_FREE_ROWS];
    lanes motor_speed, max_motor_impulse, motor_impulse;
    lanes spring_impulse;

    /* At the start of the step. */
    lanes4 frames[2];
    lanes3 arms_in_frames[2], offset;
    lanes angle;

    lanes6 step_impulse;
} joint_block;

/* Where a kernel is in its batch. */
typedef struct joint_cursor {
    tac_joint_kind kind;
    row_layout layout;
    joint_block *block;
    const tac_joint_batch *batch;
    uint32_t first; /* lane */
} joint_cursor;

JOINT_INLINE const uint32_t *joints_of(const joint_cursor *at) {
    return at->batch->joints + at->first;
}

JOINT_INLINE const uint32_t *bodies_of(const joint_cursor *at, int side) {
    return at->batch->bodies[side] + at->first;
}

JOINT_INLINE lanes *coupling_of(const joint_cursor *at, int later, int earlier) {
    return &at->block->couplings[later * (later - 1) / 2 + earlier];
}

JOINT_INLINE bool row_is_linear(const joint_cursor *at, int row) {
    return row < at->layout.locks ? row < at->layout.linear_locks : at->layout.free_is_linear;
}

/* Which of the world's axes a row is, or −1. */
JOINT_INLINE int row_world_axis(const joint_cursor *at, int row) {
    int linear = at->layout.linear_locks, angular = at->layout.locks - linear;
    if (row < linear) return linear == 3 ? row : -1;
    return row < at->layout.locks && angular == 3 ? row - linear : -1;
}

JOINT_INLINE lanes *lanes3_part(lanes3 *v, int axis) {
    if (axis == 0) return &v->x;
    return axis == 1 ? &v->y : &v->z;
}

JOINT_INLINE lanes along_row(const joint_cursor *at, int row, lanes6 both) {
    lanes3 v = row_is_linear(at, row) ? both.linear : both.angular;
    int axis = row_world_axis(at, row);
    return axis < 0 ? lanes3_dot(at->block->directions[row], v) : *lanes3_part(&v, axis);
}

/* What impulses on the first `count` rows come to. */
JOINT_INLINE lanes6 sum_of_rows(const joint_cursor *at, const lanes *impulses, int count) {
    lanes6 sum = {lanes3_zero(), lanes3_zero()};
    FOR_ROWS(row, 0, count) {
        lanes3 *part = row_is_linear(at, row) ? &sum.linear : &sum.angular;
        int axis = row_world_axis(at, row);
        if (axis < 0) {
            *part = lanes3_add_scaled(*part, at->block->directions[row], impulses[row]);
        } else {
            *lanes3_part(part, axis) = impulses[row];
        }
    }
    return sum;
}

JOINT_INLINE lanes33 inverse_inertia_of(const joint_side *side) {
    lanes3 own = side->inverse_inertia_diagonal, off = side->inverse_inertia_products;
    return (lanes33){{own.x, off.x, off.y}, {off.x, own.y, off.z}, {off.y, off.z, own.z}};
}

JOINT_INLINE lanes3 spin_from(const joint_side *side, lanes3 moment) {
    lanes33 matrix = inverse_inertia_of(side);
    return lanes33_times(&matrix, moment);
}

/* An impulse at the anchor, as one at the pivot. */
JOINT_INLINE lanes6 about_pivot(const joint_side *side, lanes6 impulse) {
    return (lanes6){impulse.linear, lanes3_add(lanes3_cross(side->arm, impulse.linear), impulse.angular)};
}

/* A motion after an impulse at the pivot, which is added or else taken away. */
JOINT_INLINE lanes6 pushed(const joint_side *side, lanes6 motion, lanes6 impulse, bool adds) {
    lanes3 linear = lanes3_scale(impulse.linear, side->inverse_mass);
    lanes3 angular = spin_from(side, impulse.angular);
    return adds ? (lanes6){lanes3_add(motion.linear, linear), lanes3_add(motion.angular, angular)}
                : (lanes6){lanes3_sub(motion.linear, linear), lanes3_sub(motion.angular, angular)};
}

JOINT_INLINE lanes6 lanes6_sub(lanes6 a, lanes6 b) {
    return (lanes6){lanes3_sub(a.linear, b.linear), lanes3_sub(a.angular, b.angular)};
}

JOINT_INLINE lanes6 motion_at_anchor(const joint_side *side, lanes6 motion) {
    return (lanes6){lanes3_add(motion.linear, lanes3_cross(motion.angular, side->arm)), motion.angular};
}

JOINT_INLINE lanes6 gather_side(const tac_twist *twists, const joint_cursor *at, int side) {
    return (lanes6){lanes_gather(QUADS(twists, linear, bodies_of(at, side))).xyz,
                    lanes_gather(QUADS(twists, angular, bodies_of(at, side))).xyz};
}

JOINT_INLINE void scatter_side(tac_twist *twists, const joint_cursor *at, int side, lanes6 motion) {
    const uint32_t *targets = at->batch->targets[side] + at->first;
    lanes3_scatter(QUADS(twists, linear, targets), motion.linear);
    lanes3_scatter(QUADS(twists, angular, targets), motion.angular);
}

/* Each row is made this much more yielding than it is. That is more than rounding can take away in the
 * factoring, so no mass comes out negative, however long the arm. */
static const float ROW_SLACK = 4e-6F;

/* The spin that a unit of impulse along a row gives. For one of the world's axes, the zeros are left out. */
JOINT_INLINE lanes3 spin_from_row(const joint_cursor *at, int row, const joint_side *side) {
    int axis = row_world_axis(at, row);
    if (axis < 0) {
        lanes3 direction = at->block->directions[row];
        return spin_from(side, row_is_linear(at, row) ? lanes3_cross(side->arm, direction) : direction);
    }
    lanes33 inertia = inverse_inertia_of(side);
    const lanes3 columns[] = {inertia.x, inertia.y, inertia.z};
    if (!row_is_linear(at, row)) return columns[axis];
    lanes3 arm = side->arm;
    int next = (axis + 1) % 3, last = (axis + 2) % 3;
    return lanes3_sub_scaled(lanes3_scale(columns[next], *lanes3_part(&arm, last)), columns[last],
                             *lanes3_part(&arm, next));
}

/* Fills the lower triangle with the speed of each row for a unit of impulse on each. */
JOINT_INLINE void couple_rows(const joint_cursor *at, lanes speeds[MAX_ROWS][MAX_ROWS]) {
    const joint_side *a = &at->block->sides[0], *b = &at->block->sides[1];
    FOR_ROWS(row, 0, at->layout.rows) {
        lanes3 spin_a = spin_from_row(at, row, a), spin_b = spin_from_row(at, row, b);
        lanes6 response = {lanes3_add(lanes3_cross(spin_a, a->arm), lanes3_cross(spin_b, b->arm)),
                           lanes3_add(spin_a, spin_b)};
        FOR_ROWS(later, row, at->layout.rows) {
            speeds[later][row] = along_row(at, later, response);
        }
        /* Linear rows are at right angles, so the masses couple each to itself alone. */
        if (row_is_linear(at, row)) speeds[row][row] += a->inverse_mass + b->inverse_mass;
    }
}

/* Eliminates the locked rows in turn. A row that nothing can move, as between bodies that cannot turn, gets
 * no mass and drops out. */
JOINT_INLINE void factor_rows(const joint_cursor *at) {
    lanes speeds[MAX_ROWS][MAX_ROWS], slacks[MAX_ROWS];
    couple_rows(at, speeds);
    int locks = at->layout.locks, rows = at->layout.rows;
    FOR_ROWS(row, 0, rows) slacks[row] = ROW_SLACK * speeds[row][row];
    FOR_ROWS(row, 0, rows) {
        lanes yield = lanes_max(speeds[row][row], lanes_splat(0)) + slacks[row], mass = lanes_inverse(yield);
        at->block->yields[row] = yield;
        at->block->masses[row] = mass;
        FOR_ROWS(later, row + 1, rows) {
            lanes share = row < locks ? speeds[later][row] * mass : speeds[later][row];
            *coupling_of(at, later, row) = share;
            if (row >= locks) continue;
            FOR_ROWS(between, row + 1, later + 1) speeds[later][between] -= share * speeds[between][row];
        }
    }
}
