/* The character mover, as the rest of physics sees it. */
#pragma once

#include <tactus/physics.h>

#include "core/simulation.h"

typedef struct tac_characters {
    uint32_t count;
} tac_characters;

/* A tac_characters of all zeros is empty. */
void tac_characters_release(tac_characters *characters, const tac_allocator *allocator);

/* Carries out a command from TAC_COMMAND_FIRST_OF_CHARACTERS on. */
tac_status tac_characters_apply(tac_physics *physics, tac_entity *entity, const tac_command *command);

/* For a character that is despawned, or that is no longer a kinematic capsule. */
void tac_characters_remove(tac_physics *physics, uint32_t slot);

/* Before the solver, in each step: decides where each character goes. False if out of memory. */
bool tac_characters_steer(tac_physics *physics);

/* After the step's events, and before bodies fall asleep. False if out of memory. */
bool tac_characters_finish(tac_physics *physics);

uint64_t tac_characters_hash(const tac_physics *physics, uint64_t hash);
