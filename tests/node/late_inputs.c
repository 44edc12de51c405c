/* How the tick that a client was seeing becomes the `ago` of its input. */
#include <tactus/tactus.h>

#include "node/reception.h"
#include "support/test.h"

enum { HISTORY = 6 };

static void on_input(void *user, const tac_physics_tick *tick, const tac_input *input) {
    (void)tick;
    *(float *)user = input->ago;
}

static tac_status create(tac_setup *setup) {
    tac_physics_game game = tac_physics_game_default();
    game.user = (void *)setup->context;
    game.on_input = on_input;
    tac_physics_def def = tac_physics_def_default();
    def.game = &game;
    def.history = HISTORY;
    tac_physics *physics = NULL;
    return tac_setup_add_physics(setup, &def, &physics);
}

static tac_id request(tac_match *match, tac_request asked) {
    static const tac_reception reception;
    tac_arrival arrival;
    EXPECT(
        tac_reception_translate(&reception, &asked, tac_world_tick_count(tac_match_world(match)), &arrival));
    EXPECT_OK(tac_match_tick(match, &arrival, 1, (tac_duration){1, 60}));
    return arrival.player;
}

/* Q2 */
TEST(ago_counts_back_from_the_last_tick_and_stays_within_the_history) {
    float ago = -1;
    tac_module module = {TAC_MODULE_VERSION, 60, "late", create, NULL, &ago};
    tac_match *match = NULL;
    EXPECT_OK(tac_match_create(&(tac_match_def){.module = &module}, &match));
    tac_id player = request(match, (tac_request){.kind = TAC_REQUEST_JOIN});
    while (tac_world_tick_count(tac_match_world(match)) < 20)
        EXPECT_OK(tac_match_tick(match, NULL, 0, (tac_duration){1, 60}));

    /* One tick passes with each. */
    const struct {
        double seen;
        float ago;
    } inputs[] = {{17.5, 2.5F}, {21, 0}, {1, HISTORY}, {0, 0}, {1e300, 0}};
    for (size_t i = 0; i < TAC_COUNT_OF(inputs); i++) {
        ago = -1;
        request(match, (tac_request){.kind = TAC_REQUEST_INPUT,
                                     .player = player,
                                     .number = i + 1,
                                     .seen_tick = inputs[i].seen});
        EXPECT_NEAR(ago, inputs[i].ago, 0);
    }
    tac_match_destroy(match);
}
