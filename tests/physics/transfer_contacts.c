/* Contacts that cross between worlds: each start gets one stop, in whichever world. */
#include "physics/support/busy_scene.h"
#include "physics/support/joint_rig.h"
#include "physics/support/transfer_rig.h"

static void expect_silence(rig west, rig east) {
    EXPECT_NO_EVENTS(ticks(west, 3));
    EXPECT_NO_EVENTS(ticks(east, 3));
}

/* E2, E3 */
TEST(a_touching_pair_crosses_in_either_order_and_back_with_one_start_and_one_stop) {
    for (int first = 0; first < 2; first++) {
        rig west = rig_without_gravity(), east = rig_without_gravity();
        tac_id pair[] = {spawn(west, dynamic_solid(cube(0.5), at(0, 0, 0))),
                         spawn(west, dynamic_solid(cube(0.5), at(1, 0, 0)))};
        EXPECT_ONLY_START(tick(west), pair[0], pair[1]);
        for (int i = 0; i < 2; i++) mirror(west, east, pair[i]);
        expect_silence(west, east);

        for (int leg = 0; leg < 4; leg++) {
            rig from = leg < 2 ? west : east, to = leg < 2 ? east : west;
            cross(from, to, pair[(first + leg) % 2]);
            expect_silence(west, east);
            assert_int_equal(stats_of(west).open_contacts, entity_is_local(entity_of(west, pair[0])));
            assert_int_equal(stats_of(east).open_contacts, entity_is_local(entity_of(east, pair[0])));
        }
        teleport(west, pair[0], at(-5, 0, 0));
        report_from(west, east, pair[0]);
        EXPECT_ONLY_STOP(ticks(west, 3), pair[0], pair[1], TAC_REASON_SEPARATED);
        expect_silence(west, east);
        rig_destroy(west);
        rig_destroy(east);
    }
}

/* E3, S7 */
TEST(a_contact_whose_partner_is_not_there_stops_as_culled_with_all_that_was_recorded) {
    rig west = rig_without_gravity(), east = rig_without_gravity();
    body prism = shielded_cube(OCTAHEDRON);
    prism.entity.tag = 77;
    tac_id ship = spawn(west, kinematic_solid(ball(0.5), at(3, 0, 0))), shield = spawn(west, prism);
    EXPECT_ONLY_START(tick(west), shield, ship);
    move_to(west, ship, at(1, 0, 0));
    EXPECT_NO_EVENTS(tick(west));

    emigrate(west, east, ship);
    logged_event stop = EXPECT_ONLY_STOP(tick(east), shield, ship, TAC_REASON_CULLED);
    assert_int_equal(side_of(stop, shield).tag, 77);
    assert_int_equal(side_of(stop, shield).part, TAC_PART_SHELL);
    assert_int_equal(side_of(stop, ship).part, TAC_PART_BODY);
    EXPECT(stop.details.reached_body && stop.details.sensor);
    expect_silence(west, east);

    emigrate(east, west, ship);
    EXPECT_ONLY_START(tick(west), shield, ship);
    mirror(west, east, shield);
    cross(west, east, ship);
    tac_contact contact = only_contact(east, ship);
    EXPECT(contact.part == TAC_PART_BODY && contact.other_part == TAC_PART_SHELL && contact.reached_body);
    rig_destroy(west);
    rig_destroy(east);
}

typedef struct meeting {
    rig west, east;
    tac_id zone, ship;
} meeting;

/* In the west a ship is in a zone, of which the east has a proxy. The ship keeps their contact. */
static meeting ship_in_zone(void) {
    meeting made = {.west = rig_without_gravity(), .east = rig_without_gravity()};
    made.ship = spawn(made.west, dynamic_solid(ball(0.5), at(0, 0, 0)));
    made.zone = spawn(made.west, static_sensor(cube(1), at(0, 0, 0)));
    EXPECT_ONLY_START(tick(made.west), made.zone, made.ship);
    mirror(made.west, made.east, made.zone);
    return made;
}

static void end_meeting(meeting made) {
    expect_silence(made.west, made.east);
    rig_destroy(made.west);
    rig_destroy(made.east);
}

