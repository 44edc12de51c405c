#include "physics/bodies/families.h"

#include "physics/commands/moves.h"
#include "physics/contacts/encounter.h"

void tac_families_attach(tac_physics *physics, uint32_t slot, uint32_t parent) {
    tac_extras *extras = tac_bodies_need_extras(&physics->bodies, slot);
    tac_extras *parents = tac_bodies_need_extras(&physics->bodies, parent);
    extras->parent = parent;
    extras->next_sibling = parents->first_child;
    if (parents->first_child != TAC_NONE)
        extras_to_change(physics, parents->first_child)->previous_sibling = slot;
    parents->first_child = slot;

    const tac_entity *entity = entity_at(physics, slot);
    extras->local_position = position_offset(entity->position, (tac_position){0, 0, 0});
    extras->local_rotation = entity->rotation;
    body_at(physics, slot)->attached = true;
    tac_families_carry(physics, slot);
}

void tac_families_detach(tac_physics *physics, uint32_t slot) {
    const tac_extras *extras = extras_at(physics, slot);
    if (extras->next_sibling != TAC_NONE) {
        extras_to_change(physics, extras->next_sibling)->previous_sibling = extras->previous_sibling;
    }
    if (extras->previous_sibling != TAC_NONE) {
        extras_to_change(physics, extras->previous_sibling)->next_sibling = extras->next_sibling;
    } else {
        extras_to_change(physics, extras->parent)->first_child = extras->next_sibling;
    }
    body_at(physics, slot)->attached = false;
}

void tac_families_carry(tac_physics *physics, uint32_t slot) {
    const tac_extras *extras = extras_at(physics, slot);
    const tac_entity *parent = entity_at(physics, extras->parent);
    tac_entity *entity = entity_at(physics, slot);
    tac_vec3 arm = quat_rotate(parent->rotation, extras->local_position);
    entity->position = position_add(parent->position, arm);
    entity->rotation = quat_multiply(parent->rotation, extras->local_rotation);
    entity->velocity = tac_velocity_at(physics, slot, entity->position);
    entity->angular_velocity = parent->angular_velocity;
    store_mark(physics->store, entity, TAC_CHANGE_MOTION);
}

bool tac_families_allow_presence(const tac_physics *physics, uint32_t slot) {
    const tac_body *body = body_at(physics, slot);
    return body->armed && body->enabled && body_at(physics, family_head(physics, slot))->enabled;
}

static bool ignores_family(const tac_physics *physics, uint32_t slot, uint32_t head) {
    if (!body_at(physics, slot)->has_source) return false;
    const tac_entity *source = tac_store_find(physics->store, extras_at(physics, slot)->source);
    return source && family_head(physics, source->slot) == head;
}

bool tac_families_keep_apart(const tac_physics *physics, uint32_t a, uint32_t b) {
    uint32_t head_a = family_head(physics, a), head_b = family_head(physics, b);
    return head_a == head_b || ignores_family(physics, a, head_b) || ignores_family(physics, b, head_a);
}

static void follow(tac_physics *physics, uint32_t slot) {
    tac_moves_step_attachment(physics, slot);
    tac_families_carry(physics, slot);

    uint32_t index = awake_index(physics, slot);
    tac_mover *mover = &physics->awake.movers.items[index];
    tac_path path;
    tac_encounter_path(physics, slot, entity_at(physics, slot)->position, &path);
    mover->arrival = path.arrival;
    mover->drift = path.drift;
    float stray = tac_path_stray(&path, mover->constants.core_reach);
    if (path.arrival < 1) stray += vec3_length(path.carrier.shift);
    physics->awake.travels.items[index] =
        (tac_travel){.shift = vec3_add(path.carrier.shift, path.drift), .stray = stray};
    tac_broadphase_note_travel(physics, index);
    culling_review(&physics->culling, body_at(physics, slot), slot);
}

void tac_families_follow(tac_physics *physics) {
    const tac_indices *attachments = &physics->solver.attachments;
    for (uint32_t i = 0; i < attachments->count; i++) follow(physics, attachments->items[i]);
}
