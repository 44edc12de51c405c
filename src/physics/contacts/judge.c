#include "physics/contacts/judge.h"

#include <float.h>

#include "physics/contacts/findings.h"
#include "physics/contacts/impacts.h"
#include "physics/contacts/renewal.h"
#include "physics/contacts/starts.h"
#include "physics/shells/pressing.h"

/* A manifold is reused until its bodies have drifted by this part of the thinner one's least half extent, or
 * by the reach of its points. Between two balls, that turns the true normal by about a degree. */
static const float REUSE_PART = 0.04F;

/* In metres. The separations of a sliding manifold are sums, and gather rounding. */
static const float LONGEST_SLIDE = 2;

/* How much travel, in metres, a swept touch may be late by. The contract allows 1 cm. */
static const float SWEEP_TOLERANCE = 0.004F;

/* What is known of the gap between two surfaces. */
typedef struct gap_bounds {
    float lower, upper;
    tac_vec3 normal;             /* along which they are `lower` apart, if both are convex */
    const tac_manifold *nearest; /* of those just renewed, if there are any */
} gap_bounds;

static const gap_bounds NOTHING_KNOWN = {-FLT_MAX, FLT_MAX, {0, 0, 0}, NULL};

/* `may_start` says that what is found may have to be described. */
static tac_inquiry inquiry_about(const tac_hearing *hearing, const tac_pair *pair, bool may_start) {
    return (tac_inquiry){.gate = &hearing->desk->gate,
                         .hint = pair->manifold == TAC_NONE ? pair->axis : vec3_splat(0),
                         .describes = may_start,
                         .expects_overlap = pair->touching && !pair->pushes,
                         .tolerance = SWEEP_TOLERANCE,
                         .until = 1};
}

/* However slowly it goes, a body that is being pressed into a static solid needs a sweep to keep it from
 * going through. */
static bool note_sinking(tac_desk *desk, tac_pair *pair, float separation) {
    const tac_physics *physics = desk->physics;
    const tac_body *body = body_at(physics, pair->slots[0]);
    pair->sunk = separation < -body_thickness(body) / 4 && body_is_static(body_at(physics, pair->slots[1]));
    return !pair->sunk || desk_note(desk, TAC_FOUND_SINKING, pair_index(physics, pair), 0);
}

/* To a body that is well within one face of a static cuboid, that face is an endless plane, and sliding
 * changes nothing about their patch. This spares a walker its test with the floor in nearly every step. */
static void find_room_to_slide(tac_renewal *renewal, const tac_meeting *meeting) {
    const tac_convex *slider = &meeting->surfaces[0].pieces[0], *floor = &meeting->surfaces[1].pieces[0];
    if (!surfaces_are_convex(meeting->surfaces) || floor->kind != TAC_CONVEX_CUBOID ||
        !body_is_static(body_at(renewal->desk->physics, renewal->pair->slots[1]))) {
        return;
    }
    tac_vec3 centre = frame_to_local(&meeting->frames[1], meeting->frames[0].origin);
    tac_vec3 beyond = vec3_sub(vec3_abs(centre), floor->half);
    int up = vec3_largest_axis(beyond);
    float to_rim = -float_max(vec3_component(beyond, (up + 1) % 3), vec3_component(beyond, (up + 2) % 3));
    float room = to_rim - vec3_length(slider->half) - slider->radius - TAC_CONTACT_REACH;
    if (vec3_component(beyond, up) <= 0 || room <= 0) return;
    const tac_axes *axes = &meeting->frames[1].axes;
    renewal->slide = float_min(room, LONGEST_SLIDE);
    renewal->slide_normal = vec3_scale(up == 0   ? axes->x
                                       : up == 1 ? axes->y
                                                 : axes->z,
                                       -float_sign(vec3_component(centre, up)));
}

