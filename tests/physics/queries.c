/* The overlap and distance queries, reading a collider back, and the counters (S11). */
#include "physics/support/rig.h"

static size_t hits_at(rig sim, double x, double y, double z) {
    return overlap(sim, query_for(ball(0.1), at(x, y, z))).count;
}

/* S11 */
TEST(an_overlap_sees_each_command_at_once) {
    rig sim = rig_without_gravity();
    tac_id prism = spawn(sim, shielded_cube(OCTAHEDRON));
    assert_int_equal(overlap(sim, query_for(ball(0.1), at(3, 0, 0))).hits[0].part, TAC_PART_SHELL);
    assert_int_equal(hits_at(sim, 2, 2, 2), 0);
    EXPECT_OK(tac_physics_raise_shell(sim.physics, prism, STELLA, 0));
    assert_int_equal(hits_at(sim, 2, 2, 2), 1);
    EXPECT_OK(tac_physics_drop_shell(sim.physics, prism, 0));
    assert_int_equal(hits_at(sim, 2, 2, 2), 0);
    teleport(sim, prism, at(50, 0, 0));
    EXPECT(hits_at(sim, 0, 0, 0) == 0 && hits_at(sim, 51, 0, 0) == 1);
    set_shape(sim, prism, ball(9));
    assert_int_equal(hits_at(sim, 59, 0, 0), 1);
    EXPECT_OK(tac_entity_despawn(sim.world, prism));
    assert_int_equal(hits_at(sim, 50, 0, 0), 0);
    rig_destroy(sim);
}

/* S11 */
TEST(an_overlap_sees_culled_entities_but_not_disabled_or_unarmed_ones) {
    tac_physics_def def = weightless_def();
    def.lod_radius = 10;
    rig sim = rig_from(def);
    body focus = kinematic_sensor(ball(1), at(100, 0, 0)), prism = shielded_cube(STELLA);
    focus.collider.focus = prism.collider.cullable = true;
    spawn(sim, focus);
    tac_id culled = spawn(sim, prism);
    EXPECT_OK(tac_physics_set_enabled(sim.physics, spawn(sim, prism), false));
    prism.collider.arm_after = 9;
    spawn(sim, prism);
    tick(sim);
    EXPECT(state_of(sim, culled).culled);
    hit_list found = overlap(sim, query_for(capsule(1, 0.1), at(3, 4, 3)));
    EXPECT(found.count == 1 && tac_id_equal(found.hits[0].id, culled));
    rig_destroy(sim);
}

TEST(an_overlap_filters_and_gives_the_smallest_ids_first) {
    rig sim = rig_without_gravity();
    for (uint32_t i = 0; i < 30; i++) {
        body made = with_id(static_solid(ball(0.4), at(i, 0, 0)), numbered(1 + i * 7 % 30));
        made.collider.body = i % 3;
        made.collider.sensor = i < 10;
        made.collider.group = i % 2 ? 2 : 4;
        spawn(sim, made);
    }
    tac_overlap_query query = query_for(cuboid(1, 40, 1), at(0, 0, 0));
    query.rotation = turn_about(vec(0, 0, 1), PI / 2);
    hit_list found = overlap(sim, query);
    assert_int_equal(found.count, 30);
    for (uint64_t i = 0; i < 8; i++) assert_int_equal(found.hits[i].id.low, i + 1);
    query.sensors = false;
    assert_int_equal(overlap(sim, query).count, 20);
    query.mask = 3;
    assert_int_equal(overlap(sim, query).count, 10);
    rig_destroy(sim);
}

