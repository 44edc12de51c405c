/* The order of a tick, first sight, and the three kinds of game (T1, T3, T6, E1). */
#include "physics/support/rig.h"

#include <string.h>

enum { COIN = 1, BROKEN = 2 };

/* A game that writes down what it is told. */
typedef struct witness {
    rig sim;
    char calls[64]; /* A letter for each hook that ran. */
    float radius;
    size_t seen_before[8], seen_after[8]; /* Events, by the tick's number. */
    void (*during_on_tick)(struct witness *game, uint64_t number);
    void (*during_post_physics)(struct witness *game, uint64_t number);
    void (*during_collider_for)(struct witness *game);
} witness;

static void note(witness *game, char letter) {
    size_t length = strlen(game->calls);
    EXPECT(length + 1 < sizeof game->calls);
    game->calls[length] = letter;
}

static void collider_for(void *user, const tac_entity *entity, tac_collider_def *collider) {
    witness *game = user;
    note(game, 'c');
    collider->shape = ball(tac_entity_tag(entity) == BROKEN ? -1 : game->radius);
    collider->sensor = true;
    if (tac_entity_tag(entity) == COIN) collider->body = TAC_BODY_STATIC;
    if (game->during_collider_for) game->during_collider_for(game);
}

static void on_input(void *user, const tac_physics_tick *now, const tac_input *input) {
    (void)now;
    note(user, *(const char *)input->data);
}

static void on_tick(void *user, const tac_physics_tick *now) {
    witness *game = user;
    note(game, 't');
    game->seen_before[now->number % 8] = now->event_count;
    if (game->during_on_tick) game->during_on_tick(game, now->number);
}

static void post_physics(void *user, const tac_physics_tick *now) {
    witness *game = user;
    note(game, 'p');
    game->seen_after[now->number % 8] = now->event_count;
    if (game->during_post_physics) game->during_post_physics(game, now->number);
}

static rig begin(witness *game) {
    tac_physics_game hooks = {.size = sizeof hooks,
                              .user = game,
                              .collider_for = collider_for,
                              .on_input = on_input,
                              .on_tick = on_tick,
                              .post_physics = post_physics};
    tac_physics_def def = weightless_def();
    def.game = &hooks;
    game->radius = 1;
    game->sim = rig_from(def);
    return game->sim;
}

static tac_id spawn_bare(tac_world *world, uint64_t number, double x, uint32_t tag) {
    tac_entity_def def = tac_entity_def_default();
    def.id = numbered(number);
    def.position.x = x;
    def.tag = tag;
    EXPECT_OK(tac_entity_spawn(world, &def, NULL));
    return def.id;
}

static void launch_in_tick_one(witness *game, uint64_t number) {
    if (number == 1) spawn_bare(game->sim.world, 1, 0, 0);
    if (number == 2) set_velocity(game->sim, numbered(1), vec(60, 0, 0));
}

static void expect_a_metre_a_tick(witness *game, uint64_t number) {
    EXPECT_NEAR(position_of(game->sim, numbered(1)).x, number - 1, 1e-5);
}

/* T1 */
TEST(a_tick_runs_inputs_the_game_first_sight_the_steps_and_post_physics) {
    witness game = {.during_on_tick = launch_in_tick_one, .during_post_physics = expect_a_metre_a_tick};
    rig sim = begin(&game);
    EXPECT_OK(tac_world_queue_input(sim.world, numbered(9), "1", 1));
    EXPECT_OK(tac_world_queue_input(sim.world, numbered(9), "2", 1));
    ticks(sim, 2);
    assert_string_equal(game.calls, "12tcptp");
    rig_destroy(sim);
}

/* T1: removals come before first sight. */
TEST(an_entity_that_is_gone_before_the_tick_is_never_seen) {
    witness game = {0};
    rig sim = begin(&game);
    EXPECT_OK(tac_entity_despawn(sim.world, spawn_bare(sim.world, 1, 0, 0)));
    tick(sim);
    assert_string_equal(game.calls, "tp");
    rig_destroy(sim);
}

