/* What an entity takes with it to another world. */
#include "physics/support/joint_rig.h"
#include "physics/support/shapes_levels.h"
#include "physics/support/transfer_rig.h"

static void destroy_both(rig west, rig east) {
    rig_destroy(west);
    rig_destroy(east);
}

static void count_sights(void *user, const tac_entity *entity, tac_collider_def *collider) {
    (void)entity;
    ++*(int *)user;
    collider->shape = cuboid(1, 2, 3);
}

/* T3 */
TEST(collider_for_is_asked_once_in_all_worlds_together) {
    int sights = 0;
    tac_physics_game game = tac_physics_game_default();
    game.user = &sights;
    game.collider_for = count_sights;
    tac_physics_def def = weightless_def();
    def.game = &game;
    rig west = rig_from(def), east = rig_from(def);
    tac_entity_def entity = tac_entity_def_default();
    tac_id id;
    EXPECT_OK(tac_entity_spawn(west.world, &entity, &id));

    cross(west, east, id);
    tick(east);
    cross(east, west, id);
    tick(west);
    assert_int_equal(sights, 1);
    EXPECT_XYZ(collider_of(east, id).shape.half_extents, 1, 2, 3, 0);
    destroy_both(west, east);
}

static void attach_to_number_one(void *user, const tac_entity *entity, tac_collider_def *collider) {
    (void)user;
    if (!tac_id_equal(entity->id, numbered(1))) collider->parent = numbered(1);
}

/* F1, T3 */
TEST(an_attachment_that_is_yet_to_be_seen_shares_the_fate_of_its_parent) {
    tac_physics_game game = tac_physics_game_default();
    game.collider_for = attach_to_number_one;
    tac_physics_def def = weightless_def();
    def.game = &game;
    rig west = rig_from(def), east = rig_from(def);
    tac_entity_def entity = tac_entity_def_default();
    tac_id parent = spawn(west, with_id(dynamic_solid(ball(1), at(0, 0, 0)), numbered(1))), child;
    EXPECT_OK(tac_entity_spawn(west.world, &entity, &child));
    emigrate(west, east, parent);
    EXPECT_ID(collider_of(east, child).parent, parent);

    EXPECT_OK(tac_entity_spawn(east.world, &entity, &child));
    EXPECT_OK(tac_entity_despawn(east.world, parent));
    EXPECT_ERROR(tac_world_export(east.world, &child, 1, TAC_EXPORT_REMOVE, &(tac_buffer){0}),
                 TAC_ERR_UNKNOWN_ENTITY, NULL);
    destroy_both(west, east);
}

TEST(a_group_is_the_families_and_all_that_is_joined_up_to_scenery) {
    rig sim = region();
    tac_id cart = spawn(sim, dynamic_solid(cube(0.5), at(0, 1, 0))),
           flag = spawn(sim, attachment(cart, ball(0.1), at(0, 1, 0)));
    tac_id trailer = spawn(sim, dynamic_solid(cube(0.5), at(2, 1, 0))),
           lamp = spawn(sim, attachment(trailer, ball(0.1), at(0, 1, 0)));
    tac_id stranger = spawn(sim, dynamic_solid(cube(0.5), at(9, 1, 0)));
    join(sim, joint_of(TAC_JOINT_BALL, cart, trailer, at(1, 1, 0)));
    tac_id tether = join(sim, distance_joint(cart, FLOOR, at(0, 1, 0), at(0, 0, 0)));
    join(sim, distance_joint(FLOOR, stranger, at(9, 0, 0), at(9, 1, 0)));

    tac_entity_list group = {0};
    EXPECT_OK(tac_world_list_group(sim.world, &lamp, 1, &group));
    const tac_id wanted[] = {cart, flag, trailer, lamp};
    assert_int_equal(group.count, TAC_COUNT_OF(wanted));
    for (size_t i = 0; i < TAC_COUNT_OF(wanted); i++) EXPECT_ID(group.items[i]->id, wanted[i]);
    TAC_RELEASE(&(tac_allocator){0}, group);

    rig east = region();
    emigrate(sim, east, flag);
    EXPECT(joint_exists(east, tether) && !joint_exists(sim, tether));
    assert_int_equal(tac_world_entity_count(sim.world), 2);
    destroy_both(sim, east);
}

