/* Decides who leaves for where. A party is what leaves together.
 *
 * Families and joined entities are never parted, and belong where the head with the smallest id is. Bodies
 * that lean on each other try to stay together too, because a proxy cannot be pushed: one that is past the
 * margin waits a little for those behind it, and takes along those that are over the line. */
#include "cluster/region/state.h"

typedef struct party {
    tac_region *region;
    tac_entity_list *members;
    uint32_t destination; /* or TAC_NONE */

    const tac_entity *joined_proxy;
    const tac_entity *pusher; /* a character, and a local one if there is any */
    bool leans_on_one_behind;
} party;

static void add_member(party *group, tac_entity *entity) {
    tac_standing *standing = standing_of(group->region, entity);
    standing->visit_tick = region_now(group->region);
    standing->waits = false;
    REGION_PUSH(group->region, *group->members, entity);
}

static bool is_visited(const tac_region *region, const tac_entity *entity) {
    return standing_of(region, entity)->visit_tick == region_now(region);
}

static void follow_bond(void *context, tac_entity *other, tac_tie tie) {
    party *group = context;
    if (tie == TAC_TIE_CHARACTER && (!group->pusher || entity_is_local(other))) group->pusher = other;
    if (tie == TAC_TIE_JOINT && entity_is_proxy(other)) group->joined_proxy = other;
    if (tie <= TAC_TIE_JOINT && entity_is_local(other) && !is_visited(group->region, other))
        add_member(group, other);
}

static void follow_any_tie(void *context, tac_entity *other, tac_tie tie) {
    party *group = context;
    tac_region *region = group->region;
    if (!entity_is_local(other) || standing_of(region, other)->party_number == region->party_count) return;
    bool is_over = tac_grid_region_at(&region->grid, other->position) == group->destination;
    if (tie > TAC_TIE_JOINT && (!is_over || standing_of(region, other)->leaves)) {
        group->leans_on_one_behind |= !is_over;
        return;
    }
    standing_of(region, other)->party_number = region->party_count;
    add_member(group, other);
}

static void gather(party *group, tac_tie_visitor *follow) {
    for (uint32_t i = 0; i < group->members->count; i++)
        tac_world_visit_ties(group->region->world, group->members->items[i], follow, group);
}

static double distance_outside(const tac_region *region, uint32_t from, const tac_entity *entity) {
    return area_gap(tac_grid_area(&region->grid, from), area_at(entity->position));
}

static const tac_entity *anchor_of(const party *group) {
    const tac_entity *anchor = group->members->items[0];
    for (uint32_t i = 1; i < group->members->count; i++) {
        tac_entity *member = group->members->items[i];
        if (tac_id_less(member->id, anchor->id) &&
            tac_world_outline(group->region->world, member).head == member)
            anchor = member;
    }
    return anchor;
}

/* For half a second after it came. */
static bool is_newcomer(const tac_region *region, const tac_entity *entity) {
    uint64_t arrival = standing_of(region, entity)->arrival_tick;
    return arrival && region_now(region) <= arrival + 1 + region->tick_rate / 2;
}

static bool is_ready(const party *group) {
    const tac_simulation *simulation = tac_world_simulation(group->region->world);
    for (uint32_t i = 0; i < group->members->count; i++) {
        const tac_entity *member = group->members->items[i];
        if (!can_travel(group->region, member)) return false;
        /* Its next event, in the other region, could be committed before this one. */
        if (simulation->self && simulation->owes_event(simulation->self, member)) return false;
    }
    return true;
}

typedef enum verdict { STAYS, WAITS, LEAVES } verdict;

/* Two that are each sent after the other would trade places for ever, so the way up is the slower. */
static verdict judge_joined(party *group, const tac_entity *anchor) {
    tac_region *region = group->region;
    group->destination = standing_of(region, group->joined_proxy)->owner;
    return group->destination > region->number && is_newcomer(region, anchor) ? WAITS : LEAVES;
}

static verdict judge_strayed(party *group, const tac_entity *anchor) {
    tac_region *region = group->region;
    group->destination = tac_grid_region_at(&region->grid, anchor->position);
    bool must_leave =
        distance_outside(region, region->number, anchor) > TAC_LEANING_MARGINS * handoff_margin(region);
    if (!must_leave && is_newcomer(region, anchor)) return WAITS;
    region->party_count++;
    for (uint32_t i = 0; i < group->members->count; i++)
        standing_of(region, group->members->items[i])->party_number = region->party_count;
    gather(group, follow_any_tie);
    for (uint32_t i = 0; i < group->members->count && !must_leave; i++)
        must_leave = distance_outside(region, region->number, group->members->items[i]) >
                     TAC_LEANING_MARGINS * handoff_margin(region);
    return group->leans_on_one_behind && !must_leave ? WAITS : LEAVES;
}

static verdict judge(party *group) {
    tac_region *region = group->region;
    const tac_entity *anchor = anchor_of(group);
    double margin = handoff_margin(region);
    if (group->joined_proxy) return judge_joined(group, anchor);
    if (distance_outside(region, region->number, anchor) > margin) return judge_strayed(group, anchor);
    if (!group->pusher || entity_is_local(group->pusher)) return STAYS;

    /* It goes to the character that pushes it, who would otherwise meet a wall. */
    group->destination = standing_of(region, group->pusher)->owner;
    return distance_outside(region, group->destination, anchor) < TAC_LEANING_MARGINS * margin ? LEAVES
                                                                                               : STAYS;
}

static void consider(tac_region *region, tac_entity *head) {
    party group = {.region = region, .members = &region->party, .destination = TAC_NONE};
    group.members->count = 0;
    add_member(&group, head);
    if (region->status != TAC_OK) return;
    gather(&group, follow_bond);
    verdict outcome = judge(&group);
    if (outcome == LEAVES && !is_ready(&group)) outcome = WAITS;
    if (outcome == WAITS) {
        standing_of(region, head)->waits = true;
        store_mark(region->store, head, TAC_CHANGE_MOTION); /* so that it is met again, even asleep */
    }
    for (uint32_t i = 0; i < group.members->count && outcome == LEAVES; i++) {
        standing_of(region, group.members->items[i])->leaves = true;
        REGION_PUSH(region, region->neighbours[group.destination].leaving, group.members->items[i]);
    }
}

void tac_parties_choose(tac_region *region) {
    for (uint32_t i = 0; i < region->restless.count; i++) {
        if (!is_visited(region, region->restless.items[i])) consider(region, region->restless.items[i]);
    }
    region->restless.count = 0;
}
