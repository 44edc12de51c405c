#include "physics/commands/pushes.h"

#include <tactus/limits.h>

#include "physics/geometry/precise.h"
#include "physics/physics.h"
#include "physics/solver/islands.h"

/* The largest impulse on the smallest body would overflow a float. The next step slows it further anyway. */
static tac_vec3 within_speed_limit(tac_dvec3 velocity) {
    double speed = sqrt(dvec3_length_squared(velocity));
    return dvec3_narrow(speed > TAC_MAX_SPEED ? dvec3_scale(velocity, TAC_MAX_SPEED / speed) : velocity);
}

tac_push tac_push_response(const tac_physics *physics, uint32_t slot, tac_push impulse) {
    const tac_body *body = body_at(physics, slot);
    tac_mass mass = body_mass(physics, body);
    tac_push change = {.linear =
                           within_speed_limit(dvec3_scale(dvec3_widen(impulse.linear), 1.0 / mass.mass))};
    if (body->lock_rotation) return change;
    tac_quat axes = body_principal_axes(body, entity_at(physics, slot)->rotation);
    tac_dvec3 own = dvec3_widen(quat_rotate(quat_inverse(axes), impulse.angular));
    tac_dvec3 spin = {own.x / mass.inertia.x, own.y / mass.inertia.y, own.z / mass.inertia.z};
    change.angular = quat_rotate(axes, within_speed_limit(spin));
    return change;
}

float tac_push_resistance(const tac_physics *physics, uint32_t slot, tac_position point, tac_vec3 direction) {
    tac_vec3 arm =
        position_offset(point, body_pivot_position(body_at(physics, slot), entity_at(physics, slot)));
    tac_vec3 lever = vec3_cross(arm, direction);
    /* An impulse of its own mass gives speeds near 1 m/s, which no limit touches. */
    float mass = body_mass(physics, body_at(physics, slot)).mass;
    tac_push change = tac_push_response(physics, slot, (tac_push){.angular = vec3_scale(lever, mass)});
    return mass / (1 + vec3_dot(lever, change.angular));
}

static tac_push about_centre(const tac_physics *physics, uint32_t slot, const tac_push_order *order) {
    if (!order->at_point) return (tac_push){order->linear, order->angular};
    tac_vec3 arm =
        position_offset(order->point, body_pivot_position(body_at(physics, slot), entity_at(physics, slot)));
    return (tac_push){order->linear, vec3_add(order->angular, vec3_cross(arm, order->linear))};
}

static void add_scaled(tac_push *sum, tac_push push, float factor) {
    sum->linear = vec3_add_scaled(sum->linear, push.linear, factor);
    sum->angular = vec3_add_scaled(sum->angular, push.angular, factor);
}

static void give_impulse(tac_physics *physics, uint32_t slot, tac_push impulse) {
    tac_entity *entity = entity_at(physics, slot);
    tac_push change = tac_push_response(physics, slot, impulse);
    entity->velocity = within_speed_limit(dvec3_widen(vec3_add(entity->velocity, change.linear)));
    entity->angular_velocity =
        within_speed_limit(dvec3_widen(vec3_add(entity->angular_velocity, change.angular)));
    store_mark(physics->store, entity, TAC_CHANGE_MOTION);
    tac_broadphase_note_velocity(physics, slot);
}

static void add_force(tac_physics *physics, uint32_t slot, tac_push force) {
    tac_body *body = body_at(physics, slot);
    add_scaled(&tac_bodies_need_extras(&physics->bodies, slot)->force, force, 1);
    if (!body->has_force) *TAC_PUSH(physics->bodies.forced) = slot;
    body->has_force = true;
}

tac_status tac_push_apply(tac_physics *physics, uint32_t slot, const tac_push_order *order, bool is_force) {
    if (!body_is_dynamic(body_at(physics, slot))) {
        return tac_entity_refuse(entity_at(physics, slot), TAC_ERR_WRONG_KIND,
                                 "is not dynamic, so nothing can push it");
    }
    if (vec3_is_zero(order->linear) && vec3_is_zero(order->angular)) return TAC_OK;
    (is_force ? add_force : give_impulse)(physics, slot, about_centre(physics, slot, order));
    tac_islands_wake(physics, slot);
    return TAC_OK;
}

void tac_push_impulse(tac_physics *physics, uint32_t slot, tac_vec3 impulse, const tac_position *point) {
    tac_push_order order = {.linear = impulse, .at_point = point != NULL};
    if (point) order.point = *point;
    tac_push_apply(physics, slot, &order, false);
}

void tac_forces_gather(tac_physics *physics, tac_duration elapsed) {
    tac_indices *forced = &physics->bodies.forced;
    /* Time that is dropped owes nothing. */
    float most = (float)physics->settings.max_steps_per_tick * physics->schedule.step_seconds;
    float seconds = float_min((float)((double)elapsed.count / elapsed.per_second), most);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < forced->count; i++) {
        uint32_t slot = forced->items[i];
        if (!body_at(physics, slot)->has_force) continue;
        tac_extras *extras = extras_at(physics, slot);
        add_scaled(&extras->owed, extras->force, seconds);
        extras->force = (tac_push){0};
        forced->items[kept++] = slot;
    }
    forced->count = kept;
}

void tac_forces_clear(tac_physics *physics) {
    tac_indices *forced = &physics->bodies.forced;
    for (uint32_t i = 0; i < forced->count; i++) {
        body_at(physics, forced->items[i])->has_force = false;
        extras_at(physics, forced->items[i])->owed = (tac_push){0};
    }
    forced->count = 0;
}
