/* A snapshot with a good checksum is refused, and changes nothing, or gives a world that runs. */
#include <tactus/diff.h>

#include "fuzz/support/fuzzer.h"
#include "fuzz/support/seed_worlds.h"
#include "fuzz/support/soundness.h"

static void print_nowhere(void *user, const char *line) {
    *(size_t *)user += strlen(line);
}

/* Against what has become of it. */
static void expect_a_difference(tac_buffer bytes, tac_world *world) {
    size_t printed = 0;
    tac_diff_def def = tac_diff_def_default();
    def.print = print_nowhere;
    def.user = &printed;
    tac_buffer later = saved_world(world, NULL);
    bool same = true;
    EXPECT_OK(tac_snapshot_diff(bytes.items, bytes.count, later.items, later.count, &def, &same));
    EXPECT(!same && printed > 0);
    discard(later);
}

void fuzz_one(tac_span input) {
    tac_buffer bytes = copy_of(input);
    reseal_envelope(bytes.items, bytes.count);
    rig sim = rig_with_history();
    uint64_t before = tac_physics_hash(sim.physics);
    tac_status status = tac_world_restore(sim.world, NULL, bytes.items, bytes.count);
    if (status == TAC_OK) {
        discard(saved_world(sim.world, NULL));
        expect_world_to_run(sim);
        /* It restores two more worlds, which is too slow to do each time. */
        if (tac_checksum(input) % 8 == 0) expect_a_difference(bytes, sim.world);
    } else {
        EXPECT_ERROR(status, TAC_ERR_ARGUMENT, "snapshot");
        assert_int_equal(tac_physics_hash(sim.physics), before);
    }
    rig_destroy(sim);
    discard(bytes);
}

static void add_snapshots(const char *folder, rig sim) {
    tac_buffer bytes = saved_world(sim.world, NULL);
    add_seed(folder, bytes_of(bytes));
    estrange_caches(bytes);
    add_seed(folder, bytes_of(bytes));
    discard(bytes);
}

void fuzz_make_seeds(const char *folder) {
    add_source_file_as_seed(folder, "tests/cli/fixtures/scene-1.snapshot");
    visit_seed_worlds(folder, add_snapshots);
}

size_t fuzz_mutate(unsigned char *bytes, size_t size, size_t room, random_source *chance) {
    return mutate_fields(bytes, size, room, chance);
}
