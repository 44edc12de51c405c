/* Random commands against a brute-force model of who touches whom (E2, E3, E5, E7, E10, E11, S6, F1, F2). */
#include "physics/support/slow_geometry.h"

#include <inttypes.h>

enum { ACTORS = 20, TICKS = 200, MOST_COMMANDS = 4 };

static const double TOLERANCE = 0.001;   /* Metres either side of a threshold, where both answers pass. */
static const double SOLID_START = 0.005; /* Metres: E5. */
static const double SOLID_STOP = 0.02;   /* Metres: E5. */
static const float HALF_ROOM = 2;        /* Metres: small enough for a crowd. */

/* Actor i has the id i + 1. The last one is the ground if there is gravity, and then takes no commands. */
typedef struct actor {
    bool alive;
    tac_collider_def collider;
    uint64_t spawn_tick;
} actor;

typedef struct model_pair {
    bool open;
    uint32_t incarnations[2];
    /* What this tick's commands mean for the pair. */
    uint32_t possible_reasons; /* A bit for each reason that a stop at time 0 may have. */
    bool must_stop;
    tac_reason certain_reason; /* Of the first stop, if no earlier command could have caused it. */
    int certain_command;
    bool parted_at_the_end; /* The tick's last event is a stop at time 1. */
} model_pair;

typedef struct model {
    rig sim;
    uint64_t seed;
    random_source random;
    bool dynamics;
    uint64_t tick; /* The one that is being played. */
    actor actors[ACTORS];
    model_pair pairs[ACTORS][ACTORS]; /* The smaller index comes first. */
    int commands;
    size_t stops[TAC_REASON_RESHAPED + 1];
} model;

static tac_id id_of(int index) {
    return numbered((uint64_t)index + 1);
}

static int index_of(tac_id id) {
    assert_in_range(id.low, 1, ACTORS);
    return (int)id.low - 1;
}

static model_pair *pair_of(model *game, int i, int j) {
    return i < j ? &game->pairs[i][j] : &game->pairs[j][i];
}

static void require(const model *game, bool holds, int i, int j, const char *fault, double value) {
    if (holds) return;
    FAIL("seed %" PRIu64 " at %u Hz, tick %" PRIu64 ", ids %d and %d: %s (%g)", game->seed,
         game->sim.tick_rate, tac_world_tick_count(game->sim.world), i + 1, j + 1, fault, value);
}

static tac_id family_of(const model *game, int i) {
    tac_id parent = game->actors[i].collider.parent;
    return tac_id_is_nil(parent) ? id_of(i) : parent;
}

static bool is_attached_to(const model *game, int child, int parent) {
    return game->actors[child].alive && tac_id_equal(game->actors[child].collider.parent, id_of(parent));
}

static bool collides(const model *game, int i) {
    const actor *subject = &game->actors[i];
    return subject->alive && subject->collider.enabled &&
           game->actors[index_of(family_of(game, i))].collider.enabled &&
           game->tick >= subject->spawn_tick + subject->collider.arm_after;
}

static bool ignores(const model *game, int i, int j) {
    const actor *subject = &game->actors[i];
    return tac_id_equal(subject->collider.source, family_of(game, j)) &&
           game->tick < subject->spawn_tick + subject->collider.source_ticks;
}

static bool may_touch(const model *game, int i, int j) {
    const tac_collider_def *a = &game->actors[i].collider, *b = &game->actors[j].collider;
    if (!collides(game, i) || !collides(game, j) || ignores(game, i, j) || ignores(game, j, i)) return false;
    if (tac_id_equal(family_of(game, i), family_of(game, j))) return false;
    if (a->body == TAC_BODY_STATIC && b->body == TAC_BODY_STATIC) return false;
    return (a->group & b->mask) && (b->group & a->mask);
}

static void note_pairs(model *game, int i, tac_reason reason) {
    bool by_geometry = reason == TAC_REASON_SEPARATED || reason == TAC_REASON_RESHAPED;
    for (int j = 0; j < ACTORS; j++) {
        model_pair *pair = pair_of(game, i, j);
        if (!by_geometry && may_touch(game, i, j)) continue;
        if (!by_geometry && pair->open) {
            pair->must_stop = true;
            if (pair->possible_reasons == 0) {
                pair->certain_reason = reason;
                pair->certain_command = game->commands;
            }
        }
        pair->possible_reasons |= 1U << reason;
    }
}