TEST(distance_is_between_surfaces_whatever_the_switches) {
    rig sim = rig_without_gravity();
    body made = kinematic_sensor(ball(0.5), at(5, 0, 0));
    made.collider.enabled = false;
    made.collider.shell_threshold = 0.5F;
    tac_id prism = spawn(sim, shielded_cube(OCTAHEDRON)), probe = spawn(sim, made);
    tac_distance apart = distance_between(sim, probe, prism);
    EXPECT_NEAR(apart.distance, 1.5, 1e-5);
    EXPECT_XYZ(apart.point_a, 4.5, 0, 0, 1e-4);
    EXPECT_XYZ(apart.point_b, 3, 0, 0, 1e-4);
    EXPECT_XYZ(apart.normal, -1, 0, 0, 1e-4);

    EXPECT_OK(tac_physics_drop_shell(sim.physics, prism, 0));
    teleport(sim, probe, at(0, 0.8, 0));
    tac_distance sunk = distance_between(sim, prism, probe);
    EXPECT_NEAR(sunk.distance, -0.7, 1e-5);
    EXPECT_XYZ(sunk.normal, 0, 1, 0, 1e-4);
    rig_destroy(sim);
}

TEST(a_collider_reads_back_as_it_was_given) {
    rig sim = rig_without_gravity();
    body made = dynamic_solid(capsule(2, 0.5), at(0, 0, 0));
    tac_collider_def *given = &made.collider;
    given->density = 7;
    given->friction = 0.25F;
    given->restitution = 0.75F;
    given->linear_damping = 2;
    given->angular_damping = 3;
    given->gravity_scale = -1;
    given->shell_threshold = -0.5F;
    given->group = 6;
    given->mask = 9;
    given->source = numbered(4);
    given->source_ticks = 11;
    given->arm_after = 12;
    given->lock_rotation = given->cullable = given->focus = true;
    given->events = false;
    tac_collider_def wanted = *given;
    given->shape.half_extents = vec(1, 2, 3); /* Unused by a capsule. */

    tac_collider_def read = collider_of(sim, spawn(sim, made));

    assert_memory_equal(&read.shape, &wanted.shape, sizeof read.shape);
    size_t first = offsetof(tac_collider_def, shell_threshold),
           end = offsetof(tac_collider_def, source_ticks);
    assert_memory_equal((char *)&read + first, (char *)&wanted + first, end - first);
    EXPECT(read.source_ticks == 11 && tac_id_equal(read.source, wanted.source));
    EXPECT(read.lock_rotation && read.cullable && read.focus && read.enabled && !read.events && !read.sensor);
    rig_destroy(sim);
}

TEST(counters_show_the_work_of_the_last_tick) {
    rig sim = rig_without_gravity();
    spawn(sim, shielded_cube(OCTAHEDRON));
    spawn(sim, kinematic_sensor(ball(0.2), at(2.5, 2.5, 2.5)));
    spawn(sim, kinematic_sensor(cube(0.2), at(0, -3, 0)));
    tick(sim);
    tac_physics_stats stats = stats_of(sim);
    EXPECT(stats.pairs == 2 && stats.parked_pairs == 1 && stats.open_contacts == 1 && stats.events == 1);
    EXPECT(stats.margin_rejections > 0 && stats.exact_tests > 0);

    spawn(sim, moving(kinematic_sensor(ball(0.2), at(-3, 2, 0)), vec(400, 0, 0)));
    tick(sim);
    EXPECT(stats_of(sim).sweeps > 0 && stats_of(sim).events == 2);
    rig_destroy(sim);
}

TEST(stages_have_names_and_are_timed_only_on_request) {
    for (int profile = 0; profile < 2; profile++) {
        tac_physics_def def = tac_physics_def_default();
        def.profile = profile;
        rig sim = rig_from(def);
        for (int i = 0; i < 500; i++) spawn(sim, dynamic_solid(ball(0.6), at(i, 0, 0)));
        tick(sim);
        uint64_t total = 0;
        size_t stage = 0;
        for (; tac_physics_stage_name(stage); stage++) total += tac_physics_stage_time(sim.physics, stage);
        EXPECT(stage > 1 && tac_physics_stage_time(sim.physics, stage) == 0);
        assert_int_equal(total > 0, profile);
        rig_destroy(sim);
    }
}
