/* Levels for characters, each built from the same blocks in several ways, and short ways to steer one. */
#pragma once

#include "physics/support/rig.h"

#define HERO_RADIUS 0.4
#define HERO_CENTRE 0.9 /* Above its feet. */
#define TOUCH 0.005     /* The gap, in metres, within which a character rests. */

typedef enum level_kind {
    LEVEL_BOXES,
    LEVEL_COMPOUND,
    LEVEL_MESH,
    LEVEL_HEIGHTFIELD,
    LEVEL_KINDS
} level_kind;

/* Declares a test for each kind of level. The body sees it as `kind`. */
#define LEVEL_TEST(name)               \
    static void name(level_kind kind); \
    TEST(name##_on_boxes) {            \
        name(LEVEL_BOXES);             \
    }                                  \
    TEST(name##_on_a_compound) {       \
        name(LEVEL_COMPOUND);          \
    }                                  \
    TEST(name##_on_a_mesh) {           \
        name(LEVEL_MESH);              \
    }                                  \
    TEST(name##_on_a_heightfield) {    \
        name(LEVEL_HEIGHTFIELD);       \
    }                                  \
    static void name(level_kind kind)

enum { MOST_BLOCKS = 64 };

typedef struct level {
    size_t count;
    tac_child blocks[MOST_BLOCKS];
} level;

/* Two flush blocks with their tops at y = 0, from −8 to 8 along x and z. They meet at x = 1. */
level level_floor(void);
void add_block(level *plan, tac_vec3 centre, tac_vec3 half_extents, tac_quat rotation);
/* A block across the whole floor, from y = −1 up to `top`. */
void add_step(level *plan, double from_x, double to_x, double top);
/* A slope across the whole floor, that rises along x from y = 0. */
void add_ramp(level *plan, double from_x, double to_x, double angle);

/* Returns the entity of the first block. A heightfield has the tops of the blocks, sampled every 10 cm. */
tac_id spawn_level(rig sim, const level *plan, level_kind kind);
/* A static entity, which takes over the geometry. */
tac_id spawn_geometry(rig sim, tac_geometry *geometry, tac_position position);

/* A capsule 1.8 m tall, with its feet at a place. */
body hero_at(double x, double feet, double z);
tac_id spawn_character(rig sim, body made, tac_character_def def);

typedef struct stage {
    rig sim;
    tac_id level, hero;
} stage;

/* A default character that has had ten ticks to find its ground. */
stage stage_of(const level *plan, level_kind kind, body hero);
stage flat_stage(void);

void walk(rig sim, tac_id id, double x, double z);
void jump(rig sim, tac_id id, double speed);
tac_character_state footing_of(rig sim, tac_id id);
double feet_of(rig sim, tac_id id);
/* Fails if it leaves the ground in any of them. */
void grounded_ticks(rig sim, tac_id id, int count);
/* Fails if it moves by a tenth of a millimetre in any of them. */
void still_ticks(rig sim, tac_id id, int count);
/* The greatest height of its feet in them. */
double highest_in_ticks(rig sim, tac_id id, int count);

#define EXPECT_STANDS_AT(sim, id, height) \
    (EXPECT(footing_of(sim, id).grounded), EXPECT_NEAR(feet_of(sim, id), (height) + TOUCH / 2, TOUCH / 2))
