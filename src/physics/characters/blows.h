/* What characters hit and are hit by in a step. Blows are gathered as they happen and dealt at its end, so
 * that a start still tells how fast the two were closing. */
#pragma once

#include "physics/characters/surroundings.h"

typedef struct tac_blow {
    tac_position point;
    tac_vec3 normal; /* out of the other body */
    float speed;     /* at which they were closing */
    float impulse;   /* that stopped them */
    uint32_t character, other;
    uint32_t feature;
    uint32_t order;
    bool on_shell;
    bool owed; /* the other body is dynamic, and has yet to get the impulse */
} tac_blow;

/* What a character pushes or weighs on a dynamic body, spread evenly over one step. Given all at once, it
 * would make a crate creep that friction should hold. */
typedef struct tac_effort {
    tac_push impulse;
    uint32_t slot;
} tac_effort;

/* The part of their closing speed that the character loses when they collide. The other loses the rest. */
float tac_blows_share(const tac_surroundings *around, tac_position point, const tac_nearby *touch);

/* Where a touch pushes, with the capsule at `place`. */
tac_position tac_blows_push_point(const tac_surroundings *around, tac_vec3 place, const tac_nearby *touch);

void tac_blows_add(tac_surroundings *around, tac_position point, const tac_nearby *touch, float speed,
                   bool owed);

/* Reports the hardest blow between each two bodies, and gives the impulse that it owes. False if out of
 * memory. */
bool tac_blows_deal(tac_physics *physics);
