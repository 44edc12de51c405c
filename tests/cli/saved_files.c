/* Files as people save them read as the clean file does. */
#include <stdio.h>
#include <uchar.h>

#include "cli/support/lines.h"
#include "support/random.h"

#define CLEAN                                                                                             \
    "{'version': 1, 'world': {'tick_rate': 20}, 'ticks': 10,\n'entities': [\n"                            \
    "{'id': 'floor // 1', 'body': 'static', 'shape': {'type': 'cuboid', 'half_extents': [9, 0.5, 9]}},\n" \
    "{'id': 'b\u00e4ll \U0001F3C0', 'position': [0, 1.2, 0], 'tag': 1000},\n"                             \
    "{'id': 'hat', 'parent': 'b\u00e4ll \U0001F3C0'}],\n"                                                 \
    "'actions': [{'tick': 2, 'op': 'set_tag', 'id': 'hat', 'value': 7},\n"                                \
    "{'tick': 2, 'op': 'set_tag', 'id': 'hat', 'value': 8}, {'tick': 9, 'op': 'despawn', 'id': 'hat'}]}"

static void expect_as_clean(outcome got) {
    outcome clean = play(CLEAN);
    EXPECT_TEXT(clean.out, "'start'", "_tag':8", "b\u00e4ll \U0001F3C0");
    assert_string_equal(got.err, "");
    assert_string_equal(results_of(got), results_of(clean));
}

static const char *save_utf16(const char16_t *text, bool big_endian) {
    size_t count = 0;
    while (text[count]) count++;
    unsigned char *bytes = lasting_memory(2 * count);
    for (size_t i = 0; i < count; i++) {
        unsigned unit = text[i] == '\'' ? '"' : text[i];
        bytes[2 * i + big_endian] = (unsigned char)unit;
        bytes[2 * i + !big_endian] = (unsigned char)(unit >> 8);
    }
    return save_bytes(bytes, 2 * count);
}

static const char *save_utf32(const char32_t *text, bool big_endian) {
    size_t count = 0;
    while (text[count]) count++;
    unsigned char *bytes = lasting_memory(4 * count);
    for (size_t i = 0; i < 4 * count; i++) {
        char32_t unit = text[i / 4] == '\'' ? '"' : text[i / 4];
        bytes[i] = (unsigned char)(unit >> 8 * (big_endian ? 3 - i % 4 : i % 4));
    }
    return save_bytes(bytes, 4 * count);
}

TEST(any_unicode_encoding_reads_the_same) {
    expect_as_clean(play("\xEF\xBB\xBF" CLEAN));
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        expect_as_clean(play_file(save_utf16(u"\uFEFF" CLEAN, big_endian)));
        expect_as_clean(play_file(save_utf16(u"" CLEAN, big_endian)));
        expect_as_clean(play_file(save_utf32(U"\uFEFF" CLEAN, big_endian)));
        expect_as_clean(play_file(save_utf32(U"" CLEAN, big_endian)));
    }
}

TEST(lines_are_counted_in_utf16_and_with_any_line_end) {
    EXPECT_REFUSAL(TACTUS("run", save_utf16(u"\uFEFF{\r\n// \u0A0D\r\n\r'ticks':\n-1}", false)),
                   "scene.json:5: ticks");
    EXPECT_REFUSAL(TACTUS("run", save_utf16(u"\uFEFF{\n// \xD800 \n}", true)), "scene.json:2:", "Unicode");
}

TEST(a_file_as_typed_by_hand_reads_the_same) {
    expect_as_clean(
        play("// A comment.\r\n{'actions': [{'op': 'DESPAWN', 'id': 'hat', 'tick': 9.0},\r\n"
             "{'tick': 2, 'op': 'Set_Tag', 'id': 'hat', 'value': 7,}, /* ] } **/\r\n"
             "{'tick': 2, 'op': 'set_tag', 'id': 'hat', 'value': 8}, ],\r\n'entities': [\r\n"
             "{'shape': {'half_extents': [9, 5e-1, 9, /**/ ], 'type': 'Cuboid'},\r\n"
             "'id': 'floor // 1', 'body': 'Static', 'rotation': [0, 0, 0, 2], 'shell': null},\r\n"
             "{'id': 'hat', 'parent': 'b\\u00e4ll \\ud83c\\udfc0'},\r\n"
             "{'id': 'b\u00e4ll \U0001F3C0', 'position': [-0.0, 1.2, 0], 'tag': 1e3, 'data': null},],\r\n"
             "'ticks': 1e1, 'world': {'tick_rate': 20.0, 'sleep': null}, 'version': 1.0,} // The end"));
}

