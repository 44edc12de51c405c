/* Making physics, attaching it to a world, and freeing it. */
#include "physics/physics.h"

#include <tactus/limits.h>

#include "physics/bodies/sight.h"
#include "physics/bodies/world_bounds.h"
#include "physics/commands/apply.h"
#include "physics/display/display.h"
#include "physics/snapshot/snapshot.h"
#include "physics/transfer/geometries.h"
#include "support/error.h"
#include "support/float_mode.h"
#include "support/sized.h"

void tac_physics_def_init(tac_physics_def *def, size_t size) {
    static const tac_physics_def defaults = {
        .gravity = {0, -9.81F, 0}, .step_rate = 60, .default_radius = 0.5F, .sleep = true};
    tac_def_give(def, size, &defaults, sizeof defaults);
}

static bool check_def(const tac_physics_def *given, tac_physics_def *def) {
    *def = tac_physics_def_default();
    if (given && !TAC_DEF_TAKE(def, given, "def")) return false;
    if (def->shell_gate > TAC_GATE_MARGIN) {
        tac_fail(TAC_ERR_ARGUMENT, "shell_gate: must be exact or margin");
        return false;
    }
    if (def->max_steps_per_tick == 0) def->max_steps_per_tick = def->step_rate;
    return tac_check_vec3(def->gravity, TAC_MAX_GRAVITY, "gravity") &&
           tac_check_range(def->step_rate, 1, TAC_MAX_RATE, "step_rate") &&
           tac_check_range(def->default_radius, TAC_MIN_SIZE / 2, TAC_MAX_SIZE / 2, "default_radius") &&
           tac_check_range(def->lod_radius, 0, TAC_MAX_LOD_RADIUS, "lod_radius") &&
           tac_check_range(def->history, 0, TAC_MAX_HISTORY, "history") && tac_check_world_bounds(def);
}

/* Makes room for more slots in everything that a command may add to. */
static bool reserve_slots(tac_physics *physics, size_t more) {
    const tac_allocator *allocator = physics->allocator;
    size_t slots = (size_t)physics->store->slot_count + more;
    return tac_bodies_reserve(&physics->bodies, allocator, slots) &&
           TAC_RESERVE(allocator, physics->timers, slots) &&
           tac_awake_reserve(&physics->awake, allocator, slots) &&
           TAC_RESERVE(allocator, physics->broadphase.misplaced, slots) &&
           tac_culling_reserve(&physics->culling, allocator, slots) && tac_history_reserve(physics, slots);
}

static bool reserve(void *self, uint32_t more) {
    return reserve_slots(self, more);
}

static float history_reach(void *self) {
    return (float)((const tac_physics *)self)->settings.history;
}

static void destroy(void *self) {
    tac_physics *physics = self;
    const tac_allocator *allocator = physics->allocator;
    tac_bodies_release(&physics->bodies, allocator);
    TAC_RELEASE(allocator, physics->timers);
    tac_awake_release(&physics->awake, allocator);
    tac_solver_release(&physics->solver, allocator);
    tac_broadphase_release(&physics->broadphase, allocator);
    tac_culling_release(&physics->culling, allocator);
    tac_pairs_release(&physics->pairs, allocator);
    tac_manifolds_release(&physics->manifolds, allocator);
    tac_joints_release(&physics->joints, allocator);
    tac_characters_release(&physics->characters, allocator);
    tac_events_release(&physics->events, allocator);
    tac_history_release(physics);
    tac_stock_release(physics);
    tac_crew_release(&physics->crew);
    tac_release(allocator, physics, sizeof *physics);
}

static tac_status set_up(tac_physics *physics, const tac_physics_def *def) {
    physics->solver.kernels = tac_kernels_select(def->simd);
    if (!physics->solver.kernels || !tac_games_init(physics, def)) return TAC_ERR_ARGUMENT;
    physics->settings = *def;
    physics->settings.game = NULL;
    physics->settings.plain_game = NULL;
    physics->settings.simd = NULL;
    physics->settings.workers = NULL;
    physics->schedule = (tac_schedule){.tick = tac_world_tick_count(physics->world) + 1,
                                       .step_seconds = (float)(1.0 / def->step_rate),
                                       .leftover.per_second = 1};
    physics->pairs.first_free = TAC_NONE;
    physics->broadphase.swell = 1;
    physics->culling.radius = def->lod_radius;
    physics->gate.margin_decides = def->shell_gate == TAC_GATE_MARGIN;
    if (!reserve_slots(physics, TAC_WALL_COUNT) || !tac_store_reserve(physics->store, TAC_WALL_COUNT) ||
        !tac_manifolds_init(&physics->manifolds, physics->allocator) ||
        !tac_crew_init(&physics->crew, physics, def->workers))
        return TAC_ERR_MEMORY;
    tac_bodies_init(&physics->bodies);
    tac_awake_init(&physics->awake);

    for (uint32_t slot = 0; slot < physics->store->slot_count; slot++)
        tac_sight_expect(physics, entity_at(physics, slot));
    tac_simulation simulation = {.self = physics,
                                 .reserve = reserve,
                                 .spawned = tac_sight_expect,
                                 .apply = tac_apply,
                                 .save = tac_snapshot_save,
                                 .stage = tac_snapshot_stage,
                                 .trade = tac_snapshot_trade,
                                 .rollback = &TAC_PHYSICS_ROLLBACK,
                                 .destroy = destroy,
                                 .display = &tac_physics_display,
                                 .history_reach = history_reach};
    tac_transfer_fill_in(&simulation);
    TAC_TRY(tac_world_attach(physics->world, &simulation));
    if (!tac_world_is_staged(physics->world)) tac_world_bounds_build_walls(physics);
    return TAC_OK;
}

tac_status tac_physics_create(tac_world *world, const tac_physics_def *def, tac_physics **physics) {
    if (!tac_check_given(physics, "physics")) return TAC_ERR_ARGUMENT;
    *physics = NULL;
    TAC_TRY(tac_world_check_open(world));
    tac_physics_def taken;
    if (!check_def(def, &taken)) return TAC_ERR_ARGUMENT;

    tac_store *store = tac_world_store(world);
    tac_physics *made = tac_allocate(&store->allocator, sizeof *made);
    if (!made) return TAC_ERR_MEMORY;
    made->world = world;
    made->store = store;
    made->allocator = &store->allocator;

    tac_float_mode mode = tac_float_mode_enter();
    tac_status status = set_up(made, &taken);
    tac_float_mode_leave(mode);
    if (status == TAC_OK) {
        *physics = made;
    } else {
        destroy(made);
    }
    return status;
}

tac_world *tac_physics_world(const tac_physics *physics) {
    return physics ? physics->world : NULL;
}

tac_status tac_physics_check_open(const tac_physics *physics) {
    return tac_check_given(physics, "physics") ? tac_world_check_open(physics->world) : TAC_ERR_ARGUMENT;
}
