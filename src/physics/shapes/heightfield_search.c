/* Finding a heightfield's triangles by region and by ray.
 *
 * A cell's first triangle has its right angle at the cell's first corner, and the second at the opposite one.
 * Each lists that corner first, then the one along z from it, then the one along x. */
#include "physics/shapes/heightfield_walk.h"
#include "physics/shapes/triangle_ray.h"
#include "physics/shapes/triangles.h"

/* Up to this many cells under a region that stands still, looking at each is quicker than a walk. */
enum { MOST_SCANNED_CELLS = 25 };

/* A triangle, by the sample at its right angle and the way to its other corners. */
typedef struct half_cell {
    int32_t column, row;
    int32_t way; /* 1 for a cell's first triangle, −1 for its second */
    uint32_t feature;
} half_cell;

static half_cell half_of(const tac_heightfield *field, tac_cell cell, uint32_t second) {
    return (half_cell){(int32_t)(cell.column + second), (int32_t)(cell.row + second), second ? -1 : 1,
                       heightfield_first_feature(field, cell.column, cell.row) + second};
}

static float height_at(const tac_heightfield *field, int32_t column, int32_t row) {
    return *heightfield_sample(field, (uint32_t)column, (uint32_t)row);
}

static tac_dvec3 point_at(const tac_heightfield *field, int32_t column, int32_t row) {
    return (tac_dvec3){column * (double)field->geometry.view.cell_x, height_at(field, column, row),
                       row * (double)field->geometry.view.cell_z};
}

/* The normals of a triangle and of those across its three edges, made side by side. A triangle's normal is
 * the same to the bit in whichever lane it is made. */
TAC_ALWAYS_INLINE void set_normals(tac_triangle *triangle, const tac_heightfield *field, half_cell half) {
    int32_t column = half.column, row = half.row, way = half.way;
    bool has_column_behind = (uint32_t)(column - way) <= field->cells_x;
    bool has_row_behind = (uint32_t)(row - way) <= field->cells_z;
    float corner = height_at(field, column, row), opposite = height_at(field, column + way, row + way);
    float along_x = height_at(field, column + way, row), along_z = height_at(field, column, row + way);
    float behind_x = has_column_behind ? height_at(field, column - way, row + way) : 0;
    float behind_z = has_row_behind ? height_at(field, column + way, row - way) : 0;

    tac_four fall_x =
        (tac_four){corner, behind_x, along_z, corner} - (tac_four){along_x, along_z, opposite, along_x};
    tac_four fall_z =
        (tac_four){corner, corner, along_x, behind_z} - (tac_four){along_z, along_z, opposite, along_x};
    /* Adding zero turns −0 into 0. */
    tac_four x = fall_x * ((float)way * field->cells_per_metre_x) + 0;
    tac_four z = fall_z * ((float)way * field->cells_per_metre_z) + 0;
    tac_four y = 1 / four_sqrt(x * x + z * z + 1);
    x *= y;
    z *= y;
    triangle->normal = vec3(x[0], y[0], z[0]);
    triangle->neighbours[0] = has_column_behind ? vec3(x[1], y[1], z[1]) : vec3_splat(0);
    triangle->neighbours[1] = vec3(x[2], y[2], z[2]);
    triangle->neighbours[2] = has_row_behind ? vec3(x[3], y[3], z[3]) : vec3_splat(0);
}

/* Returns false, with the piece unfinished, if the triangle is wholly above or below `wanted`. */
TAC_ALWAYS_INLINE bool set_piece(tac_piece *piece, const tac_heightfield *field, half_cell half,
                                 tac_height_range wanted) {
    float corner = height_at(field, half.column, half.row);
    float along_z = height_at(field, half.column, half.row + half.way);
    float along_x = height_at(field, half.column + half.way, half.row);
    tac_vec3 heights = {corner, along_z, along_x};
    if (vec3_smallest(heights) > wanted.high || vec3_largest(heights) < wanted.low) return false;

    tac_dvec3 exact = point_at(field, half.column, half.row);
    float leg_x = (float)half.way * field->geometry.view.cell_x;
    float leg_z = (float)half.way * field->geometry.view.cell_z;
    tac_vec3 legs = {leg_x, (along_z - corner) + (along_x - corner), leg_z};
    tac_vec3 centroid = vec3_add_scaled(dvec3_narrow(exact), legs, 1.0F / 3);
    tac_vec3 first = dvec3_narrow(dvec3_sub(exact, dvec3_widen(centroid)));
    piece->position = centroid;
    piece->feature = half.feature;
    triangle_piece_set_corners(piece, first, vec3(first.x, along_z - centroid.y, first.z + leg_z),
                               vec3(first.x + leg_x, along_x - centroid.y, first.z));
    set_normals(&piece->triangle, field, half);
    return true;
}

static tac_height_range heights_swept(const tac_region *region) {
    float from = region->centre.y, to = from + region->shift.y;
    float wide = region->half.y + (fabsf(from) + fabsf(to) + region->half.y) * TAC_SWEEP_ROUNDING;
    return (tac_height_range){float_min(from, to) - wide, float_max(from, to) + wide};
}

typedef struct search {
    const tac_heightfield *field;
    tac_piece_visitor *visit;
    void *context;
    tac_height_range wanted;
    float limit; /* the least that a visit has answered */
    tac_piece *piece;
} search;

