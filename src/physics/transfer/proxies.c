#include "physics/transfer/proxies.h"

#include "physics/bodies/families.h"
#include "physics/commands/properties.h"
#include "physics/solver/islands.h"
#include "support/error.h"

void tac_proxies_halt(tac_physics *physics, uint32_t slot) {
    tac_body *body = body_at(physics, slot);
    tac_entity *entity = entity_at(physics, slot);
    body->has_move = false;
    if (body->has_force) extras_at(physics, slot)->force = extras_at(physics, slot)->owed = (tac_push){0};
    entity->velocity = entity->angular_velocity = vec3_splat(0);
    store_mark(physics->store, entity, TAC_CHANGE_MOTION);
    tac_broadphase_note_velocity(physics, slot);
}

static void rehouse_body(tac_physics *physics, uint32_t slot, tac_residence residence) {
    tac_body *body = body_at(physics, slot);
    tac_mark_body_and_pairs(physics, slot);
    entity_at(physics, slot)->residence = (uint8_t)residence;
    if (residence == TAC_RESIDENCE_PROXY) {
        body->dynamic_at_home = body_is_dynamic(body);
        if (body->dynamic_at_home) tac_properties_change_kind(physics, slot, TAC_BODY_KINEMATIC);
        tac_proxies_halt(physics, slot);
        return;
    }
    if (body->dynamic_at_home) tac_properties_change_kind(physics, slot, TAC_BODY_DYNAMIC);
    body->dynamic_at_home = false;
    if (body->character) tac_characters_note_teleport(physics, slot); /* reports have moved it */
    tac_islands_wake(physics, slot);
}

void tac_proxies_rehouse(void *self, tac_entity *entity, tac_residence residence) {
    tac_physics *physics = self;
    physics->schedule.order++;
    uint32_t head = family_head(physics, entity->slot);
    if (entity_at(physics, head)->residence == TAC_RESIDENCE_SCENERY) head = entity->slot;
    rehouse_body(physics, head, residence);
    for (uint32_t child = first_attachment(physics, head); child != TAC_NONE;
         child = next_attachment(physics, child)) {
        rehouse_body(physics, child, residence);
    }
}

static bool stands_at(const tac_physics *physics, const tac_entity *entity, const tac_pose_order *order) {
    const tac_body *body = body_at(physics, entity->slot);
    tac_vec3 way = position_offset(order->position, entity->position);
    tac_quat present = entity->rotation, wanted = order->rotation;
    if (body->attached) {
        const tac_extras *extras = extras_at(physics, entity->slot);
        way = vec3_sub(position_offset(order->position, (tac_position){0, 0, 0}), extras->local_position);
        present = extras->local_rotation;
    }
    bool turns =
        present.x != wanted.x || present.y != wanted.y || present.z != wanted.z || present.w != wanted.w;
    return !body->has_move && vec3_is_zero(way) && !turns;
}

tac_status tac_proxies_follow(void *self, tac_entity *proxy, const tac_motion *motion) {
    tac_physics *physics = self;
    const tac_body *body = body_at(physics, proxy->slot);
    tac_pose_order order = {motion->position, motion->rotation, true};
    /* A report that says nothing new must not keep awake what rests on the proxy. */
    if (stands_at(physics, proxy, &order)) return TAC_OK;
    bool sweeps = !motion->teleported && !body_is_static(body);
    TAC_TRY(
        tac_apply(physics, proxy,
                  &(tac_command){sweeps ? TAC_COMMAND_MOVE_TO : TAC_COMMAND_TELEPORT, &order, sizeof order}));
    if (body->attached) return TAC_OK;
    /* The move replaces them at its first step. */
    proxy->velocity = sweeps ? motion->velocity : vec3_splat(0);
    proxy->angular_velocity = sweeps ? motion->angular_velocity : vec3_splat(0);
    return TAC_OK;
}

static void cull_family(tac_physics *physics, uint32_t slot) {
    body_at(physics, slot)->present = false;
    tac_pairs_end_ruled_out(physics, slot, TAC_REASON_CULLED);
    for (uint32_t child = first_attachment(physics, slot); child != TAC_NONE;
         child = next_attachment(physics, child)) {
        cull_family(physics, child);
    }
}

void tac_proxies_dismiss(void *self, tac_entity *entity, tac_departure departure) {
    tac_physics *physics = self;
    physics->schedule.order++;
    if (departure == TAC_DEPARTURE_CULLED) cull_family(physics, entity->slot);
    tac_apply_despawn(physics, entity->slot);
}
