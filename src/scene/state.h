/* What a scene is made of, for the files of this layer. */
#pragma once

#include "scene/cast.h"
#include "scene/drives.h"
#include "scene/reports.h"
#include "scene/scene.h"
#include "scene/script.h"
#include "scene/shapes/store.h"

struct tac_scene {
    tac_scene_facts facts;
    tac_cast cast, joints;
    tac_shape_store shapes;
    tac_script script;
    uint32_t next_action;
    tac_drives drives;
    tac_reports reports;
    tac_status failure;        /* Of the hook, which has no way to return one. */
    uint64_t preparation_time; /* Nanoseconds, of the last tick. */

    /* Scratch for queries. */
    TAC_ARRAY(tac_id) ignored;
    TAC_ARRAY(tac_hit) hits;
    TAC_ARRAY(tac_ray) rays;
};

/* An empty scene with no physics yet, or NULL without memory. */
tac_scene *tac_scene_create(void);

/* The hooks that play the scene. */
tac_physics_game tac_scene_game(tac_scene *scene);
