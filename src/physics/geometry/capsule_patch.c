/* The patches of a capsule. It touches at its nearest point, unless it lies along a face, an edge or another
 * capsule: then it rests on both ends of the stretch that they share, or it would rock. */
#include "physics/geometry/face.h"
#include "physics/geometry/pairings.h"
#include "physics/geometry/round_gap.h"

/* The cosine, of about 6°, above which two directions count as one. */
#define ALIGNED 0.995

/* The sine, of about 12°, above which a capsule stands on its end and is not worth clipping. */
#define STEEP 0.2F

/* In slops: how much deeper than the ends the nearest point may be, and still be left out. */
#define ENDS_SUFFICE 0.1F

static bool aligned_either_way(tac_dvec3 u, tac_dvec3 v) {
    double along = dvec3_dot(u, v);
    return along * along > ALIGNED * ALIGNED * dvec3_length_squared(u) * dvec3_length_squared(v);
}

/* A capsule, or with no radius an edge. */
typedef struct rod {
    tac_segment core;
    double radius;
} rod;

static rod rod_of(tac_placed capsule) {
    return (rod){placed_segment(capsule), (double)capsule.convex->radius};
}

/* Improves a patch of the nearest point, if the rods lie side by side. */
static bool rest_on_rod(const rod *a, const rod *b, float slop, float reach, tac_patch *patch) {
    if (!aligned_either_way(a->core.arm, b->core.arm)) return false;
    double length_squared = dvec3_length_squared(a->core.arm), scale = 1 / length_squared;
    double middle = dvec3_dot(dvec3_sub(b->core.centre, a->core.centre), a->core.arm) * scale;
    double spread = fabs(dvec3_dot(b->core.arm, a->core.arm)) * scale;
    const double shared[2] = {double_clamp(middle - spread, -1, 1), double_clamp(middle + spread, -1, 1)};
    double stretch = shared[1] - shared[0];
    if (stretch * stretch * length_squared <= (double)(slop * slop)) return false;

    tac_dvec3 normal = dvec3_widen(patch->normal);
    tac_patch_point ends[2];
    for (int i = 0; i < 2; i++) {
        tac_dvec3 on_a = segment_point(&a->core, shared[i]);
        tac_dvec3 offset = dvec3_sub(segment_nearest_to(&b->core, on_a), on_a);
        double distance = dvec3_length(offset), separation = distance - a->radius - b->radius;
        if ((float)separation > reach || dvec3_dot(offset, normal) <= ALIGNED * distance) return false;
        tac_dvec3 midway = dvec3_add_scaled(on_a, offset, (a->radius + 0.5 * separation) / distance);
        ends[i] = (tac_patch_point){dvec3_narrow(midway), (float)separation, TAC_NAME_LOW_END + (uint32_t)i};
    }
    /* Rods that cross at a slight angle are nearest between the ends. */
    float least = float_min(ends[0].separation, ends[1].separation);
    if (least <= patch->separation + ENDS_SUFFICE * slop) patch->count = 0;
    patch->points[patch->count++] = ends[0];
    patch->points[patch->count++] = ends[1];
    return true;
}

void tac_patch_of_capsules(tac_placed a, tac_placed b, float reach, tac_patch *patch) {
    patch_from_gap(patch, tac_gap_round_to_round(a, b), reach);
    if (patch->count == 0) return;
    rod rod_a = rod_of(a), rod_b = rod_of(b);
    rest_on_rod(&rod_a, &rod_b, slop_between(a, b), reach, patch);
}

/* Narrows a stretch of the segment to the part that is over the face. False if there is none. */
static bool clip_to_face(const tac_segment *segment, const tac_face *face, double stretch[2]) {
    for (int side = 0; side < face->count; side++) {
        tac_dvec3 outward = face_side(face, side);
        double room = dvec3_dot(outward, dvec3_sub(face->corners[side].position, segment->centre));
        double rate = dvec3_dot(outward, segment->arm);
        bool low_out = rate * stretch[0] > room, high_out = rate * stretch[1] > room;
        if (low_out && high_out) return false;
        if (low_out || high_out) stretch[high_out] = room / rate;
    }
    return true;
}

