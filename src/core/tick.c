/* One tick of a plain game: its inputs, its hook, and closing the list of changes. */
#include <string.h>

#include "core/world.h"
#include "support/sized.h"

typedef struct input_header {
    _Alignas(max_align_t) tac_id sender;
    size_t size;
} input_header;

static size_t record_size(size_t data_size) {
    size_t unit = _Alignof(input_header);
    return sizeof(input_header) + (data_size + unit - 1) / unit * unit;
}

tac_status tac_world_queue_input(tac_world *world, tac_id sender, const void *data, size_t size) {
    TAC_TRY(tac_world_check_open(world));
    if (!tac_check_data(data, size)) return TAC_ERR_ARGUMENT;
    tac_input_queue *queue = &world->queued_inputs;
    if (!TAC_RESERVE(&world->store.allocator, *queue, queue->count + record_size(size)))
        return TAC_ERR_MEMORY;

    unsigned char *record = queue->items + queue->count;
    memcpy(record, &(input_header){sender, size}, sizeof(input_header));
    if (size) memcpy(record + sizeof(input_header), data, size);
    queue->count += (uint32_t)record_size(size);
    return TAC_OK;
}

/* The queues trade places, so that a hook can queue for the next tick while it reads this one's. */
static void deliver_inputs(tac_world *world, const tac_game *game, const tac_tick *tick) {
    tac_input_queue inputs = world->queued_inputs;
    world->queued_inputs = world->delivered_inputs;
    world->queued_inputs.count = 0;
    world->delivered_inputs = inputs;

    input_header header;
    for (size_t at = 0; game->on_input && at < inputs.count; at += record_size(header.size)) {
        memcpy(&header, inputs.items + at, sizeof header);
        tac_input input = {header.sender, inputs.items + at + sizeof header, header.size, 0};
        game->on_input(game->user, tick, &input);
    }
}

bool tac_check_game(const tac_game *given, tac_game *game) {
    *game = tac_game_default();
    return !given || tac_def_take(game, sizeof *game, given, "game");
}

static tac_status take_report(tac_world *world) {
    tac_status status = world->reported;
    world->reported = TAC_OK;
    return status == TAC_OK ? TAC_OK : tac_fail(status, "%s", world->report);
}

tac_status tac_world_run_tick(tac_world *world, const tac_game *game, tac_duration elapsed) {
    TAC_TRY(tac_world_check_open(world));
    if (world->ticking) return tac_fail(TAC_ERR_BUSY, "a hook cannot run a tick of its own world");
    if (elapsed.per_second == 0) return tac_fail(TAC_ERR_ARGUMENT, "elapsed.per_second: must not be 0");
    tac_game taken;
    if (!tac_check_game(game, &taken)) return TAC_ERR_ARGUMENT;
    if (world->simulation.self && taken.user != world->simulation.self) {
        return tac_fail(TAC_ERR_ARGUMENT, "game: a world with physics runs the game of tac_physics_as_game");
    }

    tac_tick tick = {world, world->tick_count + 1, elapsed};
    world->ticking = true;
    deliver_inputs(world, &taken, &tick);
    if (taken.on_tick) taken.on_tick(taken.user, &tick);
    world->ticking = false;
    world->tick_count++;
    tac_store_finish_tick(&world->store);
    return take_report(world);
}
