/* Searches and rays (E6, Q1) on seeded meshes and heightfields, against trying every triangle. */
#include <string.h>

#include "geometry/support/mesh_probes.h"
#include "geometry/support/pieces.h"
#include "physics/geometry/bounds.h"

enum { MOST_SAMPLES = 20, MOST_TRIANGLES = 2 * MOST_SAMPLES * MOST_SAMPLES, SCENES = 60, TRIES = 150 };

/* A geometry, and its triangles as the public header describes them. */
typedef struct scene {
    tac_geometry *geometry;
    float scale; /* about the size of a triangle */
    uint32_t count;
    tac_dvec3 corners[MOST_TRIANGLES][3];
} scene;

static void create_mesh(scene *made) {
    tac_vec3 vertices[3 * MOST_TRIANGLES];
    uint32_t indices[3 * MOST_TRIANGLES];
    for (uint32_t i = 0; i < 3 * made->count; i++) {
        vertices[i] = dvec3_narrow(made->corners[i / 3][i % 3]);
        indices[i] = i;
    }
    EXPECT_OK(tac_geometry_create_mesh(NULL, vertices, 3 * (size_t)made->count, indices, made->count,
                                       &made->geometry));
    /* Not in the loop above: GCC 12 drops the rounding from a vector that is narrowed and at once widened. */
    for (uint32_t i = 0; i < 3 * made->count; i++) made->corners[i / 3][i % 3] = dvec3_widen(vertices[i]);
}

static float random_scale(random_source *source) {
    return (const float[]){0.01F, 0.7F, 1, 2000}[random_below(source, 4)];
}

/* No slope is steeper than 2 along an axis. Half of them are in steps, with flat stretches and ties. */
static void make_heightfield(scene *made, random_source *source) {
    uint32_t columns = 2 + random_below(source, MOST_SAMPLES - 1),
             rows = 2 + random_below(source, MOST_SAMPLES - 1);
    float cell_x = random_scale(source), cell_z = cell_x * (float)(1 + random_below(source, 2));
    bool stepped = random_below(source, 2);
    float heights[MOST_SAMPLES * MOST_SAMPLES];
    tac_dvec3 points[MOST_SAMPLES * MOST_SAMPLES];
    made->scale = cell_x;
    made->count = 0;
    for (uint32_t i = 0; i < columns * rows; i++) {
        uint32_t column = i % columns, row = i / columns;
        float bump = stepped ? (float)(random_below(source, 5) == 0) : random_between(source, 0, 1);
        heights[i] = cell_x * (bump + (stepped ? 0 : 0.5F * (float)column));
        points[i] = (tac_dvec3){column * (double)cell_x, heights[i], row * (double)cell_z};
        if (column == 0 || row == 0) continue;
        tac_dvec3 halves[2][3] = {{points[i - columns - 1], points[i - 1], points[i - columns]},
                                  {points[i], points[i - columns], points[i - 1]}};
        memcpy(made->corners[made->count], halves, sizeof halves);
        made->count += 2;
    }
    EXPECT_OK(tac_geometry_create_heightfield(NULL, heights, columns, rows, cell_x, cell_z, &made->geometry));
}

static void make_terrain_mesh(scene *made, random_source *source) {
    make_heightfield(made, source);
    tac_geometry_release(made->geometry);
    create_mesh(made);
}

/* Loose triangles, away from the origin. */
static void make_soup(scene *made, random_source *source) {
    made->scale = random_scale(source);
    made->count = 1 + random_below(source, 300);
    tac_vec3 middle = random_vec3(source, -30, 30);
    for (uint32_t i = 0; i < made->count; i++) {
        tac_vec3 place = vec3_add(middle, random_vec3(source, -4, 4));
        for (int corner = 0; corner < 3; corner++) {
            tac_vec3 point = vec3_add(place, random_vec3(source, -1, 1));
            made->corners[i][corner] = dvec3_widen(vec3_scale(point, made->scale));
        }
    }
    create_mesh(made);
}

typedef void scene_check(const scene *subject, random_source *source);

static void for_scenes(void (*make)(scene *made, random_source *source), scene_check *check) {
    static scene subject;
    random_source source = {4};
    for (int i = 0; i < SCENES; i++) {
        make(&subject, &source);
        for (int attempt = 0; attempt < TRIES; attempt++) check(&subject, &source);
        tac_geometry_release(subject.geometry);
    }
}

static void for_all_scenes(scene_check *check) {
    for_scenes(make_heightfield, check);
    for_scenes(make_terrain_mesh, check);
    for_scenes(make_soup, check);
}

