/* Any sequence of calls, between ticks and from hooks, leaves a world that runs with its events in pairs, and
 * a call that is refused changes nothing. An input is the world's settings and then the calls, CALL_SIZE
 * bytes each. */
#include "fuzz/calls/commands.h"
#include "fuzz/support/fuzzer.h"
#include "fuzz/support/soundness.h"
#include "support/error.h"

enum { MOST_CALLS = 48, MOST_ENTITIES = 16, MOST_TICKS = 60, ROLLBACK_DEPTH = 3 };

typedef enum call {
    TICK,
    SPAWN,
    SPAWN_CHARACTER,
    SPAWN_UNSEEN,
    MAKE_GEOMETRY,
    BODY,
    JOINT,
    CHARACTER,
    PLAYER,
    ASK,
    FLUSH,
    RESTORE,
    SAVE,
    ROLL_BACK,
    CALL_COUNT
} call;

typedef struct game {
    rig sim;
    tac_span calls; /* that are yet to be made */
    tac_geometry *geometries[GEOMETRY_COUNT];
    draws for_colliders;
    uint32_t calls_before_steps, calls_after_steps, ticks;
    bool may_have_unseen; /* a first sight changes the hash, even in a call that is then refused */
    tac_rollback *rollback;
    uint64_t saved_hash; /* before the latest save or restore */
    tally contacts;
} game;

static void make_calls(game *play, uint32_t count);

static void collider_for(void *user, const tac_entity *entity, tac_collider_def *collider) {
    (void)entity;
    draws from = ((game *)user)->for_colliders;
    *collider = draw_collider(&from);
}

static void on_tick(void *user, const tac_physics_tick *tick) {
    (void)tick;
    make_calls(user, ((game *)user)->calls_before_steps);
}

static void post_physics(void *user, const tac_physics_tick *tick) {
    (void)tick;
    game *play = user;
    expect_sound_events(play->sim);
    count_events(&play->contacts, play->sim);
    play->may_have_unseen = false;
    make_calls(play, play->calls_after_steps);
}

static tac_status save(void *user, tac_saver *saver) {
    const game *play = user;
    TAC_TRY(tac_saver_write(saver, &play->saved_hash, sizeof play->saved_hash));
    return tac_saver_write(saver, play->contacts.open,
                           play->contacts.open_count * sizeof *play->contacts.open);
}

static tac_status load(void *user, const void *data, size_t size) {
    game *play = user;
    memcpy(&play->saved_hash, data, sizeof play->saved_hash);
    size -= sizeof play->saved_hash;
    memcpy(play->contacts.open, (const char *)data + sizeof play->saved_hash, size);
    play->contacts.open_count = size / sizeof *play->contacts.open;
    play->may_have_unseen = true;
    return TAC_OK;
}

static tac_status run_ticks(game *play, draws *from) {
    static const tac_duration lengths[] = {{1, 60}, {1, 20},         {1, 200}, {0, 1},
                                           {1, 1},  {UINT32_MAX, 1}, {1, 0}};
    uint32_t count = draw_below(from, 16) == 1 ? MOST_TICKS / 3 : 1;
    tac_duration length = lengths[draw_below(from, TAC_COUNT_OF(lengths))];
    play->calls_before_steps = draw_below(from, 3);
    play->calls_after_steps = draw_below(from, 3);
    for (; count > 0 && play->ticks < MOST_TICKS; count--) {
        play->ticks++;
        uint64_t before = tac_world_tick_count(play->sim.world);
        tac_status status = tac_physics_run_tick(play->sim.physics, length);
        if (tac_world_tick_count(play->sim.world) == before) return status;
        if (status != TAC_OK) EXPECT_ERROR(status, TAC_ERR_ARGUMENT, "collider_for");
        play->calls_before_steps = play->calls_after_steps = 0;
    }
    return TAC_OK;
}

