/* Starts and stops: their pairing, reasons, details and order (E2, E3, E5, E7, E9, E10, E11). */
#include "physics/support/rig.h"

/* A static sensor that overlaps a kinematic ball, after the tick of their start. */
typedef struct couple {
    rig sim;
    tac_id coin, hero;
} couple;

static couple touching_couple(void) {
    couple pair = {.sim = rig_without_gravity()};
    body coin = static_sensor(ball(0.3), at(0, 0, 0)), hero = kinematic_solid(ball(0.5), at(0.5, 0, 0));
    coin.entity.tag = 7;
    coin.entity.name = "coin";
    hero.entity.tag = 8;
    pair.coin = spawn(pair.sim, coin);
    pair.hero = spawn(pair.sim, hero);
    EXPECT_ONLY_START(tick(pair.sim), pair.coin, pair.hero);
    return pair;
}

/* E2 */
TEST(two_overlapping_balls_start_with_both_ids) {
    rig sim = rig_without_gravity();
    tac_id larger = spawn(sim, with_id(dynamic_solid(ball(0.5), at(0, 0, 0)), (tac_id){2, 1}));
    tac_id smaller = spawn(sim, with_id(dynamic_solid(ball(0.5), at(0.9, 0, 0)), (tac_id){1, 2}));
    logged_event start = EXPECT_ONLY_START(tick(sim), smaller, larger);
    EXPECT(!start.details.sensor);
    EXPECT_XYZ(start.details.normal, -1, 0, 0, 1e-5);
    assert_null(tac_physics_event(sim.physics, 1));
    rig_destroy(sim);
}

TEST(capsules_a_hundred_metres_apart_are_silent) {
    rig sim = rig_with_gravity();
    spawn(sim, dynamic_solid(capsule(0.5, 0.4), at(0, 0, 0)));
    spawn(sim, dynamic_solid(capsule(0.5, 0.4), at(100, 0, 0)));
    EXPECT_NO_EVENTS(ticks(sim, 60));
    assert_int_equal(stats_of(sim).pairs, 0);
    rig_destroy(sim);
}

/* E2 */
TEST(twenty_ticks_of_overlap_give_one_start_and_leaving_gives_its_stop) {
    couple pair = touching_couple();
    set_velocity(pair.sim, pair.hero, vec(-3, 0, 0));
    EXPECT_NO_EVENTS(ticks(pair.sim, 20));
    EXPECT_ONLY_STOP(ticks(pair.sim, 20), pair.coin, pair.hero, TAC_REASON_SEPARATED);
    rig_destroy(pair.sim);
}

/* E2 */
TEST(a_bounce_between_two_ticks_gives_both_events) {
    rig sim = rig_without_gravity();
    sim.tick_rate = 5;
    tac_id floor = spawn(sim, ground());
    body made = moving(dynamic_solid(ball(0.5), at(0, 1, 0)), vec(0, -7, 0));
    made.collider.restitution = 1;
    tac_id bouncer = spawn(sim, made);
    EXPECT_NEAR(EXPECT_PASS(tick(sim), floor, bouncer).details.speed, 7, 0.01);
    rig_destroy(sim);
}

/* E3 */
TEST(a_stop_still_names_the_entity_that_is_gone) {
    couple pair = touching_couple();
    EXPECT_OK(tac_entity_despawn(pair.sim.world, pair.coin));
    spawn(pair.sim, static_sensor(ball(1), at(50, 0, 0)));

    logged_event stop = EXPECT_ONLY_STOP(tick(pair.sim), pair.coin, pair.hero, TAC_REASON_DESPAWNED);

    EXPECT(stop.a.tag == 7 && stop.b.tag == 8 && stop.details.sensor && stop.details.time == 0);
    const tac_event *event = tac_physics_event(pair.sim.physics, 0);
    const tac_event_side *coin = tac_event_side_tagged(event, 3, 3);
    assert_string_equal(coin->name, "coin");
    assert_null(tac_event_other_side(event, coin)->name);
    assert_null(tac_event_side_tagged(event, 9, UINT32_MAX));
    EXPECT_NO_EVENTS(tick(pair.sim));
    rig_destroy(pair.sim);
}