static tac_id push_a_crate(rig sim) {
    tac_id crate = spawn(sim, dynamic_solid(cube(0.5), at(0, 0.5, 0)));
    ticks(sim, 10);
    EXPECT_OK(tac_physics_apply_impulse(sim.physics, crate, vec(8000, 0, 0), NULL));
    ticks(sim, 10);
    return crate;
}

TEST(a_pushed_crate_keeps_its_speed_and_slides_as_far_as_one_that_stays) {
    rig west = region(), east = region(), home = region();
    tac_id crate = push_a_crate(west), twin = push_a_crate(home);
    mirror(west, east, crate);
    cross(west, east, crate);
    EXPECT_NEAR(velocity_of(east, crate).x, velocity_of(home, twin).x, 0);
    EXPECT(velocity_of(east, crate).x > 7);
    EXPECT_NO_EVENTS(ticks(east, 150));
    ticks(home, 150);
    EXPECT_XYZ(position_of(east, crate), position_of(home, twin).x, 0.5, 0, 0.02);
    destroy_both(west, east);
    rig_destroy(home);
}

/* E4 */
TEST(a_sleeper_sleeps_on_unless_its_support_has_stayed_behind) {
    rig west = region(), east = region();
    tac_id lower = spawn(west, dynamic_solid(cube(0.5), at(0, 0.5, 0))),
           upper = spawn(west, dynamic_solid(cube(0.5), at(0, 1.5, 0)));
    tac_id lone = spawn(west, dynamic_solid(cube(0.5), at(5, 0.5, 0)));
    ticks(west, 90);
    EXPECT(state_of(west, lower).asleep);
    emigrate(west, east, lone);
    emigrate(west, east, upper);
    tick(east);
    EXPECT(state_of(east, lone).asleep);
    ticks(east, 60);
    EXPECT_NEAR(position_of(east, upper).y, 0.5, 0.01);
    destroy_both(west, east);
}

/* F2, S8, S9 */
TEST(timers_have_as_long_left_in_a_world_of_another_age) {
    rig west = rig_without_gravity(), east = rig_without_gravity();
    ticks(east, 50);
    body made = static_sensor(cube(1), at(0, 0, 0));
    made.collider.arm_after = 5;
    made.collider.source = numbered(9);
    made.collider.source_ticks = 9;
    tac_id prism = spawn(west, made);
    EXPECT_OK(tac_physics_raise_shell(west.physics, prism, STELLA, 7));
    ticks(west, 2);
    mirror(west, east, prism);
    ticks(west, 1);
    cross(west, east, prism);
    for (uint32_t age = 4; age <= 10; age++) {
        tick(east);
        assert_int_equal(state_of(east, prism).collides, age > 5);
        assert_int_equal(collider_of(east, prism).shell.type, age > 7 ? TAC_SHELL_STELLA : TAC_SHELL_NONE);
        assert_int_equal(collider_of(east, prism).source_ticks, age < 9 ? 9 - age : 0);
    }
    destroy_both(west, east);
}

