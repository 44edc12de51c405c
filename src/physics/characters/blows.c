#include "physics/characters/blows.h"

#include "physics/commands/pushes.h"
#include "physics/contacts/impacts.h"
#include "support/sort.h"

/* A touch whose normal has less of an upward part than this is on the capsule's side. */
static const float SIDE_RISE = 0.1F;

/* Any point along the capsule's side is as near to an upright face as any other. The one that is level with
 * the centre of mass does not topple a crate. */
static tac_vec3 push_offset(const tac_surroundings *around, tac_vec3 place, const tac_nearby *touch) {
    if (fabsf(vec3_dot(touch->normal, around->up)) > SIDE_RISE) return touch->point;
    const tac_physics *physics = around->physics;
    tac_position pivot = body_pivot_position(body_at(physics, touch->slot), entity_at(physics, touch->slot));
    float middle = vec3_dot(place, around->up);
    float height = float_clamp(vec3_dot(position_offset(pivot, around->origin), around->up),
                               middle - around->feet, middle + around->feet);
    return vec3_add_scaled(vec3_across(touch->point, around->up), around->up, height);
}

tac_position tac_blows_push_point(const tac_surroundings *around, tac_vec3 place, const tac_nearby *touch) {
    bool dynamic = body_is_dynamic(body_at(around->physics, touch->slot));
    return position_add(around->origin, dynamic ? push_offset(around, place, touch) : touch->point);
}

float tac_blows_share(const tac_surroundings *around, tac_position point, const tac_nearby *touch) {
    if (!body_is_dynamic(body_at(around->physics, touch->slot))) return 1;
    float resistance = tac_push_resistance(around->physics, touch->slot, point, touch->normal);
    return resistance / (resistance + walker_of(around->physics, around->slot)->character.def.mass);
}

void tac_blows_add(tac_surroundings *around, tac_position point, const tac_nearby *touch, float speed,
                   bool owed) {
    tac_physics *physics = around->physics;
    if (speed < TAC_TREMBLE) return;
    if (!TAC_RESERVE_ONE(physics->allocator, physics->characters.blows)) {
        around->out_of_memory = true;
        return;
    }
    float mass = walker_of(physics, around->slot)->character.def.mass;
    tac_blow blow = {.point = point,
                     .normal = touch->normal,
                     .speed = speed,
                     .impulse = mass * speed * tac_blows_share(around, point, touch),
                     .character = around->slot,
                     .other = touch->slot,
                     .feature = touch->feature,
                     .order = physics->characters.blows.count,
                     .on_shell = touch->on_shell,
                     .owed = owed};
    *TAC_PUSH(physics->characters.blows) = blow;
}

/* The same whichever of two characters has hit the other. */
static uint64_t pair_key(const tac_blow *blow) {
    uint64_t a = blow->character, b = blow->other;
    return a < b ? a << 32 | b : b << 32 | a;
}

static bool comes_first(const void *first, const void *second) {
    const tac_blow *a = first, *b = second;
    if (pair_key(a) != pair_key(b)) return pair_key(a) < pair_key(b);
    return a->speed != b->speed ? a->speed > b->speed : a->order < b->order;
}

bool tac_blows_deal(tac_physics *physics) {
    tac_blow *blows = physics->characters.blows.items;
    uint32_t count = physics->characters.blows.count;
    physics->characters.blows.count = 0;
    sort_items((tac_sorting){blows, sizeof *blows, comes_first}, count);
    tac_moment moment = {schedule_time(&physics->schedule, 1), TAC_IN_A_STEP};
    for (uint32_t i = 0; i < count; i++) {
        const tac_blow *blow = &blows[i];
        if (i > 0 && pair_key(blow) == pair_key(blow - 1)) continue;
        if (blow->owed)
            tac_push_impulse(physics, blow->other, vec3_scale(blow->normal, -blow->impulse), &blow->point);
        tac_first_touch touch = {.point = blow->point,
                                 .normal = blow->normal,
                                 .speed = blow->speed,
                                 .on_shell = blow->on_shell,
                                 .features = {blow->feature, TAC_NO_FEATURE}};
        const uint32_t slots[2] = {blow->other, blow->character};
        if (!tac_impacts_report(physics, slots, &touch, blow->impulse, moment)) return false;
    }
    return true;
}
