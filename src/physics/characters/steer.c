/* Before the solver: the velocity that each character wants, and its dealings with dynamic bodies. */
#include "physics/characters/blows.h"
#include "physics/commands/pushes.h"
#include "physics/solver/islands.h"
#include "physics/solver/load.h"

/* It weighs on a body with no more than this many times that body's own resistance. The solver does not know
 * that the two are joined, so more would shake a light plank. */
static const float HEAVIEST_LOAD = 4;

/* In m/s: how fast it backs away from a body that presses on it. */
static const float FASTEST_RETREAT = 1;

/* In m/s: how much upward speed a dynamic ground may gain in one step, before the character holds it back. */
static const float GROUND_LEEWAY = 3;

/* Whether a neighbour of a sleeping character may be about to move it, or to leave it hanging. */
static bool is_stirring(const tac_physics *physics, uint32_t edge) {
    const tac_pair *pair = edge_pair(&physics->pairs, edge);
    uint32_t other = edge_other(&physics->pairs, edge);
    if (pair->active == TAC_NONE || pair->sensor || pair->barred) return false;
    const tac_body *body = body_at(physics, other);
    if (body_is_dynamic(body)) return pair->manifold != TAC_NONE || pair->touching;
    if (body->character && !pair->touching) return false;
    if (body->character && travel_of(physics, other)->unrest > 0) return true;
    const tac_entity *entity = entity_at(physics, other);
    return body->has_move || !vec3_is_zero(entity->velocity) || !vec3_is_zero(entity->angular_velocity);
}

static void wake_if_stirred(tac_physics *physics, const tac_walker *walker) {
    for (uint32_t edge = body_at(physics, walker->slot)->first_edge; edge != TAC_NONE;
         edge = edge_next(&physics->pairs, edge)) {
        if (!is_stirring(physics, edge)) continue;
        tac_islands_wake(physics, walker->slot);
        return;
    }
}

/* Leaves a ground that is gone, or that no longer blocks it. */
static void check_ground(const tac_physics *physics, tac_walker *walker) {
    if (!walker->character.grounded) return;
    const tac_entity *ground = walker->ground_slot == TAC_NONE
                                   ? tac_store_find(physics->store, walker->character.ground.id)
                                   : entity_at(physics, walker->ground_slot);
    bool holds = ground && tac_id_equal(ground->id, walker->character.ground.id) &&
                 blocks_character(physics, walker->slot, ground->slot);
    if (holds && !walker_is_pulled_up(physics, walker)) {
        walker->ground_slot = ground->slot;
    } else {
        walker_leave_ground(walker);
    }
}

static tac_vec3 after_jump(tac_walker *walker, tac_vec3 velocity, tac_vec3 up) {
    tac_character *character = &walker->character;
    float speed = character->jump_speed;
    character->jump_speed = 0;
    if (speed == 0 || (!character->grounded && character->grace_left <= 0)) return velocity;

    /* Running up a ramp may lift it as fast as the jump would, and the jump must still clear the ramp. */
    float rise = vec3_dot(vec3_sub(velocity, character->carried), up);
    if (character->grounded) speed = float_max(speed, rise + speed / 2);
    walker_leave_ground(walker);
    character->grace_left = 0;
    return vec3_add_scaled(velocity, up, speed - rise);
}

static tac_vec3 towards_walk(const tac_character *character, tac_vec3 velocity, tac_vec3 up, float step) {
    if (character->thrown) return velocity;
    tac_vec3 change = vec3_across(vec3_sub(vec3_add(character->walk, character->carried), velocity), up);
    float acceleration = character->grounded ? character->def.acceleration : character->def.air_acceleration;
    /* Steering into a steep slope would hold it there, or take it up. */
    tac_vec3 downhill = level_direction(character->steep_normal, up);
    if (vec3_dot(change, downhill) < 0) change = vec3_across(change, downhill);
    return vec3_add(velocity, vec3_no_longer_than(change, acceleration * step));
}

