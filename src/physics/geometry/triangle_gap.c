/* Gaps in closed form, from a ball or a capsule to either side of a triangle. They are worked out in the
 * triangle's axes, in doubles, and the points are then measured from the round piece. */
#include "physics/geometry/triangle_gap.h"

#include "physics/geometry/core.h"

typedef struct plate {
    tac_dvec3 corners[3];
    tac_dvec3 normal;
    tac_dvec3 outward[3]; /* from the edge that starts at each corner, in the plane; not unit vectors */
} plate;

static inline plate plate_of(const tac_triangle *triangle) {
    tac_dvec3 a = dvec3_widen(triangle->corners[0]), b = dvec3_widen(triangle->corners[1]);
    tac_dvec3 c = dvec3_widen(triangle->corners[2]);
    tac_dvec3 ab = dvec3_sub(b, a), bc = dvec3_sub(c, b), ca = dvec3_sub(a, c);
    tac_dvec3 area = triangle_area(triangle);
    return (plate){
        {a, b, c}, dvec3_unit(area), {dvec3_cross(ab, area), dvec3_cross(bc, area), dvec3_cross(ca, area)}};
}

static inline double height_of(const plate *flat, tac_dvec3 point) {
    return dvec3_dot(flat->normal, dvec3_sub(point, flat->corners[0]));
}

/* A bit for each edge that the point is on or beyond. Zero if it is over the face. */
static inline unsigned edges_passed(const plate *flat, tac_dvec3 point) {
    unsigned passed = 0;
    for (unsigned i = 0; i < 3; i++) {
        passed |= (unsigned)(dvec3_dot(flat->outward[i], dvec3_sub(point, flat->corners[i])) >= 0) << i;
    }
    return passed;
}

/* The nearest points of a core and of those edges whose bits are set, of which there is at least one. */
static inline tac_nearest nearest_on_rim(const plate *flat, const tac_segment *core, unsigned edges) {
    tac_nearest best = {core->centre, flat->corners[0]};
    double least = (double)INFINITY;
    for (unsigned i = 0; i < 3; i++) {
        if (!(edges >> i & 1)) continue;
        tac_segment edge = segment_between(flat->corners[i], flat->corners[i < 2 ? i + 1 : 0]);
        tac_nearest nearest = segments_nearest(core, &edge);
        double squared = dvec3_length_squared(dvec3_sub(nearest.on_b, nearest.on_a));
        if (squared >= least) continue;
        least = squared;
        best = nearest;
    }
    return best;
}

/* Where the core's nearest point is, from its centre, and the way from there to the triangle. */
typedef struct approach {
    tac_dvec3 from, normal;
    double distance;
} approach;

static inline approach approach_to_face(const plate *flat, tac_dvec3 from, double height) {
    return (approach){from, dvec3_scale(flat->normal, height < 0 ? 1 : -1), fabs(height)};
}

/* A core that is nearer than `touch` has no way of its own to the rim, and is given the face's. */
static inline approach approach_to_rim(const plate *flat, const tac_segment *core, unsigned edges,
                                       double touch) {
    tac_nearest nearest = nearest_on_rim(flat, core, edges);
    tac_dvec3 from = dvec3_sub(nearest.on_a, core->centre), offset = dvec3_sub(nearest.on_b, nearest.on_a);
    double distance = dvec3_length(offset);
    if (distance <= touch) return approach_to_face(flat, from, 0);
    return (approach){from, dvec3_scale(offset, 1 / distance), distance};
}

static inline tac_gap gap_of_approach(tac_placed round, tac_placed triangle, approach way) {
    const tac_axes *axes = &triangle.frame->axes;
    tac_dvec3 normal = dvec3_to_outer(axes, way.normal);
    tac_dvec3 on_core = dvec3_add(dvec3_widen(round.frame->origin), dvec3_to_outer(axes, way.from));
    tac_nearest cores = {on_core, dvec3_add_scaled(on_core, normal, way.distance)};
    return gap_around_cores(round, triangle, cores, normal, way.distance);
}

static inline tac_dvec3 centre_seen_from(tac_placed round, tac_placed triangle) {
    return dvec3_to_local(&triangle.frame->axes,
                          dvec3_sub(dvec3_widen(round.frame->origin), dvec3_widen(triangle.frame->origin)));
}

static inline double touch_between(tac_placed round, tac_placed triangle) {
    return TAC_CORES_TOUCH * (convex_size(round.convex) + convex_size(triangle.convex));
}

tac_gap tac_gap_ball_to_triangle(tac_placed ball, tac_placed triangle) {
    plate flat = plate_of(triangle.convex->triangle);
    tac_segment core = {.centre = centre_seen_from(ball, triangle)};
    unsigned edges = edges_passed(&flat, core.centre);
    approach way = edges ? approach_to_rim(&flat, &core, edges, touch_between(ball, triangle))
                         : approach_to_face(&flat, core.arm, height_of(&flat, core.centre));
    return gap_of_approach(ball, triangle, way);
}

tac_gap tac_gap_capsule_to_triangle(tac_placed capsule, tac_placed triangle) {
    plate flat = plate_of(triangle.convex->triangle);
    tac_segment core = {centre_seen_from(capsule, triangle),
                        dvec3_to_local(&triangle.frame->axes, placed_segment(capsule).arm)};
    double height = height_of(&flat, core.centre), rise = dvec3_dot(flat.normal, core.arm);

    /* The place on the core that is nearest to the plane. Unless it is over the face, the rim is nearest. */
    bool pierces = fabs(height) < fabs(rise);
    double lowest = pierces ? -height / rise : height * rise > 0 ? -1 : 1;
    unsigned edges = edges_passed(&flat, segment_point(&core, lowest));
    double touch = touch_between(capsule, triangle);
    approach way;
    if (edges) {
        edges |= edges_passed(&flat, segment_point(&core, -lowest));
        way = approach_to_rim(&flat, &core, pierces ? 7 : edges, touch);
    } else {
        way = approach_to_face(&flat, dvec3_scale(core.arm, lowest), pierces ? 0 : height + lowest * rise);
    }
    return way.distance > touch ? gap_of_approach(capsule, triangle, way) : gap_buried(capsule, triangle);
}
