/* Checking a heightfield and building it. */
#include "physics/shapes/heightfield.h"

#include <string.h>
#include <tactus/limits.h>

#include "physics/shapes/allocate.h"
#include "physics/shapes/triangles.h"
#include "support/error.h"
#include "support/float_mode.h"
#include "support/memory.h"

_Static_assert(TAC_MAX_TRIANGLES <= 1 << TAC_HEIGHTFIELD_LEVELS, "a long heightfield needs more levels");

static const tac_height_range NO_HEIGHTS = {FLT_MAX, -FLT_MAX};

static tac_status check_cell(float size, size_t samples, const char *name) {
    if (!tac_check_range(size, TAC_MIN_SIZE, TAC_MAX_SIZE, name)) return TAC_ERR_ARGUMENT;
    float extent = size * (float)(samples - 1);
    if (extent <= TAC_MAX_SIZE) return TAC_OK;
    return tac_fail(TAC_ERR_ARGUMENT, "%s: %zu cells of %g m reach %.7g m, and the limit is %g", name,
                    samples - 1, (double)size, (double)extent, (double)TAC_MAX_SIZE);
}

static tac_status check_heightfield(const tac_geometry_view *given) {
    size_t columns = given->columns, rows = given->rows;
    if (columns < 2 || rows < 2) {
        return tac_fail(TAC_ERR_ARGUMENT,
                        "heights: there must be at least 2 rows of 2 columns, not %zu of %zu", rows, columns);
    }
    if (columns - 1 > TAC_MAX_TRIANGLES / 2 / (rows - 1)) {
        return tac_fail(TAC_ERR_ARGUMENT, "heights: %zu rows of %zu columns make more than %d triangles",
                        rows, columns, TAC_MAX_TRIANGLES);
    }
    TAC_TRY(check_cell(given->cell_x, columns, "cell_x"));
    TAC_TRY(check_cell(given->cell_z, rows, "cell_z"));
    if (!tac_check_given(given->heights, "heights")) return TAC_ERR_ARGUMENT;
    for (size_t i = 0; i < columns * rows; i++) {
        if (tac_check_range(given->heights[i], -TAC_MAX_SIZE, TAC_MAX_SIZE, "")) continue;
        return tac_fail(TAC_ERR_ARGUMENT, "heights[%zu][%zu]%s", i / columns, i % columns, tac_last_error());
    }
    return TAC_OK;
}

/* How many blocks of a level lie along this many samples, with the empty one. */
static uint32_t blocks_along(size_t samples, uint32_t level) {
    return (uint32_t)((samples - 2) >> level) + 2;
}

static size_t blocks_in(const tac_geometry_view *view, uint32_t level) {
    return (size_t)blocks_along(view->columns, level) * blocks_along(view->rows, level);
}

static uint32_t top_level(const tac_geometry_view *view) {
    size_t last_cell = (view->columns > view->rows ? view->columns : view->rows) - 2;
    uint32_t level = 0;
    while (last_cell >> level > 1) level++;
    return level;
}

static size_t size_of_heightfield(const tac_geometry_view *view) {
    size_t size = sizeof(tac_heightfield) + view->columns * view->rows * sizeof(float);
    for (uint32_t level = top_level(view); level > 0; level--) {
        size += blocks_in(view, level) * sizeof(tac_height_range);
    }
    return size;
}

static tac_height_range range_union(tac_height_range a, tac_height_range b) {
    return (tac_height_range){float_min(a.low, b.low), float_max(a.high, b.high)};
}

static tac_height_range range_of_block(const tac_heightfield *field, uint32_t level, uint32_t column,
                                       uint32_t row) {
    if (level > 0) return field->levels[level].blocks[row * field->levels[level].stride + column];
    const float *near = heightfield_sample(field, column, row),
                *far = heightfield_sample(field, column, row + 1);
    return (tac_height_range){float_min(float_min(near[0], near[1]), float_min(far[0], far[1])),
                              float_max(float_max(near[0], near[1]), float_max(far[0], far[1]))};
}

