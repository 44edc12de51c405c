/* A game module, made and played as a node would, with no network. Each function fails the test on an error.
 */
#pragma once

#include "support/test.h"

#include <string.h>
#include <tactus/module.h>
#include <tactus/tactus.h>

typedef struct table {
    const tac_module *module;
    tac_world *world;
    tac_game game;
    void *state;
    char hud[256];      /* The latest that any player was sent. */
    char remarks[8192]; /* All so far, as far as they fit. */
} table;

tac_status table_try_open(table *match, const tac_module *module, const char *options);
void table_open(table *match, const tac_module *module, const char *options);
void table_close(table *match);

void table_play(table *match, int ticks);

/* The id that a node might give to a player. */
tac_id guest(uint64_t number);

/* Runs a tick, and returns whether they were admitted. */
bool table_join(table *match, tac_id player);

void table_steer(table *match, tac_id player, tac_controls controls, float ago);
tac_position table_place(const table *match, tac_id id);

/* Plays with bots and a restless player. From halfway, a new game that is restored from a snapshot must keep
 * the same hash. */
void expect_a_restored_match_to_go_on_alike(const tac_module *module);

#define EXPECT_WORDS(text, words) (strstr(text, words) ? (void)0 : FAIL("no \"%s\" in: %s", words, text))
