/* Plays Skimmer for twelve seconds of game time with scripted pilots, and prints what happened.
 *
 * Three vessels fly along z, one behind the other. The leader lays shielded prisms, the lancer swings at
 * them, and the glider skims what is left and blasts now and then. */
#include "skimmer/skimmer.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { LEADER, LANCER, GLIDER, PILOTS };
enum { SECONDS = 12, POOL_SIZE = 100, LEVEL_PRISMS = 20 };

static const float CRUISE = 40; /* In m/s. */

static void check(tac_status status) {
    if (status == TAC_OK) return;
    fprintf(stderr, "skimmer: %s. %s\n", tac_status_text(status), tac_last_error());
    exit(EXIT_FAILURE);
}

static void build_level(skimmer_game *game) {
    check(skimmer_add_vessel(game, (vessel_def){VESSEL_GLIDER, 0, PRISM_SHIELDED, {0, 0, 0}}));
    check(skimmer_add_vessel(game, (vessel_def){VESSEL_LANCER, 1, PRISM_PLAIN, {0, -3.5, -40}}));
    check(skimmer_add_vessel(game, (vessel_def){VESSEL_GLIDER, 2, PRISM_PLAIN, {2.5, 0, -80}}));
    for (int i = 0; i < LEVEL_PRISMS; i++) {
        prism_kind kind = i % 2 ? PRISM_SUPER_SHIELDED : PRISM_DANGER;
        check(skimmer_add_prism(game, kind, 3, (tac_position){5.5, 0, 10.0 * i}, NULL));
    }
}

static vessel_controls script(uint32_t pilot, int tick) {
    vessel_controls controls = {.velocity = {0, 0, CRUISE}};
    if (pilot == LEADER) controls.buttons = BUTTON_LAY;
    if (pilot == LANCER) controls.sword_angle = 1.5F * sinf((float)tick / 8);
    if (pilot == GLIDER && tick % (4 * SKIMMER_TICK_RATE) == 0) controls.buttons = BUTTON_BLAST;
    return controls;
}

static void print_progress(skimmer_game *game, int second) {
    size_t prisms = 0;
    for (const tac_entity *entity = NULL; (entity = tac_world_next_entity(skimmer_world(game), entity));)
        prisms += tag_role(tac_entity_tag(entity)) == ROLE_PRISM;
    uint64_t culled = tac_physics_read_stats(skimmer_physics(game))->culled;
    printf("%2d s: %3zu prisms, %3" PRIu64 " of them culled; the glider has %4.0f energy\n", second, prisms,
           culled, (double)skimmer_score(game, GLIDER).energy);
}

static void print_scores(const skimmer_game *game) {
    static const char *const names[PILOTS] = {"leader", "lancer", "glider"};
    printf("\n        laid  skims  steals  pops  breaks  energy\n");
    for (uint32_t pilot = 0; pilot < PILOTS; pilot++) {
        vessel_score score = skimmer_score(game, pilot);
        printf("%s %5u %6u %7u %5u %7u %7.0f\n", names[pilot], score.laid, score.skims, score.steals,
               score.pops, score.breaks, (double)score.energy);
    }
}

int main(void) {
    skimmer_game *game = NULL;
    check(skimmer_create(POOL_SIZE, &game));
    build_level(game);
    for (int tick = 1; tick <= SECONDS * SKIMMER_TICK_RATE; tick++) {
        for (uint32_t pilot = 0; pilot < PILOTS; pilot++)
            check(skimmer_steer(game, pilot, script(pilot, tick)));
        check(skimmer_tick(game));
        if (tick % (2 * SKIMMER_TICK_RATE) == 0) print_progress(game, tick / SKIMMER_TICK_RATE);
    }
    print_scores(game);
    skimmer_destroy(game);
    return EXIT_SUCCESS;
}
