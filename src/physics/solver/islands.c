#include "physics/solver/islands.h"

#include "physics/bodies/families.h"
#include "physics/contacts/tolerances.h"
#include "physics/joints/graph.h"

/* A body sleeps once its farthest point has stayed under this speed, in m/s, for half a second. */
static const float SLEEP_SPEED = TAC_TREMBLE;

/* A body that is ready asks again this often, in steps, whether its island is. */
enum { RETRY_STEPS = 8 };

static uint32_t steps_to_sleep(const tac_physics *physics) {
    return (physics->settings.step_rate + 1) / 2;
}

static tac_mover *mover_of(const tac_physics *physics, uint32_t slot) {
    return &physics->awake.movers.items[awake_index(physics, slot)];
}

/* A culled attachment still follows its parent. */
static bool can_wake(const tac_physics *physics, uint32_t slot) {
    const tac_body *body = body_at(physics, slot);
    return !awake_index(physics, slot) && !body_is_static(body) && (!body->culled || body->attached) &&
           entity_is_alive(entity_at(physics, slot));
}

/* Whether this edge leads through a manifold to a dynamic body. */
static bool leads_to_dynamic(const tac_physics *physics, uint32_t edge) {
    const tac_pairs *pairs = &physics->pairs;
    return edge_pair(pairs, edge)->manifold != TAC_NONE &&
           body_is_dynamic(body_at(physics, edge_other(pairs, edge)));
}

static void add_sleeping_neighbours(tac_physics *physics, uint32_t slot) {
    const tac_pairs *pairs = &physics->pairs;
    for (uint32_t edge = body_at(physics, slot)->first_edge; edge != TAC_NONE;
         edge = edge_next(pairs, edge)) {
        uint32_t other = edge_other(pairs, edge);
        if (leads_to_dynamic(physics, edge) && can_wake(physics, other)) tac_awake_add(physics, other);
    }
}

static void add_sleeping_partners(tac_physics *physics, uint32_t slot) {
    for (uint32_t edge = first_joint_edge(physics, slot); edge != TAC_NONE;
         edge = next_joint_edge(physics, edge)) {
        uint32_t other = joint_edge_other(physics, edge);
        if (body_is_dynamic(body_at(physics, other)) && can_wake(physics, other))
            tac_awake_add(physics, other);
    }
}

/* The awake array is its own work list: all from `first` on have just woken. */
static void spread_waking(tac_physics *physics, uint32_t first) {
    for (uint32_t index = first; index < physics->awake.movers.count; index++) {
        uint32_t slot = physics->awake.movers.items[index].slot;
        if (body_is_dynamic(body_at(physics, slot))) add_sleeping_neighbours(physics, slot);
        add_sleeping_partners(physics, slot);
        for (uint32_t child = first_attachment(physics, slot); child != TAC_NONE;
             child = next_attachment(physics, child)) {
            if (can_wake(physics, child)) tac_awake_add(physics, child);
        }
    }
}

void tac_islands_wake(tac_physics *physics, uint32_t slot) {
    uint32_t first = physics->awake.movers.count;
    mover_of(physics, slot)->rest_steps = 0;
    if (can_wake(physics, slot)) tac_awake_add(physics, slot);
    spread_waking(physics, first);
}

void tac_islands_wake_with_neighbours(tac_physics *physics, uint32_t slot) {
    tac_islands_wake(physics, slot);
    uint32_t first = physics->awake.movers.count;
    add_sleeping_neighbours(physics, slot);
    add_sleeping_partners(physics, slot);
    spread_waking(physics, first);
}

void tac_islands_set_rest(tac_physics *physics, uint32_t slot, uint32_t rest_steps) {
    uint32_t most = steps_to_sleep(physics) - 1;
    if (awake_index(physics, slot))
        mover_of(physics, slot)->rest_steps = rest_steps < most ? rest_steps : most;
}

void tac_islands_nudge(tac_physics *physics, uint32_t slot) {
    tac_islands_wake(physics, slot);
    /* It may sleep again, but not before a tick like the last has been spent at that velocity. */
    uint32_t ready = steps_to_sleep(physics), steps = physics->schedule.step_count;
    if (steps < ready) tac_islands_set_rest(physics, slot, ready - steps);
}

