#include "physics/commands/properties.h"

#include <tactus/commands.h>
#include <tactus/limits.h>

#include "physics/bodies/collider.h"
#include "physics/bodies/families.h"
#include "physics/commands/disturb.h"
#include "physics/contacts/encounter.h"
#include "physics/solver/islands.h"
#include "support/error.h"
#include "support/float_mode.h"

void tac_properties_change_kind(tac_physics *physics, uint32_t slot, tac_body_kind kind) {
    tac_body *body = body_at(physics, slot);
    tac_entity *entity = entity_at(physics, slot);
    if (body->kind == kind) return;
    tac_islands_wake_with_neighbours(physics, slot);

    /* The velocity is that of the pivot, which may be another point now. */
    tac_body changed = *body;
    changed.kind = (uint8_t)kind;
    entity->velocity = tac_velocity_at(physics, slot, body_pivot_position(&changed, entity));
    body->kind = (uint8_t)kind;
    body->has_move = false;
    if (body_is_static(body)) entity->velocity = vec3_splat(0);
    if (!body_can_turn(body)) entity->angular_velocity = vec3_splat(0);
    store_mark(physics->store, entity, TAC_CHANGE_MOTION | TAC_CHANGE_COLLIDER);

    tac_pairs_refresh_kinds(physics, slot);
    if (body_is_static(body) && awake_index(physics, slot)) tac_awake_remove(physics, slot);
    tac_awake_refresh(physics, slot);
    tac_islands_wake(physics, slot);
    tac_disturb_filter(physics, slot);
}

static tac_status set_kind(tac_physics *physics, const tac_entity *entity, tac_body_kind kind) {
    const tac_body *body = body_at(physics, entity->slot);
    if (body->attached)
        return tac_entity_refuse(entity, TAC_ERR_WRONG_KIND, "is an attachment, which stays kinematic");
    if (body->geometry && !tac_check_kind_for_shape(kind, body->geometry->type)) return TAC_ERR_WRONG_KIND;
    if (body->character && kind != TAC_BODY_KINEMATIC) tac_characters_remove(physics, entity->slot);
    tac_properties_change_kind(physics, entity->slot, kind);
    return TAC_OK;
}

static void refresh_materials(tac_physics *physics, uint32_t slot) {
    for (uint32_t edge = body_at(physics, slot)->first_edge; edge != TAC_NONE;
         edge = edge_next(&physics->pairs, edge)) {
        tac_manifolds_refresh_material(physics, edge_pair(&physics->pairs, edge));
    }
}

static tac_status set_mass(const tac_entity *entity, const tac_body *body, tac_traits *traits, float mass) {
    if (body_is_triangles(body))
        return tac_entity_refuse(entity, TAC_ERR_WRONG_KIND, "has a shape with no volume");
    float volume = body_mass_at(body, 1).mass;
    if (!tac_check_range(mass, volume * TAC_MIN_DENSITY, volume * TAC_MAX_DENSITY, "mass")) {
        return tac_fail(TAC_ERR_ARGUMENT, "%s, by the limits of density for this shape", tac_last_error());
    }
    traits->density = float_clamp(mass / volume, TAC_MIN_DENSITY, TAC_MAX_DENSITY);
    return TAC_OK;
}

/* Stored impulses that held up a heavy body would throw a light one. */
static void forget_impulses(tac_physics *physics, uint32_t slot) {
    for (uint32_t edge = body_at(physics, slot)->first_edge; edge != TAC_NONE;
         edge = edge_next(&physics->pairs, edge)) {
        tac_manifolds_cool(physics, edge_pair(&physics->pairs, edge));
    }
}

static tac_status set_impact_speed(tac_physics *physics, tac_entity *entity, float impact_speed) {
    tac_bodies_take_impact_speed(&physics->bodies, entity->slot, impact_speed);
    tac_pairs_refresh_impacts(physics, entity->slot);
    store_mark(physics->store, entity, TAC_CHANGE_COLLIDER);
    return TAC_OK;
}

tac_status tac_properties_apply(tac_physics *physics, tac_entity *entity, const tac_command *command) {
    if (command->kind == TAC_COMMAND_SET_BODY_KIND)
        return set_kind(physics, entity, *(const tac_body_kind *)command->payload);
    if (command->kind == TAC_COMMAND_SET_IMPACT_SPEED)
        return set_impact_speed(physics, entity, *(const float *)command->payload);
    tac_traits *traits = tac_bodies_own_traits(&physics->bodies, entity->slot);
    const float *values = command->payload;
    float old_density = traits->density;
    switch (command->kind) {
    case TAC_COMMAND_SET_MATERIAL:
        traits->friction = values[0];
        traits->restitution = values[1];
        refresh_materials(physics, entity->slot);
        break;
    case TAC_COMMAND_SET_DAMPING:
        traits->linear_damping = values[0];
        traits->angular_damping = values[1];
        break;
    case TAC_COMMAND_SET_GRAVITY_SCALE: traits->gravity_scale = values[0]; break;
    case TAC_COMMAND_SET_DENSITY: traits->density = values[0]; break;
    default: TAC_TRY(set_mass(entity, body_at(physics, entity->slot), traits, values[0]));
    }
    if (traits->density < old_density / 2) forget_impulses(physics, entity->slot);
    store_mark(physics->store, entity, TAC_CHANGE_COLLIDER);
    tac_awake_refresh(physics, entity->slot);
    tac_islands_wake_with_neighbours(physics, entity->slot);
    return TAC_OK;
}

tac_status tac_physics_set_gravity(tac_physics *physics, tac_vec3 gravity) {
    TAC_TRY(tac_physics_check_open(physics));
    if (!tac_check_vec3(gravity, TAC_MAX_GRAVITY, "gravity")) return TAC_ERR_ARGUMENT;
    tac_float_mode mode = tac_float_mode_enter();
    bool changes = !vec3_is_zero(vec3_sub(gravity, physics->settings.gravity));
    physics->settings.gravity = gravity;
    for (uint32_t slot = 0; changes && slot < physics->bodies.records.count; slot++) {
        const tac_body *body = body_at(physics, slot);
        if (body->seen && (body_is_dynamic(body) || body->character) &&
            traits_of(physics, body)->gravity_scale != 0)
            tac_islands_wake(physics, slot);
    }
    tac_float_mode_leave(mode);
    return TAC_OK;
}
