/* Clients of the real node join, stall, reconnect and leave at random, in a game that does everything at
 * random. At each SYNC, each one's world must be the server's. The client itself refuses any event that is
 * not paired (E2, E3). */
#include <signal.h>
#include <stdio.h>

#include "node/client/await.h"
#include "node/modules/bedlam.h"
#include "node/support/server.h"
#include "support/random.h"

enum { CLIENT_COUNT = 7, TICKS = 300, VIEW_RADIUS = 7 };

/* Metres: no entity but the floor reaches farther from its position, with a corner of its bounds. */
static const double LONGEST_REACH = 3.4;

typedef struct coverage {
    unsigned syncs, skipped_syncs, resumes, entities, contacts, hidden, withheld, sleepers, out_of_range;
} coverage;

typedef struct participant {
    node_client client;
    FILE *file;
    coverage *tally;
    tac_view_mode mode;
    tac_position point;
    uint64_t stalled_until, last_sync, hits_tick, hits_hash;
    bool has_view; /* the one that it asked for */
} participant;

static const truth *truth_at(FILE *file, uint64_t tick) {
    static truth read;
    EXPECT(fseek(file, (long)(tick * sizeof read), SEEK_SET) == 0 && fread(&read, sizeof read, 1, file) == 1);
    assert_int_equal(read.tick, tick);
    return &read;
}

static const true_entity *find_true(const truth *now, tac_id id) {
    for (uint32_t i = 0; i < now->count; i++) {
        if (tac_id_equal(now->entities[i].id, id)) return &now->entities[i];
    }
    return NULL;
}

static tac_visibility visibility_of(const participant *who, const truth *now, const true_entity *entity) {
    if (who->mode == TAC_VIEW_WHOLE_WORLD) return TAC_VISIBLE;
    const true_entity *parent = find_true(now, entity->collider.parent);
    if (parent && bedlam_visibility(who->client.player, parent->tag) == TAC_HIDDEN) return TAC_HIDDEN;
    return bedlam_visibility(who->client.player, entity->tag);
}

static void expect_same_pose(const seen_entity *seen, const true_entity *real) {
    EXPECT_NEAR(seen->position.x, real->position.x, 0.5 / 1024);
    EXPECT_NEAR(seen->position.y, real->position.y, 0.5 / 1024);
    EXPECT_NEAR(seen->position.z, real->position.z, 0.5 / 1024);
    tac_quat a = seen->rotation, b = real->rotation;
    float sign = copysignf(1, a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);
    float apart =
        hypotf(hypotf(a.x - sign * b.x, a.y - sign * b.y), hypotf(a.z - sign * b.z, a.w - sign * b.w));
    EXPECT_NEAR(2 * apart * 57.3F, 0, 0.01);
    /* What is woken at the end of a tick shows it in the next. */
    EXPECT(seen->asleep || !real->asleep);
}

static void expect_same_look(const seen_entity *seen, const true_entity *real) {
    const tac_collider_def *collider = &real->collider;
    assert_int_equal(seen->tag, real->tag);
    assert_int_equal(seen->shape, collider->shape.type);
    assert_int_equal(seen->body, collider->body);
    assert_int_equal(seen->shell, collider->shell.type);
    assert_int_equal((seen->flags & TAC_LOOK_SENSOR) != 0, collider->sensor);
    assert_int_equal((seen->flags & TAC_LOOK_DISABLED) == 0, real->collides);
    EXPECT(tac_id_equal(seen->parent, collider->parent));
    if (seen->shape == TAC_SHAPE_BALL) EXPECT(seen->sizes[0] == collider->shape.radius);
    if (seen->shape == TAC_SHAPE_CAPSULE) EXPECT(seen->sizes[1] == collider->shape.radius);
    if (seen->shape == TAC_SHAPE_CUBOID) EXPECT(seen->sizes[0] == collider->shape.half_extents.x);
    if (seen->shell) EXPECT(seen->shell_scale == collider->shell.scale);
}

