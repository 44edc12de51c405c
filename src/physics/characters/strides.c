#include "physics/characters/strides.h"

#include <float.h>

/* Each round measures again from where the last has got to, which is how a slide goes round a corner. */
enum { SLIDE_ROUNDS = 4 };

/* How many steep faces a drop may glance off on its way to the ground. */
enum { DROP_ROUNDS = 3 };

/* Gets as near to `place + shift` as it can. Every obstacle lies behind the plane of its gap, so no round can
 * pass through one. On foot, slopes that are too steep are also upright walls, or it would creep up them. */
static tac_vec3 slide(tac_surroundings *around, tac_vec3 place, tac_vec3 shift, bool on_foot) {
    for (int round = 0; round < SLIDE_ROUNDS && !vec3_is_zero(shift); round++) {
        tac_nearby_list near = tac_surroundings_near(around, place, vec3_length(shift) + TAC_SKIN);
        limits_begin(around);
        for (uint32_t i = 0; i < near.count; i++) {
            tac_vec3 normal = near.items[i].normal, level = level_direction(normal, around->up);
            float room = nearby_room(&near.items[i]);
            bool steep = vec3_dot(normal, around->up) > 0 && !surroundings_walkable(around, normal);
            limits_add(around, normal, -room);
            if (on_foot && steep && !vec3_is_zero(level))
                limits_add(around, level, -room / vec3_dot(level, normal));
        }
        tac_vec3 allowed = limits_apply(around, shift, FLT_MAX);
        if (limits_conflict(around, UINT32_MAX)) break;

        tac_vec3 left = vec3_sub(shift, allowed);
        if (!vec3_is_zero(left) && vec3_length(allowed) < TAC_NO_DISTANCE / 10) break;
        place = vec3_add(place, allowed);
        shift = left;
    }
    return place;
}

/* Lowers the capsule by up to `depth`, and stops at the first footing. It may be turned aside by `leeway`. */
static tac_stride drop(tac_surroundings *around, tac_vec3 place, float depth, float leeway,
                       const tac_ledge_rules *ledges) {
    tac_vec3 direction = vec3_negate(around->up);
    float length = depth;
    for (int round = 1;; round++) {
        float gone = tac_surroundings_sweep(around, place, direction, length);
        place = vec3_add_scaled(place, direction, gone);
        tac_footing footing = tac_footing_find(around, place, ledges);
        if (footing.found || gone == length || round == DROP_ROUNDS)
            return (tac_stride){place, footing, false};

        depth += gone * vec3_dot(direction, around->up);
        leeway -= gone * vec3_length(vec3_across(direction, around->up));
        tac_vec3 downhill = tac_footing_downhill(around, place);
        float sine = vec3_length(downhill);
        if (sine < 1e-3F || depth <= 0 || leeway <= 0) return (tac_stride){place, footing, false};
        direction = vec3_scale(downhill, 1 / sine);
        float aside = vec3_length(vec3_across(direction, around->up));
        length = aside * depth > leeway * sine ? leeway / aside : depth / sine;
    }
}

/* How far, on the level, a place is from the goal. */
static float miss(const tac_surroundings *around, tac_vec3 place, tac_vec3 goal) {
    return vec3_length(vec3_across(vec3_sub(goal, place), around->up));
}

/* Rises, goes forward and comes down again. There is no footing if what it comes down on is too high. */
static tac_stride step_over(tac_surroundings *around, tac_vec3 place, tac_vec3 shift, float best_miss,
                            const tac_ledge_rules *ledges) {
    float lift = ledges->highest - (vec3_dot(place, around->up) - around->feet - TAC_SKIN);
    tac_vec3 goal = vec3_add(place, shift);
    tac_vec3 raised =
        vec3_add_scaled(place, around->up, tac_surroundings_sweep(around, place, around->up, lift));
    tac_vec3 ahead = slide(around, raised, shift, true);
    if (miss(around, ahead, goal) > best_miss - TAC_NO_DISTANCE) return (tac_stride){0};

    float depth = vec3_dot(vec3_sub(ahead, place), around->up) + vec3_length(shift);
    tac_stride stride = drop(around, ahead, depth, vec3_length(shift), ledges);
    if (vec3_dot(stride.footing.touch.point, around->up) > ledges->highest ||
        miss(around, stride.place, goal) > best_miss - TAC_NO_DISTANCE) {
        return (tac_stride){0};
    }
    return stride;
}

/* The height that a step is measured from: of the point that it stands on, or on a ledge of its feet. So a
 * wall cannot be climbed by a row of thin ledges. */
static float standing_height(const tac_surroundings *around, const tac_stride *from) {
    float feet = vec3_dot(from->place, around->up) - around->feet - TAC_SKIN;
    return feet + (around->capsule.radius + TAC_SKIN) * (1 - vec3_dot(from->footing.slope, around->up));
}

tac_stride tac_stride_walk(tac_surroundings *around, const tac_character_def *def, const tac_stride *from,
                           tac_vec3 shift) {
    tac_vec3 slope = from->footing.slope, goal = vec3_add(from->place, shift);
    float rise = -vec3_dot(shift, slope) / float_max(vec3_dot(around->up, slope), around->least_rise);
    tac_ledge_rules ledges = {.heading = shift,
                              .highest = standing_height(around, from) + def->step_height + TAC_SKIN_PLAY,
                              .deepest = float_max(def->step_height, def->snap_distance) + TAC_SLOP};

    tac_vec3 ahead = slide(around, from->place, vec3_add_scaled(shift, around->up, rise), true);
    float missed = miss(around, ahead, goal);
    tac_stride stride = {0};
    if (missed > TAC_NO_DISTANCE) stride = step_over(around, from->place, shift, missed, &ledges);
    if (!stride.footing.found) {
        stride = drop(around, ahead, def->snap_distance + TAC_SLOP, vec3_length(shift) + TAC_SLOP, &ledges);
    }
    if (!stride.footing.found) stride.place = ahead;
    stride.blocked = miss(around, stride.place, goal) > TAC_NO_DISTANCE;
    return stride;
}

tac_stride tac_stride_fly(tac_surroundings *around, tac_vec3 place, tac_vec3 shift) {
    tac_stride stride = {.place = slide(around, place, shift, false)};
    stride.footing = tac_footing_find(around, stride.place, NULL);
    stride.blocked = vec3_length(vec3_sub(vec3_add(place, shift), stride.place)) > TAC_NO_DISTANCE;
    float fall = -vec3_dot(shift, around->up);
    if (!stride.footing.found || !stride.blocked || fall <= 0) return stride;

    /* The rest of the fall has become a slide down the ground, which it would rather stand on. */
    tac_vec3 above = slide(around, place, vec3_across(shift, around->up), false);
    tac_stride landed = drop(around, above, fall, 0, NULL);
    landed.blocked = true;
    return landed.footing.found ? landed : stride;
}
