/* Compounds (E6): what they accept and hold, and that searches and rays (Q1) find the right children. */
#include "physics/shapes/compound.h"

#include "core/support/ledger.h"
#include "geometry/support/children.h"
#include "physics/bodies/collider.h"
#include "physics/geometry/gap.h"

enum { HEAP = 150 };

static const tac_quat unturned = {0, 0, 0, 1};
static tac_child children[TAC_MAX_CHILDREN];

static void expect_refused(tac_child bad, const char *words) {
    tac_geometry *hull = box_hull(vec3_splat(1), unturned, vec3_splat(0)), *geometry = NULL;
    const tac_child list[] = {child_at(tac_shape_of(hull), 0, 0, 0), bad};
    EXPECT_ERROR(tac_geometry_create_compound(NULL, list, sizeof bad, 2, &geometry), TAC_ERR_ARGUMENT, words);
    EXPECT(geometry == NULL && hull->holders == 1);
    tac_geometry_release(hull);
}

TEST(a_bad_child_is_refused_by_its_path) {
    tac_shape good = tac_shape_ball(1);
    expect_refused(child_at(tac_shape_ball(-1), 0, 0, 0), "children[1].shape.radius: ");
    expect_refused(child_at((tac_shape){0}, 0, 0, 0), "children[1].shape.type: ");
    expect_refused(child_at(tac_shape_of(NULL), 0, 0, 0), "children[1].shape.geometry: ");
    expect_refused(child_at(good, 0, NAN, 0), "children[1].position: must be a finite number");
    expect_refused((tac_child){.shape = good}, "children[1].rotation: ");
    expect_refused((tac_child){.shape = good, .rotation.w = 1, .reserved = 1}, "children[1].reserved: ");
    expect_refused(child_at(good, TAC_MAX_SIZE, 0, 0), "children: make the shape 100002 m across");

    tac_child inner = child_at(good, 0, 0, 0);
    tac_geometry *nested = compound_of(&inner, 1);
    expect_refused(child_at(tac_shape_of(nested), 0, 0, 0), "children[1].shape.type: must be convex");
    expect_refused(child_at((tac_shape){.type = TAC_SHAPE_HULL, .geometry = nested}, 0, 0, 0),
                   "children[1].shape.");
    tac_geometry_release(nested);
}

TEST(a_bad_list_is_refused) {
    tac_geometry *made = NULL;
    size_t size = sizeof *children;
    EXPECT_ERROR(tac_geometry_create_compound(NULL, children, size, 0, &made), TAC_ERR_ARGUMENT,
                 "from 1 to 65536");
    EXPECT_ERROR(tac_geometry_create_compound(NULL, children, size, TAC_MAX_CHILDREN + 1, &made),
                 TAC_ERR_ARGUMENT, "not 65537");
    EXPECT_ERROR(tac_geometry_create_compound(NULL, children, 4, 1, &made), TAC_ERR_ARGUMENT, "child_size: ");
    EXPECT_ERROR(tac_geometry_create_compound(NULL, NULL, size, 1, &made), TAC_ERR_ARGUMENT,
                 "children: must not");
    EXPECT_ERROR(tac_geometry_create_compound(NULL, children, size, 1, NULL), TAC_ERR_ARGUMENT, "geometry: ");
}

TEST(children_of_a_later_release_are_taken_unless_they_use_its_fields) {
    struct {
        tac_child child;
        uint64_t later;
    } list[2] = {{child_at(tac_shape_ball(1), 0, 0, 0), 0}, {child_at(tac_shape_ball(2), 5, 0, 0), 0}};
    list[1].child.shape.half_height = 7;
    list[1].child.rotation.w = 3;
    tac_geometry *made = NULL;
    EXPECT_OK(tac_geometry_create_compound(NULL, &list[0].child, sizeof list[0], 2, &made));
    const tac_geometry_view *view = tac_geometry_read(made);
    EXPECT(view->child_count == 2 && view->child_size == sizeof(tac_child));
    EXPECT(view->children[1].shape.radius == 2 && view->children[1].shape.half_height == 0);
    EXPECT(view->children[1].rotation.w == 1);
    tac_geometry_release(made);

    list[1].later = 1;
    EXPECT_ERROR(tac_geometry_create_compound(NULL, &list[0].child, sizeof list[0], 2, &made),
                 TAC_ERR_ARGUMENT, "children[1].");
}

