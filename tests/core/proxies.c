/* Proxies, the outbox and parcels in worlds that have no physics. */
#include "core/support/ledger.h"
#include "core/support/worlds.h"
#include "core/transfer.h"

#include <string.h>

static const tac_id HERO = {0, 7};

static void spawn_hero(tac_world *world) {
    tac_entity_def def = tac_entity_def_default();
    def.id = HERO;
    def.name = "hero";
    def.data = "gold";
    def.data_size = 5;
    def.tag = 3;
    def.position = (tac_position){1e7 + 0.125, 2, 3};
    def.rotation = (tac_quat){1, 2, 3, 4};
    def.velocity = (tac_vec3){4, 5, 6};
    def.angular_velocity = (tac_vec3){7, 8, 9};
    EXPECT_OK_OR_NO_CHANGE(tac_world_hash(world), tac_entity_spawn(world, &def, NULL));
}

static tac_world *world_with_hero(tac_residence residence) {
    tac_world *world = new_world();
    spawn_hero(world);
    EXPECT_OK(tac_world_set_residence(world, HERO, residence));
    return world;
}

static void send_hero(tac_world *from, tac_world *to, tac_export_mode mode, tac_residence residence) {
    tac_buffer parcel = {0};
    EXPECT_OK_OR_NO_CHANGE(tac_world_hash(from) + parcel.count,
                           tac_world_export(from, &HERO, 1, mode, &parcel));
    EXPECT_OK_OR_NO_CHANGE(tac_world_hash(to),
                           tac_world_import(to, (tac_span){parcel.items, parcel.count}, residence));
    TAC_RELEASE(&tac_world_store(from)->allocator, parcel);
}

static size_t deliver_mail(tac_world *from, tac_world *to) {
    size_t count = 0;
    tac_mail mail;
    for (size_t cursor = 0; tac_world_next_mail(from, &cursor, &mail); count++) {
        assert_int_equal(mail.incarnation, tac_entity_incarnation(tac_entity_find(to, mail.target)));
        EXPECT_OK_OR_NO_CHANGE(tac_world_hash(to), tac_world_deliver(to, &mail));
    }
    tac_world_clear_outbox(from);
    return count;
}

static void command_hero(tac_world *world) {
    char data[] = "a sword";
    EXPECT_OK_OR_NO_CHANGE(tac_world_hash(world), tac_entity_set_data(world, HERO, data, sizeof data));
    memset(data, 0, sizeof data);
    EXPECT_OK_OR_NO_CHANGE(tac_world_hash(world), tac_entity_set_tag(world, HERO, 9));
    EXPECT_OK_OR_NO_CHANGE(tac_world_hash(world),
                           tac_entity_teleport(world, HERO, (tac_position){5, 5, 5}, NULL));
    EXPECT_OK_OR_NO_CHANGE(tac_world_hash(world), tac_entity_set_velocity(world, HERO, (tac_vec3){1, 0, 0}));
}

TEST(commands_on_a_proxy_change_nothing_and_have_their_effect_where_they_are_delivered) {
    tac_world *here = world_with_hero(TAC_RESIDENCE_PROXY), *owner = world_with_hero(TAC_RESIDENCE_LOCAL);
    tac_world *direct = world_with_hero(TAC_RESIDENCE_LOCAL);
    uint64_t before = tac_world_hash(here);
    command_hero(here);
    command_hero(direct);
    assert_int_equal(tac_world_hash(here), before);
    assert_int_equal(deliver_mail(here, owner), 4);
    assert_int_equal(tac_world_hash(owner), tac_world_hash(direct));

    EXPECT_OK(tac_entity_despawn(here, HERO));
    assert_int_equal(deliver_mail(here, owner), 1);
    EXPECT(tac_entity_find(here, HERO) && !tac_entity_find(owner, HERO));
    tac_world *worlds[] = {here, owner, direct};
    for (size_t i = 0; i < TAC_COUNT_OF(worlds); i++) tac_world_destroy(worlds[i]);
}

