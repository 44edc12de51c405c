/* A region's own part of a checkpoint, which goes inside the match's, and its census. */
#include <float.h>

#include "cluster/region/state.h"
#include "node/storage/journal.h"

enum { LEAST_ITEM_SIZE = 24 };

static void code_neighbour(tac_codec *codec, tac_neighbour *neighbour) {
    tac_code_interest(codec, &neighbour->theirs);
    tac_code_interest(codec, &neighbour->told);
    tac_code_bool(codec, &neighbour->founded);
    tac_code_u32(codec, &neighbour->unanswered);
    tac_code_u64(codec, &neighbour->answer_tick);
    tac_code_buffer(codec, &neighbour->unsent_mail);
}

static void code_expectation(tac_codec *codec, tac_expectation *expected) {
    code_life(codec, &expected->life);
    tac_code_u32(codec, &expected->kind);
    tac_code_u64(codec, &expected->last_tick);
    tac_code_buffer(codec, &expected->payload);
}

static void code_ended(tac_codec *codec, tac_ended_life *ended) {
    code_life(codec, &ended->life);
    tac_code_u64(codec, &ended->last_tick);
}

static void code_seat(tac_codec *codec, tac_seat *seat) {
    tac_code_id(codec, &seat->player);
    tac_code_u32(codec, &seat->mail_applied);
    tac_code_u32(codec, &seat->summoner);
    tac_codec_require(codec, seat->summoner == TAC_NONE || seat->summoner < TAC_MAX_REGIONS,
                      "a seat is summoned by no region");
    tac_code_bool(codec, &seat->on_the_way);
    tac_code_buffer(codec, &seat->backlog);
}

#define CODE_LIST(codec, list, code_item)                                            \
    do {                                                                             \
        uint32_t count = (list).count;                                               \
        tac_code_count(codec, &count, LEAST_ITEM_SIZE);                              \
        tac_codec_got_memory(codec, TAC_RESERVE(TAC_HEAP, list, count));             \
        for (uint32_t i = 0; i < count && codec_is_sound(codec); i++) {              \
            if (codec_reads(codec)) memset(TAC_PUSH(list), 0, sizeof *(list).items); \
            code_item(codec, &(list).items[i]);                                      \
        }                                                                            \
    } while (0)

static void code_standing(tac_codec *codec, const tac_region *region, tac_standing *standing) {
    for (int axis = 0; axis < 2; axis++) {
        tac_code_float(codec, &standing->low[axis], FLT_MAX, "bounds");
        tac_code_float(codec, &standing->high[axis], FLT_MAX, "bounds");
    }
    tac_code_bool(codec, &standing->calm);
    tac_code_bool(codec, &standing->waits);
    tac_code_bool(codec, &standing->overreaches);
    tac_code_u8(codec, &standing->title);
    tac_code_u8(codec, &standing->owner);
    tac_code_u32(codec, &standing->mail_applied);
    uint64_t *words[] = {&standing->shown, &standing->stale, &standing->reported, &standing->arrival_tick,
                         &standing->ticks_lived};
    for (size_t i = 0; i < TAC_COUNT_OF(words); i++) tac_code_u64(codec, words[i]);
    tac_codec_require(codec,
                      standing->title <= TAC_TITLE_HELD && standing->owner < grid_count(&region->grid) &&
                          !((standing->shown | standing->stale) & ~other_regions(region)),
                      "an entity's standing is out of range");
}

static void write_standings(tac_codec *writer, tac_region *region) {
    for (tac_entity *entity = NULL; (entity = tac_store_next(region->store, entity));) {
        if (entity->residence == TAC_RESIDENCE_SCENERY) continue;
        tac_code_id(writer, &entity->id);
        code_standing(writer, region, standing_of(region, entity));
    }
}

static void read_standings(tac_codec *reader, tac_region *region) {
    while (reader->input.size > 0 && codec_is_sound(reader)) {
        tac_id id = {0, 0};
        tac_code_id(reader, &id);
        const tac_entity *entity = tac_store_find(region->store, id);
        if (!tac_codec_require(reader, entity != NULL, "the region names an entity that its world lacks"))
            return;
        tac_standing *standing = standing_of(region, entity);
        code_standing(reader, region, standing);
        region->local_count += standing->title != TAC_TITLE_NONE;
        if (standing->overreaches) REGION_PUSH(region, region->overreaching, entity->slot);
    }
}

