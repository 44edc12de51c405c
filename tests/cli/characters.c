/* The `character` key, and the ops on characters. */
#include "cli/support/lines.h"

#define CAPSULE "'shape': {'type': 'capsule', 'half_height': 0.5, 'radius': 0.4}"
#define ON_HERO "'id': 'hero', 'op': "

/* Two seconds on a floor, with a kerb 0.3 m high from x = 2 on. */
static outcome play_hero(const char *keys, const char *actions) {
    return play(json("{'ticks': 120, 'entities': [{'id': 'hero', 'position': [0, 0.9, 0], " CAPSULE ", %s},"
                     "{'id': 'floor', 'body': 'static', 'position': [0, -1, 0], 'shape': {'type': 'cuboid', "
                     "'half_extents': [20, 1, 20]}},"
                     "{'id': 'kerb', 'body': 'static', 'position': [7, 0, 0], 'shape': {'type': 'cuboid', "
                     "'half_extents': [5, 0.3, 5]}}],"
                     "'actions': [%s]}",
                     keys, actions));
}

TEST(a_character_walks_by_its_settings_and_says_what_it_stands_on) {
    outcome got = play_hero("'character': {'walk': [2, 0, 0]}", "");
    EXPECT_TEXT(state_of(got, "hero"), "'grounded':true,'ground':'kerb'");
    EXPECT(!strstr(state_of(got, "kerb"), "ground"));
    EXPECT_TEXT(replayed_for_people(), "  on kerb\n");
    EXPECT_TEXT(state_of(play_hero("'character': {'walk': [2, 0, 0], 'step_height': 0.05}", ""), "hero"),
                "'ground':'floor'");
}

TEST(it_walks_and_jumps_on_command) {
    outcome got = play_hero("'character': true",
                            "{'tick': 61, " ON_HERO "'walk', 'value': [0, 0, -2]}, {'tick': 91, " ON_HERO
                            "'jump', 'speed': 4.9}");
    const char *state = state_of(got, "hero");
    EXPECT_NEAR(number_in(state, "position", 2), -2, 0.1);
    EXPECT_NEAR(number_in(state, "position", 1), 0.9 + 1.22, 0.1);
    EXPECT_TEXT(state, "'grounded':false,'ground':null");
    EXPECT_TEXT(replayed_for_people(), "  in the air\n");
}

TEST(set_character_makes_changes_and_ends_one) {
    const char *make = "{'tick': 1, " ON_HERO "'set_character', 'character': {'walk': [-1, 0, 0]}}";
    outcome got =
        play_hero("'body': 'kinematic'",
                  json("%s, {'tick': 31, " ON_HERO "'set_character', 'character': {'mass': 50}},"
                       "{'tick': 61, " ON_HERO "'set_character', 'character': false}, {'tick': 62, " ON_HERO
                       "'jump', 'speed': 1}",
                       make));
    EXPECT_NEAR(number_in(state_of(got, "hero"), "position", 0), -1, 0.1);
    EXPECT(!strstr(state_of(got, "hero"), "ground"));
    EXPECT_TEXT(got.err, "jump of 'hero' is skipped: it");
    EXPECT_TEXT(play_hero("'character': false", make).err, "set_character of 'hero' is skipped");
}

TEST(spawned_copies_are_characters_too) {
    outcome got = play_hero("'character': true",
                            "{'tick': 1, 'op': 'spawn', 'entity': {'id': 'extra', 'character': true, " CAPSULE
                            ", 'position': [-3, 2, 0], 'repeat': {'count': [2, 1, 1], 'step': [9, 0, 0]}}}");
    EXPECT_TEXT(state_of(got, "extra/0"), "'ground':'floor'");
    EXPECT_TEXT(state_of(got, "extra/1"), "'ground':'kerb'");
}

TEST(what_cannot_be_a_character_is_refused) {
    EXPECT_BAD_ENTITY("'character': true", "entities[0].shape: must be a capsule");
    EXPECT_BAD_ENTITY("'character': true, 'body': 'dynamic', " CAPSULE,
                      "entities[0].body: must be kinematic");
    EXPECT_BAD_ENTITY("'character': true, 'sensor': true, " CAPSULE, "entities[0].sensor");
    EXPECT_BAD_ENTITY("'character': true, 'parent': 'b', " CAPSULE, "entities[0].parent: a character");
    EXPECT_BAD_ENTITY("'character': 1", "true, false or an object");
    EXPECT_BAD_ENTITY("'character': {'max_slope': 45}, " CAPSULE, "entities[0].character.max_slope");
    EXPECT_BAD_ACTION("'op': 'jump', 'id': 'a', 'speed': -1", "actions[0].speed");
}
