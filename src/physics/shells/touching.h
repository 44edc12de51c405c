/* Whether, where and when two surfaces touch. */
#pragma once

#include "physics/shells/surface.h"

/* A gap between surfaces, and the piece of each that it is between. */
typedef struct tac_touch {
    tac_gap gap;
    tac_piece_label labels[2];
} tac_touch;

typedef struct tac_swept_touch {
    bool touched;
    float time;
    tac_touch touch; /* if they did not touch: a distance that they are at least apart at the end */
} tac_swept_touch;

/* How to look. */
typedef struct tac_inquiry {
    tac_gate *gate;
    tac_vec3 hint;        /* a guess at the normal, or zero */
    bool describes;       /* a touch must have its normal and points, however deep it is */
    bool expects_overlap; /* so a quick proof of one is worth a try */

    /* For sweeps. */
    float tolerance; /* how much travel, in metres, the answer may be late by */
    float until;
    bool fronts_only; /* side 1's triangles are not met from behind */
} tac_inquiry;

/* The first gap found that is within `enough`; or else, if they are farther apart, a lower bound. */
tac_touch tac_meeting_probe(const tac_meeting *meeting, const tac_inquiry *inquiry, float enough);

/* The true distance, or the depth of the deepest two pieces. */
tac_touch tac_meeting_measure(const tac_meeting *meeting);

/* Whether this side's shell, as apart from its cuboid, is within `enough` of the other surface. */
bool tac_meeting_touches_shell(const tac_meeting *meeting, int side, tac_gate *gate, float enough);

/* The first moment of a step at which the surfaces overlap. */
tac_swept_touch tac_surfaces_sweep(const tac_surface surfaces[2], const tac_path paths[2],
                                   const tac_inquiry *inquiry);
