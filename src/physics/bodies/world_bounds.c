#include "physics/bodies/world_bounds.h"

#include <tactus/limits.h>

#include "physics/bodies/sight.h"
#include "physics/commands/apply.h"
#include "physics/contacts/touches.h"
#include "physics/physics.h"
#include "physics/step.h"
#include "support/error.h"

/* In metres: thick enough to push back what is teleported into it, and thin enough for floats to place its
 * face. */
static const float WALL_HALF_THICKNESS = 128;

bool tac_check_world_bounds(const tac_physics_def *def) {
    if (def->bounds_policy == TAC_BOUNDS_NONE) return true;
    if (def->bounds_policy > TAC_BOUNDS_WALL) {
        tac_fail(TAC_ERR_ARGUMENT, "bounds.policy: must be despawn, clamp, wrap or wall");
        return false;
    }
    if (!tac_check_position(def->bounds_min, TAC_MAX_COORDINATE, "bounds.min") ||
        !tac_check_position(def->bounds_max, TAC_MAX_COORDINATE, "bounds.max")) {
        return false;
    }
    if (vec3_smallest(position_offset(def->bounds_max, def->bounds_min)) >= TAC_MIN_SIZE) return true;
    tac_fail(TAC_ERR_ARGUMENT, "bounds.max: must be at least %g m above min on each axis",
             (double)TAC_MIN_SIZE);
    return false;
}

void tac_world_bounds_adopt_wall(tac_physics *physics, uint32_t slot, tac_vec3 half) {
    tac_collider_def def = tac_collider_def_default();
    def.body = TAC_BODY_STATIC;
    def.shape = tac_shape_cuboid(half.x, half.y, half.z);
    def.group = UINT32_MAX;
    def.events = false;
    tac_sight_adopt(physics, slot, &def, TAC_NONE);
    body_at(physics, slot)->wall = true;
}

static void build_wall(tac_physics *physics, tac_position centre, tac_vec3 half) {
    tac_entity *entity = tac_store_add_fixture(physics->store, centre);
    tac_sight_expect(physics, entity);
    tac_world_bounds_adopt_wall(physics, entity->slot, half);
}

void tac_world_bounds_build_walls(tac_physics *physics) {
    if (physics->settings.bounds_policy != TAC_BOUNDS_WALL) return;
    tac_position min = physics->settings.bounds_min, max = physics->settings.bounds_max;
    tac_position middle = {(min.x + max.x) / 2, (min.y + max.y) / 2, (min.z + max.z) / 2};
    float thick = WALL_HALF_THICKNESS;
    tac_vec3 wide = vec3_add(position_offset(max, middle), vec3_splat(2 * thick));
    for (int side = 0; side < 2; side++) {
        tac_position out =
            side ? position_add(max, vec3_splat(thick)) : position_add(min, vec3_splat(-thick));
        build_wall(physics, (tac_position){out.x, middle.y, middle.z}, vec3(thick, wide.y, wide.z));
        build_wall(physics, (tac_position){middle.x, out.y, middle.z}, vec3(wide.x, thick, wide.z));
        build_wall(physics, (tac_position){middle.x, middle.y, out.z}, vec3(wide.x, wide.y, thick));
    }
}

/* Brings one coordinate back in, and says whether it was out. */
static bool confine(tac_bounds_policy policy, double min, double max, double *position, float *velocity) {
    if (*position >= min && *position <= max) return false;
    if (policy == TAC_BOUNDS_WRAP) {
        *position -= (max - min) * floor((*position - min) / (max - min));
    } else {
        *velocity = *position < min ? float_max(*velocity, 0) : float_min(*velocity, 0);
    }
    if (*position < min) *position = min;
    if (*position > max) *position = max;
    return true;
}

static bool enforce_on(tac_physics *physics, tac_entity *entity) {
    const tac_physics_def *settings = &physics->settings;
    tac_position min = settings->bounds_min, max = settings->bounds_max;
    tac_pose_order inside = {.position = entity->position};
    tac_vec3 velocity = entity->velocity;
    bool out = confine(settings->bounds_policy, min.x, max.x, &inside.position.x, &velocity.x);
    out |= confine(settings->bounds_policy, min.y, max.y, &inside.position.y, &velocity.y);
    out |= confine(settings->bounds_policy, min.z, max.z, &inside.position.z, &velocity.z);
    if (!out) return true;

    if (settings->bounds_policy != TAC_BOUNDS_DESPAWN) {
        entity->velocity = velocity;
        tac_apply(physics, entity, &(tac_command){TAC_COMMAND_TELEPORT, &inside, sizeof inside});
        return true;
    }
    tac_event *event =
        tac_report_event(physics, TAC_EVENT_OUT_OF_BOUNDS, (uint32_t[]){entity->slot, entity->slot}, NULL,
                         schedule_moment(&physics->schedule, 0));
    if (!event) return false;
    event->point = entity->position;
    tac_apply_despawn(physics, entity->slot);
    return true;
}

bool tac_world_bounds_enforce(tac_physics *physics) {
    tac_bounds_policy policy = physics->settings.bounds_policy;
    if (policy == TAC_BOUNDS_NONE || policy == TAC_BOUNDS_WALL) return true;
    /* Only what has changed in this tick can have left. */
    const tac_indices *changed = &physics->store->changed;
    for (uint32_t i = 0; i < changed->count; i++) {
        tac_entity *entity = entity_at(physics, changed->items[i]);
        const tac_body *body = body_at(physics, entity->slot);
        bool judged = entity->residence == TAC_RESIDENCE_LOCAL && !body_is_static(body) && !body->attached;
        if (judged && !enforce_on(physics, entity)) return false;
    }
    return tac_step_after_own_commands(physics);
}
