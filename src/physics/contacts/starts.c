#include "physics/contacts/starts.h"

#include "physics/contacts/impacts.h"

/* Whether a side has a shell that may have been touched along with the piece that was found. */
static bool may_hide_shell(const tac_meeting *meeting, const tac_piece_label labels[2], int side) {
    return meeting->surfaces[side].shell_count > 0 && !labels[side].on_shell;
}

/* Names the pieces. A side was touched on its shell if the shell was touched at all. */
static void name_parts(tac_desk *desk, const tac_pair *pair, const tac_meeting *meeting,
                       const tac_piece_label labels[2], tac_first_touch *touch) {
    for (int side = 0; side < 2; side++) {
        touch->features[side] = labels[side].feature;
        if (labels[side].on_shell ||
            (pair->shelled && tac_meeting_touches_shell(meeting, side, &desk->gate, pair_touch_gap(pair)))) {
            touch->on_shell |= (uint8_t)(1 << side);
        }
    }
}

/* Deep in a large sensor, the sensor's own nearest point may be far from both. */
static tac_vec3 point_of(const tac_encounter *encounter, const tac_gap *gap) {
    return encounter->smaller == 0 ? gap->point_a : gap->point_b;
}

/* The side that a sweep has stopped at the other in this step, if one has been. */
static const tac_mover *stopped_mover(const tac_hearing *hearing, const tac_pair *pair) {
    const tac_physics *physics = hearing->physics;
    for (int side = 0; side < 2 && hearing->in_step && !hearing->pushed; side++) {
        const tac_mover *mover = &physics->awake.movers.items[awake_index(physics, pair->slots[side])];
        bool swept_against =
            body_at(physics, pair->slots[side])->bullet || !awake_index(physics, pair->slots[1 - side]);
        if (mover->arrival < 1 && swept_against) return mover;
    }
    return NULL;
}

/* Solids that cannot push have no manifolds, so the start is their impact. A character reports its own. */
static bool begin(const tac_hearing *hearing, tac_pair *pair, const tac_first_touch *first,
                  tac_moment moment) {
    const tac_physics *physics = hearing->physics;
    if (!tac_touch_note_begin(hearing->desk, pair, first, moment)) return false;
    if (!pair->wants_impacts || pair->pushes || !hearing->in_step) return true;
    return pair_has_character(physics, pair) || tac_impacts_note(hearing->desk, pair, first, 0, moment);
}

/* For a touch found where the bodies stand. One that a sweep stopped has been touching since then. */
static bool begin_at_rest(const tac_hearing *hearing, tac_pair *pair, tac_first_touch *first) {
    const tac_mover *stopped = stopped_mover(hearing, pair);
    if (!stopped) return begin(hearing, pair, first, hearing->moment);
    first->point = position_add(first->point, vec3_negate(stopped->drift));
    return begin(hearing, pair, first,
                 (tac_moment){schedule_time(&hearing->physics->schedule, stopped->arrival), TAC_IN_A_STEP});
}

bool tac_start_at_gap(const tac_hearing *hearing, tac_pair *pair, const tac_encounter *encounter,
                      const tac_touch *touch) {
    const tac_physics *physics = hearing->physics;
    if (!tac_touch_would_report(physics, pair))
        return tac_touch_note_begin(hearing->desk, pair, NULL, hearing->moment);
    tac_first_touch first = {.point = position_add(encounter->origin, point_of(encounter, &touch->gap)),
                             .normal = touch->gap.normal};
    first.speed = tac_closing_speed(physics, pair->slots, first.point, first.normal);
    name_parts(hearing->desk, pair, &encounter->meeting, touch->labels, &first);
    return begin_at_rest(hearing, pair, &first);
}

bool tac_start_on_path(const tac_hearing *hearing, tac_pair *pair, const tac_encounter *encounter,
                       const tac_swept_touch *swept) {
    const tac_physics *physics = hearing->physics;
    if (!tac_touch_would_report(physics, pair))
        return tac_touch_note_begin(hearing->desk, pair, NULL, hearing->moment);
    tac_vec3 point = point_of(encounter, &swept->touch.gap), normal = swept->touch.gap.normal;
    tac_vec3 approach = vec3_sub(tac_path_velocity(&encounter->paths[0], swept->time, point),
                                 tac_path_velocity(&encounter->paths[1], swept->time, point));
    tac_first_touch first = {.point = position_add(encounter->origin, point),
                             .normal = normal,
                             .speed = vec3_dot(approach, normal) * (float)physics->settings.step_rate};
    tac_meeting then = encounter->meeting;
    const tac_piece_label *labels = swept->touch.labels;
    if (may_hide_shell(&then, labels, 0) || may_hide_shell(&then, labels, 1)) {
        for (int side = 0; side < 2; side++)
            then.frames[side] = tac_path_frame(&encounter->paths[side], swept->time);
    }
    name_parts(hearing->desk, pair, &then, labels, &first);
    return begin(hearing, pair, &first,
                 (tac_moment){schedule_time(&physics->schedule, swept->time), TAC_IN_A_STEP});
}

/* The mean arm of the points that are about as near as the nearest. */
static tac_vec3 touching_arm(const tac_manifold *manifold) {
    float limit = manifold_least_separation(manifold) + TAC_SLOP, count = 0;
    tac_vec3 sum = vec3_splat(0);
    for (int i = 0; i < manifold->kind.points; i++) {
        if (manifold->points[i].separation > limit) continue;
        sum = vec3_add(sum, manifold->points[i].arm_a);
        count++;
    }
    return vec3_scale(sum, 1 / count);
}

tac_first_touch tac_describe_manifold(tac_desk *desk, const tac_pair *pair, const tac_manifold *manifold,
                                      bool pushed) {
    const tac_physics *physics = desk->physics;
    uint32_t slot = pair->slots[0];
    tac_vec3 arm = touching_arm(manifold);
    if (pushed) arm = vec3_sub(arm, travel_of(physics, slot)->shift);
    tac_first_touch touch = {
        .point = position_add(body_pivot_position(body_at(physics, slot), entity_at(physics, slot)), arm),
        .normal = manifold->normal};
    touch.speed =
        pushed ? manifold->closing_speed : tac_closing_speed(physics, pair->slots, touch.point, touch.normal);
    tac_encounter encounter;
    if (pair->shelled) tac_encounter_begin(&encounter, physics, pair->slots);
    name_parts(desk, pair, &encounter.meeting, manifold->labels, &touch);
    return touch;
}

bool tac_start_at_manifold(const tac_hearing *hearing, tac_pair *pair, const tac_manifold *manifold) {
    const tac_physics *physics = hearing->physics;
    if (!tac_touch_would_report(physics, pair))
        return tac_touch_note_begin(hearing->desk, pair, NULL, hearing->moment);
    tac_first_touch first = tac_describe_manifold(hearing->desk, pair, manifold, hearing->pushed);
    return begin_at_rest(hearing, pair, &first);
}
