/* Rays and shape casts, and the filters that they share with overlaps (Q1). */
#include "physics/support/shapes_levels.h"

#include <string.h>

#define MISS (-1.0)

static tac_cast_query along_x(double x, double y, double z) {
    return ray_from(at(x, y, z), vec(1, 0, 0));
}

static tac_cast_query carrying(tac_cast_query query, tac_shape shape) {
    query.shape = shape;
    return query;
}

static tac_hit only_hit(rig sim, tac_cast_query query) {
    hit_list found = cast_hits(sim, query);
    assert_int_equal(found.count, 1);
    return found.hits[0];
}

static double range_of(rig sim, tac_cast_query query) {
    hit_list found = cast_hits(sim, query);
    return found.count ? found.hits[0].distance : MISS;
}

/* Q1 */
TEST(a_hit_says_who_where_and_which_way_whatever_the_length_of_the_direction) {
    static const double lengths[] = {1e-40, 1e-25, 1, 7, 1e30};
    rig sim = rig_without_gravity();
    body made = static_solid(ball(5), at(10, 0, 0));
    made.entity.tag = 42;
    tac_id id = spawn(sim, made);
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        tac_hit hit = only_hit(sim, ray_from(at(0, 3, 0), vec(lengths[i], 0, 0)));
        EXPECT(tac_id_equal(hit.id, id) && tac_id_is_nil(hit.parent) && hit.tag == 42);
        EXPECT(hit.part == TAC_PART_BODY && hit.feature == TAC_NO_FEATURE);
        EXPECT_NEAR(hit.distance, 6, 1e-5);
        EXPECT_XYZ(hit.point, 6, 3, 0, 1e-5);
        EXPECT_XYZ(hit.normal, -0.8, 0.6, 0, 1e-5);
    }
    rig_destroy(sim);
}

/* Q1, S11 */
TEST(a_cast_sees_each_command_at_once_with_or_without_ticks_between) {
    for (int pause = 0; pause <= 40; pause += 40) {
        rig sim = rig_without_gravity();
        tac_cast_query ray = along_x(0, 0, 0);
        ray.mask = 1;
        EXPECT_NEAR(range_of(sim, ray), MISS, 0);
        tac_id id = spawn(sim, dynamic_solid(cube(1), at(10, 0, 0)));
        EXPECT_NEAR(range_of(sim, ray), 9, 1e-5);
        ticks(sim, pause);
        teleport(sim, id, at(50, 0, 0));
        EXPECT_NEAR(range_of(sim, ray), 49, 1e-5);
        ticks(sim, pause);
        set_shape(sim, id, cube(4));
        EXPECT_NEAR(range_of(sim, ray), 46, 1e-5);
        EXPECT_OK(tac_physics_raise_shell(sim.physics, id, OCTAHEDRON, 0));
        EXPECT_NEAR(range_of(sim, ray), 38, 1e-4);
        ticks(sim, pause);
        EXPECT_OK(tac_physics_set_body_kind(sim.physics, id, TAC_BODY_STATIC));
        EXPECT_OK(tac_physics_drop_shell(sim.physics, id, 5));
        EXPECT_NEAR(range_of(sim, ray), 46, 1e-5);
        EXPECT_OK(tac_physics_set_enabled(sim.physics, id, false));
        EXPECT_NEAR(range_of(sim, ray), MISS, 0);
        ticks(sim, pause);
        EXPECT_OK(tac_physics_set_enabled(sim.physics, id, true));
        EXPECT_NEAR(range_of(sim, ray), 46, 1e-5);
        EXPECT_OK(tac_physics_set_filter(sim.physics, id, 2, 1));
        EXPECT_NEAR(range_of(sim, ray), MISS, 0);
        EXPECT_OK(tac_physics_set_filter(sim.physics, id, 1, 0));
        EXPECT_NEAR(range_of(sim, ray), 46, 1e-5);
        EXPECT_OK(tac_entity_despawn(sim.world, id));
        EXPECT_NEAR(range_of(sim, ray), MISS, 0);
        rig_destroy(sim);
    }
}