/* T3 */
TEST(collider_for_is_honoured_once_and_a_change_of_mind_is_ignored) {
    witness game = {0};
    rig sim = begin(&game);
    game.radius = 2;
    tac_id coin = spawn_bare(sim.world, 1, 0, COIN), hero = spawn_bare(sim.world, 2, 3.9, 0);
    EXPECT_ONLY_START(tick(sim), coin, hero);

    game.radius = 0.1F;
    EXPECT_OK(tac_entity_set_tag(sim.world, hero, COIN));
    EXPECT_NO_EVENTS(ticks(sim, 2));

    assert_string_equal(game.calls, "tccptptp");
    EXPECT_NEAR(collider_of(sim, hero).shape.radius, 2, 0);
    assert_int_equal(collider_of(sim, hero).body, TAC_BODY_DYNAMIC);
    rig_destroy(sim);
}

/* T3 */
TEST(a_respawn_within_one_tick_is_a_new_first_sight) {
    witness game = {0};
    rig sim = begin(&game);
    tac_id id = spawn_bare(sim.world, 1, 0, 0);
    tick(sim);
    game.radius = 3;
    EXPECT_OK(tac_entity_despawn(sim.world, id));
    spawn_bare(sim.world, 1, 0, 0);
    tick(sim);
    assert_string_equal(game.calls, "tcptcp");
    EXPECT_NEAR(collider_of(sim, id).shape.radius, 3, 0);
    rig_destroy(sim);
}

/* T3 */
TEST(a_command_a_query_or_a_flush_brings_first_sight_forward) {
    witness game = {0};
    rig sim = begin(&game);
    EXPECT_OK(tac_physics_set_filter(sim.physics, spawn_bare(sim.world, 1, 0, 0), 2, 2));
    assert_string_equal(game.calls, "c");
    spawn_bare(sim.world, 2, 10, 0);
    assert_int_equal(overlap(sim, query_for(ball(0.1), at(11, 0, 0))).count, 1);
    spawn_bare(sim.world, 3, 20, 0);
    EXPECT_OK(tac_physics_flush(sim.physics));
    spawn(sim, dynamic_solid(cube(1), at(30, 0, 0)));
    tick(sim);
    assert_string_equal(game.calls, "ccctp");
    rig_destroy(sim);
}

/* T3 */
TEST(entities_older_than_physics_become_balls_of_the_default_radius) {
    rig sim = {.tick_rate = 60};
    EXPECT_OK(tac_world_create(NULL, &sim.world));
    tac_id first = spawn_bare(sim.world, 1, 0, 0), second = spawn_bare(sim.world, 2, 3.9, 0);
    EXPECT_OK(tac_world_run_tick(sim.world, NULL, (tac_duration){1, 60}));
    tac_physics_def def = weightless_def();
    def.default_radius = 2;
    EXPECT_OK(tac_physics_create(sim.world, &def, &sim.physics));
    EXPECT_ONLY_START(tick(sim), first, second);
    assert_int_equal(collider_of(sim, first).shape.type, TAC_SHAPE_BALL);
    rig_destroy(sim);
}

TEST(a_bad_collider_from_the_hook_is_reported_and_touches_nothing) {
    witness game = {0};
    rig sim = begin(&game);
    tac_id broken = spawn_bare(sim.world, 1, 0, BROKEN);
    tac_id coin = spawn_bare(sim.world, 2, 0, COIN), hero = spawn_bare(sim.world, 3, 0.5, 0);

    EXPECT_ERROR(tac_physics_run_tick(sim.physics, (tac_duration){1, 60}), TAC_ERR_ARGUMENT, "shape.radius");

    assert_int_equal(tac_world_tick_count(sim.world), 1);
    EXPECT(tac_id_equal(only_contact(sim, hero).other, coin));
    tac_collider_def stand_in = collider_of(sim, broken);
    EXPECT(!stand_in.enabled && stand_in.body == TAC_BODY_STATIC && stand_in.shape.radius == 0.5F);
    EXPECT_NO_EVENTS(tick(sim));
    rig_destroy(sim);
}

