/* Where the capsule gets to when it tries to go somewhere: on the ground, or through the air.
 * A stride should be shorter than the radius. A longer one is as safe, but cuts corners less well. */
#pragma once

#include "physics/characters/footing.h"

typedef struct tac_stride {
    tac_vec3 place;
    tac_footing footing;
    bool blocked; /* it did not get all the way that it wanted */
} tac_stride;

/* Follows the ground by a level shift, up steps and down drops. Of the footing that it starts from, only
 * the slope is used. */
tac_stride tac_stride_walk(tac_surroundings *around, const tac_character_def *def, const tac_stride *from,
                           tac_vec3 shift);

/* Slides along whatever is in the way. The footing is what it could stand on at the end. */
tac_stride tac_stride_fly(tac_surroundings *around, tac_vec3 place, tac_vec3 shift);