/* Q1 */
TEST(a_static_solid_is_met_as_it_grows_vast_and_shrinks_again) {
    rig sim = rig_without_gravity();
    tac_id id = spawn(sim, static_solid(cube(1), at(100, 0, 0)));
    spawn(sim, kinematic_sensor(ball(1), at(50, 9, 0)));
    for (int round = 0; round < 2; round++) {
        set_shape(sim, id, cube(60));
        EXPECT_NEAR(range_of(sim, along_x(0, 0, 0)), 40, 1e-5);
        assert_int_equal(tick(sim).count, 1);
        set_shape(sim, id, cube(2));
        EXPECT_NEAR(range_of(sim, along_x(0, 0, 0)), 98, 1e-5);
        assert_int_equal(tick(sim).count, 1);
    }
    rig_destroy(sim);
}

/* Q1, T3 */
TEST(a_cast_brings_first_sight_forward_and_follows_a_fast_body) {
    rig sim = rig_without_gravity();
    tac_entity_def def = tac_entity_def_default();
    def.position = at(5, 0, 0);
    def.velocity = vec(360, 0, 0);
    EXPECT_OK(tac_entity_spawn(sim.world, &def, NULL));
    for (int n = 0; n < 5; n++, tick(sim))
        EXPECT_NEAR(range_of(sim, ray_from(at(5 + 6 * n, 3, 0), vec(0, -1, 0))), 2.5, 1e-4);
    rig_destroy(sim);
}

/* Q1 */
TEST(a_cast_from_inside_any_shape_hits_at_its_origin_against_its_direction) {
    for (int i = 0; i < THING_KINDS * (THING_KINDS + 1); i++) {
        rig sim = rig_without_gravity();
        place(sim, static_solid(thing_of((thing_kind)(i % THING_KINDS)), at(1, 2, 3)));
        tac_cast_query query = ray_from(at(1.1, 2, 3), vec(3, 0, -4));
        if (i >= THING_KINDS) query.shape = thing_of((thing_kind)(i / THING_KINDS - 1));
        query.ray.max_distance = (float)(i % 2);
        tac_hit hit = only_hit(sim, query);
        EXPECT_NEAR(hit.distance, 0, 0);
        EXPECT_XYZ(hit.point, 1.1, 2, 3, 0);
        EXPECT_XYZ(hit.normal, -0.6, 0, 0.8, 1e-6);
        tac_geometry_release(query.shape.geometry);
        rig_destroy(sim);
    }
}

/* Q1 */
TEST(a_tie_goes_to_the_smaller_id_in_any_order_of_spawning) {
    static const tac_id ids[] = {{1, UINT64_MAX}, {2, 0}, {2, 1}, {UINT64_MAX, 0}};
    for (size_t i = 0; i < 4 * COUNT_OF(ids); i++) {
        rig sim = rig_without_gravity();
        for (size_t k = 0; k < COUNT_OF(ids); k++) {
            body made = with_id(static_solid(cube(1), at(5, 0, 0)), ids[(i + k) % COUNT_OF(ids)]);
            made.collider.body = (tac_body_kind)(k % 3);
            spawn(sim, made);
        }
        tac_cast_query query = along_x(i & 4 ? 5 : 0, 0.25, 0);
        if (i & 8) query.shape = capsule(0.3, 0.2);
        EXPECT_ID(only_hit(sim, query).id, ids[0]);
        query.find = TAC_FIND_ALL;
        hit_list all = cast_hits(sim, query);
        for (size_t k = 0; k < COUNT_OF(ids); k++) EXPECT_ID(all.hits[k].id, ids[k]);
        rig_destroy(sim);
    }
}