/* Fills a level from the one below. */
static void build_level(tac_heightfield *field, uint32_t level, tac_height_range *blocks) {
    const tac_geometry_view *view = &field->geometry.view;
    uint32_t stride = blocks_along(view->columns, level), below = level - 1;
    field->levels[level] = (tac_height_level){blocks, stride};
    for (size_t i = 0; i < blocks_in(view, level); i++) blocks[i] = NO_HEIGHTS;
    for (uint32_t row = 0; row + 1 < blocks_along(view->rows, below); row++) {
        for (uint32_t column = 0; column + 1 < blocks_along(view->columns, below); column++) {
            tac_height_range *block = &blocks[row / 2 * stride + column / 2];
            *block = range_union(*block, range_of_block(field, below, column, row));
        }
    }
}

static void measure_heightfield(tac_heightfield *field) {
    double cell_x = field->geometry.view.cell_x, cell_z = field->geometry.view.cell_z, reach_squared = 0;
    tac_height_range all = NO_HEIGHTS;
    for (uint32_t row = 0; row <= field->cells_z; row++) {
        for (uint32_t column = 0; column <= field->cells_x; column++) {
            float height = *heightfield_sample(field, column, row);
            all = range_union(all, (tac_height_range){height, height});
            double squared = dvec3_length_squared((tac_dvec3){column * cell_x, height, row * cell_z});
            if (squared > reach_squared) reach_squared = squared;
        }
    }
    field->bounds = (tac_box){
        {0, all.low, 0}, {round_up(field->cells_x * cell_x), all.high, round_up(field->cells_z * cell_z)}};
    tac_triangles_set_bounds(&field->geometry, field->bounds, reach_squared);
}

static void build_heightfield(tac_heightfield *field, const tac_geometry_view *given) {
    size_t sample_count = given->columns * given->rows;
    field->geometry.view = *given;
    field->geometry.view.heights = memcpy(field->heights, given->heights, sample_count * sizeof(float));
    field->cells_x = (uint32_t)given->columns - 1;
    field->cells_z = (uint32_t)given->rows - 1;
    while (field->cells_x >> field->column_bits) field->column_bits++;
    field->cells_per_metre_x = 1 / given->cell_x;
    field->cells_per_metre_z = 1 / given->cell_z;
    tac_vec3 across = {field->cells_per_metre_x, 0, field->cells_per_metre_z};
    field->diagonal_x = across.x / vec3_length(across);
    field->diagonal_z = across.z / vec3_length(across);

    tac_height_range *blocks = (tac_height_range *)(field->heights + sample_count);
    for (uint32_t level = 1; level <= top_level(given); level++) {
        build_level(field, level, blocks);
        blocks += blocks_in(given, level);
    }
    measure_heightfield(field);
}

static void destroy_heightfield(tac_geometry *geometry) {
    tac_allocator allocator = geometry->allocator;
    tac_release(&allocator, geometry, size_of_heightfield(&geometry->view));
}

static tac_status create_heightfield(const tac_allocator *allocator, const tac_geometry_view *given,
                                     tac_geometry **geometry) {
    TAC_TRY(check_heightfield(given));
    tac_heightfield *field = tac_geometry_allocate(allocator, size_of_heightfield(given),
                                                   TAC_SHAPE_HEIGHTFIELD, destroy_heightfield);
    if (!field) return TAC_ERR_MEMORY;
    build_heightfield(field, given);
    *geometry = &field->geometry;
    return TAC_OK;
}

tac_status tac_geometry_create_heightfield(const tac_allocator *allocator, const float *heights,
                                           size_t columns, size_t rows, float cell_x, float cell_z,
                                           tac_geometry **geometry) {
    if (!tac_check_given(geometry, "geometry")) return TAC_ERR_ARGUMENT;
    *geometry = NULL;
    tac_geometry_view given = {
        .heights = heights, .columns = columns, .rows = rows, .cell_x = cell_x, .cell_z = cell_z};
    tac_float_mode mode = tac_float_mode_enter();
    tac_status status = create_heightfield(allocator, &given, geometry);
    tac_float_mode_leave(mode);
    return status;
}
