/* Arena: a small shooter. Players fight with rifles and grenades over a hut in a valley, and whoever is alone
 * in it scores. Falls and flying crates hurt too.
 *
 * This is all that a front end needs: it sends controls, runs ticks, and draws the world's entities. */
#pragma once

#include <tactus/tactus.h>

enum {
    ARENA_TICK_RATE = 60,
    ARENA_MAX_PLAYERS = 16,
    ARENA_MAX_ITEMS = 128,
    ARENA_RELOAD_TICKS = 30,   /* Between two shots. */
    ARENA_FUSE_TICKS = 120,    /* From a throw to its blast, unless the grenade hits a player first. */
    ARENA_RESTOCK_TICKS = 600, /* Until a pickup that was taken is back. */
    ARENA_MAX_GRENADES = 3     /* That a player carries. A life begins with one. */
};

/* In metres. The valley's floor is level, at y = 0, and hills rise around it up to the edge of the world. */
#define ARENA_FLOOR_HALF_WIDTH 16.0F
#define ARENA_HALF_WIDTH 32.0F
#define ARENA_HUT_HALF_WIDTH 3.0F /* It stands at the origin, with its door towards +z. */
#define ARENA_CENTRE_HEIGHT 0.9F  /* Of a player's position above the feet. */
#define ARENA_EYE_HEIGHT 0.7F     /* Of the middle of the head above a player's position. */
#define ARENA_BLAST_RADIUS 6.0F

/* In m/s. */
#define ARENA_RUN_SPEED 6.0F
#define ARENA_SAFE_SPEED 9.0F /* A slower collision does no harm. It is a fall of about 4 m. */

/* In points of health. */
#define ARENA_FULL_HEALTH 100.0F
#define ARENA_MEDKIT_HEALTH 50.0F
#define ARENA_BODY_DAMAGE 20.0F
#define ARENA_HEAD_DAMAGE 60.0F
#define ARENA_BLAST_DAMAGE 120.0F   /* At the centre, falling to none at the blast's radius. */
#define ARENA_COLLISION_DAMAGE 8.0F /* For each m/s above the safe speed. */

typedef enum arena_role {
    ARENA_TERRAIN = 1,
    ARENA_HUT,
    ARENA_DOOR,
    ARENA_ZONE,
    ARENA_CRATE,
    ARENA_MEDKIT,
    ARENA_GRENADE_BOX,
    ARENA_PLAYER,
    ARENA_HEAD,
    ARENA_BODY,
    ARENA_GRENADE
} arena_role;

/* The game chooses its ids, so it needs no table of them. Hitboxes and a grenade have their player's index,
 * and the hinge has the id of its door. An entity's tag is its role. */
static inline tac_id arena_id(arena_role role, uint32_t index) {
    return (tac_id){role, index};
}

static inline uint32_t arena_index(tac_id id) {
    return (uint32_t)id.low;
}

enum { ARENA_JUMP = 1 << 0, ARENA_FIRE = 1 << 1, ARENA_THROW = 1 << 2 };

/* What a player holds, until the next controls arrive. A jump or a throw happens once. */
typedef struct arena_controls {
    float walk_x, walk_z; /* As fractions of the running speed. */
    tac_vec3 aim;         /* A direction. With none, the player can neither fire nor throw. */
    uint32_t buttons;
} arena_controls;

typedef enum arena_harm { HARM_BODY_SHOT, HARM_HEAD_SHOT, HARM_BLAST, HARM_COLLISION } arena_harm;

typedef struct arena_status {
    float health;
    uint32_t grenades;
    uint32_t kills, deaths, pickups;
    uint32_t zone_ticks; /* Spent alone in the hut. */
    /* Of the latest harm. A collision is the player's own doing. */
    uint32_t hurt_by;
    arena_harm hurt_how;
} arena_status;

typedef struct arena_game arena_game;

/* Builds the valley and the hut. */
tac_status arena_create(arena_game **created);
void arena_destroy(arena_game *game);

/* Players are numbered from 0, in the order that they were added. Each life begins with the feet at `home`.
 */
tac_status arena_add_player(arena_game *game, tac_position home);

/* Adds an ARENA_CRATE, an ARENA_MEDKIT or an ARENA_GRENADE_BOX. `id` may be NULL. */
tac_status arena_add_item(arena_game *game, arena_role role, tac_position position, tac_id *id);

/* Queues a player's controls for the next tick, which ignores them if they are not finite. */
tac_status arena_steer(arena_game *game, uint32_t index, arena_controls controls);

tac_status arena_tick(arena_game *game);

arena_status arena_status_of(const arena_game *game, uint32_t index);
tac_world *arena_world(const arena_game *game);
tac_physics *arena_physics(const arena_game *game);