TEST(all_hits_come_nearest_first_and_are_counted_past_the_room_for_them) {
    rig sim = rig_without_gravity();
    for (uint64_t i = 0; i < 300; i++) {
        uint64_t rank = i * 7 % 300;
        spawn(sim,
              with_id(static_solid(cube(0.125), at(1.125 + (double)rank / 4, 0, 0)), numbered(300 - rank)));
    }
    tac_cast_query ray = along_x(0, 0, 0);
    ray.find = TAC_FIND_ALL;
    hit_list all = cast_hits(sim, ray);
    assert_int_equal(all.count, 300);
    for (uint64_t i = 0; i < COUNT_OF(all.hits); i++) assert_int_equal(all.hits[i].id.low, 300 - i);

    size_t count;
    ray.ray.max_distance = 2; /* Just to the face of the fifth. */
    EXPECT_OK(tac_physics_cast(sim.physics, &ray, NULL, sizeof(tac_hit), 0, &count));
    assert_int_equal(count, 5);
    ray.find = TAC_FIND_ANY;
    hit_list any = cast_hits(sim, ray);
    EXPECT(any.count == 1 && tac_id_is_nil(any.hits[0].id));
    ray.ray.max_distance = 0.99F;
    assert_int_equal(cast_hits(sim, ray).count, 0);
    rig_destroy(sim);
}

/* F1, F2 */
TEST(a_query_finds_attachments_as_sensors_and_ignores_them_with_their_parent) {
    rig sim = rig_without_gravity();
    tac_id player = spawn(sim, kinematic_solid(ball(1), at(10, 0, 0)));
    tac_id shield = spawn(sim, attachment(player, ball(1), at(-5, 0, 0)));
    tac_id wall = spawn(sim, static_solid(cube(1), at(20, 0, 0)));
    tac_cast_query ray = along_x(0, 0, 0);
    EXPECT_ID(only_hit(sim, ray).id, player);
    ray.sensors = true;
    EXPECT_ID(only_hit(sim, ray).parent, player);

    const tac_id ignored[] = {shield, numbered(77), {0, 0}, player};
    ray.ignore = ignored;
    ray.ignore_count = 3;
    EXPECT_ID(only_hit(sim, ray).id, player);
    ray.ignore = ignored + 1;
    EXPECT_ID(only_hit(sim, ray).id, wall);

    tac_overlap_query blast = query_for(ball(50), at(0, 0, 0));
    blast.find = TAC_FIND_NEAREST;
    EXPECT_ID(overlap(sim, blast).hits[0].id, player);
    blast.ignore = ignored + 1;
    blast.ignore_count = 3;
    EXPECT_ID(overlap(sim, blast).hits[0].id, wall);

    teleport(sim, player, at(10, 9, 0));
    ray.ray.origin.y = 9;
    ray.ignore_count = 0;
    EXPECT_ID(only_hit(sim, ray).id, shield);
    rig_destroy(sim);
}

/* S11, S2 */
TEST(a_cast_meets_a_shell_at_its_surface_and_a_cuboid_where_that_sticks_out) {
    rig sim = rig_without_gravity();
    tac_id prism = spawn(sim, static_solid(cube(1), at(0, 0, 0)));
    EXPECT_OK(tac_physics_raise_shell(sim.physics, prism, OCTAHEDRON, 0));
    tac_hit hit = only_hit(sim, along_x(-10, 1, 1.5));
    EXPECT(hit.part == TAC_PART_SHELL && hit.feature == TAC_NO_FEATURE);
    EXPECT_XYZ(hit.point, -0.5, 1, 1.5, 1e-4);
    EXPECT_XYZ(hit.normal, -sqrt(1.0 / 3), sqrt(1.0 / 3), sqrt(1.0 / 3), 1e-4);
    EXPECT_NEAR(range_of(sim, carrying(along_x(-10, 2, 2), ball(0.5))), MISS, 0);

    EXPECT_OK(tac_physics_raise_shell(sim.physics, prism, (tac_shell){TAC_SHELL_OCTAHEDRON, 1.5F}, 0));
    hit = only_hit(sim, along_x(-10, 0.9, 0.9));
    assert_int_equal(hit.part, TAC_PART_BODY);
    EXPECT_NEAR(hit.distance, 9, 1e-4);
    rig_destroy(sim);
}