/* What gravity adds in a step. It never slows a fall that is already past the limit. */
static tac_vec3 sag_of(const tac_physics *physics, const tac_walker *walker, tac_vec3 velocity) {
    float scale = traits_of(physics, body_at(physics, walker->slot))->gravity_scale;
    tac_vec3 pull = vec3_scale(physics->settings.gravity, scale * physics->schedule.step_seconds);
    tac_vec3 down = vec3_scale(world_up(physics), -float_sign(scale));
    float room = walker->character.def.max_fall_speed - vec3_dot(velocity, down);
    return vec3_no_longer_than(pull, float_max(room, 0));
}

static void choose_velocity(const tac_physics *physics, tac_walker *walker) {
    tac_character *character = &walker->character;
    tac_vec3 up = world_up(physics);
    float step = physics->schedule.step_seconds;
    tac_vec3 velocity = vec3_no_longer_than(entity_at(physics, walker->slot)->velocity, TAC_MAX_PATH_SPEED);
    walker->incoming = after_jump(walker, velocity, up);
    velocity = towards_walk(character, walker->incoming, up, step);
    walker->sag = character->grounded ? vec3_splat(0) : sag_of(physics, walker, velocity);
    walker->velocity = vec3_no_longer_than(vec3_add(velocity, walker->sag), TAC_MAX_PATH_SPEED);
    character->grace_left = float_max(character->grace_left - step, 0);
}

/* Whether something other than a character keeps a dynamic body from falling. */
static bool is_held_up(const tac_physics *physics, uint32_t slot) {
    const tac_pairs *pairs = &physics->pairs;
    for (uint32_t edge = body_at(physics, slot)->first_edge; edge != TAC_NONE;
         edge = edge_next(pairs, edge)) {
        if (edge_pair(pairs, edge)->manifold != TAC_NONE &&
            !body_at(physics, edge_other(pairs, edge))->character)
            return true;
    }
    return body_is_joined(physics, slot);
}

static void exert(tac_surroundings *around, uint32_t slot, tac_vec3 impulse, tac_position point) {
    tac_physics *physics = around->physics;
    if (!TAC_RESERVE_ONE(physics->allocator, physics->characters.efforts)) {
        around->out_of_memory = true;
        return;
    }
    tac_vec3 arm =
        position_offset(point, body_pivot_position(body_at(physics, slot), entity_at(physics, slot)));
    *TAC_PUSH(physics->characters.efforts) = (tac_effort){{impulse, vec3_cross(arm, impulse)}, slot};
}

/* A steady load is no reason to be awake, so this wakes nothing. */
static void weigh_on_ground(tac_surroundings *around, const tac_walker *walker) {
    const tac_physics *physics = around->physics;
    uint32_t ground = walker->ground_slot;
    if (ground == TAC_NONE || !body_is_dynamic(body_at(physics, ground)) || !is_held_up(physics, ground))
        return;

    tac_position point = position_add(walker->start, walker->character.ground.point);
    float bearable = HEAVIEST_LOAD * tac_push_resistance(physics, ground, point, around->up);
    float load = float_min(walker->character.def.mass, bearable) *
                 traits_of(physics, body_at(physics, walker->slot))->gravity_scale;
    exert(around, ground, vec3_scale(physics->settings.gravity, load * physics->schedule.step_seconds),
          point);
}

/* Crates that hit a wall overlap it for a moment, and the character follows them in. To the solver it is then
 * a second wall, so it must step back when it is pressed harder than it could push or than it weighs. */
