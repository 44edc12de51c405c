/* The regions' areas: a grid in x and z about the origin, whose outer regions have no outer edge. A region's
 * number is its column, counted from -x, plus the number of columns times its row, counted from -z. */
#pragma once

#include <math.h>

#include "support/bytes.h"

/* In metres: where an edge that is not there is taken to be. It is beyond every entity, with room to spare.
 */
#define TAC_NO_EDGE 1e9

typedef struct tac_grid {
    uint32_t columns, rows;
    double size;
} tac_grid;

/* A rectangle. Each pair is x, then z. */
typedef struct tac_area {
    double low[2], high[2];
} tac_area;

uint32_t tac_grid_region_at(const tac_grid *grid, tac_position position);
tac_area tac_grid_area(const tac_grid *grid, uint32_t region);

/* Keeps its edges within TAC_NO_EDGE. */
tac_area tac_area_grown(tac_area area, double margin);

tac_area tac_area_union(tac_area a, tac_area b);

/* Takes from `area` the smallest strip, along one of its sides, that leaves it clear of `other`. */
tac_area tac_area_clear_of(tac_area area, tac_area other);

void tac_code_area(tac_codec *codec, tac_area *area);

static inline uint32_t grid_count(const tac_grid *grid) {
    return grid->columns * grid->rows;
}

static inline tac_area area_at(tac_position position) {
    return (tac_area){{position.x, position.z}, {position.x, position.z}};
}

/* How far apart they are, along the axis on which that is most. Negative if they overlap. */
static inline double area_gap(tac_area a, tac_area b) {
    double gap = -TAC_NO_EDGE;
    for (int axis = 0; axis < 2; axis++) {
        double before = b.low[axis] - a.high[axis], after = a.low[axis] - b.high[axis];
        if (before > gap) gap = before;
        if (after > gap) gap = after;
    }
    return gap;
}

static inline bool area_contains(tac_area outer, tac_area inner) {
    return outer.low[0] <= inner.low[0] && outer.low[1] <= inner.low[1] && inner.high[0] <= outer.high[0] &&
           inner.high[1] <= outer.high[1];
}

static inline bool area_equals(tac_area a, tac_area b) {
    return area_contains(a, b) && area_contains(b, a);
}
