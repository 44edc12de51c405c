/* Loads a scene in one pass over its file, a piece at a time.
 *
 * An entity is spawned as soon as it is read, if it can be. Otherwise it waits in a script until the end of
 * the file, and so do all that follow it: the order of spawning must not depend on where the file has
 * `world`. */
#include "scene/scene.h"

#include "scene/json/scanner.h"
#include "scene/reading/cross_check.h"
#include "scene/reading/entity_keys.h"
#include "scene/reading/ops.h"
#include "scene/repeat.h"
#include "scene/saving.h"
#include "support/hash.h"

enum {
    DEFAULT_TICK_RATE = 60,
    DEFAULT_SECONDS = 10, /* Of a scene that gives no `ticks`. */
    /* Entities that a small file may spawn by `repeat` before all of it has been checked. More of them wait,
     * so that a bad scene is refused quickly. */
    MAX_EAGER_COPIES = 250000,
    BYTES_A_COPY = 256 /* For each so many bytes of name and data, a copy counts once more. */
};

typedef struct loader {
    tac_scene *scene;
    const tac_scene_def *def;
    tac_fault *fault;
    tac_scanner scanner;
    tac_script waiting;
    uint64_t copies; /* That the `repeat`s of the scene's own entities have asked for so far. */
    bool has_ticks;
} loader;

/* Takes in the value of a top-level key, or one item of its list. */
typedef bool piece_loader(loader *load, const json_t *value, uint32_t index);

static tac_reading reading_into(loader *load, tac_script *script) {
    tac_scene *scene = load->scene;
    return (tac_reading){.fault = load->fault,
                         .piece = &load->scanner.piece,
                         .cast = &scene->cast,
                         .joints = &scene->joints,
                         .shapes = &scene->shapes,
                         .script = script};
}

static json_t *read_piece(loader *load) {
    load->scanner.text.digest = 0;
    return tac_scanner_read(&load->scanner);
}

/* `digest` and the text of the piece that was read last. */
static uint64_t with_piece(const loader *load, uint64_t digest) {
    return hash_word(digest + TAC_HASH_SEED, load->scanner.text.digest);
}

/* The schema, the version, the ticks and the world */

/* It is for editors. */
static bool pass_over_schema(loader *load, const json_t *value, uint32_t index) {
    (void)index;
    return json_is_string(value) || tac_refuse_type(load->fault, value, "text in quotes");
}

static bool load_version(loader *load, const json_t *value, uint32_t index) {
    (void)index;
    if (!json_is_number(value)) return tac_refuse_type(load->fault, value, "a number");
    return json_number_value(value) == TAC_SCENE_VERSION ||
           tac_refuse(load->fault, "is %.15g, but Tactus %s reads only version %d", json_number_value(value),
                      TAC_VERSION, TAC_SCENE_VERSION);
}

static bool load_ticks(loader *load, const json_t *value, uint32_t index) {
    (void)index;
    static const tac_key range = {TAC_BETWEEN(0, TAC_MAX_SCENE_TICKS)};
    tac_reading reading = reading_into(load, NULL);
    load->has_ticks = true;
    return tac_read_whole(&reading, value, &range, &load->scene->facts.ticks);
}

typedef struct world_spec {
    tac_physics_def physics;
    uint32_t tick_rate;
} world_spec;

static const tac_keyword SHELL_GATES[] = {
    {"exact", TAC_GATE_EXACT}, {"margin", TAC_GATE_MARGIN}, {.name = NULL}};

static const tac_keyword BOUNDS_POLICIES[] = {{"despawn", TAC_BOUNDS_DESPAWN},
                                              {"clamp", TAC_BOUNDS_CLAMP},
                                              {"wrap", TAC_BOUNDS_WRAP},
                                              {"wall", TAC_BOUNDS_WALL},
                                              {.name = NULL}};

#define BOUNDS(key, ...) TAC_KEY(#key, tac_physics_def, bounds_##key, __VA_ARGS__, .required = true)

