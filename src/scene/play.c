/* Turns actions into calls of the public API. */
#include "scene/play.h"

#include "scene/repeat.h"
#include "scene/state.h"
#include "support/error.h"

/* Spawning */

static tac_status check_id_is_free(const tac_scene *scene, tac_id id, const char *name) {
    if (!tac_entity_find(scene->facts.world, id)) return TAC_OK;
    return tac_fail(TAC_ERR_DUPLICATE_ID, "duplicate id: there is already an entity \"%.200s\"", name);
}

/* An id that prints as it was written needs no name. */
static bool is_canonical(const char *name, tac_id id) {
    return strlen(name) == sizeof(tac_id_text) - 1 && strcmp(name, tac_id_format(id).text) == 0;
}

static tac_status spawn_one(tac_scene *scene, tac_entity_def def, const tac_collider_def *collider,
                            const tac_drive *drive) {
    const char *name = def.name;
    if (is_canonical(name, def.id)) def.name = NULL;
    tac_status status = tac_physics_spawn(scene->facts.physics, &def, collider, NULL);
    if (status == TAC_ERR_DUPLICATE_ID) return check_id_is_free(scene, def.id, name);
    if (status != TAC_OK || !drive_is_set(drive)) return status;

    uint32_t role = tac_cast_add(&scene->cast, def.id, name);
    if (role == TAC_NONE) return TAC_ERR_MEMORY;
    tac_driven driven = {tac_entity_find(scene->facts.world, def.id), *drive, role};
    return tac_drives_set(&scene->drives, &scene->cast, driven);
}

static tac_status check_copies_fit(const tac_scene *scene, const tac_entity_spec *entity, const char *name) {
    if (tac_world_entity_count(scene->facts.world) + copy_count(entity) > TAC_MAX_ENTITIES) {
        return tac_fail(TAC_ERR_LIMIT, "the world would pass the limit of %d entities", TAC_MAX_ENTITIES);
    }
    for (uint32_t i = 0; i < copy_count(entity); i++) {
        tac_copy copy;
        tac_repeat_copy(entity, name, i, &copy);
        TAC_TRY(check_id_is_free(scene, copy.id, copy.name));
    }
    return TAC_OK;
}

static tac_status spawn_copies(tac_scene *scene, tac_entity_def def, const tac_collider_def *collider,
                               const tac_entity_spec *entity) {
    char name[TAC_MAX_NAME_SIZE + 1]; /* The cast's names move when a copy's drive gives it a role. */
    (void)snprintf(name, sizeof name, "%s", def.name);
    for (uint32_t i = 0; i < copy_count(entity); i++) {
        tac_copy copy;
        tac_repeat_copy(entity, name, i, &copy);
        def.id = copy.id;
        def.name = copy.name;
        def.position = copy.position;
        TAC_TRY(spawn_one(scene, def, collider, &entity->drive));
    }
    return TAC_OK;
}

tac_status tac_spawn(tac_scene *scene, const tac_script *script, const tac_full_action *spawn) {
    const tac_entity_spec *entity = &spawn->values.entity;
    tac_entity_def def = entity->def;
    if (spawn->head.role != TAC_NONE) {
        def.id = cast_id(&scene->cast, spawn->head.role);
        def.name = cast_name(&scene->cast, spawn->head.role);
    }
    if (entity->data.count > 0) {
        def.data = script->texts.items + entity->data.start;
        def.data_size = entity->data.count;
    }
    tac_collider_def collider = entity->collider;
    collider.parent = cast_id(&scene->cast, entity->parent);
    collider.source = cast_id(&scene->cast, entity->source);
    return is_repeated(entity) ? spawn_copies(scene, def, &collider, entity)
                               : spawn_one(scene, def, &collider, &entity->drive);
}

tac_status tac_play_spawn(tac_scene *scene, const tac_full_action *action) {
    const tac_entity_spec *entity = &action->values.entity;
    if (is_repeated(entity))
        TAC_TRY(check_copies_fit(scene, entity, cast_name(&scene->cast, action->head.role)));
    return tac_spawn(scene, &scene->script, action);
}

/* Commands */

static tac_id target(const tac_scene *scene, const tac_full_action *action) {
    return cast_id(&scene->cast, action->head.role);
}

/* NULL if the action gives none. */
static const tac_quat *rotation_of(const tac_full_action *action) {
    const tac_quat *q = &action->values.rotation;
    return q->x != 0 || q->y != 0 || q->z != 0 || q->w != 0 ? q : NULL;
}

static uint32_t bits_or(tac_optional_bits optional, uint32_t otherwise) {
    return optional.given ? optional.bits : otherwise;
}

tac_status tac_play_despawn(tac_scene *scene, const tac_full_action *action) {
    return tac_entity_despawn(scene->facts.world, target(scene, action));
}

tac_status tac_play_wake(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_wake(scene->facts.physics, target(scene, action));
}

tac_status tac_play_set_velocity(tac_scene *scene, const tac_full_action *action) {
    return tac_entity_set_velocity(scene->facts.world, target(scene, action), action->values.velocity);
}

tac_status tac_play_set_angular_velocity(tac_scene *scene, const tac_full_action *action) {
    return tac_entity_set_angular_velocity(scene->facts.world, target(scene, action),
                                           action->values.velocity);
}

