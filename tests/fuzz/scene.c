/* A scene file is refused with a cause, or plays with its events in pairs and can be saved and resumed. */
#include "scene/scene.h"
#include "fuzz/support/fuzzer.h"
#include "fuzz/support/soundness.h"

enum { MOST_TICKS = 6, MOST_STEPS_A_TICK = 2, MOST_BYTES = 1 << 20 };

/* False if it went past what can be followed. */
static bool play(tac_scene *scene, rig sim, const budget *memory) {
    tally contacts = {0};
    for (uint32_t n = 0; n < MOST_TICKS && n < tac_scene_read_facts(scene)->ticks; n++) {
        tac_status status = tac_scene_run_tick(scene);
        if (memory->has_refused) return false;
        EXPECT_OK(status);
        if (!follow_events(&contacts, sim)) return false;
        for (size_t i = 0; i < tac_scene_report_count(scene); i++) EXPECT(tac_scene_report(scene, i).text);
    }
    assert_int_equal(tac_scene_read_facts(scene)->starts, contacts.starts);
    return true;
}

static void save_and_resume(rig sim) {
    const tac_game *game = tac_physics_as_game(sim.physics);
    uint64_t before = tac_physics_hash(sim.physics);
    tac_buffer bytes = saved_world(sim.world, game);
    EXPECT_OK(tac_world_restore(sim.world, game, bytes.items, bytes.count));
    assert_int_equal(tac_physics_hash(sim.physics), before);
    discard(bytes);
}

void fuzz_one(tac_span input) {
    budget memory = {.left = MOST_BYTES};
    tac_physics_def physics = tac_physics_def_default();
    physics.max_steps_per_tick = MOST_STEPS_A_TICK;
    tac_scene_def def = {
        .path = TACTUS_SOURCE_DIR "/examples/scenes/", .world = world_within(&memory), .physics = &physics};
    FILE *file = file_of(input);
    tac_fault fault;
    tac_scene *scene = tac_scene_load(file, &def, &fault);
    (void)fclose(file);
    if (!scene) {
        char text[TAC_FAULT_TEXT_SIZE];
        EXPECT(fault.cause[0] && tac_fault_text(&fault, text)[0] == ':');
        EXPECT(!fault.out_of_memory || memory.has_refused);
    } else {
        const tac_scene_facts *facts = tac_scene_read_facts(scene);
        rig sim = {facts->world, facts->physics, facts->tick_rate};
        if (play(scene, sim, &memory)) {
            memory.left += (size_t)MOST_BYTES * 100;
            save_and_resume(sim);
        }
    }
    EXPECT_OK(tac_world_destroy(def.world));
    tac_scene_destroy(scene);
}

void fuzz_make_seeds(const char *folder) {
    static const char *const paths[] = {"examples/scenes/demo.json",     "examples/scenes/level.json",
                                        "examples/scenes/shells.json",   "tests/cli/fixtures/scene-1.json",
                                        "tests/fuzz/seeds/bodies.json",  "tests/fuzz/seeds/joints.json",
                                        "tests/fuzz/seeds/queries.json", "tests/fuzz/seeds/walkers.json"};
    for (size_t i = 0; i < TAC_COUNT_OF(paths); i++) add_text_as_seeds(folder, paths[i]);
}

size_t fuzz_mutate(unsigned char *bytes, size_t size, size_t room, random_source *chance) {
    return mutate_text(bytes, size, room, chance);
}