/* Improves a patch of the nearest point, if the capsule lies on the face. */
static bool rest_on_face(const rod *capsule, const tac_face *face, float slop, float reach,
                         tac_patch *patch) {
    if (-dvec3_dot(face->normal, dvec3_widen(patch->normal)) <= ALIGNED) return false;
    double shared[2] = {-1, 1};
    if (!clip_to_face(&capsule->core, face, shared)) return false;

    tac_patch_point ends[2];
    for (int i = 0; i < 2; i++) {
        tac_dvec3 on_core = segment_point(&capsule->core, shared[i]);
        double separation = face_height(face, on_core) - capsule->radius;
        if ((float)separation > reach) return false;
        tac_dvec3 midway = dvec3_add_scaled(on_core, face->normal, -capsule->radius - 0.5 * separation);
        ends[i] = (tac_patch_point){dvec3_narrow(midway), (float)separation, TAC_NAME_LOW_END + (uint32_t)i};
    }
    if (float_min(ends[0].separation, ends[1].separation) > patch->separation + slop) return false;

    double lowest =
        face_height(face, capsule->core.centre) - fabs(dvec3_dot(face->normal, capsule->core.arm));
    patch_begin(patch, dvec3_narrow(dvec3_negate(face->normal)), (float)(lowest - capsule->radius));
    patch->points[patch->count++] = ends[0];
    patch->points[patch->count++] = ends[1];
    return true;
}

static bool may_lie_flat(tac_placed capsule, const tac_patch *patch) {
    return patch->count > 0 && fabsf(vec3_dot(capsule.frame->axes.y, patch->normal)) <= STEEP;
}

static void rest_on_face_or_rim(tac_placed capsule, const tac_face *face, float slop, float reach,
                                tac_patch *patch) {
    rod lying = rod_of(capsule);
    if (rest_on_face(&lying, face, slop, reach, patch)) return;
    for (int i = 0, previous = face->count - 1; i < face->count; previous = i++) {
        rod edge = {segment_between(face->corners[previous].position, face->corners[i].position), 0};
        if (rest_on_rod(&lying, &edge, slop, reach, patch)) return;
    }
}

/* The usual case: the whole core is straight above one face, or far above its plane. */
static inline bool press_on_one_face(tac_placed capsule, tac_placed cuboid, float reach, tac_patch *patch) {
    const tac_axes *axes = &cuboid.frame->axes;
    tac_vec3 arm = vec3_scale(capsule.frame->axes.y, capsule.convex->half.y);
    tac_vec3 centre = frame_to_local(cuboid.frame, capsule.frame->origin);
    tac_vec3 local_arm = axes_to_local(axes, arm);
    tac_vec3 beyond = vec3_sub(vec3_abs(centre), cuboid.convex->half);
    tac_vec3 lowest = vec3_sub(beyond, vec3_abs(local_arm)), highest = vec3_add(beyond, vec3_abs(local_arm));
    int up = vec3_largest_axis(lowest);
    float clearance = vec3_component(lowest, up), radius = capsule.convex->radius;
    if (clearance <= 0) return false;

    float down = -float_sign(vec3_component(centre, up));
    tac_vec3 normal = vec3_scale(up == 0 ? axes->x : up == 1 ? axes->y : axes->z, down);
    patch_begin(patch, normal, clearance - radius);
    if (patch->separation > reach) return true;
    if ((highest.x > 0) + (highest.y > 0) + (highest.z > 0) > 1) return false;

    float drop = down * vec3_component(local_arm, up);
    for (int i = 0; i < 2; i++) {
        float end = i == 0 ? -1.0F : 1.0F;
        float separation = vec3_component(beyond, up) - end * drop - radius;
        if (separation > reach) continue;
        tac_vec3 on_core = vec3_add_scaled(capsule.frame->origin, arm, end);
        patch->points[patch->count++] =
            (tac_patch_point){vec3_add_scaled(on_core, normal, radius + 0.5F * separation), separation,
                              TAC_NAME_LOW_END + (uint32_t)i};
    }
    return true;
}

void tac_patch_of_capsule_and_cuboid(tac_placed capsule, tac_placed cuboid, float reach, tac_patch *patch) {
    if (press_on_one_face(capsule, cuboid, reach, patch)) return;
    patch_from_gap(patch, tac_gap_or_depth_between(capsule, cuboid), reach);
    if (!may_lie_flat(capsule, patch)) return;
    tac_face face;
    tac_cuboid_get_face(cuboid, vec3_negate(patch->normal), TAC_OWNER_B, &face);
    rest_on_face_or_rim(capsule, &face, slop_between(capsule, cuboid), reach, patch);
}

void tac_patch_of_capsule_and_polytope(tac_placed capsule, tac_placed b, float reach, tac_patch *patch) {
    patch_from_gap(patch, tac_gap_or_depth_between(capsule, b), reach);
    if (!may_lie_flat(capsule, patch)) return;
    tac_polytope_storage storage;
    tac_polytope polytope = tac_polytope_of(b, &storage);
    int nearest = tac_polytope_face_towards(&polytope, dvec3_widen(vec3_negate(patch->normal)));
    tac_face face;
    tac_polytope_get_face(&polytope, nearest, TAC_OWNER_B, &face);
    rest_on_face_or_rim(capsule, &face, slop_between(capsule, b), reach, patch);
}
