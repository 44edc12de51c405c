/* Workers change how long a tick takes, and nothing else (T7). */
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

#include "core/support/ledger.h"
#include "physics/support/busy_scene.h"
#include "physics/support/job_system.h"
#include "physics/support/transcript.h"

enum { PILE = 150 };

static transcript play_with(tac_workers *workers) {
    tac_physics_def def = busy_scene_def();
    def.workers = workers;
    rig sim = rig_from(def);
    share_every_stage(sim);
    transcript run = transcript_of_busy_scene(sim, PILE, NULL);
    rig_destroy(sim);
    return run;
}

static tac_workers *own_threads(uint32_t threads) {
    tac_workers_def def = tac_workers_def_default();
    def.threads = threads;
    tac_workers *workers;
    EXPECT_OK(tac_workers_create(&def, &workers));
    return workers;
}

/* T7 */
TEST(any_number_of_threads_gives_the_same_states_and_events) {
    transcript alone = play_with(NULL);
    tac_workers *sets[] = {own_threads(1), own_threads(2), workers_on_jobs(3), workers_on_jobs(8)};
    for (size_t i = 0; i < sizeof sets / sizeof *sets; i++) {
        expect_same_transcript(&alone, play_with(sets[i]), "a run with workers");
        tac_workers_destroy(sets[i]);
    }
}

/* A job system that is too busy to run anything until it is told to. */
typedef struct backlog {
    tac_task *tasks[TAC_MAX_THREADS];
    void *contexts[TAC_MAX_THREADS];
    size_t count;
} backlog;

static void put_off(void *user, tac_task *task, void *context) {
    backlog *jobs = user;
    jobs->tasks[jobs->count] = task;
    jobs->contexts[jobs->count++] = context;
}

static tac_workers *workers_on_backlog(backlog *jobs, uint32_t threads) {
    tac_workers_def def = tac_workers_def_default();
    def.threads = threads;
    def.submit = put_off;
    def.submit_user = jobs;
    tac_workers *workers;
    EXPECT_OK(tac_workers_create(&def, &workers));
    return workers;
}

static void clear_backlog(backlog *jobs) {
    for (size_t i = 0; i < jobs->count; i++) jobs->tasks[i](jobs->contexts[i]);
    jobs->count = 0;
}

TEST(a_tick_never_waits_for_a_task_to_start) {
    backlog jobs = {0};
    tac_workers *workers = workers_on_backlog(&jobs, 4);
    transcript alone = play_with(NULL);
    expect_same_transcript(&alone, play_with(workers), "a run whose helpers never came");
    assert_int_equal(jobs.count, 3);
    clear_backlog(&jobs);
    tac_workers_destroy(workers);
}

static size_t tasks_for_a_pile_of(int size) {
    backlog jobs = {0};
    tac_physics_def def = busy_scene_def();
    def.workers = workers_on_backlog(&jobs, 2);
    rig sim = rig_from(def);
    spawn(sim, ground());
    for (int i = 0; i < size; i++)
        spawn(sim, dynamic_solid(ball(0.5), at(i % 80 - 40, 0.5, (i - i % 80) / 40.0)));
    ticks(sim, 3);
    rig_destroy(sim);
    size_t count = jobs.count;
    clear_backlog(&jobs);
    tac_workers_destroy(def.workers);
    return count;
}

TEST(a_small_world_stays_on_one_thread) {
    assert_int_equal(tasks_for_a_pile_of(50), 0);
    assert_int_equal(tasks_for_a_pile_of(3000), 1);
}

/* Whether the process takes under a hundredth of a processor for a while. */
static bool is_idle(void) {
    clock_t before = clock();
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    return clock() - before < CLOCKS_PER_SEC / 2000;
}

TEST(helpers_take_no_processor_time_between_ticks) {
    tac_workers *sets[] = {own_threads(2), workers_on_jobs(3)};
    for (size_t i = 0; i < sizeof sets / sizeof *sets; i++) {
        tac_physics_def def = tac_physics_def_default();
        def.workers = sets[i];
        rig sim = rig_from(def);
        share_every_stage(sim);
        for (int n = 0; n < 50; n++) spawn(sim, dynamic_solid(ball(0.5), at(n, 0, 0)));
        ticks(sim, 5);
        for (int tries = 0; !is_idle(); tries++) EXPECT(tries < 200);
        rig_destroy(sim);
        tac_workers_destroy(sets[i]);
    }
}

