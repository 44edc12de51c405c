/* Players whose entities, or whose news, are in another region than they are. The border is at x = 0. */
#include <string.h>

#include "cluster/support/realm.h"

enum { WEST, EAST };

static const tac_id ANN = {0x4000, 1}; /* of version 4, as a node makes them */

/* What one region's clients have been told. */
typedef struct hearing {
    char text[64]; /* messages and reasons, end to end */
    uint32_t sent_to, last_input;
    bool is_admitted, is_dismissed;
} hearing;

static void answer(void *user, const tac_outcome *given) {
    hearing *heard = user;
    if (given->data.size) strncat(heard->text, (const char *)given->data.bytes, given->data.size);
    heard->is_dismissed |= given->kind == TAC_OUTCOME_DISMISSED;
    if (given->kind != TAC_OUTCOME_ADMITTED) return;
    heard->is_admitted = true;
    heard->last_input = given->number;
}

static void send_away(void *user, tac_id player, uint32_t region) {
    EXPECT(tac_id_equal(player, ANN));
    ((hearing *)user)->sent_to = region;
}

static void publish(void *user, const tac_border_news *news) {
    (void)user;
    (void)news;
}

typedef struct stage {
    realm world;
    hearing heard[2];
    int leaves;
} stage;

static void tick_with(stage *play, uint32_t region, const tac_arrival *arrival) {
    tac_turn turn = {.arrivals = arrival, .arrival_count = arrival != NULL};
    realm_tick_uncommitted(&play->world, region, &turn,
                           &(tac_audience){&play->heard[region], answer, send_away, publish});
    realm_commit(&play->world, region);
}

static void run(stage *play, int count) {
    for (int n = 0; n < 2 * count; n++) tick_with(play, n % 2 ? EAST : WEST, NULL);
}

static void on_leave(void *play, const tac_physics_tick *tick, tac_id player) {
    ((stage *)play)->leaves++;
    (void)tac_entity_despawn(tick->world, player);
}

static tac_world *world_of(const stage *play, uint32_t region) {
    return realm_rig(&play->world, region).world;
}

static void spawn_ann(stage *play, uint32_t region, double x) {
    spawn(realm_rig(&play->world, region), with_id(kinematic_solid(ball(0.5), at(x, 0, 0)), ANN));
}

static void begin(stage *play) {
    *play = (stage){.world = {.columns = 2, .rows = 1, .hooks = {.user = play, .on_leave = on_leave}}};
    realm_open(&play->world);
    run(play, 2);
}

static void begin_with_ann_in_the_west(stage *play) {
    begin(play);
    tick_with(play, WEST, &(tac_arrival){.kind = TAC_ARRIVAL_JOIN, .player = ANN});
}

/* C2, C4 */
TEST(messages_wait_for_a_client_that_has_yet_to_follow_its_player) {
    stage play;
    begin_with_ann_in_the_west(&play);
    tick_with(&play, WEST, &(tac_arrival){.kind = TAC_ARRIVAL_INPUT, .player = ANN, .number = 7});
    spawn_ann(&play, WEST, 30);
    run(&play, 5);
    assert_int_equal(play.heard[WEST].sent_to, EAST);
    EXPECT_OK(tac_player_send(world_of(&play, EAST), ANN, "a", 1));
    EXPECT_OK(tac_player_send(world_of(&play, WEST), ANN, "b", 1));
    run(&play, 5);
    realm_checkpoint(&play.world, EAST);
    realm_crash(&play.world, EAST);
    assert_string_equal(play.heard[EAST].text, "");

    tick_with(&play, EAST, &(tac_arrival){.kind = TAC_ARRIVAL_RESUME, .player = ANN});
    assert_int_equal(play.heard[EAST].last_input, 7);
    assert_string_equal(play.heard[EAST].text, "ab");
    assert_int_equal(play.leaves, 0);
    realm_close(&play.world);
}

TEST(a_player_whose_client_never_follows_leaves_the_game_once) {
    stage play;
    begin_with_ann_in_the_west(&play);
    spawn_ann(&play, WEST, 30);
    run(&play, 11 * REALM_RATE);
    assert_int_equal(play.leaves, 1);
    tac_world_totals totals = realm_close(&play.world);
    assert_int_equal(totals.despawned, totals.spawned);
}

TEST(any_region_can_dismiss_a_player) {
    stage play;
    begin_with_ann_in_the_west(&play);
    EXPECT_OK(tac_player_dismiss(world_of(&play, EAST), ANN, "cheat"));
    run(&play, 5);
    EXPECT(play.heard[WEST].is_dismissed && !play.heard[EAST].is_dismissed);
    assert_string_equal(play.heard[WEST].text, "cheat");
    assert_int_equal(play.leaves, 1);
    realm_close(&play.world);
}

TEST(a_player_goes_to_the_region_that_spawns_their_entity_out_of_sight) {
    stage play;
    begin_with_ann_in_the_west(&play);
    spawn_ann(&play, EAST, 300);
    run(&play, 6);
    assert_int_equal(play.heard[WEST].sent_to, EAST);
    tick_with(&play, EAST, &(tac_arrival){.kind = TAC_ARRIVAL_RESUME, .player = ANN});
    EXPECT(play.heard[EAST].is_admitted);
    realm_close(&play.world);
}

TEST(a_player_whom_the_game_brought_in_travels_with_their_entity) {
    stage play;
    begin(&play);
    EXPECT_OK(tac_world_queue_join(world_of(&play, WEST), ANN, NULL));
    spawn_ann(&play, WEST, 30);
    run(&play, 6);
    assert_int_equal(tac_world_player_count(world_of(&play, WEST)), 0);
    assert_int_equal(tac_world_player_count(world_of(&play, EAST)), 1);
    assert_int_equal(play.leaves, 0);
    realm_close(&play.world);
}
