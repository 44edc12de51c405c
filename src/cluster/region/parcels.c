/* Parcels out and in. An import must not fail, though the world here may have run ahead of what its sender
 * knew. */
#include "cluster/region/state.h"

static bool is_doomed(const tac_region *region, tac_life life) {
    for (uint32_t i = 0; i < region->expectations.count; i++) {
        const tac_expectation *expected = &region->expectations.items[i];
        if (expected->kind == TAC_COMMAND_DESPAWN && life_equals(expected->life, life)) return true;
    }
    return false;
}

/* A local entity with an arrival's id has no title yet. If the arrival is an earlier life that the game has
 * despawned, it only steps aside. If not, the id was taken, and it goes as after a refusal. */
static void make_way(tac_region *region, const tac_lives *lives, tac_buffer *aside) {
    tac_id_list *heirs = &region->ids;
    heirs->count = 0;
    for (int sparing = 0; sparing < 2; sparing++) {
        for (uint32_t i = 0; i < lives->count; i++) {
            const tac_entity *rival = tac_store_find(region->store, lives->items[i].id);
            if (!rival || !entity_is_local(rival) || is_doomed(region, lives->items[i]) != sparing) continue;
            if (sparing) {
                REGION_PUSH(region, *heirs, rival->id);
            } else {
                tac_region_check(region, tac_entity_despawn(region->world, rival->id));
            }
        }
    }
    if (heirs->count > 0)
        tac_region_check(
            region, tac_world_export(region->world, heirs->items, heirs->count, TAC_EXPORT_REMOVE, aside));
}

static void anticipate_again(tac_region *region) {
    for (uint32_t i = 0; i < region->expectations.count; i++) {
        const tac_expectation *expected = &region->expectations.items[i];
        if (!find_life(region, expected->life)) continue;
        tac_mail mail = {expected->life.id, expected->life.incarnation, expected->kind, true,
                         buffer_span(&expected->payload)};
        tac_region_check(region, tac_world_deliver(region->world, &mail));
    }
}

void tac_parcels_admit(tac_region *region, const tac_import *import) {
    const tac_allocator *allocator = &region->store->allocator;
    tac_buffer aside = {0};
    make_way(region, &import->lives, &aside);
    if (tac_region_check(region, tac_world_import(region->world, import->parcel, import->residence)) &&
        tac_titles_make_room(region)) {
        for (uint32_t i = 0; i < import->lives.count; i++) {
            tac_entity *entity = find_life(region, import->lives.items[i]);
            if (entity) {
                import->settle(region, entity, i, import->context);
            } else {
                tac_region_check(
                    region, tac_fail(TAC_ERR_ARGUMENT, "a letter names an entity that is not in its parcel"));
            }
        }
        anticipate_again(region);
    }
    if (aside.count > 0 &&
        tac_region_check(region, tac_world_import(region->world, buffer_span(&aside), TAC_RESIDENCE_LOCAL)))
        tac_titles_make_room(region);
    TAC_RELEASE(allocator, aside);
}

void tac_parcels_write(tac_region *region, tac_codec *writer, const tac_entity_list *entities,
                       tac_export_mode mode) {
    tac_id_list *ids = &region->ids;
    ids->count = 0;
    for (uint32_t i = 0; i < entities->count; i++) REGION_PUSH(region, *ids, entities->items[i]->id);
    tac_buffer parcel = {0};
    if (ids->count > 0)
        tac_region_check(region, tac_world_export(region->world, ids->items, ids->count, mode, &parcel));
    tac_code_buffer(writer, &parcel);
    TAC_RELEASE(&region->store->allocator, parcel);
}
