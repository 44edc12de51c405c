/* Goes through what a tick changed, and decides which regions must hear of it. A family is shown whole, to
 * each region whose interest its bounds overlap. An entity that does not change costs nothing, and one that
 * only moves about far from any border costs a comparison. */
#include <tactus/limits.h>

#include "cluster/region/state.h"
#include "support/hash.h"

/* In metres: a proxy is kept this far beyond the interest that it came into, so that it does not flicker. */
static const double KEEPING_MARGIN = 1;

enum {
    RECORD_CHANGES = TAC_CHANGE_SPAWNED | TAC_CHANGE_COLLIDER,
    LABEL_CHANGES = TAC_CHANGE_TAG | TAC_CHANGE_DATA
};

void tac_changes_measure(tac_region *region, tac_entity *head) {
    tac_outline outline = tac_world_outline(region->world, head);
    tac_standing *standing = standing_of(region, head);
    standing->low[0] = outline.low.x;
    standing->low[1] = outline.low.z;
    standing->high[0] = outline.high.x;
    standing->high[1] = outline.high.z;
}

typedef struct family_search {
    tac_region *region;
    tac_entity_list *list;
} family_search;

static void add_attachment(void *context, tac_entity *other, tac_tie tie) {
    family_search *search = context;
    if (tie == TAC_TIE_ATTACHMENT) REGION_PUSH(search->region, *search->list, other);
}

void tac_changes_list_family(tac_region *region, tac_entity *head, tac_entity_list *list) {
    REGION_PUSH(region, *list, head);
    tac_world_visit_ties(region->world, head, add_attachment, &(family_search){region, list});
}

static tac_regions interested_in(const tac_region *region, const tac_standing *standing, tac_area bounds) {
    tac_regions interested = 0;
    for (tac_regions others = other_regions(region); others;) {
        uint32_t other = take_region(&others);
        double margin = standing->shown & only(other) ? KEEPING_MARGIN : 0;
        if (area_gap(region->neighbours[other].theirs.area, bounds) < margin) interested |= only(other);
    }
    return interested;
}

static void show_family(tac_region *region, tac_entity *head, tac_regions to) {
    tac_entity_list *family = &region->party;
    family->count = 0;
    tac_changes_list_family(region, head, family);
    for (uint32_t i = 0; i < family->count; i++) {
        if (!can_travel(region, family->items[i])) return;
    }
    for (uint32_t i = 0; i < family->count; i++) {
        tac_standing *standing = standing_of(region, family->items[i]);
        standing->shown |= to;
        standing->stale &= ~to;
        standing->reported = 0; /* it may have moved unheeded since, and come back */
        for (tac_regions rest = to; rest;) {
            tac_entity_list *showing = &region->neighbours[take_region(&rest)].showing;
            REGION_PUSH(region, *showing, family->items[i]);
        }
    }
}

/* Gives proxies to those who now want them or lack a record, and takes them from the others. */
static void review(tac_region *region, tac_entity *head) {
    tac_standing *standing = standing_of(region, head);
    tac_area bounds = bounds_of(standing, head);
    tac_regions interested = interested_in(region, standing, bounds);
    tac_notes_end(region, standing->shown & ~interested, life_of(head), TAC_DEPARTURE_CULLED);
    standing->shown &= interested;
    standing->stale &= interested;
    tac_regions due = ((interested & ~standing->shown) | standing->stale) & region->listening;
    if (due) show_family(region, head, due);

    standing->calm = !standing->shown;
    if (standing->overreaches || area_contains(region->near_area, bounds)) return;
    standing->overreaches = true;
    REGION_PUSH(region, region->overreaching, head->slot);
}

/* Whether its motion differs from the last that was reported. */
static bool take_motion(tac_region *region, const tac_entity *entity, const tac_outline *outline,
                        tac_motion *motion) {
    *motion = (tac_motion){.position = outline->position, .rotation = outline->rotation};
    if (!outline->attached) {
        motion->velocity = transferable_velocity(entity->velocity);
        motion->angular_velocity = transferable_velocity(entity->angular_velocity);
    }
    uint64_t hash = hash_quat(hash_position(TAC_HASH_SEED, motion->position), motion->rotation);
    hash = hash_vec3(hash_vec3(hash, motion->velocity), motion->angular_velocity);
    tac_standing *standing = standing_of(region, entity);
    bool differs = hash != standing->reported;
    standing->reported = hash;
    return differs;
}

