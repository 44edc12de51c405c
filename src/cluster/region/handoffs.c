/* A handoff carries entities with what the region knew of each, and the seats of their players.
 *
 * The sender keeps proxies. The receiver's own proxies first travel to the last reported pose, and become
 * local at the end of that tick, so that there the entity neither jumps nor pauses. */
#include "cluster/faults.h"
#include "cluster/region/state.h"
#include "node/storage/journal.h"

enum { TRAVELLER_SIZE = 49, SEAT_SIZE = 64 };

typedef struct traveller {
    tac_life life;
    uint32_t mail_applied;
    tac_regions shown, stale;
    uint64_t ticks_lived;
    bool is_bot; /* a player whom the game itself brought in, and who so has no seat */
} traveller;

static void code_traveller(tac_codec *codec, traveller *it) {
    code_life(codec, &it->life);
    tac_code_u32(codec, &it->mail_applied);
    tac_code_u64(codec, &it->shown);
    tac_code_u64(codec, &it->stale);
    tac_code_u64(codec, &it->ticks_lived);
    tac_code_bool(codec, &it->is_bot);
}

static void code_seat(tac_codec *codec, tac_seat *seat, tac_player *player) {
    tac_code_player(codec, player);
    tac_code_u32(codec, &seat->mail_applied);
    tac_code_buffer(codec, &seat->backlog);
}

uint64_t tac_handoffs_ticks_lived(const void *self, const tac_entity *entity) {
    const tac_region *region = self;
    uint64_t now = region_now(region);
    if (entity->slot >= region->standings.count) return now; /* it was spawned in this tick */
    const tac_standing *standing = standing_of(region, entity);
    bool just_came = standing->arrival_tick == now && now > 0;
    return just_came || standing->ticks_lived > now ? standing->ticks_lived : now;
}

/* One who was dismissed in this tick is to leave the game here, in the next. */
static bool take_out_bot(tac_region *region, tac_id id) {
    if (tac_seats_find(region, id)) return false;
    size_t count;
    const tac_outcome *outcomes = tac_match_outcomes(region->match, &count);
    if (!tac_world_remove_player(region->world, id)) return false;
    for (size_t i = 0; i < count; i++) {
        if (outcomes[i].kind != TAC_OUTCOME_DISMISSED || !tac_id_equal(outcomes[i].player, id)) continue;
        tac_region_check(region, tac_world_put_player(region->world, id));
        return false;
    }
    return true;
}

static void write_travellers(tac_region *region, tac_codec *writer, uint32_t to, tac_lives *lives) {
    tac_entity_list *leaving = &region->neighbours[to].leaving;
    tac_code_u32(writer, &leaving->count);
    for (uint32_t i = 0; i < leaving->count; i++) {
        const tac_entity *entity = leaving->items[i];
        tac_standing *standing = standing_of(region, entity);
        traveller it = {life_of(entity),
                        standing->mail_applied,
                        standing->shown | only(region->number),
                        standing->stale,
                        tac_handoffs_ticks_lived(region, entity),
                        take_out_bot(region, entity->id)};
        code_traveller(writer, &it);
        REGION_PUSH(region, *lives, it.life);
        REGION_PUSH(region, region->rehoused, entity->id);
        *standing = (tac_standing){.owner = (uint8_t)to};
    }
    tac_parcels_write(region, writer, leaving, TAC_EXPORT_LEAVE_PROXIES);
    region->local_count -= leaving->count;
    leaving->count = 0;
}

/* A player goes where their entity is, even if another region has spawned it. */
static uint32_t destination_of(const tac_region *region, const tac_seat *seat) {
    const tac_entity *entity = tac_store_find(region->store, seat->player);
    if (!entity) return seat->summoner;
    return entity_is_proxy(entity) ? standing_of(region, entity)->owner : TAC_NONE;
}

static void write_seats(tac_region *region, tac_codec *writer, uint32_t to, tac_lives *lives) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < region->seats.count; i++)
        count += destination_of(region, &region->seats.items[i]) == to;
    tac_code_u32(writer, &count);
    for (uint32_t i = region->seats.count; i-- > 0 && count > 0;) {
        tac_seat *seat = &region->seats.items[i];
        if (destination_of(region, seat) != to) continue;
        tac_player player = *tac_match_find_player(region->match, seat->player);
        code_seat(writer, seat, &player);
        REGION_PUSH(region, *lives, seat_life(player.id));
        tac_match_remove_player(region->match, player.id);
        tac_seats_remove(region, seat);
        if (region->audience) region->audience->send_away(region->audience->user, player.id, to);
    }
}

