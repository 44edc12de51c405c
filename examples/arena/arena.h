/* Arena: a small shooter. Players fight with rifles and grenades over a hut in a valley, and whoever is alone
 * in it scores. Falls and flying crates hurt too.
 *
 * module.c serves it to players. This header is for playing it with no node, as main.c and the tests do. */
#pragma once

#include <tactus/module.h>
#include <tactus/tactus.h>

enum {
    ARENA_TICK_RATE = 60,
    ARENA_MAX_PLAYERS = 16,
    ARENA_MAX_ITEMS = 128,
    ARENA_HISTORY = 30, /* Ticks of lag that a shot is forgiven. */
    ARENA_WINNING_POINTS = 60,
    ARENA_RELOAD_TICKS = 20,   /* Between two shots. */
    ARENA_FUSE_TICKS = 120,    /* From a throw to its blast, unless the grenade hits a player first. */
    ARENA_RESTOCK_TICKS = 600, /* Until a pickup that was taken, or a shield that was popped, is back. */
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
    ARENA_GRENADE,
    ARENA_PRISM /* Cover, with a shield that a shot, a blast or a touch pops. */
} arena_role;

/* The game chooses its ids, so it needs no table of them. Hitboxes and a grenade have their player's index,
 * and the hinge has the id of its door. The low byte of an entity's tag is its role. */
static inline tac_id arena_id(arena_role role, uint32_t index) {
    return (tac_id){role, index};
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
    uint32_t points;     /* In this round. */
    arena_harm hurt_how; /* Most lately. */
} arena_status;

extern const tac_module arena_module;

typedef struct arena_game arena_game;

/* Builds the valley and the hut. */
tac_status arena_create(arena_game **created);
void arena_destroy(arena_game *game);

/* Players are numbered from 0, in the order that they were added. Each life begins with the feet at `home`.
 */
tac_status arena_add_player(arena_game *game, tac_position home);

/* Adds a player who steers itself. */
tac_status arena_add_bot(arena_game *game);

/* Adds an ARENA_CRATE, an ARENA_MEDKIT, an ARENA_GRENADE_BOX or an ARENA_PRISM. `id` may be NULL. */
tac_status arena_add_item(arena_game *game, arena_role role, tac_position position, tac_id *id);

/* Adds the items that a match is played with. */
tac_status arena_furnish(arena_game *game);

/* Sets a player's controls, unless they are not finite. */
tac_status arena_steer(arena_game *game, uint32_t index, arena_controls controls);

tac_status arena_tick(arena_game *game);

arena_status arena_status_of(const arena_game *game, uint32_t index);
tac_world *arena_world(const arena_game *game);
tac_physics *arena_physics(const arena_game *game);