static bool gives_way_to_pressure(const tac_physics *physics, tac_walker *walker, const tac_pair *pair,
                                  tac_vec3 normal) {
    const tac_character_def *def = &walker->character.def;
    float strength = float_max(def->push_force, def->mass * vec3_length(physics->settings.gravity));
    float excess = pair_step_impulse(physics, pair) - strength * physics->schedule.step_seconds;
    if (excess <= 0) return false;
    float own = vec3_dot(vec3_sub(walker->velocity, walker->character.carried), normal);
    float missing = float_min(excess / def->mass, FASTEST_RETREAT) - own;
    walker->velocity = vec3_add_scaled(walker->velocity, normal, float_max(missing, 0));
    return true;
}

/* Gives way to a dynamic body that is coming at it, or pushes one that it is going at. The solver does the
 * rest of the first: it slows the body to the character's new speed. Returns the impulse of a push. */
static float meet_body(tac_surroundings *around, tac_walker *walker, const tac_nearby *touch,
                       float strength) {
    tac_physics *physics = around->physics;
    tac_position point = tac_blows_push_point(around, vec3_splat(0), touch);
    tac_vec3 theirs = body_velocity_at(physics, touch->slot, point), normal = touch->normal;
    float closing = vec3_dot(vec3_sub(theirs, walker->velocity), normal);
    bool arrives = closing * physics->schedule.step_seconds > float_max(touch->gap, 0);
    if (arrives && vec3_dot(vec3_sub(theirs, walker->character.carried), normal) > TAC_TREMBLE) {
        tac_blows_add(around, point, touch, vec3_dot(vec3_sub(theirs, walker->incoming), normal), false);
        walker->velocity =
            vec3_add_scaled(walker->velocity, normal, closing * tac_blows_share(around, point, touch));
        return 0;
    }

    const tac_pair *pair = touching_pair(physics, walker->slot, touch->slot);
    if (!pair || gives_way_to_pressure(physics, walker, pair, normal)) return 0;

    /* Its round end would press a low body into the floor. */
    if (vec3_dot(normal, around->up) > 0) normal = level_direction(normal, around->up);
    if (vec3_dot(vec3_sub(walker->velocity, walker->character.carried), normal) >= 0) return 0;
    closing = vec3_dot(vec3_sub(theirs, walker->velocity), normal);
    float impulse = float_min(closing * tac_push_resistance(physics, touch->slot, point, normal), strength);
    if (impulse <= 0) return 0;
    tac_islands_wake(physics, touch->slot);
    exert(around, touch->slot, vec3_scale(normal, -impulse), point);
    return impulse;
}

/* How fast along its normal the solver must see the character go, at the least. */
static float least_shown_speed(const tac_surroundings *around, const tac_walker *walker,
                               const tac_nearby *nearby) {
    const tac_physics *physics = around->physics;
    tac_position point = position_add(around->origin, nearby->point);
    float theirs = vec3_dot(body_velocity_at(physics, nearby->slot, point), nearby->normal);
    const tac_body *body = body_at(physics, nearby->slot);
    if (body->character) return -nearby_room(nearby) / physics->schedule.step_seconds;
    if (!body_is_dynamic(body)) return theirs - nearby_room(nearby) / physics->schedule.step_seconds;
    if (surroundings_walkable(around, nearby->normal)) return float_max(theirs, 0);
    /* It may keep up with a body only as far as the same ground carries them both. */
    return float_min(float_max(theirs, vec3_dot(walker->character.carried, nearby->normal)), 0);
}

/* A motor or a blow may lift its ground within the step, and would find the character immovable. So it is
 * shown to be leaving, unless that would rub on another body. As the last limit, this gives way to a ceiling.
 */
static void leave_room_for_ground(const tac_surroundings *around, const tac_walker *walker,
                                  tac_nearby_list near) {
    const tac_physics *physics = around->physics;
    uint32_t ground = walker->ground_slot;
    if (ground == TAC_NONE || !body_is_dynamic(body_at(physics, ground)) || !awake_index(physics, ground))
        return;
    for (uint32_t i = 0; i < near.count; i++) {
        if (near.items[i].slot != ground && body_is_dynamic(body_at(physics, near.items[i].slot))) return;
    }
    limits_add(around, around->up,
               float_max(vec3_dot(walker->character.carried, around->up), 0) + GROUND_LEEWAY);
}

