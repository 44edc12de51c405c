/* A script: actions that have been read and checked, held compactly until they are played.
 *
 * All ops share one wide struct of values, most of which any one action leaves at their defaults. So a script
 * keeps only the words that differ: 1 byte for a despawn, about 60 for the spawn of a projectile. */
#pragma once

#include <tactus/tactus.h>

#include "scene/chars.h"

/* A run of bytes or roles in a script. */
typedef struct tac_excerpt {
    uint32_t start, count;
} tac_excerpt;

/* Velocity components that are written before every tick. */
typedef struct tac_drive {
    float speed[3];
    bool held[3];
} tac_drive;

typedef struct tac_repeat {
    uint32_t count[3]; /* Zeros if there is no repeat. */
    tac_position step;
} tac_repeat;

typedef struct tac_character_spec {
    tac_character_def def;
    tac_vec3 walk;
    bool is_on, has_walk;
} tac_character_spec;

/* An entity as a scene describes it. */
typedef struct tac_entity_spec {
    tac_entity_def def;        /* With no data. Id and name are set only while it is read or spawned. */
    tac_collider_def collider; /* With no parent or source. */
    uint32_t parent, source;   /* Roles, or TAC_NONE. */
    tac_excerpt data;          /* In the script's texts. */
    tac_drive drive;
    tac_repeat repeat;
    tac_character_spec character;
} tac_entity_spec;

typedef struct tac_optional_bits {
    uint32_t bits;
    bool given;
} tac_optional_bits;

typedef struct tac_optional_flag {
    bool flag, given;
} tac_optional_flag;

/* The keys of all ops. */
typedef struct tac_action_values {
    /* Of a spawn. An op that changes a collider's fields or a character has the new ones here too. */
    tac_entity_spec entity;
    tac_joint_def joint; /* With no ids. */
    tac_position position;
    tac_quat rotation; /* Zeros if it is not given. */
    tac_vec3 vector;   /* A velocity, a push, gravity or a direction. */
    float amount;      /* A radius, a mass, a jump's speed or a cast's length. */
    tac_drive drive;
    tac_shape shape;
    tac_shell shell;
    tac_optional_bits group, mask;
    uint32_t tag;
    uint32_t delay;      /* Ticks of settle or grace. */
    uint32_t other;      /* A second role, or TAC_NONE. */
    uint32_t joint_role; /* Among the scene's joints, or TAC_NONE. */
    uint32_t name;       /* Of a query: its offset in the script's texts. Otherwise TAC_NONE. */
    tac_excerpt ignore;  /* In the script's roles. */
    float ago;           /* Ticks that a query looks back. */
    tac_find find;       /* TAC_NONE for the query's default. */
    tac_repeat repeat;   /* Of a batch of rays, like the next two. */
    float spread;
    uint32_t seed;
    tac_optional_flag sensors;
    bool enabled;
    bool has_point;             /* Whether a push acts at `position`. */
    bool has_first, has_second; /* Which of its two keys a set_material or a set_damping gives. */
} tac_action_values;

typedef struct tac_action {
    uint32_t tick;
    uint32_t op;          /* Its row in the table of ops. */
    uint32_t role;        /* The entity that it acts on or spawns, or TAC_NONE. */
    uint32_t index, line; /* Where the file has it. */
    uint32_t packed;      /* Where its values start in the script's `packed`. */
    uint32_t digest;      /* Of its text: see saving.h. */
} tac_action;

/* An action with its values, as it is read and as it is played. */
typedef struct tac_full_action {
    tac_action head;
    tac_action_values values;
} tac_full_action;

typedef struct tac_script {
    TAC_ARRAY(tac_action) actions;
    tac_chars packed;
    tac_chars texts;
    tac_indices roles;
    tac_action_values defaults;
} tac_script;

void tac_script_init(tac_script *script);
void tac_script_release(tac_script *script);

/* Fills in an action with no role, and every value at its default. */
void tac_script_blank(const tac_script *script, tac_full_action *action);

/* False if there is no memory for it. */
bool tac_script_add(tac_script *script, const tac_full_action *action);

void tac_script_get(const tac_script *script, uint32_t index, tac_full_action *action);

/* By tick, and within a tick as in the file. */
void tac_script_sort(tac_script *script);
