/* Living trails: 500 skimmers weave among 200,000 prisms, as in the `trails` scene. Each also lays a growing
 * prism every 6 ticks, and pops every shell that it touches. Prints a summary line like that of `tactus run`.
 */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tactus/tactus.h>

#include "rewinding.h"
#include "support/random.h"

enum {
    TICKS = 300,
    RATE = 60,
    TRAILS_AT_SCALE_1 = 50,
    MAX_SCALE = 16, /* keeps the level and all that is laid under TAC_MAX_ENTITIES */
    HEIGHTS = 10,   /* each trail is repeated at this many heights, with a skimmer for each */
    PRISMS_IN_A_TRAIL = 400,
    LEG_TICKS = 20, /* between a skimmer's changes of course */
    LEGS = TICKS / LEG_TICKS,
    LAY_TICKS = 6,          /* between a skimmer's prisms; each grows until the next is laid */
    FRESH_TICKS = RATE / 2, /* for this long a prism ignores the skimmer that laid it */
};

static const double HEIGHT_STEP = 20;    /* metres between the copies of a trail */
static const float PRISM_SPACING = 1.5F; /* metres */
static const float WEAVE = 1.2F;         /* metres that a skimmer strays from its trail, on each axis */
static const float FULL_TURN = 6.2831853F;

typedef struct trail {
    tac_vec3 half_extents;
    tac_position positions[PRISMS_IN_A_TRAIL];
    tac_quat rotations[PRISMS_IN_A_TRAIL];
} trail;

typedef struct skimmer {
    tac_id id;
    tac_position marks[LEGS + 1]; /* it flies straight from each to the next */
    tac_vec3 prism_half_extents;  /* of its prisms, when grown */
    tac_id growing;               /* its latest prism; nil before the first */
} skimmer;

typedef struct game {
    tac_world *world;
    tac_physics *physics;
    random_source random;
    skimmer *skimmers;
    size_t skimmer_count;
    uint64_t starts, stops, laid, popped;
} game;

/* Rolls about Z, then pitches about X, then yaws about Y. */
static tac_quat turn(float yaw, float pitch, float roll) {
    float sy = sinf(yaw / 2), cy = cosf(yaw / 2);
    float sp = sinf(pitch / 2), cp = cosf(pitch / 2);
    float sr = sinf(roll / 2), cr = cosf(roll / 2);
    return (tac_quat){cy * sp * cr + sy * cp * sr, sy * cp * cr - cy * sp * sr, cy * cp * sr - sy * sp * cr,
                      cy * cp * cr + sy * sp * sr};
}

static tac_shape prism_shape(tac_vec3 half_extents, float growth) {
    return tac_shape_cuboid(growth * half_extents.x, growth * half_extents.y, growth * half_extents.z);
}

/* A fifth of all prisms have an octahedron, and a twentieth a stella. */
static tac_collider_def prism_collider(random_source *random, tac_shape shape) {
    tac_collider_def collider = tac_collider_def_default();
    collider.body = TAC_BODY_STATIC;
    collider.sensor = true;
    collider.shape = shape;
    uint32_t twentieth = random_below(random, 20);
    if (twentieth < 4) collider.shell.type = TAC_SHELL_OCTAHEDRON;
    if (twentieth == 4) collider.shell.type = TAC_SHELL_STELLA;
    return collider;
}

/* The trail starts within `reach` metres of the origin. */
static void wind_trail(random_source *random, float reach, trail *path) {
    path->half_extents.x = random_between(random, 0.2F, 0.5F);
    path->half_extents.y = random_between(random, 0.1F, 0.25F);
    path->half_extents.z = random_between(random, 0.5F, 0.7F);
    tac_position at;
    at.x = random_between(random, -reach, reach);
    at.y = random_between(random, 0, (float)HEIGHT_STEP);
    at.z = random_between(random, -reach, reach);
    float yaw = random_between(random, 0, FULL_TURN);
    float phase = random_between(random, 0, FULL_TURN);
    float curl = random_between(random, 0.01F, 0.03F);
    if (random_below(random, 2) == 0) curl = -curl;

    for (size_t i = 0; i < PRISMS_IN_A_TRAIL; i++) {
        yaw += curl + 0.03F * sinf(phase + (float)i / 17);
        float pitch = 0.4F * sinf(phase + (float)i / 23);
        at.x += PRISM_SPACING * sinf(yaw) * cosf(pitch);
        at.y -= PRISM_SPACING * sinf(pitch);
        at.z += PRISM_SPACING * cosf(yaw) * cosf(pitch);
        path->positions[i] = at;
        path->rotations[i] = turn(yaw, pitch, phase + (float)i / 9);
    }
}

