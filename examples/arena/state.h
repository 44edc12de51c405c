/* What the game's files share. Poses, shapes and who touches what are not here: Tactus holds them. */
#pragma once

#include "arena/arena.h"

#include <math.h>

/* Collision groups. */
enum {
    GROUP_LEVEL = 1 << 0, /* What gives cover from a blast: the terrain, the hut and its door. */
    GROUP_CRATES = 1 << 1,
    GROUP_PLAYERS = 1 << 2,
    GROUP_HITBOXES = 1 << 3,
    GROUP_GRENADES = 1 << 4,
    GROUP_TRIGGERS = 1 << 5
};

typedef struct player {
    tac_position home;
    arena_controls controls;
    arena_status status;
    uint64_t loaded_tick; /* The first in which the rifle can fire again. */
    uint64_t blast_tick;  /* Of the player's grenade, of which only one is out at a time; 0 for none. */
} player;

struct arena_game {
    tac_world *world;
    tac_physics *physics;
    uint64_t tick;
    tac_status trouble; /* The first error of this tick's hooks. */
    uint32_t item_count, player_count;
    player players[ARENA_MAX_PLAYERS];
};

/* A hook cannot return an error, so it leaves it here for arena_tick. True if there was none. */
static inline bool succeeds(arena_game *game, tac_status status) {
    if (game->trouble == TAC_OK) game->trouble = status;
    return status == TAC_OK;
}

static inline tac_entity_def entity_for(arena_role role, uint32_t index, tac_position position) {
    tac_entity_def entity = tac_entity_def_default();
    entity.id = arena_id(role, index);
    entity.tag = role;
    entity.position = position;
    return entity;
}

static inline tac_collider_def collider_with(tac_body_kind kind, tac_shape shape, uint32_t group) {
    tac_collider_def collider = tac_collider_def_default();
    collider.body = kind;
    collider.shape = shape;
    collider.group = group;
    return collider;
}

static inline tac_position place_of(const arena_game *game, tac_id id) {
    return tac_entity_position(tac_entity_find(game->world, id));
}

static inline float magnitude(tac_vec3 v) {
    return sqrtf(v.x * v.x + v.y * v.y + v.z * v.z);
}

/* The same direction with another length. No direction stays none. */
static inline tac_vec3 with_length(tac_vec3 v, float length) {
    float old = magnitude(v);
    return old > 0 ? (tac_vec3){v.x / old * length, v.y / old * length, v.z / old * length}
                   : (tac_vec3){0, 0, 0};
}

/* level.c */
tac_status level_build(arena_game *game);
void level_close_door(arena_game *game);
void level_score_zone(arena_game *game);

/* items.c */
void pickup_take(arena_game *game, uint32_t index, const tac_event_side *pickup);

/* players.c */
void player_take_input(arena_game *game, const tac_input *input);
void player_act(arena_game *game, uint32_t index);
void player_hurt(arena_game *game, uint32_t index, float damage, arena_harm how, uint32_t by);
void player_revive_if_dead(arena_game *game, uint32_t index);

/* weapons.c */
void rifle_fire(arena_game *game, uint32_t shooter);
void grenade_throw(arena_game *game, uint32_t thrower);
void grenade_explode(arena_game *game, uint32_t thrower);
