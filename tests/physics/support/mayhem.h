/* A game that does everything to a world, at random: the busy scene, and beside it a yard of actors that get
 * every kind of command, from every hook and between ticks. Its dice are its own state, which it saves. Ticks
 * are of uneven length, so that some take no step and some take several. */
#pragma once

#include "physics/support/rig.h"
#include "support/random.h"

typedef struct mayhem_def {
    uint64_t seed;
    uint32_t commands; /* at most, in each of a tick's three turns: with few, most actors fall asleep */
    int pile;          /* the size of the busy scene's */
    bool walls;
    const char *simd;
    tac_workers *workers;
    tac_allocator allocator;
} mayhem_def;

typedef struct mayhem {
    rig sim;
    struct {
        random_source dice;
        uint64_t heard; /* all inputs and events so far, mixed */
        uint64_t commands;
    } state;
    tac_status load_status; /* what `load` answers */
} mayhem;

/* The first makes an empty world, with physics of default settings, to restore into. */
void mayhem_open(mayhem *game, mayhem_def def);
void mayhem_start(mayhem *game, mayhem_def def);

/* Runs a tick, and then gives some of the next one's commands. */
void mayhem_tick(mayhem *game);

/* Of all that the game could observe without changing anything: state, events, changes, mail and counters. */
uint64_t mayhem_mark(const mayhem *game);

/* Of what queries and lists of contacts answer now. Asking brings first sights forward. */
uint64_t mayhem_probe(const mayhem *game);

static inline const tac_game *hooks_of(const mayhem *game) {
    return tac_physics_as_game(game->sim.physics);
}
