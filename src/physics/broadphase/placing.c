/* Each body's box, and keeping the trees up to date with the boxes. */
#include "physics/commands/disturb.h"
#include "physics/contacts/tolerances.h"
#include "physics/physics.h"

/* A fat box's margin is this part of the body's reach, up to a limit in metres. */
static const float MARGIN_PART = 0.125F;
static const float MAX_MARGIN = 0.05F;

/* It reaches ahead for up to this many steps, but a fast body's for no more than this many times its reach,
 * and at least for the least. A longer box is searched for less often and has more pairs. */
static const float MOST_STEPS_AHEAD = 8;
static const float LEAST_STEPS_AHEAD = 2;
static const float REACHES_AHEAD = 2;

/* A step longer than this, in metres, is a leap by move_to, and says nothing about the next. */
static const float LONGEST_STRIDE = 7;

/* A box is made anew once it is this many times what the body needs. */
static const float OVERSIZE = 4;

/* The share of a coordinate that the rounding of boxes and rotations may amount to. */
static const float ROAM_ROUNDING = 8 * FLT_EPSILON;

/* The swell grows in steps, because each growth moves every shell's box. */
static const float SWELL_STEP = 0.25F;

/* In metres: a solid is vast if it reaches farther than this from its centre along one of its axes. */
static const float VAST = 16;

/* Fewer new bodies than this are inserted one by one, even into an empty tree. */
enum { LEAST_FOR_BULK = 64 };

void tac_broadphase_release(tac_broadphase *broadphase, const tac_allocator *allocator) {
    for (int kind = 0; kind < TAC_TREE_KINDS; kind++) tac_tree_release(&broadphase->trees[kind], allocator);
    TAC_RELEASE(allocator, broadphase->misplaced);
    TAC_RELEASE(allocator, broadphase->escaped);
}

void tac_broadphase_misplace(tac_physics *physics, uint32_t slot) {
    tac_body *body = body_at(physics, slot);
    mark_body(physics, slot);
    if (!body->misplaced) *TAC_PUSH(physics->broadphase.misplaced) = slot;
    body->misplaced = true;
}

/* A box reaches ahead, and must not depend on whether a query has made it already. */
void tac_broadphase_note_velocity(tac_physics *physics, uint32_t slot) {
    if (body_at(physics, slot)->placed_by_command) tac_broadphase_misplace(physics, slot);
}

void tac_broadphase_add(tac_physics *physics, uint32_t slot) {
    tac_broadphase *broadphase = &physics->broadphase;
    tac_broadphase_misplace(physics, slot);
    float needed = 1 - traits_of(physics, body_at(physics, slot))->shell_threshold;
    if (needed <= broadphase->swell) return;
    while (broadphase->swell < needed) broadphase->swell += SWELL_STEP;
    for (uint32_t other = 0; other < physics->bodies.records.count; other++) {
        if (!body_has_shell(body_at(physics, other)) || !entity_is_alive(entity_at(physics, other))) continue;
        tac_broadphase_misplace(physics, other);
        if (!body_at(physics, other)->disturbed) tac_disturb(physics, other);
    }
}

/* How a body fills space, about its position. */
typedef struct spread {
    tac_box bounds;
    float reach; /* which no turning takes it beyond */
} spread;

static spread spread_of(const tac_physics *physics, const tac_body *body, tac_quat rotation) {
    float swell = physics->broadphase.swell;
    return (spread){body_bounds(body, rotation, swell), body_core_reach(body, swell) + body->radius};
}

/* Covers the body while its surface strays by this much, and what is near enough to get contact points. */
static tac_box straying_box(const tac_body *body, spread spread_now, float stray) {
    tac_box box = box_grown(spread_now.bounds, stray);
    bool turns_in_place = !body->attached && !(body->geometry && body_is_dynamic(body));
    if (turns_in_place) box = box_intersection(box, box_of_extents(vec3_splat(spread_now.reach)));
    return box_grown(box, TAC_CONTACT_REACH);
}

