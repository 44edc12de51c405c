/* Comparing snapshots from a program. The tests of `tactus diff` check what is said of each field. */
#include "physics/support/snapshot_rig.h"

enum { BALLS = 12 };

static tac_buffer snapshot_of_balls(double height) {
    rig sim = rig_without_gravity();
    for (int i = 0; i < BALLS; i++) spawn(sim, dynamic_solid(ball(0.5), at(2 * i, height, 0)));
    tac_buffer bytes = saved_world(sim.world, NULL);
    rig_destroy(sim);
    return bytes;
}

static void count_entities(void *user, const char *line) {
    *(int *)user += strncmp(line, "entity ", strlen("entity ")) == 0;
}

static bool are_same(tac_buffer a, tac_buffer b, const tac_diff_def *def) {
    bool same;
    EXPECT_OK(tac_snapshot_diff(a.items, a.count, b.items, b.count, def, &same));
    return same;
}

TEST(a_diff_needs_no_printer_and_describes_entities_up_to_its_limit) {
    tac_buffer low = snapshot_of_balls(0), high = snapshot_of_balls(1);
    EXPECT(are_same(low, low, NULL));
    EXPECT(!are_same(low, high, NULL));

    int described = 0;
    tac_diff_def def = tac_diff_def_default();
    def.print = count_entities;
    def.user = &described;
    EXPECT(!are_same(low, high, &def));
    assert_int_equal(described, 10);
    described = 0;
    def.limit = 100;
    EXPECT(!are_same(low, high, &def));
    assert_int_equal(described, BALLS);
    discard(low);
    discard(high);
}

TEST(a_diff_names_what_it_refuses_and_never_calls_it_the_same) {
    tac_buffer whole = snapshot_of_balls(0);
    bool same = true;
    EXPECT_ERROR(tac_snapshot_diff(whole.items, whole.count, whole.items, whole.count - 1, NULL, &same),
                 TAC_ERR_ARGUMENT, "B: the snapshot is cut short");
    EXPECT(!same);
    same = true;
    EXPECT_ERROR(
        tac_snapshot_diff(whole.items, whole.count, whole.items, whole.count, &(tac_diff_def){0}, &same),
        TAC_ERR_ARGUMENT, "def.size");
    EXPECT(!same);
    discard(whole);
}
