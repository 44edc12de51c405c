#include "physics/support/joint_rig.h"

tac_joint_def joint_of(tac_joint_type type, tac_id a, tac_id b, tac_position anchor) {
    tac_joint_def def = tac_joint_def_default();
    def.type = type;
    def.a = a;
    def.b = b;
    def.anchor = anchor;
    def.axis = vec(0, 0, 1);
    return def;
}

tac_joint_def distance_joint(tac_id a, tac_id b, tac_position anchor, tac_position anchor_b) {
    tac_joint_def def = joint_of(TAC_JOINT_DISTANCE, a, b, anchor);
    def.anchor_b = anchor_b;
    return def;
}

tac_joint_def with_limits(tac_joint_def def, double low, double high) {
    def.limited = true;
    def.limits = (tac_joint_limits){(float)low, (float)high};
    return def;
}

tac_joint_def with_motor(tac_joint_def def, double speed, double max_force) {
    def.motor = (tac_joint_motor){(float)speed, (float)max_force};
    return def;
}

tac_id join(rig sim, tac_joint_def def) {
    tac_id id;
    EXPECT_OK(tac_physics_add_joint(sim.physics, &def, &id));
    return id;
}

tac_joint_state joint_state(rig sim, tac_id joint) {
    tac_joint_state state;
    EXPECT_OK(tac_physics_read_joint(sim.physics, joint, &state, sizeof state));
    return state;
}

bool joint_exists(rig sim, tac_id joint) {
    tac_joint_state state;
    return tac_physics_read_joint(sim.physics, joint, &state, sizeof state) != TAC_ERR_UNKNOWN_JOINT;
}

double length_of(tac_vec3 v) {
    return hypot(hypot((double)v.x, (double)v.y), (double)v.z);
}

double joint_gap(rig sim, tac_id joint) {
    tac_joint_state state = joint_state(sim, joint);
    tac_position a = state.anchor_a, b = state.anchor_b;
    return length_of(vec(b.x - a.x, b.y - a.y, b.z - a.z));
}

tac_id spawn_hook(rig sim, tac_position position) {
    return spawn(sim, static_solid(ball(0.01), position));
}

/* A capsule that hangs from an earlier one: by a hinge if it has no swing. */
typedef struct limb {
    double x, y, half_height, radius;
    double anchor_x, anchor_y, swing;
    int parent;
    bool level;
} limb;

static const limb LIMBS[RAGDOLL_BODIES] = {{0, 1.00, 0.08, 0.12, 0, 0, 0, 0, true},            /* pelvis */
                                           {0, 1.33, 0.08, 0.14, 0, 1.12, 0.5, 0, false},      /* chest */
                                           {0, 1.70, 0.02, 0.10, 0, 1.57, 0.6, 1, false},      /* head */
                                           {0.34, 1.45, 0.10, 0.05, 0.18, 1.45, 1.4, 1, true}, /* arms */
                                           {0.64, 1.45, 0.10, 0.04, 0.49, 1.45, 0, 3, true},
                                           {-0.34, 1.45, 0.10, 0.05, -0.18, 1.45, 1.4, 1, true},
                                           {-0.64, 1.45, 0.10, 0.04, -0.49, 1.45, 0, 5, true},
                                           {0.11, 0.68, 0.14, 0.07, 0.11, 0.90, 1.0, 0, false}, /* legs */
                                           {0.11, 0.23, 0.17, 0.06, 0.11, 0.46, 0, 7, false},
                                           {-0.11, 0.68, 0.14, 0.07, -0.11, 0.90, 1.0, 0, false},
                                           {-0.11, 0.23, 0.17, 0.06, -0.11, 0.46, 0, 9, false}};

static tac_joint_def limb_joint(const limb *part, tac_id parent, tac_id child, tac_position feet) {
    tac_position anchor = at(feet.x + part->anchor_x, feet.y + part->anchor_y, feet.z);
    if (part->swing == 0) {
        tac_joint_def hinge = with_limits(joint_of(TAC_JOINT_HINGE, parent, child, anchor), 0, 2.4);
        hinge.axis = part->level ? vec(0, -part->x, 0) : vec(1, 0, 0);
        return hinge;
    }
    tac_joint_def socket = with_limits(joint_of(TAC_JOINT_BALL, parent, child, anchor), -0.5, 0.5);
    socket.axis = part->level ? vec(1, 0, 0) : vec(0, 1, 0);
    socket.swing_limit = (float)part->swing;
    return socket;
}

ragdoll spawn_ragdoll(rig sim, tac_position feet, tac_vec3 velocity) {
    ragdoll doll;
    for (int i = 0; i < RAGDOLL_BODIES; i++) {
        const limb *part = &LIMBS[i];
        tac_position position = at(feet.x + part->x, feet.y + part->y, feet.z);
        body made = moving(dynamic_solid(capsule(part->half_height, part->radius), position), velocity);
        if (part->level) made.entity.rotation = turn_about(vec(0, 0, 1), PI / 2);
        made.collider.angular_damping = 1; /* or a head that hangs free would swing on */
        doll.bodies[i] = spawn(sim, made);
        if (i == 0) continue;
        doll.joints[i - 1] = join(sim, limb_joint(part, doll.bodies[part->parent], doll.bodies[i], feet));
    }
    return doll;
}
