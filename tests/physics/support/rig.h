/* A world with physics, and short ways to fill it, tick it and read it. Each fails the test on an error. */
#pragma once

#include "physics/support/event_log.h"
#include "support/test.h"

#include <math.h>
#include <tactus/tactus.h>

#define PI 3.14159265358979323846
#define GRAVITY 9.81      /* m/s², the default. */
#define STEP (1.0 / 60.0) /* Seconds, the default. */

typedef struct rig {
    tac_world *world;
    tac_physics *physics;
    uint32_t tick_rate; /* 60 at first. */
} rig;

tac_physics_def weightless_def(void);
rig rig_from(tac_physics_def def);
rig rig_without_gravity(void);
rig rig_with_gravity(void);
void rig_destroy(rig sim);

event_log tick(rig sim);
event_log ticks(rig sim, int count);

static inline tac_position at(double x, double y, double z) {
    return (tac_position){x, y, z};
}

static inline tac_vec3 vec(double x, double y, double z) {
    return (tac_vec3){(float)x, (float)y, (float)z};
}

static inline tac_id numbered(uint64_t number) {
    return (tac_id){0, number};
}

static inline tac_shape ball(double radius) {
    return tac_shape_ball((float)radius);
}

static inline tac_shape capsule(double half_height, double radius) {
    return tac_shape_capsule((float)half_height, (float)radius);
}

static inline tac_shape cuboid(double half_x, double half_y, double half_z) {
    return tac_shape_cuboid((float)half_x, (float)half_y, (float)half_z);
}

static inline tac_shape cube(double half_extent) {
    return cuboid(half_extent, half_extent, half_extent);
}

#define OCTAHEDRON ((tac_shell){TAC_SHELL_OCTAHEDRON, 3})
#define STELLA ((tac_shell){TAC_SHELL_STELLA, 3})

tac_quat turn_about(tac_vec3 unit_axis, double angle);

/* An entity that is yet to be spawned. Ids that the world makes rise in the order of spawning. */
typedef struct body {
    tac_entity_def entity;
    tac_collider_def collider;
} body;

body dynamic_solid(tac_shape shape, tac_position position);
body kinematic_solid(tac_shape shape, tac_position position);
body static_solid(tac_shape shape, tac_position position);
body kinematic_sensor(tac_shape shape, tac_position position);
body static_sensor(tac_shape shape, tac_position position);
body attachment(tac_id parent, tac_shape shape, tac_position local_position);
/* A static sensor at the origin: a cube of half extent 1, so that its shell reaches 3 m along each axis. */
body shielded_cube(tac_shell shell);
/* Static, with its top at y = 0. */
body ground(void);
body moving(body made, tac_vec3 velocity);
body with_id(body made, tac_id id);

tac_status try_spawn(rig sim, body made, tac_id *id);
tac_id spawn(rig sim, body made);
void teleport(rig sim, tac_id id, tac_position position);
void move_to(rig sim, tac_id id, tac_position position);
void set_velocity(rig sim, tac_id id, tac_vec3 velocity);
void set_shape(rig sim, tac_id id, tac_shape shape);

const tac_entity *entity_of(rig sim, tac_id id);
tac_position position_of(rig sim, tac_id id);
tac_vec3 velocity_of(rig sim, tac_id id);
tac_vec3 spin_of(rig sim, tac_id id);
tac_body_state state_of(rig sim, tac_id id);
tac_collider_def collider_of(rig sim, tac_id id);
tac_physics_stats stats_of(rig sim);
tac_distance distance_between(rig sim, tac_id a, tac_id b);
size_t contact_count(rig sim, tac_id id);
tac_contact only_contact(rig sim, tac_id id);

/* The answer to a query, of which the first hits are kept. */
typedef struct hit_list {
    size_t count;
    tac_hit hits[8];
} hit_list;

tac_overlap_query query_for(tac_shape shape, tac_position position);
hit_list overlap(rig sim, tac_overlap_query query);
/* It reaches 100 m. */
tac_cast_query ray_from(tac_position origin, tac_vec3 direction);
hit_list cast_hits(rig sim, tac_cast_query query);

#define EXPECT_ID(got, wanted) assert_string_equal(tac_id_format(got).text, tac_id_format(wanted).text)

/* For positions and vectors alike. */
#define EXPECT_XYZ(got, wanted_x, wanted_y, wanted_z, within)                        \
    (EXPECT_NEAR((got).x, wanted_x, within), EXPECT_NEAR((got).y, wanted_y, within), \
     EXPECT_NEAR((got).z, wanted_z, within))
