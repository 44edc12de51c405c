/* The normal at which a capsule meets an edge says nothing about the surface beyond it, so rays feel for
 * that. */
#include "physics/characters/footing.h"

#include <float.h>

#include "physics/queries/cast.h"

/* In radii: how far past an edge a ray feels for the tread. */
static const float INSET = 0.025F;

/* The cosine above which two normals are the same but for rounding. */
static const float SAME_NORMAL = 0.99999F;

static bool is_felt(const void *context, uint32_t slot) {
    const tac_surroundings *around = context;
    return blocks_character(around->physics, around->slot, slot);
}

/* Looks straight down, from above or below `point`, between two heights. Gives the normal of what it finds,
 * or zero. */
static tac_vec3 feel(const tac_surroundings *around, tac_vec3 point, float high, float low) {
    if (high <= low) return vec3_splat(0);
    const tac_body *body = body_at(around->physics, around->slot);
    tac_vec3 from = vec3_add_scaled(vec3_across(point, around->up), around->up, high);
    tac_cast ray = {.origin = position_add(around->origin, from),
                    .rotation.w = 1,
                    .direction = vec3_negate(around->up),
                    .length = high - low};
    tac_search_filter filter = {.mask = body->mask,
                                .solids_only = true,
                                .wants = is_felt,
                                .context = around,
                                .shell_threshold = traits_of(around->physics, body)->shell_threshold};
    tac_cast_hit hit;
    bool found = tac_cast_nearest(around->physics, &ray, &filter, &hit) && !hit.from_inside;
    return found ? hit.normal : vec3_splat(0);
}

/* Leaves `normal` alone unless it finds walkable ground. */
static bool feel_for_ground(const tac_surroundings *around, tac_vec3 point, float high, float low,
                            tac_vec3 *normal) {
    tac_vec3 felt = feel(around, point, high, low);
    if (surroundings_walkable(around, felt)) *normal = felt;
    return surroundings_walkable(around, felt);
}

/* Looks for a tread just past the point of a touch. */
static bool feel_past_edge(const tac_surroundings *around, const tac_nearby *touch, tac_vec3 *normal) {
    float inset = INSET * around->capsule.radius, height = vec3_dot(touch->point, around->up);
    float leeway = inset / around->least_rise + TAC_SKIN;
    tac_vec3 past = vec3_add_scaled(touch->point, level_direction(touch->normal, around->up), -inset);
    return feel_for_ground(around, past, height + leeway, height - leeway, normal);
}

/* Looks for one at the top of a riser that leans back, as all of a heightfield's do. */
static bool feel_past_riser(const tac_surroundings *around, const tac_nearby *touch, float highest,
                            tac_vec3 *normal) {
    float height = vec3_dot(touch->point, around->up);
    tac_vec3 outward = level_direction(touch->normal, around->up);
    float run = (highest - height) * vec3_dot(touch->normal, around->up) / vec3_dot(touch->normal, outward);
    tac_vec3 past = vec3_add_scaled(touch->point, outward, -run - INSET * around->capsule.radius);
    return feel_for_ground(around, past, highest, height, normal);
}

static bool is_ledge(const tac_surroundings *around, tac_vec3 place, const tac_nearby *touch,
                     const tac_ledge_rules *rules, tac_vec3 *normal) {
    tac_vec3 outward = level_direction(touch->normal, around->up);
    if (vec3_dot(touch->normal, around->up) <= 0 || vec3_is_zero(outward)) return false;
    float height = vec3_dot(touch->point, around->up), feet = vec3_dot(place, around->up) - around->feet;
    bool mounting = vec3_dot(rules->heading, outward) < 0 && height <= rules->highest;
    if (!mounting && vec3_is_zero(feel(around, place, feet, feet - rules->deepest))) return false;
    return feel_past_edge(around, touch, normal) || feel_past_riser(around, touch, rules->highest, normal);
}

static tac_footing on_ground(const tac_surroundings *around, const tac_nearby *touch) {
    tac_footing footing = {.found = true, .touch = *touch, .normal = touch->normal, .slope = touch->normal};
    if (surroundings_walkable(around, touch->face)) {
        footing.normal = touch->face;
    } else if (vec3_dot(touch->normal, around->up) < SAME_NORMAL) {
        feel_past_edge(around, touch, &footing.normal);
    }
    return footing;
}

tac_vec3 tac_footing_downhill(tac_surroundings *around, tac_vec3 place) {
    tac_nearby_list touching = tac_surroundings_touching(around, place);
    limits_begin(around);
    for (uint32_t i = 0; i < touching.count; i++) limits_add(around, touching.items[i].normal, 0);
    return limits_apply(around, vec3_negate(around->up), FLT_MAX);
}

/* Slopes that are each too steep can hold it between them. It could never jump out if that were not ground.
 */
static tac_footing in_crevice(tac_surroundings *around, tac_vec3 place, tac_nearby touch) {
    tac_vec3 support = vec3_add(tac_footing_downhill(around, place), around->up);
    float strength = vec3_length(support);
    if (strength < around->least_rise) return (tac_footing){0};
    tac_vec3 normal = vec3_scale(support, 1 / strength);
    return (tac_footing){.found = true, .touch = touch, .normal = normal, .slope = normal};
}

tac_footing tac_footing_find(tac_surroundings *around, tac_vec3 place, const tac_ledge_rules *ledges) {
    tac_nearby_list touching = tac_surroundings_touching(around, place);
    if (touching.count == 0) return (tac_footing){0};
    const tac_nearby *flattest = touching.items;
    for (uint32_t i = 1; i < touching.count; i++) {
        if (vec3_dot(touching.items[i].normal, around->up) > vec3_dot(flattest->normal, around->up))
            flattest = &touching.items[i];
    }
    if (surroundings_walkable(around, flattest->normal)) return on_ground(around, flattest);

    /* Of two steps that it touches, it stands on the one that it is heading for. */
    tac_footing ledge = {.on_ledge = true, .slope = around->up};
    for (uint32_t i = 0; ledges && i < touching.count; i++) {
        const tac_nearby *touch = &touching.items[i];
        bool ahead = vec3_dot(touch->normal, ledges->heading) < vec3_dot(ledge.touch.normal, ledges->heading);
        if ((ledge.found && !ahead) || !is_ledge(around, place, touch, ledges, &ledge.normal)) continue;
        ledge.found = true;
        ledge.touch = *touch;
    }
    return ledge.found ? ledge : in_crevice(around, place, *flattest);
}