/* Covers the next few steps, if they are like this one. */
static tac_box box_ahead(const tac_body *body, spread spread_now, tac_vec3 shift, float stray) {
    float pace = vec3_length(shift) + stray, far = REACHES_AHEAD * spread_now.reach;
    float steps =
        pace * MOST_STEPS_AHEAD <= far ? MOST_STEPS_AHEAD : float_max(far / pace, LEAST_STEPS_AHEAD);
    if (pace > LONGEST_STRIDE + far) steps = 0;
    tac_box box = box_swept(straying_box(body, spread_now, stray * steps), vec3_scale(shift, steps));
    return box_grown(box, float_min(MARGIN_PART * spread_now.reach, MAX_MARGIN));
}

/* The positions at which a body that keeps its rotation is well inside its box. Empty where that might not
 * settle what the full test would. */
static tac_box room_to_roam(const tac_body *body, tac_box fat, spread spread_now, float stray) {
    if (body->geometry || body->attached) return box_empty();
    float farthest = vec3_largest(vec3_max(vec3_abs(fat.min), vec3_abs(fat.max)));
    tac_box bounds = box_grown(spread_now.bounds, TAC_CONTACT_REACH + stray + ROAM_ROUNDING * (farthest + 1));
    return (tac_box){vec3_sub(fat.min, bounds.min), vec3_sub(fat.max, bounds.max)};
}

/* A turn counts twice: for the bounds that it leaves, and for the path that it took. */
static bool stays_in_room(tac_mover *mover, const tac_travel *travel) {
    tac_vec3 now = position_offset(mover->entity->position, (tac_position){0, 0, 0});
    if (travel->stray > 0) {
        float rounding = ROAM_ROUNDING * (vec3_largest(vec3_abs(now)) + mover->constants.core_reach);
        mover->roam = box_grown(mover->roam, -2 * travel->stray - rounding);
    }
    return vec3_largest(vec3_abs(travel->shift)) > mover->least_stride &&
           box_contains(mover->roam, box_swept((tac_box){now, now}, vec3_negate(travel->shift)));
}

bool tac_broadphase_renew_box(tac_physics *physics, uint32_t index) {
    tac_mover *mover = &physics->awake.movers.items[index];
    const tac_travel *travel = &physics->awake.travels.items[index];
    if (stays_in_room(mover, travel)) return false;

    const tac_body *body = body_at(physics, mover->slot);
    const tac_entity *entity = mover->entity;
    spread spread_now = spread_of(physics, body, entity->rotation);
    tac_box path = box_swept(straying_box(body, spread_now, travel->stray), vec3_negate(travel->shift));
    tac_box needed = box_at(entity->position, path);
    bool fits = box_contains(mover->fat, needed) &&
                box_longest_side(mover->fat) < OVERSIZE * box_longest_side(needed);
    if (!fits)
        mover->fat = box_at(entity->position,
                            box_union(path, box_ahead(body, spread_now, travel->shift, travel->stray)));
    mover->roam = room_to_roam(body, mover->fat, spread_now, travel->stray);
    mover->least_stride = box_longest_side(mover->fat) / OVERSIZE - 2 * body_thickness(body);
    return !fits;
}

void tac_broadphase_note_travel(tac_physics *physics, uint32_t index) {
    if (tac_broadphase_renew_box(physics, index))
        *TAC_PUSH(physics->broadphase.escaped) = physics->awake.movers.items[index].slot;
}

/* A body's entry where a command has left it. */
static tac_tree_entry placed_entry(const tac_physics *physics, uint32_t slot) {
    const tac_body *body = body_at(physics, slot);
    const tac_entity *entity = entity_at(physics, slot);
    spread spread_now = spread_of(physics, body, entity->rotation);
    tac_box box = spread_now.bounds;
    if (!body_is_static(body)) {
        float step = physics->schedule.step_seconds;
        float stray = vec3_length(entity->angular_velocity) * step * (spread_now.reach - body->radius);
        box = box_ahead(body, spread_now, vec3_scale(entity->velocity, step),
                        float_min(stray, spread_now.reach));
    }
    return tree_item(slot, box_at(entity->position, box), body_tree_group(body));
}