static void code_region(tac_codec *codec, tac_region *region) {
    tac_code_format(codec);
    uint32_t number = region->number, region_count = grid_count(&region->grid);
    tac_code_u32(codec, &number);
    tac_code_u32(codec, &region_count);
    tac_codec_require(codec, number == region->number && region_count == grid_count(&region->grid),
                      "the checkpoint is of another region");
    tac_code_u64(codec, &region->inbox_taken);
    tac_code_u64(codec, &region->ids_made);
    tac_code_interest(codec, &region->interest);
    for (uint32_t other = 0; other < grid_count(&region->grid); other++)
        code_neighbour(codec, &region->neighbours[other]);
    CODE_LIST(codec, region->expectations, code_expectation);
    CODE_LIST(codec, region->ended, code_ended);
    CODE_LIST(codec, region->seats, code_seat);
    tac_code_buffer(codec, &region->held_mail);
    if (codec_reads(codec)) {
        read_standings(codec, region);
    } else {
        write_standings(codec, region);
    }
}

static bool take_census(const tac_region *region, tac_buffer *census) {
    bool whole = true;
    for (const tac_entity *entity = NULL; whole && (entity = tac_store_next(region->store, entity));) {
        const tac_standing *standing = standing_of(region, entity);
        if (entity_is_local(entity) && standing->title == TAC_TITLE_HELD)
            whole = tac_census_add(TAC_HEAP, census, life_of(entity), standing->mail_applied);
    }
    for (uint32_t i = 0; whole && i < region->seats.count; i++) {
        const tac_seat *seat = &region->seats.items[i];
        whole = tac_census_add(TAC_HEAP, census, seat_life(seat->player), seat->mail_applied);
    }
    return whole;
}

tac_status tac_region_checkpoint_take(tac_region *region, tac_region_checkpoint *checkpoint) {
    *checkpoint = (tac_region_checkpoint){.tick = region_now(region), .inbox_taken = region->inbox_taken};
    TAC_TRY(tac_checkpoint_take(region->match, &checkpoint->match));
    tac_codec writer = codec_writer(TAC_HEAP, &checkpoint->own);
    code_region(&writer, region);
    TAC_TRY(writer.status);
    return take_census(region, &checkpoint->census) ? TAC_OK : TAC_ERR_MEMORY;
}

tac_status tac_region_checkpoint_encode(tac_region_checkpoint *checkpoint) {
    tac_status status =
        tac_checkpoint_encode(checkpoint->match, buffer_span(&checkpoint->own), &checkpoint->state);
    tac_checkpoint_destroy(checkpoint->match);
    checkpoint->match = NULL;
    return status;
}

void tac_region_checkpoint_release(tac_region_checkpoint *checkpoint) {
    tac_checkpoint_destroy(checkpoint->match);
    TAC_RELEASE(TAC_HEAP, checkpoint->own);
    TAC_RELEASE(TAC_HEAP, checkpoint->census);
    TAC_RELEASE(TAC_HEAP, checkpoint->state);
    *checkpoint = (tac_region_checkpoint){0};
}

tac_status tac_region_restore(tac_region *region, tac_span checkpoint) {
    tac_span own = {0};
    tac_world_share(region->world, &region->sharing);
    TAC_TRY(tac_checkpoint_restore(region->match, &checkpoint, &own));
    tac_world_share(region->world, &region->sharing); /* the store is a new one */
    if (!tac_titles_make_room(region)) return region->status;
    tac_codec reader = codec_reader(TAC_HEAP, own);
    code_region(&reader, region);
    size_t player_count;
    const tac_player *players = tac_match_players(region->match, &player_count);
    tac_codec_require(&reader, player_count == region->seats.count, "the seats are not those of the players");
    for (size_t i = 0; i < player_count && codec_is_sound(&reader); i++)
        tac_codec_require(&reader, tac_id_equal(players[i].id, region->seats.items[i].player),
                          "the seats are not those of the players");
    TAC_TRY(reader.status);
    return region->status;
}
