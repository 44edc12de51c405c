#include "physics/bodies/sight.h"

#include <tactus/limits.h>

#include "physics/bodies/collider.h"
#include "physics/bodies/families.h"
#include "physics/commands/apply.h"
#include "physics/commands/disturb.h"
#include "physics/shells/reshape.h"
#include "physics/solver/islands.h"
#include "support/error.h"
#include "support/float_mode.h"

/* A parent's sight is brought forward for its attachment's. Only a chain of bad parents goes this deep. */
enum { MAX_SIGHT_DEPTH = 16 };

void tac_sight_expect(void *self, tac_entity *entity) {
    tac_physics *physics = self;
    tac_bodies *bodies = &physics->bodies;
    if (entity->slot == bodies->records.count) {
        bodies->records.count++;
        *TAC_PUSH(physics->awake.indices) = 0;
    }
    *body_at(physics, entity->slot) =
        (tac_body){.first_edge = TAC_NONE, .extras = TAC_NONE, .order = ++physics->schedule.order};
    tac_history_note_spawn(physics, entity->slot);
    mark_body(physics, entity->slot);
    if (entity_is_alive(entity)) *TAC_PUSH(bodies->unseen) = entity->slot;
}

static void copy_collider(tac_body *body, const tac_collider_def *def, float default_radius) {
    bool attached = !tac_id_is_nil(def->parent);
    tac_shape shape = def->shape.type == TAC_SHAPE_DEFAULT ? tac_shape_ball(default_radius) : def->shape;
    tac_body_take_shape(body, &shape);
    bool is_bare = def->shell.type == TAC_SHELL_NONE || def->shell_settle > 0;
    body_take_shell(body, is_bare ? (tac_shell){TAC_SHELL_NONE, TAC_DEFAULT_SHELL_SCALE} : def->shell);
    body->group = def->group;
    body->mask = def->mask;
    body->kind = (uint8_t)(attached ? TAC_BODY_KINEMATIC : def->body);
    body->sensor = def->sensor || attached;
    body->lock_rotation = def->lock_rotation;
    body->events = def->events;
    body->bullet = def->bullet;
    body->cullable = def->cullable;
    body->focus = def->focus;
    body->enabled = def->enabled;
    body->armed = def->arm_after == 0;
    body->has_source = !tac_id_is_nil(def->source) && def->source_ticks > 0;
}

static void start_timers(tac_physics *physics, uint32_t slot, const tac_collider_def *def) {
    const tac_body *body = body_at(physics, slot);
    if (body->armed && !body->has_source) return;
    tac_extras *extras = tac_bodies_need_extras(&physics->bodies, slot);
    /* By the head of its family, so that the rest are still ignored once a gun is dropped. */
    const tac_entity *source = tac_store_find(physics->store, def->source);
    extras->source = source ? entity_at(physics, family_head(physics, source->slot))->id : def->source;
    if (!body->armed) extras->arm_tick = physics->schedule.tick + def->arm_after;
    if (body->has_source && def->source_ticks != TAC_FOR_EVER) {
        extras->source_end_tick = physics->schedule.tick + def->source_ticks;
    }
    tac_timers_update(physics, slot);
}

void tac_sight_adopt(tac_physics *physics, uint32_t slot, const tac_collider_def *def, uint32_t parent) {
    tac_body *body = body_at(physics, slot);
    tac_entity *entity = entity_at(physics, slot);
    copy_collider(body, def, physics->settings.default_radius);
    tac_bodies_take_traits(&physics->bodies, slot, def);
    tac_bodies_take_impact_speed(&physics->bodies, slot, def->impact_speed);
    body->seen = true;
    if (body_is_static(body)) entity->velocity = vec3_splat(0);
    if (!body_can_turn(body)) entity->angular_velocity = vec3_splat(0);
    if (parent != TAC_NONE) tac_families_attach(physics, slot, parent);
    body->present = tac_families_allow_presence(physics, slot);
    start_timers(physics, slot, def);
    if (def->shell.type != TAC_SHELL_NONE && def->shell_settle > 0)
        tac_reshape_settle_shell(physics, slot, def->shell, def->shell_settle);

    uint32_t spawn_order = body->order;
    tac_disturb(physics, slot);
    body->order = spawn_order;
    tac_broadphase_add(physics, slot);
    tac_culling_add(physics, slot);
    tac_islands_wake(physics, slot);
}

static void see(tac_physics *physics, uint32_t slot, int depth);

static tac_status find_parent(tac_physics *physics, tac_id id, int depth, uint32_t *parent) {
    const tac_entity *entity = tac_store_find(physics->store, id);
    if (!entity)
        return tac_fail(TAC_ERR_UNKNOWN_ENTITY, "parent: no living entity has the id %s",
                        tac_id_format(id).text);
    if (entity_is_proxy(entity)) {
        return tac_fail(TAC_ERR_WRONG_KIND, "parent: entity %s belongs to another world",
                        tac_id_format(id).text);
    }
    const tac_body *body = body_at(physics, entity->slot);
    if (!body->seen && !body->being_seen && depth < MAX_SIGHT_DEPTH) see(physics, entity->slot, depth + 1);
    if (!body->seen || body->attached) {
        return tac_fail(TAC_ERR_WRONG_KIND, "parent: entity %s is an attachment itself",
                        tac_id_format(id).text);
    }
    *parent = entity->slot;
    return TAC_OK;
}

