/* Prints a run for people: tables with aligned columns, and numbers to the millimetre. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "cli/escape.h"
#include "cli/run/printer.h"

enum {
    MAX_NAME_COLUMNS = 36, /* Fits a UUID. A longer name pushes the rest of its own line along. */
    GUTTER = 2
};

static void put(const char *text) {
    (void)fputs(text, stdout);
}

static const char *plural(uint64_t count, const char *one, const char *many) {
    return count == 1 ? one : many;
}

/* Rounded to three decimals, and never to -0. */
static double rounded(double value) {
    return round(value * 1000) / 1000 + 0.0;
}

static void put_point(tac_position p) {
    (void)printf("(%.12g, %.12g, %.12g)", rounded(p.x), rounded(p.y), rounded(p.z));
}

static size_t put_id(const char *name, tac_id id) {
    tac_id_text room;
    return write_for_terminal(stdout, written_id(name, id, &room));
}

static size_t put_entity(const tac_entity *entity) {
    return put_id(tac_entity_name(entity), tac_entity_id(entity));
}

static size_t name_columns(const page *layout) {
    if (layout->longest_name < strlen("entity")) return strlen("entity");
    return layout->longest_name < MAX_NAME_COLUMNS ? layout->longest_name : MAX_NAME_COLUMNS;
}

/* Fills up a column of names, of which `used` columns are taken. */
static void pad_name(const page *layout, size_t used) {
    size_t width = name_columns(layout);
    (void)printf("%*s", GUTTER + (int)(used < width ? width - used : 0), "");
}

static void put_name_heading(const page *layout, const char *heading) {
    pad_name(layout, write_for_terminal(stdout, heading));
}

/* Leaves a blank line after the section before. Returns whether this one is new, and so needs its heading. */
static bool enter_section(page *layout, output_section section) {
    if (layout->section == section) return false;
    if (layout->section != SECTION_NONE) put("\n");
    layout->section = section;
    return true;
}

/* Events and answers */

static void start_tick_line(page *layout, uint32_t tick, const char *what) {
    int width = snprintf(NULL, 0, "%4" PRIu32, layout->last_tick);
    if (enter_section(layout, SECTION_TICKS)) {
        (void)printf("%*s  event   ", width, "tick");
        put_name_heading(layout, "a");
        put_name_heading(layout, "b");
        put("details\n");
    }
    (void)printf("%*" PRIu32 "  %-6s  ", width, tick, what);
}

static void put_side_notes(const tac_event_side *side) {
    if (side->feature != TAC_NO_FEATURE) {
        (void)printf(", on feature %" PRIu32 " of ", side->feature);
        put_id(side->name, side->id);
    }
    if (side->part == TAC_PART_SHELL) {
        put(", on the shell of ");
        put_id(side->name, side->id);
    }
    if (!tac_id_is_nil(side->parent)) {
        put(", ");
        put_id(side->name, side->id);
        put(" is part of ");
        put_id(side->parent_name, side->parent);
    }
}

/* Of a start or an impact. */
static void put_meeting(const tac_event *event) {
    (void)printf("%s at ", event->sensor ? "sensed" : "hit");
    put_point(event->point);
    (void)printf(", %.12g m/s", rounded(event->speed));
    if (event->kind == TAC_EVENT_IMPACT) (void)printf(", %.12g N s", rounded(event->impulse));
    put_side_notes(event->a);
    put_side_notes(event->b);
}

static void print_event(page *layout, uint32_t tick, const tac_event *event) {
    static const char *const words[] = {[TAC_EVENT_START] = "start",
                                        [TAC_EVENT_STOP] = "stop",
                                        [TAC_EVENT_IMPACT] = "impact",
                                        [TAC_EVENT_JOINT_BROKEN] = "break",
                                        [TAC_EVENT_OUT_OF_BOUNDS] = "out"};
    start_tick_line(layout, tick, words[event->kind]);
    pad_name(layout, put_id(event->a->name, event->a->id));
    pad_name(layout, event->kind == TAC_EVENT_OUT_OF_BOUNDS ? 0 : put_id(event->b->name, event->b->id));
    switch (event->kind) {
    case TAC_EVENT_STOP:
        put(tac_reason_name(event->reason));
        if (started_on_shell(event))
            put(event->reached_body ? ", reached the body" : ", touched only the shell");
        break;
    case TAC_EVENT_JOINT_BROKEN:
        put("joint ");
        put_id(tac_scene_joint_name(layout->scene, event->joint), event->joint);
        put(" broke");
        break;
    case TAC_EVENT_OUT_OF_BOUNDS:
        put("out of bounds at ");
        put_point(event->point);
        break;
    default: put_meeting(event);
    }
    put("\n");
}

static void put_hits(const tac_report *answer) {
    bool is_cast = answer->kind == TAC_REPORT_CAST;
    put(is_cast ? "hits " : "overlaps ");
    if (answer->hit_count == 0) put("nothing");
    for (size_t i = 0; i < answer->hit_count; i++) {
        const tac_hit *hit = &answer->hits[i].details;
        if (i > 0) put(", ");
        put_entity(answer->hits[i].entity);
        if (hit->part == TAC_PART_SHELL) put(" (shell)");
        if (hit->feature != TAC_NO_FEATURE) (void)printf(" (feature %" PRIu32 ")", hit->feature);
        if (!is_cast) continue;
        (void)printf(" after %.12g m at ", rounded(hit->distance));
        put_point(hit->point);
    }
}