static const tac_key BOUNDS_KEYS[] = {
    BOUNDS(min, tac_read_position, TAC_WITHIN(TAC_MAX_COORDINATE)),
    BOUNDS(max, tac_read_position, TAC_WITHIN(TAC_MAX_COORDINATE)),
    BOUNDS(policy, tac_read_keyword, .keywords = BOUNDS_POLICIES),
    TAC_NO_MORE_KEYS,
};

#define PHYSICS(field, ...) TAC_KEY(#field, world_spec, physics.field, __VA_ARGS__)

static const tac_key WORLD_KEYS[] = {
    PHYSICS(gravity, tac_read_vec3, TAC_WITHIN(TAC_MAX_GRAVITY)),
    TAC_KEY("tick_rate", world_spec, tick_rate, tac_read_whole, TAC_BETWEEN(1, TAC_MAX_RATE)),
    PHYSICS(step_rate, tac_read_whole, TAC_BETWEEN(1, TAC_MAX_RATE)),
    PHYSICS(default_radius, tac_read_checked),
    PHYSICS(sleep, tac_read_flag),
    PHYSICS(shell_gate, tac_read_keyword, .keywords = SHELL_GATES),
    /* Not 0, which the library would take for no level of detail. */
    PHYSICS(lod_radius, tac_read_float, TAC_BETWEEN(0.001, TAC_MAX_LOD_RADIUS)),
    PHYSICS(history, tac_read_whole, TAC_BETWEEN(0, TAC_MAX_HISTORY)),
    TAC_KEY("bounds", world_spec, physics, tac_read_nested, .keys = BOUNDS_KEYS),
    TAC_NO_MORE_KEYS,
};

/* NULL gives the default world. */
static bool load_world(loader *load, const json_t *value, uint32_t index) {
    (void)index;
    const tac_scene_def *def = load->def;
    world_spec world = {def->physics ? *def->physics : tac_physics_def_default(),
                        def->tick_rate ? def->tick_rate : DEFAULT_TICK_RATE};
    tac_reading reading = reading_into(load, NULL);
    if (value && !tac_read_object(&reading, value, WORLD_KEYS, &world)) return false;
    if (value) load->scene->digest = with_piece(load, load->scene->digest);

    tac_scene_facts *facts = &load->scene->facts;
    tac_physics_game game;
    if (!tac_scene_take_guest(load->scene, &world.physics, &game))
        return tac_refuse_as_library(load->fault, TAC_ERR_ARGUMENT);
    world.physics.game = &game;
    world.physics.plain_game = NULL;
    facts->tick_rate = world.tick_rate;
    facts->history = world.physics.history;
    return tac_check_status(load->fault, tac_physics_create(facts->world, &world.physics, &facts->physics));
}

/* Entities and actions */

static void start_action(const loader *load, uint32_t index, tac_full_action *action) {
    tac_script_blank(&load->waiting, action);
    action->head.index = index;
    action->head.line = load->scanner.piece.lines.items[0].line;
}

static void measure_name(loader *load, const tac_entity_spec *entity, const char *name) {
    tac_copy last;
    if (is_repeated(entity)) tac_repeat_copy(entity, name, copy_count(entity) - 1, &last);
    size_t size = strlen(is_repeated(entity) ? last.name : name);
    if (size > load->scene->facts.longest_name) load->scene->facts.longest_name = size;
}

/* True of no role too. */
static bool is_present(const tac_scene *scene, uint32_t role) {
    return role == TAC_NONE || tac_entity_find(scene->facts.world, cast_id(&scene->cast, role));
}

static bool spawn_now(loader *load, const tac_full_action *spawn) {
    tac_status status = tac_spawn(load->scene, &load->waiting, spawn);
    uint32_t parent = spawn->values.entity.parent;
    if (status == TAC_OK) return true;
    if (status == TAC_ERR_DUPLICATE_ID) return tac_refuse_key(load->fault, "id", "%s", tac_last_error());
    if (status == TAC_ERR_UNKNOWN_ENTITY) {
        return tac_refuse_key(load->fault, "parent",
                              "\"%s\" is only spawned later, so spawn this by an action too",
                              cast_name(&load->scene->cast, parent));
    }
    if (status == TAC_ERR_WRONG_KIND && parent != TAC_NONE)
        return tac_refuse_attached_parent(load->fault, cast_name(&load->scene->cast, parent));
    return tac_refuse_as_library(load->fault, status);
}

