#include "physics/shells/touching.h"

#include <float.h>

#include "physics/geometry/witness.h"
#include "physics/shells/piece_pairs.h"
#include "physics/shells/pressing.h"

/* How far beyond a touch, in metres, a geometry's pieces are looked at. A pair that has none so near is not
 * tested again until it has travelled that far. */
static const float LOOK_AHEAD = 0.05F;

/* What is known before any piece has been looked at: those that will not be are farther than this. */
static tac_touch farther_than(const tac_surface surfaces[2], float margin) {
    return (tac_touch){.gap.distance = surfaces[0].geometry || surfaces[1].geometry ? margin : FLT_MAX};
}

/* Pieces within this gap, in metres, of a touch are touched at the same moment. */
static const float SAME_TOUCH = 1e-4F;

/* The cosine of 5°. A normal this near a patch's is a true one, and more exact than the patch's. */
static const float SAME_NORMAL = 0.996F;

typedef struct seam_search {
    tac_vec3 normal; /* as the pieces gave it */
    float deepest;   /* a patch that is deeper is some other touch */
    float best_cosine;
    tac_touch best;
} seam_search;

static bool take_if_more_alike(void *context, const tac_patch *patch, const tac_piece_label labels[2]) {
    seam_search *search = context;
    float cosine = vec3_dot(patch->normal, search->normal);
    for (int i = 0; i < patch->count; i++) {
        if (patch->points[i].separation < search->deepest) return true;
    }
    if (cosine <= search->best_cosine) return true;
    search->best_cosine = cosine;
    search->best.gap.normal = patch->normal;
    search->best.labels[0] = labels[0];
    search->best.labels[1] = labels[1];
    return true;
}

/* One triangle or child alone may have been met at an edge that its neighbour covers. Patches know the seams,
 * so a normal that none of them has gives way to the most alike. */
static void smooth_over_seams(const tac_meeting *meeting, tac_gate *gate, float deepest, float within,
                              tac_touch *touch) {
    seam_search search = {touch->gap.normal, deepest, -FLT_MAX, *touch};
    tac_gap apart;
    tac_meeting_press(meeting, gate, within + SAME_TOUCH, take_if_more_alike, &search, &apart);
    if (search.best_cosine < SAME_NORMAL) *touch = search.best;
}

static bool has_seams(const tac_surface *surfaces) {
    const tac_geometry *geometry = surfaces[tac_searched_side(surfaces)].geometry;
    return geometry && geometry->type != TAC_SHAPE_HULL;
}

typedef struct standing_search {
    const tac_meeting *meeting;
    const tac_inquiry *inquiry;
    float enough;
    tac_touch nearest;
} standing_search;

static tac_gap probe_pieces(const tac_inquiry *inquiry, tac_placed a, tac_placed b, float enough) {
    tac_gap gap;
    if (inquiry->expects_overlap && tac_witness_overlap(a, b, &gap)) return gap;
    gap = tac_gate_measure(inquiry->gate, a, b, enough, inquiry->hint);
    return gap.buried && inquiry->describes ? tac_depth_of_gap(a, b, &gap) : gap;
}

/* With no inquiry it measures, and never has enough. */
static float look_at_pair(void *context, const tac_piece_pair *pair) {
    standing_search *search = context;
    tac_frame frame_a = piece_pair_frame(pair, 0, search->meeting->frames);
    tac_frame frame_b = piece_pair_frame(pair, 1, search->meeting->frames);
    tac_placed a = {pair->convexes[0], &frame_a}, b = {pair->convexes[1], &frame_b};
    tac_gap gap = search->inquiry ? probe_pieces(search->inquiry, a, b, search->enough)
                                  : tac_gap_or_depth_between(a, b);
    if (gap.distance < search->nearest.gap.distance)
        search->nearest = (tac_touch){gap, {pair->labels[0], pair->labels[1]}};
    return gap.distance <= search->enough ? -1 : 1;
}

tac_touch tac_meeting_probe(const tac_meeting *meeting, const tac_inquiry *inquiry, float enough) {
    const tac_surface *surfaces = meeting->surfaces;
    if (surfaces_are_convex(surfaces)) {
        return (tac_touch){
            probe_pieces(inquiry, meeting_piece(meeting, 0, 0), meeting_piece(meeting, 1, 0), enough),
            {surface_label(&surfaces[0], 0), surface_label(&surfaces[1], 0)}};
    }
    standing_search search = {meeting, inquiry, enough, farther_than(surfaces, enough + LOOK_AHEAD)};
    tac_piece_pairs_near(meeting, enough + LOOK_AHEAD, look_at_pair, &search);
    if (inquiry->describes && search.nearest.gap.distance <= enough && has_seams(surfaces)) {
        smooth_over_seams(meeting, inquiry->gate, -FLT_MAX, enough, &search.nearest);
    }
    return search.nearest;
}

