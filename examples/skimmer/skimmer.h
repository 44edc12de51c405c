/* Skimmer: a game of trails. Vessels lay prisms behind them. A glider gains energy by flying close to prisms,
 * a lancer pops their shields and breaks them with a sword, and energy pays for a blast. An ace, which is
 * what players fly, is both, and has a beam too.
 *
 * module.c serves it to players. This header is for playing it with no node, as main.c and the tests do. */
#pragma once

#include <tactus/module.h>
#include <tactus/tactus.h>

enum {
    SKIMMER_TICK_RATE = 60,
    SKIMMER_MAX_VESSELS = 16,
    SKIMMER_TEAMS = 4,
    SKIMMER_MAX_POOL_SIZE = 3000000,
    SKIMMER_MOST_BLASTED = 256, /* Prisms, by one blast. */
    SKIMMER_WINNING_POINTS = 500,
    SKIMMER_HISTORY = 30,        /* Ticks of lag that a beam is forgiven. */
    SKIMMER_CHARGING_TICKS = 30, /* After a beam. A blast takes twice as long. */
    SKIMMER_SPURT_TICKS = 3,     /* Between two sizes of a growing prism, each of which clients are sent. */
    SKIMMER_LAYING_TICKS = 6,    /* Between two prisms of a trail. */
    SKIMMER_GROWTH_TICKS = 30,   /* For a new prism to reach its size, and then raise its shield. */
    SKIMMER_TRAIL_TICKS = 120,   /* For which a vessel ignores a prism that it laid. */
    SKIMMER_GRACE_TICKS = 20,    /* After a pop, in which the same swing cannot break the prism. */
    SKIMMER_DANGER_BONUS = 10    /* A danger prism gives this many times the energy. */
};

/* In metres. A sword is a capsule that sticks out from the hull's centre. */
#define SKIMMER_HULL_RADIUS 0.5F
#define SKIMMER_REACH 3.0F
#define SKIMMER_SWORD_LENGTH 4.0F
#define SKIMMER_SWORD_RADIUS 0.1F
#define SKIMMER_BLAST_RADIUS 12.0F
#define SKIMMER_SIGHT 40.0F       /* Prisms that are farther from every vessel are culled. */
#define SKIMMER_SIGHT_HEIGHT 3.0F /* Of the line of the crosshair, above the hull. */
#define SKIMMER_HALF_WIDTH 85.0F  /* Of a served match's world, as is the next. */
#define SKIMMER_CEILING 45.0F
#define SKIMMER_PRISM_HALF_EXTENTS ((tac_vec3){0.5F, 0.5F, 1.0F})

#define SKIMMER_TOP_SPEED 400.0F  /* In m/s, on each axis. */
#define SKIMMER_SWING_SPEED 30.0F /* In rad/s. */
#define SKIMMER_GRAZE_ENERGY 1.0F /* For each skim, however short. */
#define SKIMMER_SKIM_ENERGY 30.0F /* A second, with the hull at the prism's surface. */
#define SKIMMER_BLAST_COST 20.0F
#define SKIMMER_FULL_ENERGY 100.0F /* The most that an ace holds. */

/* An entity's tag holds its role, its team, its kind of vessel or prism, and a prism's index in the pool. */
enum { ROLE_HULL = 1, ROLE_SKIMMER, ROLE_SWORD, ROLE_PRISM, ROLE_BITS = 0xF };

static inline uint32_t make_tag(uint32_t role, uint32_t team, uint32_t kind, uint32_t index) {
    return role | team << 4 | kind << 8 | index << 10;
}

static inline uint32_t tag_role(uint32_t tag) {
    return tag & ROLE_BITS;
}

static inline uint32_t tag_team(uint32_t tag) {
    return tag >> 4 & 0xF;
}

static inline uint32_t tag_kind(uint32_t tag) {
    return tag >> 8 & 3;
}

static inline uint32_t tag_index(uint32_t tag) {
    return tag >> 10;
}

/* The ids of what is added through this header. A pooled prism comes back under the same one. */
static inline tac_id skimmer_id(uint32_t role, uint32_t index) {
    return (tac_id){role, index};
}

typedef enum prism_kind { PRISM_PLAIN, PRISM_DANGER, PRISM_SHIELDED, PRISM_SUPER_SHIELDED } prism_kind;
typedef enum vessel_kind { VESSEL_GLIDER, VESSEL_LANCER, VESSEL_ACE } vessel_kind;

typedef struct vessel_def {
    vessel_kind kind;
    uint32_t team;
    prism_kind trail;
    tac_position position;
} vessel_def;

enum { BUTTON_LAY = 1 << 0, BUTTON_BLAST = 1 << 1, BUTTON_BEAM = 1 << 2 };

/* What a pilot holds, until the next controls arrive. A blast or a beam fires once. */
typedef struct vessel_controls {
    tac_vec3 velocity;
    float sword_angle; /* About the z axis, in radians; at 0 the sword points up. */
    uint32_t buttons;
} vessel_controls;

typedef struct vessel_score {
    float energy;
    uint32_t skims, steals, pops, breaks, laid;
    uint32_t points; /* In this round. */
} vessel_score;

extern const tac_module skimmer_module;

typedef struct skimmer_game skimmer_game;

/* With `pool_size` prisms out, each new one takes the place of the oldest. */
tac_status skimmer_create(uint32_t pool_size, skimmer_game **created);
void skimmer_destroy(skimmer_game *game);

/* Vessels are numbered from 0, in the order that they were added. */
tac_status skimmer_add_vessel(skimmer_game *game, vessel_def def);

/* Places a full-grown prism of the level. `id` may be NULL. */
tac_status skimmer_add_prism(skimmer_game *game, prism_kind kind, uint32_t team, tac_position position,
                             tac_id *id);

/* Sets a pilot's controls, unless they are out of range. */
tac_status skimmer_steer(skimmer_game *game, uint32_t pilot, vessel_controls controls);

tac_status skimmer_tick(skimmer_game *game);

vessel_score skimmer_score(const skimmer_game *game, uint32_t pilot);
tac_world *skimmer_world(const skimmer_game *game);
tac_physics *skimmer_physics(const skimmer_game *game);
