/* Asks the questions of a scene's actions, and keeps the answers as reports. */
#include "scene/playing/play.h"

#include "scene/playing/rays.h"
#include "scene/repeat.h"
#include "scene/state.h"
#include "support/error.h"

static tac_status answer(tac_scene *scene, const tac_full_action *action, tac_report report) {
    report.text = scene->script.texts.items + action->values.name;
    return tac_reports_add(&scene->reports, &action->head, report);
}

/* Answers with the hits in the scene's scratch. */
static tac_status answer_with_hits(tac_scene *scene, const tac_full_action *action, tac_report_kind kind,
                                   size_t count) {
    if (action->values.find == TAC_FIND_ANY) {
        return answer(scene, action, (tac_report){.kind = TAC_REPORT_ANY, .found = count > 0});
    }
    tac_reports *reports = &scene->reports;
    if (!TAC_RESERVE(TAC_HEAP, reports->hits, reports->hits.count + count)) return TAC_ERR_MEMORY;
    const tac_world *world = scene->facts.world;
    for (size_t i = 0; i < count; i++) {
        const tac_hit *hit = &scene->hits.items[i];
        *TAC_PUSH(reports->hits) =
            (tac_scene_hit){tac_entity_find(world, hit->id), tac_entity_find(world, hit->parent), *hit};
    }
    return answer(scene, action, (tac_report){.kind = kind, .hit_count = count});
}

/* Leaves their ids in the scene's scratch. */
static tac_status list_ignored(tac_scene *scene, tac_excerpt ignore) {
    if (!TAC_RESERVE(TAC_HEAP, scene->ignored, ignore.count)) return TAC_ERR_MEMORY;
    for (uint32_t i = 0; i < ignore.count; i++) {
        scene->ignored.items[i] = cast_id(&scene->cast, scene->script.roles.items[ignore.start + i]);
    }
    return TAC_OK;
}

/* Fills in the fields that an overlap's query and a cast's have in common. */
#define FILL_QUERY(query, scene, action)                                 \
    do {                                                                 \
        const tac_action_values *given = &(action)->values;              \
        (query).shape = given->shape;                                    \
        if (rotation_of(action)) (query).rotation = given->rotation;     \
        if (given->find != TAC_NONE) (query).find = given->find;         \
        if (given->mask.given) (query).mask = given->mask.bits;          \
        if (given->sensors.given) (query).sensors = given->sensors.flag; \
        (query).ago = given->ago;                                        \
        (query).ignore = (scene)->ignored.items;                         \
        (query).ignore_count = given->ignore.count;                      \
    } while (0)

tac_status tac_play_overlap(tac_scene *scene, const tac_full_action *action) {
    TAC_TRY(list_ignored(scene, action->values.ignore));
    tac_overlap_query query = tac_overlap_query_default();
    FILL_QUERY(query, scene, action);
    query.position = action->values.position;
    size_t count = 1;
    do {
        if (!TAC_RESERVE(TAC_HEAP, scene->hits, count)) return TAC_ERR_MEMORY;
        TAC_TRY(tac_physics_overlap(scene->facts.physics, &query, scene->hits.items, sizeof(tac_hit),
                                    scene->hits.capacity, &count));
    } while (count > scene->hits.capacity);
    return answer_with_hits(scene, action, TAC_REPORT_OVERLAP, count);
}

static tac_status make_cast_query(tac_scene *scene, const tac_full_action *action, tac_cast_query *query) {
    TAC_TRY(list_ignored(scene, action->values.ignore));
    *query = tac_cast_query_default();
    FILL_QUERY(*query, scene, action);
    query->ray = (tac_ray){action->values.position, action->values.vector, action->values.amount};
    return TAC_OK;
}

tac_status tac_play_cast(tac_scene *scene, const tac_full_action *action) {
    tac_cast_query query;
    TAC_TRY(make_cast_query(scene, action, &query));
    size_t count = 1;
    do {
        if (!TAC_RESERVE(TAC_HEAP, scene->hits, count)) return TAC_ERR_MEMORY;
        TAC_TRY(tac_physics_cast(scene->facts.physics, &query, scene->hits.items, sizeof(tac_hit),
                                 scene->hits.capacity, &count));
    } while (count > scene->hits.capacity);
    return answer_with_hits(scene, action, TAC_REPORT_CAST, count);
}

static tac_batch_answer sum_up(const tac_hit *hits, uint32_t count) {
    tac_batch_answer batch = {.rays = count};
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (tac_id_is_nil(hits[i].id)) continue;
        batch.hit_count++;
        total += hits[i].distance;
    }
    if (batch.hit_count > 0) batch.mean_distance = (float)(total / batch.hit_count);
    return batch;
}

tac_status tac_play_raycasts(tac_scene *scene, const tac_full_action *action) {
    uint32_t count = repeat_count(&action->values.repeat);
    if (!TAC_RESERVE(TAC_HEAP, scene->rays, count) || !TAC_RESERVE(TAC_HEAP, scene->hits, count))
        return TAC_ERR_MEMORY;
    uint64_t start = tac_clock_now();
    tac_make_rays(&action->values, scene->rays.items);
    scene->preparation_time += tac_clock_now() - start;

    tac_cast_query query;
    TAC_TRY(make_cast_query(scene, action, &query));
    TAC_TRY(tac_physics_cast_batch(scene->facts.physics, &query, scene->rays.items, count, scene->hits.items,
                                   sizeof(tac_hit)));
    return answer(scene, action,
                  (tac_report){.kind = TAC_REPORT_BATCH, .batch = sum_up(scene->hits.items, count)});
}

tac_status tac_play_margin(tac_scene *scene, const tac_full_action *action) {
    tac_report report = {.kind = TAC_REPORT_MARGIN};
    TAC_TRY(tac_physics_sphere_margin(scene->facts.physics, target(scene, action), action->values.position,
                                      action->values.amount, &report.margin));
    return answer(scene, action, report);
}

tac_status tac_play_distance(tac_scene *scene, const tac_full_action *action) {
    tac_report report = {.kind = TAC_REPORT_DISTANCE};
    TAC_TRY(tac_physics_distance(scene->facts.physics, target(scene, action),
                                 cast_id(&scene->cast, action->values.other), &report.distance,
                                 sizeof report.distance));
    return answer(scene, action, report);
}