/* E1 */
TEST(tick_one_sees_nothing_and_tick_two_sees_its_contact) {
    witness game = {0};
    rig sim = begin(&game);
    spawn_bare(sim.world, 1, 0, COIN);
    spawn_bare(sim.world, 2, 1, 0);
    ticks(sim, 3);
    assert_memory_equal(game.seen_before + 1, ((size_t[]){0, 1, 0}), 3 * sizeof(size_t));
    assert_memory_equal(game.seen_after + 1, ((size_t[]){1, 0, 0}), 3 * sizeof(size_t));
    rig_destroy(sim);
}

/* Despawns entity 1 and spawns a crowd, under the feet of the event list. */
static void replace_the_coin(witness *game, uint64_t number) {
    (void)number;
    const tac_event *event = tac_physics_event(game->sim.physics, 0);
    if (!event || event->kind != TAC_EVENT_START) return;
    EXPECT_OK(tac_entity_despawn(game->sim.world, event->a->id));
    for (int i = 0; i < 500; i++) spawn(game->sim, static_sensor(ball(1), at(10 + i, 0, 0)));
    assert_int_equal(tac_physics_event_count(game->sim.physics), 1);
    assert_ptr_equal(tac_physics_event(game->sim.physics, 0), event);
    EXPECT(event->a->tag == COIN && tac_id_equal(event->a->id, numbered(1)));
}

/* E1 */
TEST(a_command_from_either_hook_leaves_the_list_alone_and_stops_in_tick_two) {
    witness games[] = {{.during_post_physics = replace_the_coin}, {.during_on_tick = replace_the_coin}};
    for (size_t i = 0; i < 2; i++) {
        rig sim = begin(&games[i]);
        tac_id coin = spawn_bare(sim.world, 1, 0, COIN), hero = spawn_bare(sim.world, 2, 1, 0);
        EXPECT_ONLY_START(tick(sim), coin, hero);
        EXPECT_ONLY_STOP(tick(sim), coin, hero, TAC_REASON_DESPAWNED);
        rig_destroy(sim);
    }
}

static void set_timers_in_tick_one(witness *game, uint64_t number) {
    if (number != 1) return;
    body late = with_id(static_sensor(ball(1), at(0, 0, 0)), numbered(2));
    late.collider.arm_after = 2;
    spawn(game->sim, late);
    tac_id prism = spawn(game->sim, with_id(static_sensor(cube(1), at(3.5, 0, 0)), numbered(3)));
    EXPECT_OK(tac_physics_raise_shell(game->sim.physics, prism, OCTAHEDRON, 4));
}

/* E1, S8, S9 */
TEST(timers_that_post_physics_sets_count_from_the_next_tick) {
    witness games[] = {{.during_on_tick = set_timers_in_tick_one},
                       {.during_post_physics = set_timers_in_tick_one}};
    for (uint64_t late = 0; late < 2; late++) {
        rig sim = begin(&games[late]);
        tac_id hero = spawn_bare(sim.world, 1, 0, 0);
        event_log log = EXPECT_EVENTS(ticks(sim, 8), 2);
        assert_int_equal(EXPECT_START(log, 0, hero, numbered(2)).tick, 1 + late + 2);
        assert_int_equal(EXPECT_START(log, 1, hero, numbered(3)).tick, 1 + late + 4);
        rig_destroy(sim);
    }
}

static void try_to_tick(witness *game, uint64_t number) {
    (void)number;
    EXPECT_ERROR(tac_physics_run_tick(game->sim.physics, (tac_duration){1, 60}), TAC_ERR_BUSY, NULL);
    EXPECT_ERROR(tac_world_destroy(game->sim.world), TAC_ERR_BUSY, NULL);
}

static void try_everything(witness *game) {
    tac_body_state state;
    try_to_tick(game, 0);
    EXPECT_ERROR(tac_entity_despawn(game->sim.world, numbered(1)), TAC_ERR_BUSY, "collider_for");
    EXPECT_ERROR(try_spawn(game->sim, ground(), NULL), TAC_ERR_BUSY, "collider_for");
    EXPECT_ERROR(tac_physics_wake(game->sim.physics, numbered(1)), TAC_ERR_BUSY, "collider_for");
    EXPECT_ERROR(tac_physics_read_body(game->sim.physics, numbered(1), &state, sizeof state), TAC_ERR_BUSY,
                 NULL);
}

