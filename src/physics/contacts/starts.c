#include "physics/contacts/starts.h"

/* A side was touched on its shell if the shell was touched at all. */
static uint8_t sides_on_shell(tac_physics *physics, const tac_pair *pair, const tac_meeting *meeting,
                              const int pieces[2]) {
    uint8_t sides = 0;
    for (int side = 0; pair->shelled && side < 2; side++) {
        if (pieces[side] < meeting->surfaces[side].shell_count ||
            tac_meeting_touches_shell(meeting, side, &physics->gate, pair_touch_gap(pair))) {
            sides |= (uint8_t)(1 << side);
        }
    }
    return sides;
}

static tac_gap unburied(const tac_meeting *meeting, tac_touch touch) {
    if (!touch.gap.buried) return touch.gap;
    return tac_gap_or_depth_between(meeting_piece(meeting, 0, touch.pieces[0]),
                                    meeting_piece(meeting, 1, touch.pieces[1]));
}

/* Deep in a large sensor, the sensor's own nearest point may be far from both. */
static tac_vec3 point_of(const tac_encounter *encounter, const tac_gap *gap) {
    return encounter->smaller == 0 ? gap->point_a : gap->point_b;
}

/* A body that a sweep stopped has been where it is since then. */
static tac_moment moment_at_rest(const tac_hearing *hearing, const tac_pair *pair) {
    const tac_physics *physics = hearing->physics;
    if (!hearing->in_step || awake_index(physics, pair->slots[1]) != 0) return hearing->moment;
    float arrival = physics->awake.movers.items[awake_index(physics, pair->slots[0])].arrival;
    return (tac_moment){schedule_time(&physics->schedule, arrival), TAC_IN_A_STEP};
}

bool tac_start_at_gap(const tac_hearing *hearing, tac_pair *pair, const tac_encounter *encounter,
                      tac_touch touch) {
    tac_physics *physics = hearing->physics;
    if (!tac_touch_would_report(physics, pair)) return tac_touch_begin(physics, pair, NULL, hearing->moment);
    tac_gap gap = unburied(&encounter->meeting, touch);
    tac_vec3 point = point_of(encounter, &gap);
    tac_first_touch first = {position_add(encounter->origin, point), gap.normal,
                             tac_encounter_closing_speed(encounter, physics, point, gap.normal),
                             sides_on_shell(physics, pair, &encounter->meeting, touch.pieces)};
    return tac_touch_begin(physics, pair, &first, moment_at_rest(hearing, pair));
}

bool tac_start_on_path(const tac_hearing *hearing, tac_pair *pair, const tac_encounter *encounter,
                       const tac_swept_touch *swept) {
    tac_physics *physics = hearing->physics;
    if (!tac_touch_would_report(physics, pair)) return tac_touch_begin(physics, pair, NULL, hearing->moment);
    tac_meeting then = encounter->meeting;
    for (int side = 0; side < 2; side++)
        then.frames[side] = tac_path_frame(&encounter->paths[side], swept->time);
    tac_gap gap = unburied(&then, swept->touch);
    tac_vec3 point = point_of(encounter, &gap);
    tac_vec3 approach = vec3_sub(tac_path_velocity(&encounter->paths[0], swept->time, point),
                                 tac_path_velocity(&encounter->paths[1], swept->time, point));
    tac_first_touch first = {position_add(encounter->origin, point), gap.normal,
                             vec3_dot(approach, gap.normal) * (float)physics->settings.step_rate,
                             sides_on_shell(physics, pair, &then, swept->touch.pieces)};
    tac_moment moment = {schedule_time(&physics->schedule, swept->time), TAC_IN_A_STEP};
    return tac_touch_begin(physics, pair, &first, moment);
}

static float least_separation(const tac_manifold *manifold) {
    float least = manifold->points[0].separation;
    for (int i = 1; i < manifold->kind.points; i++) least = float_min(least, manifold->points[i].separation);
    return least;
}

/* The one that pushed the hardest, or else the nearest. */
static const tac_manifold *leading_manifold(const tac_hearing *hearing, const tac_pair *pair) {
    const tac_manifold *best = manifold_at(hearing->physics, pair->manifold);
    for (uint32_t index = best->next; index != TAC_NONE; index = manifold_at(hearing->physics, index)->next) {
        const tac_manifold *other = manifold_at(hearing->physics, index);
        if (hearing->pushed ? other->step_impulse > best->step_impulse
                            : least_separation(other) < least_separation(best)) {
            best = other;
        }
    }
    return best;
}

/* The mean arm of the points that are about as near as the nearest. */
static tac_vec3 touching_arm(const tac_manifold *manifold) {
    float limit = least_separation(manifold) + TAC_SLOP, count = 0;
    tac_vec3 sum = vec3_splat(0);
    for (int i = 0; i < manifold->kind.points; i++) {
        if (manifold->points[i].separation > limit) continue;
        sum = vec3_add(sum, manifold->points[i].arm_a);
        count++;
    }
    return vec3_scale(sum, 1 / count);
}

bool tac_start_at_manifold(const tac_hearing *hearing, tac_pair *pair, const tac_encounter *encounter) {
    tac_physics *physics = hearing->physics;
    if (!tac_touch_would_report(physics, pair)) return tac_touch_begin(physics, pair, NULL, hearing->moment);
    const tac_manifold *manifold = leading_manifold(hearing, pair);
    tac_vec3 point = vec3_add(encounter->meeting.frames[0].origin, touching_arm(manifold));
    float speed = manifold->closing_speed;
    if (hearing->pushed) {
        point = vec3_sub(point, physics->awake.travels.items[awake_index(physics, pair->slots[0])].shift);
    } else {
        speed = tac_encounter_closing_speed(encounter, physics, point, manifold->normal);
    }
    int pieces[2] = {manifold->pieces[0], manifold->pieces[1]};
    tac_first_touch first = {position_add(encounter->origin, point), manifold->normal, speed,
                             sides_on_shell(physics, pair, &encounter->meeting, pieces)};
    return tac_touch_begin(physics, pair, &first, moment_at_rest(hearing, pair));
}