/* E3 */
TEST(a_contact_that_cannot_go_on_stops_in_the_importing_world_for_its_own_reason) {
    meeting parted = ship_in_zone();
    set_shape(parted.west, parted.ship, ball(0.4));
    teleport(parted.west, parted.ship, at(1.3, 0, 0));
    set_shape(parted.west, parted.ship, ball(0.1));
    cross(parted.west, parted.east, parted.ship);
    EXPECT_ONLY_STOP(tick(parted.east), parted.zone, parted.ship, TAC_REASON_RESHAPED);
    end_meeting(parted);

    meeting off = ship_in_zone();
    tac_buffer in_transit = export_of(off.west, off.ship, TAC_EXPORT_REMOVE);
    EXPECT_OK(tac_physics_set_enabled(off.west.physics, off.zone, false));
    mirror(off.west, off.east, off.zone);
    take_in(off.east, in_transit, TAC_RESIDENCE_LOCAL);
    EXPECT_ONLY_STOP(tick(off.east), off.zone, off.ship, TAC_REASON_DISABLED);
    end_meeting(off);
}

/* E2, E11 */
TEST(a_partner_that_was_respawned_in_transit_gives_a_stop_and_then_a_start) {
    meeting made = ship_in_zone();
    tac_buffer in_transit = export_of(made.west, made.ship, TAC_EXPORT_REMOVE);
    EXPECT_OK(tac_entity_despawn(made.west.world, made.zone));
    spawn(made.west, with_id(static_sensor(cube(1), at(0, 0, 0)), made.zone));
    mirror(made.west, made.east, made.zone);
    take_in(made.east, in_transit, TAC_RESIDENCE_LOCAL);
    event_log log = EXPECT_EVENTS(tick(made.east), 2);
    EXPECT_STOP(log, 0, made.zone, made.ship, TAC_REASON_CULLED);
    EXPECT_START(log, 1, made.zone, made.ship);
    end_meeting(made);
}

/* E3, T3 */
TEST(a_proxy_of_an_earlier_life_is_despawned_by_the_arrival_of_a_later_one) {
    meeting made = ship_in_zone();
    cross(made.west, made.east, made.ship);
    EXPECT_OK(tac_entity_despawn(made.west.world, made.zone));
    spawn(made.west, with_id(static_sensor(cube(1), at(9, 0, 0)), made.zone));
    cross(made.west, made.east, made.zone);
    EXPECT_ONLY_STOP(tick(made.east), made.zone, made.ship, TAC_REASON_DESPAWNED);
    end_meeting(made);
}

/* E2 */
TEST(only_the_keepers_world_reports_a_pair_that_both_worlds_see) {
    rig west = rig_without_gravity(), east = rig_without_gravity();
    tac_id zone = spawn(east, with_id(static_sensor(cube(1), at(0, 0, 0)), numbered(1)));
    tac_id ship = spawn(west, dynamic_solid(ball(0.5), at(0, 0, 0)));
    mirror(west, east, ship);
    mirror(east, west, zone);
    EXPECT_NO_EVENTS(tick(west));
    EXPECT_ONLY_START(tick(east), zone, ship);
    cross(west, east, ship);
    expect_silence(west, east);
    teleport(east, ship, at(9, 0, 0));
    EXPECT_ONLY_STOP(tick(east), zone, ship, TAC_REASON_SEPARATED);
    assert_int_equal(stats_of(east).open_contacts, 0);
    end_meeting((meeting){.west = west, .east = east});
}

/* E2 */
TEST(a_touch_that_its_keeper_has_yet_to_see_starts_when_the_partner_arrives) {
    rig west = rig_without_gravity(), east = rig_without_gravity();
    tac_id zone = spawn(east, with_id(static_sensor(cube(1), at(0, 0, 0)), numbered(1)));
    tac_id ship = spawn(west, dynamic_solid(ball(0.5), at(0, 0, 0)));
    mirror(east, west, zone);
    EXPECT_NO_EVENTS(tick(west));
    cross(west, east, ship);
    EXPECT_ONLY_START(tick(east), zone, ship);
    end_meeting((meeting){.west = west, .east = east});
}

/* E2 */
TEST(a_touch_that_only_the_proxy_had_made_starts_once_it_is_local) {
    rig west = region(), east = region();
    tac_id lift = spawn(west, kinematic_solid(cube(0.5), at(0, 2, 0)));
    mirror(west, east, lift);
    report(east, lift, at(0, 0.5, 0));
    EXPECT_NO_EVENTS(tick(east));
    teleport(west, lift, at(0, 0.5, 0));
    cross(west, east, lift);
    EXPECT_ONLY_START(tick(east), lift, FLOOR);
    EXPECT_NO_EVENTS(tick(west));
    rig_destroy(west);
    rig_destroy(east);
}

