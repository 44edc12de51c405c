/* Physics's part of an entity's durable record. It holds no slot, and counts ticks from the present one, so
 * it means the same in any world. What the solver has cached is not in it. */
#pragma once

#include "physics/physics.h"

/* As `rest_steps`: it is not awake. */
#define TAC_AT_REST UINT32_MAX

typedef struct tac_body_record {
    tac_collider_def collider; /* with what is left of its spawn window and of ignoring its source */
    uint32_t rest_steps;

    tac_vec3 local_position; /* of an attachment */
    tac_quat local_rotation;

    tac_shell settling_shell; /* or none */
    uint32_t settle_after;

    bool has_move, has_force, is_character;
    tac_position target_position;
    tac_quat target_rotation;
    tac_push force, owed;
    tac_character character;
} tac_body_record;

/* A pair that touches or is in its grace, seen from one of its entities. */
typedef struct tac_touch_record {
    tac_id entity;
    tac_id other, other_parent;
    uint32_t other_tag, other_incarnation;
    uint32_t grace;   /* ticks left */
    tac_reason cause; /* for which a command of this tick has parted them, if one has */
    bool touching, open, sensor, reached_body;
    bool on_shell, on_other_shell;
} tac_touch_record;

/* Codes a body's record, and then the transfer's touches and joints: a writer all that are there, and a
 * reader adds to them. Both check all that does not depend on a world. */
void tac_code_body(tac_physics *physics, tac_codec *codec, tac_id id, tac_body_record *record);

/* The parts of that, for a snapshot, which lists each contact and joint once. */
void tac_code_body_alone(tac_physics *physics, tac_codec *codec, tac_body_record *record);
void tac_code_joint(tac_codec *codec, tac_joint_spec *spec);

/* The record of a body that has been seen. The parts that it does not have are left as they were. */
void tac_record_body(const tac_physics *physics, uint32_t slot, tac_body_record *record);

/* Give a body that has adopted a record's collider the rest: what it is, and what is under way. */
void tac_record_restore_extras(tac_physics *physics, uint32_t slot, const tac_body_record *record);
void tac_record_restore_motion(tac_physics *physics, uint32_t slot, const tac_body_record *record);

void tac_code_character_def(tac_codec *codec, tac_character_def *def);

static inline uint32_t ticks_left(const tac_physics *physics, uint64_t until) {
    return until > physics->schedule.tick ? (uint32_t)(until - physics->schedule.tick) : 0;
}

/* The shell around that shape, or none. */
void tac_code_shell(tac_codec *codec, tac_shell *shell, const tac_shape *shape);
