/* What happens at the border between two regions, which is at x = 0. */
#include "cluster/support/realm.h"
#include "core/store.h"

enum { WEST, EAST };

#define FIRST numbered(1)
#define SECOND numbered(2)

static void open_two(realm *world) {
    world->columns = 2;
    world->rows = 1;
    realm_open(world);
    realm_run(world, 5);
}

static rig home_of(const realm *world, tac_id id) {
    return realm_rig(world, realm_owner(world, id));
}

static void send_to(realm *world, tac_id id, double x, uint32_t region) {
    teleport(home_of(world, id), id, at(x, 0, 0));
    realm_await(world, id, region);
    realm_run(world, REALM_RATE);
}

static void build_overlapping_pair(rig sim) {
    body first = with_id(kinematic_solid(cube(3), at(-2, 0, 0)), FIRST);
    first.collider.sensor = true;
    spawn(sim, first);
    spawn(sim, with_id(kinematic_solid(cube(3), at(-2, 0, 0)), SECOND));
}

/* C3 */
TEST(a_touching_pair_crosses_in_each_order_and_back_with_one_start_and_one_stop) {
    for (uint64_t leader = 0; leader < 2; leader++) {
        realm world = {.build = build_overlapping_pair};
        open_two(&world);
        for (uint64_t leg = 0; leg < 4; leg++)
            send_to(&world, numbered(1 + (leader + leg) % 2), leg < 2 ? 2 : -2, leg < 2 ? EAST : WEST);
        EXPECT_ONE_START(&world);
        send_to(&world, numbered(1 + leader), 6, EAST);
        EXPECT_ONE_STOP(&world, TAC_REASON_SEPARATED);
        assert_int_equal(realm_close(&world).handoffs, 5);
    }
}

/* C3 */
TEST(a_despawn_of_either_while_either_is_in_transit_stops_the_pair_once) {
    for (uint64_t round = 0; round < 4; round++) {
        realm world = {.build = build_overlapping_pair};
        open_two(&world);
        EXPECT_ONE_START(&world);
        tac_id traveller = numbered(1 + round % 2), victim = numbered(1 + round / 2);
        teleport(realm_rig(&world, WEST), traveller, at(2, 0, 0));
        realm_tick(&world, WEST);
        assert_int_equal(realm_owner(&world, traveller), TAC_NONE);
        EXPECT_OK(tac_entity_despawn(realm_rig(&world, WEST).world, victim));
        realm_tick(&world, WEST);
        realm_run(&world, 10);
        EXPECT_ONE_STOP(&world, TAC_REASON_DESPAWNED);
        EXPECT(!tac_entity_find(realm_rig(&world, WEST).world, victim) &&
               !tac_entity_find(realm_rig(&world, EAST).world, victim));
        assert_int_equal(realm_close(&world).despawned, 1);
    }
}

static void build_drifter(rig sim) {
    spawn(sim, with_id(moving(kinematic_solid(ball(0.5), at(-3, 0, 0)), vec(0, 0, 1)), FIRST));
}

TEST(an_entity_is_handed_over_only_a_metre_past_the_line) {
    realm world = {.build = build_drifter};
    open_two(&world);
    for (int n = 0; n < 40; n++) {
        teleport(realm_rig(&world, WEST), FIRST, at(n % 2 ? 0.99 : -0.5, 0, 0));
        realm_run(&world, 1);
    }
    send_to(&world, FIRST, 1.01, EAST);
    send_to(&world, FIRST, -0.99, EAST);
    assert_int_equal(realm_close(&world).handoffs, 1);
}

TEST(a_region_that_nobody_serves_is_soon_sent_nothing_and_then_catches_up) {
    realm world = {.build = build_drifter};
    open_two(&world);
    for (int n = 0; n < 3 * REALM_RATE; n++) realm_tick(&world, WEST);
    const char *inbox = "LLEN tactus:{test}:inbox:1";
    long long letters = redis_command(inbox)->integer;
    EXPECT(letters > REALM_RATE);
    EXPECT_OK(tac_entity_set_tag(realm_rig(&world, WEST).world, FIRST, 7));
    for (int n = 0; n < 3 * REALM_RATE; n++) realm_tick(&world, WEST);
    assert_int_equal(redis_command(inbox)->integer, letters);

    EXPECT_OK(tac_entity_set_velocity(realm_rig(&world, WEST).world, FIRST, vec(0, 0, 0)));
    realm_run(&world, REALM_RATE);
    const tac_entity *proxy = entity_of(realm_rig(&world, EAST), FIRST);
    assert_int_equal(proxy->tag, 7);
    EXPECT_NEAR(proxy->position.z, position_of(realm_rig(&world, WEST), FIRST).z, 0);
    realm_close(&world);
}

