/* Spawns an entity of a scene, or its copies. */
#include "scene/playing/play.h"

#include "core/newcomers.h"
#include "scene/playing/regions.h"
#include "scene/repeat.h"
#include "scene/state.h"
#include "support/error.h"

static tac_status check_id_is_free(const tac_scene *scene, tac_id id, const char *name) {
    if (!tac_entity_find(scene->facts.world, id)) return TAC_OK;
    return tac_fail(TAC_ERR_DUPLICATE_ID, "duplicate id: there is already an entity \"%.200s\"", name);
}

/* In a cluster it may come here later. Its drive must wait for it, and that of an earlier life must not. */
static tac_status expect_drive(tac_scene *scene, const tac_entity_def *def, const tac_entity_spec *entity) {
    if (!drive_is_set(&entity->drive) && tac_cast_find(&scene->cast, def->id) == TAC_NONE) return TAC_OK;
    uint32_t role = tac_cast_add(&scene->cast, def->id, def->name);
    return role == TAC_NONE ? TAC_ERR_MEMORY
                            : tac_drives_set(&scene->drives, &scene->cast, role, NULL, entity->drive);
}

static tac_status spawn_one(tac_scene *scene, tac_entity_def def, const tac_collider_def *collider,
                            const tac_entity_spec *entity) {
    if (tac_world_is_shared(scene->facts.world)) {
        TAC_TRY(expect_drive(scene, &def, entity));
        if (!tac_regions_spawn_here(scene, &def, collider->parent)) return TAC_OK;
    }
    const char *name = def.name;
    tac_id spelt;
    if (tac_spells_id(name, &spelt)) def.name = NULL; /* it prints as its UUID */
    tac_status status = tac_physics_spawn(scene->facts.physics, &def, collider, NULL);
    if (status == TAC_ERR_DUPLICATE_ID) return check_id_is_free(scene, def.id, name);
    if (status == TAC_OK && entity->character.is_on)
        status = tac_make_character(scene, def.id, &entity->character);
    if (status != TAC_OK || !drive_is_set(&entity->drive)) return status;

    uint32_t role = tac_cast_add(&scene->cast, def.id, name);
    if (role == TAC_NONE) return TAC_ERR_MEMORY;
    return tac_drives_set(&scene->drives, &scene->cast, role, tac_entity_find(scene->facts.world, def.id),
                          entity->drive);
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
        TAC_TRY(spawn_one(scene, def, collider, entity));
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
                               : spawn_one(scene, def, &collider, entity);
}

tac_status tac_play_spawn(tac_scene *scene, const tac_full_action *action) {
    const tac_entity_spec *entity = &action->values.entity;
    if (is_repeated(entity))
        TAC_TRY(check_copies_fit(scene, entity, cast_name(&scene->cast, action->head.role)));
    return tac_spawn(scene, &scene->script, action);
}