/* S7 */
TEST(grace_and_the_silent_touch_that_it_leaves_both_cross) {
    rig west = rig_without_gravity(), east = rig_without_gravity();
    tac_id ship = spawn(west, kinematic_solid(ball(0.5), at(3, 0, 0))),
           shield = spawn(west, shielded_cube(OCTAHEDRON));
    tick(west);
    EXPECT_OK(tac_physics_drop_shell(west.physics, shield, 5));
    EXPECT_ONLY_STOP(tick(west), shield, ship, TAC_REASON_RESHAPED);
    ticks(east, 100);
    mirror(west, east, shield);
    emigrate(west, east, ship);
    move_to(east, ship, at(1, 0, 0));
    EXPECT_NO_EVENTS(ticks(east, 10));

    emigrate(east, west, ship);
    EXPECT_NO_EVENTS(ticks(west, 10));
    move_to(west, ship, at(3, 0, 0));
    EXPECT_NO_EVENTS(tick(west));
    move_to(west, ship, at(1, 0, 0));
    EXPECT_ONLY_START(tick(west), shield, ship);
    rig_destroy(west);
    rig_destroy(east);
}

/* E2, E3 */
TEST(a_falling_ragdoll_crosses_to_and_fro_in_one_piece_with_its_events_paired) {
    rig worlds[] = {region(), region()};
    ragdoll doll = spawn_ragdoll(worlds[0], at(0, 0.3, 0), vec(1, 0, 2));
    tally contacts = {0};
    for (int n = 0; n < 240; n++) {
        rig owner = worlds[n / 20 % 2], other = worlds[1 - n / 20 % 2];
        tick(owner);
        count_events(&contacts, owner);
        for (int i = 0; i < RAGDOLL_BODIES && n >= 20; i++) report_from(owner, other, doll.bodies[i]);
        EXPECT_NO_EVENTS(tick(other));
        for (int i = 0; i < RAGDOLL_JOINTS; i++) EXPECT_NEAR(joint_gap(owner, doll.joints[i]), 0, 0.05);
        if (n % 20 == 19) cross(owner, other, doll.bodies[n % RAGDOLL_BODIES]);
    }
    EXPECT(contacts.open_count >= 5 && position_of(worlds[0], doll.bodies[0]).y < 0.5);
    for (int i = 0; i < RAGDOLL_BODIES; i++) EXPECT_OK(tac_entity_despawn(worlds[0].world, doll.bodies[i]));
    for (int i = 0; i < 2; i++) {
        tick(worlds[i]);
        count_events(&contacts, worlds[i]);
        rig_destroy(worlds[i]);
    }
    assert_int_equal(contacts.open_count, 0);
}

static void remove_proxies_of_the_dead(rig owner, rig sim) {
    for (const tac_entity *entity = NULL; (entity = tac_world_next_proxy(sim.world, entity));) {
        if (!tac_entity_find(owner.world, entity->id))
            EXPECT_OK(tac_world_remove_proxy(sim.world, entity->id, TAC_DEPARTURE_DESPAWNED));
    }
}

/* E2, E3, E10 */
TEST(a_busy_scene_that_keeps_changing_worlds_keeps_its_events_paired) {
    rig worlds[] = {rig_from(busy_scene_def()), rig_from(busy_scene_def())};
    EXPECT_OK(busy_scene_fill(worlds[0], 30));
    tally contacts = {0};
    for (int n = 0; n < 300; n++) {
        rig owner = worlds[n / 7 % 2], other = worlds[1 - n / 7 % 2];
        EXPECT_OK(busy_scene_tick(owner));
        count_events(&contacts, owner);
        assert_int_equal(stats_of(owner).open_contacts, contacts.open_count);
        EXPECT_NO_EVENTS(tick(other));
        remove_proxies_of_the_dead(owner, other);
        if (n % 7 == 3) take_in(other, export_all(owner, TAC_EXPORT_COPY), TAC_RESIDENCE_PROXY);
        if (n % 7 == 6)
            take_in(other, export_all(owner, n % 3 ? TAC_EXPORT_LEAVE_PROXIES : TAC_EXPORT_REMOVE),
                    TAC_RESIDENCE_LOCAL);
    }
    EXPECT(contacts.starts > 100);
    rig_destroy(worlds[0]);
    rig_destroy(worlds[1]);
}
