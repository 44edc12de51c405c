/* Plays Arena for a minute of game time with four bots, and prints what happened. */
#include "arena/arena.h"

#include <stdio.h>
#include <stdlib.h>

enum { BOTS = 4, SECONDS = 60 };

static void check(tac_status status) {
    if (status == TAC_OK) return;
    fprintf(stderr, "arena: %s. %s\n", tac_status_text(status), tac_last_error());
    exit(EXIT_FAILURE);
}

/* These are what a node would send to everyone. */
static void print_announcements(const tac_world *world) {
    tac_notice notice;
    for (size_t cursor = 0; tac_world_next_notice(world, &cursor, &notice, sizeof notice);) {
        printf("%4.1f s: %.*s\n", (double)tac_world_tick_count(world) / ARENA_TICK_RATE, (int)notice.size,
               (const char *)notice.data);
    }
}

static void print_scores(const arena_game *game) {
    printf("\n       kills  deaths  pickups  seconds in the hut\n");
    for (uint32_t i = 0; i < BOTS; i++) {
        arena_status status = arena_status_of(game, i);
        const char *name = tac_entity_name(tac_entity_find(arena_world(game), arena_id(ARENA_PLAYER, i)));
        printf("%-6s %5u %7u %8u %19.1f\n", name, status.kills, status.deaths, status.pickups,
               (double)status.zone_ticks / ARENA_TICK_RATE);
    }
}

int main(void) {
    arena_game *game = NULL;
    check(arena_create(&game));
    check(arena_furnish(game));
    for (int i = 0; i < BOTS; i++) check(arena_add_bot(game));
    for (int tick = 1; tick <= SECONDS * ARENA_TICK_RATE; tick++) {
        check(arena_tick(game));
        print_announcements(arena_world(game));
    }
    print_scores(game);
    arena_destroy(game);
    return EXIT_SUCCESS;
}
