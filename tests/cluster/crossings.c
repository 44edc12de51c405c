/* Real nodes on a real Redis, as their clients see them. The border is at x = 0. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "cluster/modules/crossing.h"
#include "cluster/support/redis_server.h"
#include "node/client/await.h"
#include "node/support/server.h"

enum { WEST, EAST, STANDBY, NODES };

typedef struct cluster {
    server nodes[NODES];
    const char *url, *scene;
} cluster;

static void start_node(cluster *world, int index) {
    server *node = &world->nodes[index];
    *node = SERVE(world->scene, "--game", MODULE("crossing"), "--cluster", world->url, "--world", "test",
                  "--regions", "2x1", "--region-size", "50", "--lease-ms", "1000");
    WAIT_UNTIL(strstr(log_of(*node), index == STANDBY ? "standing by" : "serving region"));
}

static cluster start_cluster(const char *scene, int node_count) {
    cluster world = {.url = fresh_redis(), .scene = save_scene(scene)};
    for (int i = 0; i < node_count; i++) start_node(&world, i);
    return world;
}

static void end_cluster(cluster *world) {
    outcome audit = TACTUS("cluster", "audit", "--cluster", world->url, "--world", "test");
    if (audit.status != 0) FAIL("the audit says: %s%s", audit.out, audit.err);
    for (int i = NODES; i-- > 0;) {
        if (world->nodes[i].pid) assert_int_equal(end_server(world->nodes[i], SIGTERM), 0);
    }
}

/* Goes where it is sent, and otherwise to the last node that there is. */
static void follow(node_client *client, const cluster *world, uint64_t deadline, const char *what) {
    if (tac_clock_now() > deadline) FAIL("gave up waiting for %s", what);
    if (client_pump(client, 10)) return;
    if (*client->fault) FAIL("the server broke the protocol: %s", client->fault);
    tac_goodbye reason = client->goodbye;
    EXPECT(reason == TAC_GOODBYE_NONE || reason == TAC_GOODBYE_MOVED || reason == TAC_GOODBYE_UNAVAILABLE);
    if (reason != TAC_GOODBYE_MOVED) tac_sleep(TAC_NANOSECONDS / 50);
    uint16_t fallback = world->nodes[world->nodes[STANDBY].pid ? STANDBY : WEST].port;
    (void)client_connect(client, reason == TAC_GOODBYE_MOVED ? client_moved_to(client) : fallback);
}

#define FOLLOW(client, world, condition) \
    for (uint64_t deadline = await_deadline(); !(condition);) follow((client), (world), deadline, #condition)

static void steer(node_client *client, float speed) {
    crossing_input order = {client->last_input + 1, speed};
    if (client->is_admitted && client->socket.is_open && client->waiting_inputs.count < 8)
        client_send_input(client, &order, sizeof order);
}

static const seen_entity *self_of(const node_client *client) {
    return replica_find(&client->world, client->player);
}

/* Sends inputs all the way, so that some are under way whenever it changes nodes. */
static void walk_into(node_client *client, const cluster *world, uint32_t region) {
    float speed = region == EAST ? 12 : -12;
    FOLLOW(client, world,
           (steer(client, speed), client->is_admitted && client->region == region && self_of(client)));
    FOLLOW(client, world, client->is_admitted && client->waiting_inputs.count == 0);
    steer(client, 0);
    FOLLOW(client, world, client->waiting_inputs.count == 0);
}

static void expect_every_input_once(node_client *client, const cluster *world) {
    FOLLOW(client, world,
           self_of(client) &&
               memcmp(self_of(client)->data.items, &client->last_input, sizeof(uint32_t)) == 0);
    assert_int_equal(self_of(client)->tag, 0);
}

/* C2 */
TEST(a_client_joins_at_a_standby_and_follows_its_entity_with_no_input_or_message_lost) {
    cluster world = start_cluster("{'ticks': 1}", NODES);
    node_client ann = {.plays = true};
    FOLLOW(&ann, &world, ann.is_admitted && ann.region == WEST);
    for (int leg = 0; leg < 4; leg++) walk_into(&ann, &world, leg % 2 ? WEST : EAST);
    expect_every_input_once(&ann, &world);
    assert_int_equal(self_of(&ann)->owner, WEST + 1);
    FOLLOW(&ann, &world, ann.messages.count >= ann.last_input);
    for (uint32_t n = 1; n <= ann.messages.count; n++)
        assert_memory_equal(ann.messages.items[n - 1].items, &n, sizeof n);
    client_release(&ann);
    end_cluster(&world);
}

/* C2, C4 */
TEST(a_client_whose_node_is_killed_finds_its_player_on_the_next) {
    cluster world = start_cluster("{'ticks': 1}", NODES);
    node_client ann = {.plays = true};
    walk_into(&ann, &world, EAST);
    tac_id player = ann.player;
    steer(&ann, 0);
    end_server(world.nodes[EAST], SIGKILL);
    world.nodes[EAST].pid = 0;
    FOLLOW(&ann, &world, !ann.is_admitted);
    walk_into(&ann, &world, EAST);
    walk_into(&ann, &world, WEST);
    expect_every_input_once(&ann, &world);
    EXPECT(tac_id_equal(ann.player, player));
    client_release(&ann);
    end_cluster(&world);
}

static uint32_t count_messages(const node_client *client, const char *text) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < client->messages.count; i++)
        count += strcmp((const char *)client->messages.items[i].items, text) == 0;
    return count;
}

