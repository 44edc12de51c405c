/* The public overlaps and casts: checking them, filtering, and giving the caller the hits that it asked for.
 */
#include <tactus/limits.h>
#include <tactus/queries.h>

#include "physics/bodies/collider.h"
#include "physics/bodies/families.h"
#include "physics/queries/cast.h"
#include "physics/queries/shortlist.h"
#include "physics/shells/touching.h"
#include "physics/step.h"
#include "physics/threads/workers.h"
#include "support/error.h"
#include "support/float_mode.h"
#include "support/sized.h"

/* A ray takes about a microsecond, and a sleeping worker about 50 to come. */
enum { LEAST_SHARED_RAYS = 256, LEAST_RAYS_IN_A_BLOCK = 32, MOST_BLOCKS = 1024 };

void tac_overlap_query_init(tac_overlap_query *query, size_t size) {
    static const tac_overlap_query defaults = {
        .rotation.w = 1, .find = TAC_FIND_ALL, .mask = UINT32_MAX, .sensors = true};
    tac_def_give(query, size, &defaults, sizeof defaults);
}

void tac_cast_query_init(tac_cast_query *query, size_t size) {
    static const tac_cast_query defaults = {.rotation.w = 1, .mask = UINT32_MAX};
    tac_def_give(query, size, &defaults, sizeof defaults);
}

static bool hit_is_less(const void *first, const void *second) {
    const tac_hit *a = first, *b = second;
    return a->distance != b->distance ? a->distance < b->distance : tac_id_less(a->id, b->id);
}

static const tac_record_type HITS = {"hits", sizeof(tac_hit), offsetof(tac_hit, normal), hit_is_less};

/* One query under way. An overlap is a cast that goes nowhere. */
typedef struct finder {
    const tac_physics *physics;
    tac_cast_query query;
    tac_surface surface;
    tac_search_filter filter;
    tac_shortlist list;
} finder;

static bool is_wanted(const void *context, uint32_t slot) {
    const finder *find = context;
    const tac_body *body = body_at(find->physics, slot);
    if (body->wall || (body->sensor && !find->query.sensors)) return false;
    for (size_t i = 0; i < find->query.ignore_count; i++) {
        tac_id ignored = find->query.ignore[i];
        if (tac_id_equal(ignored, entity_at(find->physics, slot)->id) ||
            tac_id_equal(ignored, entity_at(find->physics, family_head(find->physics, slot))->id)) {
            return false;
        }
    }
    return true;
}

static bool check_shape(const tac_shape *shape) {
    if (!tac_check_shape(shape)) return false;
    if (!shape_geometry(shape) || !geometry_is_triangles(shape->geometry)) return true;
    tac_fail(TAC_ERR_ARGUMENT, "shape: a query cannot be a mesh or a heightfield");
    return false;
}

/* Checks all of the finder's query but its ray, and gets the world ready. */
static tac_status prepare(finder *find, tac_physics *physics, tac_results results) {
    tac_cast_query *query = &find->query;
    bool has_shape = query->shape.type != TAC_SHAPE_DEFAULT;
    if (query->find > TAC_FIND_ANY)
        return tac_fail(TAC_ERR_ARGUMENT, "find: must be the nearest, all or any");
    if (query->find == TAC_FIND_ANY) results.capacity = 0;
    if (query->find == TAC_FIND_NEAREST && results.capacity > 1) results.capacity = 1;
    if ((has_shape && (!check_shape(&query->shape) || !tac_check_rotation(&query->rotation, "rotation"))) ||
        (query->ignore_count > 0 && !tac_check_given(query->ignore, "ignore")) ||
        !tac_shortlist_begin(&find->list, results, &HITS)) {
        return TAC_ERR_ARGUMENT;
    }
    find->physics = physics;
    find->filter = (tac_search_filter){
        .mask = query->mask, .solids_only = !query->sensors, .wants = is_wanted, .context = find};
    TAC_TRY(tac_past_find(physics, query->ago, &find->filter.past));
    if (has_shape) {
        const tac_geometry *geometry = shape_geometry(&query->shape);
        find->surface = geometry ? (tac_surface){.geometry = geometry}
                                 : surface_of_piece(tac_convex_of_shape(&query->shape));
    }
    return tac_step_before_query(physics) ? TAC_OK : TAC_ERR_MEMORY;
}

