/* Picks values out of the command's JSON Lines. It is all in a header since only builds with physics have
 * Jansson. */
#pragma once

#include <jansson.h>
#include <string.h>

#include "cli/support/command.h"

/* Runs a scene with --json and --states. It must succeed, and each line must be strict JSON. */
static inline outcome play_file(const char *path) {
    outcome got = TACTUS("run", path, "--json", "--states");
    if (got.status != 0) FAIL("exit status %d: %s", got.status, got.err);
    for (const char *line = got.out; *line != '\0'; line += strcspn(line, "\n") + 1) {
        json_t *parsed = json_loadb(line, strcspn(line, "\n"), JSON_REJECT_DUPLICATES, NULL);
        if (!json_is_object(parsed)) FAIL("not a JSON object: %s", line);
        json_decref(parsed);
    }
    return got;
}

static inline outcome play(const char *scene) {
    return play_file(save_scene(scene));
}

/* Plays the given entities and actions without gravity, at 10 ticks a second. */
static inline outcome play_in_space(int ticks, const char *entities, const char *actions) {
    return play(json("{'world': {'gravity': [0, 0, 0], 'tick_rate': 10}, 'ticks': %d, 'entities': [%s],\n"
                     "'actions': [%s]}",
                     ticks, entities, actions));
}

/* The first line that has this text, read as json() reads it. */
static inline const char *line_with(outcome got, const char *text) {
    const char *start = strstr(got.out, json("%s", text));
    if (!start) FAIL("no line has <%s> in:\n%s", text, got.out);
    while (start > got.out && start[-1] != '\n') start--;
    return json("%.*s", (int)strcspn(start, "\n"), start);
}

static inline const char *state_of(outcome got, const char *id) {
    return line_with(got, json("'state','id':'%s'", id));
}

static inline const char *answer_to(outcome got, const char *query) {
    return line_with(got, json("'name':'%s'", query));
}

/* The first hit of a query, as a line of its own. */
static inline const char *hit_of(outcome got, const char *query) {
    const char *hit = strstr(answer_to(got, query), "[{");
    if (!hit) FAIL("nothing is hit in %s", answer_to(got, query));
    return json("%.*s}", (int)strcspn(hit + 1, "}"), hit + 1);
}

/* What a run prints for people, with the states, of the scene that was played last. */
static inline const char *replayed_for_people(void) {
    return TACTUS("run", path_beside_scene("scene.json"), "--states").out;
}

/* The number under a key of a line, or the one at `index` of the list there. */
static inline double number_in(const char *line, const char *key, size_t index) {
    json_t *parsed = json_loads(line, 0, NULL);
    json_t *value = json_object_get(parsed, key);
    if (json_is_array(value)) value = json_array_get(value, index);
    if (!json_is_number(value)) FAIL("no number under \"%s\" in %s", key, line);
    double number = json_number_value(value);
    json_decref(parsed);
    return number;
}

/* All of the output but the times. */
static inline const char *results_of(outcome got) {
    const char *times = strstr(got.out, "\"tick_ms\"");
    EXPECT(times);
    return json("%.*s", (int)(times - got.out), got.out);
}

/* An action of tick 1: a ray straight down from a height of 10 m. */
static inline const char *ray_down(const char *name, double x, double z) {
    return json("{'tick': 1, 'op': 'raycast', 'name': '%s', 'origin': [%.17g, 10, %.17g], 'direction': [0, "
                "-1, 0], 'max_distance': 20}",
                name, x, z);
}
