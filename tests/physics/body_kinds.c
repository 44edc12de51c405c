/* Changing a body between dynamic, kinematic and static while it lives. */
#include "physics/support/shapes_levels.h"

enum { KINDS = 3 };

static void become(rig sim, tac_id id, tac_body_kind kind) {
    EXPECT_OK(tac_physics_set_body_kind(sim.physics, id, kind));
    assert_int_equal(collider_of(sim, id).body, kind);
}

static body of_kind(tac_body_kind kind, tac_position position) {
    body made = dynamic_solid(cube(0.5), position);
    made.collider.body = kind;
    return made;
}

TEST(after_any_change_a_body_moves_as_its_new_kind_does) {
    for (tac_body_kind i = 0; i < KINDS * KINDS; i++) {
        tac_body_kind from = i / KINDS, to = i % KINDS;
        rig sim = rig_with_gravity();
        tac_id id = spawn(sim, moving(of_kind(from, at(0, 0, 0)), vec(2, 0, 0)));
        tick(sim);
        tac_position start = position_of(sim, id);
        tac_vec3 kept = to == TAC_BODY_STATIC ? vec(0, 0, 0) : velocity_of(sim, id);

        become(sim, id, to);

        EXPECT_XYZ(velocity_of(sim, id), kept.x, kept.y, 0, 0);
        EXPECT_NEAR(state_of(sim, id).mass, to == TAC_BODY_DYNAMIC ? 1000 : 0, 0.01);
        ticks(sim, 60);
        double fall = to == TAC_BODY_DYNAMIC ? GRAVITY / 2 : 0;
        EXPECT_XYZ(position_of(sim, id), start.x + kept.x, start.y + kept.y - fall, 0, 0.03);
        assert_int_equal(overlap(sim, query_for(ball(0.1), position_of(sim, id))).count, 1);
        rig_destroy(sim);
    }
}

/* E2, E4 */
TEST(a_change_keeps_the_contacts_of_a_stack_awake_or_asleep) {
    for (tac_body_kind i = 0; i < 2 * KINDS * KINDS; i++) {
        rig sim = rig_with_gravity();
        spawn(sim, kinematic_solid(cuboid(9, 1, 9), at(0, -1, 0)));
        tac_id middle = spawn(sim, of_kind(i % KINDS, at(0, 0.5, 0)));
        tac_id top = spawn(sim, of_kind(TAC_BODY_DYNAMIC, at(0, 1.5, 0)));
        bool asleep = i >= KINDS * KINDS;
        EXPECT_EVENTS(ticks(sim, asleep ? 90 : 5), 2);
        assert_int_equal(state_of(sim, top).asleep, asleep);

        become(sim, middle, i / KINDS % KINDS);
        /* A kinematic body would keep the last of its settling for ever. */
        set_velocity(sim, middle, vec(0, 0, 0));
        EXPECT_OK(tac_entity_set_angular_velocity(sim.world, middle, vec(0, 0, 0)));

        EXPECT_NO_EVENTS(ticks(sim, 90));
        assert_int_equal(contact_count(sim, middle), 2);
        EXPECT_XYZ(position_of(sim, top), 0, 1.5, 0, 0.01);
        EXPECT(state_of(sim, top).asleep);
        EXPECT_NEAR(only_contact(sim, top).impulse, 1000 * GRAVITY * STEP, 5);
        rig_destroy(sim);
    }
}

/* E3, E7 */
TEST(two_statics_stop_as_filtered_and_start_again_when_one_can_move) {
    for (tac_body_kind kind = 0; kind < TAC_BODY_STATIC; kind++) {
        rig sim = rig_with_gravity();
        tac_id floor = spawn(sim, ground()), crate = spawn(sim, of_kind(kind, at(0, 0.5, 0)));
        EXPECT_ONLY_START(ticks(sim, 90), floor, crate);
        become(sim, crate, TAC_BODY_STATIC);
        assert_int_equal(contact_count(sim, crate), 0);
        EXPECT_ONLY_STOP(ticks(sim, 5), floor, crate, TAC_REASON_FILTERED);
        become(sim, crate, kind);
        EXPECT_ONLY_START(tick(sim), floor, crate);
        EXPECT_NO_EVENTS(ticks(sim, 60));
        rig_destroy(sim);
    }
}

/* E4 */
TEST(a_shelf_that_becomes_dynamic_falls_with_the_sleeper_on_it) {
    for (tac_body_kind kind = TAC_BODY_KINEMATIC; kind < KINDS; kind++) {
        rig sim = rig_with_gravity();
        tac_id shelf = spawn(sim, of_kind(kind, at(0, 0, 0)));
        tac_id crate = spawn(sim, of_kind(TAC_BODY_DYNAMIC, at(0, 1, 0)));
        ticks(sim, 90);
        EXPECT(state_of(sim, crate).asleep);
        become(sim, shelf, TAC_BODY_DYNAMIC);
        ticks(sim, 60);
        EXPECT_NEAR(position_of(sim, shelf).y, -GRAVITY / 2, 0.05);
        EXPECT_NEAR(position_of(sim, crate).y, 1 - GRAVITY / 2, 0.05);
        rig_destroy(sim);
    }
}