TEST(only_a_proxy_takes_reports_and_only_a_local_entity_leaves) {
    tac_world *world = world_with_hero(TAC_RESIDENCE_LOCAL);
    tac_motion there = {.position = {1, 2, 3}, .rotation.w = 1},
               beyond = {.position.x = 1e9, .rotation.w = 1};
    EXPECT_ERROR(tac_world_report_motion(world, HERO, &there), TAC_ERR_WRONG_KIND, "not a proxy");
    EXPECT_ERROR(tac_world_remove_proxy(world, HERO, TAC_DEPARTURE_CULLED), TAC_ERR_WRONG_KIND,
                 "not a proxy");
    EXPECT_ERROR(tac_world_set_residence(world, HERO, TAC_RESIDENCE_NONE), TAC_ERR_ARGUMENT, "residence");

    EXPECT_OK(tac_world_set_residence(world, HERO, TAC_RESIDENCE_PROXY));
    EXPECT_ERROR(tac_world_export(world, &HERO, 1, TAC_EXPORT_REMOVE, &(tac_buffer){0}), TAC_ERR_WRONG_KIND,
                 "cannot leave");
    EXPECT_ERROR(tac_world_report_motion(world, HERO, &beyond), TAC_ERR_ARGUMENT, "position");
    EXPECT_OK(tac_world_report_motion(world, HERO, &there));
    EXPECT_NEAR(tac_entity_position(tac_entity_find(world, HERO)).x, 1, 0);
    EXPECT_OK(tac_world_remove_proxy(world, HERO, TAC_DEPARTURE_CULLED));
    assert_int_equal(tac_world_entity_count(world), 0);
    tac_world_destroy(world);
}

TEST(an_entity_arrives_bit_for_bit_and_its_next_life_is_another) {
    tac_world *from = new_world(), *to = new_world();
    for (int i = 0; i < 3; i++) EXPECT_OK(tac_entity_despawn(from, spawn_any(from)));
    spawn_hero(from);
    uint64_t hash = tac_world_hash(from);
    send_hero(from, to, TAC_EXPORT_REMOVE, TAC_RESIDENCE_LOCAL);
    assert_int_equal(tac_world_entity_count(from), 0);
    assert_int_equal(tac_world_hash(to), hash);
    assert_string_equal(tac_entity_name(tac_entity_find(to, HERO)), "hero");

    EXPECT_OK(tac_entity_despawn(to, HERO));
    assert_int_equal(tac_entity_incarnation(tac_entity_find(to, spawn_as(to, HERO))), 5);
    tac_world_destroy(from);
    tac_world_destroy(to);
}

TEST(a_parcel_has_the_same_bytes_on_any_machine) {
    static const unsigned char start[] = {'T', 'A', 'C', 'P', 1, 0, 0, 0, 131, 0, 0, 0, 0, 1,
                                          0,   0,   0,   0,   0, 0, 0, 0, 0,   0, 0, 7, 0, 0,
                                          0,   0,   0,   0,   0, 1, 0, 0, 0,   3, 0, 0, 0};
    tac_world *world = world_with_hero(TAC_RESIDENCE_LOCAL);
    tac_buffer parcel = {0};
    EXPECT_OK(tac_world_export(world, (tac_id[]){HERO, HERO}, 2, TAC_EXPORT_COPY, &parcel));
    assert_int_equal(parcel.count, 131);
    assert_memory_equal(parcel.items, start, sizeof start);
    TAC_RELEASE(&tac_world_store(world)->allocator, parcel);
    tac_world_destroy(world);
}

static tac_world *world_on(ledger *books) {
    tac_world_def def = ledger_world_def(books);
    tac_world *world = NULL;
    EXPECT_OK_OR_NO_CHANGE(0, tac_world_create(&def, &world));
    return world;
}

static void cross_and_come_back(ledger *books) {
    tac_world *west = world_on(books), *east = world_on(books);
    spawn_hero(west);
    const tac_entity *view = tac_entity_find(west, HERO);
    send_hero(west, east, TAC_EXPORT_COPY, TAC_RESIDENCE_PROXY);
    send_hero(west, east, TAC_EXPORT_LEAVE_PROXIES, TAC_RESIDENCE_LOCAL);
    command_hero(west);
    assert_int_equal(deliver_mail(west, east), 4);
    send_hero(east, west, TAC_EXPORT_REMOVE, TAC_RESIDENCE_LOCAL);
    EXPECT(tac_entity_find(west, HERO) == view && entity_is_local(view));
    assert_string_equal(tac_entity_data(view, NULL), "a sword");
    tac_world_destroy(west);
    tac_world_destroy(east);
}

TEST(each_allocation_of_a_crossing_can_fail_and_change_nothing) {
    refuse_each_allocation(cross_and_come_back);
}
