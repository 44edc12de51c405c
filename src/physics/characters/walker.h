/* A character as one world keeps it, its command records, and the small facts that all of the mover uses. */
#pragma once

#include "physics/bodies/families.h"
#include "physics/commands/apply.h"
#include "physics/contacts/tolerances.h"

enum {
    TAC_COMMAND_SET_CHARACTER = TAC_COMMAND_FIRST_OF_CHARACTERS, /* a tac_character_def */
    TAC_COMMAND_END_CHARACTER,
    TAC_COMMAND_WALK, /* a tac_vec3 */
    TAC_COMMAND_JUMP  /* a float */
};

/* A character stops this many metres short of what it meets, so that rounding never takes it inside. */
#define TAC_SKIN 0.003F

/* A gap that is within this of the skin is left alone, or it would tremble. The two together are less than
 * TAC_SLOP, so whatever stops a character touches it. */
#define TAC_SKIN_PLAY 0.001F

/* In metres: a move this short is rounding. */
#define TAC_NO_DISTANCE 1e-4F

typedef struct tac_walker {
    tac_character character;
    uint32_t slot;
    uint32_t ground_slot; /* where its ground was last seen, or TAC_NONE */

    /* These last for one step. */
    bool stepping;
    tac_position start;
    tac_vec3 incoming; /* its velocity before the step's accelerations, which is what it hits with */
    tac_vec3 velocity; /* after them; and once it has moved, what is left of that */
    tac_vec3 sag;      /* what gravity has added */
} tac_walker;

static inline tac_walker *walker_of(const tac_physics *physics, uint32_t slot) {
    return &physics->characters.walkers.items[extras_at(physics, slot)->character];
}

static inline tac_vec3 world_up(const tac_physics *physics) {
    tac_vec3 gravity = physics->settings.gravity;
    float strength = vec3_length(gravity);
    if (strength < 1e-15F) return vec3(0, 1, 0);
    return vec3(0 - gravity.x / strength, 0 - gravity.y / strength, 0 - gravity.z / strength);
}

/* The level direction of a normal, or zero if it is all but vertical. */
static inline tac_vec3 level_direction(tac_vec3 normal, tac_vec3 up) {
    tac_vec3 level = vec3_across(normal, up);
    float length = vec3_length(level);
    return length > 1e-3F ? vec3_scale(level, 1 / length) : vec3_splat(0);
}

/* From a capsule's centre to the lower end of its core. */
static inline tac_vec3 capsule_heel(const tac_convex *capsule, tac_quat rotation, tac_vec3 up) {
    tac_vec3 arm = quat_rotate(rotation, capsule->half);
    return vec3_dot(arm, up) > 0 ? vec3_negate(arm) : arm;
}

/* How far its lowest point is below its centre. */
static inline float capsule_depth(const tac_convex *capsule, tac_quat rotation, tac_vec3 up) {
    return capsule->radius - vec3_dot(capsule_heel(capsule, rotation, up), up);
}

static inline bool blocks_character(const tac_physics *physics, uint32_t character, uint32_t other) {
    return other != character && !body_at(physics, other)->sensor &&
           tac_pairs_may_meet(physics, character, other);
}

/* The pair of a character and another body, if they touched at the end of the last step; or NULL. */
static inline const tac_pair *touching_pair(const tac_physics *physics, uint32_t character, uint32_t other) {
    const tac_pairs *pairs = &physics->pairs;
    for (uint32_t edge = body_at(physics, character)->first_edge; edge != TAC_NONE;
         edge = edge_next(pairs, edge)) {
        if (edge_other(pairs, edge) == other && edge_pair(pairs, edge)->touching)
            return edge_pair(pairs, edge);
    }
    return NULL;
}

/* The velocity of a body at a point of the world. */
static inline tac_vec3 body_velocity_at(const tac_physics *physics, uint32_t slot, tac_position point) {
    const tac_entity *entity = entity_at(physics, slot);
    tac_vec3 arm = position_offset(point, body_pivot_position(body_at(physics, slot), entity));
    return vec3_add(entity->velocity, vec3_cross(entity->angular_velocity, arm));
}

static inline void walker_leave_ground(tac_walker *walker) {
    walker->character.grounded = false;
    walker->character.ground = (tac_ground){0};
    walker->ground_slot = TAC_NONE;
}

static inline tac_convex walker_capsule(const tac_physics *physics, const tac_walker *walker) {
    return body_convex(body_at(physics, walker->slot));
}

/* With a negative gravity scale no ground holds it. */
static inline bool walker_is_pulled_up(const tac_physics *physics, const tac_walker *walker) {
    return traits_of(physics, body_at(physics, walker->slot))->gravity_scale < 0 &&
           !vec3_is_zero(physics->settings.gravity);
}

/* How far its centre moves when it gets this capsule: on the ground, so that its feet stay where they are. */
static inline tac_vec3 walker_reshape_shift(const tac_physics *physics, const tac_walker *walker,
                                            const tac_convex *capsule) {
    if (!walker->character.grounded) return vec3_splat(0);
    tac_quat rotation = entity_at(physics, walker->slot)->rotation;
    tac_vec3 up = world_up(physics);
    tac_convex old = walker_capsule(physics, walker);
    return vec3_scale(up, capsule_depth(capsule, rotation, up) - capsule_depth(&old, rotation, up));
}

static inline tac_status walker_check(const tac_physics *physics, uint32_t slot) {
    if (body_at(physics, slot)->character) return TAC_OK;
    return tac_entity_refuse(entity_at(physics, slot), TAC_ERR_WRONG_KIND, "is not a character");
}
