/* A bad scene is refused before anything runs, with its file, place and cause. */
#include <string.h>

#include "cli/support/command.h"

TEST(the_place_is_a_line_and_a_path) {
    EXPECT_BAD_SCENE("{'entities': [ /* one\ntwo */\n{'id': 'radius'},\n{'data': {'shape': [1, '}']},\n"
                     "'id': 'b', 'shape': {'type': 'ball', // five\n'radius': -1\n}}]}",
                     "scene.json:6: entities[1].shape.radius: must be from", "not -1");
    EXPECT_BAD_SCENE("{'world': {'gravity': [0,\n'down',\n0]}}",
                     "scene.json:2: world.gravity[1]: must be a number");
}

TEST(unknown_words_suggest_the_nearest) {
    EXPECT_BAD_SCENE("{'entitys': []}", "unknown key 'entitys'; did you mean 'entities'?");
    EXPECT_BAD_SCENE("{'world': {'tickRate': 5}}", "did you mean 'tick_rate'?");
    EXPECT_BAD_ENTITY("'pos': [0, 0, 0]", "entities[0].pos", "did you mean 'position'?");
    EXPECT_BAD_ENTITY("'body': 'statik'", "did you mean 'static'?");
    EXPECT_BAD_ENTITY("'shape': {'type': 'cube'}", "did you mean 'cuboid'?");
    EXPECT_BAD_ACTION("'op': 'teleprot'", "actions[0].op", "did you mean 'teleport'?");
    EXPECT_BAD_ACTION("'op': 'drop_shell', 'id': 'a', 'settle': 1", "unknown key 'settle'", "grace");
}

TEST(a_word_that_is_like_none_gets_the_whole_list) {
    EXPECT_BAD_ENTITY("'xyz': 1", "known here: id, position, rotation", "repeat)");
    EXPECT(!strstr(TACTUS("run", save_scene("{'entities': [{'pos': 1}]}")).err, "known here"));
}

TEST(broken_syntax_is_placed_at_the_slip) {
    EXPECT_BAD_SCENE("", "is empty");
    EXPECT_BAD_SCENE("[]", ":1:", "expected");
    EXPECT_BAD_SCENE("{}\n{}", ":2:", "nothing after");
    EXPECT_BAD_SCENE("{'entities': [\n{'id': 'a', 'position': [0,", ":2: entities[0]", "ends too soon");
    EXPECT_BAD_SCENE("{'entities': [\n{'id': 'a',\n{'id': 'b'},\n{'id': 'c'}\n]}", ":3: entities[0]");
    EXPECT_BAD_SCENE("{'entities': [\n{'id': 'a},\n{'id': 'b'}]}", ":2: entities[0]", "inside quotes");
    EXPECT_BAD_SCENE("{'entities': [\n{'id': 'a'}\n{'id': 'b'}]}", ":3:", "expected");
    EXPECT_BAD_SCENE("{\n/* open\n\n}", ":2:", "never closed");
    EXPECT_BAD_ENTITY("'tag': 1 2", "entities[0]", "expected");
    EXPECT_BAD_ENTITY("'position': [,]", "entities[0]");
    EXPECT_BAD_ENTITY("'density': NaN", "NaN");
    EXPECT_BAD_ENTITY("'body': \u201cstatic\u201d", "straight double quotes");
}

TEST(what_is_ambiguous_is_refused) {
    EXPECT_BAD_SCENE("{'ticks': 1,\n'ticks': 2}", ":2:", "duplicate key 'ticks'");
    EXPECT_BAD_ENTITY("'tag': 1,\n'tag': 2", ":2: entities[0]", "duplicate", "tag");
    EXPECT_BAD_ENTITY("'density': '500'", "entities[0].density", "quotes");
    EXPECT_BAD_ENTITY("'friction': 0,5", "decimal comma");
    EXPECT_BAD_ENTITY("'position': [0,5, 1, 2]", "entities[0].position", "decimal comma");
    EXPECT_BAD_SCENE("{'entities': [\n{'id': 'caf\xE9'}]}", ":2:", "not valid Unicode");
}

