/* Running out of memory is an error that changes nothing. */
#include "core/support/ledger.h"
#include "core/support/worlds.h"

enum { ENTITIES = 100, PLAYERS = 20 };

static void count_input(void *user, const tac_tick *tick, const tac_input *input) {
    (void)tick;
    assert_int_equal(input->sender.low, ++*(uint64_t *)user);
}

static void fill(tac_world *world) {
    for (uint64_t i = 1; i <= ENTITIES; i++) {
        tac_entity_def def = tac_entity_def_default();
        def.id = (tac_id){0, i};
        def.name = i % 3 ? "name" : "a name that needs a block";
        def.data = "data";
        def.data_size = 5;
        EXPECT_OK_OR_NO_CHANGE(tac_world_hash(world), tac_entity_spawn(world, &def, NULL));
        EXPECT_OK_OR_NO_CHANGE(tac_world_hash(world), tac_entity_set_data(world, def.id, "longer data", 12));
        EXPECT_OK_OR_NO_CHANGE(tac_world_hash(world), tac_world_queue_input(world, def.id, "input", 6));
        if (i % 2) EXPECT_OK_OR_NO_CHANGE(tac_world_hash(world), tac_entity_despawn(world, def.id));
    }
}

static void play(ledger *books) {
    tac_world_def def = ledger_world_def(books);
    tac_world *world = NULL;
    EXPECT_OK_OR_NO_CHANGE(books->blocks, tac_world_create(&def, &world));
    fill(world);
    uint64_t inputs = 0;
    tac_game game = {.size = sizeof game, .user = &inputs, .on_input = count_input};
    tac_loop *loop = NULL;
    EXPECT_OK_OR_NO_CHANGE(tac_world_hash(world), tac_loop_create(world, &game, NULL, &loop));
    EXPECT_OK_OR_NO_CHANGE(tac_world_hash(world), tac_loop_run(loop, 1));
    EXPECT(inputs == ENTITIES && tac_world_change_count(world) == ENTITIES);
    assert_int_equal(tac_world_entity_count(world), ENTITIES / 2);
    EXPECT_OK(tac_loop_destroy(loop));
    EXPECT_OK(tac_world_destroy(world));
}

TEST(each_allocation_can_fail_and_be_tried_again_with_nothing_lost_or_leaked) {
    refuse_each_allocation(play);
}

static bool admit_the_odd(void *user, const tac_tick *tick, const tac_join *join) {
    static const char reason[] =
        "a reason that is longer than any room that the answer could have had to spare";
    (void)user;
    if (join->player.low % 2 == 0)
        EXPECT_OK_OR_NO_CHANGE(tac_world_hash(tick->world), tac_player_refuse(tick->world, reason));
    return true;
}

/* A tick that cannot note a join fails its world. */
static bool has_ticked(tac_world *world) {
    tac_game game = {.size = sizeof game, .on_join = admit_the_odd};
    tac_status status = tac_world_run_tick(world, &game, (tac_duration){1, 20});
    if (status == TAC_OK) return true;
    EXPECT_ERROR(status, TAC_ERR_MEMORY, "memory");
    EXPECT_ERROR(tac_world_run_tick(world, &game, (tac_duration){1, 20}), TAC_ERR_FAILED, "restore");
    return false;
}

static void dismiss_everyone_often(tac_world *world) {
    assert_int_equal(tac_world_player_count(world), PLAYERS);
    for (size_t i = 0; i < 5 * PLAYERS; i++) {
        tac_id player = tac_world_player(world, i % PLAYERS);
        EXPECT_OK_OR_NO_CHANGE(tac_world_hash(world), tac_player_dismiss(world, player, "reason"));
    }
    EXPECT(!has_ticked(world) || tac_world_player_count(world) == 0);
}

static void admit_and_dismiss(ledger *books) {
    tac_world_def def = ledger_world_def(books);
    tac_world *world = NULL;
    EXPECT_OK_OR_NO_CHANGE(books->blocks, tac_world_create(&def, &world));
    for (uint64_t i = 1; i <= 2 * PLAYERS; i++)
        EXPECT_OK_OR_NO_CHANGE(tac_world_hash(world), tac_world_queue_join(world, (tac_id){0, i}, "token"));
    if (has_ticked(world)) dismiss_everyone_often(world);
    EXPECT_OK(tac_world_destroy(world));
}

TEST(each_allocation_for_players_can_fail) {
    refuse_each_allocation(admit_and_dismiss);
}

TEST(steady_churn_and_input_allocate_nothing) {
    ledger books = {0};
    tac_world_def def = ledger_world_def(&books);
    tac_world *world;
    EXPECT_OK(tac_world_create(&def, &world));
    size_t warm = 0;
    for (int tick = 0; tick < 200; tick++) {
        if (tick == 10) warm = books.requests;
        for (int i = 0; i < ENTITIES; i++) {
            EXPECT_OK(tac_entity_despawn(world, spawn_any(world)));
            EXPECT_OK(tac_world_queue_input(world, (tac_id){0, 1}, "input", 6));
        }
        run_tick(world, NULL);
    }
    assert_int_equal(books.requests, warm);
    tac_world_destroy(world);
}