static double distance_to(const participant *who, const truth *now, const true_entity *entity) {
    bool is_floor = entity->collider.shape.half_extents.x > 100;
    if (is_floor || who->mode == TAC_VIEW_WHOLE_WORLD) return 0;
    tac_position from = who->client.plays ? find_true(now, who->client.player)->position : who->point;
    return hypot(hypot(entity->position.x - from.x, entity->position.y - from.y),
                 entity->position.z - from.z);
}

/* Returns the client's copy, if it has one. */
static const seen_entity *check_entity(const participant *who, const truth *now, const true_entity *real) {
    const seen_entity *seen = replica_find(&who->client.world, real->id);
    tac_visibility visibility = visibility_of(who, now, real);
    double distance = distance_to(who, now, real);
    if (!seen) {
        EXPECT(visibility == TAC_HIDDEN || distance > VIEW_RADIUS);
        ++*(distance > VIEW_RADIUS ? &who->tally->out_of_range : &who->tally->hidden);
        return NULL;
    }
    EXPECT(visibility != TAC_HIDDEN && distance <= 1.25 * VIEW_RADIUS + LONGEST_REACH);
    expect_same_pose(seen, real);
    expect_same_look(seen, real);
    uint32_t data = 0;
    memcpy(&data, seen->data.items, seen->data.count);
    assert_int_equal(data, visibility == TAC_VISIBLE ? real->data : 0);
    who->tally->withheld += visibility != TAC_VISIBLE;
    who->tally->sleepers += seen->asleep;
    return seen;
}

static void check_world(participant *who) {
    const replica *world = &who->client.world;
    const truth *now = truth_at(who->file, world->tick);
    const seen_entity *seen[BEDLAM_MOST];
    uint32_t entities = 0, contacts = 0;
    for (uint32_t i = 0; i < now->count; i++) {
        seen[i] = check_entity(who, now, &now->entities[i]);
        entities += seen[i] != NULL;
        for (uint32_t j = 0; j < i && seen[i]; j++) {
            assert_int_equal(replica_in_contact(world, seen[i], seen[j]),
                             seen[j] && now->entities[i].touches[j]);
            contacts += seen[j] && now->entities[i].touches[j];
        }
    }
    assert_int_equal(world->entities.count, entities);
    assert_int_equal(world->contacts.count, contacts);
    assert_int_equal(now->inputs_out_of_order, 0);
    if (who->client.plays)
        assert_int_equal(find_true(now, who->client.player)->data, who->client.acknowledged_input);
    who->tally->syncs++;
    who->tally->skipped_syncs += who->last_sync && world->tick > who->last_sync + 1;
    who->tally->entities += entities;
    who->tally->contacts += contacts;
    who->last_sync = world->tick;
}

/* One who sees everything must get every start and impact of every tick, in order, however it stalls. */
static void check_hits(participant *who, unsigned type) {
    const replica *world = &who->client.world;
    if (type == TAC_SERVER_TICK) {
        if (who->hits_tick) assert_int_equal(who->hits_hash, truth_at(who->file, who->hits_tick)->hits_hash);
        who->hits_tick = world->tick;
        who->hits_hash = 0;
    }
    const tac_shown_event *event =
        type == TAC_SERVER_EVENT ? &world->events.items[world->events.count - 1].event : NULL;
    if (event && event->has_details)
        who->hits_hash = bedlam_hash_hit(who->hits_hash, event->kind, event->ids[0], event->ids[1]);
}

static void on_record(node_client *client, unsigned type, tac_span fields) {
    (void)fields;
    participant *who = client->user;
    /* A watcher starts at the origin, where there is nothing. */
    who->has_view |= type == TAC_SERVER_SYNC && (client->plays || client->world.entities.count > 0);
    if (!who->has_view) return;
    if (type == TAC_SERVER_SYNC) check_world(who);
    if (who->mode == TAC_VIEW_WHOLE_WORLD) check_hits(who, type);
}