TEST(bad_values_are_refused) {
    EXPECT_BAD_SCENE("{'version': 2}", "version", "only version 1");
    EXPECT_BAD_SCENE("{'ticks': -1}", "ticks: must be from 0");
    EXPECT_BAD_SCENE("{'entities': {}}", "entities: must be a list");
    EXPECT_BAD_SCENE("{'entities': [{}]}", "entities[0].id: is missing");
    EXPECT_BAD_SCENE("{'world': {'tick_rate': 59.94}}", "world.tick_rate: must be a whole number");
    EXPECT_BAD_SCENE("{'world': {'default_radius': 0}}", "world.default_radius");
    EXPECT_BAD_ENTITY("'rotation': [0, 0, 0, 0]", "entities[0].rotation", "length zero");
    EXPECT_BAD_ENTITY("'position': [0, 3e7, 0]", "entities[0].position[1]", "20000000");
    EXPECT_BAD_ENTITY("'density': 1e300", "entities[0].density");
    EXPECT_BAD_ENTITY("'mask': 4294967296", "entities[0].mask", "4294967295");
    EXPECT_BAD_ENTITY("'sensor': 1", "true or false");
    EXPECT_BAD_ENTITY("'shell': {'type': 'stella'}", "entities[0].shell", "cuboid");
    EXPECT_BAD_ENTITY("'shell_threshold': 1", "entities[0].shell_threshold");
    EXPECT_BAD_ENTITY("'scenery': true", "entities[0].scenery", "static");
    EXPECT_BAD_ENTITY("'body': 'static', 'drive': [1, 0, 0]", "entities[0].drive", "static");
}

TEST(bad_actions_are_refused_even_past_the_last_tick) {
    EXPECT_BAD_SCENE("{'actions': [{'tick': 0, 'op': 'wake', 'id': 'a'}]}",
                     "actions[0].tick: must be from 1");
    EXPECT_BAD_ACTION("'id': 'a'", "actions[0].op: is missing");
    EXPECT_BAD_ACTION("'op': 'set_velocity', 'id': 'a', 'value': [1e5, 0, 0]", "actions[0].value[0]");
    EXPECT_BAD_ACTION("'op': 'set_filter', 'id': 'a'", "actions[0]", "group");
    EXPECT_BAD_ACTION("'op': 'set_shape', 'id': 'a', 'shape': {'type': 'ball', 'radius': 0}",
                      "[0].shape.radius");
    EXPECT_BAD_ACTION("'op': 'raise_shell', 'id': 'a', 'shell': {'type': 'stella', 'scale': 0.5}",
                      "[0].shell.scale");
    EXPECT_BAD_ACTION("'op': 'spawn', 'entity': {'id': 'b', 'friction': -1}", "actions[0].entity.friction");
    EXPECT_BAD_ACTION("'op': 'distance', 'name': 'd', 'a': 'a', 'b': 'a'", "actions[0].b");
}

TEST(ids_must_be_usable_and_distinct) {
    EXPECT_BAD_SCENE("{'entities': [{'id': ''}]}", "must not be empty");
    EXPECT_BAD_SCENE("{'entities': [{'id': 'a\\u0000b'}]}", "entities[0].id");
    EXPECT_BAD_SCENE("{'entities': [{'id': '00000000-0000-0000-0000-000000000000'}]}", "nil UUID");
    EXPECT_BAD_SCENE(json("{'entities': [{'id': '%s'}]}", repeated("x", 1025)), "limit of 1024");
    EXPECT_BAD_SCENE("{'world': {}, 'entities': [{'id': 'twin'},\n{'id': 'twin'}]}", ":2: entities[1].id",
                     "twin");
    EXPECT_BAD_SCENE(
        "{'entities': [{'id': 'a/1'}, {'id': 'a', 'repeat': {'count': [2, 1, 1], 'step': [1, 0, 0]}}]}",
        "entities[1].id", "duplicate", "a/1");
}

TEST(an_id_that_nothing_ever_has_is_named) {
    EXPECT_BAD_ACTION("'op': 'wake', 'id': 'ghost'", "actions[0].id", "ghost");
    EXPECT_BAD_ACTION("'op': 'distance', 'name': 'd', 'a': 'a', 'b': 'ghost'", "actions[0].b", "ghost");
    EXPECT_BAD_ACTION(
        "'op': 'overlap', 'name': 'o', 'shape': {'type': 'ball', 'radius': 1}, 'position': [0, 0, 0], "
        "'ignore': ['a', 'ghost']",
        "actions[0].ignore", "ghost");
    EXPECT_BAD_ACTION("'op': 'spawn', 'entity': {'id': 'b', 'parent': 'ghost'}", "[0].entity.parent",
                      "ghost");
    EXPECT_BAD_ENTITY("'source': 'ghost'", "entities[0].source", "ghost");
}

/* F1 */
TEST(a_parent_must_be_there_and_not_be_an_attachment) {
    EXPECT_BAD_ENTITY("'parent': 'ghost'", "entities[0].parent", "ghost");
    EXPECT_BAD_ENTITY("'parent': 'a'", "entities[0].parent", "attachment itself");
    EXPECT_BAD_SCENE(
        "{'world': {}, 'entities': [{'id': 'a'}, {'id': 'b', 'parent': 'a'}, {'id': 'c', 'parent': 'b'}]}",
        "entities[2].parent: 'b' is an attachment itself");
    EXPECT_BAD_SCENE("{'entities': [{'id': 'b', 'parent': 'a'}], "
                     "'actions': [{'tick': 2, 'op': 'spawn', 'entity': {'id': 'a'}}]}",
                     "entities[0].parent", "spawned later");
}