/* Call it after a command on actor i that can stop contacts for this reason. */
static void note_command(model *game, int i, tac_reason reason) {
    game->commands++;
    note_pairs(game, i, reason);
    if (reason == TAC_REASON_FILTERED || reason == TAC_REASON_RESHAPED) return;
    for (int child = 0; child < ACTORS; child++) {
        if (!is_attached_to(game, child, i)) continue;
        game->actors[child].alive = reason != TAC_REASON_DESPAWNED;
        note_pairs(game, child, reason);
    }
}

static pose random_place(model *game) {
    pose place = random_pose(&game->random, HALF_ROOM);
    place.position.y += HALF_ROOM;
    return place;
}

/* Now and then it gets a spawn window, a source or a parent. The first few actors are the only sources and
 * parents. */
static void add_ties(model *game, int i, body *made) {
    enum { ELDERS = 4 };
    int elder = (int)random_below(&game->random, ELDERS);
    uint32_t delay = 1 + random_below(&game->random, 20);
    switch (random_below(&game->random, 6)) {
    case 0:
        /* An elder has none: the contract does not say whether its attachments would share it. */
        if (i >= ELDERS) made->collider.arm_after = delay;
        break;
    case 1:
        made->collider.source = id_of(elder);
        made->collider.source_ticks = delay;
        break;
    case 2:
        if (i < ELDERS || !game->actors[elder].alive) break;
        made->collider.parent = id_of(elder);
        made->collider.body = TAC_BODY_KINEMATIC;
        made->collider.sensor = true;
        made->entity.position = random_pose(&game->random, 1).position;
        break;
    default: break;
    }
}

static void spawn_actor(model *game, int i) {
    figure form = {.shape = random_shape(&game->random, 0.2F, 0.8F)};
    form.pose = random_place(game);
    body made = with_id(posed_as(kinematic_solid(form.shape, at(0, 0, 0)), &form), id_of(i));
    made.collider.sensor = random_below(&game->random, game->dynamics ? 5 : 2) == 0;
    if (random_below(&game->random, 4) == 0) made.collider.body = TAC_BODY_STATIC;
    if (game->dynamics && !made.collider.sensor && random_below(&game->random, 5) != 0) {
        made.collider.body = TAC_BODY_DYNAMIC;
        made.collider.linear_damping = made.collider.angular_damping = 2; /* So that some fall asleep. */
    }
    add_ties(game, i, &made);
    spawn(game->sim, made);
    game->actors[i] = (actor){true, made.collider, game->tick};
}

static void despawn_actor(model *game, int i) {
    EXPECT_OK(tac_entity_despawn(game->sim.world, id_of(i)));
    game->actors[i].alive = false;
    note_command(game, i, TAC_REASON_DESPAWNED);
}

/* Half the time it lands within a few centimetres of another actor, where the thresholds are. */
static void teleport_actor(model *game, int i) {
    figure form = figure_of(game->sim, id_of(i));
    form.pose = random_place(game);
    int j = (int)random_below(&game->random, 2 * ACTORS);
    if (j < ACTORS && j != i && game->actors[j].alive) {
        figure neighbour = figure_of(game->sim, id_of(j));
        bring_to_gap(&neighbour, &form, random_between(&game->random, -0.01F, 0.03F));
    }
    if (!tac_id_is_nil(game->actors[i].collider.parent)) form.pose = random_pose(&game->random, 1);
    EXPECT_OK(tac_entity_teleport(game->sim.world, id_of(i), form.pose.position, &form.pose.rotation));
    note_command(game, i, TAC_REASON_SEPARATED);
}

static void push_actor(model *game, int i) {
    static const float speeds[] = {0, 0.1F, 1, 4};
    if (game->actors[i].collider.body == TAC_BODY_STATIC) return;
    if (!tac_id_is_nil(game->actors[i].collider.parent)) {
        move_to(game->sim, id_of(i), random_pose(&game->random, 1).position);
        return;
    }
    float speed = speeds[random_below(&game->random, 4)];
    set_velocity(game->sim, id_of(i), random_vec3(&game->random, -speed, speed));
    EXPECT_OK(tac_entity_set_angular_velocity(game->sim.world, id_of(i),
                                              random_vec3(&game->random, -speed, speed)));
}

