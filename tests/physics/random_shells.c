/* The exact shell tests against the slow method, on random poses near touching (S2, S3, S4, S11). */
#include "physics/support/slow_geometry.h"

static const double TOLERANCE = 0.001; /* Metres: no miss and no false touch beyond it. */

enum { POSES = 600 };

typedef enum proportions { STOUT, THIN, SQUARED } proportions;

/* As in a level that was built on a grid, where faces and edges are parallel and corners line up. */
static void square_up(figure *subject, random_source *random) {
    point *place = &subject->pose.position;
    *place = at(round(place->x), round(place->y), round(place->z));
    tac_vec3 axis = random_below(random, 2) ? vec(1, 0, 0) : vec(0, 0, 1);
    subject->pose.rotation = turn_about(axis, PI / 4 * random_below(random, 4));
    if (subject->shape.type == TAC_SHAPE_CUBOID) subject->shape = cube(0.5);
}

/* A thin one is a needle or a sheet of 1 : 1,000. */
static figure random_prism(random_source *random, proportions build) {
    tac_vec3 half = random_vec3(random, 0.2F, 2);
    if (build == THIN) {
        float sizes[3] = {0.002F, 0.002F, 0.002F};
        sizes[random_below(random, 3)] = 2;
        sizes[random_below(random, 3)] = 2;
        half = vec(sizes[0], sizes[1], sizes[2]);
    }
    figure prism = {.shape = cuboid(half.x, half.y, half.z), .shell = random_shell(random)};
    prism.pose = random_pose(random, 1);
    return prism;
}

static void require_answer(int number, const char *way, bool touches, double gap) {
    if (fabs(gap) > TOLERANCE && touches != (gap < 0))
        FAIL("pose %d: %s says %s at a gap of %g", number, way, touches ? "touch" : "no touch", gap);
}

static void check_distance(int number, tac_distance found, double gap) {
    if (!(fabs(found.distance - gap) <= TOLERANCE))
        FAIL("pose %d: the distance is %g, expected %g", number, (double)found.distance, gap);
    EXPECT_NEAR(magnitude_of(point_from(found.normal)), 1, 1e-4);
    if (gap > TOLERANCE) EXPECT_NEAR(distance_of(found.point_a, found.point_b), gap, TOLERANCE);
}

static void check_pose(rig sim, int number, const figure *prism, const figure *toucher, double gap) {
    /* Either may have the smaller id. */
    tac_id prism_id = numbered(2), toucher_id = numbered(number % 2 ? 1 : 3);
    spawn(sim, with_id(posed_as(static_sensor(prism->shape, at(0, 0, 0)), prism), prism_id));
    if (toucher->shell.type == TAC_SHELL_NONE) {
        tac_overlap_query query = query_for(toucher->shape, toucher->pose.position);
        query.rotation = toucher->pose.rotation;
        require_answer(number, "the overlap query", overlap(sim, query).count == 1, gap);
    }
    spawn(sim, with_id(posed_as(kinematic_sensor(toucher->shape, at(0, 0, 0)), toucher), toucher_id));
    require_answer(number, "the tick", tick(sim).count == 1, gap);
    check_distance(number, distance_between(sim, prism_id, toucher_id), gap);
    EXPECT_OK(tac_entity_despawn(sim.world, prism_id));
    EXPECT_OK(tac_entity_despawn(sim.world, toucher_id));
    tick(sim);
}

static void check_poses(uint64_t seed, proportions build, bool both_shelled) {
    random_source random = {seed};
    rig sim = rig_without_gravity();
    int near_hits = 0, near_misses = 0;
    for (int number = 0; number < POSES; number++) {
        figure prism = random_prism(&random, build);
        figure toucher = random_prism(&random, number % 4 < 2 ? build : STOUT);
        if (!both_shelled)
            toucher = (figure){.shape = random_shape(&random, 0.02F, number % 3 ? 1.5F : 0.1F)};
        toucher.pose = random_pose(&random, (float)reach_of(&prism) * 0.6F);
        if (build == SQUARED) {
            square_up(&prism, &random);
            square_up(&toucher, &random);
        }
        float spread = number % 5 ? 0.005F : 0.3F;
        bring_to_gap(&prism, &toucher, random_between(&random, -spread, spread));
        double gap = slow_separation(&prism, &toucher).gap;
        check_pose(sim, number, &prism, &toucher, gap);
        near_hits += gap < -TOLERANCE && gap > -0.005;
        near_misses += gap > TOLERANCE && gap < 0.005;
    }
    EXPECT(near_hits > POSES / 8 && near_misses > POSES / 8);
    rig_destroy(sim);
}

TEST(the_slow_method_agrees_with_closed_forms) {
    pose origin = {.rotation = {0, 0, 0, 1}};
    figure prism = {cube(1), OCTAHEDRON, origin};
    figure toucher = {.shape = ball(0.5), .pose = origin};
    toucher.pose.position = at(2, 2, 2);
    EXPECT_NEAR(slow_separation(&prism, &toucher).gap, sqrt(3) - 0.5, 1e-9);
    toucher.pose.position = at(3, 3, 0);
    EXPECT_NEAR(slow_separation(&prism, &toucher).gap, 1.5 * sqrt(2) - 0.5, 1e-9);
    prism.shell = STELLA;
    toucher.pose.position = at(-4, 4, 4);
    EXPECT_NEAR(slow_separation(&prism, &toucher).gap, sqrt(3) - 0.5, 1e-9);
    prism.shell.type = TAC_SHELL_NONE;
    toucher.shape = cube(1);
    toucher.pose.position = at(0.2, 1.75, 0);
    EXPECT_NEAR(slow_separation(&prism, &toucher).gap, -0.25, 1e-9);
}

TEST(every_shape_touches_a_shell_where_the_slow_method_says) {
    check_poses(1, STOUT, false);
}

TEST(every_shape_touches_a_thin_shell_where_the_slow_method_says) {
    check_poses(2, THIN, false);
}

TEST(shells_touch_each_other_where_the_slow_method_says) {
    check_poses(3, STOUT, true);
}

TEST(thin_shells_touch_each_other_where_the_slow_method_says) {
    check_poses(4, THIN, true);
}

TEST(parallel_faces_and_edges_touch_where_the_slow_method_says) {
    check_poses(6, SQUARED, false);
    check_poses(7, SQUARED, true);
}

/* S3: the sphere margin never misses. */
TEST(the_sphere_margin_is_never_negative_for_a_ball_that_touches) {
    random_source random = {5};
    int touches = 0;
    for (int number = 0; number < POSES; number++) {
        figure prism = random_prism(&random, number % 2 ? THIN : STOUT);
        prism.shell.scale = 3; /* So that the shell holds all of the cuboid. */
        prism.pose = (pose){.rotation = {0, 0, 0, 1}};
        figure toucher = {.shape = ball(random_between(&random, 0.01F, 2))};
        toucher.pose = random_pose(&random, (float)reach_of(&prism));
        bring_to_gap(&prism, &toucher, -TOLERANCE);
        if (slow_separation(&prism, &toucher).gap > -TOLERANCE / 2) continue;
        tac_shell_form form = {prism.shell, prism.shape.half_extents, {1, 1, 1}};
        point centre = toucher.pose.position;
        float margin;
        EXPECT_OK(
            tac_shell_sphere_margin(&form, vec(centre.x, centre.y, centre.z), toucher.shape.radius, &margin));
        if (margin < 0) FAIL("pose %d: the margin is %g", number, (double)margin);
        touches++;
    }
    EXPECT(touches > POSES / 2);
}
