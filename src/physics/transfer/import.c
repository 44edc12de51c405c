/* A record becomes a body by the way of first sight, less the question to the game. A proxy that is here
 * already is cleared and then goes the same way, keeping its slot and its pairs. */
#include "physics/transfer/import.h"

#include "physics/bodies/collider.h"
#include "physics/bodies/families.h"
#include "physics/bodies/sight.h"
#include "physics/commands/disturb.h"
#include "physics/commands/moves.h"
#include "physics/commands/properties.h"
#include "physics/joints/graph.h"
#include "physics/solver/islands.h"
#include "physics/transfer/contacts.h"
#include "physics/transfer/proxies.h"
#include "support/error.h"

void tac_import_read_record(void *self, tac_codec *reader, tac_id id) {
    tac_physics *physics = self;
    if (!codec_is_sound(reader)) return;
    if (!tac_codec_got_memory(reader, TAC_RESERVE_ONE(physics->allocator, physics->transfer.bodies))) return;
    tac_body_record *record = TAC_PUSH(physics->transfer.bodies);
    *record = (tac_body_record){0};
    tac_code_body(physics, reader, id, record);
}

static const tac_body_record *record_at(const tac_physics *physics, uint32_t index) {
    return &physics->transfer.bodies.items[index];
}

static bool is_attachment(const tac_body_record *record) {
    return !tac_id_is_nil(record->collider.parent);
}

/* Whether it is among the arrivals or in the world, and is not an attachment. */
static bool is_head(const tac_physics *physics, const tac_arrivals *arrivals, tac_id id) {
    uint32_t index = tac_arrivals_find(arrivals, id);
    if (index != TAC_NONE) return !is_attachment(record_at(physics, index));
    const tac_entity *entity = tac_store_find(physics->store, id);
    return entity && !body_at(physics, entity->slot)->attached;
}

static tac_status check_parent(const tac_physics *physics, const tac_arrivals *arrivals, tac_id id) {
    const tac_entity *here = tac_store_find(physics->store, id);
    if (here && here->residence == TAC_RESIDENCE_SCENERY) return TAC_OK;
    if (tac_arrivals_find(arrivals, id) != TAC_NONE && is_head(physics, arrivals, id)) return TAC_OK;
    return tac_fail(TAC_ERR_UNKNOWN_ENTITY, "parent: %s is neither scenery nor a parent in the export",
                    tac_id_format(id).text);
}

static bool stays_local(const tac_physics *physics, const tac_arrivals *arrivals, tac_id id) {
    return entity_is_local(tac_store_find(physics->store, id)) && tac_arrivals_find(arrivals, id) == TAC_NONE;
}

/* Whether the id is that of a joint which holds one of this world's own entities. */
static bool is_taken(const tac_physics *physics, const tac_arrivals *arrivals, tac_id id) {
    const tac_joint *twin = tac_joints_find(physics, id);
    return twin && (stays_local(physics, arrivals, twin->spec.entities[0]) ||
                    stays_local(physics, arrivals, twin->spec.entities[1]));
}

static tac_status check_joint(const tac_physics *physics, const tac_arrivals *arrivals,
                              const tac_joint_spec *spec) {
    const tac_joint *twin = tac_joints_find(physics, spec->id);
    if (twin && tac_arrivals_find(arrivals, twin->spec.entities[0]) == TAC_NONE &&
        tac_arrivals_find(arrivals, twin->spec.entities[1]) == TAC_NONE) {
        return tac_fail(TAC_ERR_DUPLICATE_ID, "joint %s exists already, between other entities",
                        tac_id_format(spec->id).text);
    }
    /* Proxies can do without: their owner holds them in place. */
    for (int side = 0; side < 2 && entity_is_local(&arrivals->items[0]); side++) {
        if (is_head(physics, arrivals, spec->entities[side])) continue;
        return tac_fail(TAC_ERR_UNKNOWN_ENTITY,
                        "joint %s needs entity %s, which is not here or is an attachment",
                        tac_id_format(spec->id).text, tac_id_format(spec->entities[side]).text);
    }
    return TAC_OK;
}

tac_status tac_import_prepare(void *self, const tac_arrivals *arrivals) {
    tac_physics *physics = self;
    const tac_transfer *transfer = &physics->transfer;
    size_t characters = 0;
    for (uint32_t i = 0; i < arrivals->count; i++) {
        const tac_body_record *record = record_at(physics, i);
        if (is_attachment(record)) TAC_TRY(check_parent(physics, arrivals, record->collider.parent));
        characters += record->is_character;
    }
    for (uint32_t i = 0; i < transfer->joints.count && !physics->store->shared; i++)
        TAC_TRY(check_joint(physics, arrivals, &transfer->joints.items[i]));
    if (transfer->joints.count > 0) TAC_TRY(tac_joints_reserve(physics, transfer->joints.count));
    return tac_characters_reserve(physics, characters) && tac_contacts_reserve(physics) ? TAC_OK
                                                                                        : TAC_ERR_MEMORY;
}