static bool load_entity(loader *load, const json_t *value, uint32_t index) {
    tac_scene *scene = load->scene;
    tac_reading reading = reading_into(load, &load->waiting);
    tac_full_action spawn;
    start_action(load, index, &spawn);
    spawn.head.op = TAC_OP_SPAWN;
    tac_entity_spec *entity = &spawn.values.entity;
    if (!tac_read_entity(&reading, value, NULL, entity)) return false;
    scene->digest = with_piece(load, scene->digest);
    measure_name(load, entity, entity->def.name);
    uint64_t weight = 1 + (strlen(entity->def.name) + entity->data.count) / BYTES_A_COPY;
    if (is_repeated(entity)) load->copies += weight * copy_count(entity);

    bool is_next =
        scene->facts.physics && load->waiting.actions.count == 0 && load->copies <= MAX_EAGER_COPIES;
    if (is_next && is_present(scene, entity->parent) && is_present(scene, entity->source)) {
        bool spawned = spawn_now(load, &spawn);
        load->waiting.texts.count = 0; /* its data */
        return spawned;
    }
    return tac_cast_spawn(&reading, &spawn) &&
           (tac_script_add(&load->waiting, &spawn) || tac_fault_out_of_memory(load->fault));
}

static bool load_action(loader *load, const json_t *value, uint32_t index) {
    tac_scene *scene = load->scene;
    tac_reading reading = reading_into(load, &scene->script);
    tac_full_action action;
    start_action(load, index, &action);
    if (!tac_read_action(&reading, value, &action)) return false;
    action.head.digest = (uint32_t)with_piece(load, 0);
    if (action.head.op == TAC_OP_SPAWN) {
        measure_name(load, &action.values.entity, cast_name(&scene->cast, action.head.role));
    }
    return tac_script_add(&scene->script, &action) || tac_fault_out_of_memory(load->fault);
}

/* The top level */

typedef struct section {
    const char *name;
    piece_loader *load;
    bool is_list;
} section;

static const section SECTIONS[] = {
    {"version", load_version, false},
    {"world", load_world, false},
    {"ticks", load_ticks, false},
    {"entities", load_entity, true},
    {"actions", load_action, true},
    {"$schema", pass_over_schema, false},
    {.name = NULL},
};

/* Frees the piece that was read last, and gives a fault in it its line. */
static bool finish_piece(loader *load, json_t *value, bool loaded) {
    json_decref(value);
    return loaded ||
           tac_fault_on_line(load->fault, tac_piece_line_of(&load->scanner.piece, load->fault->path));
}

static bool load_items(loader *load, const section *list) {
    for (uint32_t index = 0; !tac_scanner_accept(&load->scanner, ']'); index++) {
        json_t *item = read_piece(load);
        if (!item || !finish_piece(load, item, list->load(load, item, index)) ||
            !tac_scanner_end_item(&load->scanner, ']')) {
            return tac_fault_in_item(load->fault, index);
        }
    }
    return true;
}

static bool load_section(loader *load, const section *part) {
    if (!tac_scanner_accept(&load->scanner, ':')) return tac_scanner_refuse(&load->scanner, "':'");
    if (part->is_list && tac_scanner_accept(&load->scanner, '[')) return load_items(load, part);
    json_t *value = read_piece(load);
    if (!value) return false;
    if (json_is_null(value)) return finish_piece(load, value, true);
    return finish_piece(load, value,
                        part->is_list ? tac_refuse_type(load->fault, value, "a list")
                                      : part->load(load, value, 0));
}

