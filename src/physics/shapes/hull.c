/* The geometry of a hull: checks a caller's points, wraps them, and measures the result. */
#include <string.h>
#include <tactus/limits.h>

#include "physics/geometry/hull_faces.h"
#include "physics/shapes/allocate.h"
#include "physics/shapes/compound_parts.h"
#include "support/error.h"
#include "support/float_mode.h"
#include "support/memory.h"

_Static_assert(TAC_MAX_HULL_CORNERS == TAC_POLYTOPE_CORNERS,
               "a hull keeps as many corners as a polytope has");

/* The least width, less what rounding may take from a slab that was meant to be just that wide. */
#define LEAST_WIDTH (0.999F * TAC_MIN_SIZE)

typedef struct hull_geometry {
    tac_lone_piece lone;
    tac_hull_storage storage;
    tac_vec3 vertices[TAC_POLYTOPE_CORNERS];
    uint32_t indices[3 * TAC_POLYTOPE_FACES];
    size_t point_count;
    tac_vec3 points[]; /* as they were given */
} hull_geometry;

/* What is needed only while building. */
typedef struct workshop {
    tac_skin skin;
    tac_dvec3 points[];
} workshop;

static void destroy_hull(tac_geometry *geometry) {
    tac_allocator allocator = geometry->allocator;
    tac_release(&allocator, geometry,
                sizeof(hull_geometry) + ((hull_geometry *)geometry)->point_count * sizeof(tac_vec3));
}

const tac_vec3 *tac_hull_points(const tac_geometry *geometry, uint32_t *count) {
    const hull_geometry *hull = (const hull_geometry *)geometry;
    *count = (uint32_t)hull->point_count;
    return hull->points;
}

static tac_box bounds_of(const tac_vec3 *points, size_t count) {
    tac_box bounds = box_empty();
    for (size_t i = 0; i < count; i++) bounds = box_union(bounds, (tac_box){points[i], points[i]});
    return bounds;
}

static bool check_points(const tac_vec3 *points, size_t count) {
    if (count < 4 || count > TAC_MAX_HULL_POINTS) {
        tac_fail(TAC_ERR_ARGUMENT, "points: a hull takes from 4 to %d, not %zu", TAC_MAX_HULL_POINTS, count);
        return false;
    }
    if (!tac_check_given(points, "points")) return false;
    for (size_t i = 0; i < count; i++) {
        if (tac_check_vec3(points[i], TAC_MAX_SIZE, "")) continue;
        tac_fail(TAC_ERR_ARGUMENT, "points[%zu]%s", i, tac_last_error());
        return false;
    }
    return tac_check_extent(bounds_of(points, count), "points");
}

static tac_status refuse_flat(void) {
    return tac_fail(
        TAC_ERR_ARGUMENT,
        "points: the hull is flat or too small: it must be at least %g m thick in every direction",
        (double)TAC_MIN_SIZE);
}

static void set_view(hull_geometry *hull, const tac_skin *skin, const tac_vec3 *points) {
    for (int i = 0; i < skin->corner_count; i++) hull->vertices[i] = points[skin->sources[i]];
    for (int i = 0; i < 3 * skin->triangle_count; i++)
        hull->indices[i] = skin->triangles[i / 3].corners[i % 3];
    hull->lone.geometry.view = (tac_geometry_view){.vertices = hull->vertices,
                                                   .vertex_count = (size_t)skin->corner_count,
                                                   .indices = hull->indices,
                                                   .triangle_count = (size_t)skin->triangle_count};
}

static tac_moments moments_of(const tac_skin *skin) {
    const tac_dvec3 *corners = skin->corners;
    tac_moments moments = {.about = corners[0]};
    for (int i = 0; i < skin->triangle_count; i++) {
        const uint8_t *own = skin->triangles[i].corners;
        tac_moments_add_triangle(&moments, corners[own[0]], corners[own[1]], corners[own[2]]);
    }
    return moments;
}

static void measure(hull_geometry *hull, const tac_skin *skin) {
    tac_geometry *geometry = &hull->lone.geometry;
    tac_moments moments = moments_of(skin);
    tac_set_bulk(geometry, bounds_of(hull->vertices, geometry->view.vertex_count), &moments);
    tac_hull_from_skin(&hull->storage, skin, dvec3_widen(geometry->centre_of_mass));
    geometry->thickness = hull->storage.hull.thickness;

    tac_vec3 half = vec3_splat(0);
    for (int i = 0; i < skin->corner_count; i++) {
        half = vec3_max(half, vec3_abs(dvec3_narrow(hull->storage.corners[i])));
        geometry->reach = float_max(geometry->reach, round_up(dvec3_length(skin->corners[i])));
    }
    hull->lone.piece =
        (tac_piece){.convex = {.kind = TAC_CONVEX_HULL, .half = half, .hull = &hull->storage.hull},
                    .position = geometry->centre_of_mass,
                    .rotation.w = 1,
                    .feature = TAC_NO_FEATURE};
}

static tac_status build(hull_geometry *hull, const tac_vec3 *points, size_t count) {
    const tac_allocator *allocator = &hull->lone.geometry.allocator;
    size_t size = sizeof(workshop) + count * sizeof(tac_dvec3);
    workshop *work = tac_allocate(allocator, size);
    if (!work) return TAC_ERR_MEMORY;

    for (size_t i = 0; i < count; i++) work->points[i] = dvec3_widen(points[i]);
    bool wrapped = tac_skin_wrap(&work->skin, work->points, (int)count);
    if (wrapped) {
        set_view(hull, &work->skin, points);
        measure(hull, &work->skin);
    }
    tac_release(allocator, work, size);
    return wrapped && 2 * hull->lone.geometry.thickness >= LEAST_WIDTH ? TAC_OK : refuse_flat();
}

static tac_status create_hull(const tac_allocator *allocator, const tac_vec3 *points, size_t count,
                              tac_geometry **created) {
    if (!check_points(points, count)) return TAC_ERR_ARGUMENT;
    hull_geometry *hull =
        tac_geometry_allocate(allocator, sizeof *hull + count * sizeof *points, TAC_SHAPE_HULL, destroy_hull);
    if (!hull) return TAC_ERR_MEMORY;
    hull->point_count = count;
    memcpy(hull->points, points, count * sizeof *points);
    tac_geometry *geometry = &hull->lone.geometry;

    tac_status status = build(hull, points, count);
    if (status == TAC_OK) {
        *created = geometry;
    } else {
        destroy_hull(geometry);
    }
    return status;
}

tac_status tac_geometry_create_hull(const tac_allocator *allocator, const tac_vec3 *points, size_t count,
                                    tac_geometry **geometry) {
    if (!tac_check_given(geometry, "geometry")) return TAC_ERR_ARGUMENT;
    *geometry = NULL;
    tac_float_mode mode = tac_float_mode_enter();
    tac_status status = create_hull(allocator, points, count, geometry);
    tac_float_mode_leave(mode);
    return status;
}