TAC_ALWAYS_INLINE void visit_half(search *state, half_cell half) {
    if (state->limit < 0 || !set_piece(state->piece, state->field, half, state->wanted)) return;
    state->limit = float_min(state->limit, state->visit(state->context, state->piece));
}

static void visit_cell(search *state, tac_cell cell) {
    visit_half(state, half_of(state->field, cell, 0));
    visit_half(state, half_of(state->field, cell, 1));
}

static void scan_cells(search *state, tac_cell_span span) {
    for (uint32_t row = span.first.row; row <= span.last.row; row++) {
        for (uint32_t column = span.first.column; column <= span.last.column; column++) {
            visit_cell(state, (tac_cell){column, row});
        }
    }
}

static void walk_cells(search *state, tac_cell_span span, const tac_region *region) {
    tac_bvh_walk walk;
    bvh_begin_at(&walk, state->field, heightfield_root(state->field, span));
    box_sweep_of_region(&walk.sweep, region);
    for (uint32_t item; (item = bvh_next_by(&walk, state->limit, heightfield_open)) != TAC_NONE;) {
        visit_cell(state, heightfield_cell(state->field, item));
    }
}

void tac_heightfield_search(const tac_geometry *geometry, const tac_region *region, tac_piece_visitor *visit,
                            void *context) {
    const tac_heightfield *field = (const tac_heightfield *)geometry;
    tac_stretch x = {region->centre.x, region->shift.x, region->half.x};
    tac_stretch z = {region->centre.z, region->shift.z, region->half.z};
    tac_cell_span span;
    if (!heightfield_cells_under(field, x, z, &span)) return;

    tac_piece piece;
    triangle_piece_begin(&piece);
    search state = {field, visit, context, heights_swept(region), 1, &piece};
    uint32_t cell_count = (span.last.column - span.first.column + 1) * (span.last.row - span.first.row + 1);
    if (vec3_is_zero(region->shift) && cell_count <= MOST_SCANNED_CELLS) {
        scan_cells(&state, span);
    } else {
        walk_cells(&state, span, region);
    }
}

static void try_cell(tac_triangle_ray *ray, const tac_heightfield *field, tac_cell cell) {
    int32_t column = (int32_t)cell.column, row = (int32_t)cell.row;
    tac_seen_corner first = triangle_ray_see(ray, point_at(field, column, row));
    tac_seen_corner along_x = triangle_ray_see(ray, point_at(field, column + 1, row));
    tac_seen_corner along_z = triangle_ray_see(ray, point_at(field, column, row + 1));
    tac_seen_corner opposite = triangle_ray_see(ray, point_at(field, column + 1, row + 1));
    triangle_ray_try(ray, first, along_z, along_x, heightfield_first_feature(field, cell.column, cell.row));
    triangle_ray_try(ray, opposite, along_x, along_z,
                     heightfield_first_feature(field, cell.column, cell.row) + 1);
}

static tac_vec3 normal_of(const tac_heightfield *field, uint32_t feature) {
    tac_cell cell = {feature / 2 % field->cells_x, feature / 2 / field->cells_x};
    tac_triangle triangle;
    set_normals(&triangle, field, half_of(field, cell, feature % 2));
    return triangle.normal;
}

/* Only where the ray is between the lowest height and the highest. For a steep one that is a few cells. */
static bool cells_under_ray(const tac_heightfield *field, const tac_local_ray *ray, tac_cell_span *span) {
    double from = 0, to = ray->length;
    if (fabs(ray->direction.y) > (double)TAC_SWEEP_LEAST_SPEED) {
        double pace = 1 / ray->direction.y, margin = (double)TAC_SWEEP_MARGIN;
        double low = (field->bounds.min.y - margin - ray->origin.y) * pace;
        double high = (field->bounds.max.y + margin - ray->origin.y) * pace;
        double enters = low < high ? low : high, leaves = low > high ? low : high;
        from = enters > from ? enters : from;
        to = leaves < to ? leaves : to;
        if (from > to) return false;
    }
    tac_dvec3 start = dvec3_add_scaled(ray->origin, ray->direction, from);
    return heightfield_cells_under(field, (tac_stretch){start.x, ray->direction.x * (to - from), 0},
                                   (tac_stretch){start.z, ray->direction.z * (to - from), 0}, span);
}

bool tac_heightfield_cast_ray(const tac_geometry *geometry, const tac_local_ray *ray, tac_ray_hit *hit,
                              uint32_t *feature) {
    const tac_heightfield *field = (const tac_heightfield *)geometry;
    tac_cell_span span;
    if (!cells_under_ray(field, ray, &span)) return false;

    tac_bvh_walk walk;
    bvh_begin_at(&walk, field, heightfield_root(field, span));
    box_sweep_of_ray(&walk.sweep, ray, field->bounds);
    tac_triangle_ray cast = triangle_ray_of(ray);
    for (uint32_t item; (item = bvh_next_by(&walk, cast.distance, heightfield_open)) != TAC_NONE;) {
        try_cell(&cast, field, heightfield_cell(field, item));
    }
    if (cast.feature == TAC_NONE) return false;
    *hit = (tac_ray_hit){cast.distance, normal_of(field, cast.feature)};
    *feature = cast.feature;
    return true;
}
