/* One tick of a plain game: its inputs, its hook, and closing the list of changes. */
#include <tactus/game.h>

#include "core/world.h"
#include "support/sized.h"

void tac_game_init(tac_game *game, size_t size) {
    tac_def_give(game, size, &(tac_game){0}, sizeof *game);
}

bool tac_check_game(const tac_game *given, tac_game *game) {
    *game = tac_game_default();
    return !given || tac_def_take(game, sizeof *game, given, "game");
}

tac_status tac_game_fail(tac_status status, const char *message) {
    return tac_fail(status, "%s", message ? message : tac_status_text(status));
}

void tac_world_fail_tick(tac_world *world, tac_status status, const char *message) {
    if (world && status != TAC_OK) tac_world_report(world, tac_game_fail(status, message));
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
    tac_players_deliver(world, &taken, &tick);
    if (taken.on_tick && !world->failed) taken.on_tick(taken.user, &tick);
    world->ticking = false;
    world->tick_count++;
    tac_store_finish_tick(&world->store);
    tac_players_finish_tick(&world->players);
    return take_report(world);
}
