/* Snapshots, their files, and rollback, in a world without physics. */
#include "core/support/worlds.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* It adds up its inputs, and replaces its one entity in every tick. */
typedef struct counter {
    tac_world *world;
    tac_game hooks;
    struct {
        uint64_t sum;
        tac_id latest;
    } state;
} counter;

static void on_input(void *user, const tac_tick *tick, const tac_input *input) {
    ((counter *)user)->state.sum += *(const unsigned char *)input->data;
    tac_snapshot *snapshot = NULL;
    EXPECT_ERROR(tac_world_save(tick->world, NULL, &snapshot), TAC_ERR_BUSY, "a hook cannot");
    EXPECT_ERROR(tac_world_restore(tick->world, NULL, "", 0), TAC_ERR_BUSY, "a hook cannot");
}

static void on_tick(void *user, const tac_tick *tick) {
    counter *game = user;
    if (tick->number > 1) EXPECT_OK(tac_entity_despawn(tick->world, game->state.latest));
    game->state.latest = spawn_any(tick->world);
    EXPECT_OK(tac_entity_set_data(tick->world, game->state.latest, &game->state.sum, sizeof game->state.sum));
}

static tac_status save(void *user, tac_saver *saver) {
    counter *game = user;
    EXPECT_ERROR(tac_entity_despawn(game->world, game->state.latest), TAC_ERR_BUSY, NULL);
    return tac_saver_write(saver, &game->state, sizeof game->state);
}

static tac_status load(void *user, const void *data, size_t size) {
    counter *game = user;
    assert_int_equal(size, sizeof game->state);
    memcpy(&game->state, data, size);
    return TAC_OK;
}

static void start(counter *game) {
    *game = (counter){.world = new_world(),
                      .hooks = {.size = sizeof(tac_game),
                                .user = game,
                                .on_input = on_input,
                                .on_tick = on_tick,
                                .save = save,
                                .load = load}};
}

/* Runs a tick, and leaves an input waiting for the next. */
static void play(counter *game, unsigned char input) {
    run_tick(game->world, &game->hooks);
    EXPECT_OK(tac_world_queue_input(game->world, (tac_id){0, 1}, &input, 1));
}

static size_t count_files(const char *folder) {
    DIR *listing = opendir(folder);
    EXPECT(listing);
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) count += entry->d_name[0] != '.';
    closedir(listing);
    return count;
}

/* T7 */
TEST(a_plain_game_goes_on_from_a_file_which_a_failed_write_has_left_whole) {
    char folder[] = "/tmp/tactus-snapshots-XXXXXX", path[64];
    EXPECT(mkdtemp(folder));
    (void)snprintf(path, sizeof path, "%s/world", folder);
    counter first, second;
    start(&first);
    start(&second);
    EXPECT_ERROR(tac_world_restore_file(second.world, NULL, path), TAC_ERR_SYSTEM, path);
    for (unsigned char n = 1; n <= 5; n++) play(&first, n);
    tac_snapshot *snapshot = NULL;
    EXPECT_OK(tac_world_save(first.world, &first.hooks, &snapshot));
    EXPECT_OK(tac_snapshot_write_file(snapshot, path));
    EXPECT_ERROR(tac_snapshot_write_file(snapshot, folder), TAC_ERR_SYSTEM, "not an ordinary file");

    struct rlimit usual;
    EXPECT(getrlimit(RLIMIT_FSIZE, &usual) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    EXPECT(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max}) == 0);
    tac_status status = tac_snapshot_write_file(snapshot, path);
    EXPECT(setrlimit(RLIMIT_FSIZE, &usual) == 0);
    EXPECT_ERROR(status, TAC_ERR_SYSTEM, path);
    assert_int_equal(count_files(folder), 1);

    EXPECT_OK(tac_world_restore_file(second.world, &second.hooks, path));
    assert_int_equal(tac_world_change_count(second.world), 2);
    EXPECT(!tac_entity_is_alive(tac_world_change(second.world, 0)->entity));
    play(&first, 0);
    play(&second, 0);
    assert_int_equal(second.state.sum, 15);
    assert_int_equal(tac_world_hash(second.world), tac_world_hash(first.world));
    tac_snapshot_destroy(snapshot);
    EXPECT_OK(tac_world_destroy(first.world));
    EXPECT_OK(tac_world_destroy(second.world));
    EXPECT(unlink(path) == 0 && rmdir(folder) == 0);
}

TEST(a_rollback_keeps_the_last_few_saves_and_one_for_each_tick) {
    counter game;
    start(&game);
    tac_rollback *rollback = NULL, *second = NULL;
    EXPECT_ERROR(tac_rollback_create(game.world, &game.hooks, 0, &rollback), TAC_ERR_ARGUMENT, "depth");
    EXPECT_OK(tac_rollback_create(game.world, &game.hooks, 3, &rollback));
    EXPECT_ERROR(tac_rollback_create(game.world, NULL, 3, &second), TAC_ERR_ARGUMENT, "already");
    for (unsigned char n = 1; n <= 6; n++) {
        play(&game, n);
        EXPECT_OK(tac_rollback_save(rollback));
        spawn_as(game.world, (tac_id){0, n});
        EXPECT_OK(tac_rollback_save(rollback));
    }
    assert_int_equal(tac_rollback_count(rollback), 3);
    EXPECT_ERROR(tac_rollback_restore(rollback, 3), TAC_ERR_ARGUMENT, "from 4 to 6");

    EXPECT_OK(tac_rollback_restore(rollback, 4));
    assert_int_equal(tac_rollback_count(rollback), 1);
    EXPECT(tac_entity_find(game.world, (tac_id){0, 4}) && !tac_entity_find(game.world, (tac_id){0, 5}));
    play(&game, 0);
    assert_int_equal(game.state.sum, 1 + 2 + 3 + 4);

    tac_snapshot *snapshot = NULL;
    size_t size = 0;
    EXPECT_OK(tac_world_save(game.world, &game.hooks, &snapshot));
    const void *bytes = tac_snapshot_bytes(snapshot, &size);
    EXPECT_OK(tac_world_restore(game.world, &game.hooks, bytes, size));
    EXPECT_ERROR(tac_rollback_restore(rollback, 4), TAC_ERR_ARGUMENT, "no saves");
    EXPECT_OK(tac_rollback_save(rollback));
    assert_int_equal(tac_rollback_tick(rollback, 0), 5);
    tac_snapshot_destroy(snapshot);
    EXPECT_OK(tac_rollback_destroy(rollback));
    EXPECT_OK(tac_world_destroy(game.world));
}