static void spawn_prisms(game *state, const trail *path, double lift) {
    tac_entity_def entity = tac_entity_def_default();
    for (size_t i = 0; i < PRISMS_IN_A_TRAIL; i++) {
        entity.position = path->positions[i];
        entity.position.y += lift;
        entity.rotation = path->rotations[i];
        tac_collider_def collider = prism_collider(&state->random, prism_shape(path->half_extents, 1));
        require(tac_physics_spawn(state->physics, &entity, &collider, NULL));
    }
}

/* It passes 5 to 10 prisms in a leg, which is 22 to 45 m/s. */
static void spawn_skimmer(game *state, const trail *path, double lift) {
    skimmer *ship = &state->skimmers[state->skimmer_count++];
    ship->prism_half_extents = path->half_extents;
    size_t first = random_below(&state->random, PRISMS_IN_A_TRAIL / 2);
    size_t stride = 5 + random_below(&state->random, 6);
    for (size_t leg = 0; leg <= LEGS; leg++) {
        tac_position prism = path->positions[first + leg * stride];
        tac_vec3 stray = random_vec3(&state->random, -WEAVE, WEAVE);
        ship->marks[leg] = (tac_position){prism.x + stray.x, prism.y + lift + stray.y, prism.z + stray.z};
    }

    tac_entity_def entity = tac_entity_def_default();
    entity.position = ship->marks[0];
    entity.angular_velocity = random_vec3(&state->random, -2, 2);
    tac_shape shapes[] = {tac_shape_ball(1.5F), tac_shape_cuboid(1.5F, 0.4F, 1),
                          tac_shape_capsule(1.5F, 0.6F)};
    tac_collider_def collider = tac_collider_def_default();
    collider.body = TAC_BODY_KINEMATIC;
    collider.shape = shapes[random_below(&state->random, 3)];
    require(tac_physics_spawn(state->physics, &entity, &collider, &ship->id));
}

static tac_status save(void *user, tac_saver *saver) {
    const game *state = user;
    require(tac_saver_write(saver, state, sizeof *state));
    return tac_saver_write(saver, state->skimmers, state->skimmer_count * sizeof *state->skimmers);
}

/* Only for a rollback, which leaves the pointers good. */
static tac_status load(void *user, const void *data, size_t size) {
    game *state = user;
    *state = *(const game *)data;
    memcpy(state->skimmers, (const game *)data + 1, size - sizeof *state);
    return TAC_OK;
}

static void load_level(game *state, size_t trail_count) {
    tac_physics_def def = tac_physics_def_default();
    tac_physics_game hooks = {.size = sizeof hooks, .user = state, .save = save, .load = load};
    def.game = &hooks;
    def.step_rate = RATE;
    require(tac_world_create(NULL, &state->world));
    require(tac_physics_create(state->world, &def, &state->physics));
    for (size_t i = 0; i < trail_count; i++) {
        trail path;
        wind_trail(&state->random, 30 * sqrtf((float)trail_count), &path);
        for (int height = 0; height < HEIGHTS; height++) {
            spawn_prisms(state, &path, HEIGHT_STEP * height);
            spawn_skimmer(state, &path, HEIGHT_STEP * height);
        }
    }
    require(tac_physics_flush(state->physics));
}

static void steer(game *state, const skimmer *ship, size_t leg) {
    const double legs_a_second = (double)RATE / LEG_TICKS;
    tac_position from = ship->marks[leg], to = ship->marks[leg + 1];
    tac_vec3 velocity = {(float)((to.x - from.x) * legs_a_second), (float)((to.y - from.y) * legs_a_second),
                         (float)((to.z - from.z) * legs_a_second)};
    require(tac_entity_set_velocity(state->world, ship->id, velocity));
}