static tac_status spawn_drawn(game *play, call kind, draws *from) {
    if (tac_world_entity_count(play->sim.world) >= MOST_ENTITIES) return TAC_OK;
    body made = {.entity = draw_entity(from)};
    if (kind == SPAWN_UNSEEN) {
        play->for_colliders = *from;
        play->may_have_unseen = true;
        return tac_entity_spawn(play->sim.world, &made.entity, NULL);
    }
    made.collider = draw_collider(from);
    made.entity.scenery = made.collider.body == TAC_BODY_STATIC && made.entity.name;
    if (kind == SPAWN) return try_spawn(play->sim, made, NULL);
    made.collider.shape = capsule(0.4, 0.3);
    made.collider.body = TAC_BODY_KINEMATIC;
    tac_id id;
    TAC_TRY(try_spawn(play->sim, made, &id));
    if (tac_character_set(play->sim.physics, id, NULL) == TAC_OK)
        EXPECT_OK(tac_character_walk(play->sim.physics, id, made.entity.velocity));
    return TAC_OK;
}

static tac_status make_geometry(game *play, draws *from) {
    tac_geometry *made = NULL, **place = &play->geometries[draw_below(from, GEOMETRY_COUNT)];
    TAC_TRY(draw_geometry(from, &made));
    tac_geometry_release(*place);
    *place = made;
    return TAC_OK;
}

static tac_status restore_own_snapshot(game *play) {
    const tac_game *hooks = tac_physics_as_game(play->sim.physics);
    tac_snapshot *snapshot = NULL;
    tac_status status = tac_world_save(play->sim.world, hooks, &snapshot);
    if (status == TAC_ERR_BUSY) return status;
    EXPECT_OK(status);
    size_t size = 0;
    const void *bytes = tac_snapshot_bytes(snapshot, &size);
    EXPECT_OK(tac_world_restore(play->sim.world, hooks, bytes, size));
    tac_snapshot_destroy(snapshot);
    assert_int_equal(tac_physics_hash(play->sim.physics), play->saved_hash);
    return TAC_OK;
}

static tac_status roll_back(game *play, draws *from) {
    uint64_t tick = tac_rollback_tick(play->rollback, draw_below(from, ROLLBACK_DEPTH));
    TAC_TRY(tac_rollback_restore(play->rollback, tick));
    assert_int_equal(tac_physics_hash(play->sim.physics), play->saved_hash);
    return TAC_OK;
}

static tac_status make_call(game *play, call kind, draws *from) {
    switch (kind) {
    case TICK: return run_ticks(play, from);
    case MAKE_GEOMETRY: return make_geometry(play, from);
    case BODY: return command_a_body(play->sim, from);
    case JOINT: return command_a_joint(play->sim, from);
    case CHARACTER: return command_a_character(play->sim, from);
    case PLAYER: return command_a_player(play->sim, from);
    case ASK: return ask(play->sim, from);
    case FLUSH: return tac_physics_flush(play->sim.physics);
    case RESTORE: return restore_own_snapshot(play);
    case SAVE: return tac_rollback_save(play->rollback);
    case ROLL_BACK: return roll_back(play, from);
    default: return spawn_drawn(play, kind, from);
    }
}

static draws next_call(game *play) {
    draws from = {{play->calls.bytes, play->calls.size < CALL_SIZE ? play->calls.size : CALL_SIZE},
                  play->geometries};
    play->calls.bytes += from.left.size;
    play->calls.size -= from.left.size;
    return from;
}

static void make_calls(game *play, uint32_t count) {
    for (; count > 0 && play->calls.size > 0; count--) {
        draws from = next_call(play);
        call kind = draw_below(&from, CALL_COUNT);
        uint64_t before = play->saved_hash = tac_physics_hash(play->sim.physics);
        tac_status status = make_call(play, kind, &from);
        if (status == TAC_ERR_MEMORY || status == TAC_ERR_FAILED) EXPECT_OK(status);
        if ((status != TAC_OK || kind == ASK) && !play->may_have_unseen &&
            tac_physics_hash(play->sim.physics) != before)
            FAIL("a call of kind %d gave \"%s\", and changed the world", kind, tac_status_text(status));
    }
}

