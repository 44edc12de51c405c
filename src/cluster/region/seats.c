/* Players' seats, and what the game says to players wherever they are. */
#include "cluster/region/state.h"
#include "support/id_list.h"

/* The kinds of mail for a seat. Letters hold these numbers. */
enum { SEAT_MESSAGE = 1, SEAT_DISMISSAL, SEAT_SUMMONS };

/* Bytes of messages that wait for one client to follow its player. Later ones are lost, as on one who is
 * absent. */
enum { BACKLOG_LIMIT = 1 << 20 };

tac_seat *tac_seats_find(const tac_region *region, tac_id player) {
    uint32_t place;
    return tac_ids_search(region->seats.items, region->seats.count, sizeof(tac_seat), player, &place)
               ? &region->seats.items[place]
               : NULL;
}

void tac_seats_add(tac_region *region, tac_seat seat) {
    uint32_t place;
    bool taken = tac_ids_search(region->seats.items, region->seats.count, sizeof seat, seat.player, &place);
    if (!taken && region_got_memory(region, TAC_RESERVE_ONE(TAC_HEAP, region->seats))) {
        TAC_INSERT(region->seats, place, seat);
    } else {
        TAC_RELEASE(TAC_HEAP, seat.backlog);
    }
}

void tac_seats_remove(tac_region *region, tac_seat *seat) {
    uint32_t place = (uint32_t)(seat - region->seats.items);
    TAC_RELEASE(TAC_HEAP, seat->backlog);
    TAC_REMOVE(region->seats, place);
}

void tac_seats_answer(tac_region *region, const tac_outcome *outcome) {
    if (region->audience) region->audience->answer(region->audience->user, outcome);
}

static void post(tac_region *region, tac_id player, uint32_t kind, tac_span text) {
    tac_life seat = seat_life(player);
    tac_mail_post(region, (tac_mail){seat.id, seat.incarnation, kind, false, text});
}

static void tell(tac_region *region, tac_seat *seat, tac_span message) {
    if (!seat->on_the_way) {
        tac_seats_answer(
            region, &(tac_outcome){.kind = TAC_OUTCOME_MESSAGE, .player = seat->player, .data = message});
    } else if (seat->backlog.count < BACKLOG_LIMIT) {
        tac_codec writer = codec_writer(TAC_HEAP, &seat->backlog);
        tac_code_span(&writer, &message);
        tac_region_check(region, writer.status);
    }
}

static void welcome(tac_region *region, const tac_outcome *admission) {
    tac_seats_answer(region, admission);
    tac_seat *seat = tac_seats_find(region, admission->player);
    if (!seat) {
        tac_seats_add(region, (tac_seat){.player = admission->player, .summoner = TAC_NONE});
        tac_batch_spawn(region->batch, seat_life(admission->player));
        return;
    }
    seat->on_the_way = false;
    tac_codec reader = codec_reader(TAC_HEAP, buffer_span(&seat->backlog));
    while (reader.input.size > 0) {
        tac_span message = {0};
        tac_code_span(&reader, &message);
        if (!tac_region_check(region, reader.status)) break;
        tell(region, seat, message);
    }
    TAC_RELEASE(TAC_HEAP, seat->backlog);
}

/* A node makes players' ids at random, as UUIDs of version 4. Nobody else's can have a seat. */
static bool could_have_seat(tac_id id) {
    return (id.high >> 12 & 0xF) == 4;
}

static void take_outcome(tac_region *region, const tac_outcome *outcome) {
    tac_seat *seat = tac_seats_find(region, outcome->player);
    bool ends = outcome->kind == TAC_OUTCOME_DISMISSED || outcome->kind == TAC_OUTCOME_LEFT;
    if (outcome->kind == TAC_OUTCOME_ADMITTED) {
        welcome(region, outcome);
    } else if (outcome->kind == TAC_OUTCOME_MESSAGE && tac_id_is_nil(outcome->player)) {
        tac_seats_answer(region, outcome);
        tac_notes_broadcast(region, outcome->data);
    } else if (outcome->kind == TAC_OUTCOME_MESSAGE && seat) {
        tell(region, seat, outcome->data);
    } else if (!seat && (outcome->kind == TAC_OUTCOME_MESSAGE || outcome->kind == TAC_OUTCOME_DISMISSED)) {
        if (could_have_seat(outcome->player))
            post(region, outcome->player, ends ? SEAT_DISMISSAL : SEAT_MESSAGE, outcome->data);
    } else {
        tac_seats_answer(region, outcome);
    }
    if (!ends || !seat) return;
    tac_batch_despawn(region->batch, seat_life(seat->player));
    tac_seats_remove(region, seat);
}

void tac_seats_take_outcomes(tac_region *region) {
    size_t count;
    const tac_outcome *outcomes = tac_match_outcomes(region->match, &count);
    for (size_t i = 0; i < count; i++) take_outcome(region, &outcomes[i]);
}

static void dismiss(tac_region *region, tac_id player, tac_span text) {
    char reason[TAC_MAX_TOKEN_SIZE + 1] = "";
    if (text.size > 0 && text.size < sizeof reason) memcpy(reason, text.bytes, text.size);
    tac_region_check(region, tac_player_dismiss(region->world, player, reason));
}

void tac_seats_take_mail(tac_region *region, tac_seat *seat, const tac_mail *mail, uint32_t origin) {
    if (mail->kind == SEAT_MESSAGE) tell(region, seat, mail->payload);
    if (mail->kind == SEAT_DISMISSAL) dismiss(region, seat->player, mail->payload);
    if (mail->kind == SEAT_SUMMONS) seat->summoner = origin == region->number ? TAC_NONE : origin;
}

void tac_seats_summon(tac_region *region, tac_id player) {
    if (could_have_seat(player) && !tac_seats_find(region, player))
        post(region, player, SEAT_SUMMONS, (tac_span){0});
}
