/* Making an entity a proxy and back, and what only the owner's reports may do to one. */
#include <tactus/limits.h>

#include "core/transfer.h"
#include "core/world.h"
#include "support/float_mode.h"

bool tac_check_residence(tac_residence residence) {
    if (residence == TAC_RESIDENCE_LOCAL || residence == TAC_RESIDENCE_PROXY) return true;
    tac_fail(TAC_ERR_ARGUMENT, "residence: must be local or proxy");
    return false;
}

void tac_world_see_all(tac_world *world) {
    if (world->simulation.self) world->simulation.see_all(world->simulation.self);
}

void tac_world_rehouse(tac_world *world, tac_entity *entity, tac_residence residence) {
    const tac_simulation *simulation = &world->simulation;
    if (simulation->self) {
        simulation->rehouse(simulation->self, entity, residence);
    } else {
        entity->residence = (uint8_t)residence;
        marks_note(&world->store.marks, entity->slot);
    }
}

void tac_world_dismiss(tac_world *world, tac_entity *entity, tac_departure departure) {
    const tac_simulation *simulation = &world->simulation;
    if (simulation->self) {
        simulation->dismiss(simulation->self, entity, departure);
    } else {
        tac_store_remove(&world->store, entity);
    }
}

tac_status tac_world_set_residence(tac_world *world, tac_id id, tac_residence residence) {
    TAC_TRY(tac_world_check_open(world));
    if (!tac_check_residence(residence)) return TAC_ERR_ARGUMENT;
    tac_world_see_all(world);
    tac_entity *entity = NULL;
    TAC_TRY(tac_world_resolve(world, id, &entity));
    if (entity->residence == TAC_RESIDENCE_SCENERY)
        return tac_entity_refuse(entity, TAC_ERR_WRONG_KIND, "is scenery, which has no owner");
    if (entity->residence == residence) return TAC_OK;
    tac_float_mode mode = tac_float_mode_enter();
    tac_world_rehouse(world, entity, residence);
    tac_float_mode_leave(mode);
    return TAC_OK;
}

static tac_status resolve_proxy(const tac_world *world, tac_id id, tac_entity **entity) {
    TAC_TRY(tac_world_resolve(world, id, entity));
    return entity_is_proxy(*entity) ? TAC_OK
                                    : tac_entity_refuse(*entity, TAC_ERR_WRONG_KIND, "is not a proxy");
}

tac_status tac_world_report_motion(tac_world *world, tac_id id, const tac_motion *motion) {
    tac_entity *entity = NULL;
    TAC_TRY(resolve_proxy(world, id, &entity));
    tac_motion checked = *motion;
    if (!tac_check_position(checked.position, TAC_MAX_COORDINATE, "position") ||
        !tac_check_rotation(&checked.rotation, "rotation") ||
        !tac_check_vec3(checked.velocity, TAC_MAX_SPEED, "velocity") ||
        !tac_check_vec3(checked.angular_velocity, TAC_MAX_SPEED, "angular_velocity")) {
        return TAC_ERR_ARGUMENT;
    }
    const tac_simulation *simulation = &world->simulation;
    if (simulation->self) {
        tac_float_mode mode = tac_float_mode_enter();
        tac_status status = simulation->follow(simulation->self, entity, &checked);
        tac_float_mode_leave(mode);
        return status;
    }
    entity->position = checked.position;
    entity->rotation = checked.rotation;
    entity->velocity = checked.velocity;
    entity->angular_velocity = checked.angular_velocity;
    store_mark(&world->store, entity, TAC_CHANGE_MOTION | (checked.teleported ? TAC_CHANGE_TELEPORTED : 0));
    return TAC_OK;
}

tac_outline tac_world_outline(const tac_world *world, tac_entity *entity) {
    tac_outline outline = {.head = entity, .position = entity->position, .rotation = entity->rotation};
    if (world->simulation.self) world->simulation.outline(world->simulation.self, entity, &outline);
    return outline;
}

void tac_world_visit_ties(const tac_world *world, const tac_entity *entity, tac_tie_visitor *visit,
                          void *context) {
    if (world->simulation.self) world->simulation.visit_ties(world->simulation.self, entity, visit, context);
}

tac_status tac_world_remove_proxy(tac_world *world, tac_id id, tac_departure departure) {
    tac_entity *entity = NULL;
    TAC_TRY(resolve_proxy(world, id, &entity));
    tac_float_mode mode = tac_float_mode_enter();
    tac_world_dismiss(world, entity, departure);
    tac_float_mode_leave(mode);
    return TAC_OK;
}
