#include "fuzz/support/seed_worlds.h"

#include "fuzz/support/fuzzer.h"
#include "fuzz/support/soundness.h"
#include "scene/scene.h"

/* What only lasts from one tick to the next: commands, an entity not yet seen, inputs, notices and mail. */
static void leave_things_pending(rig sim) {
    tac_id first = tac_entity_id(tac_world_next_entity(sim.world, NULL)), stranger = {0};
    tac_id proxy = spawn(sim, dynamic_solid(ball(0.5), at(0, 1, 0)));
    tac_id pushed = spawn(sim, dynamic_solid(cube(0.5), at(0.5, 1, 0)));
    EXPECT_OK(tac_world_queue_join(sim.world, pushed, "token"));
    tick(sim);
    EXPECT_OK(tac_world_set_residence(sim.world, proxy, TAC_RESIDENCE_PROXY));
    report(sim, proxy, at(0, 1, 0.1));
    EXPECT_OK(tac_entity_set_tag(sim.world, proxy, 1));
    EXPECT_OK(tac_physics_apply_force(sim.physics, pushed, vec(1, 2, 3), NULL));
    (void)tac_physics_set_enabled(sim.physics, first, false);
    EXPECT_OK(tac_world_queue_input(sim.world, pushed, "go", 2));
    EXPECT_OK(tac_player_send(sim.world, pushed, "hi", 2));
    tac_entity_def unseen = tac_entity_def_default();
    EXPECT_OK(tac_entity_spawn(sim.world, &unseen, &stranger));
}

void visit_seed_worlds(const char *folder, void (*visit)(const char *folder, rig sim)) {
    static const char *const paths[] = {"tests/fuzz/seeds/bodies.json", "tests/fuzz/seeds/joints.json",
                                        "tests/fuzz/seeds/queries.json", "tests/fuzz/seeds/walkers.json"};
    for (size_t i = 0; i < TAC_COUNT_OF(paths); i++) {
        tac_buffer text = source_file(paths[i]);
        FILE *file = file_of(bytes_of(text));
        tac_physics_def physics = tac_physics_def_default();
        physics.history = FUZZ_HISTORY;
        tac_fault fault;
        tac_scene *scene = tac_scene_load(file, &(tac_scene_def){.physics = &physics}, &fault);
        if (!scene) FAIL("%s: %s: %s", paths[i], fault.path, fault.cause);
        const tac_scene_facts *facts = tac_scene_read_facts(scene);
        rig sim = {facts->world, facts->physics, facts->tick_rate};

        ticks(sim, 2);
        visit(folder, sim);
        ticks(sim, 3);
        visit(folder, sim);
        ticks(sim, 150); /* some fall asleep */
        leave_things_pending(sim);
        visit(folder, sim);

        tac_scene_destroy(scene);
        (void)fclose(file);
        discard(text);
    }
}