TEST(hooks_cannot_tick_and_collider_for_can_only_read) {
    witness game = {.during_on_tick = try_to_tick,
                    .during_post_physics = try_to_tick,
                    .during_collider_for = try_everything};
    rig sim = begin(&game);
    spawn_bare(sim.world, 1, 0, 0);
    tick(sim);
    spawn_bare(sim.world, 2, 9, 0);
    EXPECT_OK(tac_physics_flush(sim.physics));
    assert_string_equal(game.calls, "tcpc");
    assert_int_equal(tac_world_entity_count(sim.world), 2);
    rig_destroy(sim);
}

static void plain_on_tick(void *user, const tac_tick *now) {
    note(user, (char)('0' + now->number));
}

static uint64_t read_clock(void *user) {
    return *(uint64_t *)user;
}

static void advance_clock(void *user, uint64_t nanoseconds) {
    *(uint64_t *)user += nanoseconds;
}

/* Gives back how far an entity fell in three ticks at 20 Hz. */
static double fall_under_the_loop(tac_physics_def physics_def) {
    rig sim = rig_from(physics_def);
    tac_id id = spawn_bare(sim.world, 1, 0, 0);
    uint64_t time = 0;
    tac_loop_def def = tac_loop_def_default();
    def.tick_rate = 20;
    def.clock = (tac_clock){read_clock, advance_clock, &time};
    tac_loop *loop;
    EXPECT_OK(tac_loop_create(sim.world, tac_physics_as_game(sim.physics), &def, &loop));
    EXPECT_OK(tac_loop_run(loop, 3));
    double fall = -position_of(sim, id).y;
    EXPECT_OK(tac_loop_destroy(loop));
    rig_destroy(sim);
    return fall;
}

/* T6 */
TEST(the_three_kinds_of_game_run_under_one_loop) {
    tac_physics_def def = tac_physics_def_default();
    double with_no_game = fall_under_the_loop(def);
    EXPECT_NEAR(with_no_game, GRAVITY * 0.15 * 0.15 / 2, 0.015);

    witness game = {.radius = 0.5F};
    tac_game plain = {.size = sizeof plain, .user = &game, .on_tick = plain_on_tick};
    def.plain_game = &plain;
    EXPECT_NEAR(fall_under_the_loop(def), with_no_game, 0);

    tac_physics_game aware = {.size = sizeof aware,
                              .user = &game,
                              .collider_for = collider_for,
                              .on_tick = on_tick,
                              .post_physics = post_physics};
    def.plain_game = NULL;
    def.game = &aware;
    EXPECT_NEAR(fall_under_the_loop(def), with_no_game, 0);
    assert_string_equal(game.calls, "123tcptptp");
}

static tac_visibility hide_all(void *user, tac_id player, const tac_entity *entity) {
    (void)user;
    (void)player;
    (void)entity;
    return TAC_HIDDEN;
}

static void expect_hiding(tac_physics_def def, bool hides) {
    rig sim = rig_from(def);
    const tac_game *game = tac_physics_as_game(sim.physics);
    EXPECT(hides ? game->visibility(game->user, (tac_id){0}, NULL) == TAC_HIDDEN : !game->visibility);
    rig_destroy(sim);
}

TEST(physics_has_a_visibility_hook_only_if_its_game_has) {
    tac_physics_def def = tac_physics_def_default();
    expect_hiding(def, false);

    tac_physics_game aware = {.size = sizeof aware};
    def.game = &aware;
    expect_hiding(def, false);
    aware.visibility = hide_all;
    expect_hiding(def, true);

    def.game = NULL;
    def.plain_game = &(tac_game){.size = sizeof(tac_game), .visibility = hide_all};
    expect_hiding(def, true);
}
