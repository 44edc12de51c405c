/* Searching the world with a shape, for physics's own use. The trees must be up to date. */
#pragma once

#include <tactus/physics.h>

#include "physics/history/past.h"
#include "physics/shells/surface.h"

/* Which entities a search is about. Those that are disabled or in their spawn window never are. */
typedef struct tac_search_filter {
    uint32_t mask;    /* must meet the entity's group */
    bool solids_only; /* says that `wants` refuses every sensor */
    bool (*wants)(const void *context, uint32_t slot);
    const void *context;
    float shell_threshold; /* the searcher's */
    tac_past past;         /* all zeros for the present */
} tac_search_filter;

typedef struct tac_cast {
    const tac_surface *surface; /* NULL for a ray */
    tac_position origin;
    tac_quat rotation;
    tac_vec3 direction; /* a unit vector */
    float length;
} tac_cast;

typedef struct tac_cast_hit {
    uint32_t slot;
    uint32_t feature;
    bool on_shell;
    bool from_inside; /* they overlapped from the start: the distance is 0 */
    float distance;   /* a shape's may be up to 0.1 mm past the true touch, and is never short of it */
    tac_position point;
    tac_vec3 normal; /* out of what was hit */
} tac_cast_hit;

/* Returns how long the cast should still be, or a negative number to end it. */
typedef float tac_cast_visitor(void *context, const tac_cast_hit *hit);

/* Visits each entity's first hit, in no particular order. Triangles are hit from the front only. */
void tac_cast_through(const tac_physics *physics, const tac_cast *cast, const tac_search_filter *filter,
                      tac_cast_visitor *visit, void *context);

/* The nearest hit; of equal ones, that of the smaller id. */
bool tac_cast_nearest(const tac_physics *physics, const tac_cast *cast, const tac_search_filter *filter,
                      tac_cast_hit *hit);

/* Returns false to end the search. The meeting has the searching surface on side 0 and the entity on side 1,
 * with frames relative to `origin`. */
typedef bool tac_neighbour_visitor(void *context, uint32_t slot, const tac_meeting *meeting,
                                   tac_position origin);

/* Visits each entity whose box is within `margin` of the surface's, in no particular order. */
void tac_search_around(const tac_physics *physics, const tac_surface *surface, tac_position position,
                       tac_quat rotation, float margin, const tac_search_filter *filter,
                       tac_neighbour_visitor *visit, void *context);
