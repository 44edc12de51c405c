/* Meshes from OBJ files. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/support/lines.h"
#include "scene/reading/decimal.h"
#include "scene/shapes/polygon.h"
#include "support/random.h"

#define CORNERS "v 0 1 0\nv 0 1 2\nv 2 1 2\nv 2 1 0\n"

static const char *scene_with(const char *file, const char *actions) {
    return json("{'ticks': 1, 'actions': [%s],\n'entities': [{'id': 'a', 'body': 'static', 'shape': {'type': "
                "'mesh', 'file': '%s'}}]}",
                actions, file);
}

static outcome play_obj(const char *text, const char *actions) {
    save_file("level.obj", text, strlen(text));
    return play(scene_with("level.obj", actions));
}

static outcome run_with_file(const char *file) {
    return TACTUS("run", save_scene(scene_with(file, "")));
}

static outcome run_with_obj(const char *text) {
    save_file("level.obj", text, strlen(text));
    return run_with_file("level.obj");
}

TEST(files_as_they_are_exported_read_as_the_clean_one_does) {
    const char *rays = json("%s, %s", ray_down("r", 0.5, 1.5), ray_down("s", 1.5, 0.5));
    outcome clean = play_obj(CORNERS "f 1 2 3\nf 1 3 4\n", rays);
    EXPECT_TEXT(hit_of(clean, "r"), "'distance':9,", "'feature':0");
    EXPECT_TEXT(hit_of(clean, "s"), "'distance':9,", "'feature':1");
    const char *const *forms = WORDS(
        CORNERS "f 1 2 3 4",
        "\xEF\xBB\xBFv 0 1 0\r\nv 0 1 2\r\n\r\nv 2 1 2\r\nv 2 1 0\r\nf 1 2 \\\r\n3\\\r\n 4\r\n",
        "v 0 1 0\rv 0 1 2\rv 2 1 2\rv 2 1 0\rf 1 2 3 4\r",
        "  v\t-0.0 +1 .0 1.0\nv 0 1. 2 0.5 0.5 0.5\nv 0.2E1 100e-2 2#note\nv 2 1 0\n\tf\t1  2 3 4 # f 9\n",
        "# caf\xE9 \\\nmtllib gone.mtl\no W\xFCrfel\ng a b\nusemtl C:\\paint\\\n" CORNERS
        "vt 0 0\nvn 0 1 0\ns off\nl 1 \\\n2\np 1\nf 1/1/1 2/1/1 3/1/1\nf 1//1 3/1 4//1\n",
        "v 0 1 0\nv 0 1 2\nv 2 1 2\nf -3 -2 -1\nv 2 1 0\nf -4/-1 -2/-1 -1/-1\n", "f 1 2 3 4\n" CORNERS);
    for (; *forms; forms++) assert_string_equal(results_of(play_obj(*forms, rays)), results_of(clean));
}

TEST(a_concave_face_leaves_its_notch_open) {
    outcome got = play_obj("v 0 1 0\nv 2 1 1\nv 0 1 2\nv 4 1 1\nf 1 2 3 4\n",
                           json("%s, %s", ray_down("notch", 1, 1), ray_down("tip", 3, 1.1)));
    EXPECT_TEXT(answer_to(got, "notch"), "'hits':[]");
    EXPECT_TEXT(hit_of(got, "tip"), "'distance':9,");
}

/* Twice the signed area in the plane of y and z. */
static double doubled_area(tac_vec3 a, tac_vec3 b, tac_vec3 c) {
    return ((double)b.y - a.y) * ((double)c.z - a.z) - ((double)b.z - a.z) * ((double)c.y - a.y);
}

/* The signed areas always add up, so the triangles cover the polygon just once if none is turned over. */
static void expect_covered(const tac_vec3 *vertices, const uint32_t *corners, uint32_t count, double sign) {
    tac_indices triangles = {0};
    EXPECT(TAC_RESERVE(TAC_HEAP, triangles, 3 * count));
    EXPECT(tac_cut_polygon(vertices, corners, count, &triangles));
    assert_int_equal(triangles.count, 3 * (count - 2));
    for (const uint32_t *at = triangles.items; at < triangles.items + triangles.count; at += 3) {
        EXPECT(sign * doubled_area(vertices[at[0]], vertices[at[1]], vertices[at[2]]) > 0);
    }
    TAC_RELEASE(TAC_HEAP, triangles);
}

TEST(random_stars_of_either_winding_are_covered_exactly) {
    enum { MOST_CORNERS = 40 };
    random_source source = {7};
    for (int round = 0; round < 500; round++) {
        uint32_t count = 4 + random_below(&source, MOST_CORNERS - 3), corners[MOST_CORNERS];
        float sign = round % 2 ? 1 : -1;
        tac_vec3 vertices[MOST_CORNERS];
        for (uint32_t i = 0; i < count; i++) {
            float radius = random_between(&source, 0.1F, 5),
                  angle = sign * 6.2831853F * (float)i / (float)count;
            vertices[i] = (tac_vec3){3, radius * cosf(angle), radius * sinf(angle)};
            corners[i] = i;
        }
        expect_covered(vertices, corners, count, sign);
    }
}

