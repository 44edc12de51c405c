/* Queries that look back (Q2). */
#include "core/support/ledger.h"
#include "physics/support/busy_scene.h"
#include "physics/support/shapes_levels.h"
#include "physics/support/transfer_rig.h"

static const double MISS = -1;

static tac_physics_def remembering(uint32_t history) {
    tac_physics_def def = weightless_def();
    def.history = history;
    return def;
}

/* How far a ray from the origin goes along x, or MISS. It meets sensors too. */
static double reach(rig sim, double ago) {
    tac_cast_query query = ray_from(at(0, 0, 0), vec(1, 0, 0));
    query.ago = (float)ago;
    query.sensors = true;
    hit_list found = cast_hits(sim, query);
    return found.count > 0 ? found.hits[0].distance : MISS;
}

/* Its near side starts at x = 10, and goes a metre a tick. */
static tac_id spawn_runner(rig sim) {
    return spawn(sim, with_id(moving(kinematic_solid(cube(1), at(11, 0, 0)), vec(60, 0, 0)), numbered(1)));
}

TEST(every_kind_of_query_meets_a_runner_where_it_was) {
    rig sim = rig_from(remembering(20));
    tac_id runner = spawn_runner(sim);
    ticks(sim, 45);
    for (int quarters = 0; quarters <= 80; quarters++) {
        float ago = (float)quarters / 4;
        EXPECT_NEAR(reach(sim, ago), 55 - ago, 1e-3);

        tac_cast_query cast = ray_from(at(0, 0, 0), vec(1, 0, 0));
        cast.shape = ball(0.5);
        cast.ago = ago;
        tac_hit hit;
        EXPECT_OK(tac_physics_cast_batch(sim.physics, &cast, &cast.ray, 1, &hit, sizeof hit));
        EXPECT_NEAR(hit.distance, 54.5 - ago, 1e-3);

        tac_overlap_query blast = query_for(ball(0.1), at(45, 0, 0));
        blast.ago = ago;
        assert_int_equal(overlap(sim, blast).count, ago >= 10 && ago <= 12);
    }
    EXPECT_NEAR(position_of(sim, runner).x, 56, 1e-3);
    rig_destroy(sim);
}

TEST(ago_beyond_the_history_is_refused_and_before_the_first_tick_is_the_beginning) {
    rig sim = rig_from(remembering(5));
    tac_id runner = spawn_runner(sim);
    EXPECT_NEAR(reach(sim, 5), 10, 1e-3);
    ticks(sim, 2);
    teleport(sim, runner, at(50, 0, 0));
    EXPECT_NEAR(reach(sim, 4.5), 10, 1e-3);
    EXPECT_NEAR(reach(sim, 0.5), 11.5, 1e-3);
    EXPECT_NEAR(reach(sim, 0), 49, 1e-3);

    const float bad[] = {5.001F, -0.001F, NAN, INFINITY};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        tac_overlap_query query = query_for(ball(1), at(0, 0, 0));
        query.ago = bad[i];
        size_t count;
        EXPECT_ERROR(tac_physics_overlap(sim.physics, &query, NULL, sizeof(tac_hit), 0, &count),
                     TAC_ERR_ARGUMENT, "ago: must be from 0 to the world's history of 5");
    }
    rig_destroy(sim);

    tac_world *world;
    tac_physics *physics;
    tac_physics_def def = remembering(TAC_MAX_HISTORY + 1);
    EXPECT_OK(tac_world_create(NULL, &world));
    EXPECT_ERROR(tac_physics_create(world, &def, &physics), TAC_ERR_ARGUMENT,
                 "history: must be from 0 to 1000");
    tac_world_destroy(world);
}

TEST(a_new_shell_shows_from_the_end_of_its_tick_and_the_motion_is_still_smooth) {
    rig sim = rig_from(remembering(4));
    tac_id runner = spawn_runner(sim);
    ticks(sim, 2);
    EXPECT_OK(tac_physics_raise_shell(sim.physics, runner, OCTAHEDRON, 0));
    ticks(sim, 2);
    EXPECT_NEAR(reach(sim, 1.25), 12.75, 1e-3);
    EXPECT_NEAR(reach(sim, 1), 11, 1e-3);
    rig_destroy(sim);
}

TEST(a_respawn_has_no_past_even_in_the_slot_of_its_earlier_life) {
    rig sim = rig_from(remembering(10));
    tac_id runner = spawn_runner(sim);
    ticks(sim, 3);
    EXPECT_OK(tac_entity_despawn(sim.world, runner));
    EXPECT_NEAR(reach(sim, 1), MISS, 0);
    ticks(sim, 4);
    spawn_runner(sim);
    ticks(sim, 2);
    EXPECT_NEAR(reach(sim, 1), 11, 1e-3);
    for (int halves = 3; halves <= 20; halves++) EXPECT_NEAR(reach(sim, halves / 2.0), MISS, 0);
    rig_destroy(sim);
}

