/* A world with one of everything, and a good argument for every call on it. A test spoils one at a time. */
#pragma once

#include <tactus/node.h>

#include "physics/support/rig.h"

#define CRATE numbered(1)  /* dynamic, with a shell */
#define LIFT numbered(2)   /* kinematic, and joined to the crate by HINGE */
#define HERO numbered(3)   /* a character */
#define PLAYER numbered(4) /* who has no entity */
#define HINGE numbered(5)

/* What calls take. */
typedef struct arguments {
    tac_entity_def entity;
    tac_collider_def collider;
    tac_physics_def physics;
    tac_character_def character;
    tac_joint_def joint;
    tac_loop_def loop;
    tac_workers_def workers;
    tac_node_def node;
    tac_overlap_query overlap;
    tac_cast_query cast;
    tac_ray ray;
    tac_shell_form form;
    tac_shape ball, capsule, cuboid;
    tac_child child;
    tac_controls controls;
    tac_vec3 points[4];
    uint32_t indices[3];
    float heights[4];

    tac_position position;
    tac_quat rotation;
    tac_vec3 vector;
    float number;
    uint32_t whole;
    size_t count;
} arguments;

/* What they give. */
typedef struct results {
    tac_hit hit;
    tac_contact contact;
    tac_distance distance;
    tac_body_state body;
    tac_character_state character;
    tac_joint_state joint;
    tac_notice notice;
    tac_controls controls;
    tac_id id;
    size_t count;
    float margin;
    bool flag;

    /* These are destroyed with the yard. */
    tac_geometry *geometry;
    tac_snapshot *snapshot;
    tac_loop *loop;
    tac_workers *workers;
    tac_node *node;
    tac_physics *physics;
    tac_rollback *rollback;
} results;

extern tac_world *world, *bare_world; /* The second is empty, and has no physics. */
extern tac_physics *physics;
extern arguments in;
extern results out;

/* Makes all of these anew, and destroys the last. */
void open_yard(void);

/* Puts back the arguments alone. */
void reset_arguments(void);

/* That both worlds would save the same bytes as when they were made. */
void expect_yard_unchanged(void);

/* That both can tick, and then hold only finite numbers. */
void expect_yard_to_run(void);
