#include <tactus/limits.h>

#include "physics/contacts/tolerances.h"
#include "physics/math/trigonometry.h"
#include "physics/physics.h"

/* The contract's bound on a path's turn, in radians a step. */
static const float MAX_TURN = TAC_PI / 4;

/* In rad/s. A ball's turning sweeps nothing, and one of 10 cm would reach MAX_TURN rolling at 4.7 m/s. */
static const float MAX_BALL_SPIN = 2 * TAC_MAX_SPEED;

/* A needle's least moment is raised to this part of its greatest. Turned to world axes in floats, an inertia
 * much more lopsided is no longer positive, and contacts explode. */
static const float LEAST_INERTIA_PART = 1e-4F;

/* A threshold of −1 doubles a shell. */
static const float GREATEST_SWELL = 2;

bool tac_awake_reserve(tac_awake *awake, const tac_allocator *allocator, size_t slots) {
    return TAC_RESERVE(allocator, awake->indices, slots) &&
           TAC_RESERVE(allocator, awake->movers, slots + 1) &&
           TAC_RESERVE(allocator, awake->travels, slots + 1);
}

void tac_awake_init(tac_awake *awake) {
    *TAC_PUSH(awake->movers) = (tac_mover){.arrival = 1, .slot = TAC_NONE};
    *TAC_PUSH(awake->travels) = (tac_travel){0};
}

void tac_awake_release(tac_awake *awake, const tac_allocator *allocator) {
    TAC_RELEASE(allocator, awake->indices);
    TAC_RELEASE(allocator, awake->movers);
    TAC_RELEASE(allocator, awake->travels);
}

static tac_body_constants constants_of(const tac_physics *physics, const tac_body *body) {
    bool ball = body->shape_kind == TAC_CONVEX_BALL;
    float off_centre = vec3_length(body_pivot(body));
    tac_body_constants constants = {.max_speed = TAC_MAX_PATH_SPEED,
                                    .max_spin =
                                        ball ? MAX_BALL_SPIN : MAX_TURN * (float)physics->settings.step_rate,
                                    .core_reach = body_core_reach(body, GREATEST_SWELL) + off_centre,
                                    .reach = body_core_reach(body, 1) + off_centre + body->radius};
    if (!body_is_dynamic(body)) return constants;

    tac_mass mass = body_mass(physics, body);
    const tac_traits *traits = traits_of(physics, body);
    constants.inverse_mass = 1 / mass.mass;
    constants.gravity_scale = traits->gravity_scale;
    constants.linear_damping = traits->linear_damping;
    constants.angular_damping = traits->angular_damping;
    if (body->lock_rotation) return constants;

    tac_vec3 inertia = vec3_max(mass.inertia, vec3_splat(LEAST_INERTIA_PART * vec3_largest(mass.inertia)));
    constants.inverse_inertia = vec3(1 / inertia.x, 1 / inertia.y, 1 / inertia.z);
    return constants;
}

void tac_awake_add(tac_physics *physics, uint32_t slot) {
    tac_awake *awake = &physics->awake;
    const tac_body *body = body_at(physics, slot);
    tac_history_note_motion(physics, slot);
    mark_body(physics, slot);
    awake->indices.items[slot] = awake->movers.count;
    *TAC_PUSH(awake->movers) =
        (tac_mover){.constants = constants_of(physics, body),
                    .entity = entity_at(physics, slot),
                    .fat = body->in_tree && body->tree == TAC_TREE_MOVING
                               ? tree_item_box(&physics->broadphase.trees[TAC_TREE_MOVING], slot)
                               : box_empty(),
                    .roam = box_empty(),
                    .arrival = 1,
                    .slot = slot,
                    .has_geometry = body->geometry != NULL};
    *TAC_PUSH(awake->travels) = (tac_travel){0};
    tac_pairs_refresh_activity(physics, slot);
    refresh_joints(physics, slot);
}

void tac_awake_remove(tac_physics *physics, uint32_t slot) {
    tac_awake *awake = &physics->awake;
    uint32_t index = awake_index(physics, slot);
    awake->movers.items[index] = awake->movers.items[--awake->movers.count];
    awake->travels.items[index] = awake->travels.items[--awake->travels.count];
    awake->indices.items[awake->movers.items[index].slot] = index;
    awake->indices.items[slot] = 0;
    tac_pairs_refresh_activity(physics, slot);
    refresh_joints(physics, slot);
}

void tac_awake_refresh(tac_physics *physics, uint32_t slot) {
    uint32_t index = awake_index(physics, slot);
    const tac_body *body = body_at(physics, slot);
    if (index) {
        physics->awake.movers.items[index].constants = constants_of(physics, body);
        physics->awake.movers.items[index].has_geometry = body->geometry != NULL;
        physics->awake.movers.items[index].roam = box_empty();
    }
    refresh_joints(physics, slot);
}
