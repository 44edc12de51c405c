/* Builds the polygon of a face, and clips one to the sides of another. */
#include "physics/geometry/face.h"

#include "physics/geometry/reduce.h"

/* In slops: how far two edges may miss each other sideways, and still count as crossing. */
#define EDGE_MISS 1e-4

static inline void name_corners(tac_face *face, const uint8_t *ring, int count, tac_owner owner) {
    for (int i = 0; i < count; i++) {
        face->corners[i].name = name_of_corner(owner, ring[i]);
        face->corners[i].edge = edge_label(owner, ring[i], ring[i + 1 < count ? i + 1 : 0]);
    }
    face->count = count;
}

void tac_polytope_get_face(const tac_polytope *polytope, int index, tac_owner owner, tac_face *face) {
    const tac_polytope_face *ring = &polytope->topology->faces[index];
    face->normal = polytope->normals[index];
    face->offset = dvec3_dot(face->normal, polytope->corners[ring->corners[0]]);
    for (int i = 0; i < ring->count; i++) face->corners[i].position = polytope->corners[ring->corners[i]];
    name_corners(face, ring->corners, ring->count, owner);
}

void tac_cuboid_get_face(tac_placed cuboid, tac_vec3 direction, tac_owner owner, tac_face *face) {
    const tac_frame *frame = cuboid.frame;
    const tac_vec3 axes[3] = {frame->axes.x, frame->axes.y, frame->axes.z};
    const float half[3] = {cuboid.convex->half.x, cuboid.convex->half.y, cuboid.convex->half.z};
    tac_vec3 local = axes_to_local(&frame->axes, direction);
    int up = vec3_largest_axis(vec3_abs(local));
    bool positive = vec3_component(local, up) > 0;
    int u = (up + (positive ? 1 : 2)) % 3, v = 3 - up - u;

    face->normal = dvec3_scale(dvec3_widen(axes[up]), positive ? 1 : -1);
    tac_dvec3 centre = dvec3_add_scaled(dvec3_widen(frame->origin), face->normal, (double)half[up]);
    face->offset = dvec3_dot(face->normal, centre);
    tac_dvec3 arm_u = dvec3_scale(dvec3_widen(axes[u]), (double)half[u]);
    tac_dvec3 arm_v = dvec3_scale(dvec3_widen(axes[v]), (double)half[v]);
    tac_dvec3 back = dvec3_sub(centre, arm_v), front = dvec3_add(centre, arm_v);
    face->corners[0].position = dvec3_sub(back, arm_u);
    face->corners[1].position = dvec3_add(back, arm_u);
    face->corners[2].position = dvec3_add(front, arm_u);
    face->corners[3].position = dvec3_sub(front, arm_u);

    int first = positive ? 1 << up : 0;
    const uint8_t ring[4] = {(uint8_t)first, (uint8_t)(first | 1 << u), (uint8_t)(first | 1 << u | 1 << v),
                             (uint8_t)(first | 1 << v)};
    name_corners(face, ring, 4, owner);
}

/* One side of the reference face, cutting a polygon. */
typedef struct cut {
    const tac_face *reference, *polygon;
    int side;
    double slop_squared;
    double beyond[TAC_FACE_CORNERS]; /* how far each corner is past the side, in proportion */
} cut;

/* False if no corner is past the side. */
static inline bool measure_cut(cut *knife) {
    tac_dvec3 outward = face_side(knife->reference, knife->side);
    double offset = dvec3_dot(outward, knife->reference->corners[knife->side].position);
    double most = 0;
    for (int i = 0; i < knife->polygon->count; i++) {
        double beyond = dvec3_dot(outward, knife->polygon->corners[i].position) - offset;
        knife->beyond[i] = beyond;
        most = beyond > most ? beyond : most;
    }
    return most > 0;
}

/* An edge that an earlier cut left along a neighbouring side meets this side at the reference's corner. */
static inline uint32_t name_of_crossing(const cut *knife, uint32_t edge) {
    const tac_face_corner *corners = knife->reference->corners;
    int side = knife->side;
    if (side > 0 && edge == corners[side - 1].edge) return corners[side].name;
    if (side == knife->reference->count - 1 && edge == corners[0].edge) return corners[0].name;
    return name_of_edges(edge, corners[side].edge);
}

