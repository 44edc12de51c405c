#include "swarm.h"

#include <stdio.h>
#include <stdlib.h>
#include <tactus/loop.h>

#include "node/gateway/clients.h"
#include "plan.h"
#include "support/pace.h"

enum { MOST_KNOCKING = 64, REST = 2000000 /* nanoseconds, in which frames gather for one poll */ };

static const uint64_t INPUT_PERIOD = TAC_NANOSECONDS / TICK_RATE;
static const float FULL_TURN = 6.2831853F;

static void note_record(node_client *client, unsigned type, tac_span fields) {
    (void)fields;
    swarm *all = client->user;
    if (type == TAC_SERVER_ADMITTED) all->counts.joins++;
    if (type == TAC_SERVER_SYNC) {
        all->counts.syncs++;
        all->counts.others_seen += client->world.entities.count - 2; /* not the floor, nor itself */
    }
    if (type != TAC_SERVER_TICK || client->world.tick <= all->last_timed_tick) return;
    all->last_timed_tick = client->world.tick;
    if (!TAC_APPEND(TAC_HEAP, all->tick_ms, (double)client->world.work_us / 1000))
        give_up(all->node, "out of memory", "");
}

void swarm_init(swarm *all, node_process node, uint32_t size, uint64_t seed) {
    *all = (swarm){.node = node, .size = size, .random = {seed}};
    all->walkers = calloc(size, sizeof *all->walkers);
    all->sockets = calloc(size, sizeof *all->sockets);
    if (!all->walkers || !all->sockets) give_up(node, "out of memory", "");
    for (uint32_t i = 0; i < size; i++) {
        walker *one = &all->walkers[i];
        snprintf(one->name, sizeof one->name, "walker %u", i);
        one->client = (node_client){.plays = true,
                                    .token = one->name,
                                    .acks_with_inputs = true,
                                    .on_record = note_record,
                                    .user = all};
        one->yaw = random_between(&all->random, 0, FULL_TURN);
        one->next_input = tac_clock_now() + random_below(&all->random, (uint32_t)INPUT_PERIOD);
    }
}

void swarm_release(swarm *all) {
    for (uint32_t i = 0; i < all->size; i++) client_release(&all->walkers[i].client);
    free(all->walkers);
    free(all->sockets);
    TAC_RELEASE(TAC_HEAP, all->tick_ms);
}

static void steer(swarm *all, walker *one, uint64_t now) {
    if (now < one->next_input) return;
    one->next_input += ((now - one->next_input) / INPUT_PERIOD + 1) * INPUT_PERIOD;
    if (!one->client.is_admitted) return;
    one->yaw = fmodf(one->yaw + random_between(&all->random, -0.3F, 0.3F), FULL_TURN);
    const float axes[] = {1, 0, one->yaw, 0};
    tac_fields controls = {0};
    for (size_t i = 0; i < TAC_COUNT_OF(axes); i++) tac_put_f32(&controls, axes[i]);
    put_number(&controls, 0, sizeof(uint32_t));
    all->counts.inputs += client_send_input(&one->client, controls.bytes, controls.size);
}

static void enter(swarm *all, walker *one) {
    if (!client_enter(&one->client))
        give_up(all->node, "the node did not upgrade the connection of ", one->name);
    one->is_knocking = false;
    one->last_bytes = 0;
    all->knocking--;
}

static void hear(swarm *all, walker *one) {
    node_client *client = &one->client;
    bool is_open = client_pump(client, 0);
    all->counts.bytes += client->socket.bytes_received - one->last_bytes;
    one->last_bytes = client->socket.bytes_received;
    if (*client->fault) give_up(all->node, "the node broke the protocol: ", client->fault);
    if (is_open) return;
    if (client->goodbye != TAC_GOODBYE_TOO_SLOW && client->goodbye != TAC_GOODBYE_NONE)
        give_up(all->node, "the node sent a player away as ", tac_goodbye_name(client->goodbye));
    all->counts.drops++;
    client_release(client);
}

uint32_t swarm_step(swarm *all) {
    uint32_t playing = 0;
    uint64_t now = tac_clock_now();
    for (uint32_t i = 0; i < all->size; i++) {
        walker *one = &all->walkers[i];
        if (!one->client.socket.is_open && all->knocking < MOST_KNOCKING) {
            if (!client_knock(&one->client, all->node.port)) give_up(all->node, "cannot connect ", one->name);
            one->is_knocking = true;
            all->knocking++;
        }
        steer(all, one, now);
        playing += one->client.is_admitted;
        all->sockets[i] =
            (struct pollfd){one->client.socket.is_open ? one->client.socket.descriptor : -1, POLLIN, 0};
    }
    tac_sleep(REST);
    poll(all->sockets, all->size, 0);
    for (uint32_t i = 0; i < all->size; i++) {
        if (all->sockets[i].revents) (all->walkers[i].is_knocking ? enter : hear)(all, &all->walkers[i]);
    }
    return playing;
}

void swarm_churn(swarm *all) {
    enum { LEAVES, VANISHES, RESUMES, WAY_COUNT };
    node_client *client = &all->walkers[random_below(&all->random, all->size)].client;
    uint32_t way = random_below(&all->random, WAY_COUNT);
    if (!client->is_admitted) return;
    if (way == LEAVES) client_send_record(client, TAC_CLIENT_LEAVE, (tac_span){0});
    client_disconnect(client);
    if (way != RESUMES) client_release(client);
}
