/* A restored world goes on as the saved one would have (T7). */
#include "physics/support/snapshot_rig.h"

enum { TICKS = 100, SEEDS = 6 };

static const mayhem_def STORMS[] = {{.seed = 1, .commands = 6, .pile = 40},
                                    {.seed = 2, .commands = 1, .pile = 8, .walls = true}};

typedef struct record {
    uint64_t marks[TICKS + 1]; /* after this many ticks */
    tac_buffer snapshots[TICKS + 1];
} record;

static void play(mayhem_def def, record *kept) {
    mayhem game;
    def.simd = "scalar";
    mayhem_start(&game, def);
    for (int n = 0; n <= TICKS; n++) {
        if (n > 0) mayhem_tick(&game);
        kept->marks[n] = mayhem_mark(&game);
        kept->snapshots[n] = saved(&game);
    }
    rig_destroy(game.sim);
}

static void forget(record *kept) {
    for (int n = 0; n <= TICKS; n++) discard(kept->snapshots[n]);
}

static void expect_at(const mayhem *game, const record *kept, int from, int n) {
    if (mayhem_mark(game) != kept->marks[n])
        FAIL("restored after tick %d, it differs after tick %d", from, n);
}

/* T7 */
TEST(a_world_restored_at_any_tick_goes_on_to_the_same_end_on_other_lanes_and_threads) {
    tac_workers *workers = NULL;
    EXPECT_OK(tac_workers_create(NULL, &workers));
    for (size_t storm = 0; storm < TAC_COUNT_OF(STORMS); storm++) {
        record kept;
        play(STORMS[storm], &kept);
        mayhem game;
        mayhem_open(&game, (mayhem_def){.workers = workers});
        for (int from = 0; from <= TICKS; from++) {
            EXPECT_OK(try_restore(&game, kept.snapshots[from]));
            expect_at(&game, &kept, from, from);
            for (int n = from + 1; n <= TICKS; n++) {
                mayhem_tick(&game);
                expect_at(&game, &kept, from, n);
            }
        }
        rig_destroy(game.sim);
        forget(&kept);
    }
    tac_workers_destroy(workers);
}

/* T7: whatever a snapshot left out would soon show, in the marks or in the next snapshot. */
TEST(a_world_that_is_restored_before_every_tick_keeps_step_with_one_that_never_is) {
    for (uint64_t seed = 10; seed < 10 + SEEDS; seed++) {
        mayhem plain, reborn;
        mayhem_start(&plain,
                     (mayhem_def){.seed = seed, .commands = seed % 3 ? 1 : 8, .pile = 4, .walls = seed % 2});
        mayhem_open(&reborn, (mayhem_def){0});
        for (int n = 0; n < 150; n++) {
            tac_buffer bytes = saved(&plain), again = saved(&reborn);
            if (n > 0) expect_same_bytes(again, bytes);
            EXPECT_OK(try_restore(&reborn, bytes));
            discard(bytes);
            discard(again);
            if (n % 3 == 0) assert_int_equal(mayhem_probe(&reborn), mayhem_probe(&plain)); /* Q1 */
            mayhem_tick(&plain);
            mayhem_tick(&reborn);
            if (mayhem_mark(&plain) != mayhem_mark(&reborn))
                FAIL("seed %d differs after tick %d", (int)seed, n + 1);
        }
        rig_destroy(plain.sim);
        rig_destroy(reborn.sim);
    }
}
