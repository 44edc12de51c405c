/* Matches of the tally game in the test's own process, and arrivals for them. */
#pragma once

#include <string.h>

#include "node/storage/journal.h"
#include "node/support/server.h"

static inline tac_match *new_tally(const char *options) {
    tac_match *match = NULL;
    EXPECT_OK(tac_match_create(&(tac_match_def){.module = tac_module_entry(), .options = options}, &match));
    return match;
}

/* Player n has the id {1, n}, connection n, and a digest that starts with n. */
static inline tac_arrival arrival_of(tac_arrival_kind kind, uint8_t player, uint32_t number,
                                     const char *text) {
    return (tac_arrival){.kind = kind,
                         .player = {1, player},
                         .connection = player,
                         .digest = {{player}},
                         .number = number,
                         .data = {(const unsigned char *)text, strlen(text)}};
}

/* Appends the tick's entry to `journal`, unless that is NULL. */
static inline void play_tick(tac_match *match, const tac_arrival *arrivals, size_t count,
                             tac_buffer *journal) {
    tac_entry entry = {.elapsed = {1, 100}, .arrivals = arrivals, .arrival_count = count};
    EXPECT_OK(tac_match_tick(match, arrivals, count, entry.elapsed));
    entry.tick = tac_world_tick_count(tac_match_world(match));
    entry.hash = tac_match_hash(match);
    if (journal) EXPECT_OK(tac_entry_write(&entry, journal));
}

#define PLAY(match, journal, ...)                        \
    play_tick(match, (const tac_arrival[]){__VA_ARGS__}, \
              sizeof((const tac_arrival[]){__VA_ARGS__}) / sizeof(tac_arrival), journal)

/* A checkpoint at tick 2 with player 1 in it, then 18 ticks with every kind of arrival. Lasting memory. */
static inline tac_span record_a_match(void) {
    tac_buffer journal = {0};
    tac_match *match = new_tally(NULL);
    PLAY(match, NULL, arrival_of(TAC_ARRIVAL_JOIN, 1, 0, "ann"));
    PLAY(match, NULL, arrival_of(TAC_ARRIVAL_INPUT, 1, 1, "abc"));
    EXPECT_OK(tac_checkpoint_write(match, (tac_span){NULL, 0}, &journal));
    PLAY(match, &journal, arrival_of(TAC_ARRIVAL_JOIN, 2, 0, "bob"),
         arrival_of(TAC_ARRIVAL_JOIN, 3, 0, "banned"));
    PLAY(match, &journal, arrival_of(TAC_ARRIVAL_ABSENCE, 1, 50, ""),
         arrival_of(TAC_ARRIVAL_INPUT, 2, 1, "say hi"));
    PLAY(match, &journal, arrival_of(TAC_ARRIVAL_RESUME, 1, 0, ""),
         arrival_of(TAC_ARRIVAL_INPUT, 1, 2, "de"));
    PLAY(match, &journal, arrival_of(TAC_ARRIVAL_LEAVE, 2, 0, ""));
    while (tac_world_tick_count(tac_match_world(match)) < 20) play_tick(match, NULL, 0, &journal);
    tac_match_destroy(match);
    tac_span bytes = {memcpy(lasting_memory(journal.count), journal.items, journal.count), journal.count};
    TAC_RELEASE(TAC_HEAP, journal);
    return bytes;
}
