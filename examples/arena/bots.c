/* Bots walk round the hut and into it, and shoot at whoever they can see, late and not too well. */
#include "arena/state.h"

/* The stops of their route: a ring around the hut that starts in front of its door, and then two more. */
enum { RING = 8, DOORSTEP = RING, INDOORS };
enum { PATIENCE_TICKS = 6 * ARENA_TICK_RATE, REACTION_TICKS = 40, THROWING_TICKS = 200 };

static const float RING_RADIUS = 9, SIGHT = 18, ARRIVAL = 0.8F; /* In metres. */
static const float PACE = 0.75F;                                /* Of the running speed. */
static const float WOBBLE = 0.075F;                             /* Of the aim, in radians either way. */

static tac_position place_of_stop(uint32_t stop) {
    if (stop == INDOORS) return (tac_position){0, 0, -0.5};
    if (stop == DOORSTEP) return (tac_position){0, 0, ARENA_HUT_HALF_WIDTH + 2};
    return moved((tac_position){0, 0, 0}, -RING_RADIUS, ahead_of(2 * KIT_PI * (float)stop / RING, 0));
}

static tac_vec3 way_to_stop(tac_position from, uint32_t stop) {
    tac_vec3 way = way_between(from, place_of_stop(stop));
    return (tac_vec3){way.x, 0, way.z};
}

static bool is_indoors(tac_position place) {
    return fabs(place.x) < ARENA_HUT_HALF_WIDTH && fabs(place.z) < ARENA_HUT_HALF_WIDTH;
}

static uint32_t nearest_stop(tac_position from) {
    uint32_t nearest = 0;
    for (uint32_t stop = 1; stop < RING; stop++) {
        if (magnitude(way_to_stop(from, stop)) < magnitude(way_to_stop(from, nearest))) nearest = stop;
    }
    return is_indoors(from) ? DOORSTEP : nearest;
}

/* Mostly towards the door, by the nearer side. */
static uint32_t next_stop(brain *mind) {
    bool keen = chance(&mind->seed) > -0.5F;
    if (mind->stop == DOORSTEP) return keen ? INDOORS : 0;
    if (mind->stop == 0 && keen) return DOORSTEP;
    return (mind->stop + (keen == (mind->stop < RING / 2) ? RING - 1 : 1)) % RING;
}

static void follow_route(const arena_game *game, player *bot, arena_controls *controls) {
    brain *mind = &bot->mind;
    tac_position place = place_of(game, bot->id);
    bool arrived = magnitude(way_to_stop(place, mind->stop)) < ARRIVAL;
    if (mind->patience == 0 || (arrived && mind->stop != INDOORS)) {
        mind->stop = mind->patience == 0 ? nearest_stop(place) : next_stop(mind);
        mind->patience = PATIENCE_TICKS;
    }
    mind->patience--;
    if (arrived) return;

    tac_vec3 walk = with_length(way_to_stop(place, mind->stop), PACE);
    controls->walk_x = walk.x;
    controls->walk_z = walk.z;
    bool stuck = magnitude(tac_entity_velocity(tac_entity_find(game->world, bot->id))) < 1;
    if (stuck && mind->patience % ARENA_TICK_RATE == 0) controls->buttons |= ARENA_JUMP;
}

/* The way to the nearest that is in sight and can be hurt, or none. A query sees across a region's border. */
static tac_vec3 way_to_prey(arena_game *game, const player *bot) {
    tac_overlap_query around = tac_overlap_query_default();
    around.position = eye_of(game, bot->id);
    around.shape = tac_shape_ball(SIGHT);
    around.mask = GROUP_PLAYERS;
    around.ignore = &bot->id;
    around.ignore_count = 1;
    tac_hit others[ARENA_MAX_PLAYERS];
    size_t count = 0;
    succeeds(game,
             tac_physics_overlap(game->physics, &around, others, sizeof *others, ARENA_MAX_PLAYERS, &count));

    tac_vec3 nearest = {0, 0, 0};
    for (size_t i = 0; i < count && i < ARENA_MAX_PLAYERS; i++) {
        player other;
        tac_position place = place_of(game, others[i].id);
        tac_vec3 way = way_between(around.position, place);
        bool is_nearer = magnitude(nearest) == 0 || magnitude(way) < magnitude(nearest);
        if (is_nearer && player_read(game, others[i].id, &other) && other.safe == 0 &&
            is_in_sight(game, around.position, place, others[i].id)) {
            nearest = way;
        }
    }
    return nearest;
}

static void attack(arena_game *game, player *bot, arena_controls *controls) {
    brain *mind = &bot->mind;
    tac_vec3 way = way_to_prey(game, bot);
    float range = magnitude(way);
    mind->watching = range > 0 ? mind->watching + 1 : 0;
    if (mind->watching < REACTION_TICKS) return;

    tac_vec3 error;
    error.x = chance(&mind->seed);
    error.y = chance(&mind->seed);
    error.z = chance(&mind->seed);
    controls->aim = plus(way, WOBBLE * range, error);
    if (mind->watching % THROWING_TICKS == 0 && range > ARENA_BLAST_RADIUS) {
        controls->aim.y += range / 4;
        controls->buttons |= ARENA_THROW;
    } else {
        controls->buttons |= ARENA_FIRE;
    }
}

arena_controls bot_decide(arena_game *game, player *bot) {
    arena_controls controls = {0};
    follow_route(game, bot, &controls);
    attack(game, bot, &controls);
    return controls;
}

tac_status arena_add_bot(arena_game *game) {
    static const struct {
        const char *name;
        uint32_t colour;
    } crew[] = {{"Red", 0xe5484d}, {"Violet", 0xa970ff}, {"Amber", 0xffb224}, {"Pink", 0xf76bb8}};
    enum { CREW = sizeof crew / sizeof *crew };
    uint32_t index = game->player_count;
    if (index == ARENA_MAX_PLAYERS) return TAC_ERR_LIMIT;

    player bot = {.id = arena_id(ARENA_PLAYER, index),
                  .colour = crew[index % CREW].colour,
                  .kind = PLAYER_BOT,
                  .mind.seed = 7919 * index};
    /* Those who join take homes from the other end. */
    bot.home = level_home(ARENA_MAX_PLAYERS - 1 - index, &bot.home_yaw);
    kit_name(bot.name, crew[index % CREW].name, index / CREW);
    tac_status status = player_spawn(game, bot);
    if (status == TAC_OK) game->player_count++;
    return status;
}