/* S11, S9 */
TEST(a_cast_hits_a_culled_entity_and_not_one_in_its_spawn_window) {
    tac_physics_def def = weightless_def();
    def.lod_radius = 5;
    rig sim = rig_from(def);
    body focus = kinematic_sensor(ball(1), at(0, 0, 0)), crate = dynamic_solid(cube(1), at(50, 0, 0));
    body young = static_solid(cube(1), at(20, 0, 0));
    focus.collider.focus = crate.collider.cullable = true;
    young.collider.arm_after = 3;
    spawn(sim, focus);
    spawn(sim, young);
    tac_id culled = spawn(sim, crate);
    tick(sim);
    teleport(sim, culled, at(70, 0, 0));
    EXPECT(state_of(sim, culled).culled);
    EXPECT_NEAR(range_of(sim, along_x(0, 0, 0)), 69, 1e-4);
    ticks(sim, 3);
    EXPECT_NEAR(range_of(sim, along_x(0, 0, 0)), 19, 1e-4);
    rig_destroy(sim);
}

TEST(no_ray_slips_between_two_triangles_and_none_hits_one_from_behind) {
    for (floor_kind kind = 0; kind <= FLOOR_HEIGHTFIELD; kind++) {
        rig sim = rig_without_gravity();
        place_level(sim, floor_of(kind));
        for (int i = 0; i < 400; i++) {
            double x = 1 + i % 20 * 0.125, z = 1 + floor(i / 20.0) * 0.125;
            EXPECT_NEAR(range_of(sim, ray_from(at(x, 2, z), vec(0, -1, 0))), 2, 1e-5);
            EXPECT_NEAR(range_of(sim, ray_from(at(x - 2, 3, z + 6), vec(2, -3, -6))), 7, 1e-4);
            EXPECT_NEAR(range_of(sim, ray_from(at(x, -2, z), vec(0, 1, 0))), MISS, 0);
        }
        EXPECT_NEAR(range_of(sim, carrying(ray_from(at(2, -2, 2), vec(0, 1, 0)), ball(0.5))), MISS, 0);
        rig_destroy(sim);
    }
}

TEST(every_shape_is_cast_onto_every_floor_and_skims_just_above_it) {
    for (int i = 0; i < FLOOR_KINDS * THING_KINDS; i++) {
        rig sim = rig_without_gravity();
        place_level(sim, floor_of((floor_kind)(i / THING_KINDS)));
        tac_shape thing = thing_of((thing_kind)(i % THING_KINDS));
        tac_hit hit = only_hit(sim, carrying(ray_from(at(2, 4.3, 2), vec(3, -4, 0)), thing));
        EXPECT_NEAR(hit.distance, 5, 2e-4);
        EXPECT_XYZ(hit.normal, 0, 1, 0, 1e-3);
        EXPECT_NEAR(hit.point.y, 0, 2e-4);
        EXPECT_NEAR(range_of(sim, carrying(along_x(-5, 0.302, 2), thing)), MISS, 0);
        tac_geometry_release(thing.geometry);
        rig_destroy(sim);
    }
}

TEST(a_cast_from_a_thousand_kilometres_away_is_still_exact_to_a_millimetre) {
    for (int i = 0; i < 2 * THING_KINDS; i++) {
        rig sim = rig_without_gravity();
        place(sim, static_solid(thing_of((thing_kind)(i / 2)), at(1.9e7, 0, 0)));
        double radius = i % 2 ? 0.1 : 0;
        tac_cast_query query = ray_from(at(1.9e7, 1e6, 0), vec(0, -1, 0));
        query.ray.max_distance = 1e30F;
        if (i % 2) query.shape = ball(radius);
        tac_hit hit = only_hit(sim, query);
        EXPECT_XYZ(hit.point, 1.9e7, 0.3, 0, 1e-3);
        EXPECT_XYZ(hit.normal, 0, 1, 0, 1e-2);
        query.ray.origin.x += 0.405 + radius;
        EXPECT_NEAR(range_of(sim, query), MISS, 0);
        rig_destroy(sim);
    }
}

