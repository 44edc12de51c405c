/* What core refuses, and definitions from older and newer headers. */
#include "core/support/worlds.h"

#include <math.h>
#include <string.h>

static void expect_every_command_to_give(tac_world *world, tac_id id, tac_status status, const char *words) {
    uint64_t hash = tac_world_hash(world);
    EXPECT_ERROR(tac_entity_despawn(world, id), status, words);
    EXPECT_ERROR(tac_entity_teleport(world, id, (tac_position){1, 2, 3}, NULL), status, words);
    EXPECT_ERROR(tac_entity_set_velocity(world, id, (tac_vec3){1, 2, 3}), status, words);
    EXPECT_ERROR(tac_entity_set_angular_velocity(world, id, (tac_vec3){1, 2, 3}), status, words);
    EXPECT_ERROR(tac_entity_set_tag(world, id, 1), status, words);
    EXPECT_ERROR(tac_entity_set_data(world, id, "x", 1), status, words);
    assert_int_equal(tac_world_hash(world), hash);
}

/* T2 */
TEST(a_command_on_an_unknown_id_on_scenery_or_on_no_world_changes_nothing) {
    tac_world *world = new_world();
    tac_entity_def def = tac_entity_def_default();
    def.scenery = true;
    tac_id statue;
    EXPECT_OK(tac_entity_spawn(world, &def, &statue));
    expect_every_command_to_give(world, (tac_id){0, 0xabc}, TAC_ERR_UNKNOWN_ENTITY, "000000000abc");
    expect_every_command_to_give(world, (tac_id){0, 0}, TAC_ERR_UNKNOWN_ENTITY, NULL);
    expect_every_command_to_give(world, statue, TAC_ERR_WRONG_KIND, "scenery");
    expect_every_command_to_give(NULL, statue, TAC_ERR_ARGUMENT, "world");
    tac_world_destroy(world);
}

TEST(an_entity_of_another_world_is_unknown) {
    tac_world *home = new_world(), *abroad = new_world();
    const tac_entity *entity = tac_entity_find(home, spawn_any(home));
    spawn_any(abroad);
    EXPECT_ERROR(tac_entity_write_velocity(abroad, entity, (tac_vec3){1, 0, 0}), TAC_ERR_UNKNOWN_ENTITY,
                 NULL);
    tac_world_destroy(home);
    tac_world_destroy(abroad);
}

static char bytes[TAC_MAX_DATA_SIZE + 1];

/* An entity at every limit. */
static tac_entity_def extreme_def(void) {
    memset(bytes, 'x', TAC_MAX_DATA_SIZE);
    tac_entity_def def = tac_entity_def_default();
    def.position = (tac_position){TAC_MAX_COORDINATE, -TAC_MAX_COORDINATE, 0};
    def.rotation = (tac_quat){1e-30F, 0, 0, 0};
    def.velocity = def.angular_velocity = (tac_vec3){TAC_MAX_SPEED, -TAC_MAX_SPEED, 0};
    def.name = bytes + TAC_MAX_DATA_SIZE - TAC_MAX_NAME_SIZE;
    def.data = bytes;
    def.data_size = TAC_MAX_DATA_SIZE;
    return def;
}

#define EXPECT_REFUSED(world, field, value, words)                                     \
    do {                                                                               \
        tac_entity_def spoilt = extreme_def();                                         \
        spoilt.field = (value);                                                        \
        EXPECT_ERROR(tac_entity_spawn(world, &spoilt, NULL), TAC_ERR_ARGUMENT, words); \
    } while (0)

