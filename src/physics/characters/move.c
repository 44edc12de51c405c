/* After the solver: each character is carried by its ground, pushed aside by what has moved into it, and then
 * goes its own way. What it ends up touching decides its new velocity. */
#include <float.h>
#include <tactus/limits.h>

#include "physics/characters/blows.h"
#include "physics/characters/escape.h"
#include "physics/characters/strides.h"

/* A step is cut into parts in which nothing moves by more than this many radii, so that an overlap is always
 * left by the side that it was entered from. */
static const float LONGEST_PART = 0.5F;
enum { MOST_PARTS = 64 };

/* The cosine above which a touch is of the ledge that it stands on, as told by another piece. */
static const float SAME_LEDGE = 0.99F;

/* One character's step. */
typedef struct journey {
    tac_walker *walker;
    tac_surroundings around;
    tac_stride stride;
} journey;

static int part_count(const tac_surroundings *around, float distance) {
    return 1 + (int)float_min(distance / (LONGEST_PART * around->capsule.radius), MOST_PARTS - 1);
}

/* A character carries nobody: its path is not known when those who stand on it move. */
static const tac_travel *ground_travel(const tac_physics *physics, const tac_walker *walker) {
    uint32_t ground = walker->ground_slot;
    bool carries = ground != TAC_NONE && !body_at(physics, ground)->character;
    return &physics->awake.travels.items[carries ? awake_index(physics, ground) : 0];
}

/* How far the ground has taken it. Following the lower end of the capsule's core keeps the gap however a
 * platform turns. On a dynamic body it follows its sole instead, or a rolling pebble would fling it. */
static tac_vec3 carry_of(const tac_physics *physics, const tac_walker *walker) {
    const tac_travel *travel = ground_travel(physics, walker);
    if (vec3_is_zero(travel->turn)) return travel->shift;
    const tac_body *ground = body_at(physics, walker->ground_slot);
    tac_convex capsule = walker_capsule(physics, walker);
    tac_vec3 anchor =
        body_is_dynamic(ground)
            ? walker->character.ground.point
            : capsule_heel(&capsule, entity_at(physics, walker->slot)->rotation, world_up(physics));
    tac_position pivot = body_pivot_position(ground, entity_at(physics, walker->ground_slot));
    tac_vec3 arm = vec3_add(vec3_add(position_offset(walker->start, pivot), anchor), travel->shift);
    return vec3_add(travel->shift, vec3_sub(quat_rotate(tac_quat_from_turn(travel->turn), arm), arm));
}

/* A dynamic body that has not come along holds it back. Carried into one, it would press with no limit. */
static tac_vec3 carry_allowed(journey *trip, tac_vec3 place, tac_vec3 carry) {
    if (vec3_is_zero(carry)) return carry;
    tac_surroundings *around = &trip->around;
    tac_nearby_list near = tac_surroundings_near(around, place, vec3_length(carry) + TAC_SKIN);
    limits_begin(around);
    for (uint32_t i = 0; i < near.count; i++) {
        const tac_nearby *nearby = &near.items[i];
        if (body_is_dynamic(body_at(around->physics, nearby->slot)) &&
            nearby->slot != trip->walker->ground_slot)
            limits_add(around, nearby->normal, -float_max(nearby->gap, 0));
    }
    return limits_apply(around, carry, FLT_MAX);
}

/* Replays the step of the bodies around it. Returns how far they have pushed it, beyond the carry. */
static tac_vec3 ride(journey *trip, tac_vec3 carry) {
    tac_surroundings *around = &trip->around;
    tac_surroundings_touching(around, carry); /* finds the pace */
    int parts = part_count(around, around->pace + vec3_length(carry));
    tac_vec3 part = vec3_no_longer_than(vec3_scale(carry, 1 / (float)parts), around->capsule.radius);
    tac_vec3 place = vec3_splat(0), pushed = vec3_splat(0);
    for (int done = 1; done <= parts; done++) {
        tac_surroundings_set_time(around, (float)done / (float)parts);
        tac_vec3 carried_to = vec3_add(place, part);
        place = tac_escape(around, vec3_add(place, carry_allowed(trip, place, part)));
        pushed = vec3_add(pushed, vec3_sub(place, carried_to));
    }
    trip->stride.place = place;
    return pushed;
}