TEST(a_batch_gives_each_ray_the_hit_that_it_gets_alone) {
    enum { RAYS = 2000 };
    static tac_ray rays[RAYS];
    static struct {
        tac_hit hit;
        uint64_t later_field; /* As a program built against a later release would have. */
    } answers[RAYS];
    rig sim = rig_without_gravity();
    for (int i = 0; i < 40; i++)
        place(sim, static_solid(thing_of((thing_kind)(i % THING_KINDS)), at(3 * sin(i), 0, 3 * cos(i))));
    for (int i = 0; i < RAYS; i++) rays[i] = (tac_ray){at(0, 0, 0), vec(sin(i), i % 3, cos(i)), 3};
    memset(answers, 0xFF, sizeof answers);
    tac_cast_query query = tac_cast_query_default();
    EXPECT_OK(tac_physics_cast_batch(sim.physics, &query, rays, RAYS, &answers[0].hit, sizeof *answers));
    size_t hits = 0;
    for (int i = 0; i < RAYS; i++) {
        query.ray = rays[i];
        hit_list alone = cast_hits(sim, query);
        EXPECT_ID(answers[i].hit.id, alone.hits[0].id);
        if (alone.count) assert_memory_equal(&answers[i].hit, &alone.hits[0], sizeof(tac_hit));
        hits += alone.count;
    }
    assert_in_range(hits, RAYS / 5, RAYS / 2);
    EXPECT_OK(tac_physics_cast_batch(sim.physics, &query, NULL, 0, NULL, sizeof(tac_hit)));
    rig_destroy(sim);
}

static void expect_refused(rig sim, tac_cast_query query, const char *field) {
    tac_hit hit;
    size_t count;
    EXPECT_ERROR(tac_physics_cast(sim.physics, &query, &hit, sizeof hit, 1, &count), TAC_ERR_ARGUMENT, field);
}

TEST(a_bad_cast_is_refused_by_the_name_of_its_field) {
    rig sim = rig_without_gravity();
    spawn(sim, ground());
    expect_refused(sim, ray_from(at(0, 1, 0), vec(0, 0, 0)), "direction");
    expect_refused(sim, ray_from(at(0, 1, 0), vec(0, INFINITY, 0)), "direction");
    expect_refused(sim, along_x(NAN, 0, 0), "origin");
    expect_refused(sim, along_x(0, 0, 1e300), "origin");
    expect_refused(sim, carrying(along_x(0, 0, 0), ball(-1)), "radius");
    expect_refused(sim, carrying(along_x(0, 0, 0), (tac_shape){.type = TAC_SHAPE_HULL}), "tac_shape_of");
    tac_shape mesh = floor_of(FLOOR_MESH);
    expect_refused(sim, carrying(along_x(0, 0, 0), mesh), "shape");
    tac_geometry_release(mesh.geometry);

    tac_cast_query bad[5];
    for (size_t i = 0; i < COUNT_OF(bad); i++) bad[i] = carrying(along_x(0, 0, 0), cube(1));
    bad[0].ray.max_distance = -1;
    bad[1].ray.max_distance = NAN;
    bad[2].rotation.w = 0;
    bad[3].find = TAC_FIND_ANY + 1;
    bad[4].ignore_count = 1;
    static const char *const fields[] = {"max_distance", "max_distance", "rotation", "find", "ignore"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) expect_refused(sim, bad[i], fields[i]);
    rig_destroy(sim);
}

TEST(one_bad_ray_refuses_the_whole_batch) {
    rig sim = rig_without_gravity();
    spawn(sim, ground());
    const tac_ray rays[] = {{{0, 1, 0}, {0, -1, 0}, 9}, {{0, 1, 0}, {0, 0, 0}, 9}};
    tac_hit hits[2] = {0};
    tac_cast_query query = tac_cast_query_default();
    EXPECT_ERROR(tac_physics_cast_batch(sim.physics, &query, rays, 2, hits, sizeof *hits), TAC_ERR_ARGUMENT,
                 "rays[1]");
    EXPECT(tac_id_is_nil(hits[0].id));
    EXPECT_ERROR(tac_physics_cast_batch(sim.physics, &query, NULL, 1, hits, sizeof *hits), TAC_ERR_ARGUMENT,
                 "rays");
    EXPECT_ERROR(tac_physics_cast_batch(sim.physics, &query, rays, 1, NULL, sizeof *hits), TAC_ERR_ARGUMENT,
                 "hits");
    rig_destroy(sim);
}