/* The section that the next key names, or NULL after a fault. */
static const section *read_section_key(loader *load) {
    int32_t first = tac_scanner_peek(&load->scanner);
    if (first != '"') {
        bool is_digit = first >= '0' && first <= '9';
        tac_scanner_refuse(&load->scanner,
                           is_digit ? "a key (is this a decimal comma?)" : "a key in quotes or '}'");
        return NULL;
    }
    json_t *key = tac_scanner_read(&load->scanner);
    if (!key) return NULL;
    tac_reading reading = reading_into(load, NULL);
    const char *name = tac_text_of(&reading, key);
    const section *part = name ? tac_find_key(TAC_WORDS(SECTIONS), name) : NULL;
    if (name && !part) tac_refuse_word(load->fault, TAC_WORDS(SECTIONS), "key", name);
    finish_piece(load, key, part != NULL);
    return part;
}

static bool load_file(loader *load) {
    tac_scanner *scanner = &load->scanner;
    bool seen[TAC_COUNT_OF(SECTIONS)] = {false};
    if (tac_scanner_peek(scanner) == TAC_TEXT_END) return tac_refuse(load->fault, "is empty");
    if (!tac_scanner_accept(scanner, '{')) return tac_scanner_refuse(scanner, "'{' to start the scene");
    while (!tac_scanner_accept(scanner, '}')) {
        const section *part = read_section_key(load);
        if (!part) return false;
        if (seen[part - SECTIONS]) {
            tac_refuse(load->fault, "duplicate key \"%s\"", part->name);
            return tac_fault_on_line(load->fault, scanner->text.line);
        }
        seen[part - SECTIONS] = true;
        if (!load_section(load, part)) return tac_fault_in_key(load->fault, part->name);
        if (!tac_scanner_end_item(scanner, '}')) return false;
    }
    return (tac_scanner_peek(scanner) == TAC_TEXT_END && !scanner->text.failed) ||
           tac_scanner_refuse(scanner, "nothing after the scene's last '}'");
}

/* In the order of the file, except that an attachment which comes before its parent goes last. */
static bool spawn_waiting(loader *load) {
    tac_script *waiting = &load->waiting;
    for (int round = 0; round < 2; round++) {
        uint32_t postponed = 0;
        for (uint32_t i = 0; i < waiting->actions.count; i++) {
            tac_full_action spawn;
            tac_script_get(waiting, i, &spawn);
            if (round == 0 && !is_present(load->scene, spawn.values.entity.parent)) {
                waiting->actions.items[postponed++] = spawn.head;
            } else if (!spawn_now(load, &spawn)) {
                return tac_fault_in_list(load->fault, "entities", &spawn.head);
            }
        }
        waiting->actions.count = postponed;
    }
    return true;
}

static uint32_t default_ticks(const tac_scene *scene) {
    uint32_t action_count = scene->script.actions.count;
    uint32_t last_action = action_count > 0 ? scene->script.actions.items[action_count - 1].tick : 0;
    uint32_t ticks = DEFAULT_SECONDS * scene->facts.tick_rate;
    return ticks > last_action ? ticks : last_action;
}

static bool load_scene(loader *load) {
    tac_scene *scene = load->scene;
    if (!load_file(load)) return false;
    if (!scene->facts.physics && !load_world(load, NULL, 0)) return false;
    tac_script_sort(&scene->script);
    tac_scene_chain_digests(scene);
    if (!load->has_ticks) scene->facts.ticks = default_ticks(scene);
    if (!tac_cross_check(scene, &load->waiting, load->fault) || !spawn_waiting(load)) return false;
    tac_script_release(&load->waiting); /* before the broad phase takes its memory */
    return tac_check_status(load->fault, tac_physics_flush(scene->facts.physics));
}

tac_scene *tac_scene_load(FILE *file, const tac_scene_def *def, tac_fault *fault) {
    *fault = (tac_fault){0};
    loader load = {.scene = tac_scene_create(def), .def = def, .fault = fault};
    if (!load.scene) {
        tac_fault_out_of_memory(fault);
        return NULL;
    }
    load.scene->shapes.scene_path = def->path;
    tac_script_init(&load.waiting);
    tac_scanner_open(&load.scanner, file, fault);
    bool loaded = load_scene(&load);
    tac_scanner_release(&load.scanner);
    tac_script_release(&load.waiting);
    if (loaded) return load.scene;
    tac_scene_destroy(load.scene);
    return NULL;
}
