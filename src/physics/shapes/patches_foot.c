/* The foot is the lower end of the piece's core. The case is plain if the piece is over at most 2 × 2 cells
 * that all slope much alike, it stands steeply on them, its foot is over one face and clear of the others,
 * and none of those is nearer. That face then gives the only point, and the eight triangles are judged in
 * lanes without being made. */
#include "physics/shapes/patches_foot.h"

#include "physics/geometry/pairings.h"
#include "physics/shapes/heightfield_walk.h"
#include "physics/shapes/patches_survey.h"

/* The cosine of 15°: ground whose normals are within it of the face's cannot touch the piece above its foot.
 */
#define GENTLE 0.966F

/* The cosine of 35°: how far a capsule may lean from the face's normal, for the same to hold. */
#define STEEP 0.82F

/* In slops: how much nearer another triangle may seem, since its distance is only bounded. */
#define TOLERANCE 0.02F

/* Four triangles, as the foot finds them. */
typedef struct faces {
    tac_four normal_x, normal_y, normal_z;
    tac_four height;  /* of the foot, over each one's plane */
    tac_four outside; /* how far its shadow on that plane is from the triangle at least; negative within */
} faces;

/* `x`, `y` and `z` lead from each triangle's right angle to the foot. `way` is 1 for the cells' first
 * triangles and −1 for their second. The normals are those of a search, to the bit. */
TAC_ALWAYS_INLINE faces face_foot(const tac_heightfield *field, float way, tac_four fall_x, tac_four fall_z,
                                  tac_four x, tac_four y, tac_four z) {
    tac_four tilt_x = fall_x * (way * field->cells_per_metre_x) + 0;
    tac_four tilt_z = fall_z * (way * field->cells_per_metre_z) + 0;
    tac_four up = 1 / four_sqrt(tilt_x * tilt_x + tilt_z * tilt_z + 1);
    faces found = {.normal_x = tilt_x * up, .normal_y = up, .normal_z = tilt_z * up};
    found.height = (x * tilt_x + y + z * tilt_z) * up;
    tac_four along_x = (x - found.height * found.normal_x) * way,
             along_z = (z - found.height * found.normal_z) * way;
    tac_four past_diagonal =
        (along_x - field->geometry.view.cell_x) * field->diagonal_x + along_z * field->diagonal_z;
    found.outside = four_max(-four_min(along_x, along_z), past_diagonal);
    return found;
}

TAC_ALWAYS_INLINE void face_cells(const tac_heightfield *field, tac_cell first, tac_vec3 foot,
                                  faces halves[2]) {
    float cell_x = field->geometry.view.cell_x, cell_z = field->geometry.view.cell_z;
    tac_four_cells cells = heightfield_four_cells(field, first);
    tac_four x = (float)(foot.x - first.column * (double)cell_x) - (tac_four){0, 1, 0, 1} * cell_x;
    tac_four z = (float)(foot.z - first.row * (double)cell_z) - (tac_four){0, 0, 1, 1} * cell_z;
    halves[0] = face_foot(field, 1, cells.first - cells.along_x, cells.first - cells.along_z, x,
                          foot.y - cells.first, z);
    halves[1] = face_foot(field, -1, cells.opposite - cells.along_z, cells.opposite - cells.along_x,
                          x - cell_x, foot.y - cells.opposite, z - cell_z);
}

/* Of eight triangles, the cells' first ones have the lower four bits. */
static inline uint32_t both_halves(uint32_t first, uint32_t second) {
    return first | second << TAC_BVH_WIDTH;
}

static inline uint32_t triangles_in(tac_cell_span span) {
    uint32_t row = span.last.column > span.first.column ? 3 : 1;
    uint32_t cells = span.last.row > span.first.row ? row | row << 2 : row;
    return both_halves(cells, cells);
}