static rig bounded(tac_bounds_policy policy) {
    tac_physics_def def = remembering(4);
    def.bounds_policy = policy;
    def.bounds_min = at(2, 0, -50);
    def.bounds_max = at(13.5, 50, 50);
    return rig_from(def);
}

TEST(a_wrap_is_not_interpolated_but_a_slide_along_a_clamp_is) {
    rig sim = bounded(TAC_BOUNDS_WRAP);
    spawn_runner(sim);
    ticks(sim, 4);
    EXPECT_NEAR(reach(sim, 1.5), 12, 1e-3);
    EXPECT_NEAR(reach(sim, 1), 1.5, 1e-3);
    rig_destroy(sim);

    sim = bounded(TAC_BOUNDS_CLAMP);
    set_velocity(sim, spawn_runner(sim), vec(60, -6, 0));
    tick(sim);
    EXPECT_NEAR(reach(sim, 0.5), 10.5, 1e-3);
    rig_destroy(sim);
}

/* F1 */
TEST(an_attachment_swings_round_with_its_parent_between_ticks) {
    rig sim = rig_from(remembering(2));
    sim.tick_rate = 20;
    body hub = kinematic_solid(ball(0.1), at(0, 1, 0));
    hub.entity.rotation = turn_about(vec(0, 1, 0), -PI / 4);
    hub.entity.angular_velocity = vec(0, 10 * PI, 0);
    spawn(sim, attachment(spawn(sim, hub), ball(0.25), at(5, -1, 0)));
    tick(sim);
    EXPECT_NEAR(reach(sim, 0.5), 4.75, 1e-3);
    rig_destroy(sim);
}

TEST(a_character_that_crouches_stood_upright_until_the_end_of_that_tick) {
    tac_physics_def def = tac_physics_def_default();
    def.history = 4;
    rig sim = rig_from(def);
    spawn(sim, static_solid(cuboid(20, 1, 20), at(0, -2.5, 0)));
    tac_id hero = spawn(sim, kinematic_solid(capsule(0.7, 0.3), at(5, -0.5, 0)));
    EXPECT_OK(tac_character_set(sim.physics, hero, NULL));
    ticks(sim, 90);
    set_shape(sim, hero, capsule(0.1, 0.3));
    ticks(sim, 2);
    EXPECT_NEAR(reach(sim, 1.1), 4.7, 1e-3);
    EXPECT_NEAR(reach(sim, 1), MISS, 0);
    rig_destroy(sim);
}

TEST(a_proxy_has_a_past_and_keeps_it_when_it_becomes_local) {
    rig home = rig_without_gravity(), abroad = rig_from(remembering(8));
    tac_id runner = spawn_runner(home);
    mirror(home, abroad, runner);
    for (int n = 0; n < 3; n++) {
        tick(home);
        report_from(home, abroad, runner);
        tick(abroad);
    }
    cross(home, abroad, runner);
    ticks(abroad, 2);
    for (int halves = 0; halves <= 10; halves++)
        EXPECT_NEAR(reach(abroad, halves / 2.0), 15 - halves / 2.0, 1e-3);
    rig_destroy(home);
    rig_destroy(abroad);
}

static void look_back_after_the_steps(void *user, const tac_physics_tick *tick) {
    rig sim = {tick->world, tick->physics, 60};
    *(double *)user = reach(sim, 1);
}

TEST(post_physics_counts_its_own_tick_as_finished) {
    double seen = 0;
    tac_physics_game game = tac_physics_game_default();
    game.user = &seen;
    game.post_physics = look_back_after_the_steps;
    tac_physics_def def = remembering(1);
    def.game = &game;
    rig sim = rig_from(def);
    spawn_runner(sim);
    ticks(sim, 5);
    EXPECT_NEAR(seen, 14, 1e-3);
    rig_destroy(sim);
}

static tac_physics_def busy_def(uint32_t history) {
    tac_physics_def def = busy_scene_def();
    def.history = history;
    return def;
}

TEST(keeping_and_asking_the_past_changes_nothing) {
    rig plain = rig_from(busy_def(0)), asked = rig_from(busy_def(12));
    EXPECT_OK(busy_scene_fill(plain, 20));
    EXPECT_OK(busy_scene_fill(asked, 20));
    for (int n = 0; n < 60; n++) {
        EXPECT_OK(busy_scene_tick(plain));
        EXPECT_OK(busy_scene_tick(asked));
        tac_overlap_query blast = query_for(ball(20), at(0, 0, 0));
        blast.ago = (float)n / 5;
        EXPECT(overlap(asked, blast).count > 20);
        assert_int_equal(tac_physics_hash(asked.physics), tac_physics_hash(plain.physics));
    }
    rig_destroy(plain);
    rig_destroy(asked);
}

static void restore_from(rig sim, rig original) {
    tac_snapshot *snapshot;
    size_t size;
    EXPECT_OK(tac_world_save(original.world, NULL, &snapshot));
    const void *bytes = tac_snapshot_bytes(snapshot, &size);
    EXPECT_OK(tac_world_restore(sim.world, NULL, bytes, size));
    tac_snapshot_destroy(snapshot);
}

