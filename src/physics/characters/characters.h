/* The character mover, as the rest of physics sees it.
 *
 * To the solver a character is a kinematic body, which would push with no limit. So the solver is shown a
 * velocity that presses on nothing, and the character really moves afterwards, among the poses that the step
 * has given to everything else. */
#pragma once

#include <tactus/character.h>

#include "core/simulation.h"
#include "physics/geometry/convex.h"

/* What a character stands on. */
typedef struct tac_ground {
    tac_id id;
    uint32_t feature;
    tac_vec3 normal; /* of the surface */
    tac_vec3 slope;  /* the normal of the plane that the capsule moves in; on an edge the two differ */
    tac_vec3 point;  /* from the capsule's centre */
} tac_ground;

/* A character's settings and all its state that lasts, but for its entity's pose and velocity. It holds no
 * pointer and no slot, so it can be copied to another world. */
typedef struct tac_character {
    tac_character_def def;
    tac_ground ground; /* zero unless it is grounded */
    tac_vec3 walk;
    tac_vec3 carried;      /* the velocity of its ground, which it keeps in the air */
    tac_vec3 steep_normal; /* of the slope that it is sliding down, or zero */
    float jump_speed;      /* of a jump that waits for the next step, or 0 */
    float grace_left;      /* seconds in which it can still jump */
    bool grounded;
    bool thrown; /* its velocity has been written, and holds for this tick */
} tac_character;

typedef struct tac_characters {
    TAC_ARRAY(struct tac_walker) walkers;

    /* Scratch. */
    TAC_ARRAY(struct tac_blow) blows;
    TAC_ARRAY(struct tac_effort) efforts;
    TAC_ARRAY(const tac_entity *) neighbours;
    TAC_ARRAY(struct tac_obstacle) obstacles;
    TAC_ARRAY(struct tac_nearby) nearby;
    TAC_ARRAY(struct tac_limit) limits;
} tac_characters;

/* A tac_characters of all zeros is empty. */
void tac_characters_release(tac_characters *characters, const tac_allocator *allocator);

/* Carries out a command from TAC_COMMAND_FIRST_OF_CHARACTERS on. */
tac_status tac_characters_apply(tac_physics *physics, tac_entity *entity, const tac_command *command);

/* Makes room for `more` characters, so that adding them cannot fail. */
bool tac_characters_reserve(tac_physics *physics, size_t more);

/* Makes a character of a solid kinematic capsule that is not one. There must be room. */
void tac_characters_add(tac_physics *physics, uint32_t slot, const tac_character *character);

/* Of a character. Valid until one is added or removed. */
const tac_character *tac_characters_read(const tac_physics *physics, uint32_t slot);

/* For a character that is despawned, or that is no longer a kinematic capsule. */
void tac_characters_remove(tac_physics *physics, uint32_t slot);

/* Call these for a character: before a velocity is written, after a teleport, and when its capsule is about
 * to be replaced by `shape`, which may move it. */
void tac_characters_note_velocity(tac_physics *physics, uint32_t slot, tac_vec3 velocity);
void tac_characters_note_teleport(tac_physics *physics, uint32_t slot);
void tac_characters_note_shape(tac_physics *physics, uint32_t slot, const tac_convex *shape);

/* Wakes the characters of a pair that is about to end, or that a command has disturbed. */
void tac_characters_note_pair(tac_physics *physics, const uint32_t slots[2]);

/* A step's three stages, which return false if out of memory. The first is before the solver. The second is
 * once all other bodies have their final poses and the trees know them, before attachments follow. The last
 * is after the step's events, before bodies fall asleep. */
bool tac_characters_steer(tac_physics *physics);
bool tac_characters_move(tac_physics *physics);
bool tac_characters_finish(tac_physics *physics);

/* Adds what characters push and weigh to the solver's forces. */
bool tac_characters_add_pulls(tac_physics *physics);

uint64_t tac_characters_hash(const tac_physics *physics, uint64_t hash);
