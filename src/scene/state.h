/* What a scene is made of, for the files of this layer. */
#pragma once

#include "scene/cast.h"
#include "scene/playing/drives.h"
#include "scene/playing/reports.h"
#include "scene/scene.h"
#include "scene/script.h"
#include "scene/shapes/store.h"

/* At most one of them has hooks. */
typedef struct tac_guest {
    tac_game plain;
    tac_physics_game aware;
} tac_guest;

struct tac_scene {
    tac_scene_facts facts;
    bool owns_world;
    tac_guest guest;
    void (*after_actions)(void *user, const tac_scene *scene, tac_status status);
    void *user;
    tac_cast cast, joints;
    tac_shape_store shapes;
    tac_script script;
    uint64_t digest; /* Of the text of its world and entities. */
    uint32_t next_action;
    tac_drives drives;
    tac_drives loaded_drives; /* Scratch. */
    tac_reports reports;
    tac_status failure;        /* Of the hook, which has no way to return one. */
    uint64_t preparation_time; /* Nanoseconds, of the last tick. */

    /* Scratch for queries. */
    TAC_ARRAY(tac_id) ignored;
    TAC_ARRAY(tac_hit) hits;
    TAC_ARRAY(tac_ray) rays;
};

/* An empty scene with no physics yet, or NULL without memory. */
tac_scene *tac_scene_create(const tac_scene_def *def);

/* Plays the actions and the drives of a tick. */
void tac_scene_play_tick(tac_scene *scene, uint64_t tick);

/* Keeps the definition's game, and gives the hooks that play both. Or sets the last error and returns false.
 */
bool tac_scene_take_guest(tac_scene *scene, const tac_physics_def *def, tac_physics_game *hooks);
