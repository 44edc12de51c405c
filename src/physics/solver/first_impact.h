/* When a body's path first runs into another solid. */
#pragma once

#include "physics/contacts/pairs.h"
#include "physics/threads/crew.h"

typedef struct tac_impact {
    float time; /* 1 if there is none */
    uint32_t other;
    tac_vec3 carry; /* how far what it hit would take it along in the rest of the step */
    /* They were touching already, and this is where the body's very centre was about to go in. */
    bool at_core;
    tac_position point;
    tac_vec3 normal; /* towards the other; zero if it is not known */
} tac_impact;

/* Replaces `first` if the body on this side of the pair hits the other earlier. */
void tac_first_impact(tac_desk *desk, const tac_pair *pair, uint32_t side, tac_impact *first);