/* Whether they agree in what pairs and lists have been made by, none of which changes within a life. */
static bool is_same_body(const tac_physics *physics, uint32_t slot, const tac_collider_def *def) {
    const tac_body *body = body_at(physics, slot);
    return tac_id_equal(parent_id(physics, slot), def->parent) && body->sensor == def->sensor &&
           body->events == def->events && body->bullet == def->bullet && body->cullable == def->cullable &&
           body->focus == def->focus;
}

/* Despawns a proxy that cannot take its record, or else those of its attachments that its owner has lost. */
static void despawn_outdated(tac_physics *physics, const tac_arrivals *arrivals, uint32_t index) {
    const tac_entity *proxy = tac_store_find(physics->store, arrivals->items[index].id);
    if (!proxy) return;
    if (!is_same_body(physics, proxy->slot, &record_at(physics, index)->collider)) {
        tac_apply_despawn(physics, proxy->slot);
        return;
    }
    for (uint32_t child = first_attachment(physics, proxy->slot), next; child != TAC_NONE; child = next) {
        next = next_attachment(physics, child);
        if (tac_arrivals_find(arrivals, entity_at(physics, child)->id) == TAC_NONE)
            tac_apply_despawn(physics, child);
    }
}

/* Takes from a proxy all that its record will give back. A joint to a local entity is this world's own. */
static void clear_proxy(tac_physics *physics, const tac_entity *arrival) {
    const tac_entity *proxy = tac_store_find(physics->store, arrival->id);
    if (!proxy) return;
    uint32_t slot = proxy->slot;
    tac_islands_wake_with_neighbours(physics, slot);
    tac_proxies_halt(physics, slot);
    if (entity_is_local(arrival)) tac_contacts_forget_silent(physics, slot);
    if (body_at(physics, slot)->extras == TAC_NONE) return;

    if (body_at(physics, slot)->character) tac_characters_remove(physics, slot);
    for (uint32_t edge = first_joint_edge(physics, slot), next; edge != TAC_NONE; edge = next) {
        next = next_joint_edge(physics, edge);
        if (!entity_is_local(entity_at(physics, joint_edge_other(physics, edge))))
            tac_joints_remove(physics, edge_joint(physics, edge));
    }
    tac_extras *extras = extras_at(physics, slot);
    extras->arm_tick = extras->settle_tick = extras->source_end_tick = 0;
    tac_timers_update(physics, slot);
}

static uint32_t adopt_newcomer(tac_physics *physics, tac_entity *arrival, const tac_collider_def *def) {
    const tac_entity *parent = tac_store_find(physics->store, def->parent);
    tac_entity *entity = tac_store_admit(physics->store, arrival);
    tac_sight_expect(physics, entity);
    physics->bodies.unseen.count--;
    tac_sight_adopt(physics, entity->slot, def, parent ? parent->slot : TAC_NONE);
    return entity->slot;
}

static uint32_t adopt_over_proxy(tac_physics *physics, uint32_t slot, tac_entity *arrival,
                                 tac_collider_def def) {
    tac_body *body = body_at(physics, slot);
    tac_history_note_form(physics, slot);
    tac_properties_change_kind(physics, slot, def.body);
    tac_entity *entity = tac_store_admit(physics->store, arrival);
    store_mark(physics->store, entity, TAC_CHANGE_COLLIDER);

    /* It is among the foci and in its family already. */
    bool focus = def.focus;
    def.focus = false;
    tac_sight_adopt(physics, slot, &def, TAC_NONE);
    body->focus = focus;

    tac_awake_refresh(physics, slot);
    tac_pairs_refresh_kinds(physics, slot);
    tac_pairs_refresh_shells(physics, slot);
    tac_pairs_refresh_impacts(physics, slot);
    tac_pairs_end_ruled_out(physics, slot, body->present ? TAC_REASON_FILTERED : TAC_REASON_DISABLED);
    return slot;
}

void tac_record_restore_motion(tac_physics *physics, uint32_t slot, const tac_body_record *record) {
    if (record->has_move)
        tac_moves_begin(physics, slot,
                        &(tac_pose_order){record->target_position, record->target_rotation, true});
    if (!record->has_force) return;
    tac_extras *extras = tac_bodies_need_extras(&physics->bodies, slot);
    extras->force = record->force;
    extras->owed = record->owed;
    if (!body_at(physics, slot)->has_force) *TAC_PUSH(physics->bodies.forced) = slot;
    body_at(physics, slot)->has_force = true;
}