tac_touch tac_meeting_measure(const tac_meeting *meeting) {
    standing_search search = {meeting, NULL, -FLT_MAX, {.gap.distance = FLT_MAX}};
    bool sees_all = !meeting->surfaces[0].geometry && !meeting->surfaces[1].geometry;
    /* The search widens until it finds something, and then to that distance, within which the nearest must
     * be. */
    float margin = LOOK_AHEAD;
    for (;;) {
        tac_piece_pairs_near(meeting, margin, look_at_pair, &search);
        float found = search.nearest.gap.distance;
        if (sees_all || found <= margin) return search.nearest;
        margin = float_min(found, 2 * margin);
    }
}

bool tac_meeting_touches_shell(const tac_meeting *meeting, int side, tac_gate *gate, float enough) {
    if (meeting->surfaces[side].shell_count == 0) return false;
    tac_meeting shell_only = *meeting;
    shell_only.surfaces[side].count = shell_only.surfaces[side].shell_count;
    return tac_meeting_probe(&shell_only, &(tac_inquiry){.gate = gate}, enough).gap.distance <= enough;
}

typedef struct moving_search {
    const tac_path *paths;
    const tac_inquiry *inquiry;
    tac_swept_touch first;
} moving_search;

static tac_gap depth_at(const tac_sweep *sweep, const tac_sweep_result *buried) {
    float time = buried->time;
    tac_frame frame_a = tac_path_frame(sweep->path_a, time), frame_b = tac_path_frame(sweep->path_b, time);
    return tac_depth_of_gap((tac_placed){sweep->a, &frame_a}, (tac_placed){sweep->b, &frame_b}, &buried->gap);
}

static float sweep_pair(void *context, const tac_piece_pair *pair) {
    moving_search *search = context;
    const tac_inquiry *inquiry = search->inquiry;
    tac_swept_touch *first = &search->first;
    tac_path storage[2];
    tac_sweep sweep = {.a = pair->convexes[0],
                       .b = pair->convexes[1],
                       .path_a = piece_pair_path(pair, 0, search->paths, &storage[0]),
                       .path_b = piece_pair_path(pair, 1, search->paths, &storage[1]),
                       .tolerance = inquiry->tolerance,
                       .until = first->time,
                       .hint = inquiry->hint,
                       .gauge = tac_gate_measure,
                       .context = inquiry->gate};
    if (inquiry->fronts_only && tac_piece_pair_starts_behind(pair, sweep.path_a, sweep.path_b))
        return first->time;

    inquiry->gate->sweeps++;
    tac_sweep_result result = tac_sweep_first_touch(&sweep);
    bool earlier = result.touched && (!first->touched || result.time < first->time);
    if (earlier && result.gap.buried && inquiry->describes) result.gap = depth_at(&sweep, &result);
    if (earlier || (!first->touched && result.gap.distance < first->touch.gap.distance)) {
        *first = (tac_swept_touch){
            earlier, earlier ? result.time : first->time, {result.gap, {pair->labels[0], pair->labels[1]}}};
    }
    return first->touched && first->time == 0 ? -1 : first->time;
}

tac_swept_touch tac_surfaces_sweep(const tac_surface surfaces[2], const tac_path paths[2],
                                   const tac_inquiry *inquiry) {
    moving_search search = {
        paths, inquiry, {.time = inquiry->until, .touch = farther_than(surfaces, LOOK_AHEAD)}};
    tac_piece_pairs_along(surfaces, paths, LOOK_AHEAD, sweep_pair, &search);
    if (inquiry->describes && search.first.touched && has_seams(surfaces)) {
        float time = search.first.time;
        tac_meeting then = {{surfaces[0], surfaces[1]},
                            {tac_path_frame(&paths[0], time), tac_path_frame(&paths[1], time)},
                            true};
        smooth_over_seams(&then, inquiry->gate, -2 * inquiry->tolerance - SAME_TOUCH, 0, &search.first.touch);
    }
    return search.first;
}
