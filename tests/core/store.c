/* The entity store: finding, walking, reading, and the list of changes. */
#include "core/support/worlds.h"
#include "support/random.h"

TEST(an_entity_reads_back_as_it_was_spawned_with_copies_of_its_name_and_data) {
    tac_world *world = new_world();
    char name[] = "hero", data[] = "gold";
    tac_entity_def def = tac_entity_def_default();
    def.position = (tac_position){1e7 + 0.0001, 2, 3};
    def.rotation = (tac_quat){0, 3, 0, 4};
    def.velocity = (tac_vec3){4, 5, 6};
    def.angular_velocity = (tac_vec3){7, 8, 9};
    def.tag = UINT32_MAX;
    def.name = name;
    def.data = data;
    def.data_size = sizeof data;
    tac_id id;
    EXPECT_OK(tac_entity_spawn(world, &def, &id));
    name[0] = data[0] = '?';

    const tac_entity *hero = tac_entity_find(world, id);
    size_t size;
    EXPECT(tac_entity_is_alive(hero) && tac_id_equal(tac_entity_id(hero), id) &&
           tac_entity_tag(hero) == UINT32_MAX);
    EXPECT_NEAR(tac_entity_position(hero).x, 1e7 + 0.0001, 0);
    EXPECT_NEAR(tac_entity_rotation(hero).y, 0.6, 1e-6);
    EXPECT(tac_entity_velocity(hero).z == 6 && tac_entity_angular_velocity(hero).x == 7);
    assert_string_equal(tac_entity_name(hero), "hero");
    assert_string_equal(tac_entity_data(hero, &size), "gold");
    EXPECT(size == sizeof data && (uintptr_t)tac_entity_data(hero, NULL) % _Alignof(max_align_t) == 0);
    tac_world_destroy(world);
}

TEST(a_name_of_any_length_reads_back_and_is_not_moved_by_new_data) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz0123456789";
    tac_world *world = new_world();
    for (size_t start = 0; start < sizeof letters; start++) {
        tac_entity_def def = tac_entity_def_default();
        def.name = letters + start;
        tac_id id;
        EXPECT_OK(tac_entity_spawn(world, &def, &id));
        const char *name = tac_entity_name(tac_entity_find(world, id));
        EXPECT_OK(tac_entity_set_data(world, id, "gold", 5));
        assert_ptr_equal(tac_entity_name(tac_entity_find(world, id)), name);
        assert_string_equal(name, letters + start);
    }
    tac_world_destroy(world);
}

TEST(readers_give_zeros_for_no_entity) {
    size_t size = 1;
    EXPECT(tac_id_is_nil(tac_entity_id(NULL)) && !tac_entity_is_alive(NULL) && tac_entity_tag(NULL) == 0);
    EXPECT(tac_entity_position(NULL).x == 0 && tac_entity_velocity(NULL).x == 0 &&
           tac_entity_rotation(NULL).w == 1);
    EXPECT(!tac_entity_name(NULL) && !tac_entity_data(NULL, &size) && size == 0);
}

TEST(commands_take_effect_at_once) {
    tac_world *world = new_world();
    tac_id id = spawn_any(world);
    const tac_entity *entity = tac_entity_find(world, id);
    EXPECT_OK(tac_entity_set_velocity(world, id, (tac_vec3){1, 0, 0}));
    EXPECT_OK(tac_entity_write_angular_velocity(world, entity, (tac_vec3){0, 2, 0}));
    EXPECT_OK(tac_entity_teleport(world, id, (tac_position){0, 0, 0}, &(tac_quat){2, 0, 0, 0}));
    EXPECT_OK(tac_entity_teleport(world, id, (tac_position){0, 0, 3}, NULL));
    EXPECT_OK(tac_entity_set_tag(world, id, 4));
    EXPECT(tac_entity_velocity(entity).x == 1 && tac_entity_angular_velocity(entity).y == 2);
    EXPECT(tac_entity_position(entity).z == 3 && tac_entity_rotation(entity).x == 1 &&
           tac_entity_tag(entity) == 4);
    tac_world_destroy(world);
}

