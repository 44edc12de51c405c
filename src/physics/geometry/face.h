/* Faces as polygons in the outer frame, and the points where two faces, or two edges, press together.
 *
 * A point is named by the corner that it is, or by the two edges that cross there. So it keeps its name when
 * the faces swap roles, and when two edges go from being clipped to touching on their own. */
#pragma once

#include "physics/geometry/patch.h"
#include "physics/geometry/polytope.h"

/* Clipping adds at most one corner for each side of the other face. */
enum { TAC_FACE_CORNERS = 2 * TAC_POLYTOPE_CORNERS };

typedef enum tac_owner { TAC_OWNER_A, TAC_OWNER_B } tac_owner;

typedef struct tac_face_corner {
    tac_dvec3 position;
    uint32_t name;
    uint32_t edge; /* the label of the edge to the next corner */
} tac_face_corner;

typedef struct tac_face {
    tac_dvec3 normal; /* an outward unit vector */
    double offset;    /* of its plane from the origin, along the normal */
    int count;
    tac_face_corner corners[TAC_FACE_CORNERS]; /* anticlockwise, seen from outside */
} tac_face;

/* Of the edge between two corners of a polytope. It takes 13 bits. */
static inline uint32_t edge_label(tac_owner owner, uint32_t from, uint32_t to) {
    uint32_t low = from < to ? from : to, high = from < to ? to : from;
    return ((uint32_t)owner * TAC_POLYTOPE_CORNERS + low) * TAC_POLYTOPE_CORNERS + high;
}

static inline uint32_t name_of_corner(tac_owner owner, uint32_t corner) {
    return edge_label(owner, corner, corner) << 16 | UINT16_MAX;
}

static inline uint32_t name_of_edges(uint32_t one, uint32_t other) {
    return one < other ? one << 16 | other : other << 16 | one;
}

/* Points outwards from the edge that starts at this corner, in the face's plane. Not a unit vector. */
static inline tac_dvec3 face_side(const tac_face *face, int corner) {
    int next = corner + 1 < face->count ? corner + 1 : 0;
    return dvec3_cross(dvec3_sub(face->corners[next].position, face->corners[corner].position), face->normal);
}

static inline double face_height(const tac_face *face, tac_dvec3 point) {
    return dvec3_dot(face->normal, point) - face->offset;
}

void tac_polytope_get_face(const tac_polytope *polytope, int index, tac_owner owner, tac_face *face);

/* The face that looks most along `direction`. */
void tac_cuboid_get_face(tac_placed cuboid, tac_vec3 direction, tac_owner owner, tac_face *face);

/* Sets the patch's points: the corners of the part of `incident` that is over `reference` and within reach of
 * it, or the best four. `incident` is used up. */
void tac_press_faces(const tac_face *reference, tac_face *incident, float slop, float reach,
                     tac_patch *patch);

/* Sets the patch to the one point where two edges cross, seen along their axis. False if they end first. */
bool tac_press_edges(const tac_segment *a, const tac_segment *b, const tac_axis *axis, uint32_t name,
                     float slop, tac_patch *patch);