/* Notes the blow of a touch, and returns the least speed along its normal that the character is left with. */
static float strike(journey *trip, const tac_nearby *touch) {
    tac_surroundings *around = &trip->around;
    const tac_physics *physics = around->physics;
    const tac_body *body = body_at(physics, touch->slot);
    tac_position point = tac_blows_push_point(around, trip->stride.place, touch);
    bool walks = body->character && walker_of(physics, touch->slot)->stepping;
    tac_vec3 velocity =
        walks ? walker_of(physics, touch->slot)->incoming : body_velocity_at(physics, touch->slot, point);
    float theirs = vec3_dot(velocity, touch->normal), own = vec3_dot(trip->walker->incoming, touch->normal);

    /* A dynamic body that comes at it is met before the next solve, with both their speeds whole. */
    bool oncoming = theirs - vec3_dot(trip->walker->character.carried, touch->normal) > TAC_TREMBLE;
    if (body_is_dynamic(body) && oncoming && touch->slot != trip->walker->ground_slot &&
        !surroundings_walkable(around, touch->normal)) {
        return float_min(own, 0);
    }
    /* Nor do these shove it here. */
    if (body_is_dynamic(body) || body->character) {
        if (walks) tac_blows_add(around, point, touch, theirs - own, false);
        theirs = float_min(theirs, float_max(vec3_dot(trip->walker->character.carried, touch->normal), 0));
    }
    /* A first hit shares momentum, so a pebble does not stop a runner. After that it can only push. */
    bool shares = body_is_dynamic(body) && own < theirs && trip->walker->character.def.push_force > 0 &&
                  !touching_pair(physics, around->slot, touch->slot);
    tac_blows_add(around, point, touch, theirs - own, shares);
    return shares ? own + (theirs - own) * tac_blows_share(around, point, touch) : theirs;
}

/* On foot it stays in the plane of its ground, so each obstacle is a wall across that plane. */
static void strike_on_foot(journey *trip, const tac_nearby *touch) {
    const tac_surroundings *around = &trip->around;
    const tac_footing *footing = &trip->stride.footing;
    bool on_its_ledge = footing->on_ledge && vec3_dot(touch->normal, footing->touch.normal) > SAME_LEDGE;
    if (on_its_ledge || surroundings_walkable(around, touch->normal)) return;

    tac_vec3 carried = trip->walker->character.carried, wall = touch->normal;
    float least = strike(trip, touch) - vec3_dot(carried, wall), overhang = -vec3_dot(wall, around->up);
    /* Rising ground takes it nearer to a ceiling. */
    if (overhang > 0 && footing->found)
        wall = vec3_add_scaled(wall, footing->slope, overhang / vec3_dot(footing->slope, around->up));
    tac_vec3 level = level_direction(wall, around->up);
    if (!vec3_is_zero(level))
        limits_add(around, level, least / vec3_dot(level, wall) + vec3_dot(carried, level));
}

/* Takes out of its velocity what the things that it touches have stopped. */
static void collide(journey *trip, bool on_foot) {
    tac_surroundings *around = &trip->around;
    tac_nearby_list touching = tac_surroundings_touching(around, trip->stride.place);
    limits_begin(around);
    for (uint32_t i = 0; i < touching.count; i++) {
        if (on_foot) {
            strike_on_foot(trip, &touching.items[i]);
        } else {
            limits_add(around, touching.items[i].normal, strike(trip, &touching.items[i]));
        }
    }
    trip->walker->velocity = limits_apply(around, trip->walker->velocity, TAC_MAX_SPEED);
}

static tac_vec3 ground_velocity(const tac_surroundings *around, const tac_nearby *touch) {
    if (body_at(around->physics, touch->slot)->character) return vec3_splat(0);
    return body_velocity_at(around->physics, touch->slot, position_add(around->origin, touch->point));
}

