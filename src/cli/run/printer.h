/* What a run prints, and the two ways to print it on standard output. Printers leave write errors to the
 * stream's error flag. */
#pragma once

#include "cli/run/profile.h"
#include "cli/run/tick_times.h"
#include "scene/scene.h"

typedef struct run_summary {
    uint32_t ticks, tick_rate;
    size_t entities;
    uint64_t starts, stops, open;
    uint64_t hash;
    time_summary tick_ms;
} run_summary;

/* The parts of the output, in their order. */
typedef enum output_section {
    SECTION_NONE,
    SECTION_TICKS,
    SECTION_STATES,
    SECTION_PROFILE,
    SECTION_SUMMARY
} output_section;

/* Where names are looked up, and what keeps the columns of the output for people in line. */
typedef struct page {
    const tac_scene *scene;
    size_t longest_name;
    uint32_t last_tick;
    output_section section; /* The one that was printed to last. */
} page;

typedef struct printer {
    void (*event)(page *layout, uint32_t tick, const tac_event *event);
    void (*answer)(page *layout, uint32_t tick, const tac_report *answer);
    /* `character` is NULL for an entity that is not one. */
    void (*state)(page *layout, const tac_entity *entity, const tac_body_state *body,
                  const tac_character_state *character);
    void (*profile)(page *layout, const run_profile *profile);
    void (*summary)(page *layout, const run_summary *summary);
} printer;

extern const printer JSON_PRINTER, PLAIN_PRINTER;

/* An id as the scene wrote it: its name, or else its UUID, which goes into `room`. */
static inline const char *written_id(const char *name, tac_id id, tac_id_text *room) {
    if (name) return name;
    *room = tac_id_format(id);
    return room->text;
}

/* NULL if the entity has no name, or is gone. */
static inline const char *name_of_entity(const page *layout, tac_id id) {
    const tac_entity *entity = tac_entity_find(tac_scene_read_facts(layout->scene)->world, id);
    return entity ? tac_entity_name(entity) : NULL;
}

static inline bool started_on_shell(const tac_event *event) {
    return event->a->part == TAC_PART_SHELL || event->b->part == TAC_PART_SHELL;
}