static void finish(finder *find) {
    if (find->query.find != TAC_FIND_ALL && find->list.offered > 1) find->list.offered = 1;
    tac_shortlist_finish(&find->list);
}

static tac_hit describe(const tac_physics *physics, const tac_cast_hit *hit) {
    const tac_entity *entity = entity_at(physics, hit->slot);
    return (tac_hit){.id = entity->id,
                     .distance = hit->distance,
                     .normal = hit->normal,
                     .point = hit->point,
                     .parent = parent_id(physics, hit->slot),
                     .tag = entity->tag,
                     .part = hit->on_shell ? TAC_PART_SHELL : TAC_PART_BODY,
                     .feature = hit->feature};
}

static float offer(void *context, const tac_cast_hit *hit) {
    finder *find = context;
    tac_hit described = describe(find->physics, hit);
    tac_shortlist_offer(&find->list, &described);
    if (find->query.find == TAC_FIND_ANY) return -1;
    return find->query.find == TAC_FIND_ALL ? float_min(find->query.ray.max_distance, TAC_MAX_CAST_DISTANCE)
                                            : hit->distance;
}

static bool offer_if_touched(void *context, uint32_t slot, const tac_meeting *meeting, tac_position origin) {
    (void)origin;
    tac_gate exact = {0};
    tac_touch touch = tac_meeting_probe(meeting, &(tac_inquiry){.gate = &exact}, 0);
    tac_cast_hit hit = {
        .slot = slot, .feature = touch.labels[1].feature, .on_shell = touch.labels[1].on_shell};
    return touch.gap.distance > 0 || offer(context, &hit) >= 0;
}

static tac_status overlap(tac_physics *physics, const tac_overlap_query *given, tac_results results) {
    tac_overlap_query query = tac_overlap_query_default();
    if (!TAC_DEF_TAKE(&query, given, "query") || !tac_check_shape(&query.shape) ||
        !tac_check_position(query.position, TAC_MAX_COORDINATE, "position")) {
        return TAC_ERR_ARGUMENT;
    }
    finder find = {.query = {.rotation = query.rotation,
                             .shape = query.shape,
                             .find = query.find,
                             .mask = query.mask,
                             .sensors = query.sensors,
                             .ago = query.ago,
                             .ignore = query.ignore,
                             .ignore_count = query.ignore_count}};
    TAC_TRY(prepare(&find, physics, results));
    tac_search_around(physics, &find.surface, query.position, find.query.rotation, 0, &find.filter,
                      offer_if_touched, &find);
    finish(&find);
    return TAC_OK;
}

static bool check_ray(const tac_ray *ray) {
    if (!tac_check_position(ray->origin, TAC_MAX_COORDINATE, "origin") ||
        !tac_check_vec3(ray->direction, FLT_MAX, "direction") ||
        !tac_check_range(ray->max_distance, 0, FLT_MAX, "max_distance")) {
        return false;
    }
    if (vec3_is_zero(ray->direction)) tac_fail(TAC_ERR_ARGUMENT, "direction: must not be zero");
    return !vec3_is_zero(ray->direction);
}

static tac_cast cast_along(const finder *find, const tac_ray *ray) {
    tac_dvec3 direction = dvec3_widen(ray->direction);
    return (tac_cast){.surface = find->query.shape.type == TAC_SHAPE_DEFAULT ? NULL : &find->surface,
                      .origin = ray->origin,
                      .rotation = find->query.rotation,
                      .direction =
                          dvec3_narrow(dvec3_scale(direction, 1 / sqrt(dvec3_length_squared(direction)))),
                      .length = float_min(ray->max_distance, TAC_MAX_CAST_DISTANCE)};
}

static bool take_cast_query(finder *find, const tac_cast_query *given) {
    find->query = tac_cast_query_default();
    return TAC_DEF_TAKE(&find->query, given, "query");
}

