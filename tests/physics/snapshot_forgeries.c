/* States that no calls lead to, behind a good checksum. Each is made by writing into physics's own records.
 */
#include "physics/physics.h"
#include "physics/support/snapshot_rig.h"

/* One pair, which touches. */
static rig ball_on_the_floor(tally *contacts) {
    rig sim = rig_with_gravity();
    spawn(sim, ground());
    spawn(sim, dynamic_solid(ball(0.5), at(0, 0.5, 0)));
    tick(sim);
    count_events(contacts, sim);
    assert_int_equal(contacts->open_count, 1);
    return sim;
}

static void expect_refusal(tac_buffer bytes, const char *words) {
    rig sim = rig_with_gravity();
    EXPECT_ERROR(tac_world_restore(sim.world, NULL, bytes.items, bytes.count), TAC_ERR_ARGUMENT, words);
    rig_destroy(sim);
    discard(bytes);
}

static void expect_refusal_with_or_without_caches(rig sim, const char *words) {
    expect_refusal(saved_world(sim.world, NULL), words);
    tac_buffer bytes = saved_world(sim.world, NULL);
    estrange_caches(bytes);
    expect_refusal(bytes, words);
}

TEST(a_world_whose_caches_are_out_of_range_is_saved_without_them) {
    tally contacts = {0};
    rig sim = ball_on_the_floor(&contacts);
    manifold_at(sim.physics, pair_at(sim.physics, 0)->manifold)->points[0].impulse = INFINITY;
    tac_buffer bytes = saved_world(sim.world, NULL);
    EXPECT(!has_caches(bytes));
    EXPECT_OK(tac_world_restore(sim.world, NULL, bytes.items, bytes.count));
    EXPECT_NO_EVENTS(ticks(sim, 5));
    expect_every_start_to_stop(sim, &contacts);
    discard(bytes);
    rig_destroy(sim);
}

TEST(a_grace_past_the_limit_is_refused_in_the_caches_too) {
    rig sim = ball_on_the_floor(&(tally){0});
    pair_at(sim.physics, 0)->grace_end =
        (UINT64_C(1) << 40) + 9; /* among the contacts, that wraps to a few ticks */
    expect_refusal(saved_world(sim.world, NULL), "a pair does not fit");
    rig_destroy(sim);
}

TEST(a_pair_that_is_given_twice_is_refused) {
    rig sim = ball_on_the_floor(&(tally){0});
    uint32_t twin = tac_pairs_add(sim.physics, 0, 1);
    pair_at(sim.physics, twin)->touching = pair_at(sim.physics, twin)->open = true;
    expect_refusal_with_or_without_caches(sim, "a pair is repeated");
    rig_destroy(sim);
}

/* Nothing could despawn it, so its contacts with other scenery would never stop. */
TEST(scenery_that_moves_is_refused) {
    rig sim = ball_on_the_floor(&(tally){0});
    entity_at(sim.physics, 1)->residence = TAC_RESIDENCE_SCENERY;
    expect_refusal(saved_world(sim.world, NULL), "must be static, for scenery");
    rig_destroy(sim);
}

/* A wall has no id to give an event. */
TEST(a_contact_with_a_wall_that_would_be_reported_is_refused) {
    tac_physics_def def = tac_physics_def_default();
    def.bounds_policy = TAC_BOUNDS_WALL;
    def.bounds_max = at(9, 9, 9);
    rig sim = rig_from(def);
    spawn(sim, dynamic_solid(ball(0.5), at(4, 0.5, 4)));
    tick(sim);
    tac_pair *pair = pair_at(sim.physics, 0);
    pair->reports = true;
    expect_refusal(saved_world(sim.world, NULL), "does not fit its bodies");
    pair->reports = false;
    pair->touching = pair->open = true;
    expect_refusal_with_or_without_caches(sim, "does not fit its bodies");
    rig_destroy(sim);
}
