/* A plain game's tick: inputs first, then on_tick (T1, T6). */
#include "core/support/worlds.h"

#include <stdio.h>
#include <string.h>

typedef struct diary {
    char text[128];
} diary;

static void write_down(diary *book, const char *word, uint64_t number) {
    size_t length = strlen(book->text);
    snprintf(book->text + length, sizeof book->text - length, "%s%d ", word, (int)number);
}

static void on_input(void *user, const tac_tick *tick, const tac_input *input) {
    EXPECT((uintptr_t)input->data % _Alignof(max_align_t) == 0);
    if (input->size > 0 && strcmp(input->data, "call") == 0) {
        static const char large[TAC_MAX_DATA_SIZE] = "echo";
        EXPECT_OK(tac_world_queue_input(tick->world, input->sender, large, sizeof large));
    }
    write_down(user, input->size > 0 ? input->data : "empty", input->sender.low);
}

static void on_tick(void *user, const tac_tick *tick) {
    EXPECT(tick->elapsed.count == 1 && tick->elapsed.per_second == 20);
    assert_int_equal(tac_world_tick_count(tick->world), tick->number - 1);
    write_down(user, "tick", tick->number);
}

/* T1 */
TEST(inputs_arrive_once_in_order_before_on_tick_and_one_from_a_hook_waits_a_tick) {
    tac_world *world = new_world();
    diary book = {""};
    tac_game game = {.size = sizeof game, .user = &book, .on_input = on_input, .on_tick = on_tick};
    char word[] = "jump";
    EXPECT_OK(tac_world_queue_input(world, (tac_id){0, 9}, word, sizeof word));
    word[0] = 'b';
    EXPECT_OK(tac_world_queue_input(world, (tac_id){0, 8}, "call", 5));
    EXPECT_OK(tac_world_queue_input(world, (tac_id){0, 7}, NULL, 0));
    for (int i = 0; i < 3; i++) run_tick(world, &game);
    assert_string_equal(book.text, "jump9 call8 empty7 tick1 echo8 tick2 tick3 ");
    tac_world_destroy(world);
}

TEST(a_tick_with_no_hooks_counts_and_uses_up_its_inputs) {
    tac_world *world = new_world();
    diary book = {""};
    tac_game game = tac_game_default();
    EXPECT_OK(tac_world_queue_input(world, (tac_id){0, 1}, "lost", 5));
    run_tick(world, &game);
    run_tick(world, NULL);
    game = (tac_game){.size = sizeof game, .user = &book, .on_input = on_input, .on_tick = on_tick};
    run_tick(world, &game);
    assert_string_equal(book.text, "tick3 ");
    tac_world_destroy(world);
}

TEST(a_game_from_an_older_header_lacks_the_later_hooks) {
    tac_world *world = new_world();
    diary book = {""};
    tac_game game = {
        .size = offsetof(tac_game, on_tick), .user = &book, .on_input = on_input, .on_tick = on_tick};
    EXPECT_OK(tac_world_queue_input(world, (tac_id){0, 1}, "hello", 6));
    run_tick(world, &game);
    assert_string_equal(book.text, "hello1 ");
    tac_world_destroy(world);
}

static void fail_in_second_tick(void *user, const tac_tick *tick) {
    tac_world_fail_tick(tick->world, TAC_OK, "is no error");
    if (tick->number != 2) return;
    tac_world_fail_tick(tick->world, TAC_ERR_SYSTEM, "the map is missing");
    tac_world_fail_tick(tick->world, TAC_ERR_LIMIT, NULL);
    write_down(user, "went on", tick->number);
}

TEST(a_hook_fails_its_tick_with_its_first_error_and_the_world_goes_on) {
    tac_world *world = new_world();
    diary book = {""};
    tac_game game = {.size = sizeof game, .user = &book, .on_tick = fail_in_second_tick};
    run_tick(world, &game);
    EXPECT_ERROR(tac_world_run_tick(world, &game, (tac_duration){1, 20}), TAC_ERR_SYSTEM,
                 "the map is missing");
    assert_string_equal(book.text, "went on2 ");
    run_tick(world, &game);
    assert_int_equal(tac_world_tick_count(world), 3);
    tac_world_destroy(world);
}

static void meddle(void *user, const tac_tick *tick) {
    EXPECT_ERROR(tac_world_run_tick(tick->world, NULL, tick->elapsed), TAC_ERR_BUSY, "hook");
    EXPECT_ERROR(tac_world_destroy(tick->world), TAC_ERR_BUSY, "hook");
    run_tick(user, NULL);
    spawn_any(tick->world);
}

TEST(a_hook_can_command_and_tick_another_world_but_not_tick_or_destroy_its_own) {
    tac_world *world = new_world(), *other = new_world();
    run_tick(world, &(tac_game){.size = sizeof(tac_game), .user = other, .on_tick = meddle});
    EXPECT(tac_world_tick_count(world) == 1 && tac_world_tick_count(other) == 1);
    assert_int_equal(tac_world_change_count(world), 1);
    tac_world_destroy(world);
    tac_world_destroy(other);
}

TEST(a_duration_with_no_unit_runs_no_tick) {
    tac_world *world = new_world();
    EXPECT_ERROR(tac_world_run_tick(world, NULL, (tac_duration){1, 0}), TAC_ERR_ARGUMENT, "per_second");
    assert_int_equal(tac_world_tick_count(world), 0);
    tac_world_destroy(world);
}
