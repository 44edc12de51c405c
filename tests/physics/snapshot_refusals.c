/* A snapshot that cannot be restored is refused with its cause, and leaves the world and its game as they
 * were. */
#include "core/support/ledger.h"
#include "core/support/worlds.h"
#include "physics/support/snapshot_rig.h"

enum { FORGERIES = 1500 };

static tac_buffer busy_snapshot(uint64_t seed) {
    mayhem game;
    mayhem_start(&game, (mayhem_def){.seed = seed, .commands = 8, .walls = seed % 2});
    for (int n = 0; n < 23; n++) mayhem_tick(&game);
    tac_buffer bytes = saved(&game);
    rig_destroy(game.sim);
    return bytes;
}

static void start_another(mayhem *game, tac_allocator allocator) {
    mayhem_start(game, (mayhem_def){.seed = 99, .commands = 2, .allocator = allocator});
    mayhem_tick(game);
}

static void expect_refusal(mayhem *game, tac_buffer bytes, const char *words) {
    uint64_t before = mayhem_mark(game);
    EXPECT_ERROR(try_restore(game, bytes), TAC_ERR_ARGUMENT, words);
    assert_int_equal(mayhem_mark(game), before);
}

TEST(a_snapshot_that_is_cut_short_damaged_or_newer_is_refused) {
    tac_buffer bytes = busy_snapshot(1);
    mayhem game;
    start_another(&game, (tac_allocator){0});
    for (tac_buffer cut = {bytes.items, 0, 0}; cut.count < bytes.count; cut.count += cut.count < 40 ? 1 : 397)
        expect_refusal(&game, cut, "cut short");
    for (size_t at = SNAPSHOT_CONTENTS_AT; at < bytes.count; at += bytes.count - at < 300 ? 1 : 211) {
        bytes.items[at] ^= (unsigned char)(1U << at % 8);
        expect_refusal(&game, bytes, "corrupt: its checksum is wrong");
        bytes.items[at] ^= (unsigned char)(1U << at % 8);
    }
    tac_buffer_patch_u32(&bytes, SNAPSHOT_SIZE_AT, bytes.count - 1);
    expect_refusal(&game, bytes, "too long");
    tac_buffer_patch_u32(&bytes, SNAPSHOT_VERSION_AT, 1000);
    expect_refusal(&game, bytes, "version 1000, from a newer release");
    bytes.items[0] = '{';
    expect_refusal(&game, bytes, "not a snapshot");
    discard(bytes);
    rig_destroy(game.sim);
}

TEST(the_game_can_refuse_its_state) {
    tac_buffer bytes = busy_snapshot(1);
    mayhem game;
    start_another(&game, (tac_allocator){0});
    game.load_status = TAC_ERR_ARGUMENT;
    expect_refusal(&game, bytes, "the game's `load` hook");
    discard(bytes);
    rig_destroy(game.sim);
}

TEST(a_world_with_physics_and_one_without_refuse_each_others_snapshots) {
    tac_world *plain = new_world();
    mayhem game;
    start_another(&game, (tac_allocator){0});
    tac_buffer with = saved(&game), without = saved_world(plain, NULL);
    expect_refusal(&game, without, "the snapshot has no physics");
    EXPECT_ERROR(tac_world_restore(plain, NULL, with.items, with.count), TAC_ERR_ARGUMENT,
                 "the snapshot has physics");
    tac_game stranger = tac_game_default();
    EXPECT_ERROR(tac_world_restore(game.sim.world, &stranger, with.items, with.count), TAC_ERR_ARGUMENT,
                 "tac_physics_as_game");
    discard(with);
    discard(without);
    EXPECT_OK(tac_world_destroy(plain));
    rig_destroy(game.sim);
}

