/* Starting, watching and stopping a node: the command, and the library. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <tactus/node.h>

#include "node/support/server.h"

#define TALLY "--game", MODULE("tally")

TEST(health_and_metrics_follow_the_match) {
    server node = SERVE(TALLY);
    EXPECT_TEXT(fetch_page(node.port, "/healthz"), " 200", "ok\n");
    WAIT_UNTIL(read_metric(node.port, "tactus_tick_seconds_bucket{le='+Inf'}") >= 5);
    EXPECT(read_metric(node.port, "tactus_tick") >= 5);
    EXPECT(read_metric(node.port, "tactus_tick_seconds_sum") > 0);
    EXPECT_NEAR(read_metric(node.port, "tactus_entities"), 1, 0);
    EXPECT_TEXT(fetch_page(node.port, "/metrics"), "# TYPE tactus_tick_seconds histogram\n",
                "{le='0.01600'}");
    assert_int_equal(end_server(node, SIGINT), 0);
    EXPECT_TEXT(log_of(node), json("serving tally at http://127.0.0.1:%d/", node.port), "SIGINT", "stopped");
}

TEST(a_port_in_use_is_named) {
    server node = SERVE(TALLY);
    const char *port = json("%d", node.port);
    outcome got = TACTUS("serve", TALLY, "--port", port);
    assert_int_equal(got.status, 1);
    EXPECT_TEXT(got.err, port, "in use");
    assert_int_equal(end_server(node, SIGTERM), 0);
}

TEST(bad_options_are_refused_before_anything_listens) {
    EXPECT_REFUSAL(TACTUS("serve"), "no scene and no game");
    EXPECT_REFUSAL(TACTUS("serve", TALLY, "--port", "65536"), "--port", "65535");
    EXPECT_REFUSAL(TACTUS("serve", TALLY, "--bind", "localhost"), "IP address", "localhost");
    EXPECT_REFUSAL(TACTUS("serve", TALLY, "--view-radius", "0"), "--view-radius");
    EXPECT_REFUSAL(TACTUS("serve", TALLY, "--state"), "--state needs a value");
    EXPECT_REFUSAL(TACTUS("serve", TALLY, "--json-log=1"), "takes no value");
    EXPECT_REFUSAL(TACTUS("serve", TALLY, "--port", "0", "--options", "broken"), "the level is missing");
    EXPECT(!strstr(TACTUS("serve", TALLY, "--operator-tokn=hunter2").err, "hunter2"));
}

/* The game cannot be made, so that nothing listens beyond loopback whatever the check does. */
TEST(an_address_that_others_can_reach_needs_a_token) {
    for (const char *const *address = WORDS("0.0.0.0", "::"); *address; address++) {
        setenv("TACTUS_OPERATOR_TOKEN", "", 1);
        EXPECT_REFUSAL(TACTUS("serve", TALLY, "--options", "broken", "--bind", *address),
                       "TACTUS_OPERATOR_TOKEN");
        setenv("TACTUS_OPERATOR_TOKEN", "hunter2", 1);
        EXPECT_REFUSAL(TACTUS("serve", TALLY, "--options", "broken", "--bind", *address),
                       "the level is missing");
    }
    unsetenv("TACTUS_OPERATOR_TOKEN");
}

TEST(a_new_game_builds_and_is_served) {
    const char *folder = path_beside_scene("game");
    assert_int_equal(TACTUS("new", folder).status, 0);
    /* NOLINTNEXTLINE(cert-env33-c) */
    int built = system(
        json("cd '%s' && MAKEFLAGS= make -s CFLAGS='-Wall -Wextra -Werror' && mv game.so .. && rm -r '$PWD'",
             folder));
    assert_int_equal(built, 0);
    server node = SERVE("--game", path_beside_scene("game.so"));
    WAIT_UNTIL(read_metric(node.port, "tactus_tick") >= 2);
    EXPECT_NEAR(read_metric(node.port, "tactus_entities"), TACTUS_PHYSICS ? 15 : 4, 0);
    EXPECT((read_metric(node.port, "tactus_contacts") > 0) == TACTUS_PHYSICS);
    assert_int_equal(end_server(node, SIGTERM), 0);
}

typedef struct sprint {
    tac_node *node;
    uint64_t first_tick, last_tick;
    int made, destroyed;
} sprint;

static void stop_after_five(void *user, const tac_tick *tick) {
    sprint *run = user;
    if (!run->first_tick) run->first_tick = tick->number;
    run->last_tick = tick->number;
    EXPECT_ERROR(tac_node_run(run->node), TAC_ERR_BUSY, "hook");
    EXPECT_ERROR(tac_node_destroy(run->node), TAC_ERR_BUSY, "hook");
    if (tick->number % 5 == 0) tac_node_stop(run->node);
}

static tac_status create_sprint(tac_setup *setup) {
    sprint *run = setup->state = setup->game->user = (void *)setup->context;
    run->made++;
    setup->game->on_tick = stop_after_five;
    return TAC_OK;
}

static void destroy_sprint(void *state) {
    ((sprint *)state)->destroyed++;
}

TEST(a_program_runs_a_node_itself_and_resumes_it) {
    for (uint64_t round = 0; round < 2; round++) {
        sprint run = {0};
        tac_node_def def = tac_node_def_default();
        def.module = &(tac_module){TAC_MODULE_VERSION, 500, "sprint", create_sprint, destroy_sprint, &run};
        def.port = 0;
        def.state_file = path_beside_scene("sprint.state");
        EXPECT_OK(tac_node_create(&def, &run.node));
        EXPECT_TEXT(tac_node_url(run.node), "http://127.0.0.1:");
        EXPECT_OK(tac_node_run(run.node));
        tac_node_destroy(run.node);
        assert_int_equal(run.first_tick, 5 * round + 1);
        assert_int_equal(run.last_tick, 5 * round + 5);
        EXPECT(run.made == 1 && run.destroyed == 1);
    }
}

TEST(a_bad_definition_is_refused_by_field) {
    tac_node *node = NULL;
    tac_node_def def = tac_node_def_default();
    EXPECT_ERROR(tac_node_create(&def, &node), TAC_ERR_ARGUMENT, "module");
    def.module = tac_module_entry();
    def.port = 70000;
    EXPECT_ERROR(tac_node_create(&def, &node), TAC_ERR_ARGUMENT, "port");
    def.port = 0;
    def.state_file = path_beside_scene("no/such/folder");
    EXPECT_ERROR(tac_node_create(&def, &node), TAC_ERR_SYSTEM, "no/such/folder");
    EXPECT(!node);
}
