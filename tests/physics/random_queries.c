/* Rays, shape casts and overlaps against the slow method, in random worlds of every shape and shell (Q1). */
#include "physics/support/shapes_levels.h"
#include "physics/support/slow_geometry.h"

static const double TOLERANCE = 0.001; /* Metres: no miss and no false hit beyond it. */

enum { WORLDS = 6, ENTITIES = 27, HALF_RANGE = 6, SHAPE_TYPES = 7 };

typedef struct trial {
    rig sim;
    random_source random;
    point centre;
    int number;                   /* Of the query, for messages. */
    size_t hits[SHAPE_TYPES + 1]; /* By the type of what was hit. */
} trial;

static tac_shape random_hull(random_source *random) {
    tac_vec3 points[SLOW_MOST_CORNERS];
    size_t count = 5 + random_below(random, SLOW_MOST_CORNERS - 4);
    for (size_t i = 0; i < count; i++) points[i] = random_vec3(random, -0.7F, 1.3F);
    tac_geometry *hull;
    EXPECT_OK(tac_geometry_create_hull(NULL, points, count, &hull));
    return tac_shape_of(hull);
}

static tac_shape random_compound(random_source *random) {
    tac_child parts[3] = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        parts[i].shape = i ? random_shape(random, 0.1F, 0.6F) : random_hull(random);
        parts[i].position = random_vec3(random, -1, 1);
        parts[i].rotation = random_rotation(random);
    }
    tac_shape made = compound(parts, COUNT_OF(parts));
    tac_geometry_release(parts[0].shape.geometry);
    return made;
}

/* A crumpled strip, whose triangles share edges. */
static tac_shape random_mesh(random_source *random) {
    enum { TRIANGLES = 12 };
    tac_vec3 vertices[TRIANGLES + 2];
    uint32_t indices[3 * TRIANGLES];
    for (uint32_t i = 0; i < COUNT_OF(vertices); i++) {
        vertices[i] = random_vec3(random, -0.8F, 0.8F);
        vertices[i].x += 0.4F * (float)i - 2.5F;
        vertices[i].z += i % 2 ? 1.0F : -1.0F;
    }
    for (uint32_t i = 0; i < TRIANGLES; i++) {
        indices[3 * i] = i + i % 2;
        indices[3 * i + 1] = i + 1 - i % 2;
        indices[3 * i + 2] = i + 2;
    }
    tac_geometry *mesh;
    EXPECT_OK(tac_geometry_create_mesh(NULL, vertices, COUNT_OF(vertices), indices, TRIANGLES, &mesh));
    return tac_shape_of(mesh);
}

static tac_shape random_heightfield(random_source *random) {
    float heights[7 * 5];
    for (size_t i = 0; i < COUNT_OF(heights); i++) heights[i] = random_between(random, -0.5F, 0.5F);
    tac_geometry *field;
    EXPECT_OK(tac_geometry_create_heightfield(NULL, heights, 7, 5, 0.7F, 1.1F, &field));
    return tac_shape_of(field);
}

static pose random_place(trial *test) {
    pose where = random_pose(&test->random, HALF_RANGE);
    where.position = add_scaled(where.position, 1, test->centre);
    return where;
}

static figure random_target(trial *test, uint64_t index) {
    figure made = {.pose = random_place(test)};
    tac_vec3 size = random_vec3(&test->random, 0.2F, 0.9F);
    switch (index % 9) {
    case 0: made.shape = ball(size.x); break;
    case 1: made.shape = capsule(size.x, size.y); break;
    case 2: made.shape = random_hull(&test->random); break;
    case 3: made.shape = random_compound(&test->random); break;
    case 4: made.shape = random_mesh(&test->random); break;
    case 5: made.shape = random_heightfield(&test->random); break;
    default:
        made.shape = cuboid(size.x, size.y, size.z);
        made.shell = (tac_shell){(tac_shell_type)(index % 3), 1 + 2 * size.y};
    }
    return made;
}

/* Entities are numbered from 1. Some have moved, so that their place in the broad phase is not their first.
 */
static void fill(trial *test) {
    for (uint64_t i = 1; i <= ENTITIES; i++) {
        figure form = random_target(test, i);
        body made = with_id(posed_as(static_solid(form.shape, at(0, 0, 0)), &form), numbered(i));
        if (!has_triangles(&form)) made.collider.body = random_below(&test->random, 3);
        made.collider.sensor = random_below(&test->random, 4) == 0;
        made.collider.group = 1U << random_below(&test->random, 4);
        made.entity.velocity = random_vec3(&test->random, -9, 9);
        made.entity.angular_velocity = random_vec3(&test->random, -9, 9);
        place(test->sim, made);
    }
    ticks(test->sim, (int)random_below(&test->random, 4));
}

