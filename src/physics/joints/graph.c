/* Where joints are kept: by id in a chained hash table, by body in linked lists, and in a list while they
 * act. */
#include "physics/joints/graph.h"

#include <tactus/limits.h>

#include "physics/commands/disturb.h"
#include "physics/solver/islands.h"
#include "support/error.h"
#include "support/hash.h"

enum { FIRST_BUCKET_COUNT = 16 };

void tac_joints_release(tac_joints *joints, const tac_allocator *allocator) {
    TAC_RELEASE(allocator, joints->records);
    TAC_RELEASE(allocator, joints->buckets);
    TAC_RELEASE(allocator, joints->active);
}

static uint32_t *bucket_of(const tac_joints *joints, tac_id id) {
    return &joints->buckets.items[hash_id(TAC_HASH_SEED, id) & (joints->buckets.count - 1)];
}

/* What points at the joint with this id, or else the end of its bucket. */
static uint32_t *link_to(const tac_joints *joints, tac_id id) {
    uint32_t *link = bucket_of(joints, id);
    while (*link != TAC_NO_JOINT && !tac_id_equal(joints->records.items[*link].spec.id, id)) {
        link = &joints->records.items[*link].next_in_bucket;
    }
    return link;
}

tac_joint *tac_joints_find(const tac_physics *physics, tac_id id) {
    if (physics->joints.count == 0) return NULL;
    uint32_t index = *link_to(&physics->joints, id);
    return index == TAC_NO_JOINT ? NULL : joint_at(physics, index);
}

static void file_by_id(tac_joints *joints, uint32_t index) {
    tac_joint *joint = &joints->records.items[index];
    uint32_t *bucket = bucket_of(joints, joint->spec.id);
    joint->next_in_bucket = *bucket;
    *bucket = index;
}

static bool reserve_buckets(tac_joints *joints, const tac_allocator *allocator, uint32_t wanted) {
    if (wanted <= joints->buckets.count) return true;
    uint32_t count = FIRST_BUCKET_COUNT;
    while (count < wanted) count *= 2;
    if (!TAC_RESERVE(allocator, joints->buckets, count)) return false;
    joints->buckets.count = count;
    memset(joints->buckets.items, 0, count * sizeof *joints->buckets.items);
    for (uint32_t index = 1; index < joints->records.count; index++) {
        if (joints->records.items[index].slots[0] != TAC_NONE) file_by_id(joints, index);
    }
    return true;
}

tac_status tac_joints_reserve(tac_physics *physics, uint32_t more) {
    tac_joints *joints = &physics->joints;
    if (more > TAC_MAX_JOINTS - joints->count) {
        return tac_fail(TAC_ERR_LIMIT, "a world holds at most %d joints", TAC_MAX_JOINTS);
    }
    uint32_t wanted = joints->count + more;
    bool reserved = TAC_RESERVE(physics->allocator, joints->records, wanted + 1) &&
                    TAC_RESERVE(physics->allocator, joints->active, wanted) &&
                    reserve_buckets(joints, physics->allocator, wanted);
    return reserved ? TAC_OK : TAC_ERR_MEMORY;
}

static uint32_t take_record(tac_joints *joints) {
    if (joints->records.count == 0) *TAC_PUSH(joints->records) = (tac_joint){.slots = {TAC_NONE, TAC_NONE}};
    uint32_t index = joints->first_free;
    if (index == TAC_NO_JOINT) return joints->records.count++;
    joints->first_free = joints->records.items[index].next_in_bucket;
    return index;
}

static void attach_side(tac_physics *physics, uint32_t index, uint32_t side) {
    tac_joint *joint = joint_at(physics, index);
    tac_extras *extras = tac_bodies_need_extras(&physics->bodies, joint->slots[side]);
    uint32_t edge = 2 * index + side, next = extras->first_joint;
    joint->previous[side] = TAC_NONE;
    joint->next[side] = next;
    if (next != TAC_NONE) edge_joint(physics, next)->previous[next % 2] = edge;
    extras->first_joint = edge;
}

static void detach_side(tac_physics *physics, const tac_joint *joint, uint32_t side) {
    uint32_t next = joint->next[side], previous = joint->previous[side];
    uint32_t *link = previous == TAC_NONE ? &extras_to_change(physics, joint->slots[side])->first_joint
                                          : &edge_joint(physics, previous)->next[previous % 2];
    *link = next;
    if (next != TAC_NONE) edge_joint(physics, next)->previous[next % 2] = previous;
}

static void deactivate(tac_physics *physics, tac_joint *joint) {
    if (joint->active == TAC_NONE) return;
    tac_indices *active = &physics->joints.active;
    uint32_t last = active->items[--active->count];
    active->items[joint->active] = last;
    joint_at(physics, last)->active = joint->active;
    joint->active = TAC_NONE;
}