TEST(a_face_with_a_hole_or_with_corners_in_line_is_covered_exactly) {
    const tac_vec3 vertices[] = {{0, 0, 0}, {0, 3, 0}, {0, 3, 3}, {0, 0, 3}, {0, 1, 1},
                                 {0, 1, 2}, {0, 2, 2}, {0, 2, 1}, {0, 1, 0}, {0, 2, 0}};
    expect_covered(vertices, (const uint32_t[]){0, 1, 2, 3, 0, 4, 5, 6, 7, 4}, 10, 1);
    expect_covered(vertices, (const uint32_t[]){0, 8, 9, 1, 2}, 5, 1);
}

TEST(numbers_read_as_the_c_library_reads_them) {
    random_source source = {11};
    for (int round = 0; round < 20000; round++) {
        double wanted = random_between(&source, -1, 1), got = 0;
        wanted *= pow(10, random_between(&source, -30, 30));
        char text[64];
        snprintf(text, sizeof text, "%.*g", 1 + round % 18, wanted);
        EXPECT(tac_read_decimal(text, &got) == text + strlen(text));
        if (got != strtod(text, NULL)) FAIL("%s is read as %.17g", text, got);
    }
}

TEST(a_file_is_beside_the_scene_or_for_standard_input_in_the_working_directory) {
    const char *path = save_file("level.obj", CORNERS "f 1 2 3\n", strlen(CORNERS "f 1 2 3\n"));
    assert_int_equal(run_with_file(path).status, 0);
    invocation piped = {.arguments = WORDS("run", "-"), .input = scene_with("level.obj", "")};
    EXPECT_REFUSAL(invoke(piped), "level.obj: No such file");
    piped.folder = path_beside_scene(".");
    assert_int_equal(invoke(piped).status, 0);
}

TEST(a_slip_is_refused_with_both_files_and_lines) {
    EXPECT_REFUSAL(run_with_obj(CORNERS "f 1 2 5\n"),
                   "scene.json:2: entities[0].shape.file: ", "level.obj:5: ", "vertex 5 is out of range");
    EXPECT_REFUSAL(run_with_obj(CORNERS "f 1 2 -5\n"), "level.obj:5: ", "-5 is out of range");
    EXPECT_REFUSAL(run_with_obj(CORNERS "f 0 1 2\n"), "level.obj:5: ", "count from 1");
    EXPECT_REFUSAL(run_with_obj(CORNERS "f 1 2\n"), "level.obj:5: ", "three corners");
    EXPECT_REFUSAL(run_with_obj(CORNERS "f 1 2 \\\nx\n"), "level.obj:6: ", "'x' is not the number");
    EXPECT_REFUSAL(run_with_obj("\r\nv 1 2\r\n"), "level.obj:2: ", "three numbers");
    EXPECT_REFUSAL(run_with_obj("v 0,5 1 2\n"), "level.obj:1: ", "decimal comma");
    EXPECT_REFUSAL(run_with_obj("v nan 1 2\n"), "level.obj:1: ", "'nan' is not a number");
    EXPECT_REFUSAL(run_with_obj(CORNERS), "level.obj: has no faces");
    EXPECT_REFUSAL(run_with_obj(CORNERS "f 1 1 2 2\n"), "level.obj: triangles", "area");
}

TEST(a_file_past_a_limit_is_refused) {
    EXPECT_REFUSAL(run_with_obj("v 1e9 0 0\n"), "level.obj:1: ", "limit of 100000 m");
    EXPECT_REFUSAL(run_with_obj(json("f%s", repeated(" 1", 10001))), "limit of 10000 corners");
    EXPECT_REFUSAL(run_with_obj(repeated(json("f%s\n", repeated(" 1", 10000)), 420)),
                   "level.obj:420: ", "limit of 4194304 triangles");
    EXPECT(truncate(path_beside_scene("level.obj"), (off_t)2 << 30) == 0);
    EXPECT_REFUSAL(run_with_file("level.obj"), "level.obj", "1 GiB");
}

TEST(what_is_not_a_text_file_is_refused) {
    EXPECT_REFUSAL(run_with_file("gone.obj"), "gone.obj: No such file");
    EXPECT_REFUSAL(run_with_file("."), "is a folder");
    EXPECT(mkfifo(path_beside_scene("pipe.obj"), 0600) == 0);
    EXPECT_REFUSAL(run_with_file("pipe.obj"), "pipe.obj: is a device or a pipe");
    save_file("model.glb", "glTF\2\0\0\0", 8);
    EXPECT_REFUSAL(run_with_file("model.glb"), "not a text file");
}