/* The caller releases its geometry. */
static figure random_probe(trial *test) {
    figure probe = {.pose = random_place(test)};
    uint32_t choice = random_below(&test->random, 5);
    if (choice == 0) probe.shape = random_hull(&test->random);
    if (choice == 1) probe.shape = random_compound(&test->random);
    if (choice > 1) probe.shape = random_shape(&test->random, 0.05F, 0.9F);
    return probe;
}

static void require(const trial *test, tac_id id, bool holds, const char *claim, double got, double wanted) {
    if (holds) return;
    FAIL("query %d, entity %u of shape %u: %s (%.6f against %.6f)", test->number, (unsigned)id.low,
         collider_of(test->sim, id).shape.type, claim, got, wanted);
}

static const tac_hit *hit_on(const tac_hit *hits, size_t count, tac_id id) {
    for (size_t i = 0; i < count; i++) {
        if (tac_id_equal(hits[i].id, id)) return &hits[i];
    }
    return NULL;
}

static bool is_wanted(const trial *test, tac_id id, uint32_t mask, bool sensors) {
    tac_collider_def collider = collider_of(test->sim, id);
    return collider.group & mask && (sensors || !collider.sensor);
}

static void check_feature(trial *test, const tac_hit *hit, const figure *probe, const figure *target) {
    bool has_features = has_triangles(target) || target->shape.type == TAC_SHAPE_COMPOUND;
    assert_int_equal(hit->feature != TAC_NO_FEATURE, has_features);
    EXPECT(hit->part == TAC_PART_BODY || target->shell.type != TAC_SHELL_NONE);
    double gap = slow_separation_at(probe, target, hit->feature).gap;
    require(test, hit->id, gap < TOLERANCE, "the feature is not touched", gap, 0);
    test->hits[target->shape.type]++;
}

/* The point is on both surfaces, and backing off along the normal opens the gap by as much. */
static void check_meeting(trial *test, const tac_hit *hit, figure probe, point unit, const figure *target) {
    probe.pose.position = add_scaled(probe.pose.position, hit->distance, unit);
    check_feature(test, hit, &probe, target);
    if (hit->distance == 0) {
        EXPECT_XYZ(hit->point, probe.pose.position.x, probe.pose.position.y, probe.pose.position.z, 0);
        EXPECT_XYZ(hit->normal, -unit.x, -unit.y, -unit.z, 1e-5);
        return;
    }
    figure spot = {.shape = ball(0), .pose = {hit->point, {0, 0, 0, 1}}};
    double off = fmax(fabs(slow_separation(&spot, target).gap), fabs(slow_separation(&spot, &probe).gap));
    require(test, hit->id, off < 2 * TOLERANCE, "the point is off a surface", off, 0);
    EXPECT_NEAR(magnitude_of(point_from(hit->normal)), 1, 1e-4);
    if (probe.shape.type == TAC_SHAPE_COMPOUND || target->shell.type != TAC_SHELL_NONE) return;
    probe.pose.position = add_scaled(probe.pose.position, 0.1, point_from(hit->normal));
    double gap = slow_separation_at(&probe, target, hit->feature).gap;
    require(test, hit->id, fabs(gap - 0.1) < 2 * TOLERANCE, "the normal is askew", gap, 0.1);
}

static void check_cast_on(trial *test, const tac_cast_query *query, const figure *probe, tac_id id,
                          const tac_hit *hit) {
    if (!is_wanted(test, id, query->mask, query->sensors)) {
        assert_null(hit);
        return;
    }
    figure target = figure_of(test->sim, id);
    point unit = point_from(query->ray.direction);
    unit = add_scaled(at(0, 0, 0), 1 / magnitude_of(unit), unit);
    /* A ray never gets deep into a triangle. A shape that starts across one's plane may hit it or not. */
    bool ray = query->shape.type == TAC_SHAPE_DEFAULT;
    double latest = slow_cast(probe, unit, &target, ray && has_triangles(&target) ? 0 : -TOLERANCE, true);
    if (!hit) {
        require(test, id, latest > query->ray.max_distance - TOLERANCE, "a miss", query->ray.max_distance,
                latest);
        return;
    }
    double earliest = slow_cast(probe, unit, &target, TOLERANCE, ray);
    require(test, id, hit->distance >= earliest, "too early", hit->distance, earliest);
    require(test, id, hit->distance <= fmin(latest + TOLERANCE, query->ray.max_distance), "too late",
            hit->distance, latest);
    check_meeting(test, hit, *probe, unit, &target);
}