typedef struct match {
    tac_workers *workers;
    transcript run;
} match;

static void *play_match(void *context) {
    match *own = context;
    own->run = play_with(own->workers);
    return NULL;
}

TEST(worlds_on_different_threads_can_share_workers) {
    tac_workers *workers = workers_on_jobs(3);
    match matches[2] = {{.workers = workers}, {.workers = workers}};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, play_match, &matches[i]), 0);
    for (int i = 0; i < 2; i++) assert_int_equal(pthread_join(threads[i], NULL), 0);
    tac_workers_destroy(workers);
    transcript alone = play_with(NULL);
    for (int i = 0; i < 2; i++) expect_same_transcript(&alone, matches[i].run, "a world that shares");
}

typedef struct witness {
    pthread_t thread;
    atomic_int calls, strangers;
} witness;

static void see_thread(witness *seen) {
    seen->calls++;
    if (!pthread_equal(pthread_self(), seen->thread)) seen->strangers++;
}

static void see_collider(void *user, const tac_entity *entity, tac_collider_def *collider) {
    (void)entity, (void)collider;
    see_thread(user);
}

static void see_tick(void *user, const tac_physics_tick *tick) {
    (void)tick;
    see_thread(user);
}

TEST(hooks_stay_on_the_thread_that_ticks) {
    witness seen = {.thread = pthread_self()};
    tac_physics_game game = tac_physics_game_default();
    game.user = &seen;
    game.collider_for = see_collider;
    game.on_tick = game.post_physics = see_tick;
    tac_physics_def def = tac_physics_def_default();
    def.game = &game;
    def.workers = workers_on_jobs(4);
    rig sim = rig_from(def);
    share_every_stage(sim);
    tac_entity_def entity = tac_entity_def_default();
    for (int i = 0; i < 200; i++) {
        entity.position.x = i;
        EXPECT_OK(tac_entity_spawn(sim.world, &entity, NULL));
    }
    ticks(sim, 10);
    assert_int_equal(seen.calls, 220);
    assert_int_equal(seen.strangers, 0);
    rig_destroy(sim);
    tac_workers_destroy(def.workers);
}

/* The ledger is not safe on two threads at once, so ThreadSanitizer checks that promise too. */
static void play_on_ledger(ledger *books) {
    tac_world_def world = ledger_world_def(books);
    tac_physics_def def = busy_scene_def();
    def.workers = workers_on_jobs(2);
    rig sim = {.tick_rate = 60};
    tac_status status = tac_world_create(&world, &sim.world);
    if (status == TAC_OK) status = tac_physics_create(sim.world, &def, &sim.physics);
    if (status == TAC_OK) share_every_stage(sim);
    for (int i = 0; i < 40 && status == TAC_OK; i++)
        status = try_spawn(sim, dynamic_solid(cube(0.5), at(0.3 * i, 0, 0)), NULL);
    for (int n = 0; n < 2 && status == TAC_OK; n++)
        status = tac_physics_run_tick(sim.physics, (tac_duration){1, 60});
    if (ledger_has_refused(books)) EXPECT_ERROR(status, TAC_ERR_MEMORY, "memory");
    rig_destroy(sim);
    tac_workers_destroy(def.workers);
}

TEST(a_helper_that_runs_out_of_memory_fails_the_tick_with_that_cause) {
    refuse_each_allocation(play_on_ledger);
}

static void make_workers(ledger *books) {
    tac_workers_def def = tac_workers_def_default();
    def.allocator = (tac_allocator){ledger_resize, books};
    for (int i = 0; i < 3; i++) {
        tac_workers *workers;
        tac_status status = tac_workers_create(&def, &workers);
        EXPECT(status == TAC_OK || (status == TAC_ERR_MEMORY && workers == NULL));
        tac_workers_destroy(workers);
    }
}

TEST(making_workers_can_run_out_of_memory) {
    refuse_each_allocation(make_workers);
}

TEST(more_threads_than_processors_are_not_started) {
    tac_workers *plain = own_threads(0), *greedy = own_threads(TAC_MAX_THREADS);
    assert_int_equal(tac_workers_thread_count(greedy), tac_workers_thread_count(plain));
    tac_workers_destroy(plain);
    tac_workers_destroy(greedy);

    tac_workers_def def = tac_workers_def_default();
    def.threads = TAC_MAX_THREADS + 1;
    EXPECT_ERROR(tac_workers_create(&def, &greedy), TAC_ERR_ARGUMENT, "threads");
}
