/* Players without a network: joins, leaves, messages and dismissals. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/support/ledger.h"
#include "core/support/worlds.h"

static const tac_id ANN = {0, 2}, BOB = {0, 1};

typedef struct diary {
    char text[256];
} diary;

static void note(diary *book, const char *what, tac_id who) {
    size_t used = strlen(book->text);
    snprintf(book->text + used, sizeof book->text - used, "%s:%d ", what, (int)who.low);
}

static bool on_join(void *user, const tac_tick *tick, const tac_join *join) {
    note(user, join->token, join->player);
    if (strcmp(join->token, "banned") == 0) return false;
    EXPECT_OK(tac_player_send(tick->world, join->player, "hi", 2));
    if (join->token[0] != '!') return true;
    EXPECT_OK(tac_player_refuse(tick->world, join->token + 1));
    EXPECT_ERROR(tac_player_refuse(tick->world, "twice"), TAC_ERR_ARGUMENT, "no join");
    return true;
}

static void on_input(void *user, const tac_tick *tick, const tac_input *input) {
    (void)tick;
    EXPECT(input->ago == 0);
    note(user, "input", input->sender);
}

static void on_leave(void *user, const tac_tick *tick, tac_id player) {
    (void)tick;
    note(user, "leave", player);
}

static tac_game game_of(diary *book) {
    return (tac_game){.size = sizeof(tac_game),
                      .user = book,
                      .on_input = on_input,
                      .on_join = on_join,
                      .on_leave = on_leave};
}

static void expect_tick(tac_world *world, const char *hooks, const char *notices) {
    static const char *const kinds[] = {"admitted", "refused", "message", "dismissed"};
    diary called = {""}, told = {""};
    tac_game game = game_of(&called);
    run_tick(world, &game);
    size_t cursor = 0;
    for (tac_notice notice; tac_world_next_notice(world, &cursor, &notice, sizeof notice);) {
        char what[64];
        snprintf(what, sizeof what, "%s(%.*s)", kinds[notice.kind], (int)notice.size,
                 (const char *)notice.data);
        note(&told, what, notice.player);
    }
    assert_string_equal(called.text, hooks);
    assert_string_equal(told.text, notices);
}

TEST(joins_inputs_and_leaves_come_in_their_order_and_an_answer_before_its_messages) {
    tac_world *world = new_world();
    EXPECT_OK(tac_world_queue_join(world, ANN, "ann"));
    EXPECT_OK(tac_world_queue_input(world, ANN, "x", 1));
    EXPECT_OK(tac_world_queue_join(world, BOB, NULL));
    expect_tick(world, "ann:2 input:2 :1 ", "admitted():2 message(hi):2 admitted():1 message(hi):1 ");
    EXPECT(tac_id_equal(tac_world_player(world, 0), BOB) && tac_id_equal(tac_world_player(world, 1), ANN));
    EXPECT(tac_id_is_nil(tac_world_player(world, 2)));

    EXPECT_OK(tac_world_queue_leave(world, BOB));
    EXPECT_OK(tac_world_broadcast(world, "all", 3));
    expect_tick(world, "leave:1 ", "message(all):0 ");
    assert_int_equal(tac_world_player_count(world), 1);
    expect_tick(world, "", "");
    tac_world_destroy(world);
}

TEST(one_who_is_refused_never_leaves_and_a_player_cannot_join_twice) {
    tac_world *world = new_world();
    EXPECT_OK(tac_world_queue_join(world, BOB, "banned"));
    EXPECT_OK(tac_world_queue_leave(world, BOB));
    EXPECT_OK(tac_world_queue_join(world, ANN, "a"));
    EXPECT_OK(tac_world_queue_join(world, ANN, "again"));
    expect_tick(world, "banned:1 a:2 ", "refused():1 admitted():2 message(hi):2 refused():2 ");
    assert_int_equal(tac_world_player_count(world), 1);
    tac_world_destroy(world);
}

TEST(a_refusal_carries_its_reason_and_outranks_what_the_hook_returns) {
    tac_world *world = new_world();
    EXPECT_OK(tac_world_queue_join(world, BOB, "!the match is full, try later"));
    EXPECT_OK(tac_world_queue_join(world, BOB, "!"));
    EXPECT_OK(tac_world_queue_join(world, ANN, "a"));
    expect_tick(world, "!the match is full, try later:1 !:1 a:2 ",
                "refused(the match is full, try later):1 message(hi):1 refused():1 message(hi):1 "
                "admitted():2 message(hi):2 ");
    assert_int_equal(tac_world_player_count(world), 1);
    EXPECT_ERROR(tac_player_refuse(world, "late"), TAC_ERR_ARGUMENT, "no join");
    tac_world_destroy(world);
}

TEST(a_dismissed_player_leaves_once) {
    tac_world *world = new_world();
    EXPECT_OK(tac_world_queue_join(world, ANN, "a"));
    run_tick(world, NULL);
    EXPECT_OK(tac_player_dismiss(world, ANN, "out"));
    EXPECT_OK(tac_world_queue_leave(world, ANN));
    expect_tick(world, "leave:2 ", "dismissed(out):2 ");
    EXPECT_ERROR(tac_player_dismiss(world, ANN, NULL), TAC_ERR_UNKNOWN_ENTITY, "no player");
    tac_world_destroy(world);
}

TEST(a_world_without_history_takes_every_input_as_of_now) {
    tac_world *world = new_world();
    EXPECT_OK(tac_world_queue_late_input(world, ANN, "x", 1, 7.5F));
    expect_tick(world, "input:2 ", "");
    tac_world_destroy(world);
}

TEST(bad_calls_are_refused_by_name_and_change_nothing) {
    static char large[TAC_MAX_DATA_SIZE + 2];
    memset(large, 'a', sizeof large - 1);
    tac_world *world = new_world();
    EXPECT_OK(tac_world_queue_join(world, ANN, large + sizeof large - 1 - TAC_MAX_TOKEN_SIZE));
    run_tick(world, NULL);
    EXPECT_ERROR(tac_world_queue_join(world, BOB, large + sizeof large - 2 - TAC_MAX_TOKEN_SIZE),
                 TAC_ERR_ARGUMENT, "token");
    EXPECT_ERROR(tac_world_queue_join(world, (tac_id){0}, ""), TAC_ERR_ARGUMENT, "player");
    EXPECT_ERROR(tac_player_send(world, (tac_id){0}, "x", 1), TAC_ERR_ARGUMENT, "player");
    EXPECT_ERROR(tac_player_send(world, ANN, large, TAC_MAX_DATA_SIZE + 1), TAC_ERR_ARGUMENT, "data");
    EXPECT_ERROR(tac_player_dismiss(world, ANN, large), TAC_ERR_ARGUMENT, "reason");
    EXPECT_ERROR(tac_world_queue_late_input(world, ANN, "x", 1, -1), TAC_ERR_ARGUMENT, "ago");
    EXPECT_ERROR(tac_world_queue_late_input(world, ANN, "x", 1, NAN), TAC_ERR_ARGUMENT, "ago");
    expect_tick(world, "", "");
    tac_world_destroy(world);
}

TEST(a_snapshot_holds_the_players_and_what_is_on_its_way) {
    tac_world *world = new_world(), *copy = new_world();
    EXPECT_OK(tac_world_queue_join(world, ANN, "a"));
    run_tick(world, NULL);
    EXPECT_OK(tac_world_queue_join(world, BOB, "bob"));
    EXPECT_OK(tac_player_dismiss(world, ANN, "out"));
    tac_snapshot *snapshot = NULL;
    size_t size = 0;
    EXPECT_OK(tac_world_save(world, NULL, &snapshot));
    const void *bytes = tac_snapshot_bytes(snapshot, &size);
    EXPECT_OK(tac_world_restore(copy, NULL, bytes, size));
    expect_tick(copy, "bob:1 leave:2 ", "dismissed(out):2 admitted():1 message(hi):1 ");
    tac_snapshot_destroy(snapshot);
    tac_world_destroy(world);
    tac_world_destroy(copy);
}

TEST(endless_joining_and_leaving_needs_no_more_memory) {
    ledger books = {0};
    tac_world_def def = tac_world_def_default();
    def.allocator = (tac_allocator){ledger_resize, &books};
    tac_world *world = NULL;
    EXPECT_OK(tac_world_create(&def, &world));
    size_t warm = 0;
    for (uint64_t i = 1; i <= 5000; i++) {
        diary book = {""};
        tac_game game = game_of(&book);
        EXPECT_OK(tac_world_queue_join(world, (tac_id){i * 7919 % 1000, i}, "a"));
        if (i > 10) EXPECT_OK(tac_world_queue_leave(world, (tac_id){(i - 10) * 7919 % 1000, i - 10}));
        run_tick(world, &game);
        if (i == 100) warm = books.requests;
    }
    assert_int_equal(books.requests, warm);
    assert_int_equal(tac_world_player_count(world), 10);
    tac_world_destroy(world);
    assert_int_equal(books.blocks, 0);
}
