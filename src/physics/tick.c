#include <tactus/events.h>

#include "physics/bodies/world_bounds.h"
#include "physics/commands/pushes.h"
#include "physics/physics.h"
#include "physics/step.h"
#include "support/error.h"
#include "support/float_mode.h"
#include "support/sized.h"

static uint64_t greatest_common_divisor(uint64_t a, uint64_t b) {
    while (b != 0) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* Adds time to the accumulator and takes out the whole steps. It is exact as long as the durations have a
 * common unit of at least 2^-32 steps; if not, the old leftover is rounded down to the new unit. */
static uint64_t spend(tac_duration *leftover, tac_duration elapsed, uint32_t step_rate) {
    uint64_t scaled = (uint64_t)elapsed.count * step_rate;
    uint64_t steps = scaled / elapsed.per_second;

    uint64_t unit = leftover->per_second / greatest_common_divisor(leftover->per_second, elapsed.per_second) *
                    elapsed.per_second;
    if (unit > UINT32_MAX) unit = elapsed.per_second;
    uint64_t parts = leftover->count * unit / leftover->per_second +
                     scaled % elapsed.per_second * (unit / elapsed.per_second);

    uint64_t common = greatest_common_divisor(parts % unit, unit);
    *leftover = (tac_duration){(uint32_t)(parts % unit / common), (uint32_t)(unit / common)};
    return steps + parts / unit;
}

static uint32_t steps_due(tac_physics *physics, tac_duration elapsed) {
    uint64_t steps = spend(&physics->schedule.leftover, elapsed, physics->settings.step_rate);
    if (steps <= physics->settings.max_steps_per_tick) return (uint32_t)steps;
    physics->schedule.dropped_steps += steps - physics->settings.max_steps_per_tick;
    return physics->settings.max_steps_per_tick;
}

static bool simulate(tac_physics *physics, tac_duration elapsed) {
    tac_schedule *schedule = &physics->schedule;
    if (!tac_step_after_commands(physics)) return false;

    uint32_t steps = steps_due(physics, elapsed);
    tac_forces_gather(physics, elapsed);
    if (steps > 0) {
        schedule->step_count = steps;
        for (schedule->steps_done = 0; schedule->steps_done < steps; schedule->steps_done++) {
            if (!tac_step(physics)) return false;
        }
        tac_forces_clear(physics);
    }
    schedule->own_time = 1;
    if (!tac_world_bounds_enforce(physics)) return false;
    schedule->own_time = 0;
    if (!tac_history_end_tick(physics)) return false;
    tac_profile_lap(&physics->profile, TAC_STAGE_COMMANDS);

    if (!tac_events_publish(&physics->events, physics->allocator)) return false;
    tac_profile_lap(&physics->profile, TAC_STAGE_EVENTS);
    tac_profile_close_counts(physics, steps);
    schedule->tick++;
    schedule->order = 0;
    return true;
}

static tac_physics_tick aware_tick(tac_physics *physics, const tac_tick *tick) {
    return (tac_physics_tick){tick->world, physics, tick->number, tick->elapsed,
                              tac_physics_event_count(physics)};
}

/* Does no harm if it has been done for this tick already. */
static void begin_tick(tac_physics *physics) {
    tac_float_mode mode = tac_float_mode_enter();
    tac_history_begin_tick(physics);
    tac_timers_fire(physics);
    tac_float_mode_leave(mode);
}

/* After a tick, queries may run on several threads, so none may have to catch up with a command (Q1). */
static void ready_for_queries(tac_physics *physics) {
    tac_float_mode mode = tac_float_mode_enter();
    if (!tac_step_before_query(physics)) tac_world_fail(physics->world);
    tac_float_mode_leave(mode);
    tac_profile_lap(&physics->profile, TAC_STAGE_COMMANDS);
}

static void on_input(void *user, const tac_tick *tick, const tac_input *input) {
    tac_physics *physics = user;
    const tac_games *games = &physics->games;
    begin_tick(physics);
    tac_physics_tick aware = aware_tick(physics, tick);
    if (games->plain.on_input) games->plain.on_input(games->plain.user, tick, input);
    if (games->aware.on_input) games->aware.on_input(games->aware.user, &aware, input);
}

static void on_tick(void *user, const tac_tick *tick) {
    tac_physics *physics = user;
    const tac_games *games = &physics->games;
    tac_profile_begin(&physics->profile, physics->settings.profile);
    begin_tick(physics);

    tac_physics_tick aware = aware_tick(physics, tick);
    if (games->plain.on_tick) games->plain.on_tick(games->plain.user, tick);
    if (games->aware.on_tick) games->aware.on_tick(games->aware.user, &aware);
    tac_profile_lap(&physics->profile, TAC_STAGE_GAME);

    tac_float_mode mode = tac_float_mode_enter();
    bool finished = simulate(physics, tick->elapsed);
    tac_crew_dismiss(&physics->crew);
    tac_float_mode_leave(mode);
    if (!finished) {
        tac_world_fail(physics->world);
        return;
    }

    aware = aware_tick(physics, tick);
    if (games->aware.post_physics) games->aware.post_physics(games->aware.user, &aware);
    tac_profile_lap(&physics->profile, TAC_STAGE_GAME);
    ready_for_queries(physics);
    tac_profile_close_times(&physics->profile);
}

static bool on_join(void *user, const tac_tick *tick, const tac_join *join) {
    tac_physics *physics = user;
    const tac_games *games = &physics->games;
    begin_tick(physics);
    tac_physics_tick aware = aware_tick(physics, tick);
    if (games->plain.on_join) return games->plain.on_join(games->plain.user, tick, join);
    return !games->aware.on_join || games->aware.on_join(games->aware.user, &aware, join);
}

static void on_leave(void *user, const tac_tick *tick, tac_id player) {
    tac_physics *physics = user;
    const tac_games *games = &physics->games;
    begin_tick(physics);
    tac_physics_tick aware = aware_tick(physics, tick);
    if (games->plain.on_leave) games->plain.on_leave(games->plain.user, tick, player);
    if (games->aware.on_leave) games->aware.on_leave(games->aware.user, &aware, player);
}

static tac_visibility visibility(void *user, tac_id player, const tac_entity *entity) {
    const tac_games *games = &((const tac_physics *)user)->games;
    if (games->plain.visibility) return games->plain.visibility(games->plain.user, player, entity);
    return games->aware.visibility(games->aware.user, player, entity);
}

static tac_status save(void *user, tac_saver *saver) {
    const tac_games *games = &((const tac_physics *)user)->games;
    if (games->plain.save) return games->plain.save(games->plain.user, saver);
    return games->aware.save ? games->aware.save(games->aware.user, saver) : TAC_OK;
}

static tac_status load(void *user, const void *data, size_t size) {
    const tac_games *games = &((const tac_physics *)user)->games;
    if (games->plain.load) return games->plain.load(games->plain.user, data, size);
    return games->aware.load ? games->aware.load(games->aware.user, data, size) : TAC_OK;
}

void tac_physics_game_init(tac_physics_game *game, size_t size) {
    tac_def_give(game, size, &(tac_physics_game){0}, sizeof *game);
}

bool tac_games_init(tac_physics *physics, const tac_physics_def *def) {
    tac_games *games = &physics->games;
    *games = (tac_games){
        .outer = {sizeof(tac_game), physics, on_input, on_tick, on_join, on_leave, NULL, save, load},
        .plain = tac_game_default(),
        .aware = tac_physics_game_default()};
    if (def->game && def->plain_game) {
        tac_fail(TAC_ERR_ARGUMENT, "plain_game: must be NULL if `game` is given");
        return false;
    }
    if (def->plain_game && !tac_def_take(&games->plain, sizeof games->plain, def->plain_game, "plain_game"))
        return false;
    if (def->game && !tac_def_take(&games->aware, sizeof games->aware, def->game, "game")) return false;
    /* A node asks this of all that each viewer is near, in every tick, unless there is none to ask. */
    if (games->plain.visibility || games->aware.visibility) games->outer.visibility = visibility;
    return true;
}

const tac_game *tac_physics_as_game(const tac_physics *physics) {
    return physics ? &physics->games.outer : NULL;
}

tac_status tac_physics_run_tick(tac_physics *physics, tac_duration elapsed) {
    TAC_TRY(tac_physics_check_open(physics));
    return tac_world_run_tick(physics->world, &physics->games.outer, elapsed);
}

tac_status tac_physics_flush(tac_physics *physics) {
    TAC_TRY(tac_physics_check_open(physics));
    tac_float_mode mode = tac_float_mode_enter();
    bool finished = tac_step_flush(physics);
    tac_float_mode_leave(mode);
    return finished ? TAC_OK : TAC_ERR_MEMORY;
}