static void build_far_drifter(rig sim) {
    spawn(sim, with_id(kinematic_solid(ball(0.5), at(-30, 0, 0)), FIRST));
}

TEST(a_proxy_follows_its_entity_back_to_a_pose_that_it_had_while_nobody_looked) {
    realm world = {.build = build_far_drifter};
    open_two(&world);
    rig west = realm_rig(&world, WEST);
    move_to(west, FIRST, at(-25, 0, 0));
    realm_run(&world, 2);
    const tac_turn watching = {.watched = true, .sight = {{-50, -50}, {50, 50}}};
    for (int n = 0; n < 10; n++) {
        if (n == 5) teleport(west, FIRST, at(-30, 0, 0));
        realm_tick(&world, WEST);
        realm_tick_uncommitted(&world, EAST, &watching, NULL);
        realm_commit(&world, EAST);
    }
    EXPECT_NEAR(position_of(realm_rig(&world, EAST), FIRST).x, -30, 0);
    realm_close(&world);
}

static void build_floor(rig sim) {
    body floor = with_id(ground(), numbered(1000));
    floor.entity.scenery = true;
    spawn(sim, floor);
}

static void build_resting_row(rig sim) {
    build_floor(sim);
    for (int n = 0; n < 20; n++) spawn(sim, dynamic_solid(cube(0.5), at(n % 2 ? -2 : 2, 0.5, 2 * n)));
}

/* E4 */
TEST(a_border_at_which_all_sleeps_costs_no_letters) {
    realm world = {.build = build_resting_row, .has_gravity = true};
    open_two(&world);
    realm_run(&world, 3 * REALM_RATE);
    uint64_t taken = tac_region_inbox_taken(world.provinces[EAST].region);
    realm_run(&world, 2 * REALM_RATE);
    assert_int_equal(tac_region_inbox_taken(world.provinces[EAST].region), taken);
    assert_int_equal(stats_of(realm_rig(&world, EAST)).awake, 0);
    assert_int_equal(tac_world_entity_count(realm_rig(&world, EAST).world), 21);
    assert_int_equal(realm_close(&world).starts, 20);
}

static void build_wide_zone(rig sim) {
    spawn(sim, with_id(static_sensor(ball(50), at(-5, 0, 0)), FIRST));
    spawn(sim, with_id(kinematic_solid(ball(0.5), at(35, 0, 0)), SECOND));
}

TEST(a_large_keeper_meets_what_is_far_inside_another_region) {
    realm world = {.build = build_wide_zone};
    open_two(&world);
    realm_run(&world, 5);
    assert_int_equal(world.events[0].region, WEST);
    EXPECT_ONE_START(&world);
    send_to(&world, SECOND, 500, EAST);
    EXPECT_ONE_STOP(&world, TAC_REASON_CULLED);
    realm_close(&world);
}

static void build_two_crates(rig sim) {
    spawn(sim, with_id(dynamic_solid(cube(0.4), at(-2, 0, 0)), FIRST));
    spawn(sim, with_id(dynamic_solid(cube(0.4), at(2, 0, 0)), SECOND));
    spawn(sim, with_id(attachment(SECOND, ball(0.1), at(0, 2, 0)), numbered(3)));
}

/* F1 */
TEST(what_is_joined_across_the_border_comes_together_and_travels_together) {
    realm world = {.build = build_two_crates};
    open_two(&world);
    for (uint64_t n = 0; n < 2; n++) {
        tac_joint_def weld = tac_joint_def_default();
        weld.id = numbered(10 + n);
        weld.a = numbered(1 + n);
        weld.b = numbered(2 - n);
        EXPECT_OK(tac_physics_add_joint(realm_rig(&world, WEST).physics, &weld, NULL));
    }
    realm_run(&world, 2 * REALM_RATE);
    for (uint64_t n = 1; n <= 3; n++) assert_int_equal(realm_owner(&world, numbered(n)), WEST);
    EXPECT_OK(tac_entity_set_velocity(realm_rig(&world, WEST).world, FIRST, vec(8, 0, 0)));
    realm_await(&world, FIRST, EAST);
    rig east = realm_rig(&world, EAST);
    for (uint64_t n = 1; n <= 3; n++) assert_int_equal(realm_owner(&world, numbered(n)), EAST);
    EXPECT_NEAR(position_of(east, SECOND).x - position_of(east, FIRST).x, 4, 0.01);
    for (uint64_t n = 0; n < 2; n++) EXPECT_OK(tac_physics_remove_joint(east.physics, numbered(10 + n)));
    realm_close(&world);
}