static tac_tree_kind tree_for(const tac_body *body) {
    if (!body_is_static(body)) return TAC_TREE_MOVING;
    if (body->sensor) return TAC_TREE_SENSORS;
    return vec3_largest(body->half) + body->radius > VAST ? TAC_TREE_VAST : TAC_TREE_SOLIDS;
}

static void note_placed(tac_physics *physics, tac_tree_entry entry) {
    uint32_t slot = entry.child & ~TAC_TREE_ITEM;
    tac_body *body = body_at(physics, slot);
    body->in_tree = body->placed_by_command = true;
    body->tree = tree_for(body) & 3U;
    if (!awake_index(physics, slot)) return;
    tac_mover *mover = &physics->awake.movers.items[awake_index(physics, slot)];
    mover->fat = entry.box;
    mover->roam = box_empty();
}

static bool is_new_to(const tac_physics *physics, tac_tree_kind kind, uint32_t slot) {
    const tac_body *body = body_at(physics, slot);
    return !body->in_tree && tree_for(body) == kind && entity_is_alive(entity_at(physics, slot));
}

/* Builds a tree anew if its new bodies outnumber its old ones. */
static bool place_in_bulk(tac_physics *physics, tac_tree_kind kind) {
    tac_tree *tree = &physics->broadphase.trees[kind];
    tac_indices *misplaced = &physics->broadphase.misplaced;
    uint32_t new_count = 0;
    for (uint32_t i = 0; i < misplaced->count; i++)
        new_count += is_new_to(physics, kind, misplaced->items[i]);
    if (new_count < LEAST_FOR_BULK || new_count < tree->item_count) return true;

    uint32_t count = tree->item_count;
    tac_tree_entry *entries = tac_tree_lend_room(tree, physics->allocator, count + new_count);
    if (!entries) return false;
    tac_tree_list(tree, entries);
    for (uint32_t i = 0; i < misplaced->count; i++) {
        if (is_new_to(physics, kind, misplaced->items[i]))
            entries[count++] = placed_entry(physics, misplaced->items[i]);
    }
    if (!tac_tree_build(tree, physics->allocator, entries, count)) return false;

    uint32_t kept = 0;
    for (uint32_t i = 0; i < misplaced->count; i++) {
        uint32_t slot = misplaced->items[i];
        if (is_new_to(physics, kind, slot)) {
            note_placed(physics, tree_item(slot, tree_item_box(tree, slot), 0));
            body_at(physics, slot)->misplaced = false;
        } else {
            misplaced->items[kept++] = slot;
        }
    }
    misplaced->count = kept;
    return true;
}

static bool place_one(tac_physics *physics, uint32_t slot) {
    tac_body *body = body_at(physics, slot);
    tac_tree *trees = physics->broadphase.trees, *tree = &trees[tree_for(body)];
    bool alive = entity_is_alive(entity_at(physics, slot));
    if (body->in_tree && (!alive || tree != &trees[body->tree])) {
        if (!tac_tree_remove(&trees[body->tree], physics->allocator, slot)) return false;
        body->in_tree = false;
    }
    if (!alive) return true;
    tac_tree_entry entry = placed_entry(physics, slot);
    if (!(body->in_tree ? tac_tree_update : tac_tree_insert)(tree, physics->allocator, entry)) return false;
    note_placed(physics, entry);
    return true;
}

bool tac_broadphase_place(tac_physics *physics) {
    tac_indices *misplaced = &physics->broadphase.misplaced;
    for (tac_tree_kind kind = 0; kind < TAC_TREE_KINDS && misplaced->count >= LEAST_FOR_BULK; kind++) {
        if (!place_in_bulk(physics, kind)) return false;
    }
    for (; misplaced->count > 0; misplaced->count--) {
        uint32_t slot = misplaced->items[misplaced->count - 1];
        if (!place_one(physics, slot)) return false;
        body_at(physics, slot)->misplaced = false;
    }
    return true;
}
