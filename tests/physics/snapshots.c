/* A restored world goes on as the saved one would have (T7). */
#include "core/support/ledger.h"
#include "physics/support/job_system.h"
#include "physics/support/snapshot_rig.h"

enum {
    TICKS = 60,
    SEEDS = 6,
    SHARED_TICKS = 12 /* from this near the end every stage is shared out, however small, which is slow */
};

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
    tac_workers *workers = workers_on_jobs(3);
    for (size_t storm = 0; storm < TAC_COUNT_OF(STORMS); storm++) {
        record kept;
        play(STORMS[storm], &kept);
        mayhem game;
        mayhem_open(&game, (mayhem_def){.workers = workers});
        for (int from = 0; from <= TICKS; from++) {
            if (from == TICKS - SHARED_TICKS) share_every_stage(game.sim);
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

/* E2, E3 */
TEST(without_its_caches_a_snapshot_of_any_tick_opens_whole_and_goes_on_with_events_paired) {
    for (size_t storm = 0; storm < TAC_COUNT_OF(STORMS); storm++) {
        mayhem first, later;
        mayhem_start(&first, STORMS[storm]);
        mayhem_open(&later, (mayhem_def){0});
        tally told = {0};
        for (int from = 0; from < 2 * TICKS; from++) {
            tac_buffer bytes = saved(&first);
            estrange_caches(bytes);
            EXPECT_OK(try_restore(&later, bytes));
            discard(bytes);
            assert_int_equal(tac_world_hash(later.sim.world), tac_world_hash(first.sim.world));
            assert_int_equal(stats_of(later.sim).open_contacts, stats_of(first.sim).open_contacts);
            assert_int_equal(tac_physics_event_count(later.sim.physics),
                             tac_physics_event_count(first.sim.physics));

            tally retold = told;
            for (int n = 0; n < 4; n++) {
                mayhem_tick(&later);
                count_events(&retold, later.sim);
            }
            later.state.commands = 0;
            expect_every_start_to_stop(later.sim, &retold);
            mayhem_tick(&first);
            count_events(&told, first.sim);
        }
        EXPECT(told.starts > 100);
        rig_destroy(first.sim);
        rig_destroy(later.sim);
    }
}

static void copy_world(rig from, rig to, bool with_caches) {
    tac_buffer bytes = saved_world(from.world, NULL);
    if (!with_caches) estrange_caches(bytes);
    EXPECT_OK(tac_world_restore(to.world, NULL, bytes.items, bytes.count));
    discard(bytes);
}

/* E4, S7, S8, S9 */
TEST(without_its_caches_a_world_at_rest_stays_silent_and_its_timers_keep_their_ticks) {
    rig sim = rig_with_gravity(), later = rig_without_gravity();
    spawn(sim, ground());
    tac_id top = {0};
    for (int i = 0; i < 3; i++) top = spawn(sim, dynamic_solid(cube(0.5), at(9, 0.5 + i, 0)));
    tac_id shield = spawn(sim, shielded_cube(OCTAHEDRON));
    tac_id sword = spawn(sim, kinematic_sensor(ball(0.2), at(0, 2.5, 0)));
    ticks(sim, 60);
    EXPECT(state_of(sim, top).asleep);
    body late = static_sensor(ball(0.2), at(9, 3, 0));
    late.collider.arm_after = 4;
    tac_id mine = spawn(sim, late);
    EXPECT_OK(tac_physics_drop_shell(sim.physics, shield, 9));
    EXPECT_OK(tac_physics_raise_shell(sim.physics, shield, OCTAHEDRON, 2));

    copy_world(sim, later, false);
    EXPECT_ONLY_STOP(tick(later), shield, sword, TAC_REASON_RESHAPED);
    EXPECT_NO_EVENTS(ticks(later, 3));
    EXPECT_ONLY_START(tick(later), top, mine);
    EXPECT_NO_EVENTS(ticks(later, 20)); /* the shell came back within the sword's grace */
    assert_int_equal(collider_of(later, shield).shell.type, TAC_SHELL_OCTAHEDRON);
    EXPECT(state_of(later, top).asleep);
    EXPECT_XYZ(position_of(later, top), 9, position_of(sim, top).y, 0, 0.005);
    rig_destroy(sim);
    rig_destroy(later);
}

TEST(physics_takes_the_settings_of_the_snapshot_but_keeps_the_length_of_its_history) {
    tac_physics_def def = weightless_def();
    def.step_rate = 120;
    def.history = 2;
    def.bounds_policy = TAC_BOUNDS_WALL;
    def.bounds_max = at(2, 2, 2);
    rig sim = rig_from(def);
    tac_id shot = spawn(sim, moving(dynamic_solid(ball(0.5), at(1, 1, 1)), vec(3, 0, 0)));
    ticks(sim, 5);
    def = tac_physics_def_default();
    def.history = 9;
    rig other = rig_from(def);

    copy_world(sim, other, true);
    ticks(other, 30);
    assert_int_equal(stats_of(other).steps, 2);
    EXPECT_XYZ(position_of(other, shot), 1.5, 1, 1, 0.01);
    tac_overlap_query query = query_for(ball(1), at(1, 1, 1));
    query.ago = 9;
    assert_int_equal(overlap(other, query).count, 1);
    rig_destroy(sim);
    rig_destroy(other);
}

TEST(a_body_that_has_left_the_limits_of_a_spawn_is_saved_too) {
    rig sim = rig_without_gravity(), other = rig_without_gravity();
    tac_id stray = spawn(sim, moving(dynamic_solid(ball(1), at(TAC_MAX_COORDINATE, 0, 0)), vec(300, 0, 0)));
    tac_id hub = spawn(sim, kinematic_solid(ball(1), at(0, 0, 0)));
    tac_id tip = spawn(sim, attachment(hub, ball(1), at(1000, 0, 0)));
    EXPECT_OK(tac_entity_set_angular_velocity(sim.world, hub, vec(0, 40, 0)));
    tick(sim);
    EXPECT(position_of(sim, stray).x > TAC_MAX_COORDINATE && fabsf(velocity_of(sim, tip).z) > TAC_MAX_SPEED);
    copy_world(sim, other, true);
    assert_int_equal(tac_physics_hash(other.physics), tac_physics_hash(sim.physics));
    rig_destroy(sim);
    rig_destroy(other);
}

TEST(a_world_that_has_failed_is_as_good_as_new_once_restored) {
    ledger books = {0};
    mayhem sound, game;
    mayhem_start(&sound, STORMS[0]);
    mayhem_open(&game, (mayhem_def){.allocator = ledger_world_def(&books).allocator});
    tac_buffer bytes = saved(&sound);
    EXPECT_OK(try_restore(&game, bytes));
    game.state.commands = 0;
    books.refused_request = books.requests + 9;
    EXPECT_ERROR(tac_physics_run_tick(game.sim.physics, (tac_duration){1, 60}), TAC_ERR_MEMORY, NULL);
    tac_snapshot *none = NULL;
    EXPECT_ERROR(tac_world_save(game.sim.world, NULL, &none), TAC_ERR_FAILED, NULL);

    EXPECT_OK(try_restore(&game, bytes));
    for (int n = 0; n < 10; n++) {
        mayhem_tick(&sound);
        mayhem_tick(&game);
    }
    assert_int_equal(mayhem_mark(&game), mayhem_mark(&sound));
    discard(bytes);
    rig_destroy(sound.sim);
    rig_destroy(game.sim);
    assert_int_equal(books.blocks, 0);
}

TEST(restored_events_keep_their_names_whether_short_or_long) {
    static const char *const names[] = {"coin", "a collector with a long name"};
    rig sim = rig_without_gravity(), other = rig_without_gravity();
    for (uint64_t i = 0; i < 2; i++) {
        body made = with_id(kinematic_sensor(ball(1), at(0, 0, 0)), numbered(1 + i));
        made.entity.name = names[i];
        spawn(sim, made);
    }
    EXPECT_EVENTS(tick(sim), 1);
    tac_buffer bytes = saved_world(sim.world, NULL);
    rig_destroy(sim);
    EXPECT_OK(tac_world_restore(other.world, NULL, bytes.items, bytes.count));
    assert_string_equal(tac_physics_event(other.physics, 0)->a->name, names[0]);
    assert_string_equal(tac_physics_event(other.physics, 0)->b->name, names[1]);
    discard(bytes);
    rig_destroy(other);
}