static tac_status cast_one(tac_physics *physics, const tac_cast_query *given, tac_results results) {
    finder find;
    if (!take_cast_query(&find, given) || !check_ray(&find.query.ray)) return TAC_ERR_ARGUMENT;
    TAC_TRY(prepare(&find, physics, results));
    tac_cast cast = cast_along(&find, &find.query.ray);
    tac_cast_through(physics, &cast, &find.filter, offer, &find);
    finish(&find);
    return TAC_OK;
}

typedef struct batch {
    const finder *find;
    const tac_ray *rays;
    tac_results results;
    size_t block_size;
} batch;

static void cast_block(void *context, uint32_t block, uint32_t seat) {
    (void)seat;
    const batch *work = context;
    const finder *find = work->find;
    tac_results results = work->results;
    size_t first = block * work->block_size;
    for (size_t i = first; i < first + work->block_size && i < results.capacity; i++) {
        tac_cast cast = cast_along(find, &work->rays[i]);
        tac_cast_hit nearest;
        tac_hit hit = {.feature = TAC_NO_FEATURE};
        if (tac_cast_nearest(find->physics, &cast, &find->filter, &nearest))
            hit = describe(find->physics, &nearest);
        tac_sized_give((char *)results.records + i * results.record_size, results.record_size, &hit,
                       sizeof hit);
    }
}

/* Batches may come from several threads at once, so this leads the workers itself and leaves the world's crew
 * alone. One that finds them busy is cast where it is. */
static void cast_all(batch *work, tac_workers *workers) {
    size_t count = work->results.capacity;
    if (count < LEAST_SHARED_RAYS || tac_workers_thread_count(workers) == 1 ||
        !tac_workers_try_lead(workers)) {
        work->block_size = count;
        cast_block(work, 0, 0);
        return;
    }
    work->block_size = LEAST_RAYS_IN_A_BLOCK + count / MOST_BLOCKS;
    tac_workers_run(workers, (uint32_t)((count - 1) / work->block_size + 1), cast_block, work);
    tac_workers_dismiss(workers);
}

static tac_status cast_many(tac_physics *physics, const tac_cast_query *given, const tac_ray *rays,
                            tac_results results) {
    finder find;
    if (!take_cast_query(&find, given) || (results.capacity > 0 && !tac_check_given(rays, "rays")))
        return TAC_ERR_ARGUMENT;
    for (size_t i = 0; i < results.capacity; i++) {
        if (!check_ray(&rays[i])) return tac_fail(TAC_ERR_ARGUMENT, "rays[%zu].%s", i, tac_last_error());
    }
    find.query.find = TAC_FIND_NEAREST;
    TAC_TRY(prepare(&find, physics, results));
    cast_all(&(batch){.find = &find, .rays = rays, .results = results}, physics->crew.workers);
    return TAC_OK;
}

tac_status tac_physics_overlap(tac_physics *physics, const tac_overlap_query *query, tac_hit *hits,
                               size_t hit_size, size_t capacity, size_t *count) {
    TAC_TRY(tac_physics_check_open(physics));
    tac_float_mode mode = tac_float_mode_enter();
    tac_status status = overlap(physics, query, (tac_results){hits, hit_size, capacity, count});
    tac_float_mode_leave(mode);
    return status;
}

tac_status tac_physics_cast(tac_physics *physics, const tac_cast_query *query, tac_hit *hits, size_t hit_size,
                            size_t capacity, size_t *count) {
    TAC_TRY(tac_physics_check_open(physics));
    tac_float_mode mode = tac_float_mode_enter();
    tac_status status = cast_one(physics, query, (tac_results){hits, hit_size, capacity, count});
    tac_float_mode_leave(mode);
    return status;
}

tac_status tac_physics_cast_batch(tac_physics *physics, const tac_cast_query *query, const tac_ray *rays,
                                  size_t count, tac_hit *hits, size_t hit_size) {
    TAC_TRY(tac_physics_check_open(physics));
    tac_float_mode mode = tac_float_mode_enter();
    tac_status status = cast_many(physics, query, rays, (tac_results){hits, hit_size, count, &count});
    tac_float_mode_leave(mode);
    return status;
}