static bool refresh_manifolds(tac_renewal *renewal, const tac_meeting *meeting, gap_bounds *bounds) {
    tac_desk *desk = renewal->desk;
    const tac_physics *physics = desk->physics;
    tac_pair *pair = renewal->pair;
    for (int side = 0; side < 2; side++) {
        const tac_body *body = body_at(physics, pair->slots[side]);
        const tac_frame *frame = &meeting->frames[side];
        renewal->pivots[side] = body->geometry ? frame_to_outer(frame, body_pivot(body)) : frame->origin;
    }
    find_room_to_slide(renewal, meeting);
    tac_gap apart;
    if (!tac_meeting_press(meeting, &desk->gate, TAC_CONTACT_REACH, tac_renewal_add, renewal, &apart) ||
        !tac_renewal_end(renewal)) {
        return false;
    }
    pair->engulfed = !meeting->by_travel && apart.distance < -TAC_ENGULFED;
    /* Patches are exact, and the margin gate has its own idea of a touch. */
    if (!pair->shelled || !desk->gate.margin_decides)
        *bounds = (gap_bounds){apart.distance, renewal->least_separation, apart.normal, NULL};
    bounds->nearest = renewal->nearest;
    return note_sinking(desk, pair, renewal->least_separation);
}

/* Narrows the bounds until they say whether the gap is within the pair's threshold, and starts a touch if so.
 */
static bool decide(const tac_hearing *hearing, tac_pair *pair, const tac_encounter *encounter,
                   gap_bounds *bounds) {
    float threshold = pair->touching ? pair_release_gap(pair) : pair_touch_gap(pair);
    if (hearing->pushed || bounds->lower > threshold) return true;
    if (bounds->upper <= threshold)
        return pair->touching || tac_start_at_manifold(hearing, pair, bounds->nearest);

    tac_inquiry inquiry = inquiry_about(hearing, pair, !pair->touching);
    tac_touch touch = tac_meeting_probe(&encounter->meeting, &inquiry, threshold);
    if (!touch.gap.buried) bounds->normal = touch.gap.normal;
    if (touch.gap.distance > threshold) {
        bounds->lower = touch.gap.distance;
        return true;
    }
    bounds->upper = touch.gap.distance;
    return pair->touching || tac_start_at_gap(hearing, pair, encounter, &touch);
}

/* Whether surfaces that end a step with this gap were apart all through it, which spares them a sweep. The
 * clearance that the pair had vouches for the start of the step, and the gap must vouch for the rest. */
static bool stayed_apart(const tac_physics *physics, const tac_pair *pair, const tac_surface surfaces[2],
                         const tac_gap *gap) {
    const tac_travel *a = travel_of(physics, pair->slots[0]), *b = travel_of(physics, pair->slots[1]);
    tac_vec3 approach = vec3_sub(a->shift, b->shift);
    float retreat = surfaces_are_convex(surfaces) ? -vec3_dot(approach, gap->normal) : vec3_length(approach);
    /* The clearance has been charged for this step. `rest` is the part of the step after it ran out. */
    float spent = pair_approach(pair, approach), overdraft = -pair->clearance;
    float rest = pair->pushes || pair->stale || overdraft >= spent ? 1 : overdraft / spent;
    return gap->distance > a->stray + b->stray + rest * float_max(retreat, 0);
}

/* Looks for the cuboid inside each shell that the contact started on. Returns how far off it at least is. */
static float watch_bodies(const tac_hearing *hearing, tac_pair *pair, tac_encounter *encounter) {
    tac_inquiry inquiry = inquiry_about(hearing, pair, false);
    inquiry.expects_overlap = false;
    float room = FLT_MAX;
    for (uint32_t side = 0; side < 2 && !pair->reached_body; side++) {
        if (pair_part(pair, side) != TAC_PART_SHELL) continue;
        tac_meeting bare = encounter->meeting;
        const tac_body *body = body_at(hearing->physics, pair->slots[side]);
        if (!body->geometry) bare.surfaces[side] = surface_of_piece(body_convex(body));
        tac_gap gap = tac_meeting_probe(&bare, &inquiry, pair_touch_gap(pair)).gap;
        float distance = gap.distance;
        if (hearing->in_step && distance > pair_touch_gap(pair) &&
            !stayed_apart(hearing->physics, pair, bare.surfaces, &gap) &&
            tac_surfaces_sweep(bare.surfaces, tac_encounter_trace(encounter, hearing->physics), &inquiry)
                .touched) {
            distance = 0;
        }
        pair->reached_body = distance <= pair_touch_gap(pair);
        room = float_min(room, distance - pair_touch_gap(pair));
    }
    return pair->reached_body ? FLT_MAX : room;
}