static void reshape_actor(model *game, int i) {
    figure form = figure_of(game->sim, id_of(i));
    if (form.shape.type != TAC_SHAPE_CUBOID || random_below(&game->random, 3) == 0) {
        set_shape(game->sim, id_of(i), random_shape(&game->random, 0.2F, 0.8F));
    } else if (form.shell.type == TAC_SHELL_NONE) {
        tac_shell shell = random_shell(&game->random);
        EXPECT_OK(tac_physics_raise_shell(game->sim.physics, id_of(i), shell, 0));
    } else {
        EXPECT_OK(tac_physics_drop_shell(game->sim.physics, id_of(i), 0));
    }
    note_command(game, i, TAC_REASON_RESHAPED);
}

static void give_random_command(model *game) {
    int i = (int)random_below(&game->random, game->dynamics ? ACTORS - 1 : ACTORS);
    tac_collider_def *collider = &game->actors[i].collider;
    if (!game->actors[i].alive) {
        spawn_actor(game, i);
        return;
    }
    switch (random_below(&game->random, 10)) {
    case 0: despawn_actor(game, i); break;
    case 1:
        despawn_actor(game, i);
        spawn_actor(game, i);
        break;
    case 2:
        collider->enabled = random_below(&game->random, 2) || !collider->enabled;
        EXPECT_OK(tac_physics_set_enabled(game->sim.physics, id_of(i), collider->enabled));
        note_command(game, i, TAC_REASON_DISABLED);
        break;
    case 3:
        collider->group = 1 + random_below(&game->random, 3);
        collider->mask = 1 + random_below(&game->random, 3);
        EXPECT_OK(tac_physics_set_filter(game->sim.physics, id_of(i), collider->group, collider->mask));
        note_command(game, i, TAC_REASON_FILTERED);
        break;
    case 4:
    case 5: reshape_actor(game, i); break;
    case 6:
    case 7: teleport_actor(game, i); break;
    default: push_actor(game, i); break;
    }
}

static void take_stop(model *game, const tac_event *event, int i, int j, int *last_command) {
    model_pair *pair = pair_of(game, i, j);
    bool same_lives =
        event->a->incarnation == pair->incarnations[0] && event->b->incarnation == pair->incarnations[1];
    require(game, same_lives, i, j, "the stop is about other lives than the start", event->time);
    uint32_t possible = event->time == 0 ? pair->possible_reasons : 0;
    if (!pair->must_stop) possible |= 1U << TAC_REASON_SEPARATED;
    require(game, possible & (1U << event->reason), i, j, "nothing explains this reason", event->reason);
    if (pair->certain_reason != TAC_REASON_NONE) {
        require(game, event->reason == pair->certain_reason, i, j, "not the first command's reason",
                event->reason);
        require(game, pair->certain_command >= *last_command, i, j, "not in the order of commands",
                event->time);
        *last_command = pair->certain_command;
    }
    pair->must_stop = false;
    pair->certain_reason = TAC_REASON_NONE;
    game->stops[event->reason]++;
}

static void take_events(model *game) {
    float last_time = 0;
    int last_command = 0, last_rank = 0;
    for (size_t n = 0; n < tac_physics_event_count(game->sim.physics); n++) {
        const tac_event *event = tac_physics_event(game->sim.physics, n);
        int i = index_of(event->a->id), j = index_of(event->b->id), rank = i * ACTORS + j;
        model_pair *pair = pair_of(game, i, j);
        bool starts = event->kind == TAC_EVENT_START;
        require(game, i < j, i, j, "`a` has the larger id", event->time);
        require(game, event->time >= last_time && event->time <= 1, i, j, "out of time order", event->time);
        bool tied = event->time > 0 && event->time == last_time;
        require(game, !tied || rank >= last_rank, i, j, "out of id order", event->time);
        require(game, starts != pair->open, i, j, starts ? "a second start" : "a stop with no start",
                event->time);
        if (!starts) take_stop(game, event, i, j, &last_command);
        pair->open = starts;
        pair->parted_at_the_end = !starts && event->time == 1;
        pair->incarnations[0] = event->a->incarnation;
        pair->incarnations[1] = event->b->incarnation;
        last_time = event->time;
        last_rank = rank;
    }
}