static void put_batch(const tac_batch_answer *batch) {
    (void)printf("%" PRIu32 " of %" PRIu32 " %s", batch->hit_count, batch->rays,
                 plural(batch->rays, "ray hits", "rays hit"));
    if (batch->hit_count > 0) (void)printf(", after %.12g m on average", rounded(batch->mean_distance));
}

static void print_answer(page *layout, uint32_t tick, const tac_report *answer) {
    start_tick_line(layout, tick, "query");
    size_t used = write_for_terminal(stdout, answer->text);
    /* A query's name may run on into the second column. */
    size_t column = name_columns(layout) + GUTTER;
    (void)printf("%*s", (int)(used + GUTTER < 2 * column ? 2 * column - used : GUTTER), "");
    if (answer->kind == TAC_REPORT_OVERLAP || answer->kind == TAC_REPORT_CAST) {
        put_hits(answer);
    } else if (answer->kind == TAC_REPORT_ANY) {
        put(answer->found ? "finds something" : "finds nothing");
    } else if (answer->kind == TAC_REPORT_BATCH) {
        put_batch(&answer->batch);
    } else if (answer->kind == TAC_REPORT_MARGIN) {
        (void)printf("margin %.12g (%s)", rounded(answer->margin), answer->margin < 0 ? "outside" : "inside");
    } else {
        (void)printf("distance %.12g m, from ", rounded(answer->distance.distance));
        put_point(answer->distance.point_a);
        put(" to ");
        put_point(answer->distance.point_b);
    }
    put("\n");
}

/* States */

static void put_columns(double x, double y, double z) {
    (void)printf("%8.3f %8.3f %8.3f  ", rounded(x), rounded(y), rounded(z));
}

static void put_footing(const page *layout, const tac_character_state *character) {
    if (tac_id_is_nil(character->ground)) {
        put(character->grounded ? "  on the world's bounds" : "  in the air");
    } else {
        put("  on ");
        put_id(name_of_entity(layout, character->ground), character->ground);
    }
}

static void print_state(page *layout, const tac_entity *entity, const tac_body_state *body,
                        const tac_character_state *character) {
    if (enter_section(layout, SECTION_STATES)) {
        put_name_heading(layout, "entity");
        (void)printf("%26s  %26s  %26s  %27s\n", "position (m)", "velocity (m/s)", "angular velocity (rad/s)",
                     "rotation");
    }
    tac_position p = tac_entity_position(entity);
    tac_vec3 v = tac_entity_velocity(entity), w = tac_entity_angular_velocity(entity);
    tac_quat q = tac_entity_rotation(entity);
    pad_name(layout, put_entity(entity));
    put_columns(p.x, p.y, p.z);
    put_columns(v.x, v.y, v.z);
    put_columns(w.x, w.y, w.z);
    (void)printf("%6.3f %6.3f %6.3f %6.3f", rounded(q.x), rounded(q.y), rounded(q.z), rounded(q.w));
    if (body->asleep) put("  asleep");
    if (body->culled) put("  culled");
    if (character) put_footing(layout, character);
    put("\n");
}

/* The profile and the summary */

static void put_stages(const run_profile *profile) {
    uint64_t all = 0;
    for (size_t i = 0; i < profile->stage_count; i++) all += profile->stages[i].total;
    (void)printf("%-18s %12s %12s %12s\n", "stage", "mean ms", "max ms", "share");
    for (size_t i = 0; i < profile->stage_count; i++) {
        const tally *stage = &profile->stages[i];
        (void)printf("%-18s %12.4f %12.4f %11.1f%%\n", stage->name,
                     mean_milliseconds(stage->total, profile->ticks), mean_milliseconds(stage->max, 1),
                     all > 0 ? 100 * (double)stage->total / (double)all : 0);
    }
}

static void put_counters(const run_profile *profile) {
    (void)printf("%-18s %12s %12s %12s %14s\n", "counter", "mean", "max", "last tick", "total");
    for (size_t i = 0; i < profile->counter_count; i++) {
        const tally *counter = &profile->counters[i];
        (void)printf("%-18s %12.1f %12" PRIu64 " %12" PRIu64, counter->name,
                     tally_mean(counter, profile->ticks), counter->max, counter->last);
        if (!counter->is_level) (void)printf(" %14" PRIu64, counter->total);
        put("\n");
    }
}

static void print_profile(page *layout, const run_profile *profile) {
    enter_section(layout, SECTION_PROFILE);
    put_stages(profile);
    put("\n");
    put_counters(profile);
}

static void print_summary(page *layout, const run_summary *summary) {
    const time_summary *ms = &summary->tick_ms;
    enter_section(layout, SECTION_SUMMARY);
    (void)printf("ticks     %" PRIu32 " at %" PRIu32 " Hz: %.12g s of game time, run in %.3f s\n",
                 summary->ticks, summary->tick_rate, rounded((double)summary->ticks / summary->tick_rate),
                 ms->total / 1000);
    (void)printf("entities  %zu\n", summary->entities);
    (void)printf("contacts  %" PRIu64 " %s, %" PRIu64 " %s, %" PRIu64 " still open\n", summary->starts,
                 plural(summary->starts, "start", "starts"), summary->stops,
                 plural(summary->stops, "stop", "stops"), summary->open);
    (void)printf("per tick  mean %.3f ms, median %.3f, p99 %.3f, max %.3f\n", ms->mean, ms->p50, ms->p99,
                 ms->max);
    (void)printf("hash      %016" PRIx64 "\n", summary->hash);
}

const printer PLAIN_PRINTER = {print_event, print_answer, print_state, print_profile, print_summary};