/* A corner, the middle of an edge, or any point of an edge. */
static tac_dvec3 random_seam_point(const scene *subject, random_source *source) {
    const tac_dvec3 *corners = subject->corners[random_below(source, subject->count)];
    uint32_t from = random_below(source, 3);
    const double shares[] = {0, 0.5, random_between(source, 0, 1)};
    return dvec3_add_scaled(corners[from], dvec3_sub(corners[(from + 1) % 3], corners[from]),
                            shares[random_below(source, 3)]);
}

/* One component in three is zero. */
static tac_vec3 random_sparse(random_source *source, float low, float high) {
    tac_vec3 v = random_vec3(source, low, high);
    if (random_below(source, 3) == 0) v.x = 0;
    if (random_below(source, 3) == 0) v.y = 0;
    if (random_below(source, 3) == 0) v.z = 0;
    return v;
}

static tac_dvec3 normal_of(const tac_dvec3 corners[3]) {
    return dvec3_unit(dvec3_cross(dvec3_sub(corners[1], corners[0]), dvec3_sub(corners[2], corners[0])));
}

static void expect_normal(tac_vec3 got, const tac_dvec3 corners[3]) {
    tac_dvec3 wanted = normal_of(corners);
    EXPECT_VEC3(got, wanted.x, wanted.y, wanted.z, 1e-6);
}

/* Where the ray crosses the triangle's plane from the front, at least `inset` inside each edge; or infinity.
 */
static double slow_distance(const tac_local_ray *ray, const tac_dvec3 corners[3], double inset) {
    tac_dvec3 normal = normal_of(corners);
    double closing = -dvec3_dot(ray->direction, normal);
    if (closing <= 0) return INFINITY;
    double distance = dvec3_dot(dvec3_sub(ray->origin, corners[0]), normal) / closing;
    tac_dvec3 point = dvec3_add_scaled(ray->origin, ray->direction, distance);
    for (int i = 0; i < 3; i++) {
        tac_dvec3 inward = dvec3_unit(dvec3_cross(normal, dvec3_sub(corners[(i + 1) % 3], corners[i])));
        if (dvec3_dot(dvec3_sub(point, corners[i]), inward) * closing < inset) return INFINITY;
    }
    return distance;
}

/* The hit must be on its triangle, and no later than any certain one. */
static void check_ray(const scene *subject, random_source *source) {
    tac_dvec3 target = random_seam_point(subject, source);
    target = dvec3_add_scaled(target, dvec3_widen(random_sparse(source, -1, 1)), subject->scale);
    tac_vec3 way = random_sparse(source, -1, 1);
    if (vec3_is_zero(way)) way.y = -1;
    double distance = random_below(source, 4) ? random_between(source, 0, 20) * subject->scale : 5e7;
    tac_local_ray ray = ray_at(target, dvec3_widen(way), distance);
    if (random_below(source, 2)) ray.length = distance + random_between(source, 0, 2) * subject->scale;

    shot got = shoot(subject->geometry, ray);
    double clear = ray.length, within = 1e-5;
    if (got.feature != TAC_NO_FEATURE) {
        EXPECT(got.feature < subject->count && got.hit.distance >= 0 && got.hit.distance <= ray.length);
        EXPECT_NEAR(got.hit.distance, slow_distance(&ray, subject->corners[got.feature], -1e-6), within);
        expect_normal(got.hit.normal, subject->corners[got.feature]);
        clear = got.hit.distance;
    }
    for (uint32_t i = 0; i < subject->count; i++) {
        double certain = slow_distance(&ray, subject->corners[i], 1e-7);
        if (certain > within && certain < clear - within) FAIL("triangle %u is missed at %.9g m", i, certain);
    }
}

TEST(rays_hit_the_nearest_front) {
    for_all_scenes(check_ray);
}

/* The ray is steeper than any slope, so it has just one place to hit. */
static void check_seam(const scene *subject, random_source *source) {
    tac_dvec3 target = random_seam_point(subject, source),
              way = dvec3_widen(random_sparse(source, -0.2F, 0.2F));
    way.y = -1;
    double distance = (const double[]){0, 3, 1e4, 9e7}[random_below(source, 4)];
    shot got = shoot(subject->geometry, ray_at(target, way, distance));
    assert_int_not_equal(got.feature, TAC_NO_FEATURE);
    EXPECT_NEAR(got.hit.distance, distance, 1e-6);
}

TEST(no_ray_slips_through_an_edge_or_a_corner_from_near_or_far) {
    for_scenes(make_heightfield, check_seam);
    for_scenes(make_terrain_mesh, check_seam);
}

/* The share of its shift after which the region, grown by `margin`, meets the triangle's bounds; or infinity.
 */
