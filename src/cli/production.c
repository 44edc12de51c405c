/* The scene is loaded at the moment when the game asks for physics, so that the game can build on it. */
#include "cli/production.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/module_file.h"
#include "node/log.h"
#include "support/error.h"
#include "support/files.h"

#if TACTUS_PHYSICS
#include "cli/simd.h"
#include "core/host.h"
#include "core/simulation.h"
#include "scene/scene.h"

/* One match's scene and game. */
typedef struct performance {
    production *production;
    tac_setup *setup; /* while it is being made */
    tac_scene *scene;
    void *game_state;
} performance;

static const char *name_of_scene(const production *self) {
    return !self->scene_path                    ? "the game"
           : strcmp(self->scene_path, "-") == 0 ? "standard input"
                                                : self->scene_path;
}

static void after_actions(void *user, const tac_scene *scene, tac_status status) {
    const production *self = user;
    tac_world *world = tac_scene_read_facts(scene)->world;
    if (status != TAC_OK) tac_world_report(world, status);
    for (size_t i = 0; i < tac_scene_report_count(scene) && !tac_world_is_replaying(world); i++) {
        tac_report report = tac_scene_report(scene, i);
        if (report.kind != TAC_REPORT_WARNING) continue;
        tac_log(&self->logger, TAC_LOG_WARNING, "action_failed", "%s:%" PRIu32 ": actions[%" PRIu32 "]: %s",
                name_of_scene(self), report.line, report.action_index, report.text);
    }
}

static tac_status load_scene(void *user, const tac_physics_def *def, tac_physics **physics) {
    performance *made = user;
    production *self = made->production;
    if (made->scene) return tac_fail(TAC_ERR_ARGUMENT, "world: has physics already");
    FILE *file = fmemopen(self->scene_text.items, self->scene_text.count, "rb");
    if (!file) return tac_fail(TAC_ERR_MEMORY, "out of memory");
    tac_physics_def settings = *def;
    settings.profile |= self->profile;
    tac_scene_def scene = {.path = self->scene_path && strcmp(self->scene_path, "-") != 0 ? self->scene_path
                                                                                          : NULL,
                           .world = made->setup->world,
                           .physics = &settings,
                           .tick_rate = made->setup->tick_rate,
                           .after_actions = after_actions,
                           .user = self};
    tac_fault fault;
    self->scene = made->scene = tac_scene_load(file, &scene, &fault);
    (void)fclose(file);
    if (!made->scene) {
        char text[TAC_FAULT_TEXT_SIZE];
        return tac_fail(fault.out_of_memory ? TAC_ERR_MEMORY : TAC_ERR_ARGUMENT, "%s%s", name_of_scene(self),
                        tac_fault_text(&fault, text));
    }
    made->setup->tick_rate = tac_scene_read_facts(made->scene)->tick_rate;
    *physics = tac_scene_read_facts(made->scene)->physics;
    return TAC_OK;
}

static tac_status create_game(performance *made, tac_setup *setup) {
    const tac_module *game = made->production->game;
    if (!game) return TAC_OK;
    setup->context = game->context;
    tac_status status = game->create(setup);
    made->game_state = setup->state;
    return status;
}

static tac_status create_with_scene(tac_setup *setup) {
    performance *made = calloc(1, sizeof *made);
    if (!made) return tac_fail(TAC_ERR_MEMORY, "out of memory");
    *made = (performance){.production = (production *)setup->context, .setup = setup};
    const production *self = made->production;
    if (self->scene_path || self->always_has_scene) setup->host->make_physics = load_scene;
    setup->host->user = made;
    tac_status status = create_game(made, setup);
    setup->state = made;
    if (status != TAC_OK || made->scene || !self->scene_path) return status;
    if (tac_world_simulation(setup->world)->self)
        return tac_fail(TAC_ERR_ARGUMENT,
                        "to play in a scene, a game must get its physics from tac_setup_add_physics");

    tac_game plain = *setup->game;
    tac_physics_def def = tac_physics_def_default();
    def.plain_game = &plain;
    tac_physics *physics = NULL;
    return tac_setup_add_physics(setup, &def, &physics);
}

