/* Marks the roles that some entity or spawn fills, then refuses any mention of another. */
#include "scene/reading/cross_check.h"

#include "scene/reading/ops.h"
#include "scene/repeat.h"

bool tac_fault_in_list(tac_fault *fault, const char *list, const tac_action *action) {
    tac_fault_in_item(fault, action->index);
    tac_fault_in_key(fault, list);
    return tac_fault_on_line(fault, action->line);
}

bool tac_refuse_attached_parent(tac_fault *fault, const char *parent) {
    return tac_refuse_key(fault, "parent", "\"%s\" is an attachment itself, so it cannot be a parent",
                          parent);
}

/* Follows the population through a script, counting one entity for each despawn. */
static bool check_population(const tac_script *script, const char *list, size_t *population,
                             tac_fault *fault) {
    for (uint32_t i = 0; i < script->actions.count; i++) {
        tac_full_action action;
        tac_script_get(script, i, &action);
        if (action.head.op == TAC_OP_SPAWN) *population += copy_count(&action.values.entity);
        if (action.head.op == TAC_OP_DESPAWN && *population > 0) --*population;
        if (*population <= TAC_MAX_ENTITIES) continue;
        tac_refuse(fault, "%s the world to %zu entities, past the limit of %d",
                   is_repeated(&action.values.entity) ? "its repeat brings" : "brings", *population,
                   TAC_MAX_ENTITIES);
        return tac_fault_in_list(fault, list, &action.head);
    }
    return true;
}

static void fill_role(tac_cast *cast, uint32_t role, bool attached) {
    if (role == TAC_NONE) return;
    cast->roles.items[role].exists = true;
    if (!attached) cast->roles.items[role].can_carry = true;
}

static void fill_roles_from_world(tac_scene *scene) {
    for (uint32_t role = 0; role < scene->cast.roles.count; role++) {
        tac_id id = cast_id(&scene->cast, role);
        tac_collider_def collider = tac_collider_def_default();
        if (tac_entity_find(scene->facts.world, id) &&
            tac_physics_read_collider(scene->facts.physics, id, &collider) == TAC_OK) {
            fill_role(&scene->cast, role, !tac_id_is_nil(collider.parent));
        }
    }
}

/* Whether any id is written as a copy's could be. If none is, millions of copies need not be named here. */
static bool may_name_copies(const tac_cast *cast) {
    for (uint32_t role = 0; role < cast->roles.count; role++) {
        const char *name = cast_name(cast, role);
        if (strchr(name, '/') || strlen(name) >= TAC_MIN_UUID_SIZE) return true;
    }
    return false;
}

static void fill_roles_from_script(tac_cast *cast, const tac_script *script, bool with_copies) {
    for (uint32_t i = 0; i < script->actions.count; i++) {
        if (script->actions.items[i].op != TAC_OP_SPAWN) continue;
        tac_full_action spawn;
        tac_script_get(script, i, &spawn);
        const tac_entity_spec *entity = &spawn.values.entity;
        bool attached = entity->parent != TAC_NONE;
        if (!is_repeated(entity)) {
            fill_role(cast, spawn.head.role, attached);
            continue;
        }
        for (uint32_t index = 0; with_copies && index < copy_count(entity); index++) {
            tac_copy copy;
            tac_repeat_copy(entity, cast_name(cast, spawn.head.role), index, &copy);
            fill_role(cast, tac_cast_find(cast, copy.id), attached);
        }
    }
}

static bool check_exists(const tac_cast *cast, uint32_t role, const char *key, tac_fault *fault) {
    return role == TAC_NONE || cast->roles.items[role].exists ||
           tac_refuse_key(fault, key, "no entity or spawn in the scene has the id \"%s\"",
                          cast_name(cast, role));
}

static bool check_family(const tac_cast *cast, const tac_entity_spec *entity, tac_fault *fault) {
    if (!check_exists(cast, entity->source, "source", fault)) return false;
    if (!check_exists(cast, entity->parent, "parent", fault)) return false;
    return entity->parent == TAC_NONE || cast->roles.items[entity->parent].can_carry ||
           tac_refuse_attached_parent(fault, cast_name(cast, entity->parent));
}

static bool check_action(const tac_scene *scene, const tac_full_action *action, tac_fault *fault) {
    const tac_cast *cast = &scene->cast;
    const tac_action_values *values = &action->values;
    if (action->head.op == TAC_OP_SPAWN) {
        return check_family(cast, &values->entity, fault) || tac_fault_in_key(fault, "entity");
    }
    if (values->joint_role != TAC_NONE && !scene->joints.roles.items[values->joint_role].exists) {
        return tac_refuse_key(fault, "name", "no add_joint in the scene has the name \"%s\"",
                              cast_name(&scene->joints, values->joint_role));
    }
    if (values->ago > (float)scene->facts.history) {
        return tac_refuse_key(fault, "ago", "must be at most the world's history of %u ticks, not %g",
                              scene->facts.history, (double)values->ago);
    }
    for (uint32_t i = 0; i < values->ignore.count; i++) {
        if (!check_exists(cast, scene->script.roles.items[values->ignore.start + i], "ignore", fault))
            return false;
    }
    return check_exists(cast, action->head.role, values->other != TAC_NONE ? "a" : "id", fault) &&
           check_exists(cast, values->other, "b", fault);
}

static bool check_mentions(const tac_scene *scene, const tac_script *waiting, tac_fault *fault) {
    tac_full_action action;
    for (uint32_t i = 0; i < waiting->actions.count; i++) {
        tac_script_get(waiting, i, &action);
        if (!check_family(&scene->cast, &action.values.entity, fault)) {
            return tac_fault_in_list(fault, "entities", &action.head);
        }
    }
    for (uint32_t i = 0; i < scene->script.actions.count; i++) {
        tac_script_get(&scene->script, i, &action);
        if (!check_action(scene, &action, fault)) return tac_fault_in_list(fault, "actions", &action.head);
    }
    return true;
}

bool tac_cross_check(tac_scene *scene, const tac_script *waiting, tac_fault *fault) {
    size_t population = tac_world_entity_count(scene->facts.world);
    if (!check_population(waiting, "entities", &population, fault)) return false;
    if (!check_population(&scene->script, "actions", &population, fault)) return false;

    bool with_copies = may_name_copies(&scene->cast);
    fill_roles_from_world(scene);
    fill_roles_from_script(&scene->cast, waiting, with_copies);
    fill_roles_from_script(&scene->cast, &scene->script, with_copies);
    return check_mentions(scene, waiting, fault);
}
