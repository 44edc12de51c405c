/* A gateway in the test's own process, with the test as its driver: nothing happens but by rig_tick. */
#pragma once

#include <tactus/tactus.h>

#include "node/client/await.h"
#include "node/gateway/gateway.h"

typedef struct rig {
    tac_gateway *gateway;
    tac_world *world;
    tac_physics *physics; /* NULL for a plain world */
    tac_game game;        /* for its `visibility` */
    const tac_border_news *border;
    TAC_ARRAY(tac_request) requests; /* all so far, without their data */
    node_client clients[4];
} rig;

enum { RIG_VIEW_RADIUS = 32, RIG_TICK_RATE = 60 };

static inline tac_id rig_id(uint64_t number) {
    return (tac_id){0, number};
}

/* There is no gravity. */
static inline void rig_open(rig *self, bool has_physics) {
    *self = (rig){.game = tac_game_default()};
    EXPECT_OK(tac_world_create(NULL, &self->world));
    tac_physics_def def = tac_physics_def_default();
    def.gravity.y = 0;
    if (has_physics) EXPECT_OK(tac_physics_create(self->world, &def, &self->physics));
    EXPECT_OK(tac_gateway_create(
        &(tac_gateway_def){.view_radius = RIG_VIEW_RADIUS, .tick_rate = RIG_TICK_RATE}, &self->gateway));
}

static inline void rig_close(rig *self) {
    for (size_t i = 0; i < TAC_COUNT_OF(self->clients); i++) client_release(&self->clients[i]);
    tac_gateway_destroy(self->gateway);
    tac_world_destroy(self->world);
    TAC_RELEASE(TAC_HEAP, self->requests);
}

static inline void rig_take(rig *self) {
    size_t count = 0;
    const tac_request *requests = tac_gateway_take(self->gateway, &count);
    for (size_t i = 0; i < count; i++) EXPECT(TAC_APPEND(TAC_HEAP, self->requests, requests[i]));
}

/* Takes requests until one more of this kind has come. */
static inline tac_request rig_await(rig *self, tac_request_kind kind) {
    uint32_t next = self->requests.count;
    for (uint64_t deadline = await_deadline(); tac_clock_now() < deadline; tac_sleep(1000000)) {
        for (rig_take(self); next < self->requests.count; next++) {
            if (self->requests.items[next].kind == kind) return self->requests.items[next];
        }
    }
    FAIL("no request of kind %d has come", kind);
}

static inline tac_bulletin *rig_compose(rig *self) {
    tac_bulletin *bulletin = NULL;
    tac_tick_news news = {.world = self->world, .game = &self->game, .border = self->border};
    EXPECT_OK(tac_gateway_compose(self->gateway, &news, &bulletin));
    return bulletin;
}

static inline void rig_step(rig *self) {
    EXPECT_OK(tac_world_run_tick(self->world, self->physics ? tac_physics_as_game(self->physics) : NULL,
                                 (tac_duration){1, RIG_TICK_RATE}));
}

static inline void rig_tick(rig *self, int ticks) {
    for (int i = 0; i < ticks; i++) {
        rig_step(self);
        tac_gateway_release(self->gateway, rig_compose(self));
    }
}

static inline void rig_catch_up(const rig *self, node_client *client) {
    AWAIT(client, client->world.is_synced && client->world.tick == tac_world_tick_count(self->world));
}

/* One tick, which this client then has. */
static inline void rig_show(rig *self, node_client *client) {
    rig_tick(self, 1);
    rig_catch_up(self, client);
}

/* The operator's action is a marker: once it has come, so has all that the client sent before. */
static inline void rig_hear(rig *self, node_client *client) {
    client_operate(client, TAC_OPERATE_RESUME);
    rig_await(self, TAC_REQUEST_OPERATE);
}

/* Connects a client. Returns its request, which is not yet answered. */
static inline tac_request rig_knock(rig *self, node_client *client) {
    client->keeps_events = true;
    EXPECT(client_connect(client, tac_gateway_port(self->gateway)));
    if (!client->plays) return rig_await(self, TAC_REQUEST_WATCH);
    return rig_await(self, tac_id_is_nil(client->player) ? TAC_REQUEST_JOIN : TAC_REQUEST_RESUME);
}

/* These two take a tick. The player's id is rig_id(number). */
static inline node_client *rig_play(rig *self, size_t index, uint64_t number) {
    node_client *client = &self->clients[index];
    client->plays = true;
    tac_gateway_admit(self->gateway, rig_knock(self, client).connection, rig_id(number), 0);
    rig_show(self, client);
    return client;
}

static inline node_client *rig_watch(rig *self, size_t index, tac_view_mode mode) {
    node_client *client = &self->clients[index];
    rig_knock(self, client);
    client_view(client, mode, (tac_position){0, 0, 0});
    rig_hear(self, client);
    rig_show(self, client);
    return client;
}

/* A NULL collider leaves that to first sight. */
static inline void rig_spawn(rig *self, uint64_t number, tac_position position,
                             const tac_collider_def *collider) {
    tac_entity_def def = tac_entity_def_default();
    def.id = rig_id(number);
    def.position = position;
    EXPECT_OK(collider ? tac_physics_spawn(self->physics, &def, collider, NULL)
                       : tac_entity_spawn(self->world, &def, NULL));
}

static inline tac_collider_def rig_sensor(float radius) {
    tac_collider_def collider = tac_collider_def_default();
    collider.shape = tac_shape_ball(radius);
    collider.body = TAC_BODY_KINEMATIC;
    collider.sensor = true;
    return collider;
}

static inline void rig_move(rig *self, uint64_t number, double x) {
    EXPECT_OK(tac_entity_teleport(self->world, rig_id(number), (tac_position){x, 0, 0}, NULL));
}

static inline const seen_entity *seen(const node_client *client, uint64_t number) {
    return replica_find(&client->world, rig_id(number));
}

static inline const tac_shown_event *last_event(const node_client *client) {
    EXPECT(client->world.events.count > 0);
    return &client->world.events.items[client->world.events.count - 1].event;
}

static inline tac_position at_x(double x) {
    return (tac_position){x, 0, 0};
}