/* On the same ground it keeps its velocity relative to that ground; onto a new one, its own. */
static void stand(journey *trip) {
    const tac_surroundings *around = &trip->around;
    const tac_footing *footing = &trip->stride.footing;
    tac_walker *walker = trip->walker;
    tac_character *character = &walker->character;
    tac_vec3 carried = ground_velocity(around, &footing->touch);
    tac_vec3 own =
        vec3_sub(walker->velocity, footing->touch.slot == walker->ground_slot ? character->carried : carried);
    own = vec3_across(own, around->up);
    float rise = -vec3_dot(own, footing->normal) / vec3_dot(around->up, footing->normal);
    walker->velocity = vec3_add(carried, vec3_add_scaled(own, around->up, rise));

    walker->ground_slot = footing->touch.slot;
    character->ground = (tac_ground){.id = entity_at(around->physics, footing->touch.slot)->id,
                                     .feature = footing->touch.feature,
                                     .normal = footing->normal,
                                     .slope = footing->slope,
                                     .point = vec3_sub(footing->touch.point, trip->stride.place)};
    character->carried = carried;
    character->steep_normal = vec3_splat(0);
    character->grace_left = character->def.jump_grace;
    character->grounded = true;
}

static void walk(journey *trip, tac_vec3 shift, bool pushed) {
    tac_walker *walker = trip->walker;
    tac_vec3 up = trip->around.up;
    trip->stride.footing.slope = walker->character.ground.slope;
    trip->stride =
        tac_stride_walk(&trip->around, &walker->character.def, &trip->stride, vec3_across(shift, up));
    if (trip->stride.blocked || pushed) collide(trip, true);
    if (trip->stride.footing.found) {
        stand(trip);
        return;
    }
    /* It leaves an edge level with its ground, whatever slope has led there. */
    walker->velocity =
        vec3_add_scaled(vec3_across(walker->velocity, up), up, vec3_dot(walker->character.carried, up));
    walker_leave_ground(walker);
}

static bool lands(const journey *trip) {
    const tac_footing *footing = &trip->stride.footing;
    const tac_physics *physics = trip->around.physics;
    if (!footing->found || walker_is_pulled_up(physics, trip->walker)) return false;
    tac_vec3 relative = vec3_sub(trip->walker->velocity, ground_velocity(&trip->around, &footing->touch));
    return vec3_dot(relative, footing->slope) <= 0;
}

static void note_steep_slope(journey *trip) {
    tac_vec3 *steep = &trip->walker->character.steep_normal, up = trip->around.up;
    tac_nearby_list touching = tac_surroundings_touching(&trip->around, trip->stride.place);
    *steep = vec3_splat(0);
    for (uint32_t i = 0; i < touching.count; i++) {
        if (vec3_dot(touching.items[i].normal, up) > vec3_dot(*steep, up) + TAC_NO_DISTANCE)
            *steep = touching.items[i].normal;
    }
}

static void fly(journey *trip, tac_vec3 shift, bool pushed) {
    trip->stride = tac_stride_fly(&trip->around, trip->stride.place, shift);
    if (!lands(trip)) {
        if (trip->stride.blocked || pushed) collide(trip, false);
        note_steep_slope(trip);
        return;
    }
    strike(trip, &trip->stride.footing.touch);
    collide(trip, true);
    stand(trip);
}

/* A push in the direction that it was going anyway is part of its way, not on top of it. */
static tac_vec3 left_after_push(tac_vec3 shift, tac_vec3 pushed) {
    float squared = vec3_dot(pushed, pushed);
    if (squared < TAC_NO_DISTANCE * TAC_NO_DISTANCE) return shift;
    return vec3_add_scaled(shift, pushed, -float_clamp(vec3_dot(shift, pushed) / squared, 0, 1));
}

/* Its own shift in a whole step, at its present velocity. Half the sag makes a jump's arc exact. */
static tac_vec3 own_shift(const tac_physics *physics, const tac_walker *walker) {
    tac_vec3 velocity = walker->character.grounded ? vec3_sub(walker->velocity, walker->character.carried)
                                                   : vec3_add_scaled(walker->velocity, walker->sag, -0.5F);
    return vec3_scale(velocity, physics->schedule.step_seconds);
}

