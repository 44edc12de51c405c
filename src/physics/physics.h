/* A world's physics: a list of owners, each of which keeps one stage's data and has its own header. */
#pragma once

#include <tactus/physics.h>

#include "core/simulation.h"
#include "physics/bodies/bodies.h"
#include "physics/bodies/timers.h"
#include "physics/broadphase/broadphase.h"
#include "physics/broadphase/culling.h"
#include "physics/characters/characters.h"
#include "physics/contacts/events.h"
#include "physics/contacts/manifolds.h"
#include "physics/contacts/pairs.h"
#include "physics/history/history.h"
#include "physics/joints/joints.h"
#include "physics/profile.h"
#include "physics/shells/gate.h"
#include "physics/snapshot/rollback.h"
#include "physics/solver/awake.h"
#include "physics/solver/solver.h"
#include "physics/threads/crew.h"
#include "physics/tick.h"
#include "physics/transfer/transfer.h"
#include "support/inline.h"

struct tac_physics {
    tac_world *world;
    tac_store *store;
    const tac_allocator *allocator;
    tac_physics_def settings; /* less its pointers */

    tac_games games;
    tac_schedule schedule;
    tac_crew crew;
    tac_bodies bodies;
    tac_timers timers;
    tac_awake awake;
    tac_solver solver;
    tac_broadphase broadphase;
    tac_culling culling;
    tac_pairs pairs;
    tac_manifolds manifolds;
    tac_joints joints;
    tac_characters characters;
    tac_transfer transfer;
    tac_history history;
    tac_gate gate;
    tac_events events;
    tac_profile profile;
    tac_rollback_notes rollback;
};

static inline tac_entity *entity_at(const tac_physics *physics, uint32_t slot) {
    return store_entity(physics->store, slot);
}

static inline tac_body *body_at(const tac_physics *physics, uint32_t slot) {
    return &physics->bodies.records.items[slot];
}

/* Of a body that has them. */
static inline tac_extras *extras_at(const tac_physics *physics, uint32_t slot) {
    return &physics->bodies.extras.items[body_at(physics, slot)->extras];
}

static inline const tac_traits *traits_of(const tac_physics *physics, const tac_body *body) {
    return &physics->bodies.traits.items[body->traits];
}

static inline tac_mass body_mass(const tac_physics *physics, const tac_body *body) {
    return body_mass_at(body, traits_of(physics, body)->density);
}

/* 0 if it is not awake. */
static inline uint32_t awake_index(const tac_physics *physics, uint32_t slot) {
    return physics->awake.indices.items[slot];
}

/* In the last step. */
static inline const tac_travel *travel_of(const tac_physics *physics, uint32_t slot) {
    return &physics->awake.travels.items[awake_index(physics, slot)];
}

static inline tac_pair *pair_at(const tac_physics *physics, uint32_t index) {
    return &physics->pairs.records.items[index];
}

static inline uint32_t pair_index(const tac_physics *physics, const tac_pair *pair) {
    return (uint32_t)(pair - physics->pairs.records.items);
}

/* Starts to fetch a record of up to two cache lines, or three if it lies badly. Unless it is inlined, GCC
 * drops the call as having no effect. */
TAC_ALWAYS_INLINE void fetch_record(const void *record, size_t size) {
    __builtin_prefetch(record);
    __builtin_prefetch((const char *)record + size / 2);
    __builtin_prefetch((const char *)record + size - 1);
}

TAC_ALWAYS_INLINE void fetch_motion_to_write(const tac_entity *entity) {
    __builtin_prefetch(&entity->position, 1);
    __builtin_prefetch(&entity->angular_velocity.z, 1);
}

static inline bool pair_has_character(const tac_physics *physics, const tac_pair *pair) {
    return body_at(physics, pair->slots[0])->character || body_at(physics, pair->slots[1])->character;
}

static inline tac_manifold *manifold_at(const tac_physics *physics, uint32_t index) {
    return &physics->manifolds.records.items[index];
}

/* Of all the pair's manifolds, in the last step that solved them. */
static inline float pair_step_impulse(const tac_physics *physics, const tac_pair *pair) {
    float impulse = 0;
    for (uint32_t index = pair->manifold; index != TAC_NONE; index = manifold_at(physics, index)->next)
        impulse += manifold_at(physics, index)->step_impulse;
    return impulse;
}

/* Call it when a pair may have come to be one between a body and a static solid that it does not press on. */
static inline void pair_note_solid(const tac_physics *physics, const tac_pair *pair) {
    if (pair->pushes && pair->manifold == TAC_NONE && body_is_static(body_at(physics, pair->slots[1])))
        body_at(physics, pair->slots[0])->by_a_solid = true;
}

static inline bool body_is_joined(const tac_physics *physics, uint32_t slot) {
    return body_at(physics, slot)->extras != TAC_NONE && extras_at(physics, slot)->first_joint != TAC_NONE;
}

static inline void refresh_joints(tac_physics *physics, uint32_t slot) {
    if (body_at(physics, slot)->extras != TAC_NONE) tac_joints_refresh(physics, slot);
}

/* Whether a rollback has a copy of any body. */
static inline bool has_rollback(const tac_physics *physics) {
    return physics->bodies.marks.count > 0;
}

/* With its entity and its extras: see rollback.h. */
static inline void mark_body(const tac_physics *physics, uint32_t slot) {
    if (!has_rollback(physics)) return;
    marks_note(&physics->store->marks, slot);
    marks_note(&physics->bodies.marks, slot);
    marks_note(&physics->bodies.extras_marks, body_at(physics, slot)->extras);
}

static inline tac_extras *extras_to_change(const tac_physics *physics, uint32_t slot) {
    mark_body(physics, slot);
    return extras_at(physics, slot);
}

/* Whether physics takes calls now. */
tac_status tac_physics_check_open(const tac_physics *physics);
