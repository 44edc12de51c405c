/* Whichever allocation fails, a scene either says that memory ran out or plays as it would have. */
#include <string.h>

#include "cli/support/command.h"
#include "heap/support/heap.h"
#include "scene/scene.h"

/* Its entities wait for `world`, and its mesh file is that of the examples. */
static const char SCENE[] =
    "{'entities': ["
    " {'id': 'ground', 'body': 'static', 'position': [-4, 0, -4], 'shape':"
    "  {'type': 'heightfield', 'cell': [8, 8], 'heights': [[0, 0], [0, 0]]}},"
    " {'id': 'ramp', 'body': 'static', 'shape': {'type': 'mesh', 'file': 'ramp.obj'}},"
    " {'id': 'sail', 'body': 'static', 'shape':"
    "  {'type': 'mesh', 'vertices': [[0, 0, 0], [0, 1, 0], [0, 0, 1]], 'triangles': [[0, 1, 2]]}},"
    " {'id': 'hat', 'parent': 'a hero whose name is longer than the first room for a word'},"
    " {'id': 'a hero whose name is longer than the first room for a word', 'character': true,"
    "  'position': [-2, 1, 0], 'shape': {'type': 'capsule', 'half_height': 0.5, 'radius': 0.4}},"
    " {'id': 'tool', 'position': [-2, 0.1, 2], 'drive': [1, null, 0], 'data': {'worth': "
    "[0.30000000000000004, 'a long and"
    " winding story']}, 'shape': {'type': 'compound', 'children':"
    "  [{'shape': {'type': 'hull', 'points': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}}]}}],"
    " 'world': {'history': 2}, 'ticks': 3, 'actions': ["
    " {'tick': 1, 'op': 'spawn', 'entity': {'id': 'ball', 'repeat': {'count': [3, 1, 1], 'step': [1, 0, "
    "0]}}},"
    " {'tick': 1, 'op': 'add_joint', 'name': 'tie', 'type': 'ball', 'a': 'tool', 'b': 'ball/0',"
    "  'anchor': [0, 0, 0]},"
    " {'tick': 2, 'op': 'overlap', 'name': 'near', 'shape': {'type': 'ball', 'radius': 2},"
    "  'position': [0, 0, 0], 'ignore': ['hat'], 'ago': 1},"
    " {'tick': 2, 'op': 'raycasts', 'name': 'rain', 'origin': [0, 5, 0], 'direction': [0, -1, 0],"
    "  'max_distance': 9},"
    " {'tick': 3, 'op': 'set_drive', 'id': 'ball/1', 'value': [0, 1, 0]},"
    " {'tick': 3, 'op': 'jump', 'id': 'tool', 'speed': 1}]}";

static const char *text;

/* NULL after a fault, which may be for want of memory only if that was refused. */
static tac_scene *load(tac_fault *fault) {
    FILE *file = fmemopen((void *)text, strlen(text), "rb");
    EXPECT(file);
    tac_scene_def def = {.path = TACTUS_SOURCE_DIR "/examples/scenes/scene.json"};
    tac_scene *scene = tac_scene_load(file, &def, fault);
    (void)fclose(file);
    EXPECT(!fault->out_of_memory || heap_has_refused());
    return scene;
}

/* What a run comes to. */
typedef struct result {
    uint64_t hash;
    size_t reports, hits;
} result;

static result wanted;

static bool save_and_restore(const tac_scene_facts *facts) {
    const tac_game *game = tac_physics_as_game(facts->physics);
    tac_snapshot *snapshot = NULL;
    if (!SUCCEEDS(tac_world_save(facts->world, game, &snapshot))) return false;
    size_t size = 0;
    const void *bytes = tac_snapshot_bytes(snapshot, &size);
    bool is_restored = SUCCEEDS(tac_world_restore(facts->world, game, bytes, size));
    tac_snapshot_destroy(snapshot);
    return is_restored;
}

static bool run(tac_scene *scene, result *got) {
    const tac_scene_facts *facts = tac_scene_read_facts(scene);
    for (uint32_t tick = 1; tick <= facts->ticks; tick++) {
        if (!SUCCEEDS(tac_scene_run_tick(scene))) return false;
        for (size_t i = 0; i < tac_scene_report_count(scene); i++, got->reports++)
            got->hits += tac_scene_report(scene, i).hit_count;
    }
    if (!save_and_restore(facts)) return false;
    got->hash = tac_physics_hash(facts->physics);
    return true;
}

static void play(void) {
    tac_fault fault;
    tac_scene *scene = load(&fault);
    if (!scene && !fault.out_of_memory) FAIL("%s: %s", fault.path, fault.cause);
    result got = {0};
    if (scene && run(scene, &got)) {
        if (wanted.hash == 0) wanted = got;
        assert_memory_equal(&got, &wanted, sizeof got);
    }
    tac_scene_destroy(scene);
}

TEST(each_allocation_of_a_scene_with_its_meshes_and_actions_can_fail) {
    text = json("%s", SCENE);
    play();
    EXPECT(wanted.reports == 3 && wanted.hits > 0);
    EXPECT(refuse_each_heap_allocation(play) > 500);
}

static tac_fault slip;

static void load_and_be_refused(void) {
    tac_fault fault;
    assert_null(load(&fault));
    if (!fault.out_of_memory) assert_string_equal(fault.cause, slip.cause);
}

TEST(each_allocation_on_the_way_to_a_slip_can_fail) {
    const char *slips[] = {
        "{'entities': [{'id': 'a', 'shape': {'type': 'hull', 'points': [[0, 0, 'far']]}}]}",
        "{'entities': [{'id': 'a', 'tag': 1 2}]}",
        "{'entities': [{'id': 'a', 'tag': 1 2, ",
        "{'entities': [{'id': 'a', 'source': 'ghost'}]}",
    };
    for (size_t i = 0; i < sizeof slips / sizeof *slips; i++) {
        text = json("%s", slips[i]);
        assert_null(load(&slip));
        EXPECT(refuse_each_heap_allocation(load_and_be_refused) > 5);
    }
}