TEST(data_can_be_set_from_a_part_of_itself_and_cleared) {
    tac_world *world = new_world();
    tac_id id = spawn_any(world);
    const tac_entity *entity = tac_entity_find(world, id);
    EXPECT_OK(tac_entity_set_data(world, id, "overload", 9));
    EXPECT_OK(tac_entity_set_data(world, id, (const char *)tac_entity_data(entity, NULL) + 4, 5));
    assert_string_equal(tac_entity_data(entity, NULL), "load");
    EXPECT_OK(tac_entity_set_data(world, id, NULL, 0));
    assert_null(tac_entity_data(entity, NULL));
    tac_world_destroy(world);
}

TEST(an_entity_stays_at_its_address_while_a_hundred_thousand_join) {
    tac_world *world = new_world();
    const tac_entity *first = tac_entity_find(world, spawn_as(world, (tac_id){1, 1}));
    for (uint64_t i = 2; i <= 100000; i++) spawn_as(world, (tac_id){i, i});
    assert_int_equal(tac_world_entity_count(world), 100000);
    assert_ptr_equal(tac_entity_find(world, (tac_id){1, 1}), first);
    for (uint64_t i = 1; i <= 100000; i++)
        assert_int_equal(tac_entity_id(tac_entity_find(world, (tac_id){i, i})).low, i);
    tac_world_destroy(world);
}

/* In so many small worlds, the table grows with its cells crowded at either end in every way. */
TEST(every_id_is_found_after_the_table_has_grown) {
    enum { WORLDS = 200, IDS = 220 };
    for (uint64_t high = 1; high <= WORLDS; high++) {
        tac_world *world = new_world();
        for (uint64_t low = 0; low < IDS; low++) spawn_as(world, (tac_id){high, low});
        for (uint64_t low = 0; low < IDS; low++) assert_non_null(tac_entity_find(world, (tac_id){high, low}));
        tac_world_destroy(world);
    }
}

/* All zeros but one byte. */
static tac_id id_with_one_byte(uint32_t index) {
    uint64_t half = (uint64_t)(1 + index / 16) << (index % 8 * 8);
    return index % 16 < 8 ? (tac_id){half, 0} : (tac_id){0, half};
}

TEST(ids_that_differ_in_one_byte_come_and_go_without_confusion) {
    enum { IDS = 16 * 255 };
    bool alive[IDS] = {false};
    tac_world *world = new_world();
    random_source random = {1};
    for (int round = 0; round < 50; round++) {
        for (int n = 0; n < 1000; n++) {
            uint32_t i = random_below(&random, IDS);
            if (alive[i]) EXPECT_OK(tac_entity_despawn(world, id_with_one_byte(i)));
            if (!alive[i]) spawn_as(world, id_with_one_byte(i));
            alive[i] = !alive[i];
        }
        size_t count = 0;
        for (uint32_t i = 0; i < IDS; i++) {
            assert_int_equal(tac_entity_find(world, id_with_one_byte(i)) != NULL, alive[i]);
            count += alive[i];
        }
        assert_int_equal(tac_world_entity_count(world), count);
        if (round % 3 == 0) run_tick(world, NULL);
    }
    tac_world_destroy(world);
}

TEST(a_walk_meets_each_survivor_once_while_entities_come_and_go) {
    enum { COUNT = 3000 };
    int met[COUNT + 1] = {0};
    tac_world *world = new_world();
    for (uint64_t i = 1; i <= COUNT; i++) spawn_as(world, (tac_id){0, i});
    const tac_entity *entity = NULL;
    while ((entity = tac_world_next_entity(world, entity))) {
        tac_id id = tac_entity_id(entity);
        if (id.high != 0) continue;
        /* Of each couple, the first to be met takes both away. */
        uint64_t couple = (id.low + 1) / 2;
        met[couple]++;
        EXPECT_OK(tac_entity_despawn(world, (tac_id){0, 2 * couple}));
        EXPECT_OK(tac_entity_despawn(world, (tac_id){0, 2 * couple - 1}));
        spawn_any(world);
    }
    for (int couple = 1; couple <= COUNT / 2; couple++) assert_int_equal(met[couple], 1);
    assert_int_equal(tac_world_entity_count(world), COUNT / 2);
    tac_world_destroy(world);
}