static void build_on_a_hull(ledger *books) {
    tac_allocator allocator = {ledger_resize, books};
    tac_geometry *hull = NULL, *whole = NULL;
    EXPECT_OK_OR_NO_CHANGE(books->blocks,
                           create_box_hull(&allocator, vec3_splat(1), unturned, vec3_splat(0), &hull));
    for (int i = 0; i < HEAP; i++) children[i] = child_at(tac_shape_of(hull), 3 * (float)i, 0, 0);
    EXPECT_OK_OR_NO_CHANGE(
        books->blocks + hull->holders,
        tac_geometry_create_compound(&allocator, children, sizeof *children, HEAP, &whole));
    EXPECT(hull->holders == 1 + HEAP);
    tac_geometry_release(hull);
    tac_geometry_release(whole);
}

TEST(a_compound_holds_its_hulls_and_any_allocation_may_fail) {
    refuse_each_allocation(build_on_a_hull);
}

TEST(bounds_reach_and_thickness_cover_all_children) {
    tac_geometry *slab = box_hull(vec3(1, 0.125F, 1), unturned, vec3(0, 0, -4));
    tac_child list[] = {child_at(tac_shape_capsule(2, 0.5F), 10, 0, 0),
                        child_at(tac_shape_of(slab), 0, 1, 0)};
    list[0].rotation = (tac_quat){0, 0, 1, 1};
    tac_geometry *whole = compound_of(list, 2);
    EXPECT_VEC3(whole->centre, 5.75, 0.3125, -2.25, 1e-5);
    EXPECT_VEC3(whole->half, 6.75, 0.8125, 2.75, 1e-5);
    EXPECT_NEAR(whole->reach, 12.5, 1e-5);
    EXPECT_NEAR(whole->thickness, 0.125, 0);
    tac_geometry_release(slab);
    tac_geometry_release(whole);
}

/* Fills `children` with boxes, balls and capsules. Every other box is a hull that is off its own origin. */
static tac_geometry *random_heap(random_source *source) {
    tac_geometry *hull = box_hull(vec3(0.5F, 0.25F, 1), unturned, vec3(2, 0, 0));
    const tac_shape shapes[] = {tac_shape_ball(0.5F), tac_shape_capsule(1, 0.25F),
                                tac_shape_cuboid(0.5F, 0.25F, 1), tac_shape_of(hull)};
    for (int i = 0; i < HEAP; i++) {
        children[i] = (tac_child){.shape = shapes[i % 4], .position = random_vec3(source, -6, 6)};
        children[i].rotation = random_rotation(source);
    }
    tac_geometry *heap = compound_of(children, HEAP);
    tac_geometry_release(hull);
    return heap;
}

/* With a cuboid in place of the hull. */
static piece heap_piece(int index) {
    const tac_child *child = &children[index];
    tac_frame frame = {child->position, axes_from_quat(child->rotation)};
    if (child->shape.type != TAC_SHAPE_HULL) return (piece){tac_convex_of_shape(&child->shape), frame};
    frame.origin = frame_to_outer(&frame, vec3(2, 0, 0));
    return (piece){cuboid(0.5F, 0.25F, 1).convex, frame};
}

typedef struct tally {
    int visits[HEAP], total;
    float answer;
} tally;

static float count_visit(void *context, const tac_piece *found) {
    tally *seen = context;
    seen->visits[found->feature]++;
    seen->total++;
    tac_vec3 centre = heap_piece((int)found->feature).frame.origin;
    EXPECT_VEC3(found->position, centre.x, centre.y, centre.z, 1e-5);
    return seen->answer;
}

