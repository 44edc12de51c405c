/* Scenes: loads a scene file into a world of its own, and plays its actions as a physics-aware game. This
 * header is all that the layers above see. docs/scenes.md describes the files. */
#pragma once

#include <stdio.h>
#include <tactus/tactus.h>

#include "scene/limits.h"
#include "scene/reading/fault.h"

typedef struct tac_scene tac_scene;

typedef struct tac_scene_def {
    const char
        *path; /* The file's, which those of its meshes are relative to; NULL for the working directory. */
    tac_world *world; /* Stays the caller's, to destroy before the scene; NULL for one of the scene's own. */
    /* These two hold where the file's "world" is silent; NULL and 0 give the defaults. The definition's game,
     * of either kind, plays on in the scene: its `on_tick` comes after the scene's actions. */
    const tac_physics_def *physics;
    uint32_t tick_rate;
    /* For a host that ticks the world itself: called when a tick's actions have run. May be NULL. */
    void (*after_actions)(void *user, const tac_scene *scene, tac_status status);
    void *user;
} tac_scene_def;

/* Reads a file to its end, checks it, and spawns its entities. Returns NULL after a fault, and a world that
 * was given can then only be destroyed. */
tac_scene *tac_scene_load(FILE *file, const tac_scene_def *def, tac_fault *fault);

/* NULL is allowed. */
void tac_scene_destroy(tac_scene *scene);

typedef struct tac_scene_facts {
    tac_world *world;
    tac_physics *physics;
    uint32_t ticks; /* How long the scene asks to run. */
    uint32_t tick_rate;
    uint32_t history;       /* How many ticks its queries can look back. */
    size_t longest_name;    /* In bytes, of any entity that it will ever have. */
    uint64_t starts, stops; /* Of all its ticks so far, those before a snapshot included. */
} tac_scene_facts;

const tac_scene_facts *tac_scene_read_facts(const tac_scene *scene);

/* Runs the next tick: its actions, the drives, then physics. After an error the scene can only be destroyed.
 */
tac_status tac_scene_run_tick(tac_scene *scene);

/* The nanoseconds of the last tick that went into making up the rays of batches, which a game would bring. */
uint64_t tac_scene_preparation_time(const tac_scene *scene);

/* The name of one of the scene's joints, even if it has ended; NULL for any other id. */
const char *tac_scene_joint_name(const tac_scene *scene, tac_id joint);

typedef enum tac_report_kind {
    TAC_REPORT_WARNING, /* An action could not be carried out, and changed nothing. */
    TAC_REPORT_OVERLAP,
    TAC_REPORT_CAST,
    TAC_REPORT_ANY, /* An overlap or a cast that asks only whether there is a hit. */
    TAC_REPORT_BATCH,
    TAC_REPORT_MARGIN,
    TAC_REPORT_DISTANCE
} tac_report_kind;

typedef struct tac_scene_hit {
    const tac_entity *entity;
    const tac_entity *parent; /* NULL unless it is an attachment. */
    tac_hit details;
} tac_scene_hit;

typedef struct tac_batch_answer {
    uint32_t rays, hit_count;
    float mean_distance; /* Of the hits; 0 if there are none. */
} tac_batch_answer;

/* What an action had to say. Its entities are readable even if they were despawned later in the tick. */
typedef struct tac_report {
    tac_report_kind kind;
    uint32_t action_index, line; /* Where the file has the action. */
    const char *text;            /* The warning, or the name of the query. */
    const tac_scene_hit *hits;
    size_t hit_count;
    bool found;
    tac_batch_answer batch;
    float margin;
    tac_distance distance;
} tac_report;

/* The reports of the last tick, in the order of their actions. Valid until the next tick begins. */
size_t tac_scene_report_count(const tac_scene *scene);
tac_report tac_scene_report(const tac_scene *scene, size_t index);