static void part_by_command(couple pair, tac_reason reason) {
    tac_physics *physics = pair.sim.physics;
    switch (reason) {
    case TAC_REASON_SEPARATED: teleport(pair.sim, pair.coin, at(-9, 0, 0)); break;
    case TAC_REASON_DESPAWNED: EXPECT_OK(tac_entity_despawn(pair.sim.world, pair.hero)); break;
    case TAC_REASON_FILTERED: EXPECT_OK(tac_physics_set_filter(physics, pair.coin, 1, 2)); break;
    case TAC_REASON_DISABLED: EXPECT_OK(tac_physics_set_enabled(physics, pair.hero, false)); break;
    default: set_shape(pair.sim, pair.hero, ball(0.1)); break;
    }
}

/* E3 */
TEST(each_command_stops_with_its_reason_even_in_a_tick_with_no_step) {
    static const char *const names[] = {"",         "separated", "despawned", "filtered",
                                        "disabled", "culled",    "reshaped"};
    for (tac_reason reason = TAC_REASON_SEPARATED; reason <= TAC_REASON_RESHAPED; reason++) {
        assert_string_equal(tac_reason_name(reason), names[reason]);
        if (reason == TAC_REASON_CULLED) continue;
        couple pair = touching_couple();
        pair.sim.tick_rate = 1000;
        part_by_command(pair, reason);
        EXPECT_NEAR(EXPECT_ONLY_STOP(tick(pair.sim), pair.coin, pair.hero, reason).details.time, 0, 0);
        assert_int_equal(stats_of(pair.sim).steps, 0);
        EXPECT_NO_EVENTS(ticks(pair.sim, 50));
        rig_destroy(pair.sim);
    }
}

/* E2, E3 */
TEST(commands_that_leave_a_pair_touching_are_silent) {
    couple pair = touching_couple();
    teleport(pair.sim, pair.hero, at(-0.5, 0, 0));
    EXPECT_OK(tac_physics_set_filter(pair.sim.physics, pair.hero, 5, 3));
    EXPECT_OK(tac_physics_set_enabled(pair.sim.physics, pair.hero, true));
    EXPECT_NO_EVENTS(ticks(pair.sim, 3));
    rig_destroy(pair.sim);
}

TEST(a_pair_needs_each_group_in_the_others_mask) {
    couple pair = touching_couple();
    EXPECT_OK(tac_physics_set_filter(pair.sim.physics, pair.coin, 1U << 31, 1));
    EXPECT_OK(tac_physics_set_filter(pair.sim.physics, pair.hero, 1, 1));
    EXPECT_ONLY_STOP(ticks(pair.sim, 60), pair.coin, pair.hero, TAC_REASON_FILTERED);
    EXPECT_OK(tac_physics_set_filter(pair.sim.physics, pair.hero, 1, 1U << 31));
    EXPECT_ONLY_START(tick(pair.sim), pair.coin, pair.hero);
    rig_destroy(pair.sim);
}

TEST(a_body_without_events_collides_in_silence) {
    rig sim = rig_with_gravity();
    spawn(sim, ground());
    body made = dynamic_solid(ball(0.5), at(0, 1, 0));
    made.collider.events = false;
    tac_id quiet = spawn(sim, made);
    EXPECT_NO_EVENTS(ticks(sim, 60));
    EXPECT_NEAR(position_of(sim, quiet).y, 0.5, 0.005);
    assert_int_equal(contact_count(sim, quiet), 0);
    EXPECT_OK(tac_entity_despawn(sim.world, quiet));
    EXPECT_NO_EVENTS(tick(sim));
    rig_destroy(sim);
}

static event_log hover(rig sim, tac_id id, double gap) {
    move_to(sim, id, at(0, 0.5 + gap, 0));
    return ticks(sim, 2);
}

/* E5 */
TEST(solids_start_at_five_millimetres_and_stop_past_two_centimetres) {
    const tac_shape shapes[] = {ball(0.5), capsule(0.25, 0.25), cube(0.5)};
    for (size_t i = 0; i < 3; i++) {
        rig sim = rig_without_gravity();
        tac_id floor = spawn(sim, ground()), id = spawn(sim, kinematic_solid(shapes[i], at(0, 0.6, 0)));
        EXPECT_NO_EVENTS(hover(sim, id, 0.0055));
        EXPECT_ONLY_START(hover(sim, id, 0.0045), floor, id);
        EXPECT_NO_EVENTS(hover(sim, id, 0.0195));
        EXPECT_ONLY_STOP(hover(sim, id, 0.0205), floor, id, TAC_REASON_SEPARATED);
        EXPECT_NO_EVENTS(hover(sim, id, 0.0055));
        rig_destroy(sim);
    }
}

