/* A snapshot gets no memory for what it only claims to hold. */
#include "core/support/ledger.h"
#include "physics/support/churn.h"
#include "physics/support/snapshot_rig.h"

/* No count or size in the small snapshot is above this, and a restore of it needs less than that. */
enum { LARGEST_COUNT = 20000, ENOUGH_MEMORY = 2 << 20 };

static tac_buffer small_snapshot(void) {
    churn game;
    churn_start(&game, (churn_def){.places = 4});
    while (stats_of(game.sim).open_contacts < 2 || tac_physics_event_count(game.sim.physics) == 0 ||
           tac_world_player_count(game.sim.world) == 0 || tac_id_is_nil(game.joints[0])) {
        EXPECT_OK(churn_command(&game));
        EXPECT_OK(churn_tick(&game));
    }
    tac_buffer bytes = saved_world(game.sim.world, NULL);
    rig_destroy(game.sim);
    EXPECT(bytes.count < LARGEST_COUNT);
    return bytes;
}

TEST(a_count_that_the_bytes_do_not_bear_out_is_refused_before_it_costs_memory) {
    const uint32_t claims[] = {TAC_MAX_ENTITIES - 1, UINT32_MAX - 1};
    tac_buffer bytes = small_snapshot();
    ledger books = {0};
    churn game;
    churn_start(&game, (churn_def){.allocator = ledger_world_def(&books).allocator});
    size_t refusals = 0;
    for (size_t at = SNAPSHOT_CONTENTS_AT; at + sizeof(uint32_t) + SNAPSHOT_CHECKSUM_SIZE <= bytes.count;
         at++) {
        uint32_t truth;
        memcpy(&truth, bytes.items + at, sizeof truth);
        if (truth == 0 || truth > LARGEST_COUNT) continue;
        for (size_t i = 0; i < TAC_COUNT_OF(claims); i++) {
            tac_buffer_patch_u32(&bytes, at, claims[i]);
            reseal_snapshot(bytes);
            tac_status status = tac_world_restore(game.sim.world, NULL, bytes.items, bytes.count);
            if (status != TAC_OK) EXPECT_ERROR(status, TAC_ERR_ARGUMENT, "snapshot");
            if (books.peak > ENOUGH_MEMORY) FAIL("%u at byte %zu cost %zu bytes", claims[i], at, books.peak);
            refusals += status != TAC_OK;
        }
        tac_buffer_patch_u32(&bytes, at, truth);
    }
    EXPECT(refusals > 200);
    discard(bytes);
    rig_destroy(game.sim);
}