void tac_record_restore_extras(tac_physics *physics, uint32_t slot, const tac_body_record *record) {
    if (is_attachment(record)) {
        extras_at(physics, slot)->local_position = record->local_position;
        extras_at(physics, slot)->local_rotation = record->local_rotation;
        tac_families_carry(physics, slot);
    }
    /* First sight does not keep a source that is no longer ignored. */
    if (!tac_id_is_nil(record->collider.source))
        tac_bodies_need_extras(&physics->bodies, slot)->source = record->collider.source;
    if (record->settling_shell.type != TAC_SHELL_NONE) {
        tac_extras *extras = tac_bodies_need_extras(&physics->bodies, slot);
        extras->settling_shell = record->settling_shell;
        extras->settle_tick = physics->schedule.tick + record->settle_after;
        tac_timers_update(physics, slot);
    }
    if (record->is_character) tac_characters_add(physics, slot, &record->character);
}

static bool is_reshaped(const tac_body *body, const tac_collider_def *def) {
    tac_convex shape = tac_convex_of_shape(&def->shape);
    bool same_shell = body->shell_type == def->shell.type &&
                      (!body_has_shell(body) || body->shell_scale == def->shell.scale);
    return !same_shell || body->shape_kind != shape.kind || body->radius != shape.radius ||
           !vec3_is_zero(vec3_sub(body->half, shape.half));
}

static void admit_body(tac_physics *physics, tac_entity *arrival, const tac_body_record *record) {
    tac_collider_def def = record->collider;
    bool dynamic_at_home = entity_is_proxy(arrival) && def.body == TAC_BODY_DYNAMIC;
    if (dynamic_at_home) def.body = TAC_BODY_KINEMATIC;
    const tac_entity *proxy = tac_store_find(physics->store, arrival->id);
    bool reshaped = proxy && is_reshaped(body_at(physics, proxy->slot), &def);

    /* A proxy that stays one travels to its new pose, as after any report. */
    tac_motion motion = {arrival->position, arrival->rotation, arrival->velocity, arrival->angular_velocity,
                         false};
    bool travels = proxy && entity_is_proxy(arrival) && def.body != TAC_BODY_STATIC && !is_attachment(record);
    if (travels) {
        arrival->position = proxy->position;
        arrival->rotation = proxy->rotation;
    }
    uint32_t slot =
        proxy ? adopt_over_proxy(physics, proxy->slot, arrival, def) : adopt_newcomer(physics, arrival, &def);
    body_at(physics, slot)->dynamic_at_home = dynamic_at_home;
    tac_record_restore_extras(physics, slot, record);
    if (entity_is_proxy(arrival)) {
        tac_proxies_halt(physics, slot);
    } else {
        tac_record_restore_motion(physics, slot, record);
    }
    tac_disturb_geometry(physics, slot, reshaped ? TAC_REASON_RESHAPED : TAC_REASON_SEPARATED);
    if (travels) tac_proxies_follow(physics, entity_at(physics, slot), &motion);
}

static void restore_joints(tac_physics *physics, const tac_arrivals *arrivals) {
    for (uint32_t i = 0; i < physics->transfer.joints.count; i++) {
        const tac_joint_spec *spec = &physics->transfer.joints.items[i];
        if (!is_head(physics, arrivals, spec->entities[0]) || !is_head(physics, arrivals, spec->entities[1]))
            continue;
        /* A joint across a border acts in one world only. */
        bool holds_ours = stays_local(physics, arrivals, spec->entities[0]) ||
                          stays_local(physics, arrivals, spec->entities[1]);
        if ((holds_ours && entity_is_proxy(&arrivals->items[0])) || is_taken(physics, arrivals, spec->id))
            continue;
        tac_joint *twin = tac_joints_find(physics, spec->id);
        if (twin) tac_joints_remove(physics, twin);
        tac_joints_add(physics, spec);
    }
}

void tac_import_admit(void *self, tac_arrivals *arrivals) {
    tac_physics *physics = self;
    physics->schedule.order++;
    for (uint32_t i = 0; i < arrivals->count; i++) despawn_outdated(physics, arrivals, i);
    for (uint32_t i = 0; i < arrivals->count; i++) clear_proxy(physics, &arrivals->items[i]);
    for (int attachments = 0; attachments < 2; attachments++) {
        for (uint32_t i = 0; i < arrivals->count; i++) {
            if (is_attachment(record_at(physics, i)) == attachments)
                admit_body(physics, &arrivals->items[i], record_at(physics, i));
        }
    }
    restore_joints(physics, arrivals);
    tac_contacts_resume(physics, arrivals);
    /* A sleeper arrives one step short of sleep. That step finds what carries it here, or that nothing does.
     */
    for (uint32_t i = 0; i < arrivals->count; i++) {
        uint32_t slot = tac_store_find(physics->store, arrivals->items[i].id)->slot;
        tac_islands_set_rest(physics, slot, record_at(physics, i)->rest_steps);
    }
}