TEST(a_sleeper_that_becomes_kinematic_lifts_the_rest_of_its_stack) {
    rig sim = rig_with_gravity();
    spawn(sim, ground());
    tac_id stack[3];
    for (int i = 0; i < 3; i++) stack[i] = spawn(sim, of_kind(TAC_BODY_DYNAMIC, at(0, 0.5 + i, 0)));
    ticks(sim, 90);
    become(sim, stack[1], TAC_BODY_KINEMATIC);
    set_velocity(sim, stack[1], vec(0, 1, 0));
    EXPECT_ONLY_STOP(ticks(sim, 60), stack[0], stack[1], TAC_REASON_SEPARATED);
    EXPECT_XYZ(position_of(sim, stack[2]), 0, 3.5, 0, 0.02);
    EXPECT(state_of(sim, stack[0]).asleep);
    rig_destroy(sim);
}

TEST(a_kinematic_body_that_is_inside_the_floor_is_pushed_out_once_it_is_dynamic) {
    rig sim = rig_with_gravity();
    spawn(sim, ground());
    tac_id crate = spawn(sim, of_kind(TAC_BODY_KINEMATIC, at(0, 0.4, 0)));
    EXPECT_EVENTS(ticks(sim, 90), 1);
    become(sim, crate, TAC_BODY_DYNAMIC);
    ticks(sim, 90);
    EXPECT_XYZ(position_of(sim, crate), 0, 0.5, 0, 0.01);
    rig_destroy(sim);
}

/* F1 */
TEST(an_attachment_follows_its_parent_through_every_change_and_keeps_its_contact) {
    for (tac_body_kind i = 0; i < KINDS * KINDS; i++) {
        tac_body_kind to = i % KINDS;
        rig sim = rig_without_gravity();
        tac_id parent = spawn(sim, of_kind(i / KINDS, at(0, 0, 0)));
        tac_id hitbox = spawn(sim, attachment(parent, ball(0.5), at(0, 3, 0)));
        tac_id zone = spawn(sim, static_sensor(ball(0.5), at(0, 3, 0)));
        EXPECT_ONLY_START(ticks(sim, 60), hitbox, zone);
        become(sim, parent, to);
        EXPECT_NO_EVENTS(ticks(sim, 60));

        if (to == TAC_BODY_STATIC) teleport(sim, parent, at(4, 0, 0));
        if (to != TAC_BODY_STATIC) set_velocity(sim, parent, vec(4, 0, 0));
        EXPECT_ONLY_STOP(ticks(sim, 60), hitbox, zone, TAC_REASON_SEPARATED);
        EXPECT_XYZ(position_of(sim, hitbox), 4, 3, 0, 1e-3);
        rig_destroy(sim);
    }
}

TEST(a_body_that_stops_being_kinematic_forgets_where_it_was_sent) {
    for (int i = 0; i < 2; i++) {
        rig sim = rig_without_gravity();
        tac_id id = spawn(sim, of_kind(TAC_BODY_KINEMATIC, at(0, 0, 0)));
        move_to(sim, id, at(5, 0, 0));
        become(sim, id, i ? TAC_BODY_STATIC : TAC_BODY_DYNAMIC);
        ticks(sim, 3);
        EXPECT_XYZ(position_of(sim, id), 0, 0, 0, 0);
        rig_destroy(sim);
    }
}

/* S10 */
TEST(a_culled_body_stays_frozen_through_a_change_and_comes_back_as_its_new_kind) {
    tac_physics_def def = tac_physics_def_default();
    def.lod_radius = 10;
    rig sim = rig_from(def);
    body viewer = kinematic_sensor(ball(1), at(100, 0, 0)), made = of_kind(TAC_BODY_STATIC, at(0, 0, 0));
    viewer.collider.focus = made.collider.cullable = true;
    tac_id focus = spawn(sim, viewer), crate = spawn(sim, made);
    tick(sim);
    become(sim, crate, TAC_BODY_DYNAMIC);
    ticks(sim, 10);
    EXPECT(state_of(sim, crate).culled && position_of(sim, crate).y == 0);
    teleport(sim, focus, at(5, 0, 0));
    ticks(sim, 30);
    EXPECT_NEAR(velocity_of(sim, crate).y, -GRAVITY / 2, 1e-3);
    rig_destroy(sim);
}

TEST(a_kind_that_an_entity_cannot_be_is_refused) {
    rig sim = rig_without_gravity();
    tac_id mesh = place_level(sim, floor_of(FLOOR_MESH)),
           field = place_level(sim, floor_of(FLOOR_HEIGHTFIELD));
    tac_id hitbox = spawn(sim, attachment(mesh, ball(1), at(0, 9, 0)));
    tick(sim);
    uint64_t before = tac_physics_hash(sim.physics);
    EXPECT_ERROR(tac_physics_set_body_kind(sim.physics, mesh, TAC_BODY_DYNAMIC), TAC_ERR_WRONG_KIND, "mesh");
    EXPECT_ERROR(tac_physics_set_body_kind(sim.physics, field, TAC_BODY_KINEMATIC), TAC_ERR_WRONG_KIND,
                 "heightfield");
    EXPECT_ERROR(tac_physics_set_body_kind(sim.physics, hitbox, TAC_BODY_STATIC), TAC_ERR_WRONG_KIND,
                 "attachment");
    EXPECT_ERROR(tac_physics_set_body_kind(sim.physics, mesh, KINDS), TAC_ERR_ARGUMENT, NULL);
    assert_int_equal(tac_physics_hash(sim.physics), before);
    become(sim, mesh, TAC_BODY_KINEMATIC);
    rig_destroy(sim);
}
