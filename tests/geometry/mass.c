/* The mass, centre of mass and inertia of hulls and compounds (E6), against closed forms. */
#include "geometry/support/children.h"

#define PI 3.141592653589793

static const tac_quat unturned = {0, 0, 0, 1};

/* The moment of inertia about a unit axis through the centre of mass. */
static double moment_about(tac_vec3 axis, tac_quat principal_axes, tac_vec3 inertia) {
    tac_vec3 own = quat_rotate(quat_inverse(principal_axes), axis);
    return (double)vec3_dot(vec3_multiply(own, own), inertia);
}

static void expect_unturned(const tac_geometry *geometry) {
    EXPECT_VEC3(geometry->principal_axes, 0, 0, 0, 0);
    EXPECT_NEAR(geometry->principal_axes.w, 1, 0);
}

/* Releases the geometry. */
static void expect_box(tac_geometry *geometry, tac_vec3 half, tac_quat rotation, tac_vec3 centre) {
    tac_mass box = tac_mass_of(&(tac_convex){.kind = TAC_CONVEX_CUBOID, .half = half}, 1);
    EXPECT_NEAR(geometry->unit_mass.mass / box.mass, 1, 2e-4);
    EXPECT_VEC3(geometry->centre_of_mass, centre.x, centre.y, centre.z, 2e-4);

    /* The box's own axes come first: a needle's least moment would drown in any other. */
    random_source source = {9};
    tac_axes axes = axes_from_quat(rotation);
    const tac_vec3 own[3] = {axes.x, axes.y, axes.z};
    for (int i = 0; i < 9; i++) {
        tac_vec3 axis = i < 3 ? own[i] : axes_from_quat(random_rotation(&source)).x;
        double moment = moment_about(axis, geometry->principal_axes, geometry->unit_mass.inertia);
        EXPECT_NEAR(moment / moment_about(axis, rotation, box.inertia), 1, 5e-4);
    }
    tac_geometry_release(geometry);
}

TEST(a_box_weighs_the_same_as_a_hull_as_two_halves_and_as_a_child_hull) {
    random_source source = {1};
    for (int round = 0; round < 200; round++) {
        tac_vec3 half = random_vec3(&source, 0.5F, 2), centre = random_vec3(&source, -3, 3);
        half = vec3_multiply(half, vec3(1, round % 3 ? 1 : 0.005F, round % 2 ? 1 : 0.005F));
        tac_quat rotation = random_rotation(&source);
        expect_box(box_hull(half, rotation, centre), half, rotation, centre);

        tac_child halves[2];
        for (int i = 0; i < 2; i++) {
            tac_vec3 arm = quat_rotate(rotation, vec3(half.x * ((float)i - 0.5F), 0, 0));
            halves[i] =
                (tac_child){tac_shape_cuboid(half.x / 2, half.y, half.z), vec3_add(centre, arm), rotation, 0};
        }
        expect_box(compound_of(halves, 2), half, rotation, centre);

        tac_geometry *hull = box_hull(half, rotation, centre);
        tac_child child = {tac_shape_of(hull), {1, 2, 3}, random_rotation(&source), 0};
        expect_box(compound_of(&child, 1), half, quat_multiply(child.rotation, rotation),
                   vec3_add(child.position, quat_rotate(child.rotation, centre)));
        tac_geometry_release(hull);
    }
}

TEST(a_pyramid_has_its_centre_a_quarter_of_the_way_up) {
    const tac_vec3 points[] = {{-1, 0, -2}, {1, 0, -2}, {1, 0, 2}, {-1, 0, 2}, {0, 3, 0}};
    tac_geometry *pyramid = NULL;
    EXPECT_OK(tac_geometry_create_hull(NULL, points, 5, &pyramid));
    EXPECT_NEAR(pyramid->unit_mass.mass, 8, 1e-6);
    EXPECT_VEC3(pyramid->centre_of_mass, 0, 0.75, 0, 1e-7);
    EXPECT_VEC3(piece_of_hull(pyramid)->position, 0, 0.75, 0, 1e-7);
    double across_x = 8 * 4 / 20.0, across_z = 8 * 16 / 20.0, upward = 8 * 9 * 3 / 80.0;
    EXPECT_VEC3(pyramid->unit_mass.inertia, across_z + upward, across_x + across_z, across_x + upward, 1e-5);
    expect_unturned(pyramid);
    tac_geometry_release(pyramid);
}

TEST(the_corner_of_a_cube_has_its_largest_moment_about_the_diagonal) {
    const tac_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    tac_geometry *corner = NULL;
    EXPECT_OK(tac_geometry_create_hull(NULL, points, 4, &corner));
    tac_vec3 inertia = corner->unit_mass.inertia;
    EXPECT_NEAR(corner->unit_mass.mass, 1.0 / 6, 1e-8);
    EXPECT_NEAR(moment_about(vec3_splat(1 / sqrtf(3)), corner->principal_axes, inertia), 1.0 / 60, 1e-8);
    EXPECT_NEAR(vec3_smallest(inertia), 1.0 / 96, 1e-8);
    EXPECT_NEAR(inertia.x + inertia.y + inertia.z, 3.0 / 80, 1e-8);
    tac_geometry_release(corner);
}

TEST(an_uneven_dumbbell_balances_near_its_heavy_end) {
    const tac_child ends[] = {child_at(tac_shape_ball(2), 0, 5, 0), child_at(tac_shape_ball(1), 9, 5, 0)};
    tac_geometry *dumbbell = compound_of(ends, 2);
    double light = 4 * PI / 3, along = 0.4 * light * (8 * 4 + 1), across = along + light * (8 * 1 + 64);
    EXPECT_NEAR(dumbbell->unit_mass.mass, 9 * light, 1e-5);
    EXPECT_VEC3(dumbbell->centre_of_mass, 1, 5, 0, 1e-6);
    EXPECT_VEC3(dumbbell->unit_mass.inertia, along, across, across, 1e-4);
    expect_unturned(dumbbell);
    tac_geometry_release(dumbbell);
}

TEST(children_that_overlap_both_count) {
    tac_child twins[2] = {child_at(tac_shape_capsule(1, 0.5F), 0, 0, 0)};
    twins[1] = twins[0];
    tac_geometry *both = compound_of(twins, 2);
    tac_convex single = capsule(1, 0.5F).convex;
    tac_mass twice = tac_mass_of(&single, 2);
    EXPECT_NEAR(both->unit_mass.mass, twice.mass, 1e-6);
    EXPECT_VEC3(both->unit_mass.inertia, twice.inertia.x, twice.inertia.y, twice.inertia.z, 1e-6);
    tac_geometry_release(both);
}

TEST(a_box_far_from_its_origin_loses_no_precision) {
    tac_vec3 half = {0.25F, 0.5F, 0.125F}, centre = {90000, -80000, 70000};
    tac_geometry *far = box_hull(half, unturned, centre);
    expect_unturned(far);
    expect_box(far, half, unturned, centre);
}

TEST(two_specks_far_apart_still_resist_turning_about_the_line_between_them) {
    const tac_child specks[] = {child_at(tac_shape_ball(0.0005F), -40000, 30000, 11111),
                                child_at(tac_shape_ball(0.0005F), 40000, -20000, 777)};
    tac_geometry *pair = compound_of(specks, 2);
    EXPECT(vec3_smallest(pair->unit_mass.inertia) > 0);
    tac_geometry_release(pair);
}