TEST(a_search_visits_once_each_child_that_the_region_touches_on_its_way) {
    random_source source = {1};
    tac_geometry *heap = random_heap(&source);
    for (int round = 0; round < 100; round++) {
        tac_region region = {.centre = random_vec3(&source, -7, 7)};
        region.half = random_vec3(&source, 0.1F, 1.5F);
        if (round % 2) region.shift = random_vec3(&source, -5, 5);
        tally seen = {.answer = 1};
        tac_compound_search(heap, &region, count_visit, &seen);
        EXPECT(seen.total < HEAP / 3);
        for (int i = 0; i < 3 * HEAP; i++) {
            piece box = cuboid(region.half.x, region.half.y, region.half.z), child = heap_piece(i / 3);
            box.frame.origin = vec3_add_scaled(region.centre, region.shift, 0.5F * (float)(i % 3));
            bool touches = tac_gap_between(placed(&box), placed(&child), region.shift).distance <= 0;
            EXPECT(seen.visits[i / 3] >= touches && seen.visits[i / 3] <= 1);
        }
    }
    tally stopped = {.answer = -1};
    tac_compound_search(heap, &(tac_region){.half = {9, 9, 9}}, count_visit, &stopped);
    EXPECT(stopped.total == 1);
    tac_geometry_release(heap);
}

static uint32_t cast_at_each_child(const tac_local_ray *ray, tac_ray_hit *nearest) {
    uint32_t feature = TAC_NO_FEATURE;
    for (int i = 0; i < HEAP; i++) {
        piece child = heap_piece(i);
        const tac_axes *axes = &child.frame.axes;
        tac_local_ray own = {dvec3_to_local(axes, dvec3_sub(ray->origin, dvec3_widen(child.frame.origin))),
                             dvec3_to_local(axes, ray->direction), ray->length};
        tac_ray_hit hit;
        if (!tac_convex_cast_ray(&child.convex, &own, &hit)) continue;
        if (feature != TAC_NO_FEATURE && hit.distance >= nearest->distance) continue;
        *nearest = (tac_ray_hit){hit.distance, axes_to_outer(axes, hit.normal)};
        feature = (uint32_t)i;
    }
    return feature;
}

TEST(a_ray_hits_the_nearest_child) {
    random_source source = {2};
    tac_geometry *heap = random_heap(&source);
    for (int round = 0; round < 2000; round++) {
        tac_local_ray ray = {.origin = dvec3_widen(random_vec3(&source, -8, 8)),
                             .length = round % 2 ? 4 : 1e8};
        ray.direction = dvec3_unit(dvec3_widen(random_vec3(&source, -1, 1)));
        tac_ray_hit hit = {0}, wanted = {0};
        uint32_t feature = TAC_NO_FEATURE;
        bool found = tac_compound_cast_ray(heap, &ray, &hit, &feature);
        assert_int_equal(feature, cast_at_each_child(&ray, &wanted));
        EXPECT(found == (feature != TAC_NO_FEATURE));
        EXPECT_NEAR(hit.distance, wanted.distance, 1e-4);
        EXPECT_VEC3(hit.normal, wanted.normal.x, wanted.normal.y, wanted.normal.z, 1e-3);
    }
    tac_geometry_release(heap);
}

TEST(on_the_seam_of_a_floor_of_the_most_tiles_a_ray_hits_the_lowest_number) {
    for (int i = 0; i < TAC_MAX_CHILDREN; i++) {
        int row = i / 256;
        children[i] = child_at(tac_shape_cuboid(0.5F, 0.5F, 0.5F), (float)(i % 256), 0, (float)row);
    }
    tac_geometry *tiles = compound_of(children, TAC_MAX_CHILDREN);
    EXPECT_NEAR(tiles->unit_mass.mass, TAC_MAX_CHILDREN, 0);
    for (uint32_t i = 0; i < 255; i++) {
        tac_ray_hit hit;
        uint32_t feature = 0;
        EXPECT(tac_compound_cast_ray(tiles, &(tac_local_ray){{i + 0.5, 3, i + 0.5}, {0, -1, 0}, 10}, &hit,
                                     &feature));
        assert_int_equal(feature, 257 * i);
        EXPECT_NEAR(hit.distance, 2.5, 0);
    }
    tac_geometry_release(tiles);
}

TEST(a_hull_is_hit_where_its_points_were_and_has_no_feature) {
    tac_geometry *hull = box_hull(vec3_splat(1), unturned, vec3(10, 0, 0));
    tac_ray_hit hit;
    uint32_t feature = 0;
    EXPECT(tac_compound_cast_ray(hull, &(tac_local_ray){{0, 0, 0}, {1, 0, 0}, 20}, &hit, &feature));
    EXPECT(feature == TAC_NO_FEATURE);
    EXPECT_NEAR(hit.distance, 9, 1e-9);
    EXPECT_VEC3(hit.normal, -1, 0, 0, 0);
    tac_geometry_release(hull);
}
