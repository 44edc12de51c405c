/* The hash of all that steers the future. Trees and scratch are left out: no result depends on them. */
#include "support/hash.h"

#include "physics/physics.h"

static uint64_t hash_flags(uint64_t hash, const bool *flags, size_t count) {
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++) bits = bits << 1 | flags[i];
    return hash_word(hash, bits);
}

static uint64_t hash_floats(uint64_t hash, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) hash = hash_float(hash, values[i]);
    return hash;
}

static uint64_t hash_shell(uint64_t hash, tac_shell shell) {
    return hash_float(hash_word(hash, shell.type), shell.scale);
}

static uint64_t hash_extras(uint64_t hash, const tac_extras *extras) {
    hash = hash_word(hash_word(hash, extras->parent), extras->next_sibling);
    hash = hash_quat(hash_vec3(hash, extras->local_position), extras->local_rotation);
    hash = hash_quat(hash_position(hash, extras->target_position), extras->target_rotation);
    hash = hash_vec3(hash_vec3(hash, extras->force.linear), extras->force.angular);
    hash = hash_vec3(hash_vec3(hash, extras->owed.linear), extras->owed.angular);
    hash = hash_float(hash, extras->impact_speed);
    hash = hash_shell(hash_id(hash, extras->source), extras->settling_shell);
    return hash_word(hash_word(hash_word(hash, extras->arm_tick), extras->settle_tick),
                     extras->source_end_tick);
}

/* By what was worked out from it: hashing a whole mesh for each entity that has it would take too long. */
static uint64_t hash_geometry(uint64_t hash, const tac_geometry *geometry) {
    hash = hash_word(hash_word(hash_word(hash, geometry->type), geometry->view.triangle_count),
                     geometry->view.child_count);
    return hash_float(hash_vec3(hash_vec3(hash, geometry->centre), geometry->centre_of_mass),
                      geometry->reach);
}

static uint64_t hash_body(uint64_t hash, const tac_physics *physics, uint32_t slot) {
    const tac_body *body = body_at(physics, slot);
    if (!body->seen || !entity_is_alive(entity_at(physics, slot))) return hash;
    const bool flags[] = {body->sensor, body->lock_rotation, body->events,   body->cullable,
                          body->focus,  body->has_source,    body->has_move, body->enabled,
                          body->armed,  body->culled,        body->bullet,   body->dynamic_at_home};
    const tac_traits *traits = traits_of(physics, body);
    const float numbers[] = {
        body->radius,    traits->shell_threshold, traits->friction,        traits->restitution,
        traits->density, traits->linear_damping,  traits->angular_damping, traits->gravity_scale};
    hash = hash_word(hash_word(hash_word(hash, slot), body->kind), body->shape_kind);
    hash = hash_shell(hash_vec3(hash, body->half), body_shell(body));
    if (body->geometry) hash = hash_geometry(hash, body->geometry);
    hash = hash_word(hash_word(hash, body->group), body->mask);
    hash = hash_floats(hash_flags(hash, flags, TAC_COUNT_OF(flags)), numbers, TAC_COUNT_OF(numbers));
    return body->extras == TAC_NONE ? hash : hash_extras(hash, extras_at(physics, slot));
}

static uint64_t hash_manifold(uint64_t hash, const tac_manifold *manifold) {
    hash = hash_vec3(hash_vec3(hash, manifold->normal), manifold->friction_impulse);
    hash = hash_float(hash_float(hash, manifold->twist_impulse), manifold->step_impulse);
    hash = hash_word(hash_float(hash, manifold->slide), manifold->colour);
    for (int i = 0; i < manifold->kind.points; i++) {
        const tac_manifold_point *point = &manifold->points[i];
        hash = hash_vec3(hash_vec3(hash_word(hash, manifold->names[i]), point->arm_a), point->arm_b);
        hash = hash_float(hash_float(hash, point->separation), point->impulse);
    }
    return hash;
}

static uint64_t hash_pair(uint64_t hash, const tac_physics *physics, const tac_pair *pair) {
    if (pair->slots[0] == TAC_NONE) return hash;
    const bool flags[] = {pair->touching, pair->open,       pair->barred,  pair->reached_body,
                          pair->stale,    pair->mid_impact, pair->engulfed};
    hash = hash_word(hash_word(hash, pair->slots[0]), pair->slots[1]);
    hash = hash_word(hash_word(hash_word(hash, pair->active), pair->on_shell), pair->grace_end);
    hash = hash_float(hash_vec3(hash_flags(hash, flags, TAC_COUNT_OF(flags)), pair->axis), pair->clearance);
    for (uint32_t index = pair->manifold; index != TAC_NONE; index = manifold_at(physics, index)->next) {
        hash = hash_manifold(hash, manifold_at(physics, index));
    }
    return hash;
}

static uint64_t hash_event(uint64_t hash, const tac_event_record *record) {
    const tac_event *event = &record->event;
    hash = hash_id(hash_id(hash, record->sides[0].id), record->sides[1].id);
    hash = hash_float(hash_word(hash_word(hash, event->kind), event->reason), event->time);
    return hash_float(hash_vec3(hash_position(hash, event->point), event->normal), event->speed);
}

uint64_t tac_physics_hash(const tac_physics *physics) {
    if (!physics) return 0;
    uint64_t hash = tac_world_hash(physics->world);
    hash =
        hash_word(hash_word(hash, physics->schedule.leftover.count), physics->schedule.leftover.per_second);
    for (uint32_t slot = 0; slot < physics->bodies.records.count; slot++)
        hash = hash_body(hash, physics, slot);
    for (uint32_t i = 1; i < physics->awake.movers.count; i++) {
        const tac_mover *mover = &physics->awake.movers.items[i];
        hash = hash_word(hash_word(hash, mover->slot), mover->rest_steps);
    }
    for (uint32_t i = 0; i < physics->pairs.records.count; i++)
        hash = hash_pair(hash, physics, pair_at(physics, i));
    hash = tac_characters_hash(physics, tac_joints_hash(physics, hash_vec3(hash, physics->settings.gravity)));
    const tac_event_list *lists[] = {&physics->events.published, &physics->events.making};
    for (size_t list = 0; list < TAC_COUNT_OF(lists); list++) {
        for (uint32_t i = 0; i < lists[list]->records.count; i++)
            hash = hash_event(hash, &lists[list]->records.items[i]);
    }
    return hash;
}