static uint32_t changes_to(const tac_world *world, const tac_entity *entity) {
    for (size_t i = 0; i < tac_world_change_count(world); i++) {
        if (tac_world_change(world, i)->entity == entity) return tac_world_change(world, i)->what;
    }
    return 0;
}

TEST(a_tick_lists_each_changed_entity_once_and_no_other) {
    tac_world *world = new_world();
    tac_id busy = spawn_any(world);
    const tac_entity *idle = tac_entity_find(world, spawn_any(world));
    assert_int_equal(tac_world_change_count(world), 0);
    run_tick(world, NULL);
    EXPECT(changes_to(world, idle) & TAC_CHANGE_SPAWNED);

    EXPECT_OK(tac_entity_set_tag(world, busy, 1));
    EXPECT_OK(tac_entity_set_data(world, busy, "x", 1));
    EXPECT_OK(tac_entity_set_velocity(world, busy, (tac_vec3){1, 0, 0}));
    assert_int_equal(tac_world_change_count(world), 2);
    run_tick(world, NULL);

    assert_int_equal(changes_to(world, tac_entity_find(world, busy)),
                     TAC_CHANGE_TAG | TAC_CHANGE_DATA | TAC_CHANGE_MOTION);
    assert_null(tac_world_change(world, 1));
    run_tick(world, NULL);
    assert_int_equal(tac_world_change_count(world), 0);
    tac_world_destroy(world);
}

TEST(a_respawned_id_has_a_readable_change_and_an_incarnation_for_each_life) {
    tac_world *world = new_world();
    tac_id id = spawn_any(world);
    EXPECT_OK(tac_entity_set_data(world, id, "old", 4));
    run_tick(world, NULL);
    const tac_entity *old = tac_entity_find(world, id);
    EXPECT_OK(tac_entity_despawn(world, id));
    const tac_entity *young = tac_entity_find(world, spawn_as(world, id));
    run_tick(world, NULL);
    spawn_any(world);

    assert_int_equal(changes_to(world, old), TAC_CHANGE_DESPAWNED);
    EXPECT(changes_to(world, young) & TAC_CHANGE_SPAWNED);
    EXPECT(!tac_entity_is_alive(old) && tac_id_equal(tac_entity_id(old), id) &&
           !tac_entity_data(young, NULL));
    assert_string_equal(tac_entity_data(old, NULL), "old");
    assert_int_equal(tac_entity_incarnation(young), tac_entity_incarnation(old) + 1);
    EXPECT_ERROR(tac_entity_write_velocity(world, old, (tac_vec3){1, 0, 0}), TAC_ERR_UNKNOWN_ENTITY, NULL);
    tac_world_destroy(world);
}

enum { CHANGES = 7 };

static uint64_t hash_after(int change) {
    tac_world *world = new_world();
    tac_id id = spawn_any(world);
    if (change == 1) run_tick(world, NULL);
    if (change == 2) EXPECT_OK(tac_entity_set_tag(world, id, 1));
    if (change == 3) EXPECT_OK(tac_entity_set_data(world, id, "", 1));
    if (change == 4) EXPECT_OK(tac_entity_teleport(world, id, (tac_position){0, 0, 1e-9}, NULL));
    if (change == 5) EXPECT_OK(tac_entity_set_angular_velocity(world, id, (tac_vec3){1, 0, 0}));
    if (change == 6) EXPECT_OK(tac_entity_despawn(world, id));
    uint64_t hash = tac_world_hash(world);
    tac_world_destroy(world);
    return hash;
}

TEST(the_hash_repeats_and_tells_worlds_apart) {
    for (int i = 0; i < CHANGES; i++) {
        for (int j = 0; j < CHANGES; j++) assert_int_equal(hash_after(i) == hash_after(j), i == j);
    }
}