bool tac_islands_count_step(tac_physics *physics, uint32_t index) {
    tac_mover *mover = &physics->awake.movers.items[index];
    float unrest = physics->awake.travels.items[index].unrest;
    bool kinematic = mover->constants.inverse_mass == 0;
    mover->search = 0;
    if (!physics->settings.sleep || (kinematic ? unrest > 0 : unrest >= SLEEP_SPEED)) {
        mover->rest_steps = 0;
        return false;
    }
    uint32_t ready = steps_to_sleep(physics);
    if (++mover->rest_steps == ready + RETRY_STEPS) mover->rest_steps = ready;
    return mover->rest_steps == ready;
}

/* Adds a neighbour to the island, or returns false if it keeps the island awake. */
static bool take_in(tac_physics *physics, uint32_t slot, uint32_t search) {
    uint32_t index = awake_index(physics, slot);
    if (index == 0) return true;
    if (!body_is_dynamic(body_at(physics, slot))) return physics->awake.travels.items[index].unrest == 0;
    tac_mover *mover = mover_of(physics, slot);
    if (mover->search == search) return true;
    /* What an earlier search reached and left awake is joined to something restless. */
    if (mover->search != 0 || mover->rest_steps < steps_to_sleep(physics)) return false;
    mover->search = search;
    *TAC_PUSH(physics->solver.island) = slot;
    return true;
}

/* The same for all of a body's neighbours. A motor that drives keeps it awake too, even if it has stalled. */
static bool grow_island(tac_physics *physics, uint32_t slot, uint32_t search) {
    const tac_pairs *pairs = &physics->pairs;
    for (uint32_t edge = body_at(physics, slot)->first_edge; edge != TAC_NONE;
         edge = edge_next(pairs, edge)) {
        if (edge_pair(pairs, edge)->manifold == TAC_NONE) continue;
        if (!take_in(physics, edge_other(pairs, edge), search)) return false;
    }
    for (uint32_t edge = first_joint_edge(physics, slot); edge != TAC_NONE;
         edge = next_joint_edge(physics, edge)) {
        if (joint_drives(&edge_joint(physics, edge)->spec)) return false;
        if (!take_in(physics, joint_edge_other(physics, edge), search)) return false;
    }
    return true;
}

static bool find_ready_island(tac_physics *physics, uint32_t slot, uint32_t search) {
    tac_indices *island = &physics->solver.island;
    island->count = 0;
    *TAC_PUSH(*island) = slot;
    mover_of(physics, slot)->search = search;
    if (!body_is_dynamic(body_at(physics, slot))) return true;
    for (uint32_t i = 0; i < island->count; i++) {
        if (!grow_island(physics, island->items[i], search)) return false;
    }
    return true;
}

static void rest_attachments(tac_physics *physics) {
    const tac_indices *attachments = &physics->solver.attachments;
    for (uint32_t i = 0; i < attachments->count; i++) {
        uint32_t slot = attachments->items[i];
        if (awake_index(physics, family_head(physics, slot)) || body_at(physics, slot)->has_move) continue;
        tac_families_carry(physics, slot);
        tac_awake_remove(physics, slot);
    }
}

void tac_islands_sleep(tac_physics *physics) {
    const tac_indices *drowsy = &physics->solver.drowsy, *island = &physics->solver.island;
    for (uint32_t i = 0; i < drowsy->count; i++) {
        uint32_t slot = drowsy->items[i];
        const tac_mover *mover = mover_of(physics, slot);
        bool ready = awake_index(physics, slot) && mover->search == 0 && mover->rest_steps > 0;
        if (!ready || body_at(physics, slot)->has_move || !find_ready_island(physics, slot, i + 1)) continue;
        for (uint32_t member = 0; member < island->count; member++) {
            tac_entity *entity = entity_at(physics, island->items[member]);
            entity->velocity = entity->angular_velocity = vec3_splat(0);
            tac_awake_remove(physics, entity->slot);
        }
    }
    rest_attachments(physics);
}