void fuzz_one(tac_span input) {
    if (input.size > MOST_CALLS * CALL_SIZE) return;
    game play = {.calls = input, .sim.tick_rate = 60};
    draws settings = next_call(&play);
    draw_flag(&settings); /* where a call has its kind */
    tac_physics_game hooks = tac_physics_game_default();
    hooks.user = &play;
    hooks.collider_for = collider_for;
    hooks.on_tick = on_tick;
    hooks.post_physics = post_physics;
    hooks.save = save;
    hooks.load = load;
    tac_physics_def def = draw_physics(&settings);
    def.game = &hooks;
    def.history = FUZZ_HISTORY;
    EXPECT_OK(tac_world_create(NULL, &play.sim.world));
    if (tac_physics_create(play.sim.world, &def, &play.sim.physics) == TAC_OK) {
        EXPECT_OK(tac_rollback_create(play.sim.world, tac_physics_as_game(play.sim.physics), ROLLBACK_DEPTH,
                                      &play.rollback));
        make_calls(&play, MOST_CALLS);
        (void)tac_physics_run_tick(play.sim.physics, (tac_duration){1, 60}); /* it reports any bad collider */
        expect_world_to_run(play.sim);
        assert_int_equal(play.contacts.open_count, 0);
    }
    rig_destroy(play.sim);
    for (int i = 0; i < GEOMETRY_COUNT; i++) tac_geometry_release(play.geometries[i]);
}

static void fill_call(unsigned char *bytes, call kind, random_source *chance) {
    bytes[0] = (unsigned char)kind;
    for (int i = 1; i < CALL_SIZE; i++)
        bytes[i] = random_below(chance, 4) ? (unsigned char)random_below(chance, FIRST_EXTREME) : 0;
}

/* Ticks and commands to bodies come up more often than the rest. */
static call any_call(random_source *chance) {
    uint32_t kind = random_below(chance, 2 * CALL_COUNT);
    if (kind < CALL_COUNT) return kind;
    return kind % 2 ? TICK : BODY;
}

void fuzz_make_seeds(const char *folder) {
    static const call opening[] = {TICK, MAKE_GEOMETRY, MAKE_GEOMETRY, SPAWN, SPAWN, SPAWN, SPAWN_CHARACTER};
    random_source chance = {1};
    for (int n = 0; n < 40; n++) {
        unsigned char seed[MOST_CALLS / 2][CALL_SIZE];
        for (size_t i = 0; i < TAC_COUNT_OF(seed); i++)
            fill_call(seed[i], i < TAC_COUNT_OF(opening) ? opening[i] : any_call(&chance), &chance);
        add_seed(folder, (tac_span){seed[0], sizeof seed});
    }
}

/* Keeps the calls in step: it adds or drops a whole one, or changes an argument. */
size_t fuzz_mutate(unsigned char *bytes, size_t size, size_t room, random_source *chance) {
    size_t count = size / CALL_SIZE;
    size = count * CALL_SIZE;
    unsigned char *chosen = bytes + random_below(chance, (uint32_t)count) * CALL_SIZE;
    size_t rest = (size_t)(bytes + size - chosen);
    uint32_t way = count > 1 ? random_below(chance, 8) : 0;
    if (way < 2 && count < MOST_CALLS && size + CALL_SIZE <= room) {
        memmove(chosen + CALL_SIZE, chosen, rest);
        if (way == 0) fill_call(chosen, any_call(chance), chance);
        return size + CALL_SIZE;
    }
    if (way == 2) {
        memmove(chosen, chosen + CALL_SIZE, rest - CALL_SIZE);
        return size - CALL_SIZE;
    }
    uint32_t least = way < 5 ? FIRST_EXTREME : 0, place = random_below(chance, CALL_SIZE * 3 / 4);
    if (count > 0) chosen[place] = (unsigned char)(least + random_below(chance, 256 - least));
    return size;
}
