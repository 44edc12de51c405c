/* A ball or a capsule against one triangle, in the order of cost: its plane, its sides, its face, its open
 * edges. What is left for the full test is a core that goes through it, and a capsule that lies along an
 * edge. */
#include "physics/geometry/pairings.h"
#include "physics/shapes/patches_triangle.h"

/* The cosine, of about 6°, above which a capsule lies along an edge. */
#define ALIGNED 0.995

/* The share of a capsule's core that counts as its flank, and not as an end. */
#define FLANK 0.99

/* The cosine, of about 10°, above which a valley is shallow. */
#define SHALLOW 0.985F

/* One end of the core, as the triangle sees it. */
typedef struct end {
    tac_four beyond; /* how far it is past each edge */
    float height;
    int corner;
} end;

/* The two faces of a shallow valley overlap by less than a contact travels while it is reused. So each
 * reaches on under the other, or a ball would run past the bottom, be lifted out, and gain speed with every
 * crossing. */
static bool is_across_valley(const tac_survey *survey, const tac_facet *facet, const end *tip) {
    for (int edge = 0; edge < 3; edge++) {
        if (tip->beyond[edge] <= facet_margin(facet, tip->height)) continue;
        const tac_triangle *triangle = &facet->part->triangle;
        tac_vec3 neighbour = triangle->neighbours[edge];
        bool concave = vec3_dot(facet_side(facet, edge), neighbour) < -TAC_FLAT_BEND;
        if (tip->beyond[edge] > survey->reach || !concave || vec3_dot(neighbour, triangle->normal) < SHALLOW)
            return false;
    }
    return true;
}

/* False unless the end is over the face. */
static inline bool press_end(tac_survey *survey, const tac_facet *facet, const end *tip) {
    if (tip->height <= 0) return false;
    float beyond = most_of_edges(tip->beyond), separation = tip->height - survey->convex->radius;
    bool over = beyond <= facet_margin(facet, tip->height);
    if (separation > survey->reach) return over;
    if (!over && (beyond > survey->reach || !is_across_valley(survey, facet, tip))) return false;
    survey->depth = float_max(survey->depth, -separation);
    tac_finding finding =
        survey_corner(survey, tip->corner, facet->part->triangle.normal, tip->height, facet->part->feature);
    tac_clusters_add(&survey->clusters, &finding);
    return over;
}

/* `height` is between those of the ends, which differ. */
static inline tac_four beyond_at_height(const end *low, const end *high, float height) {
    return low->beyond +
           (high->beyond - low->beyond) * ((height - low->height) / (high->height - low->height));
}

static inline bool goes_through(const tac_facet *facet, const end *low, const end *high) {
    if (low->height > 0) return false;
    return most_of_edges(low->height < 0 ? beyond_at_height(low, high, 0) : low->beyond) <= facet->rounding;
}

/* False if it takes the full test. */
static bool press_edge(tac_survey *survey, const tac_facet *facet, int edge) {
    tac_segment core = {.arm = dvec3_widen(survey->arms[1])};
    tac_segment rod = segment_between(dvec3_widen(facet_corner(survey, facet, edge)),
                                      dvec3_widen(facet_corner(survey, facet, next_corner(edge))));
    tac_nearest nearest = segments_nearest(&core, &rod);
    tac_vec3 offset = dvec3_narrow(dvec3_sub(nearest.on_b, nearest.on_a));
    float distance = vec3_length(offset), radius = survey->convex->radius;
    if (distance - radius > survey->reach) return true;

    double along = dvec3_dot(core.arm, rod.arm), length_squared = dvec3_length_squared(core.arm);
    bool aligned = along * along > ALIGNED * ALIGNED * length_squared * dvec3_length_squared(rod.arm);
    if (aligned || distance <= facet->rounding) return false;

    tac_patch patch;
    patch_begin(&patch, vec3_scale(offset, 1 / distance), distance - radius);
    tac_vec3 on_core = vec3_add(survey->frame.origin, dvec3_narrow(nearest.on_a));
    patch.points[patch.count++] = (tac_patch_point){
        vec3_add_scaled(on_core, patch.normal, 0.5F * (distance + radius)), patch.separation, (uint32_t)edge};

    /* A capsule that lies across two edges needs both, though it tilts a little towards one. */
    bool on_flank = dvec3_length_squared(nearest.on_a) < FLANK * FLANK * length_squared;
    if (!on_flank) {
        /* The nearest point of an edge need not be the nearest of the triangle. */
        tac_vec3 inward =
            vec3_sub(facet_corner(survey, facet, next_corner(next_corner(edge))), dvec3_narrow(nearest.on_b));
        if (vec3_dot(inward, patch.normal) < -facet->rounding) return true;
    }
    if (!tac_facet_judge(survey, facet, &patch, on_flank ? TAC_LIKE_NORMALS : TAC_SAME_NORMALS)) {
        tac_survey_doubt(survey, &patch, facet->part->feature);
    }
    return true;
}

/* False if it takes the full test. */
static inline bool press(tac_survey *survey, const tac_facet *facet, const end *low, const end *high) {
    if (goes_through(facet, low, high)) return false;
    bool low_is_over = press_end(survey, facet, low);
    /* A ball has one end. */
    bool high_is_over = survey->corner_count == 1 ? low_is_over : press_end(survey, facet, high);
    if (low_is_over && high_is_over) return true;
    tac_four beyond = four_max(low->beyond, high->beyond);
    for (int edge = 0; edge < 3; edge++) {
        if (beyond[edge] <= 0 || !facet_is_open(facet, edge)) continue;
        if (!press_edge(survey, facet, edge)) return false;
    }
    return true;
}

float tac_survey_triangle_with_round(void *context, const tac_piece *part) {
    tac_survey *survey = context;
    float radius = survey->convex->radius, farthest = radius + survey->horizon;
    float height = height_above(survey, part), rise = vec3_dot(survey->arms[1], part->triangle.normal);
    float clear = float_max(fabsf(height) - fabsf(rise), 0);
    if (clear >= farthest) return 1;

    tac_facet facet;
    facet_begin(&facet, survey, part);
    int lower = rise < 0;
    end low = {facet_beyond(survey, &facet, lower), height - fabsf(rise), lower};
    end high = {facet_beyond(survey, &facet, 1 - lower), height + fabsf(rise), 1 - lower};
    if (high.height > farthest) {
        /* The rest cannot touch, and on a slope it leans over triangles far from the foot. */
        high = (end){beyond_at_height(&low, &high, farthest), farthest, high.corner};
    }
    float aside = float_max(most_of_edges(four_min(low.beyond, high.beyond)), 0);
    float apart = sqrtf(clear * clear + aside * aside) - radius;

    bool done = apart > survey->reach || (height >= 0 && press(survey, &facet, &low, &high));
    if (!done) return tac_survey_triangle(survey, part);
    survey_bound(survey, apart);
    return 1;
}
