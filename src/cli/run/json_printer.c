/* Prints a run as JSON Lines. Each line opens with its type, so every later member starts with a comma. */
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "cli/escape.h"
#include "cli/run/printer.h"

enum { NUMBER_SIZE = 40 };

static void put(const char *text) {
    (void)fputs(text, stdout);
}

static void put_key(const char *key) {
    put(",\"");
    put(key);
    put("\":");
}

/* With the fewest digits that read back as the same float or double. */
static void put_number(double value, bool is_float) {
    if (value == 0 || !isfinite(value)) {
        put(value == 0 ? "0" : "null");
        return;
    }
    char text[NUMBER_SIZE];
    for (int digits = is_float ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, value);
        if (is_float ? strtof(text, NULL) == (float)value : strtod(text, NULL) == value) break;
    }
    put(text);
}

static void put_list(const char *key, const double *values, size_t count, bool are_floats) {
    put_key(key);
    for (size_t i = 0; i < count; i++) {
        put(i == 0 ? "[" : ",");
        put_number(values[i], are_floats);
    }
    put("]");
}

static void put_position(const char *key, tac_position p) {
    put_list(key, (const double[]){p.x, p.y, p.z}, 3, false);
}

static void put_vec3(const char *key, tac_vec3 v) {
    put_list(key, (const double[]){v.x, v.y, v.z}, 3, true);
}

static void put_float(const char *key, float value) {
    put_key(key);
    put_number(value, true);
}

static void put_double(const char *key, double value) {
    put_key(key);
    put_number(value, false);
}

static void put_count(const char *key, uint64_t value) {
    (void)printf(",\"%s\":%" PRIu64, key, value);
}

static void put_flag(const char *key, bool value) {
    put_key(key);
    put(value ? "true" : "false");
}

static void put_text(const char *key, const char *text) {
    put_key(key);
    write_json_string(stdout, text);
}

static void put_id(const char *key, const char *name, tac_id id) {
    tac_id_text room;
    put_text(key, written_id(name, id, &room));
}

static void put_entity(const tac_entity *entity) {
    tac_id_text room;
    write_json_string(stdout, written_id(tac_entity_name(entity), tac_entity_id(entity), &room));
}

static void put_part(const char *key, tac_part part) {
    put_text(key, part == TAC_PART_SHELL ? "shell" : "body");
}

static void put_tag_and_parent(const char *tag_key, const char *parent_key, const tac_event_side *side) {
    if (side->tag != 0) put_count(tag_key, side->tag);
    if (!tac_id_is_nil(side->parent)) put_id(parent_key, side->parent_name, side->parent);
}

static void put_feature(const char *key, uint32_t feature) {
    if (feature != TAC_NO_FEATURE) put_count(key, feature);
}

/* Of a start or an impact. */
static void put_meeting(const tac_event *event) {
    put_part("a_part", event->a->part);
    put_part("b_part", event->b->part);
    put_position("point", event->point);
    put_vec3("normal", event->normal);
    put_float("speed", event->speed);
    if (event->kind == TAC_EVENT_IMPACT) put_float("impulse", event->impulse);
    put_feature("a_feature", event->a->feature);
    put_feature("b_feature", event->b->feature);
}

static void put_pair_event(const page *layout, const tac_event *event) {
    put_id("a", event->a->name, event->a->id);
    put_id("b", event->b->name, event->b->id);
    if (event->kind == TAC_EVENT_JOINT_BROKEN) {
        put_id("name", tac_scene_joint_name(layout->scene, event->joint), event->joint);
        put_float("impulse", event->impulse);
    } else if (event->kind == TAC_EVENT_STOP) {
        put_flag("sensor", event->sensor);
        put_text("reason", tac_reason_name(event->reason));
        if (started_on_shell(event)) put_flag("reached_body", event->reached_body);
    } else {
        put_flag("sensor", event->sensor);
        put_meeting(event);
    }
    put_float("time", event->time);
    put_tag_and_parent("a_tag", "a_parent", event->a);
    put_tag_and_parent("b_tag", "b_parent", event->b);
}

static void print_event(page *layout, uint32_t tick, const tac_event *event) {
    static const char *const types[] = {[TAC_EVENT_START] = "start",
                                        [TAC_EVENT_STOP] = "stop",
                                        [TAC_EVENT_IMPACT] = "impact",
                                        [TAC_EVENT_JOINT_BROKEN] = "joint_broken",
                                        [TAC_EVENT_OUT_OF_BOUNDS] = "out_of_bounds"};
    (void)printf("{\"type\":\"%s\"", types[event->kind]);
    put_count("tick", tick);
    if (event->kind == TAC_EVENT_OUT_OF_BOUNDS) {
        put_id("id", event->a->name, event->a->id);
        put_position("position", event->point);
        put_float("time", event->time);
        put_tag_and_parent("tag", "parent", event->a);
    } else {
        put_pair_event(layout, event);
    }
    put("}\n");
}

