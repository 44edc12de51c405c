/* The fixed-rate loop, against a clock that the test moves (T5). */
#include "core/support/worlds.h"

static const uint64_t SECOND = 1000000000, START = 123456789012345;

typedef struct server {
    tac_world *world;
    tac_loop *loop;
    uint32_t rate;
    uint64_t time;      /* In nanoseconds since START. */
    uint64_t tick_cost; /* How long a tick takes. */
    uint64_t oversleep; /* How much longer each sleep is than was asked. */
    uint64_t last_tick_time, stopping_tick;
} server;

static uint64_t now(void *user) {
    return START + ((server *)user)->time;
}

static void sleep_for(void *user, uint64_t nanoseconds) {
    server *host = user;
    host->time += nanoseconds + host->oversleep;
}

static void on_tick(void *user, const tac_tick *tick) {
    server *host = user;
    EXPECT(tick->elapsed.count == 1 && tick->elapsed.per_second == host->rate);
    host->last_tick_time = host->time;
    host->time += host->tick_cost;
    if (tick->number != host->stopping_tick) return;
    EXPECT_ERROR(tac_loop_run(host->loop, 1), TAC_ERR_BUSY, "hook");
    EXPECT_ERROR(tac_loop_poll(host->loop, NULL), TAC_ERR_BUSY, "hook");
    EXPECT_ERROR(tac_loop_destroy(host->loop), TAC_ERR_BUSY, "hook");
    tac_loop_stop(host->loop);
}

static void start(server *host) {
    host->world = new_world();
    tac_game game = {.size = sizeof game, .user = host, .on_tick = on_tick};
    tac_loop_def def = tac_loop_def_default();
    def.tick_rate = host->rate;
    def.clock = (tac_clock){now, sleep_for, host};
    EXPECT_OK(tac_loop_create(host->world, &game, &def, &host->loop));
}

static void finish(server *host, uint64_t ticks, uint64_t dropped) {
    assert_int_equal(tac_world_tick_count(host->world), ticks);
    assert_int_equal(tac_loop_dropped_ticks(host->loop), dropped);
    EXPECT_OK(tac_loop_destroy(host->loop));
    EXPECT_OK(tac_world_destroy(host->world));
}

TEST(an_hour_of_ticks_takes_an_hour_though_a_tick_is_no_whole_number_of_nanoseconds) {
    static const uint32_t rates[] = {60, 7, 144};
    for (size_t i = 0; i < 3; i++) {
        server host = {.rate = rates[i], .tick_cost = 1000003};
        start(&host);
        uint64_t ticks = 3600 * (uint64_t)host.rate + 1;
        EXPECT_OK(tac_loop_run(host.loop, ticks));
        assert_int_equal(host.last_tick_time, 3600 * SECOND);
        finish(&host, ticks, 0);
    }
}

TEST(late_wakings_do_not_add_up) {
    server host = {.rate = 50, .oversleep = SECOND / 200};
    start(&host);
    EXPECT_OK(tac_loop_run(host.loop, 501));
    assert_int_equal(host.last_tick_time, 10 * SECOND + host.oversleep);
    finish(&host, 501, 0);
}

TEST(a_poll_runs_what_is_due_and_says_how_long_to_wait) {
    server host = {.rate = 20};
    start(&host);
    uint64_t wait;
    EXPECT_OK(tac_loop_poll(host.loop, &wait));
    EXPECT(tac_world_tick_count(host.world) == 1 && wait == SECOND / 20);
    host.time = SECOND / 20 - 1;
    EXPECT_OK(tac_loop_poll(host.loop, &wait));
    EXPECT(tac_world_tick_count(host.world) == 1 && wait == 1);
    host.time = 3 * SECOND / 20;
    EXPECT_OK(tac_loop_poll(host.loop, NULL));
    finish(&host, 4, 0);
}

/* T5 */
TEST(after_a_stall_it_catches_up_five_ticks_and_counts_the_rest) {
    static const uint64_t stalls[] = {1, 10ULL * 365 * 24 * 3600}; /* In seconds. */
    for (size_t i = 0; i < 2; i++) {
        server host = {.rate = 1000};
        start(&host);
        uint64_t wait;
        EXPECT_OK(tac_loop_poll(host.loop, NULL));
        host.time = stalls[i] * SECOND;
        EXPECT_OK(tac_loop_poll(host.loop, &wait));
        assert_int_equal(wait, SECOND / 1000);
        finish(&host, 1 + 5, stalls[i] * 1000 - 5);
    }
}

TEST(a_poll_returns_even_if_ticks_are_slower_than_the_clock) {
    server host = {.rate = 20, .tick_cost = SECOND};
    start(&host);
    uint64_t wait;
    EXPECT_OK(tac_loop_poll(host.loop, &wait));
    assert_int_equal(wait, 0);
    assert_in_range(tac_world_tick_count(host.world), 1, 5);
    EXPECT_OK(tac_loop_destroy(host.loop));
    tac_world_destroy(host.world);
}

TEST(a_stop_ends_one_run_whether_it_comes_during_or_before_it) {
    server host = {.rate = 20, .stopping_tick = 7};
    start(&host);
    EXPECT_OK(tac_loop_run(host.loop, 0));
    assert_int_equal(tac_world_tick_count(host.world), 7);
    tac_loop_stop(host.loop);
    EXPECT_OK(tac_loop_run(host.loop, 0));
    uint64_t so_far = tac_world_tick_count(host.world);
    assert_in_range(so_far, 7, 8);
    EXPECT_OK(tac_loop_run(host.loop, 3));
    finish(&host, so_far + 3, 0);
}

TEST(by_default_it_sleeps_by_the_systems_clock) {
    tac_world *world = new_world();
    tac_loop *loop;
    uint64_t before = tac_clock_now();
    EXPECT_OK(tac_loop_create(world, NULL, NULL, &loop));
    EXPECT_OK(tac_loop_run(loop, 2));
    EXPECT(tac_world_tick_count(world) == 2 && tac_clock_now() - before >= SECOND / 60);
    EXPECT_OK(tac_loop_destroy(loop));
    tac_world_destroy(world);
}

TEST(a_bad_definition_makes_no_loop) {
    tac_world *world = new_world();
    tac_loop *loop;
    tac_loop_def still = tac_loop_def_default(), frantic = still, unforgiving = still, sleepless = still;
    still.tick_rate = 0;
    frantic.tick_rate = TAC_MAX_RATE + 1;
    unforgiving.max_catch_up = 0;
    sleepless.clock.now = now;
    EXPECT_ERROR(tac_loop_create(world, NULL, &still, &loop), TAC_ERR_ARGUMENT, "tick_rate");
    EXPECT_ERROR(tac_loop_create(world, NULL, &frantic, &loop), TAC_ERR_ARGUMENT, "10000");
    EXPECT_ERROR(tac_loop_create(world, NULL, &unforgiving, &loop), TAC_ERR_ARGUMENT, "max_catch_up");
    EXPECT_ERROR(tac_loop_create(world, NULL, &sleepless, &loop), TAC_ERR_ARGUMENT, "clock");
    EXPECT_ERROR(tac_loop_create(NULL, NULL, NULL, &loop), TAC_ERR_ARGUMENT, "world");
    tac_world_destroy(world);
}
