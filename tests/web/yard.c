/* The game that the JavaScript client's tests play. With the option "crates" it keeps a yard of them in
 * turmoil. With "plain" it is one entity and no physics.
 *
 * A player is a ball whose data is a ledger of the inputs that it has had. Controls move it, the input
 * "truth" has the whole world broadcast as JSON, and an input that is JSON is broadcast as it is. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tactus/controls.h>
#include <tactus/module.h>
#include <tactus/players.h>
#include <tactus/tactus.h>

enum { FLOOR = 1, CRATE, PLAYER };
enum { CRATES = 40, MAX_CONTACTS = 64 };

static const float HALF_WIDTH = 10, PLAYER_SPEED = 10;

typedef struct ledger {
    uint32_t count, hash;
    float ago; /* Of the last input. */
} ledger;

typedef struct yard {
    bool has_crates, owes_truth;
} yard;

/* A number from 0 to 1 that depends on its arguments alone. */
static float chance(uint64_t tick, uint32_t draw) {
    uint64_t mixed = (tick * 64 + draw) * 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 31) * 0xBF58476D1CE4E5B9U;
    return (float)(mixed >> 40) / (float)(1 << 24);
}

static tac_position somewhere(uint64_t seed) {
    return (tac_position){HALF_WIDTH * (2 * chance(seed, 1) - 1), 0.5F + chance(seed, 2),
                          HALF_WIDTH * (2 * chance(seed, 3) - 1) / 4};
}

static tac_status add_crate(tac_physics *physics, uint32_t index, tac_position position) {
    tac_entity_def entity = tac_entity_def_default();
    entity.id = (tac_id){CRATE, index};
    entity.position = position;
    tac_collider_def collider = tac_collider_def_default();
    collider.shape = tac_shape_cuboid(0.4F, 0.4F, 0.4F);
    return tac_physics_spawn(physics, &entity, &collider, NULL);
}

/* Does one thing to one crate. */
static void on_tick(void *user, const tac_physics_tick *tick) {
    if (!((const yard *)user)->has_crates) return;
    uint64_t now = tick->number;
    uint32_t index = (uint32_t)(chance(now, 4) * CRATES), number = (uint32_t)now;
    tac_id crate = {CRATE, index};
    switch ((int)(chance(now, 5) * 10)) {
    case 0:
        tac_entity_despawn(tick->world, crate);
        add_crate(tick->physics, index, somewhere(now));
        break;
    case 1: tac_entity_teleport(tick->world, crate, somewhere(now), NULL); break;
    case 2: tac_physics_raise_shell(tick->physics, crate, (tac_shell){1 + number % 2, 2}, 0); break;
    case 3: tac_physics_drop_shell(tick->physics, crate, 0); break;
    case 4: tac_entity_set_tag(tick->world, crate, number); break;
    case 5: tac_entity_set_data(tick->world, crate, &number, sizeof number); break;
    case 6: tac_entity_set_velocity(tick->world, crate, (tac_vec3){10 * chance(now, 6) - 5, 3, 0}); break;
    default: break;
    }
}

static void describe(FILE *out, tac_physics *physics, const tac_entity *entity) {
    tac_id id = tac_entity_id(entity);
    tac_position p = tac_entity_position(entity);
    tac_quat q = tac_entity_rotation(entity);
    fprintf(out, "{\"id\":\"%s\",\"tag\":%u,\"position\":[%.9f,%.9f,%.9f],\"rotation\":[%.9f,%.9f,%.9f,%.9f]",
            tac_id_format(id).text, tac_entity_tag(entity), p.x, p.y, p.z, q.x, q.y, q.z, q.w);

    tac_body_state body = {0};
    tac_physics_read_body(physics, id, &body, sizeof body);
    tac_collider_def collider = tac_collider_def_default();
    tac_physics_read_collider(physics, id, &collider);
    fprintf(out, ",\"shell\":%u,\"asleep\":%d,\"data\":[", collider.shell.type, body.asleep);
    size_t size = 0;
    const unsigned char *data = tac_entity_data(entity, &size);
    for (size_t i = 0; i < size; i++) fprintf(out, "%s%u", i ? "," : "", data[i]);

    fputs("],\"contacts\":[", out);
    tac_contact contacts[MAX_CONTACTS];
    size_t count = 0;
    tac_physics_list_contacts(physics, id, contacts, sizeof *contacts, MAX_CONTACTS, &count);
    for (size_t i = 0; i < count && i < MAX_CONTACTS; i++)
        fprintf(out, "%s\"%s\"", i ? "," : "", tac_id_format(contacts[i].other).text);
    fputs("]}", out);
}