static tac_regions destinations(tac_region *region) {
    tac_regions all = 0;
    for (uint32_t other = 0; other < grid_count(&region->grid); other++) {
        if (region->neighbours[other].leaving.count > 0) all |= only(other);
    }
    for (uint32_t i = 0; i < region->seats.count; i++) {
        tac_seat *seat = &region->seats.items[i];
        uint32_t to = destination_of(region, seat);
        if (to != TAC_NONE) all |= only(to);
        if (to != seat->summoner) seat->summoner = TAC_NONE;
    }
    return all & other_regions(region);
}

void tac_handoffs_send(tac_region *region) {
    tac_lives lives = {0};
    for (tac_regions rest = destinations(region); rest;) {
        uint32_t to = take_region(&rest);
        region->bytes.count = lives.count = 0;
        tac_codec writer = codec_writer(TAC_HEAP, &region->bytes);
        tac_code_format(&writer);
        write_travellers(region, &writer, to, &lives);
        write_seats(region, &writer, to, &lives);
        if (tac_region_check(region, writer.status) && lives.count > 0)
            tac_batch_hand_off(region->batch, to, lives.items, lives.count, buffer_span(&region->bytes));
    }
    TAC_RELEASE(TAC_HEAP, lives);
}

static void settle_traveller(tac_region *region, tac_entity *entity, uint32_t index, const void *travellers) {
    const traveller *it = (const traveller *)travellers + index;
    *standing_of(region, entity) = (tac_standing){.title = TAC_TITLE_HELD,
                                                  .mail_applied = it->mail_applied,
                                                  .shown = it->shown & other_regions(region),
                                                  .stale = it->stale & other_regions(region),
                                                  .arrival_tick = region_now(region),
                                                  .ticks_lived = it->ticks_lived};
    region->local_count++;
    tac_batch_arrive(region->batch, it->life, it->mail_applied);
    REGION_PUSH(region, region->rehoused, entity->id);
    if (it->is_bot) tac_region_check(region, tac_world_put_player(region->world, entity->id));
}

static void take_travellers(tac_region *region, tac_codec *reader) {
    TAC_ARRAY(traveller) travellers = {0};
    tac_import import = {.residence = TAC_RESIDENCE_LOCAL, .settle = settle_traveller};
    uint32_t count = 0;
    tac_code_count(reader, &count, TRAVELLER_SIZE);
    tac_codec_got_memory(reader, TAC_RESERVE(TAC_HEAP, travellers, count) &&
                                     TAC_RESERVE(TAC_HEAP, import.lives, count));
    while (travellers.count < count && codec_is_sound(reader)) {
        traveller it = {0};
        code_traveller(reader, &it);
        *TAC_PUSH(travellers) = it;
        *TAC_PUSH(import.lives) = it.life;
    }
    tac_code_span(reader, &import.parcel);
    import.context = travellers.items;
    if (tac_region_check(region, reader->status) && count > 0) tac_parcels_admit(region, &import);
    TAC_RELEASE(TAC_HEAP, travellers);
    TAC_RELEASE(TAC_HEAP, import.lives);
}

static void take_seat(tac_region *region, tac_codec *reader) {
    tac_seat seat = {.summoner = TAC_NONE, .on_the_way = true};
    tac_player player = {0};
    code_seat(reader, &seat, &player);
    seat.player = player.id;
    tac_seats_add(region, seat);
    if (player.ticks_left == 0) player.ticks_left = region->turn->reconnect_ticks + 1;
    if (tac_region_check(region, reader->status))
        tac_region_check(region, tac_match_put_player(region->match, &player));
    tac_batch_arrive(region->batch, seat_life(player.id), seat.mail_applied);
}

void tac_handoffs_take(tac_region *region, const tac_letter *letter) {
    if (region->audience) tac_kill_point("before_import");
    tac_codec reader = codec_reader(TAC_HEAP, letter->payload);
    tac_code_format(&reader);
    take_travellers(region, &reader);
    uint32_t count = 0;
    tac_code_count(&reader, &count, SEAT_SIZE);
    for (uint32_t i = 0; i < count && region->status == TAC_OK; i++) take_seat(region, &reader);
    tac_region_check(region, reader.status);
}