/* Puts the character's real path in place of the one that the solver was shown. */
static void record_travel(tac_physics *physics, const tac_walker *walker, tac_vec3 shift, tac_vec3 turn) {
    uint32_t index = awake_index(physics, walker->slot);
    tac_mover *mover = &physics->awake.movers.items[index];
    tac_travel *travel = &physics->awake.travels.items[index];
    tac_entity *entity = mover->entity;
    entity->position = position_add(walker->start, shift);
    entity->rotation = quat_turned(entity->rotation, turn);
    bool as_shown = vec3_is_zero(vec3_sub(shift, travel->shift));
    travel->shift = shift;
    travel->turn = vec3_add(travel->turn, turn);
    travel->stray += vec3_length(turn) * mover->constants.core_reach;

    /* A trembling body would never sleep if the character that it carries kept it awake. */
    uint32_t ground = walker->ground_slot;
    bool on_loose = ground != TAC_NONE && body_is_dynamic(body_at(physics, ground));
    float speed = vec3_length(shift) / physics->schedule.step_seconds;
    if (on_loose && speed < TAC_TREMBLE && vec3_is_zero(walker->character.walk)) speed = 0;
    travel->unrest = speed + vec3_length(entity->angular_velocity) * mover->constants.reach;
    bool busy = travel->unrest > 0 || !vec3_is_zero(turn) || !vec3_is_zero(walker->character.walk);
    if (busy || (on_loose && awake_index(physics, ground))) mover->rest_steps = 0;

    const tac_pairs *pairs = &physics->pairs;
    for (uint32_t edge = body_at(physics, walker->slot)->first_edge; !as_shown && edge != TAC_NONE;
         edge = edge_next(pairs, edge)) {
        if (edge_pair(pairs, edge)->manifold != TAC_NONE) edge_pair(pairs, edge)->stale = true;
    }
    tac_broadphase_note_travel(physics, index);
}

static bool move(tac_physics *physics, tac_walker *walker) {
    const tac_character *character = &walker->character;
    tac_vec3 shift = own_shift(physics, walker), up = world_up(physics);
    float yaw = character->def.turns_with_ground ? vec3_dot(ground_travel(physics, walker)->turn, up) : 0;
    tac_convex capsule = walker_capsule(physics, walker);
    journey trip = {.walker = walker,
                    .around = tac_surroundings_begin(physics, walker, &capsule, walker->start,
                                                     float_min(vec3_length(shift), capsule.radius))};
    /* The step's starts take their closing speeds from this. */
    entity_at(physics, walker->slot)->velocity = walker->velocity;

    tac_vec3 pushed = ride(&trip, carry_of(physics, walker));
    bool was_pushed = !vec3_is_zero(pushed);
    int parts = part_count(&trip.around, vec3_length(shift));
    for (int done = 0; done < parts; done++) {
        tac_vec3 part = vec3_scale(left_after_push(own_shift(physics, walker), pushed), 1 / (float)parts);
        (character->grounded ? walk : fly)(&trip, part, was_pushed);
    }
    record_travel(physics, walker, trip.stride.place, vec3_scale(up, yaw));
    return !trip.around.out_of_memory;
}

bool tac_characters_move(tac_physics *physics) {
    tac_walker *walkers = physics->characters.walkers.items;
    uint32_t count = physics->characters.walkers.count;
    /* Those who have not moved yet are met where their ground has taken them. */
    for (uint32_t i = 0; i < count; i++) {
        if (!walkers[i].stepping) continue;
        entity_at(physics, walkers[i].slot)->position =
            position_add(walkers[i].start, carry_of(physics, &walkers[i]));
    }
    for (uint32_t i = 0; i < count; i++) {
        if (walkers[i].stepping && !move(physics, &walkers[i])) return false;
    }
    return true;
}

bool tac_characters_finish(tac_physics *physics) {
    for (uint32_t i = 0; i < physics->characters.walkers.count; i++) {
        tac_walker *walker = &physics->characters.walkers.items[i];
        if (schedule_steps_left(&physics->schedule) == 1) walker->character.thrown = false;
        if (!walker->stepping) continue;
        entity_at(physics, walker->slot)->velocity = walker->velocity;
        for (uint32_t child = first_attachment(physics, walker->slot); child != TAC_NONE;
             child = next_attachment(physics, child)) {
            tac_families_carry(physics, child);
        }
    }
    return tac_blows_deal(physics);
}
