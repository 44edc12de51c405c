/* Keeps the directory true: tells it of births and deaths, and claims the ids that the game chose.
 *
 * An entity lives from its spawn, and is despawned if its claim is refused. A claim waits while an earlier
 * life of its id is expected to end, so that a game can despawn anything that it sees and use the id again at
 * once. */
#include "cluster/region/state.h"

/* A despawn is remembered for a keeper that was in transit. An expectation ends when it is fulfilled, and is
 * given up only in case its mail was dropped where we could not hear of it. */
enum { REMEMBERED_SECONDS = 5, PATIENCE_SECONDS = 60 };

bool tac_titles_make_room(tac_region *region) {
    return region_got_memory(region, TAC_EXTEND(TAC_HEAP, region->standings, region->store->slot_count));
}

void tac_titles_note_end(tac_region *region, tac_life life) {
    REGION_PUSH(
        region, region->ended,
        (tac_ended_life){life, region_now(region) + (uint64_t)REMEMBERED_SECONDS * region->tick_rate});
}

bool tac_titles_has_ended(const void *self, tac_id id, uint32_t incarnation) {
    const tac_region *region = self;
    for (uint32_t i = region->ended.count; i-- > 0;) {
        if (life_equals(region->ended.items[i].life, (tac_life){id, incarnation})) return true;
    }
    return false;
}

static void claim_unless_waiting(tac_region *region, const tac_entity *entity) {
    for (uint32_t i = 0; i < region->expectations.count; i++) {
        const tac_expectation *expected = &region->expectations.items[i];
        if (expected->kind == TAC_COMMAND_DESPAWN && tac_id_equal(expected->life.id, entity->id)) return;
    }
    tac_life life = life_of(entity);
    tac_batch_claim(region->batch, region->number, &life, 1, (tac_span){0});
    standing_of(region, entity)->title = TAC_TITLE_CLAIMED;
}

void tac_titles_register(tac_region *region, const tac_entity *entity) {
    tac_standing *standing = standing_of(region, entity);
    region->local_count++;
    if (tac_world_made_id(region->world, entity->id, region->ids_made)) {
        tac_batch_spawn(region->batch, life_of(entity));
        standing->title = TAC_TITLE_HELD;
    } else {
        standing->title = TAC_TITLE_WANTED;
        claim_unless_waiting(region, entity);
    }
}

void tac_titles_expect(tac_region *region, tac_life life, uint32_t kind, tac_span payload) {
    tac_expectation expected = {
        life, kind, region_now(region) + (uint64_t)PATIENCE_SECONDS * region->tick_rate, {0}};
    if (!region_got_memory(region, TAC_RESERVE_ONE(TAC_HEAP, region->expectations))) return;
    region_got_memory(region, tac_buffer_append(TAC_HEAP, &expected.payload, payload));
    *TAC_PUSH(region->expectations) = expected;
    if (kind == TAC_COMMAND_DESPAWN) tac_titles_note_end(region, life);
}

static void end_expectation(tac_region *region, uint32_t index) {
    tac_expectation ended = region->expectations.items[index];
    region->expectations.items[index] = region->expectations.items[--region->expectations.count];
    TAC_RELEASE(TAC_HEAP, ended.payload);
    const tac_entity *heir = tac_store_find(region->store, ended.life.id);
    if (heir && standing_of(region, heir)->title == TAC_TITLE_WANTED) claim_unless_waiting(region, heir);
}

/* A despawn fulfils all that was expected of a life. */
void tac_titles_fulfil(tac_region *region, tac_life life, uint32_t kind) {
    for (uint32_t i = region->expectations.count; i-- > 0;) {
        const tac_expectation *expected = &region->expectations.items[i];
        if (life_equals(expected->life, life) && (kind == TAC_COMMAND_DESPAWN || kind == expected->kind))
            end_expectation(region, i);
    }
}

void tac_titles_bury(tac_region *region, const tac_entity *entity) {
    tac_standing standing = *standing_of(region, entity);
    *standing_of(region, entity) = (tac_standing){0};
    if (standing.title == TAC_TITLE_NONE && !standing.shown) return;
    tac_life life = life_of(entity);
    region->local_count -= standing.title != TAC_TITLE_NONE;
    if (standing.shown) {
        tac_notes_end(region, standing.shown, life, TAC_DEPARTURE_DESPAWNED);
        tac_titles_note_end(region, life);
    }
    if (standing.title == TAC_TITLE_CLAIMED)
        tac_titles_expect(region, life, TAC_COMMAND_DESPAWN, (tac_span){0});
    if (standing.title != TAC_TITLE_HELD) return;
    tac_batch_despawn(region->batch, life);
    tac_titles_fulfil(region, life, TAC_COMMAND_DESPAWN);
}

void tac_titles_take_verdict(tac_region *region, const tac_letter *letter) {
    tac_life life = letter->target;
    bool granted = letter->kind == TAC_LETTER_GRANT;
    tac_entity *entity = find_life(region, life);
    if (granted) tac_batch_arrive(region->batch, life, 0);
    if (entity && granted) {
        standing_of(region, entity)->title = TAC_TITLE_HELD;
        /* So that its family is looked at again. */
        store_mark(region->store, tac_world_outline(region->world, entity).head, TAC_CHANGE_MOTION);
        tac_seats_summon(region, life.id);
    } else if (entity && standing_of(region, entity)->title != TAC_TITLE_HELD) {
        standing_of(region, entity)->title = TAC_TITLE_WANTED; /* so that its burial expects nothing */
        tac_region_check(region, tac_entity_despawn(region->world, life.id));
    } else if (!entity) {
        if (granted) tac_batch_despawn(region->batch, life);
        tac_titles_bury_recent(region);
        tac_titles_fulfil(region, life, TAC_COMMAND_DESPAWN);
    }
}

_Static_assert(TAC_GRAVE_TICKS == 2, "the graves of finished ticks come first");

void tac_titles_bury_recent(tac_region *region) {
    const tac_store *store = region->store;
    for (uint32_t i = store->grave_counts[0] + store->grave_counts[1]; i < store->graves.count; i++)
        tac_titles_bury(region, store_entity(store, store->graves.items[i]));
}

void tac_titles_forget_old(tac_region *region) {
    uint64_t now = region_now(region);
    for (uint32_t i = region->expectations.count; i-- > 0;) {
        if (region->expectations.items[i].last_tick < now) end_expectation(region, i);
    }
    uint32_t old = 0;
    while (old < region->ended.count && region->ended.items[old].last_tick < now) old++;
    if (old == 0) return;
    region->ended.count -= old;
    memmove(region->ended.items, region->ended.items + old,
            region->ended.count * sizeof *region->ended.items);
}
