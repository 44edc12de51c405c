/* An entity's surface: its shape, together with its shell while that is up, as convex pieces in one frame. */
#pragma once

#include <tactus/shell.h>

#include "physics/shells/gate.h"

enum { TAC_SURFACE_PIECES = 3 }; /* a stella, and a cuboid that sticks out of it */

typedef struct tac_surface {
    int count;
    int shell_count; /* the shell's pieces come first */
    tac_convex pieces[TAC_SURFACE_PIECES];
} tac_surface;

/* Two surfaces where they stand. */
typedef struct tac_meeting {
    tac_surface surfaces[2];
    tac_frame frames[2];
} tac_meeting;

/* Which piece of a surface was met. */
typedef struct tac_piece_label {
    uint32_t feature; /* the child or triangle, or TAC_NO_FEATURE */
    /* Tells patches apart from step to step; TAC_NONE if only their normals do. */
    uint32_t key;
    bool on_shell;
} tac_piece_label;

/* A gap between surfaces, and the piece of each that it is between. */
typedef struct tac_touch {
    tac_gap gap;
    int pieces[2];
} tac_touch;

typedef struct tac_swept_touch {
    bool touched;
    float time;
    tac_touch touch; /* if they did not touch: a distance that they are at least apart at the end */
} tac_swept_touch;

/* The surface as a toucher with that threshold meets it. */
void tac_surface_make(tac_surface *surface, const tac_convex *shape, tac_shell shell, float threshold);

static inline tac_placed meeting_piece(const tac_meeting *meeting, int side, int piece) {
    return (tac_placed){&meeting->surfaces[side].pieces[piece], &meeting->frames[side]};
}

static inline bool surfaces_are_convex(const tac_surface surfaces[2]) {
    return surfaces[0].count == 1 && surfaces[1].count == 1;
}

/* The first gap found that is within `enough`; or else, if they are farther apart, a lower bound. */
tac_touch tac_meeting_probe(const tac_meeting *meeting, tac_gate *gate, float enough, tac_vec3 hint);

/* The true distance, or the depth of the deepest two pieces. */
tac_touch tac_meeting_measure(const tac_meeting *meeting);

/* Whether this side's shell, as apart from its cuboid, is within `enough` of the other surface. */
bool tac_meeting_touches_shell(const tac_meeting *meeting, int side, tac_gate *gate, float enough);

/* The first moment of a step at which the surfaces overlap. */
tac_swept_touch tac_surfaces_sweep(const tac_surface surfaces[2], const tac_path paths[2], tac_gate *gate,
                                   tac_vec3 hint);
