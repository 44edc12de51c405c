/* The life of a scene, and its tick. */
#include "scene/scene.h"

#include <stdlib.h>

#include "core/newcomers.h"
#include "scene/playing/regions.h"
#include "scene/playing/warnings.h"
#include "scene/reading/ops.h"
#include "scene/state.h"
#include "support/error.h"

tac_scene *tac_scene_create(const tac_scene_def *def) {
    tac_scene *scene = calloc(1, sizeof *scene);
    if (!scene) return NULL;
    tac_script_init(&scene->script);
    scene->after_actions = def->after_actions;
    scene->user = def->user;
    scene->owns_world = !def->world;
    scene->facts.world = def->world;
    if (def->world || tac_world_create(NULL, &scene->facts.world) == TAC_OK) return scene;
    free(scene);
    return NULL;
}

void tac_scene_destroy(tac_scene *scene) {
    if (!scene) return;
    if (scene->owns_world) tac_world_destroy(scene->facts.world);
    tac_cast_release(&scene->cast);
    tac_cast_release(&scene->joints);
    tac_shapes_release(&scene->shapes);
    tac_script_release(&scene->script);
    tac_reports_release(&scene->reports);
    TAC_RELEASE(TAC_HEAP, scene->drives);
    TAC_RELEASE(TAC_HEAP, scene->loaded_drives);
    TAC_RELEASE(TAC_HEAP, scene->ignored);
    TAC_RELEASE(TAC_HEAP, scene->hits);
    TAC_RELEASE(TAC_HEAP, scene->rays);
    free(scene);
}

static tac_status play_action(tac_scene *scene, const tac_full_action *action) {
    tac_status status = tac_ops[action->head.op].play(scene, action);
    if (status == TAC_OK || status == TAC_ERR_MEMORY || status == TAC_ERR_FAILED) return status;
    char text[TAC_CAUSE_SIZE];
    tac_describe_failure(scene, action, status, text, sizeof text);
    return tac_reports_add(&scene->reports, &action->head,
                           (tac_report){.kind = TAC_REPORT_WARNING, .text = text});
}

static tac_status play_tick(tac_scene *scene, uint64_t tick) {
    const tac_script *script = &scene->script;
    scene->preparation_time = 0;
    tac_reports_clear(&scene->reports);
    bool is_shared = tac_world_is_shared(scene->facts.world);
    uint32_t index = is_shared ? tac_regions_first_action(scene) : scene->next_action;
    for (; index < script->actions.count && script->actions.items[index].tick <= tick; index++) {
        tac_full_action action;
        tac_script_get(script, index, &action);
        bool is_late = index < scene->next_action, is_ours = true;
        if (!is_late) scene->next_action++;
        if (is_shared) TAC_TRY(tac_regions_share_out(scene, &action, is_late, &is_ours));
        if (is_ours) TAC_TRY(play_action(scene, &action));
    }
    return tac_drives_write(&scene->drives, &scene->cast, scene->facts.world);
}

void tac_scene_play_tick(tac_scene *scene, uint64_t tick) {
    scene->failure = play_tick(scene, tick);
    if (scene->after_actions) scene->after_actions(scene->user, scene, scene->failure);
}

tac_status tac_scene_run_tick(tac_scene *scene) {
    TAC_TRY(tac_physics_run_tick(scene->facts.physics, (tac_duration){1, scene->facts.tick_rate}));
    return scene->failure;
}

uint64_t tac_scene_preparation_time(const tac_scene *scene) {
    return scene->preparation_time;
}

const char *tac_scene_joint_name(const tac_scene *scene, tac_id joint) {
    uint32_t role = tac_cast_find(&scene->joints, joint);
    return role != TAC_NONE ? cast_name(&scene->joints, role) : NULL;
}

const tac_scene_facts *tac_scene_read_facts(const tac_scene *scene) {
    return &scene->facts;
}

size_t tac_scene_report_count(const tac_scene *scene) {
    return scene->reports.kept.count;
}

tac_report tac_scene_report(const tac_scene *scene, size_t index) {
    return tac_reports_get(&scene->reports, index);
}