static uint32_t count_events(const node_client *client, uint8_t kind) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < client->world.events.count; i++)
        count += client->world.events.items[i].event.kind == kind;
    return count;
}

static void watch(node_client *client, server node) {
    EXPECT(client_connect(client, node.port));
    AWAIT(client, client->is_welcomed);
    client_view(client, TAC_VIEW_WHOLE_WORLD, (tac_position){0, 0, 0});
    AWAIT(client, client->world.sync_count > 0);
}

static void await_ticks(node_client *client, uint64_t count) {
    uint64_t until = client->world.tick + count;
    AWAIT(client, client->world.tick >= until);
}

/* C3, S6. A player's id is random, and these are below and above any. */
TEST(a_shield_popped_across_a_border_pops_once_for_clients_on_both_sides) {
    const char *ids[] = {"00000000-0000-0000-0000-000000000001", "ffffffff-ffff-ffff-ffff-ffffffffffff"};
    for (size_t keeper = 0; keeper < 2; keeper++) {
        cluster world = start_cluster(json("{'ticks': 1, 'entities': [{'id': '%s', 'body': 'static', "
                                           "'sensor': true, 'position': [1, 0, 0], "
                                           "'shape': {'type': 'cuboid', 'half_extents': [1, 1, 1]}, 'shell': "
                                           "{'type': 'octahedron', 'scale': 8}}]}",
                                           ids[keeper]),
                                      2);
        tac_id shield;
        EXPECT_OK(tac_id_parse(ids[keeper], &shield));
        node_client ann = {.plays = true, .keeps_events = true}, eve = {.keeps_events = true};
        watch(&eve, world.nodes[EAST]);
        FOLLOW(&ann, &world, self_of(&ann) && replica_find(&ann.world, shield));
        AWAIT(&eve, replica_find(&eve.world, ann.player));
        assert_int_equal(replica_find(&ann.world, shield)->owner, EAST + 1);
        await_ticks(&eve, 5);
        steer(&ann, 1);
        AWAIT(&ann, count_events(&ann, TAC_SHOWN_STOP) > 0);
        steer(&ann, 0);
        node_client *both[] = {&ann, &eve};
        for (int i = 0; i < 2; i++) {
            AWAIT(both[i],
                  count_messages(both[i], "pop") > 0 && replica_find(&both[i]->world, shield)->shell == 0);
            await_ticks(both[i], 20);
            assert_int_equal(count_messages(both[i], "pop"), 1);
            assert_int_equal(count_events(both[i], TAC_SHOWN_START), 1);
            assert_int_equal(count_events(both[i], TAC_SHOWN_STOP), 1);
        }
        assert_int_equal(count_messages(&ann, "yours"), 1);
        client_release(&ann);
        client_release(&eve);
        end_cluster(&world);
    }
}

static const seen_entity *await_east_of(node_client *client, const char *name, double x) {
    const seen_entity *seen;
    AWAIT(client, (seen = replica_find_named(&client->world, name)) && seen->position.x > x);
    return seen;
}

