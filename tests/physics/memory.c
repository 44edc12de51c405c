/* Running out of memory is an error, and a warmed-up tick needs none. */
#include "core/support/ledger.h"
#include "physics/support/busy_scene.h"
#include "physics/support/job_system.h"

static tac_status rig_on(ledger *books, tac_physics_def def, rig *sim) {
    tac_world_def world = ledger_world_def(books);
    *sim = (rig){.tick_rate = 60};
    tac_status status = tac_world_create(&world, &sim->world);
    return status == TAC_OK ? tac_physics_create(sim->world, &def, &sim->physics) : status;
}

static void play_the_busy_scene(ledger *books) {
    rig sim;
    tac_status status = rig_on(books, busy_scene_def(), &sim);
    if (status == TAC_OK) status = busy_scene_fill(sim, 40);
    for (int n = 0; n < 60 && status == TAC_OK; n++) status = busy_scene_tick(sim);
    if (status != TAC_OK) {
        EXPECT(ledger_has_refused(books));
        EXPECT(status == TAC_ERR_MEMORY || status == TAC_ERR_FAILED);
    }
    if (sim.physics) {
        status = tac_physics_run_tick(sim.physics, (tac_duration){1, 60});
        EXPECT(status == TAC_OK || status == TAC_ERR_MEMORY || status == TAC_ERR_FAILED);
    }
    rig_destroy(sim);
}

TEST(each_allocation_of_a_busy_scene_can_fail_without_a_crash_or_a_leak) {
    refuse_each_allocation(play_the_busy_scene);
}

static void command_a_crowd(ledger *books) {
    enum { CROWD = 70 };
    /* Only the commands are put to the test, so refusing waits until the crowd is there. */
    size_t refused = books->refused_request;
    books->refused_request = 0;
    rig sim;
    EXPECT_OK(rig_on(books, weightless_def(), &sim));
    tac_id net = spawn(sim, kinematic_sensor(cube(CROWD), at(0, 0, 0)));
    for (int i = 0; i < CROWD; i++) spawn(sim, static_sensor(ball(0.1), at(i, 0, 0)));
    EXPECT_EVENTS(tick(sim), CROWD);

    books->refused_request = books->requests + refused;
    for (uint64_t i = 1; i <= 3 * CROWD; i++) {
        body made = with_id(dynamic_solid(cube(0.1), at((double)i, 500, 0)), numbered(i));
        made.entity.name = i % 32 ? NULL : "a latecomer with a long name";
        made.collider.arm_after = 5;
        EXPECT_OK_OR_NO_CHANGE(tac_physics_hash(sim.physics), try_spawn(sim, made, NULL));
        EXPECT_OK_OR_NO_CHANGE(tac_physics_hash(sim.physics),
                               tac_physics_raise_shell(sim.physics, numbered(i), STELLA, 3));
    }
    EXPECT_OK_OR_NO_CHANGE(tac_physics_hash(sim.physics), tac_entity_despawn(sim.world, net));

    if (!ledger_has_refused(books)) books->refused_request = 0;
    EXPECT_EVENTS(tick(sim), CROWD);
    rig_destroy(sim);
}

TEST(a_command_that_runs_out_of_memory_changes_nothing_and_loses_no_stop) {
    refuse_each_allocation(command_a_crowd);
}

TEST(a_step_that_runs_out_of_memory_fails_the_world) {
    ledger books = {0};
    rig sim;
    EXPECT_OK(rig_on(&books, weightless_def(), &sim));
    for (int i = 0; i < 100; i++)
        spawn(sim, with_id(dynamic_solid(ball(9), at(i, 0, 0)), numbered((uint64_t)i + 1)));
    books.refused_request = books.requests + 1;
    EXPECT_ERROR(tac_physics_run_tick(sim.physics, (tac_duration){1, 60}), TAC_ERR_MEMORY, "memory");
    EXPECT_ERROR(tac_physics_run_tick(sim.physics, (tac_duration){1, 60}), TAC_ERR_FAILED, NULL);
    EXPECT_ERROR(tac_entity_despawn(sim.world, numbered(1)), TAC_ERR_FAILED, "restore a snapshot");
    rig_destroy(sim);
    assert_int_equal(books.blocks, 0);
}

