/* What a rollback or a snapshot of a scene file costs. Prints a summary line like that of `tactus run`. */
#include <string.h>

#include "rewinding.h"
#include "scene/scene.h"

enum { SNAPSHOTS = 5 };

static void play_tick(void *scene) {
    require(tac_scene_run_tick(scene));
}

/* The run goes on from each snapshot, so its hash shows whether they were whole. */
static void measure_snapshots(tac_scene *scene) {
    const tac_scene_facts *facts = tac_scene_read_facts(scene);
    const tac_game *game = tac_physics_as_game(facts->physics);
    double *tick_ms = calloc(facts->ticks, sizeof *tick_ms);
    require(tick_ms ? TAC_OK : TAC_ERR_MEMORY);
    stopwatch saves = {0}, restores = {0};
    size_t size = 0;
    for (uint32_t done = 0; done < facts->ticks; done++) {
        double begin = now_ms();
        play_tick(scene);
        tick_ms[done] = now_ms() - begin;
        if ((done + 1) % (facts->ticks / SNAPSHOTS + 1) != 0) continue;

        tac_snapshot *snapshot = NULL;
        begin = now_ms();
        require(tac_world_save(facts->world, game, &snapshot));
        stopwatch_add(&saves, begin);
        const void *bytes = tac_snapshot_bytes(snapshot, &size);
        begin = now_ms();
        require(tac_world_restore(facts->world, game, bytes, size));
        stopwatch_add(&restores, begin);
        tac_snapshot_destroy(snapshot);
    }
    printf("{\"type\":\"summary\",\"hash\":\"%016" PRIx64 "\",\"bytes\":%zu,",
           tac_physics_hash(facts->physics), size);
    printf("\"save_ms\":%.4f,\"restore_ms\":%.4f,", stopwatch_mean(saves), stopwatch_mean(restores));
    finish_summary(tick_ms, facts->ticks);
    free(tick_ms);
}

static tac_scene *load(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        return NULL;
    }
    tac_fault fault;
    char text[TAC_FAULT_TEXT_SIZE];
    tac_scene *scene = tac_scene_load(file, &(tac_scene_def){.path = path}, &fault);
    fclose(file);
    if (!scene) fprintf(stderr, "%s%s\n", path, tac_fault_text(&fault, text));
    return scene;
}

int main(int argc, char **argv) {
    bool rewinds = argc == 3 && strcmp(argv[2], "rollback") == 0;
    if (!rewinds && !(argc == 3 && strcmp(argv[2], "snapshot") == 0)) {
        fputs("usage: saving SCENE rollback|snapshot\n", stderr);
        return 2;
    }
    tac_scene *scene = load(argv[1]);
    if (!scene) return 2;
    const tac_scene_facts *facts = tac_scene_read_facts(scene);
    if (facts->ticks == 0) {
        fprintf(stderr, "%s: has no ticks to measure\n", argv[1]);
    } else if (rewinds) {
        measure_rewinding(facts->world, facts->physics, play_tick, scene, facts->ticks);
    } else {
        measure_snapshots(scene);
    }
    int status = facts->ticks == 0 ? 2 : fflush(stdout) != 0;
    tac_scene_destroy(scene);
    return status;
}