/* F1 */
TEST(a_pending_move_and_a_pending_force_are_carried_out_after_the_crossing) {
    rig west = rig_without_gravity(), east = rig_without_gravity();
    tac_id lift = spawn(west, kinematic_solid(cube(0.5), at(0, 0, 0))),
           arm = spawn(west, attachment(lift, ball(0.1), at(1, 0, 0)));
    tac_id crate = spawn(west, dynamic_solid(cube(0.5), at(9, 0, 0)));
    move_to(west, lift, at(0, 1, 0));
    move_to(west, arm, at(2, 0, 0));
    EXPECT_OK(tac_physics_apply_force(west.physics, crate, vec(60000, 0, 0), NULL));
    EXPECT_OK(tac_physics_run_tick(west.physics, (tac_duration){1, 120}));
    EXPECT_OK(tac_physics_apply_force(west.physics, crate, vec(0, 60000, 0), NULL));
    take_in(east, export_all(west, TAC_EXPORT_LEAVE_PROXIES), TAC_RESIDENCE_LOCAL);
    EXPECT_XYZ(position_of(east, arm), 1, 0, 0, 0);
    ticks(west, 2);
    ticks(east, 2);
    EXPECT_XYZ(position_of(east, arm), 2, 1, 0, 1e-6);
    EXPECT_XYZ(velocity_of(east, crate), 0.5, 1, 0, 1e-5);
    EXPECT_XYZ(position_of(west, arm), 1, 0, 0, 0);
    destroy_both(west, east);
}

static tac_id start_a_run(rig sim) {
    tac_id hero = spawn(sim, kinematic_solid(capsule(0.5, 0.4), at(0, 0.95, 0)));
    tac_character_def def = tac_character_def_default();
    def.acceleration = 5;
    EXPECT_OK(tac_character_set(sim.physics, hero, &def));
    EXPECT_OK(tac_character_walk(sim.physics, hero, vec(4, 0, 0)));
    ticks(sim, 20);
    EXPECT_OK(tac_character_jump(sim.physics, hero, 4));
    return hero;
}

TEST(a_character_runs_and_jumps_on_as_if_it_had_stayed) {
    rig west = region(), east = region(), home = region();
    tac_id hero = start_a_run(west), twin = start_a_run(home);
    cross(west, east, hero);
    EXPECT_ONLY_STOP(ticks(east, 20), hero, FLOOR, TAC_REASON_SEPARATED);
    EXPECT(position_of(east, hero).y > 1.5);
    cross(east, west, hero);
    EXPECT_ONLY_START(ticks(west, 60), hero, FLOOR);
    ticks(home, 80);
    EXPECT_XYZ(position_of(west, hero), position_of(home, twin).x, position_of(home, twin).y, 0, 1e-4);
    destroy_both(west, east);
    rig_destroy(home);
}

TEST(a_hinge_keeps_its_motor_its_limits_and_its_count_of_turns) {
    rig west = rig_without_gravity(), east = rig_without_gravity();
    tac_id hook = spawn_hook(west, at(0, 0, 0)), wheel = spawn(west, dynamic_solid(cube(0.5), at(0, 0, 0)));
    tac_id hinge = join(
        west, with_limits(with_motor(joint_of(TAC_JOINT_HINGE, hook, wheel, at(0, 0, 0)), 10, 1e6), 0, 15));
    ticks(west, 60);
    emigrate(west, east, wheel);
    EXPECT_NEAR(joint_state(east, hinge).position, 10, 0.1);
    ticks(east, 60);
    EXPECT_NEAR(joint_state(east, hinge).position, 15, 0.1);
    destroy_both(west, east);
}

TEST(a_proxy_takes_on_all_that_its_owner_has_changed) {
    rig west = region(), east = region();
    tac_id crate = spawn(west, static_solid(cube(0.5), at(0, 5, 0))),
           flag = spawn(west, attachment(crate, ball(0.1), at(0, 1, 0)));
    mirror(west, east, crate);
    tick(east);
    const tac_entity *view = entity_of(east, crate);
    EXPECT_OK(tac_entity_despawn(west.world, flag));
    EXPECT_OK(tac_physics_set_body_kind(west.physics, crate, TAC_BODY_DYNAMIC));
    EXPECT_OK(tac_entity_set_tag(west.world, crate, 4));
    set_shape(west, crate, ball(2));

    cross(west, east, crate);
    EXPECT(entity_of(east, crate) == view && view->tag == 4 && !tac_entity_find(east.world, flag));
    EXPECT_ONLY_START(ticks(east, 120), crate, FLOOR);
    EXPECT_NEAR(view->position.y, 2, 0.01);
    destroy_both(west, east);
}