static void build_porter(rig sim, double crate_x) {
    build_floor(sim);
    body crate = with_id(dynamic_solid(cube(0.5), at(crate_x, 0.5, 0)), SECOND);
    crate.collider.density = 40;
    spawn(sim, crate);
    spawn(sim, with_id(kinematic_solid(capsule(0.5, 0.4), at(-8, 0.905, 0)), FIRST));
    EXPECT_OK(tac_character_set(sim.physics, FIRST, NULL));
    EXPECT_OK(tac_character_walk(sim.physics, FIRST, vec(2, 0, 0)));
}

static void build_porter_behind_crate(rig sim) {
    build_porter(sim, -7);
}

static void build_porter_across_from_crate(rig sim) {
    build_porter(sim, 0.5);
}

TEST(a_crate_that_a_character_pushes_over_the_border_keeps_its_speed) {
    realm world = {.build = build_porter_behind_crate, .has_gravity = true};
    open_two(&world);
    realm_run(&world, 2 * REALM_RATE);
    double speed = velocity_of(realm_rig(&world, WEST), SECOND).x;
    EXPECT_NEAR(speed, 2, 0.1);
    world.event_count = 0;
    for (int n = 0; n < 5 * REALM_RATE; n++) {
        realm_run(&world, 1);
        if (realm_owner(&world, SECOND) != TAC_NONE)
            EXPECT_NEAR(velocity_of(home_of(&world, SECOND), SECOND).x, speed, 0.01 * speed);
    }
    EXPECT(position_of(realm_rig(&world, EAST), FIRST).x > 4);
    assert_int_equal(world.event_count, 0);
    assert_int_equal(realm_close(&world).handoffs, 1);
}

TEST(a_character_can_push_a_crate_that_the_other_region_owns) {
    realm world = {.build = build_porter_across_from_crate, .has_gravity = true};
    open_two(&world);
    assert_int_equal(realm_owner(&world, SECOND), EAST);
    realm_run(&world, 8 * REALM_RATE);
    EXPECT(position_of(realm_rig(&world, EAST), SECOND).x > 5);
    realm_close(&world);
}

static void pop_shields(void *user, const tac_physics_tick *tick) {
    for (size_t i = 0; i < tick->event_count; i++) {
        const tac_event *event = tac_physics_event(tick->physics, i);
        const tac_event_side *shield = event->a->part == TAC_PART_SHELL ? event->a : event->b;
        if (event->kind != TAC_EVENT_START || shield->part != TAC_PART_SHELL) continue;
        EXPECT_OK(tac_physics_drop_shell(tick->physics, shield->id, 0));
        ++*(int *)user;
    }
}

/* S6. The shield's owner sends a new record in every tick, and those on their way still have the shell. */
TEST(a_shield_pops_once_whichever_side_keeps_the_pair) {
    for (uint64_t keeper = 0; keeper < 2; keeper++) {
        int pops = 0;
        realm world = {.hooks = {.user = &pops, .post_physics = pop_shields}};
        open_two(&world);
        tac_id shield = numbered(1 + keeper), ship = numbered(2 - keeper);
        body prism = with_id(shielded_cube(OCTAHEDRON), shield);
        prism.entity.position = at(1, 0, 0);
        spawn(realm_rig(&world, EAST), prism);
        spawn(realm_rig(&world, WEST),
              with_id(moving(kinematic_solid(ball(0.2), at(-5, 2, 0)), vec(4, 0, 0)), ship));
        for (int n = 0; n < 3 * REALM_RATE; n++) {
            EXPECT_OK(tac_physics_set_material(realm_rig(&world, EAST).physics, shield, 0.5F, 0));
            realm_run(&world, 1);
        }
        assert_int_equal(pops, 1);
        assert_int_equal(world.event_count, 2);
        assert_int_equal(world.events[1].reason, TAC_REASON_RESHAPED);
        for (uint32_t i = 0; i < 2; i++)
            assert_int_equal(collider_of(realm_rig(&world, i), shield).shell.type, TAC_SHELL_NONE);
        realm_close(&world);
    }
}

