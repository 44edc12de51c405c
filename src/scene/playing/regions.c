/* An action on an entity is played by its owner, unless the entity has lived through that tick elsewhere. One
 * that it missed, in transit or in a region that was behind, is played when it comes. */
#include "scene/playing/regions.h"

#include "core/newcomers.h"
#include "scene/reading/ops.h"

static bool is_owned_here(const tac_entity *entity) {
    return entity && !tac_entity_is_proxy(entity) && !tac_entity_is_scenery(entity);
}

uint32_t tac_regions_first_action(const tac_scene *scene) {
    const tac_world *world = scene->facts.world;
    uint32_t first = scene->next_action, cursor = 0;
    for (const tac_entity *entity; first > 0 && (entity = tac_world_next_newcomer(world, &cursor));) {
        uint64_t lived = is_owned_here(entity) ? tac_world_ticks_lived(world, entity) : UINT64_MAX;
        while (first > 0 && scene->script.actions.items[first - 1].tick > lived) first--;
    }
    return first;
}

/* A command on a joint goes to `b`, unless that is scenery. */
static tac_id commanded_side(const tac_scene *scene, tac_id a, tac_id b) {
    return tac_entity_is_scenery(tac_entity_find(scene->facts.world, b)) ? a : b;
}

/* The entity whose owner plays the action. False for an action that every region plays. */
static bool find_subject(const tac_scene *scene, const tac_full_action *action, tac_id *subject) {
    const tac_action_values *values = &action->values;
    *subject = target(scene, action);
    if (action->head.op == TAC_OP_SPAWN) {
        *subject = cast_id(&scene->cast, values->entity.parent);
    } else if (values->other != TAC_NONE) {
        *subject = commanded_side(scene, *subject, cast_id(&scene->cast, values->other));
    } else if (values->joint_role != TAC_NONE) {
        tac_joint_state joint = {0};
        (void)tac_physics_read_joint(scene->facts.physics, cast_id(&scene->joints, values->joint_role),
                                     &joint, sizeof joint);
        *subject = commanded_side(scene, joint.a, joint.b);
        return true;
    }
    return !tac_id_is_nil(*subject) && !tac_entity_is_scenery(tac_entity_find(scene->facts.world, *subject));
}

tac_status tac_regions_share_out(tac_scene *scene, const tac_full_action *action, bool is_late,
                                 bool *is_ours) {
    tac_id subject;
    *is_ours = !is_late;
    if (!find_subject(scene, action, &subject)) return TAC_OK;
    const tac_entity *entity = tac_entity_find(scene->facts.world, subject);
    *is_ours = is_owned_here(entity) && tac_world_ticks_lived(scene->facts.world, entity) < action->head.tick;
    if (*is_ours || is_late || tac_ops[action->head.op].play != tac_play_set_drive) return TAC_OK;
    return tac_drives_set(&scene->drives, &scene->cast, action->head.role, entity, action->values.drive);
}

bool tac_regions_spawn_here(const tac_scene *scene, const tac_entity_def *def, tac_id parent) {
    const tac_world *world = scene->facts.world;
    if (def->scenery) return true;
    if (tac_id_is_nil(parent)) return tac_world_holds(world, def->position);
    const tac_entity *carrier = tac_entity_find(world, parent);
    return !tac_entity_is_scenery(carrier) || tac_world_holds(world, tac_entity_position(carrier));
}