static float reuse_window(const tac_physics *physics, const tac_pair *pair) {
    float thickness = float_min(body_thickness(body_at(physics, pair->slots[0])),
                                body_thickness(body_at(physics, pair->slots[1])));
    return float_min(REUSE_PART * thickness, TAC_CONTACT_REACH);
}

/* Records how far the bodies may travel before anything about the pair can change. */
static void set_clearance(const tac_physics *physics, tac_pair *pair, const tac_meeting *meeting,
                          const gap_bounds *bounds, float room) {
    float slack =
        pair->touching ? pair_release_gap(pair) - bounds->upper : bounds->lower - pair_touch_gap(pair);
    pair->stale = slack < 0; /* it touches only because it pushed */
    pair->clearance = float_min(slack, room);
    pair->along_axis = !pair->touching && surfaces_are_convex(meeting->surfaces);
    pair->axis = bounds->normal;
    if (bounds->nearest) {
        pair->clearance = float_min(pair->clearance, reuse_window(physics, pair));
        pair->axis = vec3_splat(0);
    } else if (pair->pushes) {
        pair->clearance = float_min(pair->clearance, bounds->lower - TAC_CONTACT_REACH);
    }
}

/* Starts a touch if the paths overlapped. */
static bool sweep(const tac_hearing *hearing, tac_pair *pair, tac_encounter *encounter) {
    tac_inquiry inquiry = inquiry_about(hearing, pair, true);
    const tac_path *paths = tac_encounter_trace(encounter, hearing->physics);
    tac_swept_touch swept = tac_surfaces_sweep(encounter->meeting.surfaces, paths, &inquiry);
    return !swept.touched || tac_start_on_path(hearing, pair, encounter, &swept);
}

/* Looks at the end of the step first: most pairs only pass each other, and that is all there is to know. */
static bool follow_sensor(const tac_hearing *hearing, tac_pair *pair, tac_encounter *encounter,
                          gap_bounds *bounds) {
    tac_inquiry inquiry = inquiry_about(hearing, pair, false);
    tac_gap gap = tac_meeting_probe(&encounter->meeting, &inquiry, pair_touch_gap(pair)).gap;
    if (!stayed_apart(hearing->physics, pair, encounter->meeting.surfaces, &gap) &&
        !sweep(hearing, pair, encounter)) {
        return false;
    }
    if (gap.distance > pair_touch_gap(pair)) {
        *bounds = (gap_bounds){gap.distance, FLT_MAX, gap.normal, NULL};
    } else if (pair->touching) {
        bounds->upper = gap.distance;
    }
    return true;
}

bool tac_judge(const tac_hearing *hearing, tac_pair *pair) {
    const tac_physics *physics = hearing->physics;
    tac_encounter encounter;
    tac_encounter_begin(&encounter, physics, pair->slots);
    encounter.meeting.by_travel = hearing->in_step && !pair->engulfed;

    bool unresisted = pair->wants_impacts && !pair->pushes;
    if (unresisted && hearing->in_step &&
        !tac_impacts_from_patches(hearing->desk, pair, &encounter, hearing->moment))
        return false;

    gap_bounds bounds = NOTHING_KNOWN;
    if (hearing->in_step && !pair->touching) {
        if (pair->sensor && !follow_sensor(hearing, pair, &encounter, &bounds)) return false;
        if (!pair->sensor && pair->shelled && !sweep(hearing, pair, &encounter)) return false;
    }
    tac_renewal renewal;
    if (pair->pushes) {
        tac_renewal_begin(&renewal, hearing->desk, pair);
        if (!refresh_manifolds(&renewal, &encounter.meeting, &bounds)) return false;
    }
    if (!decide(hearing, pair, &encounter, &bounds)) return false;

    float room = pair->on_shell ? watch_bodies(hearing, pair, &encounter) : FLT_MAX;
    bool parted = pair->touching && !hearing->pushed && bounds.upper > pair_release_gap(pair);
    if (parted && !tac_touch_note_end(hearing->desk, pair, hearing->reason, hearing->moment)) return false;
    set_clearance(physics, pair, &encounter.meeting, &bounds, unresisted && pair->touching ? 0 : room);
    return true;
}