tac_status tac_play_set_drive(tac_scene *scene, const tac_full_action *action) {
    tac_id id = target(scene, action);
    tac_collider_def collider = tac_collider_def_default();
    TAC_TRY(tac_physics_read_collider(scene->facts.physics, id, &collider));
    bool can_move = collider.body != TAC_BODY_STATIC && tac_id_is_nil(collider.parent);
    if (!can_move && drive_is_set(&action->values.drive)) {
        return tac_fail(TAC_ERR_WRONG_KIND, "a drive cannot move a static body or an attachment");
    }
    tac_driven driven = {tac_entity_find(scene->facts.world, id), action->values.drive, action->head.role};
    return tac_drives_set(&scene->drives, &scene->cast, driven);
}

tac_status tac_play_set_enabled(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_set_enabled(scene->facts.physics, target(scene, action), action->values.enabled);
}

tac_status tac_play_set_tag(tac_scene *scene, const tac_full_action *action) {
    return tac_entity_set_tag(scene->facts.world, target(scene, action), action->values.tag);
}

tac_status tac_play_set_filter(tac_scene *scene, const tac_full_action *action) {
    tac_id id = target(scene, action);
    tac_collider_def present = tac_collider_def_default();
    TAC_TRY(tac_physics_read_collider(scene->facts.physics, id, &present));
    return tac_physics_set_filter(scene->facts.physics, id, bits_or(action->values.group, present.group),
                                  bits_or(action->values.mask, present.mask));
}

tac_status tac_play_set_shape(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_set_shape(scene->facts.physics, target(scene, action), &action->values.shape);
}

tac_status tac_play_teleport(tac_scene *scene, const tac_full_action *action) {
    return tac_entity_teleport(scene->facts.world, target(scene, action), action->values.position,
                               rotation_of(action));
}

tac_status tac_play_move_to(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_move_to(scene->facts.physics, target(scene, action), action->values.position,
                               rotation_of(action));
}

tac_status tac_play_raise_shell(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_raise_shell(scene->facts.physics, target(scene, action), action->values.shell,
                                   action->values.delay);
}

tac_status tac_play_drop_shell(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_drop_shell(scene->facts.physics, target(scene, action), action->values.delay);
}

/* Queries */

static tac_status answer(tac_scene *scene, const tac_full_action *action, tac_report report) {
    report.text = scene->script.texts.items + action->values.name;
    return tac_reports_add(&scene->reports, &action->head, report);
}

/* Leaves all the hits in the scene's scratch. */
static tac_status find_overlaps(tac_scene *scene, const tac_full_action *action, size_t *count) {
    const tac_action_values *values = &action->values;
    if (!TAC_RESERVE(TAC_HEAP, scene->ignored, values->ignore.count)) return TAC_ERR_MEMORY;
    for (uint32_t i = 0; i < values->ignore.count; i++) {
        scene->ignored.items[i] = cast_id(&scene->cast, scene->script.roles.items[values->ignore.start + i]);
    }
    tac_overlap_query query = tac_overlap_query_default();
    query.shape = values->shape;
    query.position = values->position;
    if (rotation_of(action)) query.rotation = values->rotation;
    query.mask = bits_or(values->mask, query.mask);
    query.sensors = values->sensors;
    query.ignore = scene->ignored.items;
    query.ignore_count = values->ignore.count;

    *count = 1;
    do {
        if (!TAC_RESERVE(TAC_HEAP, scene->hits, *count)) return TAC_ERR_MEMORY;
        TAC_TRY(tac_physics_overlap(scene->facts.physics, &query, scene->hits.items, sizeof(tac_hit),
                                    scene->hits.capacity, count));
    } while (*count > scene->hits.capacity);
    return TAC_OK;
}

tac_status tac_play_overlap(tac_scene *scene, const tac_full_action *action) {
    size_t count = 0;
    TAC_TRY(find_overlaps(scene, action, &count));
    tac_reports *reports = &scene->reports;
    if (!TAC_RESERVE(TAC_HEAP, reports->hits, reports->hits.count + count)) return TAC_ERR_MEMORY;
    const tac_world *world = scene->facts.world;
    for (size_t i = 0; i < count; i++) {
        const tac_hit *hit = &scene->hits.items[i];
        *TAC_PUSH(reports->hits) = (tac_scene_hit){tac_entity_find(world, hit->id),
                                                   tac_entity_find(world, hit->parent), hit->tag, hit->part};
    }
    return answer(scene, action, (tac_report){.kind = TAC_REPORT_OVERLAP, .hit_count = count});
}

tac_status tac_play_margin(tac_scene *scene, const tac_full_action *action) {
    tac_report report = {.kind = TAC_REPORT_MARGIN};
    TAC_TRY(tac_physics_sphere_margin(scene->facts.physics, target(scene, action), action->values.position,
                                      action->values.radius, &report.margin));
    return answer(scene, action, report);
}

tac_status tac_play_distance(tac_scene *scene, const tac_full_action *action) {
    tac_report report = {.kind = TAC_REPORT_DISTANCE};
    TAC_TRY(tac_physics_distance(scene->facts.physics, target(scene, action),
                                 cast_id(&scene->cast, action->values.other), &report.distance,
                                 sizeof report.distance));
    return answer(scene, action, report);
}