/* E5 */
TEST(a_sensor_starts_and_stops_at_the_surface) {
    rig sim = rig_without_gravity();
    tac_id floor = spawn(sim, ground()), id = spawn(sim, kinematic_sensor(ball(0.5), at(0, 0.6, 0)));
    EXPECT_NO_EVENTS(hover(sim, id, 0.0005));
    EXPECT_ONLY_START(hover(sim, id, -0.0005), floor, id);
    EXPECT_ONLY_STOP(hover(sim, id, 0.0005), floor, id, TAC_REASON_SEPARATED);
    rig_destroy(sim);
}

/* E5 */
TEST(a_pass_outside_two_centimetres_is_silent_and_undisturbed_at_any_speed) {
    const tac_shape shapes[] = {ball(0.5), capsule(0.25, 0.25), cube(0.5)};
    static const double speeds[] = {2, 11, 47, 130, 400};
    for (size_t i = 0; i < 3 * 3 * 5; i++) {
        rig sim = rig_without_gravity();
        double speed = speeds[i / 9];
        spawn(sim, static_solid(shapes[i % 3], at(0, 0, 0)));
        tac_id id = spawn(sim, moving(dynamic_solid(shapes[i / 3 % 3], at(-3, 1.021, 0)), vec(speed, 0, 0)));
        EXPECT_NO_EVENTS(ticks(sim, 180));
        EXPECT_XYZ(velocity_of(sim, id), speed, 0, 0, 1e-3);
        rig_destroy(sim);
    }
}

/* E7 */
TEST(every_pair_reports_unless_both_are_static) {
    for (uint32_t i = 0; i < 6 * 6; i++) {
        rig sim = rig_without_gravity();
        body one = dynamic_solid(ball(0.5), at(0, 0, 0)), other = dynamic_solid(cube(0.5), at(0.999, 0, 0));
        one.collider.body = i % 3;
        one.collider.sensor = i / 3 % 2;
        other.collider.body = i / 6 % 3;
        other.collider.sensor = i / 18;
        tac_id a = spawn(sim, one), b = spawn(sim, other);
        if (one.collider.body == TAC_BODY_STATIC && other.collider.body == TAC_BODY_STATIC) {
            EXPECT_NO_EVENTS(tick(sim));
        } else {
            bool sensor = EXPECT_ONLY_START(tick(sim), a, b).details.sensor;
            assert_int_equal(sensor, one.collider.sensor || other.collider.sensor);
        }
        rig_destroy(sim);
    }
}

/* E9 */
TEST(a_start_gives_the_point_the_normal_and_the_closing_speed) {
    for (uint64_t floor_number = 1; floor_number <= 3; floor_number += 2) {
        rig sim = rig_without_gravity();
        tac_id floor = spawn(sim, with_id(ground(), numbered(floor_number)));
        tac_id id =
            spawn(sim, with_id(moving(dynamic_solid(ball(0.5), at(1, 1.5, 2)), vec(0, -4, 1)), numbered(2)));
        logged_event start = EXPECT_START(ticks(sim, 16), 0, floor, id);
        EXPECT_XYZ(start.details.point, 1, 0, 2.25, 0.02);
        EXPECT_XYZ(start.details.normal, 0, floor_number == 1 ? 1 : -1, 0, 1e-4);
        EXPECT_NEAR(start.details.speed, 4, 0.01);
        EXPECT(start.a.part == TAC_PART_BODY && start.b.part == TAC_PART_BODY);
        rig_destroy(sim);
    }
}

