/* Many small matches, each a walled yard with 20 walkers, crates and pickups: in a world each, or side by
 * side in one world. Prints a summary line like that of `tactus run`, whose tick is one of every world. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "measure.h"
#include "support/random.h"

enum {
    TICKS = 300,
    RATE = 60,
    MAX_MATCHES = 100000,
    SIDE = 6, /* cells along a yard; the players, pickups and crates start in one each */
    PLAYERS = 20,
    PICKUPS = 6,
    CRATES = 2,
    HEADING_TICKS = 2 * RATE,
};

static const float CELL = 2;         /* metres, which makes a yard about as crowded as the `crowd` scene */
static const double YARD_PITCH = 16; /* metres */
static const float FULL_TURN = 6.2831853F;

typedef struct player {
    const tac_entity *entity;
    float drive_x, drive_z;
} player;

/* A world, and the players of its matches. */
typedef struct venue {
    tac_world *world;
    tac_physics *physics;
    player *players;
    size_t player_count;
} venue;

typedef struct server {
    venue *venues;
    size_t venue_count;
    random_source random;
    size_t bytes; /* that the worlds hold */
    uint64_t starts;
} server;

static void *resize_and_count(void *user, void *block, size_t old_size, size_t new_size) {
    server *state = user;
    state->bytes += new_size - old_size;
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

static void open_venue(server *state, venue *place, player *players) {
    tac_world_def def = tac_world_def_default();
    def.allocator = (tac_allocator){resize_and_count, state};
    place->players = players;
    require(tac_world_create(&def, &place->world));
    require(tac_physics_create(place->world, NULL, &place->physics));
}

static const tac_entity *spawn(venue *place, const tac_collider_def *collider, tac_position position) {
    tac_entity_def entity = tac_entity_def_default();
    entity.position = position;
    tac_id id;
    require(tac_physics_spawn(place->physics, &entity, collider, &id));
    return tac_entity_find(place->world, id);
}

static void add_floor_and_walls(venue *place, double x, double z) {
    const float half = CELL * SIDE / 2;
    tac_collider_def slab = tac_collider_def_default();
    slab.body = TAC_BODY_STATIC;
    slab.shape = tac_shape_cuboid(half + 1, 1, half + 1);
    spawn(place, &slab, (tac_position){x, -1, z});
    for (int side = -1; side <= 1; side += 2) {
        double edge = side * (half + 0.5);
        slab.shape = tac_shape_cuboid(0.5F, 1.5F, half + 1);
        spawn(place, &slab, (tac_position){x + edge, 1.5, z});
        slab.shape = tac_shape_cuboid(half, 1.5F, 0.5F);
        spawn(place, &slab, (tac_position){x, 1.5, z + edge});
    }
}

static void add_occupant(venue *place, int number, double x, double z) {
    tac_collider_def collider = tac_collider_def_default();
    if (number < PLAYERS) {
        collider.shape = tac_shape_capsule(0.5F, 0.4F);
        collider.lock_rotation = true;
        place->players[place->player_count++].entity = spawn(place, &collider, (tac_position){x, 0.9, z});
        return;
    }
    collider.body = TAC_BODY_STATIC;
    collider.sensor = number < PLAYERS + PICKUPS;
    collider.shape = collider.sensor ? tac_shape_ball(0.4F) : tac_shape_cuboid(0.6F, 0.6F, 0.6F);
    spawn(place, &collider, (tac_position){x, 0.6, z});
}

static void add_match(venue *place, double x, double z) {
    const int stride = 11; /* shares no factor with the number of cells, so it scatters without repeating */
    const double middle = (SIDE - 1) / 2.0;
    add_floor_and_walls(place, x, z);
    for (int number = 0; number < PLAYERS + PICKUPS + CRATES; number++) {
        div_t cell = div(number * stride % (SIDE * SIDE), SIDE);
        add_occupant(place, number, x + CELL * (cell.rem - middle), z + CELL * (cell.quot - middle));
    }
}

static void load(server *state, player *players, int matches) {
    int side = (int)ceil(sqrt(matches));
    for (int match = 0; match < matches; match++) {
        venue *place = &state->venues[(size_t)match % state->venue_count];
        if (!place->world) open_venue(state, place, players + (size_t)match * PLAYERS);
        div_t yard = div(match, side);
        add_match(place, YARD_PITCH * yard.rem, YARD_PITCH * yard.quot);
    }
    for (size_t i = 0; i < state->venue_count; i++) require(tac_physics_flush(state->venues[i].physics));
}

static void play_tick(server *state, venue *place, size_t tick) {
    for (size_t i = 0; i < place->player_count; i++) {
        player *walker = &place->players[i];
        if (tick == 0 || tick % HEADING_TICKS == i % PLAYERS * (HEADING_TICKS / PLAYERS)) {
            float angle = random_between(&state->random, 0, FULL_TURN);
            float speed = random_between(&state->random, 2, 5);
            walker->drive_x = speed * cosf(angle);
            walker->drive_z = speed * sinf(angle);
        }
        tac_vec3 velocity = {walker->drive_x, tac_entity_velocity(walker->entity).y, walker->drive_z};
        require(tac_entity_write_velocity(place->world, walker->entity, velocity));
    }
    require(tac_physics_run_tick(place->physics, (tac_duration){1, RATE}));
    size_t count = tac_physics_event_count(place->physics);
    for (size_t i = 0; i < count; i++)
        state->starts += tac_physics_event(place->physics, i)->kind == TAC_EVENT_START;
}

static void play(server *state) {
    double tick_ms[TICKS];
    for (size_t tick = 0; tick < TICKS; tick++) {
        double begin = now_ms();
        for (size_t i = 0; i < state->venue_count; i++) play_tick(state, &state->venues[i], tick);
        tick_ms[tick] = now_ms() - begin;
    }
    size_t entities = 0;
    for (size_t i = 0; i < state->venue_count; i++)
        entities += tac_world_entity_count(state->venues[i].world);
    printf("{\"type\":\"summary\",\"worlds\":%zu,\"entities\":%zu,\"bytes\":%zu,\"starts\":%" PRIu64 ",",
           state->venue_count, entities, state->bytes, state->starts);
    finish_summary(tick_ms, TICKS);
}

int main(int argc, char **argv) {
    char *end = NULL;
    long matches = argc == 3 ? strtol(argv[1], &end, 10) : 0;
    if (matches < 1 || matches > MAX_MATCHES || *end != '\0' ||
        (strcmp(argv[2], "apart") != 0 && strcmp(argv[2], "together") != 0)) {
        fprintf(stderr, "usage: worlds MATCHES apart|together\nMATCHES is from 1 to %d.\n", MAX_MATCHES);
        return 2;
    }
    server state = {.venue_count = strcmp(argv[2], "apart") == 0 ? (size_t)matches : 1};
    state.venues = calloc(state.venue_count, sizeof *state.venues);
    player *players = calloc((size_t)matches * PLAYERS, sizeof *players);
    bool has_memory = state.venues && players;
    if (has_memory) {
        load(&state, players, (int)matches);
        play(&state);
        for (size_t i = 0; i < state.venue_count; i++) require(tac_world_destroy(state.venues[i].world));
    } else {
        perror("worlds");
    }
    free(state.venues);
    free(players);
    return has_memory && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