/* Ticks that repeat: a stack sleeps and is woken, and a ship flies to and fro past a prism that grows, is
 * shielded and is pooled. */
static size_t play_a_lap(rig sim, tac_id ship, tac_id crate) {
    size_t events = 0;
    tac_id prism = spawn(sim, with_id(static_sensor(cube(0.1), at(20, 5, 0)), numbered(1)));
    EXPECT_OK(tac_physics_raise_shell(sim.physics, prism, STELLA, 5));
    EXPECT_OK(tac_physics_wake(sim.physics, crate));
    for (int n = 0; n < 60; n++) {
        set_velocity(sim, ship, vec(n < 30 ? 60 : -60, 0, 0));
        set_shape(sim, prism, cube(0.1 + 0.01 * n));
        if (n == 41) EXPECT_OK(tac_physics_drop_shell(sim.physics, prism, 3));
        events += tick(sim).count;
    }
    EXPECT_OK(tac_entity_despawn(sim.world, prism));
    return events;
}

static void expect_laps_to_allocate_nothing(tac_workers *workers, int laps) {
    ledger books = {0};
    rig sim;
    tac_physics_def def = tac_physics_def_default();
    def.workers = workers;
    EXPECT_OK(rig_on(&books, def, &sim));
    share_every_stage(sim);
    spawn(sim, ground());
    tac_id ship = spawn(sim, kinematic_sensor(ball(1), at(0, 5, 0))), crate;
    for (int i = 0; i < 4; i++) crate = spawn(sim, dynamic_solid(cube(0.5), at(0, 0.5 + i, 9)));
    for (int lap = 0; lap < 5; lap++) play_a_lap(sim, ship, crate);
    size_t requests = books.requests;
    for (int lap = 0; lap < laps; lap++) assert_int_equal(play_a_lap(sim, ship, crate), 4);
    assert_int_equal(books.requests, requests);
    rig_destroy(sim);
}

TEST(a_warmed_up_tick_allocates_nothing) {
    expect_laps_to_allocate_nothing(NULL, 100);
}

TEST(a_warmed_up_tick_allocates_nothing_whichever_worker_gets_the_work) {
    tac_workers *workers = workers_on_jobs(3);
    expect_laps_to_allocate_nothing(workers, 10);
    tac_workers_destroy(workers);
}

TEST(the_ticks_of_a_busy_scene_stop_allocating) {
    ledger books = {0};
    rig sim;
    EXPECT_OK(rig_on(&books, busy_scene_def(), &sim));
    EXPECT_OK(busy_scene_fill(sim, 40));
    for (int n = 0; n < 600; n++) EXPECT_OK(busy_scene_tick(sim));
    size_t requests = 0;
    for (int n = 0; n < 600; n++) {
        EXPECT_OK(busy_scene_command(sim));
        size_t before = books.requests;
        tick(sim);
        requests += books.requests - before;
    }
    /* The scene never quite repeats, so a few buffers may still reach a new size. */
    assert_in_range(requests, 0, 5);
    rig_destroy(sim);
}

/* All threads solve a row of balls together. Loose ones then join it, which they share out once the solver
 * looks for islands again. */
static size_t bytes_for_loose_balls(uint32_t threads) {
    enum { BALLS = 2000 };
    ledger books = {0};
    rig sim;
    tac_physics_def def = weightless_def();
    def.workers = workers_on_jobs(threads);
    EXPECT_OK(rig_on(&books, def, &sim));
    for (int i = 0; i < BALLS; i++) spawn(sim, dynamic_solid(ball(0.5), at(i, 0, 0)));
    tick(sim);
    size_t before = books.bytes;
    for (int i = 0; i < BALLS; i++) spawn(sim, dynamic_solid(ball(0.1), at(i, 9, 0)));
    for (int n = 0; n < 20; n++) tick(sim);
    size_t added = books.bytes - before;
    rig_destroy(sim);
    tac_workers_destroy(def.workers);
    return added;
}

TEST(no_worker_gets_scratch_for_the_island_that_all_solve_together) {
    size_t alone = bytes_for_loose_balls(1);
    assert_in_range(bytes_for_loose_balls(8), 0, 3 * alone);
}