/* The checks that need the entity and the world, as well as the collider. */
static tac_status check_fit(tac_physics *physics, const tac_collider_def *def, tac_position position,
                            bool scenery, int depth, uint32_t *parent) {
    bool attached = !tac_id_is_nil(def->parent);
    *parent = TAC_NONE;
    if (scenery && (attached || def->body != TAC_BODY_STATIC)) {
        return tac_fail(TAC_ERR_ARGUMENT, "body: must be static, with no parent, for scenery");
    }
    if (!attached) return TAC_OK;
    if (!tac_check_position(position, TAC_MAX_LOCAL_OFFSET, "position")) return TAC_ERR_ARGUMENT;
    return find_parent(physics, def->parent, depth, parent);
}

static void ask_game(tac_physics *physics, const tac_entity *entity, tac_collider_def *def) {
    const tac_physics_game *game = &physics->games.aware;
    *def = tac_collider_def_default();
    def->shape = tac_shape_ball(physics->settings.default_radius);
    if (!game->collider_for) return;
    tac_world_seal(physics->world, true);
    game->collider_for(game->user, entity, def);
    tac_world_seal(physics->world, false);
    tac_float_mode_enter(); /* the hook may have left another */
}

static bool was_just_despawned(const tac_physics *physics, tac_id id) {
    const tac_indices *graves = &physics->store->graves;
    for (uint32_t i = graves->count; i-- > 0;) {
        if (tac_id_equal(entity_at(physics, graves->items[i])->id, id)) return true;
    }
    return false;
}

static void see(tac_physics *physics, uint32_t slot, int depth) {
    const tac_entity *entity = entity_at(physics, slot);
    bool scenery = entity->residence == TAC_RESIDENCE_SCENERY;
    tac_collider_def given, def;
    ask_game(physics, entity, &given);
    if (scenery && !physics->games.aware.collider_for) given.body = TAC_BODY_STATIC;

    uint32_t parent = TAC_NONE;
    body_at(physics, slot)->being_seen = true;
    tac_status status = tac_check_collider_def(&given, &def)
                            ? check_fit(physics, &def, entity->position, scenery, depth, &parent)
                            : TAC_ERR_ARGUMENT;
    body_at(physics, slot)->orphan =
        status == TAC_ERR_UNKNOWN_ENTITY && was_just_despawned(physics, def.parent);
    if (status != TAC_OK && !body_at(physics, slot)->orphan) {
        tac_fail(TAC_ERR_ARGUMENT, "collider_for gave entity %s a bad collider: %s",
                 tac_id_format(entity->id).text, tac_last_error());
        tac_world_report(physics->world, TAC_ERR_ARGUMENT);
    }
    if (status != TAC_OK) {
        def = tac_collider_def_default();
        def.body = TAC_BODY_STATIC;
        def.enabled = false;
    }
    body_at(physics, slot)->being_seen = false;
    tac_sight_adopt(physics, slot, &def, parent);
}

void tac_sight_ensure(tac_physics *physics, uint32_t slot) {
    if (!body_at(physics, slot)->seen) see(physics, slot, 0);
}

void tac_sight_all(tac_physics *physics) {
    tac_indices *unseen = &physics->bodies.unseen;
    if (unseen->count == 0) return;
    for (uint32_t i = 0; i < unseen->count; i++) {
        uint32_t slot = unseen->items[i];
        if (!entity_is_alive(entity_at(physics, slot))) continue;
        tac_sight_ensure(physics, slot);
        if (body_at(physics, slot)->orphan)
            tac_apply_despawn(physics, slot); /* as it would have been with its parent */
    }
    unseen->count = 0;
}

tac_status tac_sight_resolve(tac_physics *physics, tac_id id, uint32_t *slot) {
    if (!tac_check_given(physics, "physics")) return TAC_ERR_ARGUMENT;
    tac_entity *entity = NULL;
    TAC_TRY(tac_world_resolve(physics->world, id, &entity));
    *slot = entity->slot;
    tac_float_mode mode = tac_float_mode_enter();
    tac_sight_ensure(physics, *slot);
    tac_float_mode_leave(mode);
    return TAC_OK;
}

static tac_status spawn(tac_physics *physics, const tac_entity_def *entity, const tac_collider_def *collider,
                        tac_id *id) {
    tac_entity_def entity_def;
    tac_collider_def def;
    if (!tac_check_entity_def(entity, &entity_def) || !tac_check_collider_def(collider, &def))
        return TAC_ERR_ARGUMENT;
    uint32_t parent = TAC_NONE;
    TAC_TRY(check_fit(physics, &def, entity_def.position, entity_def.scenery, 0, &parent));

    tac_entity *spawned = NULL;
    TAC_TRY(tac_world_spawn(physics->world, &entity_def, &spawned));
    physics->bodies.unseen.count--;
    tac_sight_adopt(physics, spawned->slot, &def, parent);
    if (id) *id = spawned->id;
    return TAC_OK;
}

tac_status tac_physics_spawn(tac_physics *physics, const tac_entity_def *entity,
                             const tac_collider_def *collider, tac_id *id) {
    TAC_TRY(tac_physics_check_open(physics));
    tac_float_mode mode = tac_float_mode_enter();
    tac_status status = spawn(physics, entity, collider, id);
    tac_float_mode_leave(mode);
    return status;
}