static void lay_prism(game *state, skimmer *ship, tac_shape shape) {
    const tac_entity *hull = tac_entity_find(state->world, ship->id);
    tac_entity_def entity = tac_entity_def_default();
    entity.position = tac_entity_position(hull);
    entity.rotation = tac_entity_rotation(hull);
    tac_collider_def collider = prism_collider(&state->random, shape);
    collider.source = ship->id;
    collider.source_ticks = FRESH_TICKS;
    require(tac_physics_spawn(state->physics, &entity, &collider, &ship->growing));
    state->laid++;
}

/* `age` is how many ticks ago the skimmer's latest prism was due. */
static void extend_trail(game *state, skimmer *ship, size_t age) {
    tac_shape shape = prism_shape(ship->prism_half_extents, (float)(age + 1) / LAY_TICKS);
    if (age == 0) {
        lay_prism(state, ship, shape);
    } else if (!tac_id_is_nil(ship->growing)) {
        require(tac_physics_set_shape(state->physics, ship->growing, &shape));
    }
}

static void pop_if_shell(game *state, const tac_event_side *side) {
    if (side->part != TAC_PART_SHELL) return;
    require(tac_physics_drop_shell(state->physics, side->id, 0));
    state->popped++;
}

static void answer_events(game *state) {
    size_t count = tac_physics_event_count(state->physics);
    for (size_t i = 0; i < count; i++) {
        const tac_event *event = tac_physics_event(state->physics, i);
        if (event->kind == TAC_EVENT_STOP) state->stops++;
        if (event->kind != TAC_EVENT_START) continue;
        state->starts++;
        pop_if_shell(state, event->a);
        pop_if_shell(state, event->b);
    }
}

/* The skimmers take turns, so that as many prisms are laid in each tick. */
static void play_tick(void *user) {
    game *state = user;
    size_t tick = tac_world_tick_count(state->world);
    for (size_t i = 0; i < state->skimmer_count; i++) {
        if (tick % LEG_TICKS == 0) steer(state, &state->skimmers[i], tick / LEG_TICKS);
        extend_trail(state, &state->skimmers[i], (tick + i) % LAY_TICKS);
    }
    require(tac_physics_run_tick(state->physics, (tac_duration){1, RATE}));
    answer_events(state);
}

static void measure_ticks(game *state) {
    double tick_ms[TICKS];
    for (size_t tick = 0; tick < TICKS; tick++) {
        double begin = now_ms();
        play_tick(state);
        tick_ms[tick] = now_ms() - begin;
    }
    printf("{\"type\":\"summary\",\"ticks\":%d,\"entities\":%zu,", TICKS,
           tac_world_entity_count(state->world));
    printf("\"starts\":%" PRIu64 ",\"stops\":%" PRIu64 ",\"open\":%" PRIu64 ",", state->starts, state->stops,
           state->starts - state->stops);
    printf("\"laid\":%" PRIu64 ",\"popped\":%" PRIu64 ",\"hash\":\"%016" PRIx64 "\",", state->laid,
           state->popped, tac_physics_hash(state->physics));
    finish_summary(tick_ms, TICKS);
}

static bool read_arguments(int argc, char **argv, double *scale, uint64_t *seed) {
    if (argc != 3 && !(argc == 4 && strcmp(argv[3], "rollback") == 0)) return false;
    char *scale_end = NULL, *seed_end = NULL;
    *scale = strtod(argv[1], &scale_end);
    *seed = strtoull(argv[2], &seed_end, 10);
    return *scale_end == '\0' && *scale > 0 && *scale <= MAX_SCALE && seed_end != argv[2] &&
           *seed_end == '\0';
}

int main(int argc, char **argv) {
    game state = {0};
    double scale = 0;
    if (!read_arguments(argc, argv, &scale, &state.random.state)) {
        fprintf(
            stderr,
            "usage: living SCALE SEED [rollback]\nSCALE is above 0 and at most %d. SEED is a whole number.\n",
            MAX_SCALE);
        return 2;
    }
    size_t trail_count = (size_t)fmax(1, round(TRAILS_AT_SCALE_1 * scale));
    state.skimmers = calloc(trail_count * HEIGHTS, sizeof *state.skimmers);
    if (!state.skimmers) {
        perror("living");
        return EXIT_FAILURE;
    }
    load_level(&state, trail_count);

    if (argc == 4) {
        measure_rewinding(state.world, state.physics, play_tick, &state, TICKS);
    } else {
        measure_ticks(&state);
    }

    require(tac_world_destroy(state.world));
    free(state.skimmers);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
