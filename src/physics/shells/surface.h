/* An entity's surface: its shape, together with its shell while that is up, as convex pieces in one frame. */
#pragma once

#include <tactus/shell.h>

#include "physics/shapes/shapes.h"
#include "physics/shells/gate.h"

enum { TAC_SURFACE_PIECES = 3 }; /* a stella, and a cuboid that sticks out of it */

typedef struct tac_surface {
    const tac_geometry *geometry; /* if it has one, that holds the pieces, and the count here is 0 */
    int count;
    int shell_count; /* the shell's pieces come first */
    tac_convex pieces[TAC_SURFACE_PIECES];
} tac_surface;

/* Two surfaces where they stand. They are never both made of triangles. */
typedef struct tac_meeting {
    tac_surface surfaces[2];
    tac_frame frames[2];
    bool by_travel; /* any overlap came from their moving together, not from being put there */
} tac_meeting;

/* Which piece of a surface was met. */
typedef struct tac_piece_label {
    uint32_t feature; /* the child or triangle, or TAC_NO_FEATURE */
    /* Tells patches apart from step to step; TAC_NONE if only their normals do. */
    uint32_t key;
    bool on_shell;
} tac_piece_label;

/* Puts a shell around a surface that is one cuboid, as a toucher with that threshold meets it. */
void tac_surface_add_shell(tac_surface *surface, tac_shell shell, float threshold);

static inline tac_surface surface_of_piece(tac_convex convex) {
    return (tac_surface){.count = 1, .pieces = {convex}};
}

/* A box around the surface's core, in its own axes; and the radius around that. */
typedef struct tac_surface_bounds {
    tac_vec3 centre, half;
    float radius;
} tac_surface_bounds;

tac_surface_bounds tac_surface_bounds_of(const tac_surface *surface);

static inline tac_piece_label surface_label(const tac_surface *surface, int piece) {
    return (tac_piece_label){TAC_NO_FEATURE, (uint32_t)piece, piece < surface->shell_count};
}

static inline tac_placed meeting_piece(const tac_meeting *meeting, int side, int piece) {
    return (tac_placed){&meeting->surfaces[side].pieces[piece], &meeting->frames[side]};
}

static inline bool surfaces_are_convex(const tac_surface surfaces[2]) {
    return surfaces[0].count == 1 && surfaces[1].count == 1;
}