TEST(a_restore_keeps_the_past_unless_the_world_keeps_another_length_of_it) {
    rig sim = rig_from(remembering(10)), same = rig_from(remembering(10)), longer = rig_from(remembering(20));
    spawn_runner(sim);
    ticks(sim, 30);
    restore_from(same, sim);
    restore_from(longer, sim);
    ticks(same, 2);
    ticks(longer, 2);
    EXPECT_NEAR(reach(same, 9.5), 32.5, 1e-3);
    EXPECT_NEAR(reach(longer, 1.5), 40.5, 1e-3);
    EXPECT_NEAR(reach(longer, 9.5), 40, 1e-3);
    rig_destroy(sim);
    rig_destroy(same);
    rig_destroy(longer);
}

static tac_status rig_on(ledger *books, tac_physics_def def, rig *sim) {
    tac_world_def world = ledger_world_def(books);
    *sim = (rig){.tick_rate = 60};
    tac_status status = tac_world_create(&world, &sim->world);
    return status == TAC_OK ? tac_physics_create(sim->world, &def, &sim->physics) : status;
}

/* A runner, and a static body that is put somewhere else now and then. */
static tac_status play(rig sim, int count) {
    tac_status status = TAC_OK;
    for (int n = 0; n < count && status == TAC_OK; n++) {
        if (n % 4 == 3) status = tac_entity_teleport(sim.world, numbered(2), at(n % 8, 9, 0), NULL);
        if (status == TAC_OK) status = tac_physics_run_tick(sim.physics, (tac_duration){1, 60});
    }
    return status;
}

static tac_status set_the_stage(ledger *books, rig *sim) {
    tac_status status = rig_on(books, remembering(10), sim);
    body runner = moving(kinematic_solid(cube(1), at(11, 0, 0)), vec(60, 0, 0));
    if (status == TAC_OK) status = try_spawn(*sim, runner, NULL);
    return status == TAC_OK ? try_spawn(*sim, with_id(static_solid(cube(1), at(0, 9, 0)), numbered(2)), NULL)
                            : status;
}

static void play_until_refused(ledger *books) {
    rig sim;
    tac_status status = set_the_stage(books, &sim);
    if (status == TAC_OK) status = play(sim, 24);
    if (status == TAC_OK) EXPECT_NEAR(reach(sim, 10), 24, 1e-3);
    EXPECT(status == TAC_OK || status == TAC_ERR_MEMORY);
    rig_destroy(sim);
}

TEST(each_allocation_of_a_history_can_fail_without_a_crash_or_a_leak) {
    refuse_each_allocation(play_until_refused);
}

TEST(a_warmed_up_history_allocates_nothing) {
    ledger books = {0};
    rig sim;
    EXPECT_OK(set_the_stage(&books, &sim));
    EXPECT_OK(play(sim, 80));
    size_t requests = books.requests;
    EXPECT_OK(play(sim, 400));
    assert_int_equal(books.requests, requests);
    rig_destroy(sim);
}

TEST(rolling_back_in_every_tick_keeps_the_past_and_stops_allocating) {
    ledger books = {0};
    rig sim;
    tac_rollback *rollback;
    EXPECT_OK(set_the_stage(&books, &sim));
    EXPECT_OK(tac_rollback_create(sim.world, NULL, 4, &rollback));
    size_t requests = 0;
    for (uint64_t now = 0; now < 1000; now++) {
        if (now == 700) requests = books.requests;
        EXPECT_OK(tac_rollback_save(rollback));
        EXPECT_OK(play(sim, 4));
        EXPECT_OK(tac_rollback_restore(rollback, now));
        EXPECT_OK(play(sim, 1));
        if (now >= 10 && now < 80) EXPECT_NEAR(reach(sim, 9.5), (double)now + 1.5, 1e-3);
    }
    assert_int_equal(books.requests, requests);
    rig_destroy(sim);
    assert_int_equal(books.blocks, 0);
}

static void *count_bytes(void *user, void *block, size_t old_size, size_t new_size) {
    *(size_t *)user += new_size - old_size;
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

static size_t bytes_after_a_while(uint32_t history, int statics) {
    size_t bytes = 0;
    tac_world_def world = tac_world_def_default();
    world.allocator = (tac_allocator){count_bytes, &bytes};
    tac_physics_def def = remembering(history);
    rig sim = {.tick_rate = 60};
    EXPECT_OK(tac_world_create(&world, &sim.world));
    EXPECT_OK(tac_physics_create(sim.world, &def, &sim.physics));
    spawn_runner(sim);
    for (int i = 0; i < statics; i++) spawn(sim, static_solid(cube(1), at(3 * i, 9, 0)));
    ticks(sim, 120);
    size_t held = bytes;
    rig_destroy(sim);
    return held;
}

TEST(a_longer_history_costs_nothing_more_for_what_stays_still) {
    assert_int_equal(bytes_after_a_while(100, 2000) - bytes_after_a_while(1, 2000),
                     bytes_after_a_while(100, 0) - bytes_after_a_while(1, 0));
}