TEST(limits_include_their_ends_and_what_is_past_one_is_refused_by_name) {
    tac_world *world = new_world();
    tac_entity_def def = extreme_def();
    tac_id id;
    EXPECT_OK(tac_entity_spawn(world, &def, &id));
    EXPECT_NEAR(tac_entity_rotation(tac_entity_find(world, id)).x, 1, 1e-6);
    uint64_t hash = tac_world_hash(world);

    EXPECT_REFUSED(world, position.x, TAC_MAX_COORDINATE + 0.01, "position");
    EXPECT_REFUSED(world, position.z, NAN, "position");
    EXPECT_REFUSED(world, rotation.x, 0, "rotation");
    EXPECT_REFUSED(world, rotation.w, INFINITY, "rotation");
    EXPECT_REFUSED(world, velocity.y, -TAC_MAX_SPEED - 1, "velocity");
    EXPECT_REFUSED(world, angular_velocity.z, NAN, "angular_velocity");
    EXPECT_REFUSED(world, name, def.name - 1, "1024");
    EXPECT_REFUSED(world, data_size, TAC_MAX_DATA_SIZE + 1, "65536");
    EXPECT_REFUSED(world, data, NULL, "data");
    EXPECT_ERROR(tac_entity_teleport(world, id, (tac_position){0, 0, 0}, &(tac_quat){0}), TAC_ERR_ARGUMENT,
                 "rotation");
    EXPECT_ERROR(tac_entity_set_velocity(world, id, (tac_vec3){NAN, 0, 0}), TAC_ERR_ARGUMENT, "velocity");
    EXPECT_ERROR(tac_entity_set_data(world, id, bytes, sizeof bytes), TAC_ERR_ARGUMENT, "65536");
    EXPECT_ERROR(tac_world_queue_input(world, id, bytes, sizeof bytes), TAC_ERR_ARGUMENT, "65536");
    def.id = id;
    EXPECT_ERROR(tac_entity_spawn(world, &def, NULL), TAC_ERR_DUPLICATE_ID, NULL);

    assert_int_equal(tac_world_hash(world), hash);
    tac_world_destroy(world);
}

TEST(a_full_world_refuses_a_spawn_until_an_entity_leaves) {
    tac_world *world = new_world();
    tac_id last = {0, 0};
    for (int i = 0; i < TAC_MAX_ENTITIES; i++) last = spawn_any(world);
    tac_entity_def def = tac_entity_def_default();
    EXPECT_ERROR(tac_entity_spawn(world, &def, NULL), TAC_ERR_LIMIT, "4000000");
    EXPECT_OK(tac_entity_despawn(world, last));
    EXPECT_OK(tac_entity_spawn(world, &def, NULL));
    tac_world_destroy(world);
}

TEST(a_shorter_definition_is_neither_written_nor_read_past_its_size) {
    tac_world *world = new_world();
    tac_entity_def def;
    memset(&def, 0xFF, sizeof def);
    tac_entity_def_init(&def, offsetof(tac_entity_def, rotation));
    EXPECT(def.size == offsetof(tac_entity_def, rotation) && isnan(def.rotation.x));
    def.position.x = 5;
    tac_id id;
    EXPECT_OK(tac_entity_spawn(world, &def, &id));
    const tac_entity *entity = tac_entity_find(world, id);
    EXPECT(tac_entity_position(entity).x == 5 && tac_entity_rotation(entity).w == 1 &&
           tac_entity_tag(entity) == 0);
    def.size = 0;
    EXPECT_ERROR(tac_entity_spawn(world, &def, NULL), TAC_ERR_ARGUMENT, "size");
    tac_world_destroy(world);
}

TEST(a_longer_definition_is_taken_only_while_its_unknown_tail_is_zero) {
    tac_world *world = new_world();
    struct {
        tac_entity_def known;
        uint64_t novelty;
    } newer = {.novelty = 99};
    tac_entity_def_init((tac_entity_def *)&newer, sizeof newer);
    assert_int_equal(newer.novelty, 0);
    EXPECT_OK(tac_entity_spawn(world, (tac_entity_def *)&newer, NULL));
    newer.novelty = 1;
    EXPECT_ERROR(tac_entity_spawn(world, (tac_entity_def *)&newer, NULL), TAC_ERR_ARGUMENT, tac_version());
    tac_world_destroy(world);
}

TEST(every_status_has_a_text_and_so_has_a_number_that_is_none) {
#define EXPECT_TEXT(name, number, text) assert_string_equal(tac_status_text(name), text);
    TAC_STATUS_TABLE(EXPECT_TEXT)
    EXPECT(tac_status_text(-1) && tac_status_text(1000));
    assert_string_equal(tac_version(), TAC_VERSION);
}