/* Checks the actor's list against the events, and notes who pushed it. */
static void check_list(model *game, int i, bool pushed[ACTORS]) {
    tac_contact contacts[ACTORS];
    size_t count, next = 0;
    EXPECT_OK(
        tac_physics_list_contacts(game->sim.physics, id_of(i), contacts, sizeof *contacts, ACTORS, &count));
    for (int j = 0; j < ACTORS; j++) {
        bool listed = next < count && index_of(contacts[next].other) == j;
        require(game, listed == pair_of(game, i, j)->open, i, j, "the list differs from the events", listed);
        if (listed) pushed[j] = contacts[next++].impulse > 0;
    }
    assert_int_equal(next, count);
}

static void check_gap(model *game, int i, int j, bool pushed) {
    const model_pair *pair = pair_of(game, i, j);
    figure a = figure_of(game->sim, id_of(i)), b = figure_of(game->sim, id_of(j));
    double gap = distance_of(a.pose.position, b.pose.position) - reach_of(&a) - reach_of(&b);
    if (gap < 2 * SOLID_STOP) gap = slow_separation(&a, &b).gap;
    bool sensor = game->actors[i].collider.sensor || game->actors[j].collider.sensor;
    double start = sensor ? 0 : SOLID_START, stop = sensor ? 0 : SOLID_STOP;
    if (pair->open && !pushed) require(game, gap < stop + TOLERANCE, i, j, "open across a gap", gap);
    if (pair->parted_at_the_end) require(game, gap > stop - TOLERANCE, i, j, "stopped too soon", gap);
    if (!pair->open && stats_of(game->sim).steps > 0)
        require(game, gap > start - TOLERANCE, i, j, "touching but not open", gap);
}

static void check_pairs(model *game) {
    uint64_t open = 0;
    for (int i = 0; i < ACTORS; i++) {
        bool pushed[ACTORS] = {false};
        if (game->actors[i].alive) check_list(game, i, pushed);
        for (int j = i + 1; j < ACTORS; j++) {
            model_pair *pair = pair_of(game, i, j);
            require(game, !pair->must_stop, i, j, "a command's stop is missing", pair->certain_reason);
            require(game, !pair->open || may_touch(game, i, j), i, j, "open, though it may not touch", 0);
            if (may_touch(game, i, j)) check_gap(game, i, j, pushed[j]);
            open += pair->open;
            pair->possible_reasons = 0;
            pair->parted_at_the_end = false;
        }
    }
    assert_int_equal(stats_of(game->sim).open_contacts, open);
}

static void play(model *game) {
    for (int i = 0; i < ACTORS - 1; i++) spawn_actor(game, i);
    if (game->dynamics) {
        spawn(game->sim, with_id(ground(), id_of(ACTORS - 1)));
        game->actors[ACTORS - 1] = (actor){true, ground().collider, game->tick};
    }
    for (int n = 0; n <= TICKS; n++) {
        bool lull = game->dynamics && n >= TICKS / 2 && n < TICKS * 3 / 4; /* Time to fall asleep. */
        uint32_t commands = lull ? 0 : random_below(&game->random, MOST_COMMANDS + 1);
        for (uint32_t c = 0; c < commands; c++) give_random_command(game);
        for (int i = 0; n == TICKS && i < ACTORS; i++) {
            if (game->actors[i].alive) despawn_actor(game, i);
        }
        tick(game->sim);
        take_events(game);
        check_pairs(game);
        game->tick++;
    }
}

static void play_seeds(bool dynamics) {
    static const uint32_t tick_rates[] = {60, 20, 144, 45, 7};
    static model game;
    size_t stops[TAC_REASON_RESHAPED + 1] = {0};
    for (uint64_t seed = 0; seed < 10; seed++) {
        game = (model){.seed = seed, .random = {seed}, .dynamics = dynamics, .tick = 1};
        game.sim = dynamics ? rig_with_gravity() : rig_without_gravity();
        game.sim.tick_rate = tick_rates[seed % 5];
        play(&game);
        rig_destroy(game.sim);
        for (tac_reason reason = 0; reason <= TAC_REASON_RESHAPED; reason++)
            stops[reason] += game.stops[reason];
    }
    for (tac_reason reason = TAC_REASON_SEPARATED; reason <= TAC_REASON_RESHAPED; reason++)
        EXPECT(reason == TAC_REASON_CULLED || stops[reason] >= 20);
}

TEST(random_commands_keep_open_contacts_equal_to_true_overlaps) {
    play_seeds(false);
}

TEST(open_contacts_equal_true_overlaps_among_bodies_that_fall_push_and_sleep) {
    play_seeds(true);
}
