/* A diff that runs out of memory says so, and never calls two worlds the same. */
#include "heap/support/heap.h"
#include "physics/support/churn.h"
#include "physics/support/snapshot_rig.h"

static tac_buffer earlier, later;
static size_t wanted_lines;

static void count_line(void *lines, const char *line) {
    (void)line;
    ++*(size_t *)lines;
}

static void compare(void) {
    size_t lines = 0;
    tac_diff_def def = tac_diff_def_default();
    def.print = count_line;
    def.user = &lines;
    bool same = false;
    if (SUCCEEDS(tac_snapshot_diff(earlier.items, earlier.count, later.items, later.count, &def, &same))) {
        if (wanted_lines == 0) wanted_lines = lines;
        assert_int_equal(lines, wanted_lines);
    }
    EXPECT(!same);
}

static tac_buffer saved_after_a_while(churn *game) {
    for (int n = 0; n < 60; n++) {
        EXPECT_OK(churn_command(game));
        if (n % 6 == 0) EXPECT_OK(churn_tick(game));
    }
    return saved_world(game->sim.world, NULL);
}

TEST(each_allocation_of_a_diff_can_fail) {
    churn game;
    churn_start(&game, (churn_def){.places = 8});
    earlier = saved_after_a_while(&game);
    later = saved_after_a_while(&game);
    rig_destroy(game.sim);
    compare();
    EXPECT(wanted_lines > 10 && refuse_each_heap_allocation(compare) > 100);
    discard(earlier);
    discard(later);
}