static void restore_with_each_request_refused(tac_buffer bytes) {
    ledger books = {0};
    mayhem game;
    start_another(&game, ledger_world_def(&books).allocator);
    uint64_t before = mayhem_mark(&game);
    size_t blocks = books.blocks, refused = 1;
    for (;; refused++) {
        books.refused_request = books.requests + refused;
        tac_status status = try_restore(&game, bytes);
        if (!ledger_has_refused(&books)) break;
        EXPECT_ERROR(status, TAC_ERR_MEMORY, "memory");
        assert_int_equal(mayhem_mark(&game), before);
        assert_int_equal(books.blocks, blocks);
    }
    books.refused_request = 0;
    EXPECT(refused > 100 && tac_world_tick_count(game.sim.world) == 23);
    mayhem_tick(&game);
    rig_destroy(game.sim);
    assert_int_equal(books.blocks, 0);
}

TEST(a_restore_that_runs_out_of_memory_at_any_point_changes_nothing) {
    tac_buffer bytes = busy_snapshot(1);
    restore_with_each_request_refused(bytes);
    estrange_caches(bytes);
    restore_with_each_request_refused(bytes);
    discard(bytes);
}

TEST(a_save_that_runs_out_of_memory_at_any_point_changes_nothing) {
    ledger books = {0};
    mayhem game;
    start_another(&game, ledger_world_def(&books).allocator);
    tac_buffer before = saved(&game);
    size_t blocks = books.blocks, refused = 1;
    for (tac_snapshot *snapshot = NULL;; refused++) {
        books.refused_request = books.requests + refused;
        tac_status status = tac_world_save(game.sim.world, hooks_of(&game), &snapshot);
        tac_snapshot_destroy(snapshot);
        assert_int_equal(books.blocks, blocks);
        if (!ledger_has_refused(&books)) break;
        EXPECT_ERROR(status, TAC_ERR_MEMORY, "memory");
    }
    books.refused_request = 0;
    EXPECT(refused > 5);
    tac_buffer after = saved(&game);
    expect_same_bytes(after, before);
    discard(before);
    discard(after);
    rig_destroy(game.sim);
}

/* Mostly with what could pass for an index, a flag or a large number. */
static void forge(tac_buffer bytes, random_source *chance) {
    static const uint32_t words[] = {0,          1,          2,          40,        TAC_NONE, TAC_NONE - 1,
                                     0x3F800000, 0x53000000, 0x71000000, 0x7F800000};
    size_t at = SNAPSHOT_CONTENTS_AT +
                random_below(chance, bytes.count - SNAPSHOT_CONTENTS_AT - SNAPSHOT_CHECKSUM_SIZE - 4);
    switch (random_below(chance, 4)) {
    case 0: bytes.items[at] ^= (unsigned char)(1U << random_below(chance, 8)); break;
    case 1: bytes.items[at] = (unsigned char)random_bits(chance); break;
    case 2: bytes.items[at] = (unsigned char)(bytes.items[at] + (random_below(chance, 2) ? 1 : -1)); break;
    default: tac_buffer_patch_u32(&bytes, at, words[random_below(chance, TAC_COUNT_OF(words))]); break;
    }
    reseal_snapshot(bytes);
}

/* The sanitizers judge this one. */
TEST(bad_contents_behind_a_good_checksum_are_refused_or_give_a_world_that_runs) {
    random_source chance = {7};
    size_t refusals = 0;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        tac_buffer bytes = busy_snapshot(seed), forged = busy_snapshot(seed);
        if (seed == 3) estrange_caches(bytes);
        rig sim = rig_with_gravity();
        for (int n = 0; n < FORGERIES / 3; n++) {
            memcpy(forged.items, bytes.items, bytes.count);
            forge(forged, &chance);
            tac_status status = tac_world_restore(sim.world, NULL, forged.items, forged.count);
            if (status != TAC_OK) {
                EXPECT_ERROR(status, TAC_ERR_ARGUMENT, "snapshot");
                refusals++;
                continue;
            }
            ticks(sim, 2);
            (void)overlap(sim, query_for(ball(20), at(0, 0, 0)));
            despawn_everything(sim);
            ticks(sim, 2);
        }
        rig_destroy(sim);
        discard(bytes);
        discard(forged);
    }
    EXPECT(refusals > FORGERIES / 10 && refusals < FORGERIES * 9 / 10);
}