/* E10 */
TEST(a_contact_carries_the_weight_on_it_over_a_tick_awake_or_asleep) {
    for (uint32_t rate = 20; rate <= 60; rate += 40) {
        rig sim = rig_with_gravity();
        sim.tick_rate = rate;
        tac_id floor = spawn(sim, ground()), crate = spawn(sim, dynamic_solid(cube(0.5), at(0, 0.5, 0)));
        double impulse = 1000 * GRAVITY / rate;
        ticks(sim, (int)rate / 3);
        EXPECT(!state_of(sim, crate).asleep);
        EXPECT_NEAR(only_contact(sim, crate).impulse, impulse, impulse / 50);
        ticks(sim, 100);
        EXPECT(state_of(sim, crate).asleep);
        EXPECT_NEAR(only_contact(sim, floor).impulse, impulse, impulse / 50);
        rig_destroy(sim);
    }
}

/* E10 */
TEST(a_short_list_gets_the_smallest_ids_and_sees_a_despawn_at_once) {
    rig sim = rig_without_gravity();
    tac_id net = spawn(sim, kinematic_sensor(ball(20), at(0, 0, 0)));
    for (uint32_t i = 0; i < 10; i++) {
        body fish = with_id(static_solid(ball(0.4), at(i, 0, 0)), numbered(1 + i * 7 % 10));
        fish.entity.tag = 100 + (uint32_t)fish.entity.id.low;
        spawn(sim, fish);
    }
    EXPECT_EVENTS(tick(sim), 10);
    EXPECT_OK(tac_entity_despawn(sim.world, numbered(1)));

    tac_contact contacts[3];
    size_t count;
    EXPECT_OK(tac_physics_list_contacts(sim.physics, net, contacts, sizeof *contacts, 3, &count));

    assert_int_equal(count, 9);
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(contacts[i].other.low, i + 2);
        EXPECT(contacts[i].other_tag == 102 + i && contacts[i].sensor && contacts[i].impulse == 0);
    }
    rig_destroy(sim);
}

/* E11 */
TEST(events_come_in_order_of_commands_then_time_then_ids) {
    rig sim = rig_without_gravity();
    tac_id runner = spawn(sim, with_id(kinematic_sensor(ball(0.5), at(0, 0, 0)), numbered(9)));
    const tac_position places[] = {at(0, 0, 0), at(0, 0, 0), at(5.5, 0, 0), at(3, 0, 0), at(3, 0, 0)};
    for (uint64_t i = 5; i > 0; i--)
        spawn(sim, with_id(static_sensor(cuboid(2, 1, 1), places[i - 1]), numbered(i)));
    EXPECT_EVENTS(tick(sim), 2);

    move_to(sim, runner, at(4, 0, 0));
    EXPECT_OK(tac_physics_set_enabled(sim.physics, numbered(2), false));
    EXPECT_OK(tac_entity_despawn(sim.world, numbered(1)));
    event_log log = EXPECT_EVENTS(tick(sim), 5);

    EXPECT_STOP(log, 0, runner, numbered(2), TAC_REASON_DISABLED);
    EXPECT_STOP(log, 1, runner, numbered(1), TAC_REASON_DESPAWNED);
    EXPECT_NEAR(EXPECT_START(log, 2, runner, numbered(4)).details.time, 0.125, 0.0025);
    EXPECT_NEAR(EXPECT_START(log, 3, runner, numbered(5)).details.time, 0.125, 0.0025);
    EXPECT_NEAR(EXPECT_START(log, 4, runner, numbered(3)).details.time, 0.75, 0.0025);
    rig_destroy(sim);
}

/* E11 */
TEST(incarnations_tell_the_lives_of_a_recycled_id_apart) {
    couple pair = touching_couple();
    uint32_t first_life = tac_entity_incarnation(entity_of(pair.sim, pair.coin));
    EXPECT_OK(tac_entity_despawn(pair.sim.world, pair.coin));
    spawn(pair.sim, with_id(static_sensor(ball(0.3), at(0, 0, 0)), pair.coin));
    uint32_t second_life = tac_entity_incarnation(entity_of(pair.sim, pair.coin));

    event_log log = EXPECT_EVENTS(tick(pair.sim), 2);

    EXPECT(first_life != second_life);
    assert_int_equal(EXPECT_STOP(log, 0, pair.coin, pair.hero, TAC_REASON_DESPAWNED).a.incarnation,
                     first_life);
    assert_int_equal(EXPECT_START(log, 1, pair.coin, pair.hero).a.incarnation, second_life);
    rig_destroy(pair.sim);
}
