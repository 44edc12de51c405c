/* Geometry to test with. Each function gives a new shape, which the caller holds until `place` takes it. */
#pragma once

#include "physics/support/rig.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Spawns a body, and releases its geometry. */
tac_id place(rig sim, body made);
tac_id place_level(rig sim, tac_shape shape);
body smooth(body made);
body turned(body made, tac_quat rotation);

tac_child child(tac_shape shape, double x, double y, double z);
tac_shape compound(const tac_child *children, size_t count);
tac_shape box_hull(tac_vec3 half, tac_vec3 centre);
/* Twelve-sided, upright, and about its centre. */
tac_shape drum(double half_height, double radius);
/* A top of 1.2 by 0.8 m, whose middle is at the origin, on legs that end 0.5 m below that. */
tac_shape table(void);

/* A point of an outline, seen along z. The mesh faces up where x rises. */
typedef struct bend {
    double x, y;
} bend;

/* Draws outlines out from z = −`half_depth` to `half_depth`, in strips. A point given twice ends one outline
 * and starts another, which is cut differently, so that the two share no corners. */
tac_shape extruded(const bend *outline, size_t count, double half_depth, int strips);

/* From the origin: `samples` on each side, `cell` apart. */
tac_shape terrain(size_t samples, double cell, double (*height)(double x, double z));

/* Level floors, at y = 0, that reach at least from (0, 0, 0) to (24, 0, 4). */
typedef enum floor_kind {
    FLOOR_MESH,
    FLOOR_FINE_MESH,
    FLOOR_UNWELDED_MESH,
    FLOOR_HEIGHTFIELD,
    FLOOR_TILES,
    FLOOR_OVERLAPPING_TILES,
    FLOOR_HULL_TILES,
    FLOOR_KINDS
} floor_kind;

tac_shape floor_of(floor_kind kind);

/* Things whose lowest point is 0.3 m below their position. */
typedef enum thing_kind {
    THING_BALL,
    THING_CAPSULE,
    THING_BOX,
    THING_DRUM,
    THING_TWO_BOXES,
    THING_KINDS
} thing_kind;

tac_shape thing_of(thing_kind kind);

double speed_of(rig sim, tac_id id);
double spin_rate_of(rig sim, tac_id id);
