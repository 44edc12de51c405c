/* The joints' part of the hash of all that steers the future. */
#include "support/hash.h"

#include "physics/joints/graph.h"

static uint64_t hash_spec(uint64_t hash, const tac_joint_spec *spec) {
    const float numbers[] = {spec->spring.frequency, spec->spring.damping_ratio, spec->length,
                             spec->swing_limit,      spec->motor.speed,          spec->motor.max_force,
                             spec->limits.low,       spec->limits.high,          spec->angle,
                             spec->break_force,      spec->break_torque};
    for (size_t i = 0; i < TAC_COUNT_OF(numbers); i++) hash = hash_float(hash, numbers[i]);
    for (int side = 0; side < 2; side++) {
        hash = hash_id(hash, spec->entities[side]);
        hash = hash_quat(hash_vec3(hash, spec->anchors[side]), spec->frames[side]);
    }
    return hash_word(hash_word(hash_id(hash, spec->id), spec->type), spec->limited);
}

static uint64_t hash_impulses(uint64_t hash, const tac_joint_impulses *impulses) {
    hash = hash_float(hash_vec3(hash, impulses->linear_lock), impulses->limit);
    hash = hash_float(hash_vec3(hash, impulses->angular_lock), impulses->swing);
    hash = hash_float(hash_vec3(hash, impulses->step_linear), impulses->motor);
    return hash_float(hash_vec3(hash, impulses->step_angular), impulses->spring);
}

uint64_t tac_joints_hash(const tac_physics *physics, uint64_t hash) {
    const tac_joints *joints = &physics->joints;
    if (joints->ever_added == 0) return hash;
    for (uint32_t index = 1; index < joints->records.count; index++) {
        const tac_joint *joint = joint_at(physics, index);
        if (joint->slots[0] == TAC_NONE) continue;
        hash = hash_impulses(hash_spec(hash, &joint->spec), &joint->impulses);
        hash = hash_word(hash_word(hash_word(hash, joint->active), joint->next[0]), joint->next[1]);
    }
    return hash_word(hash, joints->ever_added);
}
