/* What the game's files share. Poses, shapes and who touches what are not here: Tactus holds them. So it does
 * each player's record, which is why the game can be saved, replayed and split among regions. */
#pragma once

#include "arena/arena.h"
#include "kit/maths.h"
#include "kit/records.h"
#include "kit/serving.h"
#include "kit/show.h"

/* Collision groups. */
enum {
    GROUP_LEVEL = 1 << 0, /* What gives cover from a blast: the terrain, the hut, its door and the prisms. */
    GROUP_CRATES = 1 << 1,
    GROUP_PLAYERS = 1 << 2,
    GROUP_HITBOXES = 1 << 3,
    GROUP_GRENADES = 1 << 4,
    GROUP_TRIGGERS = 1 << 5
};

typedef enum player_kind { PLAYER_SCRIPTED, PLAYER_HUMAN, PLAYER_BOT } player_kind;

typedef enum news_kind { NEWS_HARM, NEWS_KILL, NEWS_MEDKIT, NEWS_GRENADES, NEWS_POP, NEWS_ZONE } news_kind;

/* These are stored and sent as bytes. */
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

typedef struct brain {
    uint32_t seed;
    uint32_t stop;     /* That it is heading for. */
    uint32_t patience; /* Ticks until it gives that up. */
    uint32_t watching; /* For how many ticks it has had someone in sight. */
} brain;

typedef struct player {
    tac_id id, hurt_by; /* A collision is the player's own doing. */
    tac_position home;
    double home_yaw;
    char name[KIT_NAME_SIZE];
    uint32_t colour;
    player_kind kind;
    arena_status status;
    arena_controls controls;
    uint32_t pressed; /* Every button since the last tick, so that a short click is not lost. */
    float ago;        /* How far behind their screen is. */
    /* Ticks left. */
    uint32_t reloading, rearming, safe, smarting;
    brain mind;
    tac_position eyes[ARENA_HISTORY + 1]; /* So many ticks ago. */
} player;

/* Something that has happened to a player, who may be in another region. */
typedef struct news {
    tac_id by;                  /* Of harm. */
    char victim[KIT_NAME_SIZE]; /* Of a kill. */
    news_kind kind;
    arena_harm how;
    double damage;
} news;

#pragma GCC diagnostic pop

struct arena_game {
    tac_world *world;
    tac_physics *physics;
    bool served;
    tac_status trouble;                /* The first error of this tick's hooks. */
    uint32_t item_count, player_count; /* Added before play. */
    uint32_t joins;
};

static inline bool succeeds(arena_game *game, tac_status status) {
    return kit_succeeds(&game->trouble, status);
}

/* Above the role, a grenade's tag counts down its fuse. */
enum { ONE_FUSE_TICK = 0x100 };

static inline uint32_t role_of(uint32_t tag) {
    return tag % ONE_FUSE_TICK;
}

/* The id of a player's hitbox or grenade, for the player's. Given that, it gives the player's back. */
static inline tac_id part_id(tac_id id, arena_role role) {
    return (tac_id){id.high ^ ARENA_PLAYER ^ role, id.low};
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

static inline tac_position eye_of(const arena_game *game, tac_id id) {
    return place_of(game, part_id(id, ARENA_HEAD));
}

static inline bool player_read(const arena_game *game, tac_id id, player *record) {
    return kit_record_read(game->world, id, record, sizeof *record);
}

static inline void player_write(arena_game *game, const player *record) {
    succeeds(game, kit_record_write(game->world, record->id, record, sizeof *record));
}

/* game.c */
tac_physics_def game_physics_def(arena_game *game, tac_physics_game *hooks);

/* level.c */
tac_entity_def entity_for(arena_role role, tac_id id, tac_position position);
tac_status level_build(arena_game *game);
tac_position level_home(uint32_t number, double *yaw);
void level_close_door(arena_game *game);
void level_score_zone(arena_game *game);

/* items.c */
void pickup_take(arena_game *game, tac_id taker, const tac_event_side *pickup);
void prism_pop(arena_game *game, tac_id prism, tac_id by);

/* players.c */
tac_status player_spawn(arena_game *game, player record);
void player_take_input(arena_game *game, const tac_input *input);
void player_act(arena_game *game, tac_id id);
void player_finish_tick(arena_game *game, tac_id id);

/* scores.c */
void player_tell(arena_game *game, tac_id id, news what);
void player_hurt(arena_game *game, tac_id id, float damage, arena_harm how, tac_id by);
void scores_show(arena_game *game, uint64_t tick);

/* bots.c */
arena_controls bot_decide(arena_game *game, player *bot);

/* weapons.c */
bool is_in_sight(arena_game *game, tac_position from, tac_position to, tac_id target);
void rifle_fire(arena_game *game, const player *shooter);
void grenade_throw(arena_game *game, const player *thrower);
void grenade_burn(arena_game *game, const tac_entity *grenade);
void grenade_explode(arena_game *game, tac_id grenade);
