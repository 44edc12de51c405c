/* Going back a few ticks gives the same ticks again (T7). */
#include "core/rollback/rollback.h"
#include "core/support/ledger.h"
#include "physics/support/snapshot_rig.h"

enum { DEPTH = 8, TICKS = 200, SEEDS = 6 };

static tac_rollback *rollback_of(const mayhem *game, uint32_t depth) {
    tac_rollback *rollback = NULL;
    EXPECT_OK(tac_rollback_create(game->sim.world, hooks_of(game), depth, &rollback));
    return rollback;
}

static uint64_t now(const mayhem *game) {
    return tac_world_tick_count(game->sim.world);
}

static void save(tac_rollback *rollback) {
    EXPECT_OK(tac_rollback_audit(rollback));
    EXPECT_OK(tac_rollback_save(rollback));
}

static void restore(tac_rollback *rollback, uint64_t tick) {
    EXPECT_OK(tac_rollback_audit(rollback));
    EXPECT_OK(tac_rollback_restore(rollback, tick));
}

/* Goes back as far as chance says, after straying down another future. */
static void stumble(mayhem *game, tac_rollback *rollback, random_source *chance) {
    game->state.dice.state ^= random_bits(chance);
    uint64_t target =
        tac_rollback_tick(rollback, random_below(chance, (uint32_t)tac_rollback_count(rollback)));
    for (uint32_t strays = random_below(chance, 3); strays > 0; strays--) {
        mayhem_tick(game);
        if (random_below(chance, 2) && tac_rollback_tick(rollback, 0) < target) save(rollback);
    }
    restore(rollback, target);
}

/* T7, Q1 */
TEST(a_world_that_keeps_going_back_from_other_futures_has_the_ticks_of_one_that_never_does) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        mayhem_def def = {
            .seed = seed, .commands = seed % 3 ? 1 : 8, .pile = seed % 4 ? 0 : 30, .walls = seed % 2};
        mayhem game;
        uint64_t probes[TICKS + 1], marks[TICKS + 1];
        mayhem_start(&game, def);
        for (int n = 0; n <= TICKS; n++) {
            marks[n] = mayhem_mark(&game);
            probes[n] = n % 3 ? 0 : mayhem_probe(&game);
            if (n < TICKS) mayhem_tick(&game);
        }
        tac_buffer end = saved(&game);
        rig_destroy(game.sim);

        mayhem_start(&game, def);
        tac_rollback *rollback = rollback_of(&game, DEPTH);
        random_source chance = {seed};
        for (uint64_t furthest = 0;; mayhem_tick(&game)) {
            if (now(&game) == 0 || random_below(&chance, 4) > 0) save(rollback);
            if (now(&game) > furthest) {
                furthest = now(&game);
                stumble(&game, rollback, &chance);
            }
            uint64_t n = now(&game);
            if (mayhem_mark(&game) != marks[n]) FAIL("seed %d differs after tick %d", (int)seed, (int)n);
            if (n % 3 == 0) assert_int_equal(mayhem_probe(&game), probes[n]);
            if (n == TICKS) break;
        }
        tac_buffer again = saved(&game);
        expect_same_bytes(again, end);
        discard(again);
        discard(end);
        rig_destroy(game.sim);
    }
}
