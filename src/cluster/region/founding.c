/* Founding a region. Each builds the whole level, so each works out alike who owns what and who has proxies
 * of it. The first tick then claims the region's share, like any spawns. */
#include "cluster/region/state.h"
#include "support/float_mode.h"

/* In metres. All regions must found with one border, whatever their nodes were told. */
static const double FIRST_BORDER = 8;

static tac_area first_interest(const tac_region *region, uint32_t number) {
    return tac_area_grown(tac_grid_area(&region->grid, number), FIRST_BORDER);
}

/* All of a group belong where its first head is. */
static void allot_group(tac_region *region, const tac_entity_list *group) {
    uint32_t first = 0;
    while (tac_world_outline(region->world, group->items[first]).head != group->items[first]) first++;
    uint32_t owner = tac_grid_region_at(&region->grid, group->items[first]->position);
    for (uint32_t i = 0; i < group->count; i++) {
        tac_standing *standing = standing_of(region, group->items[i]);
        standing->owner = (uint8_t)owner;
        standing->leaves = true;
    }
}

static tac_status allot_all(tac_region *region) {
    tac_entity_list group = {0};
    tac_status status = TAC_OK;
    for (tac_entity *entity = NULL; status == TAC_OK && (entity = tac_store_next(region->store, entity));) {
        if (!entity_is_local(entity) || standing_of(region, entity)->leaves) continue;
        status = tac_world_list_group(region->world, &entity->id, 1, &group);
        if (status == TAC_OK) allot_group(region, &group);
    }
    TAC_RELEASE(&region->store->allocator, group);
    return status;
}

static tac_status share_out_family(tac_region *region, tac_entity *head) {
    tac_changes_measure(region, head);
    tac_standing *standing = standing_of(region, head);
    tac_regions seen_by = 0;
    for (uint32_t other = 0; other < grid_count(&region->grid); other++) {
        if (area_gap(first_interest(region, other), bounds_of(standing, head)) < 0) seen_by |= only(other);
    }
    if (standing->owner != region->number) {
        TAC_TRY(tac_world_set_residence(region->world, head->id, TAC_RESIDENCE_PROXY));
        return seen_by & only(region->number)
                   ? TAC_OK
                   : tac_world_remove_proxy(region->world, head->id, TAC_DEPARTURE_CULLED);
    }
    region->party.count = 0;
    tac_changes_list_family(region, head, &region->party);
    for (uint32_t i = 0; i < region->party.count; i++)
        standing_of(region, region->party.items[i])->shown = seen_by & other_regions(region);
    return region->status;
}

static tac_status share_out(tac_region *region) {
    TAC_TRY(allot_all(region));
    for (tac_entity *entity = NULL; (entity = tac_store_next(region->store, entity));) {
        standing_of(region, entity)->leaves = false;
        if (entity_is_local(entity) && tac_world_outline(region->world, entity).head == entity)
            TAC_TRY(share_out_family(region, entity));
    }
    return TAC_OK;
}

tac_status tac_region_found(tac_region *region) {
    tac_world_see_all(region->world);
    if (!tac_titles_make_room(region)) return region->status;
    tac_float_mode mode = tac_float_mode_enter();
    tac_status status = share_out(region);
    tac_float_mode_leave(mode);

    tac_world_share(region->world, &region->sharing);
    tac_world_diverge(region->world);
    region->ids_made = tac_world_ids_made(region->world);
    /* Nobody has been told it, so the first tick sends everyone a note. */
    region->interest.area = first_interest(region, region->number);
    for (uint32_t other = 0; other < grid_count(&region->grid); other++)
        region->neighbours[other].theirs.area = first_interest(region, other);
    region->neighbours[region->number].founded = true;
    return status;
}
