/* Whichever allocation of the gateway fails, on either thread, a client that reconnects is shown the world.
 */
#include "heap/support/heap.h"
#include "node/support/rig.h"

enum { PLAYER = 1, THINGS = 12 };

static const char MESSAGE[] = "hello";

static uint64_t last_input; /* that has been applied */

static void answer_requests(rig *self) {
    size_t count = 0;
    const tac_request *requests = tac_gateway_take(self->gateway, &count);
    for (size_t i = 0; i < count; i++) {
        const tac_request *request = &requests[i];
        if (request->kind == TAC_REQUEST_JOIN || request->kind == TAC_REQUEST_RESUME)
            tac_gateway_admit(self->gateway, request->connection, rig_id(PLAYER), last_input);
        if (request->kind != TAC_REQUEST_INPUT) continue;
        last_input = request->number;
        tac_gateway_tell(self->gateway, rig_id(PLAYER), request->data);
        tac_gateway_acknowledge(self->gateway, rig_id(PLAYER), request->number);
    }
}

static void publish(rig *self) {
    SPARED(rig_step(self));
    tac_bulletin *bulletin = NULL;
    tac_tick_news news = {.world = self->world, .game = &self->game};
    if (SUCCEEDS(tac_gateway_compose(self->gateway, &news, &bulletin)))
        tac_gateway_release(self->gateway, bulletin);
}

static void attend(rig *self, node_client *client) {
    if (!client->socket.is_open) {
        EXPECT(heap_has_refused());
        (void)client_connect(client, tac_gateway_port(self->gateway));
    }
    client_pump(client, 1);
    assert_string_equal(client->fault, "");
}

/* Ticks until the client has all that has happened so far, and its inputs are done with. */
static void catch_up(rig *self, node_client *client) {
    uint64_t tick = tac_world_tick_count(self->world) + 1, deadline = await_deadline();
    while (!client->socket.is_open || !client->world.is_synced || client->world.tick < tick ||
           client->acknowledged_input < client->last_input) {
        EXPECT(tac_clock_now() < deadline);
        answer_requests(self);
        publish(self);
        SPARED(attend(self, client));
    }
}

/* Sensors that overlap, of which the last has a geometry. */
static void spawn_things(rig *self) {
    static const tac_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    tac_geometry *hull = NULL;
    EXPECT_OK(tac_geometry_create_hull(NULL, points, TAC_COUNT_OF(points), &hull));
    tac_collider_def collider = rig_sensor(0.6F);
    for (uint64_t number = PLAYER; number <= THINGS; number++) {
        if (number == THINGS) collider.shape = tac_shape_of(hull);
        rig_spawn(self, number, at_x((double)number), &collider);
        EXPECT_OK(tac_entity_set_data(self->world, rig_id(number), MESSAGE, sizeof MESSAGE));
    }
    tac_geometry_release(hull);
}

static void change_things(rig *self, node_client *client) {
    EXPECT_OK(tac_entity_despawn(self->world, rig_id(2)));
    rig_move(self, 3, 20);
    rig_move(self, 4, 10 * RIG_VIEW_RADIUS);
    (void)client_send_input(client, MESSAGE, sizeof MESSAGE);
}

static void show_a_world(rig *self, node_client *client) {
    SPARED((void)client_connect(client, tac_gateway_port(self->gateway)));
    catch_up(self, client);
    SPARED(spawn_things(self));
    catch_up(self, client);
    for (uint64_t number = PLAYER; number <= THINGS; number++) EXPECT(seen(client, number));
    SPARED(change_things(self, client));
    catch_up(self, client);
    EXPECT(!seen(client, 2) && seen(client, 3) && !seen(client, 4) && seen(client, THINGS));
}

/* A view is lost with its connection, so it is asked for until it has come. */
static void show_everything(rig *self, node_client *client) {
    for (uint64_t deadline = await_deadline(); !seen(client, 4);) {
        EXPECT(tac_clock_now() < deadline);
        SPARED(client_view(client, TAC_VIEW_WHOLE_WORLD, at_x(0)));
        catch_up(self, client);
    }
}

static void dismiss(rig *self, node_client *client) {
    tac_gateway_dismiss(self->gateway, rig_id(PLAYER), TAC_GOODBYE_REFUSED, MESSAGE);
    publish(self);
    SPARED(AWAIT(client, !client->socket.is_open));
    EXPECT(client->goodbye == TAC_GOODBYE_REFUSED || heap_has_refused());
}

static void serve(void) {
    last_input = 0;
    rig self = {.game = tac_game_default(), .clients[0].plays = true};
    SPARED(EXPECT_OK(tac_world_create(NULL, &self.world)));
    SPARED(EXPECT_OK(tac_physics_create(self.world, NULL, &self.physics)));
    tac_gateway_def def = {.view_radius = RIG_VIEW_RADIUS, .title = "yard", .origins = "http://localhost"};
    if (SUCCEEDS(tac_gateway_create(&def, &self.gateway))) {
        show_a_world(&self, &self.clients[0]);
        show_everything(&self, &self.clients[0]);
        dismiss(&self, &self.clients[0]);
    }
    rig_close(&self);
}

TEST(each_allocation_of_the_gateway_and_of_replication_can_fail) {
    EXPECT(refuse_each_heap_allocation(serve) > 40);
}