static void put_hits(const tac_report *answer) {
    put(",\"hits\":[");
    for (size_t i = 0; i < answer->hit_count; i++) {
        const tac_scene_hit *hit = &answer->hits[i];
        put(i == 0 ? "{\"id\":" : ",{\"id\":");
        put_entity(hit->entity);
        if (answer->kind == TAC_REPORT_CAST) {
            put_float("distance", hit->details.distance);
            put_position("point", hit->details.point);
            put_vec3("normal", hit->details.normal);
        }
        put_part("part", hit->details.part);
        put_feature("feature", hit->details.feature);
        if (hit->details.tag != 0) put_count("tag", hit->details.tag);
        if (hit->parent) put_id("parent", tac_entity_name(hit->parent), tac_entity_id(hit->parent));
        put("}");
    }
    put("]");
}

static void print_answer(page *layout, uint32_t tick, const tac_report *answer) {
    (void)layout;
    put("{\"type\":\"query\"");
    put_count("tick", tick);
    put_text("name", answer->text);
    switch (answer->kind) {
    case TAC_REPORT_ANY: put_flag("found", answer->found); break;
    case TAC_REPORT_MARGIN: put_float("margin", answer->margin); break;
    case TAC_REPORT_BATCH:
        put_count("rays", answer->batch.rays);
        put_count("hit_count", answer->batch.hit_count);
        put_float("mean_distance", answer->batch.mean_distance);
        break;
    case TAC_REPORT_DISTANCE:
        put_float("distance", answer->distance.distance);
        put_position("point_a", answer->distance.point_a);
        put_position("point_b", answer->distance.point_b);
        put_vec3("normal", answer->distance.normal);
        break;
    default: put_hits(answer);
    }
    put("}\n");
}

static void put_footing(const page *layout, const tac_character_state *character) {
    put_flag("grounded", character->grounded);
    if (tac_id_is_nil(character->ground)) {
        put(",\"ground\":null");
    } else {
        put_id("ground", name_of_entity(layout, character->ground), character->ground);
    }
}

static void print_state(page *layout, const tac_entity *entity, const tac_body_state *body,
                        const tac_character_state *character) {
    tac_quat q = tac_entity_rotation(entity);
    put("{\"type\":\"state\",\"id\":");
    put_entity(entity);
    put_position("position", tac_entity_position(entity));
    put_list("rotation", (const double[]){q.x, q.y, q.z, q.w}, 4, true);
    put_vec3("velocity", tac_entity_velocity(entity));
    put_vec3("angular_velocity", tac_entity_angular_velocity(entity));
    put_flag("asleep", body->asleep);
    if (body->culled) put_flag("culled", true);
    if (character) put_footing(layout, character);
    put("}\n");
}

/* Opens the object of one stage or counter. */
static void open_tally(size_t index, const char *name, double mean) {
    (void)printf("%s\"%s\":{\"mean\":", index == 0 ? "" : ",", name);
    put_number(mean, false);
}

static void print_profile(page *layout, const run_profile *profile) {
    (void)layout;
    put("{\"type\":\"profile\",\"stage_ms\":{");
    for (size_t i = 0; i < profile->stage_count; i++) {
        const tally *stage = &profile->stages[i];
        open_tally(i, stage->name, mean_milliseconds(stage->total, profile->ticks));
        put_double("max", mean_milliseconds(stage->max, 1));
        put("}");
    }
    put("},\"counters\":{");
    for (size_t i = 0; i < profile->counter_count; i++) {
        const tally *counter = &profile->counters[i];
        open_tally(i, counter->name, round(1000 * tally_mean(counter, profile->ticks)) / 1000);
        put_count("max", counter->max);
        put_count("last", counter->last);
        if (!counter->is_level) put_count("total", counter->total);
        put("}");
    }
    put("}}\n");
}

static void print_summary(page *layout, const run_summary *summary) {
    (void)layout;
    put("{\"type\":\"summary\"");
    put_count("ticks", summary->ticks);
    put_count("entities", summary->entities);
    put_count("starts", summary->starts);
    put_count("stops", summary->stops);
    put_count("open", summary->open);
    (void)printf(",\"hash\":\"%016" PRIx64 "\",", summary->hash);
    open_tally(0, "tick_ms", summary->tick_ms.mean);
    put_double("p50", summary->tick_ms.p50);
    put_double("p99", summary->tick_ms.p99);
    put_double("max", summary->tick_ms.max);
    put("}}\n");
}

const printer JSON_PRINTER = {print_event, print_answer, print_state, print_profile, print_summary};