static void post_physics(void *user, const tac_physics_tick *tick) {
    yard *game = user;
    char *text = NULL;
    size_t size = 0;
    FILE *out = game->owes_truth ? open_memstream(&text, &size) : NULL;
    if (!out) return;
    game->owes_truth = false;
    fprintf(out, "{\"tick\":%llu,\"truth\":[", (unsigned long long)tick->number);
    const tac_entity *first = tac_world_next_entity(tick->world, NULL);
    for (const tac_entity *entity = first; entity; entity = tac_world_next_entity(tick->world, entity)) {
        if (entity != first) fputc(',', out);
        describe(out, tick->physics, entity);
    }
    fputs("]}", out);
    if (fclose(out) == 0) tac_world_broadcast(tick->world, text, size);
    free(text);
}

static void on_input(void *user, const tac_physics_tick *tick, const tac_input *input) {
    const unsigned char *bytes = input->data;
    const ledger *kept = tac_entity_data(tac_entity_find(tick->world, input->sender), NULL);
    if (!kept) return;
    ledger entry = {kept->count + 1, kept->hash, input->ago};
    for (size_t i = 0; i < input->size; i++) entry.hash = entry.hash * 31 + bytes[i];
    tac_entity_set_data(tick->world, input->sender, &entry, sizeof entry);

    tac_controls controls;
    if (input->size == 5 && memcmp(bytes, "truth", 5) == 0) {
        ((yard *)user)->owes_truth = true;
    } else if (input->size > TAC_CONTROLS_SIZE && bytes[0] == '{') {
        tac_world_broadcast(tick->world, bytes, input->size);
    } else if (tac_controls_read(bytes, input->size, &controls) == TAC_OK) {
        tac_vec3 velocity = {PLAYER_SPEED * controls.right, 0, -PLAYER_SPEED * controls.forward};
        tac_entity_set_velocity(tick->world, input->sender, velocity);
    }
}

static bool on_join(void *user, const tac_physics_tick *tick, const tac_join *join) {
    (void)user;
    if (strcmp(join->token, "unwelcome") == 0) return false;
    const ledger empty = {0};
    tac_entity_def entity = tac_entity_def_default();
    entity.id = join->player;
    entity.tag = PLAYER;
    entity.name = join->token;
    entity.position = (tac_position){-3, 0.6, 0};
    entity.data = &empty;
    entity.data_size = sizeof empty;
    tac_collider_def collider = tac_collider_def_default();
    collider.body = TAC_BODY_KINEMATIC;
    collider.shape = tac_shape_ball(0.8F);
    collider.sensor = true;
    return tac_physics_spawn(tick->physics, &entity, &collider, NULL) == TAC_OK;
}

static void on_leave(void *user, const tac_physics_tick *tick, tac_id player) {
    (void)user;
    tac_entity_despawn(tick->world, player);
}

static tac_status add_floor(tac_physics *physics) {
    tac_entity_def entity = tac_entity_def_default();
    entity.id = (tac_id){FLOOR, 0};
    entity.name = "floor";
    entity.position.y = -1;
    entity.scenery = true;
    tac_collider_def collider = tac_collider_def_default();
    collider.body = TAC_BODY_STATIC;
    collider.shape = tac_shape_cuboid(5000, 1, 5000);
    return tac_physics_spawn(physics, &entity, &collider, NULL);
}

static tac_status create(tac_setup *setup) {
    if (strcmp(setup->options, "plain") == 0) {
        tac_entity_def entity = tac_entity_def_default();
        entity.name = "point";
        return tac_entity_spawn(setup->world, &entity, NULL);
    }
    yard *game = setup->state = calloc(1, sizeof *game);
    if (!game) return TAC_ERR_MEMORY;
    game->has_crates = strcmp(setup->options, "crates") == 0;

    tac_physics_game hooks = tac_physics_game_default();
    hooks.user = game;
    hooks.on_join = on_join;
    hooks.on_leave = on_leave;
    hooks.on_input = on_input;
    hooks.on_tick = on_tick;
    hooks.post_physics = post_physics;
    tac_physics_def def = tac_physics_def_default();
    def.game = &hooks;
    def.history = 120;
    tac_physics *physics = NULL;
    tac_status status = tac_setup_add_physics(setup, &def, &physics);
    if (status == TAC_OK) status = add_floor(physics);
    for (uint32_t i = 0; game->has_crates && i < CRATES && status == TAC_OK; i++)
        status = add_crate(physics, i, somewhere(i));
    return status;
}

static const tac_module module = {TAC_MODULE_VERSION, 60, "yard", create, free, NULL};
TAC_EXPORT_MODULE(module)
