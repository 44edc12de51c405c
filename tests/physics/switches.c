/* The three switches of a collider: enabled, the spawn window and level of detail (S9, S10). */
#include "physics/support/rig.h"

static rig rig_with_detail_within(float radius) {
    tac_physics_def def = weightless_def();
    def.lod_radius = radius;
    return rig_from(def);
}

static tac_id spawn_focus(rig sim, double x) {
    body made = kinematic_sensor(ball(0.5), at(x, 0, 0));
    made.collider.focus = true;
    made.collider.enabled = false;
    return spawn(sim, made);
}

static body cullable(body made) {
    made.collider.cullable = true;
    return made;
}

static bool culled_with_focus_at(rig sim, tac_id id, tac_id focus, double x) {
    teleport(sim, focus, at(x, 0, 0));
    tick(sim);
    return state_of(sim, id).culled;
}

/* S9 */
TEST(a_disabled_body_still_moves_and_starts_again_when_enabled) {
    rig sim = rig_with_gravity();
    tac_id floor = spawn(sim, ground());
    body made = dynamic_solid(ball(0.5), at(0, 0.5, 0));
    made.collider.enabled = false;
    tac_id id = spawn(sim, made);
    EXPECT_NO_EVENTS(ticks(sim, 10));
    EXPECT(position_of(sim, id).y < 0.4 && !state_of(sim, id).collides);
    EXPECT_OK(tac_physics_set_enabled(sim.physics, id, true));
    EXPECT_ONLY_START(tick(sim), floor, id);
    rig_destroy(sim);
}

/* S8, S9 */
TEST(each_life_first_touches_when_its_spawn_window_ends) {
    rig sim = rig_without_gravity();
    tac_id zone = spawn(sim, kinematic_sensor(ball(1), at(0, 0, 0)));
    body made = with_id(static_sensor(ball(1), at(0, 0, 0)), numbered(1));
    made.collider.arm_after = 3;
    tac_id id = spawn(sim, made);
    EXPECT_NO_EVENTS(ticks(sim, 2));
    EXPECT(!state_of(sim, id).collides);
    assert_int_equal(collider_of(sim, id).arm_after, 1);
    assert_int_equal(EXPECT_ONLY_START(ticks(sim, 5), zone, id).tick, 4);

    EXPECT_OK(tac_entity_despawn(sim.world, id));
    spawn(sim, made);
    EXPECT_ONLY_STOP(tick(sim), zone, id, TAC_REASON_DESPAWNED);
    assert_int_equal(EXPECT_ONLY_START(ticks(sim, 5), zone, id).tick, 8 + 3);
    rig_destroy(sim);
}

/* S9 */
TEST(no_switch_overrides_another_and_a_shell_outlasts_them_all) {
    rig sim = rig_with_detail_within(10);
    tac_id focus = spawn_focus(sim, 100), toucher = spawn(sim, kinematic_sensor(ball(0.5), at(0, 3, 0)));
    body made = cullable(static_sensor(cube(1), at(0, 0, 0)));
    made.collider.arm_after = 4;
    tac_id prism = spawn(sim, made);
    EXPECT_OK(tac_physics_raise_shell(sim.physics, prism, OCTAHEDRON, 2));
    EXPECT_OK(tac_physics_set_enabled(sim.physics, prism, true));
    EXPECT_NO_EVENTS(ticks(sim, 6));

    EXPECT_OK(tac_physics_set_enabled(sim.physics, prism, false));
    teleport(sim, focus, at(0, 0, 0));
    EXPECT_NO_EVENTS(ticks(sim, 2));
    EXPECT(!state_of(sim, prism).culled && !state_of(sim, prism).collides);

    EXPECT_OK(tac_physics_set_enabled(sim.physics, prism, true));
    assert_int_equal(side_of(EXPECT_ONLY_START(tick(sim), prism, toucher), prism).part, TAC_PART_SHELL);
    rig_destroy(sim);
}

/* S10 */
TEST(culling_is_measured_from_the_shells_bounds_with_hysteresis) {
    rig sim = rig_with_detail_within(10);
    tac_id focus = spawn_focus(sim, 0), prism = spawn(sim, cullable(shielded_cube(OCTAHEDRON)));
    EXPECT(!culled_with_focus_at(sim, prism, focus, 13.99));
    EXPECT(culled_with_focus_at(sim, prism, focus, 14.01));
    EXPECT(culled_with_focus_at(sim, prism, focus, 13.01));
    EXPECT(!culled_with_focus_at(sim, prism, focus, 12.99));
    EXPECT_OK(tac_physics_drop_shell(sim.physics, prism, 0));
    tick(sim);
    EXPECT(state_of(sim, prism).culled);
    rig_destroy(sim);
}

/* S10, E3 */
TEST(culling_stops_contacts_and_any_focus_or_none_restores_them) {
    rig sim = rig_with_detail_within(10);
    tac_id prism = spawn(sim, cullable(shielded_cube(STELLA)));
    tac_id toucher = spawn(sim, kinematic_sensor(ball(0.5), at(3, 3, 3)));
    EXPECT_ONLY_START(tick(sim), prism, toucher);
    tac_id far = spawn_focus(sim, 100);
    EXPECT_ONLY_STOP(tick(sim), prism, toucher, TAC_REASON_CULLED);
    assert_int_equal(stats_of(sim).culled, 1);
    tac_id near = spawn_focus(sim, 5);
    EXPECT_ONLY_START(tick(sim), prism, toucher);
    EXPECT_OK(tac_entity_despawn(sim.world, near));
    EXPECT_ONLY_STOP(tick(sim), prism, toucher, TAC_REASON_CULLED);
    EXPECT_OK(tac_entity_despawn(sim.world, far));
    EXPECT_ONLY_START(tick(sim), prism, toucher);
    rig_destroy(sim);
}

/* S10 */
TEST(a_culled_body_is_frozen_and_keeps_its_velocity) {
    rig sim = rig_with_detail_within(10);
    tac_id focus = spawn_focus(sim, 100);
    tac_id id = spawn(sim, cullable(moving(dynamic_solid(ball(0.5), at(0, 0, 0)), vec(0, 6, 0))));
    ticks(sim, 60);
    EXPECT_XYZ(position_of(sim, id), 0, 0, 0, 0);
    EXPECT(!state_of(sim, id).asleep);
    EXPECT(!culled_with_focus_at(sim, id, focus, 0));
    EXPECT_XYZ(position_of(sim, id), 0, 0.1, 0, 1e-6);
    rig_destroy(sim);
}

/* S10 */
TEST(nothing_is_culled_without_a_radius) {
    rig sim = rig_without_gravity();
    tac_id id = spawn(sim, cullable(shielded_cube(STELLA)));
    EXPECT(!culled_with_focus_at(sim, id, spawn_focus(sim, 0), 1e6));
    rig_destroy(sim);
}
