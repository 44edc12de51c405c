/* Whether a character can stand where it is, and on what. */
#pragma once

#include "physics/characters/surroundings.h"

typedef struct tac_footing {
    bool found;
    bool on_ledge; /* it hangs by its round end on the edge of a step, which is too steep to be ground */
    tac_nearby touch;
    tac_vec3 normal, slope; /* as in tac_ground */
} tac_footing;

/* What lets a character that is already walking stand on ledges. Heights are along up, from the origin. */
typedef struct tac_ledge_rules {
    tac_vec3 heading; /* level; zero if it stands still */
    float highest;    /* of a ledge that it may go onto */
    float deepest;    /* how far under its feet the next tread may be, of a ledge that it is leaving */
} tac_ledge_rules;

/* `ledges` is NULL for a character that comes from the air, which must land on proper ground. */
tac_footing tac_footing_find(tac_surroundings *around, tac_vec3 place, const tac_ledge_rules *ledges);

/* The direction in which the capsule would slide down what it touches, times the sine of that incline. */
tac_vec3 tac_footing_downhill(tac_surroundings *around, tac_vec3 place);