TEST(a_crate_pushed_over_a_border_keeps_its_speed_whether_it_slides_or_is_driven) {
    const char *crate = "'shape': {'type': 'cuboid', 'half_extents': [0.5, 0.5, 0.5]}, 'tag': 1";
    cluster world = start_cluster(
        json("{'ticks': 1, 'entities': ["
             "{'id': 'floor', 'body': 'static', 'scenery': true, 'position': [0, -1, 0], 'shape': {'type': "
             "'cuboid', 'half_extents': [900, 1, 90]}},"
             "{'id': 'slider', 'position': [-8, 0.5, 0], 'velocity': [8, 0, 0], 'friction': 0, %s},"
             "{'id': 'driven', 'position': [-8, 0.5, 5], 'drive': [8, null, 0], %s}]}",
             crate, crate),
        2);
    node_client eve = {0};
    watch(&eve, world.nodes[EAST]);
    const char *names[] = {"slider", "driven"};
    for (int i = 0; i < 2; i++) {
        const seen_entity *seen = await_east_of(&eve, names[i], 6);
        speed_range range;
        memcpy(&range, seen->data.items, sizeof range);
        assert_int_equal(seen->owner, EAST + 1);
        EXPECT_NEAR(range.most, 8, 0.1);
        EXPECT_NEAR(range.least, range.most, 0.01 * range.most);
    }
    client_release(&eve);
    end_cluster(&world);
}

/* The west starts first, so it is ahead: the first mover meets actions again that it has had, and the second
 * has missed some. Each impulse adds 1 m/s upwards. */
TEST(each_action_of_a_scene_is_played_once_though_regions_count_different_ticks) {
    const char *actions = "{'tick': 30, 'op': 'spawn', 'entity': {'id': 'late', 'position': [5, 0, 20], "
                          "'drive': [-20, null, null]}}";
    for (int tick = 1; tick <= 60; tick++) {
        actions = json("%s, {'tick': %d, 'op': 'impulse', 'id': 'eastward', 'value': [0, 1000, 0]},"
                       "{'tick': %d, 'op': 'impulse', 'id': 'westward', 'value': [0, 1000, 0]}",
                       actions, tick, tick);
    }
    const char *cube = "'shape': {'type': 'cuboid', 'half_extents': [0.5, 0.5, 0.5]}";
    cluster world = start_cluster(
        json("{'ticks': 1, 'world': {'gravity': [0, 0, 0]}, 'entities': ["
             "{'id': 'eastward', 'position': [-4, 0, 0], 'velocity': [10, 0, 0], %s},"
             "{'id': 'westward', 'position': [4, 0, 9], 'velocity': [-10, 0, 0], %s}], 'actions': [%s]}",
             cube, cube, actions),
        1);
    WAIT_UNTIL(read_metric(world.nodes[WEST].port, "tactus_tick") > 45);
    start_node(&world, EAST);
    const char *names[] = {"westward", "eastward"};
    for (uint32_t region = WEST; region <= EAST; region++) {
        node_client eve = {0};
        watch(&eve, world.nodes[region]);
        const seen_entity *seen;
        AWAIT(&eve, (seen = replica_find_named(&eve.world, names[region])) && seen->owner == region + 1 &&
                        eve.world.tick > 65 && eve.world.is_synced);
        uint64_t tick = eve.world.tick;
        double height = seen->position.y;
        AWAIT(&eve, eve.world.tick >= tick + 6 && eve.world.is_synced);
        EXPECT_NEAR((replica_find_named(&eve.world, names[region])->position.y - height) * 60 /
                        (double)(eve.world.tick - tick),
                    60, 0.1);
        if (region == WEST)
            AWAIT(&eve, (seen = replica_find_named(&eve.world, "late")) && seen->owner == WEST + 1);
        client_release(&eve);
    }
    end_cluster(&world);
}

static long west_field(const char *name) {
    const redisReply *field = redis_command("HGET tactus:{test}:regions 0:%s", name);
    return field->str ? strtol(field->str, NULL, 10) : 0;
}

/* The first tick claims each id, and is answered with a letter for each. At this rate a region runs one tick
 * ahead of its commits at most, so the third tick starts after all that followed the first commit. */
TEST(a_region_takes_more_letters_in_a_tick_than_one_commit_returns) {
    enum { POSTS = 2 * TAC_LETTERS_AT_ONCE + 100 };
    const char *scene = json("{'world': {'tick_rate': 1, 'step_rate': 1}, 'entities': [{'id': 'post', "
                             "'body': 'static', 'shape': {'type': 'ball', 'radius': 0.1}, "
                             "'repeat': {'count': [1, 1, %d], 'step': [0, 0, 1]}}]}",
                             POSTS);
    cluster world = {.url = fresh_redis()};
    world.nodes[WEST] =
        SERVE(save_scene(scene), "--cluster", world.url, "--world", "test", "--lease-ms", "60000");
    WAIT_UNTIL(west_field("tick") >= 3);
    assert_int_equal(west_field("taken"), POSTS);
    end_cluster(&world);
}