static void join(participant *who, uint16_t port) {
    who->tally->resumes += !tac_id_is_nil(who->client.player);
    who->has_view = false;
    who->last_sync = who->hits_tick = 0;
    EXPECT(client_connect(&who->client, port));
    if (!who->client.plays) client_view(&who->client, who->mode, who->point);
}

static void act(participant *who, random_source *random, uint64_t tick, uint16_t port) {
    node_client *client = &who->client;
    uint32_t lot = random_below(random, 150), number = client->last_input + 1;
    if (client->plays && lot % 2) client_send_input(client, &number, sizeof number);
    if (lot == 0 || lot == 1) who->stalled_until = tick + 20 + random_below(random, 20);
    if (lot == 2 && client->is_admitted) {
        client_send_record(client, TAC_CLIENT_LEAVE, (tac_span){0});
        client_release(client);
    }
    /* A newcomer who is cut off before it has learnt its id would leave a player behind. */
    if (!client->socket.is_open || (lot >= 3 && lot <= 5 && who->has_view)) join(who, port);
}

static void pump(participant *who, int milliseconds) {
    bool is_open = client_pump(&who->client, milliseconds);
    assert_string_equal(who->client.fault, "");
    if (!is_open) FAIL("a client was closed, with goodbye %d", who->client.goodbye);
}

static void run_bedlam(unsigned seed, coverage *tally) {
    const char *path = path_beside_scene("truth");
    server node = SERVE("--game", MODULE("bedlam"), "--options", json("%u %s", seed, path), "--view-radius",
                        json("%d", VIEW_RADIUS), "--operator-token", "sesame");
    FILE *file = fopen(path, "rb");
    EXPECT(file && setvbuf(file, NULL, _IONBF, 0) == 0);
    random_source random = {seed};
    participant *all = lasting_memory(CLIENT_COUNT * sizeof *all), *steady = &all[0];
    for (int i = 0; i < CLIENT_COUNT; i++) {
        all[i] = (participant){
            .client = {.plays = i >= 3, .keeps_events = true, .on_record = on_record, .user = &all[i]},
            .file = file,
            .tally = tally,
            .point = BEDLAM_CENTRE,
            .mode = i >= 3 ? TAC_VIEW_OWN_ENTITY : TAC_VIEW_POINT};
    }
    all[1].mode = TAC_VIEW_WHOLE_WORLD;
    all[1].client.operator_token = "sesame";
    for (int i = 0; i < CLIENT_COUNT; i++) join(&all[i], node.port);

    /* The steady one is the clock, which counts the ticks that this test has seen. */
    for (uint64_t tick = 0; tick < TICKS; tick++) {
        uint64_t syncs = steady->client.world.sync_count;
        AWAIT(&steady->client, steady->client.world.sync_count > syncs);
        for (int i = 1; i < CLIENT_COUNT; i++) {
            if (tick >= all[i].stalled_until) pump(&all[i], 0);
            if (tick >= all[i].stalled_until || all[i].client.plays) act(&all[i], &random, tick, node.port);
        }
    }
    for (int i = 0; i < CLIENT_COUNT; i++) {
        node_client *client = &all[i].client;
        AWAIT(client, client->acknowledged_input == client->last_input && client->world.is_synced &&
                          all[i].last_sync >= steady->last_sync);
        client_release(client);
    }
    assert_int_equal(end_server(node, SIGTERM), 0);
    fclose(file);
}

TEST(each_clients_world_is_the_servers_through_joins_stalls_and_reconnects) {
    coverage tally = {0};
    for (unsigned seed = 1; seed <= 2; seed++) run_bedlam(seed, &tally);
    print_message("%u worlds with %u entities and %u contacts; %u after a stall, %u resumes\n", tally.syncs,
                  tally.entities, tally.contacts, tally.skipped_syncs, tally.resumes);
    EXPECT(tally.syncs > 1000 && tally.skipped_syncs > 5 && tally.resumes > 5 && tally.contacts > 10000);
    EXPECT(tally.hidden > 1000 && tally.withheld > 1000 && tally.sleepers > 1000 &&
           tally.out_of_range > 1000);
}
