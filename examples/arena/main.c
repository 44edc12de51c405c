/* Plays Arena for a minute of game time with three bots, and prints what happened.
 *
 * Each bot runs from its home to a pickup and on through the door of the hut, shooting at whoever is nearest.
 */
#include "arena/arena.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { BOTS = 3, STOPS = 3, SECONDS = 60, THROWING_TICKS = 200 };

static const float SIGHT = 14; /* In metres. */

typedef struct bot {
    const char *name;
    tac_position home, pickup;
    uint32_t stop;   /* Of its route, which it is now heading for. */
    uint32_t deaths; /* That it has noticed. */
} bot;

static void check(tac_status status) {
    if (status == TAC_OK) return;
    fprintf(stderr, "arena: %s. %s\n", tac_status_text(status), tac_last_error());
    exit(EXIT_FAILURE);
}

static void furnish(arena_game *game, const bot *bots) {
    for (uint32_t i = 0; i < BOTS; i++) {
        check(arena_add_player(game, bots[i].home));
        check(arena_add_item(game, i ? ARENA_GRENADE_BOX : ARENA_MEDKIT, bots[i].pickup, NULL));
    }
    for (int layer = 0; layer < 3; layer++) {
        for (int i = layer; i < 3; i++)
            check(arena_add_item(game, ARENA_CRATE,
                                 (tac_position){2.5 + 1.1 * i - 0.55 * layer, 0.5 + layer, 9}, NULL));
    }
}

static tac_vec3 way_from(const arena_game *game, uint32_t index, tac_position to) {
    tac_position from = tac_entity_position(tac_entity_find(arena_world(game), arena_id(ARENA_HEAD, index)));
    return (tac_vec3){(float)(to.x - from.x), (float)(to.y - from.y), (float)(to.z - from.z)};
}

static void follow_route(const arena_game *game, bot *self, uint32_t index, arena_controls *controls) {
    const tac_position route[STOPS] = {self->pickup, {0, 0, 5}, {index - 1.0, 0, -1}};
    tac_vec3 way = way_from(game, index, route[self->stop]);
    if (hypotf(way.x, way.z) < 0.7F && self->stop + 1 < STOPS) self->stop++;
    controls->walk_x = way.x;
    controls->walk_z = way.z;
}

/* Its aim wanders between the head and the knees, and to either side. */
static void attack(const arena_game *game, uint32_t index, uint32_t tick, arena_controls *controls) {
    float nearest = SIGHT;
    for (uint32_t other = 0; other < BOTS; other++) {
        const tac_entity *target = tac_entity_find(arena_world(game), arena_id(ARENA_PLAYER, other));
        tac_vec3 way = way_from(game, index, tac_entity_position(target));
        if (other == index || hypotf(way.x, way.z) > nearest) continue;
        nearest = hypotf(way.x, way.z);
        float phase = (float)(tick + 17 * index);
        controls->aim = (tac_vec3){way.x + 0.5F * sinf(phase / 11), way.y + 0.7F * sinf(phase / 7), way.z};
        controls->buttons = ARENA_FIRE;
    }
    if (nearest < SIGHT && nearest > ARENA_BLAST_RADIUS && tick % THROWING_TICKS == index) {
        controls->aim.y += nearest / 4;
        controls->buttons = ARENA_THROW | ARENA_JUMP;
    }
}

static void notice_death(const arena_game *game, bot *bots, uint32_t index, uint32_t tick) {
    static const char *const harms[] = {[HARM_BODY_SHOT] = "a shot",
                                        [HARM_HEAD_SHOT] = "a shot to the head",
                                        [HARM_BLAST] = "a grenade",
                                        [HARM_COLLISION] = "a collision"};
    arena_status status = arena_status_of(game, index);
    if (status.deaths == bots[index].deaths) return;
    bots[index].deaths = status.deaths;
    bots[index].stop = 0;
    printf("%4.1f s: %s is out, by %s from %s\n", (double)tick / ARENA_TICK_RATE, bots[index].name,
           harms[status.hurt_how], bots[status.hurt_by].name);
}

static void print_scores(const arena_game *game, const bot *bots) {
    printf("\n       kills  deaths  pickups  seconds in the hut\n");
    for (uint32_t i = 0; i < BOTS; i++) {
        arena_status status = arena_status_of(game, i);
        printf("%-6s %5u %7u %8u %19.1f\n", bots[i].name, status.kills, status.deaths, status.pickups,
               (double)status.zone_ticks / ARENA_TICK_RATE);
    }
}

int main(void) {
    bot bots[BOTS] = {{.name = "Red", .home = {-28, 5, 6}, .pickup = {-10, 0.5, 8}},
                      {.name = "Green", .home = {28, 5, -20}, .pickup = {10, 0.5, 6}},
                      {.name = "Blue", .home = {-4, 5, 28}, .pickup = {-2, 0.5, 13}}};
    arena_game *game = NULL;
    check(arena_create(&game));
    furnish(game, bots);
    for (uint32_t tick = 1; tick <= SECONDS * ARENA_TICK_RATE; tick++) {
        for (uint32_t i = 0; i < BOTS; i++) {
            arena_controls controls = {0};
            follow_route(game, &bots[i], i, &controls);
            attack(game, i, tick, &controls);
            check(arena_steer(game, i, controls));
        }
        check(arena_tick(game));
        for (uint32_t i = 0; i < BOTS; i++) notice_death(game, bots, i, tick);
    }
    print_scores(game, bots);
    arena_destroy(game);
    return EXIT_SUCCESS;
}