/* A bit for each triangle that slopes much as `normal` does, and is no nearer to the foot than `distance`. */
static inline uint32_t harmless(const faces *half, tac_vec3 normal, float distance) {
    tac_four likeness = half->normal_x * normal.x + half->normal_y * normal.y + half->normal_z * normal.z;
    tac_four squared = half->height * half->height + half->outside * half->outside;
    return four_at_most(four_splat(GENTLE), likeness) &
           four_at_most(four_splat(distance * distance), squared);
}

/* The one face under a foot. */
typedef struct footing {
    tac_vec3 normal;
    float height;
    uint32_t feature;
} footing;

/* A face that the foot misses by less than `reach` may still give a point, across a valley. */
static inline bool find_footing(const tac_heightfield *field, tac_cell_span span, tac_vec3 foot, float reach,
                                float tolerance, footing *found) {
    faces halves[2];
    face_cells(field, span.first, foot, halves);
    uint32_t present = triangles_in(span);
    tac_four margin = four_splat(reach);
    uint32_t under = present & both_halves(four_at_most(halves[0].outside, margin),
                                           four_at_most(halves[1].outside, margin));
    if (under == 0 || (under & (under - 1)) != 0) return false;

    uint32_t bit = (uint32_t)__builtin_ctz(under), second = bit / TAC_BVH_WIDTH, lane = bit % TAC_BVH_WIDTH;
    const faces *half = &halves[second];
    found->normal = vec3(half->normal_x[lane], half->normal_y[lane], half->normal_z[lane]);
    found->height = half->height[lane];
    found->feature =
        heightfield_first_feature(field, span.first.column + lane % 2, span.first.row + lane / 2) + second;
    float least = found->height - tolerance;
    uint32_t passed =
        both_halves(harmless(&halves[0], found->normal, least), harmless(&halves[1], found->normal, least));
    return half->outside[lane] <= 0 && least > 0 && (present & ~passed) == 0;
}

bool tac_patches_under_foot(tac_placed piece, const tac_geometry *geometry, const tac_frame *frame,
                            float reach, float horizon, tac_patch_set *set) {
    const tac_heightfield *field = (const tac_heightfield *)geometry;
    float radius = piece.convex->radius, half = piece.convex->half.y;
    tac_vec3 centre = frame_to_local(frame, piece.frame->origin);
    tac_vec3 arm = vec3_scale(axes_to_local(&frame->axes, piece.frame->axes.y), half);
    float rounding = TAC_FLOAT_ROUNDING * (vec3_largest(vec3_abs(centre)) + half + radius);
    float around = radius + horizon + rounding;
    tac_cell_span span;
    if (!heightfield_cells_under(field, (tac_stretch){centre.x, 0, fabsf(arm.x) + around},
                                 (tac_stretch){centre.z, 0, fabsf(arm.z) + around}, &span) ||
        span.last.column > span.first.column + 1 || span.last.row > span.first.row + 1) {
        return false;
    }

    uint32_t corner = arm.y < 0; /* named as in a survey */
    float to_foot = corner ? 1 : -1, tolerance = TOLERANCE * float_min(TAC_PATCH_SLOP, slop_of(piece.convex));
    footing face;
    if (!find_footing(field, span, vec3_add_scaled(centre, arm, to_foot), reach + rounding, tolerance,
                      &face) ||
        -to_foot * vec3_dot(arm, face.normal) < STEEP * half) {
        return false;
    }

    float separation = face.height - radius;
    set->separation = float_min(separation - tolerance, horizon);
    set->count = separation <= reach;
    set->features[0] = face.feature;
    tac_patch *patch = &set->patches[0];
    patch->normal = axes_to_outer(&frame->axes, vec3_negate(face.normal));
    patch->separation = separation;
    patch->count = 1;
    tac_vec3 foot = vec3_add_scaled(piece.frame->origin, piece.frame->axes.y, to_foot * half);
    patch->points[0] = (tac_patch_point){vec3_add_scaled(foot, patch->normal, 0.5F * (face.height + radius)),
                                         separation, corner};
    return true;
}