static double slow_entry(const tac_region *region, const tac_dvec3 corners[3], double margin) {
    double entry = 0, exit = 1;
    for (int axis = 0; axis < 3; axis++) {
        double low = INFINITY, high = -INFINITY, shift = vec3_component(region->shift, axis);
        for (int i = 0; i < 3; i++) {
            double place = (const double[]){corners[i].x, corners[i].y, corners[i].z}[axis] -
                           vec3_component(region->centre, axis);
            low = fmin(low, place - vec3_component(region->half, axis) - margin);
            high = fmax(high, place + vec3_component(region->half, axis) + margin);
        }
        if (shift == 0 && (low > 0 || high < 0)) return INFINITY;
        if (shift == 0) continue;
        entry = fmax(entry, fmin(low / shift, high / shift));
        exit = fmin(exit, fmax(low / shift, high / shift));
    }
    return entry <= exit ? entry : INFINITY;
}

typedef struct tally {
    const scene *subject;
    float limit; /* what each visit answers */
    uint32_t total;
    bool visited[MOST_TRIANGLES];
} tally;

static float count_piece(void *context, const tac_piece *found) {
    tally *seen = context;
    EXPECT(found->feature < seen->subject->count && !seen->visited[found->feature]);
    seen->visited[found->feature] = true;
    seen->total++;

    const tac_dvec3 *corners = seen->subject->corners[found->feature];
    const tac_triangle *triangle = found->convex.triangle;
    EXPECT(found->convex.kind == TAC_CONVEX_TRIANGLE && found->convex.radius == 0 && found->rotation.w == 1);
    expect_normal(triangle->normal, corners);
    tac_vec3 sum = vec3_add(vec3_add(triangle->corners[0], triangle->corners[1]), triangle->corners[2]);
    EXPECT_VEC3(sum, 0, 0, 0, 2e-5 * seen->subject->scale);
    for (int i = 0; i < 3; i++) {
        tac_dvec3 corner = dvec3_add(dvec3_widen(found->position), dvec3_widen(triangle->corners[i]));
        EXPECT_VEC3(corner, corners[i].x, corners[i].y, corners[i].z, 4e-7 * seen->subject->scale);
        EXPECT(
            box_contains(box_of_extents(found->convex.half), box_of_extents(vec3_abs(triangle->corners[i]))));
    }
    return seen->limit;
}

static void check_search(const scene *subject, random_source *source) {
    tac_region region = {.centre = dvec3_narrow(random_seam_point(subject, source))};
    region.half = vec3_scale(random_sparse(source, 0, 2), subject->scale);
    float travel = (const float[]){0, 1, 30, 1e4F}[random_below(source, 4)];
    region.shift = vec3_scale(random_sparse(source, -travel, travel), subject->scale);
    region.centre = vec3_add(region.centre, vec3_multiply(region.half, random_sparse(source, -2, 2)));
    region.centre = vec3_add_scaled(region.centre, region.shift, -0.5F * (float)random_below(source, 3));
    tally seen = {.subject = subject, .limit = (const float[]){1, 1, 0.5F, 0, -1}[random_below(source, 5)]};

    tac_geometry_search(subject->geometry, &region, count_piece, &seen);

    if (seen.limit < 0) EXPECT(seen.total <= 1);
    double wanted_until = seen.total > 0 ? seen.limit : 1;
    for (uint32_t i = 0; i < subject->count; i++) {
        if (seen.visited[i]) {
            EXPECT(slow_entry(&region, subject->corners[i], 1.6 * subject->scale) <= 1);
        } else if (slow_entry(&region, subject->corners[i], 0) <= wanted_until) {
            FAIL("triangle %u is not visited", i);
        }
    }
}

TEST(a_search_visits_once_each_triangle_that_it_meets_and_none_far_off) {
    for_all_scenes(check_search);
}

/* The normal of the triangle that runs from `to` to `from`, or zero. */
static tac_dvec3 slow_neighbour(const scene *subject, tac_dvec3 from, tac_dvec3 to) {
    for (uint32_t corner = 0; corner < 3 * subject->count; corner++) {
        const tac_dvec3 *other = subject->corners[corner / 3];
        if (dvec3_length_squared(dvec3_sub(other[corner % 3], to)) == 0 &&
            dvec3_length_squared(dvec3_sub(other[(corner + 1) % 3], from)) == 0) {
            return normal_of(other);
        }
    }
    return (tac_dvec3){0};
}

static void check_neighbours(const scene *subject, random_source *source) {
    uint32_t feature = random_below(source, subject->count), edge = random_below(source, 3);
    const tac_dvec3 *corners = subject->corners[feature];
    tac_dvec3 wanted = slow_neighbour(subject, corners[edge], corners[(edge + 1) % 3]);
    tac_vec3 got = find_triangle(subject->geometry, feature).neighbours[edge];
    EXPECT_VEC3(got, wanted.x, wanted.y, wanted.z, 1e-6);
}

TEST(neighbours_are_the_triangles_that_share_an_edge) {
    for_all_scenes(check_neighbours);
}
