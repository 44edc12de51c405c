#include "cluster/region/grid.h"

static double line_at(const tac_grid *grid, uint32_t line, uint32_t cell_count) {
    if (line == 0) return -TAC_NO_EDGE;
    return line == cell_count ? TAC_NO_EDGE : (line - cell_count / 2.0) * grid->size;
}

/* By the same lines as the areas, so that rounding cannot make the two disagree. */
static uint32_t cell_at(const tac_grid *grid, double coordinate, uint32_t cell_count) {
    uint32_t cell = 0;
    while (cell + 1 < cell_count && coordinate >= line_at(grid, cell + 1, cell_count)) cell++;
    return cell;
}

uint32_t tac_grid_region_at(const tac_grid *grid, tac_position position) {
    return cell_at(grid, position.x, grid->columns) + cell_at(grid, position.z, grid->rows) * grid->columns;
}

tac_area tac_grid_area(const tac_grid *grid, uint32_t region) {
    uint32_t column = region % grid->columns, row = region / grid->columns;
    return (tac_area){{line_at(grid, column, grid->columns), line_at(grid, row, grid->rows)},
                      {line_at(grid, column + 1, grid->columns), line_at(grid, row + 1, grid->rows)}};
}

tac_area tac_area_grown(tac_area area, double margin) {
    for (int axis = 0; axis < 2; axis++) {
        area.low[axis] = fmax(area.low[axis] - margin, -TAC_NO_EDGE);
        area.high[axis] = fmin(area.high[axis] + margin, TAC_NO_EDGE);
    }
    return area;
}

tac_area tac_area_union(tac_area a, tac_area b) {
    for (int axis = 0; axis < 2; axis++) {
        a.low[axis] = fmin(a.low[axis], b.low[axis]);
        a.high[axis] = fmax(a.high[axis], b.high[axis]);
    }
    return a;
}

tac_area tac_area_clear_of(tac_area area, tac_area other) {
    if (area_gap(area, other) >= 0) return area;
    tac_area best = area;
    double narrowest = HUGE_VAL;
    for (int side = 0; side < 4; side++) {
        int axis = side / 2;
        double width = side % 2 ? area.high[axis] - other.low[axis] : other.high[axis] - area.low[axis];
        if (width >= narrowest) continue;
        narrowest = width;
        best = area;
        if (side % 2) {
            best.high[axis] = other.low[axis];
        } else {
            best.low[axis] = other.high[axis];
        }
    }
    return best;
}

void tac_code_area(tac_codec *codec, tac_area *area) {
    for (int axis = 0; axis < 2; axis++) {
        tac_code_double(codec, &area->low[axis], TAC_NO_EDGE, "area");
        tac_code_double(codec, &area->high[axis], TAC_NO_EDGE, "area");
    }
}