/* C1 */
TEST(regions_make_different_ids_and_one_gets_an_id_that_both_choose) {
    realm world = {0};
    open_two(&world);
    tac_id made[2];
    for (uint32_t i = 0; i < 2; i++) {
        made[i] = spawn(realm_rig(&world, i), static_sensor(ball(1), at(i ? 3 : -3, 9, 0)));
        spawn(realm_rig(&world, i), with_id(static_sensor(ball(1), at(i ? 3 : -3, 0, 0)), FIRST));
    }
    realm_run(&world, 5);
    for (uint32_t i = 0; i < 2; i++) assert_int_equal(realm_owner(&world, made[i]), i);
    assert_int_equal(realm_owner(&world, FIRST), WEST);
    EXPECT_NEAR(position_of(realm_rig(&world, EAST), FIRST).x, -3, 0);
    assert_int_equal(realm_close(&world).claims_refused, 1);
}

/* T3 */
TEST(a_game_may_despawn_a_proxy_and_use_its_id_again_at_once) {
    realm world = {.build = build_drifter};
    open_two(&world);
    rig east = realm_rig(&world, EAST);
    for (int n = 0; n < 3; n++) {
        EXPECT_OK(tac_entity_despawn(east.world, FIRST));
        spawn(east, with_id(static_sensor(ball(1), at(-4 - n, 0, 0)), FIRST));
        realm_tick(&world, EAST);
    }
    realm_run(&world, 10);
    assert_int_equal(realm_owner(&world, FIRST), WEST);
    EXPECT_NEAR(position_of(realm_rig(&world, WEST), FIRST).x, -6, 0);
    assert_int_equal(realm_close(&world).claims_refused, 0);
}

/* C2 */
TEST(mail_for_a_region_that_is_yet_to_be_founded_waits_for_it) {
    realm world = {.columns = 2, .rows = 1, .build = build_drifter};
    realm_open(&world);
    EXPECT_OK(tac_entity_set_tag(realm_rig(&world, EAST).world, FIRST, 7));
    for (int n = 0; n < 5; n++) realm_tick(&world, EAST);
    realm_run(&world, 5);
    assert_int_equal(entity_of(realm_rig(&world, WEST), FIRST)->tag, 7);
    assert_int_equal(realm_close(&world).mail_applied, 1);
}

TEST(a_teleport_reaches_a_region_that_is_no_neighbour_and_leaves_no_proxy_behind) {
    realm world = {.columns = 3, .rows = 2, .build = build_drifter};
    realm_open(&world);
    realm_run(&world, 5);
    teleport(home_of(&world, FIRST), FIRST, at(-9000, 0, -9000));
    realm_await(&world, FIRST, 0);
    teleport(home_of(&world, FIRST), FIRST, at(9000, 0, 9000));
    realm_await(&world, FIRST, 5);
    realm_run(&world, 5);
    for (uint32_t i = 0; i < 5; i++) assert_int_equal(tac_world_entity_count(realm_rig(&world, i).world), 0);
    realm_close(&world);
}

TEST(a_letter_of_a_later_release_or_one_cut_short_is_refused_and_named) {
    const struct {
        tac_span payload;
        const char *words;
    } cases[] = {{{(const unsigned char *)"\x09\0\0\0", 4}, "in format 9"},
                 {{(const unsigned char *)"\x01\0\0\0", 4}, "end in the middle"}};
    for (size_t i = 0; i < 2 * TAC_COUNT_OF(cases); i++) {
        realm world = {.columns = 2, .rows = 1};
        realm_open(&world);
        tac_letter letter = {.position = 1,
                             .kind = i % 2 ? TAC_LETTER_NOTE : TAC_LETTER_HANDOFF,
                             .sender = EAST,
                             .payload = cases[i / 2].payload};
        province *west = &world.provinces[WEST];
        EXPECT_ERROR(tac_region_tick(west->region, &(tac_turn){.letter_count = 1, .border = 8}, &letter, NULL,
                                     &west->node->batch),
                     TAC_ERR_ARGUMENT, cases[i / 2].words);
        realm_crash(&world, WEST);
        realm_close(&world);
    }
}

/* A digit is a note from that region, and `m` is mail. */
static uint32_t due_of(const char *inbox) {
    tac_letter letters[16];
    uint32_t count = 0;
    for (; inbox[count]; count++)
        letters[count] = (tac_letter){.kind = inbox[count] == 'm' ? TAC_LETTER_MAIL : TAC_LETTER_NOTE,
                                      .sender = (unsigned char)inbox[count] & 7U};
    return tac_letters_due(letters, count);
}

TEST(a_tick_takes_one_note_of_each_neighbour_and_leaves_at_most_one_waiting) {
    assert_int_equal(due_of(""), 0);
    assert_int_equal(due_of("1m2m"), 4);
    assert_int_equal(due_of("1m21m2"), 3);
    assert_int_equal(due_of("1111"), 3);
    assert_int_equal(due_of("1122"), 3);
}