static void destroy_with_scene(void *state) {
    performance *made = state;
    production *self = made->production;
    if (made->game_state && self->game->destroy) self->game->destroy(made->game_state);
    if (self->scene == made->scene) self->scene = NULL;
    tac_scene_destroy(made->scene);
    free(made);
}

static exit_status refuse_scene(const production *self, const char *cause) {
    complain("%s: %s", name_of_scene(self), cause);
    return EXIT_BAD_INPUT;
}

static exit_status copy_scene(production *self, FILE *file, tac_codec *writer) {
    if (tac_file_known_size(file) > TAC_MAX_SCENE_FILE_SIZE) return refuse_scene(self, TAC_FILE_TOO_LARGE);
    unsigned char chunk[BUFSIZ];
    while (!feof(file) && codec_is_sound(writer)) {
        tac_code_bytes(writer, &(tac_span){chunk, fread(chunk, 1, sizeof chunk, file)});
        if (ferror(file)) return refuse_scene(self, strerror(errno));
        if (self->scene_text.count > TAC_MAX_SCENE_FILE_SIZE) return refuse_scene(self, TAC_FILE_TOO_LARGE);
    }
    /* Not every fmemopen takes an empty buffer. */
    if (self->scene_text.count == 0) tac_code_bytes(writer, &(tac_span){(const unsigned char *)" ", 1});
    return EXIT_DONE;
}

static exit_status read_scene(production *self) {
    tac_codec writer = codec_writer(TAC_HEAP, &self->scene_text);
    if (self->scene_path) {
        FILE *file = strcmp(self->scene_path, "-") == 0 ? stdin : fopen(self->scene_path, "rb");
        if (!file) return refuse_scene(self, strerror(errno));
        exit_status status = copy_scene(self, file, &writer);
        if (file != stdin) (void)fclose(file);
        if (status != EXIT_DONE) return status;
    } else {
        tac_code_bytes(&writer, &(tac_span){(const unsigned char *)"{}", strlen("{}")});
    }
    return codec_is_sound(&writer) ? EXIT_DONE : complain_of_status(writer.status);
}

exit_status start_workers(uint32_t threads, tac_workers **workers) {
    tac_workers_def def = tac_workers_def_default();
    def.threads = threads;
    tac_status status = threads == 1 ? TAC_OK : tac_workers_create(&def, workers);
    return status == TAC_OK ? EXIT_DONE : complain_of_status(status);
}

static exit_status add_scene(production *self, uint32_t threads) {
    if (!select_simd()) return EXIT_BAD_INPUT;
    self->whole.create = create_with_scene;
    self->whole.destroy = destroy_with_scene;
    self->whole.context = self;
    exit_status status = start_workers(threads, &self->match.workers);
    return status == EXIT_DONE ? read_scene(self) : status;
}
#else
static exit_status add_scene(production *self, uint32_t threads) {
    (void)threads;
    if (!self->scene_path) return EXIT_DONE;
    complain("%s: a scene needs physics, and this tactus was built with TACTUS_PHYSICS=OFF",
             self->scene_path);
    return EXIT_BAD_INPUT;
}
#endif

exit_status open_production(production *self, const production_arguments *given) {
    if (!given->scene && !given->game) {
        complain("no scene and no game is given; name a SCENE, or --game MODULE, or both");
        return EXIT_BAD_INPUT;
    }
    self->scene_path = given->scene;
    self->match = (tac_match_def){.module = &self->whole, .options = given->options};
    self->whole = (tac_module){.version = TAC_MODULE_VERSION, .name = "scene"};
    if (given->game) {
        self->game = load_module(given->game);
        if (!self->game) return EXIT_BAD_INPUT;
        self->whole = *self->game;
    }
    return add_scene(self, given->threads);
}

void close_production(production *self) {
#if TACTUS_PHYSICS
    tac_workers_destroy(self->match.workers);
#endif
    TAC_RELEASE(TAC_HEAP, self->scene_text);
}

exit_status complain_of_status(tac_status status) {
    complain("%s", tac_last_error());
    return status == TAC_ERR_ARGUMENT ? EXIT_BAD_INPUT : EXIT_FAILED;
}
