/* Loads a scene, then alternates between a timed tick and printing what it gave. */
#include "cli/run/run.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/run/printer.h"
#include "cli/run/progress.h"
#include "cli/run/saving.h"

typedef struct run {
    const arguments *given;
    const char *file_name; /* As messages give it. */
    tac_scene *scene;
    const tac_scene_facts *facts;
    const printer *print;
    page layout;
    progress_line progress;
    run_summary summary;
    run_profile profile;
    tick_times times;
} run;

static bool is_from_input(const arguments *given) {
    return given->production.scene && strcmp(given->production.scene, "-") == 0;
}

static const char *file_name_of(const arguments *given) {
    if (is_from_input(given)) return "standard input";
    return given->production.scene ? given->production.scene : given->production.game;
}

static exit_status load(const arguments *given, tac_workers *workers, tac_scene **scene) {
    bool from_input = is_from_input(given);
    FILE *file = from_input ? stdin : fopen(given->production.scene, "rb");
    if (!file) {
        complain("%s: %s", file_name_of(given), strerror(errno));
        return EXIT_BAD_INPUT;
    }
    tac_fault fault;
    tac_physics_def physics = tac_physics_def_default();
    physics.profile = given->profile;
    physics.workers = workers;
    tac_scene_def def = {.path = from_input ? NULL : given->production.scene, .physics = &physics};
    *scene = tac_scene_load(file, &def, &fault);
    if (!from_input) (void)fclose(file);
    if (*scene) return EXIT_DONE;
    char text[TAC_FAULT_TEXT_SIZE];
    complain("%s%s", file_name_of(given), tac_fault_text(&fault, text));
    return fault.out_of_memory ? EXIT_FAILED : EXIT_BAD_INPUT;
}

static tac_status run_timed_tick(run *self) {
    uint64_t start = tac_clock_now();
    tac_status status = tac_scene_run_tick(self->scene);
    tick_times_add(&self->times, tac_clock_now() - start - tac_scene_preparation_time(self->scene));
    return status;
}

static void print_tick(run *self, uint32_t tick) {
    size_t report_count = tac_scene_report_count(self->scene);
    size_t event_count = self->given->quiet ? 0 : tac_physics_event_count(self->facts->physics);
    if (report_count > 0 || (event_count > 0 && self->progress.shares_screen)) progress_hide(&self->progress);
    for (size_t i = 0; i < report_count; i++) {
        tac_report report = tac_scene_report(self->scene, i);
        if (report.kind == TAC_REPORT_WARNING) {
            complain("%s:%" PRIu32 ": actions[%" PRIu32 "]: warning: in tick %" PRIu32 ", %s",
                     self->file_name, report.line, report.action_index, tick, report.text);
        } else {
            self->print->answer(&self->layout, tick, &report);
        }
    }
    for (size_t i = 0; i < event_count; i++) {
        self->print->event(&self->layout, tick, tac_physics_event(self->facts->physics, i));
    }
}

static exit_status run_ticks(run *self) {
    uint32_t tick = (uint32_t)tac_world_tick_count(self->facts->world);
    self->progress = progress_start(tick, self->summary.ticks);
    tac_status status = TAC_OK;
    while (tick < self->summary.ticks && !ferror(stdout)) {
        tick++;
        status = run_timed_tick(self);
        if (status != TAC_OK) break;
        if (self->given->profile) profile_add_tick(&self->profile, self->facts->physics);
        progress_update(&self->progress, tick);
        print_tick(self, tick);
    }
    progress_hide(&self->progress);
    if (status == TAC_OK) return ferror(stdout) ? complain_of_output() : EXIT_DONE;
    complain("%s: tick %" PRIu32 " failed: %s", self->file_name, tick, tac_last_error());
    return EXIT_FAILED;
}

static exit_status print_states(run *self) {
    const tac_world *world = self->facts->world;
    for (const tac_entity *entity = tac_world_next_entity(world, NULL); entity;
         entity = tac_world_next_entity(world, entity)) {
        tac_body_state body;
        if (tac_physics_read_body(self->facts->physics, tac_entity_id(entity), &body, sizeof body) !=
            TAC_OK) {
            complain("%s: %s", self->file_name, tac_last_error());
            return EXIT_FAILED;
        }
        tac_character_state character;
        bool is_character = body.mass == 0 && tac_character_read(self->facts->physics, tac_entity_id(entity),
                                                                 &character, sizeof character) == TAC_OK;
        self->print->state(&self->layout, entity, &body, is_character ? &character : NULL);
        if (ferror(stdout)) return complain_of_output();
    }
    return EXIT_DONE;
}

static void print_closing(run *self) {
    run_summary *summary = &self->summary;
    summary->starts = self->facts->starts;
    summary->stops = self->facts->stops;
    summary->entities = tac_world_entity_count(self->facts->world);
    summary->open = tac_physics_read_stats(self->facts->physics)->open_contacts;
    summary->hash = tac_physics_hash(self->facts->physics);
    summary->tick_ms = tick_times_summarise(&self->times);
    if (self->given->profile) self->print->profile(&self->layout, &self->profile);
    self->print->summary(&self->layout, summary);
}

static exit_status play(run *self) {
    const arguments *given = self->given;
    self->facts = tac_scene_read_facts(self->scene);
    self->summary.ticks = given->has_ticks ? given->ticks : self->facts->ticks;
    self->summary.tick_rate = self->facts->tick_rate;
    self->print = given->json ? &JSON_PRINTER : &PLAIN_PRINTER;
    self->layout = (page){
        .scene = self->scene, .longest_name = self->facts->longest_name, .last_tick = self->summary.ticks};
    profile_start(&self->profile);

    const tac_game *game = tac_physics_as_game(self->facts->physics);
    exit_status status = begin_run(given, self->facts->world, game, self->summary.ticks);
    if (status == EXIT_DONE) status = run_ticks(self);
    tac_snapshot *snapshot = NULL;
    if (status == EXIT_DONE) status = take_last_snapshot(given, self->facts->world, game, &snapshot);
    if (status == EXIT_DONE && given->states) status = print_states(self);
    if (status == EXIT_DONE) print_closing(self);
    return end_run(given, snapshot, status);
}

exit_status run_loaded_scene(const arguments *given, tac_scene *scene) {
    run *self =
        calloc(1, sizeof *self); /* Most of it is room for tick times, which costs nothing until used. */
    if (!self) {
        complain("out of memory");
        return EXIT_FAILED;
    }
    self->given = given;
    self->file_name = file_name_of(given);
    self->scene = scene;
    exit_status status = play(self);
    free(self);
    return status;
}

/* Unlike a production, this never holds the whole file in memory. */
exit_status run_scene(const arguments *given) {
    tac_workers *workers = NULL;
    tac_scene *scene = NULL;
    exit_status status = start_workers(given->production.threads, &workers);
    if (status == EXIT_DONE) status = load(given, workers, &scene);
    if (status == EXIT_DONE) status = run_loaded_scene(given, scene);
    tac_scene_destroy(scene);
    tac_workers_destroy(workers);
    return status;
}