/* The nearest hit and the batch call give the first of all hits. */
static void check_other_finds(rig sim, tac_cast_query query, const tac_hit *all, size_t count) {
    tac_hit batched;
    EXPECT_OK(tac_physics_cast_batch(sim.physics, &query, &query.ray, 1, &batched, sizeof batched));
    query.find = TAC_FIND_ANY;
    assert_int_equal(cast_hits(sim, query).count, count > 0);
    query.find = TAC_FIND_NEAREST;
    hit_list nearest = cast_hits(sim, query);
    assert_int_equal(nearest.count, count > 0);
    assert_int_equal(tac_id_is_nil(batched.id), count == 0);
    if (count == 0) return;
    assert_memory_equal(&nearest.hits[0], &all[0], sizeof *all);
    assert_memory_equal(&batched, &all[0], sizeof *all);
    for (size_t i = 1; i < count; i++) EXPECT(all[i - 1].distance <= all[i].distance);
}

static void check_cast(trial *test, const figure *probe, tac_shape shape) {
    tac_cast_query query = ray_from(probe->pose.position, random_vec3(&test->random, -3, 3));
    if (test->number % 5 == 0) query.ray.direction.x = 0;
    if (test->number % 10 == 0) query.ray.direction.z = 0;
    query.ray.max_distance = random_between(&test->random, 1, 20);
    query.shape = shape;
    query.rotation = probe->pose.rotation;
    query.mask = ~(1U << random_below(&test->random, 8));
    query.sensors = random_below(&test->random, 2);
    query.find = TAC_FIND_ALL;
    tac_hit hits[ENTITIES];
    size_t count;
    EXPECT_OK(tac_physics_cast(test->sim.physics, &query, hits, sizeof *hits, ENTITIES, &count));
    for (uint64_t i = 1; i <= ENTITIES; i++)
        check_cast_on(test, &query, probe, numbered(i), hit_on(hits, count, numbered(i)));
    check_other_finds(test->sim, query, hits, count);
}

static void ask_a_ray(trial *test) {
    figure probe = {.shape = ball(0), .pose = random_place(test)};
    check_cast(test, &probe, tac_cast_query_default().shape);
}

static void ask_a_shape_cast(trial *test) {
    figure probe = random_probe(test);
    check_cast(test, &probe, probe.shape);
    tac_geometry_release(probe.shape.geometry);
}

/* The probe is brought near to touching one of the entities, where mistakes are likeliest. */
static void ask_an_overlap(trial *test) {
    figure probe = random_probe(test);
    figure near = figure_of(test->sim, numbered(1 + random_below(&test->random, ENTITIES)));
    bring_to_gap(&near, &probe, random_between(&test->random, -0.02F, 0.02F));
    tac_overlap_query query = query_for(probe.shape, probe.pose.position);
    query.rotation = probe.pose.rotation;
    query.mask = ~(1U << random_below(&test->random, 8));
    query.sensors = random_below(&test->random, 2);
    tac_hit hits[ENTITIES];
    size_t count;
    EXPECT_OK(tac_physics_overlap(test->sim.physics, &query, hits, sizeof *hits, ENTITIES, &count));
    for (uint64_t i = 1; i <= ENTITIES; i++) {
        figure target = figure_of(test->sim, numbered(i));
        const tac_hit *hit = hit_on(hits, count, numbered(i));
        if (!is_wanted(test, numbered(i), query.mask, query.sensors)) {
            assert_null(hit);
        } else if (hit) {
            check_feature(test, hit, &probe, &target);
        } else if (slow_cast(&probe, at(1, 0, 0), &target, -TOLERANCE, false) == 0) {
            require(test, numbered(i), false, "a miss", slow_separation(&probe, &target).gap, 0);
        }
    }
    query.find = TAC_FIND_ANY;
    assert_int_equal(overlap(test->sim, query).count, count > 0);
    tac_geometry_release(probe.shape.geometry);
}

static void ask_in_random_worlds(void (*ask)(trial *test), int queries, uint64_t seed) {
    trial test = {.random = {seed}};
    for (int world = 0; world < WORLDS; world++) {
        test.sim = rig_without_gravity();
        test.centre = world % 2 ? at(1.9e7, -3e6, 7e5) : at(0, 0, 0);
        fill(&test);
        for (int i = 0; i < queries / WORLDS; i++, test.number++) ask(&test);
        rig_destroy(test.sim);
    }
    for (tac_shape_type type = TAC_SHAPE_BALL; type <= SHAPE_TYPES; type++) EXPECT(test.hits[type] >= 10);
}

/* Q1, S11 */
TEST(rays_hit_what_the_slow_method_says) {
    ask_in_random_worlds(ask_a_ray, 6000, 1);
}

/* Q1, S11 */
TEST(shape_casts_hit_what_the_slow_method_says) {
    ask_in_random_worlds(ask_a_shape_cast, 600, 2);
}

/* Q1, S11 */
TEST(overlaps_find_what_the_slow_method_says) {
    ask_in_random_worlds(ask_an_overlap, 600, 3);
}
