/* The same inputs give the same bits (T7). */
#include "physics/support/busy_scene.h"

#include <fenv.h>

#include "physics/support/transcript.h"

enum { PILE = 150 };

/* Every kind of query, through the middle of the pile. */
static void pry(rig sim) {
    EXPECT(overlap(sim, query_for(ball(50), at(0, 0, 0))).count > stats_of(sim).culled);
    tac_cast_query query = ray_from(at(0, 20, -8), vec(0, -1, 0));
    EXPECT(cast_hits(sim, query).count == 1);
    query.ray.origin.z = 0;
    query.shape = cube(1);
    query.find = TAC_FIND_ALL;
    hit_list column = cast_hits(sim, query);
    EXPECT(column.count > 1);
    tac_hit hit;
    EXPECT_OK(tac_physics_cast_batch(sim.physics, &query, &query.ray, 1, &hit, sizeof hit));
    EXPECT(isfinite(distance_between(sim, hit.id, column.hits[1].id).distance));
    EXPECT_OK(tac_physics_flush(sim.physics));
}

static transcript play(const char *simd, bool inquisitive) {
    tac_physics_def def = busy_scene_def();
    def.simd = simd;
    def.profile = inquisitive;
    rig sim = rig_from(def);
    transcript run = transcript_of_busy_scene(sim, PILE, inquisitive ? pry : NULL);
    rig_destroy(sim);
    return run;
}

/* T7 */
TEST(every_instruction_set_gives_the_same_states_and_events) {
    static const char *const names[] = {"scalar", "sse2", "neon", "avx2", "avx512"};
    transcript scalar = play("scalar", false);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *selected;
        if (tac_simd_select(names[i], &selected) != TAC_OK) continue;
        assert_string_equal(selected, names[i]);
        expect_same_transcript(&scalar, play(selected, false), selected);
    }
}

/* T7 */
TEST(the_hosts_rounding_mode_is_neither_used_nor_changed) {
    static const int modes[] = {FE_UPWARD, FE_TOWARDZERO};
    transcript nearest = play(NULL, false);
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(fesetround(modes[i]), 0);
        transcript directed = play(NULL, false);
        /* fegetround does not read the register that the arithmetic obeys on every processor. */
        volatile float one = 1, tiny = 1e-30F;
        volatile bool still_directed = modes[i] == FE_UPWARD ? one + tiny > one : one - tiny < one;
        assert_int_equal(fesetround(FE_TONEAREST), 0);
        EXPECT(still_directed);
        expect_same_transcript(&nearest, directed, "another rounding mode");
    }
}

/* T7 */
TEST(queries_and_profiling_steer_nothing) {
    transcript plain = play(NULL, false);
    expect_same_transcript(&plain, play(NULL, true), "a watched run");
}

static uint64_t hash_of(body made, uint32_t settle, uint32_t tick_rate) {
    rig sim = rig_without_gravity();
    sim.tick_rate = tick_rate;
    EXPECT_OK(tac_physics_raise_shell(sim.physics, spawn(sim, made), STELLA, settle));
    tick(sim);
    uint64_t hash = tac_physics_hash(sim.physics);
    rig_destroy(sim);
    return hash;
}

TEST(the_hash_sees_state_that_only_shows_later) {
    body plain = dynamic_solid(cube(1), at(0, 0, 0)), slippery = plain, unarmed = plain;
    slippery.collider.friction = 0;
    unarmed.collider.arm_after = 9;
    uint64_t hash = hash_of(plain, 5, 60);
    assert_int_equal(hash, hash_of(plain, 5, 60));
    assert_int_not_equal(hash, hash_of(plain, 6, 60));
    assert_int_not_equal(hash, hash_of(plain, 5, 50));
    assert_int_not_equal(hash, hash_of(slippery, 5, 60));
    assert_int_not_equal(hash, hash_of(unarmed, 5, 60));
}