static const tac_geometry *geometry_of(rig sim, tac_id id) {
    return collider_of(sim, id).shape.geometry;
}

TEST(a_shared_hull_is_written_once_and_built_once_however_often_it_crosses) {
    enum { CROWD = 40, HULL_BYTES = 8 * 12 };
    rig west = rig_without_gravity(), east = rig_without_gravity();
    tac_shape hull = box_hull(vec(0.5, 0.25, 0.125), vec(1, 0, 0));
    for (uint64_t i = 1; i <= CROWD; i++)
        spawn(west, with_id(dynamic_solid(hull, at(3.0 * (double)i, 0, 0)), numbered(i)));
    tac_geometry_release(hull.geometry);
    tac_buffer one = export_of(west, numbered(1), TAC_EXPORT_COPY), all = export_all(west, TAC_EXPORT_COPY);
    EXPECT(all.count < CROWD * (one.count - HULL_BYTES));
    discard(one);
    discard(all);

    for (uint64_t i = 1; i <= CROWD; i++) emigrate(west, east, numbered(i));
    for (int lap = 0; lap < 3; lap++) {
        emigrate(east, west, numbered(1));
        emigrate(west, east, numbered(1));
    }
    for (uint64_t i = 2; i <= CROWD; i++)
        EXPECT(geometry_of(east, numbered(i)) == geometry_of(east, numbered(1)));
    destroy_both(west, east);
}

static double slope_height(double x, double z) {
    return x / 4 + z * z / 16;
}

/* E6 */
TEST(every_kind_of_geometry_is_hit_in_the_same_place_after_the_crossing) {
    static const bend outline[] = {{-2, 0}, {0, 0.5}, {2, 1.5}};
    tac_shape hull = box_hull(vec(1, 0.25, 1), vec(0.5, 0, 0));
    const tac_child parts[] = {child(hull, 0, 1, 0), child(capsule(1, 0.25), 3, 0, 0), child(hull, 0, 2, 0)};
    const tac_shape shapes[] = {compound(parts, COUNT_OF(parts)), hull, terrain(5, 1, slope_height),
                                extruded(outline, COUNT_OF(outline), 3, 2)};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        rig west = rig_without_gravity(), east = rig_without_gravity();
        tac_id id = spawn(west, static_solid(shapes[i], at(0, 0, 0)));
        tac_geometry_release(shapes[i].geometry);
        tac_cast_query ray = ray_from(at(0.7, 9, 0.6), vec(0, -1, 0));
        hit_list before = cast_hits(west, ray);
        emigrate(west, east, id);
        rig_destroy(west);
        hit_list after = cast_hits(east, ray);
        EXPECT(before.count == 1 && after.count == 1);
        EXPECT_NEAR(after.hits[0].distance, before.hits[0].distance, 1e-6);
        assert_int_equal(after.hits[0].feature, before.hits[0].feature);
        rig_destroy(east);
    }
}

TEST(a_proxy_takes_a_new_impact_speed_within_its_life) {
    rig west = region(), east = region();
    tac_id crate = spawn(west, with_id(dynamic_solid(cube(0.5), at(0, 0.5, 0)), numbered(1)));
    mirror(west, east, crate);
    const tac_entity *proxy = entity_of(east, crate);
    for (int speed = 3; speed >= 0; speed -= 3) {
        EXPECT_OK(tac_physics_set_impact_speed(west.physics, crate, (float)speed));
        mirror(west, east, crate);
        EXPECT(tac_entity_is_alive(proxy));
        EXPECT_NEAR(collider_of(east, crate).impact_speed, speed, 0);
    }
    rig_destroy(west);
    rig_destroy(east);
}