TEST(a_schema_for_editors_is_passed_over) {
    expect_as_clean(play(json("{'$schema': 'nowhere/scene.schema.json', %s", &CLEAN[1])));
}

TEST(a_rotation_typed_to_a_few_digits_is_normalised) {
    const char *state = state_of(play_in_space(0, "{'id': 'a', 'rotation': [0, 0.71, 0, 0.71]}", ""), "a");
    EXPECT_NEAR(number_in(state, "rotation", 1), 0.70710678, 1e-7);
    EXPECT_NEAR(number_in(state, "rotation", 3), 0.70710678, 1e-7);
}

static const char *results_with_mesh(const char *keys) {
    outcome got = play_in_space(1, json("{'id': 'a', 'body': 'static', 'shape': {'type': 'mesh', %s}}", keys),
                                ray_down("r", 0.5, 1.5));
    EXPECT_TEXT(hit_of(got, "r"), "'distance':9,");
    return results_of(got);
}

/* Their lists of numbers have a reader of their own, and so have OBJ files. */
TEST(a_mesh_reads_the_same_however_it_is_typed_or_saved) {
    const char *clean =
        results_with_mesh("'vertices': [[0, 1, 0], [0, 1, 2], [2, 1, 2]], 'triangles': [[0, 1, 2]]");
    assert_string_equal(
        results_with_mesh("'vertices': [ // ]\r\n[0, 1.0, 0,], /* [ */ [0, 1, 2e0], [2, 1, 2],],"
                          "'triangles': [[0.0, 1e0, 2,],\r\n], 'file': null"),
        clean);
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        const char *saved = save_utf16(u"\uFEFFv 0 1 0\r\nv 0 1 2\r\nv 2 1 2\r\nf 1 2 3\r\n", big_endian);
        EXPECT(rename(saved, path_beside_scene("wide.obj")) == 0);
        assert_string_equal(results_with_mesh("'file': 'wide.obj'"), clean);
    }
}

TEST(a_dash_reads_standard_input) {
    expect_as_clean(
        invoke((invocation){.arguments = WORDS("run", "-", "--json", "--states"), .input = json(CLEAN)}));
    EXPECT_REFUSAL(invoke((invocation){.arguments = WORDS("run", "-"), .input = "{"}), "standard input:1:");
}

/* The UUID is that of Python's uuid.uuid5(uuid.NAMESPACE_OID, "hero"). */
TEST(a_name_and_each_spelling_of_its_uuid_are_one_id) {
    const char *const *spellings =
        WORDS("cafb680d-0306-5193-81cb-917ccacdaa35", "{CAFB680D-0306-5193-81CB-917CCACDAA35}",
              "cafb680d0306519381cb917ccacdaa35");
    for (; *spellings; spellings++) {
        outcome got =
            play_in_space(1, "{'id': 'hero'}", json("{'tick': 1, 'op': 'despawn', 'id': '%s'}", *spellings));
        EXPECT_TEXT(got.out, "'entities':0");
        state_of(play_in_space(0, json("{'id': '%s'}", *spellings), ""),
                 "cafb680d-0306-5193-81cb-917ccacdaa35");
    }
}

TEST(a_damaged_file_runs_or_is_refused) {
    static const char strays[] = "{}[],:\"\\/*\n-0e\xFF";
    random_source random = {1};
    for (int round = 0; round < 200; round++) {
        char *text = json(CLEAN);
        size_t size = strlen(text);
        for (uint32_t edits = 1 + random_below(&random, 2); edits > 0; edits--) {
            uint32_t place = random_below(&random, (uint32_t)size);
            text[place] = strays[random_below(&random, sizeof strays)];
        }
        if (round % 4 == 0) size = random_below(&random, (uint32_t)size);
        outcome got = TACTUS("run", save_bytes(text, size), "--ticks", "3");
        if (got.status != 0) EXPECT_REFUSAL(got, "scene.json");
    }
}

static outcome play_with_id(const char *id) {
    return play_in_space(
        1, json("{'id': '%s'}, {'id': '%s', 'repeat': {'count': [1, 1, 1], 'step': [0, 0, 0]}}", id, id), "");
}

TEST(a_uuid_is_printed_in_its_usual_spelling) {
    const char *usual = "cafb680d-0306-5193-81cb-917ccacdaa35", *other = "{CAFB680D0306519381CB917CCACDAA35}";
    outcome clean = play_with_id(usual);
    EXPECT_TEXT(clean.out, json("'id':'%s'", usual), json("'id':'%s/0'", usual));
    assert_string_equal(results_of(play_with_id(other)), results_of(clean));
}