static void take_change(tac_region *region, tac_entity *entity, uint32_t what) {
    tac_outline outline = tac_world_outline(region->world, entity);
    tac_entity *head = outline.head;
    tac_standing *standing = standing_of(region, head);
    tac_motion motion;
    bool moved = take_motion(region, entity, &outline, &motion);
    if (head != entity && !moved && what == TAC_CHANGE_MOTION) return; /* its parent carried it */
    if (head != entity || what != TAC_CHANGE_MOTION || outline.attached) tac_changes_measure(region, head);

    /* Those who are silent get a whole record when they speak again. */
    if (what & RECORD_CHANGES) standing->stale = standing->shown;
    if (moved || what & LABEL_CHANGES) standing->stale |= standing->shown & ~region->listening;
    tac_regions had_proxies = standing->shown & region->listening;
    review(region, head);

    had_proxies &= standing->shown;
    motion.teleported = what & TAC_CHANGE_TELEPORTED;
    if (moved) tac_notes_move(region, had_proxies, entity->id, motion);
    if (what & LABEL_CHANGES) tac_notes_relabel(region, had_proxies, entity, what);
    if (what & RECORD_CHANGES || standing->waits ||
        !area_contains(region->inner_area, area_at(head->position)))
        REGION_PUSH(region, region->restless, head);
}

static bool is_unheeded(const tac_region *region, const tac_entity *entity) {
    const tac_standing *standing = standing_of(region, entity);
    return standing->calm && !standing->waits &&
           area_contains(region->calm_area, bounds_of(standing, entity));
}

static void mark_out_areas(tac_region *region) {
    region->near_area = tac_area_grown(region->area, region->turn->border / 2);
    region->inner_area = tac_area_grown(region->area, -TAC_LEANING_MARGINS * handoff_margin(region));
    region->calm_area = region->inner_area;
    for (tac_regions others = other_regions(region); others;)
        region->calm_area =
            tac_area_clear_of(region->calm_area, region->neighbours[take_region(&others)].theirs.area);
}

static void review_all(tac_region *region) {
    for (tac_entity *entity = NULL; (entity = tac_store_next(region->store, entity));) {
        if (entity_is_local(entity) && !is_unheeded(region, entity) &&
            tac_world_outline(region->world, entity).head == entity)
            review(region, entity);
    }
    region->must_review = false;
}

/* The dead come first, so that a new life of an id is claimed after the old one has ended. */
static void take_births_and_deaths(tac_region *region) {
    const tac_store *store = region->store;
    for (uint32_t i = store->grave_counts[0]; i < store->graves.count; i++)
        tac_titles_bury(region, store_entity(store, store->graves.items[i]));
    for (uint32_t i = 0; i < store->last_changes.count; i++) {
        const tac_change *change = &store->last_changes.items[i];
        if (change->what & TAC_CHANGE_SPAWNED && entity_is_local(change->entity) &&
            standing_of(region, change->entity)->title == TAC_TITLE_NONE)
            tac_titles_register(region, change->entity);
    }
    region->ids_made = tac_world_ids_made(region->world);
}

void tac_changes_take(tac_region *region) {
    const tac_store *store = region->store;
    mark_out_areas(region);
    take_births_and_deaths(region);
    for (uint32_t i = 0; i < store->last_changes.count && other_regions(region); i++) {
        const tac_change *change = &store->last_changes.items[i];
        if (!entity_is_local(change->entity)) continue;
        if (!(change->what & (RECORD_CHANGES | TAC_CHANGE_TELEPORTED)) && is_unheeded(region, change->entity))
            continue;
        take_change(region, store_entity(store, change->entity->slot), change->what);
    }
    if (region->must_review) review_all(region);
}

/* A large entity may be the keeper of a pair far inside another region, so that must be seen from here. */
static tac_area area_reached(tac_region *region) {
    tac_area reached = region->area;
    tac_indices *list = &region->overreaching;
    for (uint32_t i = list->count; i-- > 0;) {
        const tac_entity *head = store_entity(region->store, list->items[i]);
        tac_standing *standing = standing_of(region, head);
        tac_area bounds = bounds_of(standing, head);
        if (!standing->overreaches || area_contains(region->near_area, bounds)) {
            standing->overreaches = false;
            list->items[i] = list->items[--list->count];
        } else if (area_gap(region->near_area, bounds) < 0) { /* not one that is about to leave */
            reached = tac_area_union(reached, bounds);
        }
    }
    return reached;
}

/* Each change makes the neighbours look at all their entities, so it goes by whole borders. */
static tac_area rounded_outwards(tac_area area, tac_area base, double unit) {
    for (int axis = 0; axis < 2; axis++) {
        area.low[axis] = base.low[axis] - ceil((base.low[axis] - area.low[axis]) / unit) * unit;
        area.high[axis] = base.high[axis] + ceil((area.high[axis] - base.high[axis]) / unit) * unit;
    }
    return tac_area_grown(area, 0);
}

void tac_changes_find_interest(tac_region *region) {
    const tac_turn *turn = region->turn;
    tac_area base = tac_area_grown(region->area, turn->border);
    tac_area needed = tac_area_grown(area_reached(region), turn->border);
    if (turn->watched) needed = tac_area_union(needed, turn->sight);
    needed = rounded_outwards(needed, base, turn->border);
    bool may_shrink = region_now(region) % region->tick_rate == 0;
    region->interest.area = may_shrink ? needed : tac_area_union(region->interest.area, needed);
    region->interest.watched = turn->watched;
}