/* Replaces a corner that is past the side by the points where its edges come back, and returns how many.
 *
 * If one of those is within the slop, the corner just slides there and keeps its name. Stacked boxes have
 * corners right on the sides, which would otherwise be renamed by every tremor. */
static inline int cut_corner(const cut *knife, int index, tac_face_corner *kept) {
    const tac_face *polygon = knife->polygon;
    const tac_face_corner *corner = &polygon->corners[index];
    const int neighbours[2] = {(index > 0 ? index : polygon->count) - 1,
                               index + 1 < polygon->count ? index + 1 : 0};
    double shortest = knife->slop_squared;
    int count = 0, slid = -1;
    for (int leaving = 0; leaving < 2; leaving++) {
        int neighbour = neighbours[leaving];
        if (knife->beyond[neighbour] > 0) continue;
        double share = knife->beyond[index] / (knife->beyond[index] - knife->beyond[neighbour]);
        tac_dvec3 slide =
            dvec3_scale(dvec3_sub(polygon->corners[neighbour].position, corner->position), share);
        if (dvec3_length_squared(slide) < shortest) {
            shortest = dvec3_length_squared(slide);
            slid = count;
        }
        uint32_t edge = leaving ? corner->edge : polygon->corners[neighbour].edge;
        kept[count++] = (tac_face_corner){dvec3_add(corner->position, slide), name_of_crossing(knife, edge),
                                          leaving ? edge : knife->reference->corners[knife->side].edge};
    }
    if (slid < 0) return count;
    kept[0] = (tac_face_corner){kept[slid].position, corner->name, corner->edge};
    return 1;
}

static inline void apply_cut(const cut *knife, tac_face *rest) {
    int count = 0;
    for (int i = 0; i < knife->polygon->count && count + 2 <= TAC_FACE_CORNERS; i++) {
        if (knife->beyond[i] > 0) {
            count += cut_corner(knife, i, &rest->corners[count]);
        } else {
            rest->corners[count++] = knife->polygon->corners[i];
        }
    }
    rest->count = count;
}

void tac_press_faces(const tac_face *reference, tac_face *incident, float slop, float reach,
                     tac_patch *patch) {
    tac_face other;
    tac_face *polygon = incident, *spare = &other;
    cut knife;
    knife.reference = reference;
    knife.slop_squared = (double)(slop * slop);
    for (knife.side = 0; knife.side < reference->count; knife.side++) {
        knife.polygon = polygon;
        if (!measure_cut(&knife)) continue;
        tac_face *rest = spare;
        apply_cut(&knife, rest);
        spare = polygon;
        polygon = rest;
    }

    tac_patch_point candidates[TAC_FACE_CORNERS];
    tac_patch_point *points = polygon->count <= TAC_PATCH_POINTS ? patch->points : candidates;
    int count = 0;
    for (int i = 0; i < polygon->count; i++) {
        const tac_face_corner *corner = &polygon->corners[i];
        double height = face_height(reference, corner->position);
        if ((float)height > reach) continue;
        tac_dvec3 midway = dvec3_add_scaled(corner->position, reference->normal, -0.5 * height);
        points[count++] = (tac_patch_point){dvec3_narrow(midway), (float)height, corner->name};
    }
    patch->count = count;
    if (points == candidates) tac_reduce_points(candidates, count, slop, patch);
}

bool tac_press_edges(const tac_segment *a, const tac_segment *b, const tac_axis *axis, uint32_t name,
                     float slop, tac_patch *patch) {
    tac_nearest nearest = segments_nearest(a, b);
    tac_dvec3 miss = dvec3_cross(dvec3_sub(nearest.on_b, nearest.on_a), axis->normal);
    double allowed = EDGE_MISS * (double)slop;
    if (dvec3_length_squared(miss) > allowed * allowed) return false;

    tac_dvec3 midway = dvec3_scale(dvec3_add(nearest.on_a, nearest.on_b), 0.5);
    patch->normal = dvec3_narrow(axis->normal);
    patch->separation = (float)axis->separation;
    patch->count = 1;
    patch->points[0] = (tac_patch_point){dvec3_narrow(midway), patch->separation, name};
    return true;
}