static bool is_pushed(const tac_physics *physics, uint32_t slot) {
    return awake_index(physics, slot) && body_is_dynamic(body_at(physics, slot));
}

static void refresh_activity(tac_physics *physics, uint32_t index) {
    tac_joint *joint = joint_at(physics, index);
    if (!is_pushed(physics, joint->slots[0]) && !is_pushed(physics, joint->slots[1])) {
        deactivate(physics, joint);
    } else if (joint->active == TAC_NONE) {
        joint->active = physics->joints.active.count;
        *TAC_PUSH(physics->joints.active) = index;
    }
}

static float movable_mass(const tac_physics *physics, uint32_t slot) {
    const tac_body *body = body_at(physics, slot);
    return body_is_dynamic(body) && !body->culled ? body_mass(physics, body).mass : 0;
}

void tac_joints_refresh(tac_physics *physics, uint32_t slot) {
    uint32_t edge = first_joint_edge(physics, slot);
    if (edge == TAC_NONE) return;
    float mass = movable_mass(physics, slot);
    for (; edge != TAC_NONE; edge = next_joint_edge(physics, edge)) {
        tac_joint *joint = edge_joint(physics, edge);
        /* Warm starting a body with what held a heavier one would fling it away. */
        if (joint->masses[edge % 2] != mass) joint->impulses = (tac_joint_impulses){0};
        joint->masses[edge % 2] = mass;
        refresh_activity(physics, edge / 2);
    }
}

void tac_joints_wake(tac_physics *physics, const tac_joint *joint) {
    for (int side = 0; side < 2; side++) {
        uint32_t slot = joint->slots[side];
        if (body_is_dynamic(body_at(physics, slot))) tac_islands_wake(physics, slot);
    }
}

/* One body is enough to find the pair of both. A static one may be a whole level, with many pairs. */
static uint32_t livelier_slot(const tac_physics *physics, const tac_joint *joint) {
    return joint->slots[body_is_static(body_at(physics, joint->slots[1])) ? 0 : 1];
}

void tac_joints_add(tac_physics *physics, const tac_joint_spec *spec) {
    tac_joints *joints = &physics->joints;
    uint32_t index = take_record(joints);
    tac_joint *joint = joint_at(physics, index);
    *joint = (tac_joint){.spec = *spec, .active = TAC_NONE};
    for (uint32_t side = 0; side < 2; side++) {
        joint->slots[side] = tac_store_find(physics->store, spec->entities[side])->slot;
        joint->masses[side] = movable_mass(physics, joint->slots[side]);
        attach_side(physics, index, side);
    }
    file_by_id(joints, index);
    joints->count++;
    joints->breakable_count += joint_can_break(spec);
    joints->ever_added++;

    tac_disturb_filter(physics, livelier_slot(physics, joint));
    tac_joints_wake(physics, joint);
    refresh_activity(physics, index);
}

static void discard(tac_physics *physics, tac_joint *joint) {
    tac_joints *joints = &physics->joints;
    joints->breakable_count -= joint_can_break(&joint->spec);
    deactivate(physics, joint);
    detach_side(physics, joint, 0);
    detach_side(physics, joint, 1);
    uint32_t *link = link_to(joints, joint->spec.id), index = *link;
    *link = joint->next_in_bucket;
    *joint = (tac_joint){.slots = {TAC_NONE, TAC_NONE}, .next_in_bucket = joints->first_free};
    joints->first_free = index;
    joints->count--;
}

void tac_joints_remove(tac_physics *physics, tac_joint *joint) {
    tac_disturb(physics, livelier_slot(physics, joint));
    tac_joints_wake(physics, joint);
    discard(physics, joint);
}

void tac_joints_end_all(tac_physics *physics, uint32_t slot) {
    for (uint32_t edge; (edge = first_joint_edge(physics, slot)) != TAC_NONE;) {
        uint32_t other = joint_edge_other(physics, edge);
        discard(physics, edge_joint(physics, edge));
        if (body_is_dynamic(body_at(physics, other))) tac_islands_wake(physics, other);
    }
}

/* A joint between them is on both lists, so the shorter one ends the search. */
bool tac_joints_bind(const tac_physics *physics, uint32_t a, uint32_t b) {
    uint32_t of_a = extras_at(physics, a)->first_joint, of_b = extras_at(physics, b)->first_joint;
    while (of_a != TAC_NONE && of_b != TAC_NONE) {
        if (joint_edge_other(physics, of_a) == b || joint_edge_other(physics, of_b) == a) return true;
        of_a = next_joint_edge(physics, of_a);
        of_b = next_joint_edge(physics, of_b);
    }
    return false;
}
