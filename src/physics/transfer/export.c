#include "physics/transfer/export.h"

#include "physics/bodies/families.h"
#include "physics/joints/graph.h"
#include "physics/queries/read.h"
#include "physics/transfer/contacts.h"

/* Scenery is everywhere and a proxy has an owner, so a group ends at either. */
static bool take_in(tac_physics *physics, tac_entity_list *group, uint32_t slot) {
    tac_entity *entity = entity_at(physics, slot);
    if (body_at(physics, slot)->found || !entity_is_local(entity)) return true;
    if (!TAC_RESERVE_ONE(physics->allocator, *group)) return false;
    body_at(physics, slot)->found = true;
    *TAC_PUSH(*group) = entity;
    return true;
}

static bool take_in_companions(tac_physics *physics, tac_entity_list *group, uint32_t slot,
                               bool with_joined) {
    for (uint32_t child = first_attachment(physics, slot); child != TAC_NONE;
         child = next_attachment(physics, child)) {
        if (!take_in(physics, group, child)) return false;
    }
    for (uint32_t edge = first_joint_edge(physics, slot); edge != TAC_NONE && with_joined;
         edge = next_joint_edge(physics, edge)) {
        if (!take_in(physics, group, joint_edge_other(physics, edge))) return false;
    }
    return take_in(physics, group, family_head(physics, slot));
}

static void mark_all(tac_physics *physics, const tac_entity_list *group, bool found) {
    for (uint32_t i = 0; i < group->count; i++) body_at(physics, group->items[i]->slot)->found = found;
}

bool tac_export_gather(void *self, tac_entity_list *group, bool with_joined) {
    tac_physics *physics = self;
    mark_all(physics, group, true);
    bool whole = true;
    for (uint32_t i = 0; i < group->count && whole; i++)
        whole = take_in_companions(physics, group, group->items[i]->slot, with_joined);
    mark_all(physics, group, false);
    return whole;
}

static void record_extras(const tac_physics *physics, const tac_extras *extras, tac_body_record *record) {
    record->local_position = extras->local_position;
    record->local_rotation = extras->local_rotation;
    record->target_position = extras->target_position;
    record->target_rotation = extras->target_rotation;
    record->force = extras->force;
    record->owed = extras->owed;
    if (extras->settle_tick == 0) return;
    record->settling_shell = extras->settling_shell;
    record->settle_after = ticks_left(physics, extras->settle_tick);
}

void tac_record_body(const tac_physics *physics, uint32_t slot, tac_body_record *record) {
    const tac_body *body = body_at(physics, slot);
    uint32_t index = awake_index(physics, slot);
    record->collider = tac_collider_of(physics, slot);
    record->rest_steps = index ? physics->awake.movers.items[index].rest_steps : TAC_AT_REST;
    record->settling_shell.type = TAC_SHELL_NONE;
    record->has_move = body->has_move;
    record->has_force = body->has_force;
    record->is_character = body->character;
    if (body->extras != TAC_NONE) record_extras(physics, extras_at(physics, slot), record);
    if (body->character) record->character = *tac_characters_read(physics, slot);
}

/* A joint is in the record of its `b`, unless that stays behind. */
static bool list_joints(tac_physics *physics, uint32_t slot) {
    tac_transfer *transfer = &physics->transfer;
    transfer->joints.count = 0;
    for (uint32_t edge = first_joint_edge(physics, slot); edge != TAC_NONE;
         edge = next_joint_edge(physics, edge)) {
        const tac_joint *joint = edge_joint(physics, edge);
        if (joint->slots[1] != slot && entity_is_local(entity_at(physics, joint->slots[1]))) continue;
        if (!TAC_RESERVE_ONE(physics->allocator, transfer->joints)) return false;
        *TAC_PUSH(transfer->joints) = joint->spec;
    }
    return true;
}

void tac_export_write_record(void *self, tac_codec *writer, const tac_entity *entity) {
    tac_physics *physics = self;
    bool listed = tac_contacts_list(physics, entity->slot) && list_joints(physics, entity->slot);
    if (!tac_codec_got_memory(writer, listed)) return;
    tac_contacts_list_only_kept(physics, entity->slot);
    tac_body_record record;
    tac_record_body(physics, entity->slot, &record);
    tac_code_body(physics, writer, entity->id, &record);
}
