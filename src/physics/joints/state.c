/* Measuring joints, for a game that asks and to break those that are overloaded. */
#include "physics/joints/state.h"

#include "physics/contacts/touches.h"
#include "physics/joints/graph.h"
#include "physics/math/trigonometry.h"

/* One side of a joint, in the world. */
typedef struct joint_end {
    tac_position anchor, pivot;
    tac_quat frame;
    tac_vec3 axis;
    const tac_entity *entity;
} joint_end;

static joint_end end_of(const tac_physics *physics, const tac_joint *joint, int side) {
    const tac_entity *entity = entity_at(physics, joint->slots[side]);
    tac_quat frame = quat_multiply(entity->rotation, joint->spec.frames[side]);
    return (joint_end){
        .anchor = position_add(entity->position, quat_rotate(entity->rotation, joint->spec.anchors[side])),
        .pivot = body_pivot_position(body_at(physics, joint->slots[side]), entity),
        .frame = frame,
        .axis = quat_rotate(frame, vec3(1, 0, 0)),
        .entity = entity};
}

static tac_vec3 velocity_at(const joint_end *end, tac_position point) {
    tac_vec3 arm = position_offset(point, end->pivot);
    return vec3_add(end->entity->velocity, vec3_cross(end->entity->angular_velocity, arm));
}

/* From −π to π: the angle of a rotation whose half has this sine and cosine, or any multiple of both. */
static float angle_from_half(float sine, float cosine) {
    if (sine * sine + cosine * cosine < 1e-12F) return 0;
    return tac_turn_between((tac_quat){0, 0, 0, 1}, quat_normalise((tac_quat){sine, 0, 0, cosine})).x;
}

static void measure_turning(const tac_joint_spec *spec, const joint_end *a, const joint_end *b,
                            tac_joint_state *state) {
    tac_quat q = quat_multiply(quat_inverse(a->frame), b->frame);
    float twist = angle_from_half(q.x, q.w);
    float turns = TAC_ROUND((joint_angle_nearby(spec) - twist) / (2 * TAC_PI));
    state->position = twist + turns * (2 * TAC_PI);

    tac_vec3 spin = vec3_sub(b->entity->angular_velocity, a->entity->angular_velocity);
    float alignment = 1 + vec3_dot(a->axis, b->axis);
    if (alignment > 1e-6F) state->speed = vec3_dot(spin, vec3_add(a->axis, b->axis)) / alignment;
    if (spec->type == TAC_JOINT_BALL) {
        state->swing = angle_from_half(sqrtf(q.y * q.y + q.z * q.z), sqrtf(q.x * q.x + q.w * q.w));
    }
}

tac_joint_state tac_joint_measure(const tac_physics *physics, const tac_joint *joint) {
    const tac_joint_spec *spec = &joint->spec;
    joint_end a = end_of(physics, joint, 0), b = end_of(physics, joint, 1);
    float rate = (float)physics->settings.step_rate;
    tac_joint_state state = {.a = spec->entities[0],
                             .b = spec->entities[1],
                             .anchor_a = a.anchor,
                             .anchor_b = b.anchor,
                             .force = vec3_scale(joint->impulses.step_linear, rate),
                             .torque = vec3_scale(joint->impulses.step_angular, rate),
                             .type = spec->type};
    tac_vec3 gap = position_offset(b.anchor, a.anchor), velocity = velocity_at(&b, b.anchor);
    if (spec->type == TAC_JOINT_SLIDER) {
        state.position = vec3_dot(gap, a.axis);
        state.speed = vec3_dot(vec3_sub(velocity, velocity_at(&a, b.anchor)), a.axis);
    } else if (spec->type == TAC_JOINT_DISTANCE) {
        state.position = vec3_length(gap);
        float parting = vec3_dot(vec3_sub(velocity, velocity_at(&a, a.anchor)), gap);
        state.speed = state.position > 0 ? parting / state.position : 0;
    } else if (spec->type != TAC_JOINT_FIXED) {
        measure_turning(spec, &a, &b, &state);
    }
    return state;
}

/* In double, because the square of the heaviest bodies' impulses overflows a float. */
static float size_of(tac_vec3 impulse) {
    double x = impulse.x, y = impulse.y, z = impulse.z;
    return (float)sqrt(x * x + y * y + z * z);
}

static bool exceeds(tac_vec3 impulse, float rating, float step) {
    return rating > 0 && size_of(impulse) > rating * step;
}

static bool report_break(tac_physics *physics, const tac_joint *joint) {
    tac_moment moment = {schedule_time(&physics->schedule, 1), TAC_IN_A_STEP};
    tac_event *event = tac_report_event(physics, TAC_EVENT_JOINT_BROKEN, joint->slots, NULL, moment);
    if (!event) return false;
    event->joint = joint->spec.id;
    event->point = end_of(physics, joint, 0).anchor;
    event->impulse = size_of(joint->impulses.step_linear);
    return true;
}

bool tac_joints_break(tac_physics *physics) {
    if (physics->joints.breakable_count == 0) return true;
    const tac_indices *active = &physics->joints.active;
    float step = physics->schedule.step_seconds;
    /* Backwards, because the last joint takes the place of one that is removed. */
    for (uint32_t i = active->count; i-- > 0;) {
        tac_joint *joint = joint_at(physics, active->items[i]);
        if (exceeds(joint->impulses.step_linear, joint->spec.break_force, step) ||
            exceeds(joint->impulses.step_angular, joint->spec.break_torque, step)) {
            if (!report_break(physics, joint)) return false;
            tac_joints_remove(physics, joint);
        }
    }
    return true;
}