/* Returns the velocity to show the solver: one that presses on no dynamic body, and that the character's
 * other neighbours allow. */
static tac_vec3 deal_with_bodies(tac_surroundings *around, tac_walker *walker) {
    const tac_physics *physics = around->physics;
    tac_nearby_list near = tac_surroundings_near(around, vec3_splat(0), 2 * TAC_CONTACT_REACH);
    limits_begin(around);
    for (int dynamic = 0; dynamic < 2; dynamic++) {
        for (uint32_t i = 0; i < near.count; i++) {
            if (body_is_dynamic(body_at(physics, near.items[i].slot)) == dynamic)
                limits_add(around, near.items[i].normal, least_shown_speed(around, walker, &near.items[i]));
        }
    }

    if (near.count > 0) leave_room_for_ground(around, walker, near);

    float strength = walker->character.def.push_force * physics->schedule.step_seconds;
    for (uint32_t i = 0; i < near.count; i++) {
        const tac_nearby *touch = &near.items[i];
        if (!body_is_dynamic(body_at(physics, touch->slot)) || touch->slot == walker->ground_slot) continue;
        if (touch->gap <= TAC_CONTACT_REACH && !surroundings_walkable(around, touch->normal))
            strength -= meet_body(around, walker, touch, strength);
    }
    return limits_apply(around, walker->velocity, TAC_MAX_PATH_SPEED);
}

static bool has_manifold(const tac_physics *physics, uint32_t slot) {
    const tac_pairs *pairs = &physics->pairs;
    for (uint32_t edge = body_at(physics, slot)->first_edge; edge != TAC_NONE;
         edge = edge_next(pairs, edge)) {
        if (edge_pair(pairs, edge)->manifold != TAC_NONE) return true;
    }
    return false;
}

static bool steer(tac_physics *physics, tac_walker *walker) {
    tac_entity *entity = entity_at(physics, walker->slot);
    walker->start = entity->position;
    check_ground(physics, walker);
    choose_velocity(physics, walker);
    entity->velocity = walker->velocity;
    if (!has_manifold(physics, walker->slot)) return true;

    if (vec3_length(vec3_sub(walker->velocity, walker->character.carried)) > TAC_TREMBLE)
        tac_islands_wake_with_neighbours(physics, walker->slot);
    tac_convex capsule = walker_capsule(physics, walker);
    tac_surroundings around = tac_surroundings_begin(physics, walker, &capsule, walker->start, 0);
    entity->velocity = deal_with_bodies(&around, walker);
    weigh_on_ground(&around, walker);
    return !around.out_of_memory;
}

bool tac_characters_steer(tac_physics *physics) {
    tac_walker *walkers = physics->characters.walkers.items;
    uint32_t count = physics->characters.walkers.count;
    physics->characters.efforts.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        tac_walker *walker = &walkers[i];
        walker->stepping = false;
        if (entity_is_proxy(entity_at(physics, walker->slot))) continue;
        if (!awake_index(physics, walker->slot)) wake_if_stirred(physics, walker);
        bool has_move = body_at(physics, walker->slot)->has_move;
        if (has_move) tac_characters_note_teleport(physics, walker->slot);
        walker->stepping = awake_index(physics, walker->slot) && !has_move;
        if (walker->stepping && !steer(physics, walker)) return false;
    }
    return true;
}

bool tac_characters_add_pulls(tac_physics *physics) {
    for (uint32_t i = 0; i < physics->characters.efforts.count; i++) {
        const tac_effort *effort = &physics->characters.efforts.items[i];
        if (!tac_pulls_add(physics, effort->slot, effort->impulse, 1.0F / TAC_SUBSTEPS)) return false;
    }
    return true;
}
