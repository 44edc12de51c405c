/* The functions of character.h: each checks its arguments, and then submits a record or reads. */
#include <tactus/limits.h>

#include "physics/bodies/collider.h"
#include "physics/bodies/sight.h"
#include "physics/characters/surroundings.h"
#include "physics/step.h"
#include "support/error.h"
#include "support/float_mode.h"
#include "support/sized.h"

void tac_character_def_init(tac_character_def *def, size_t size) {
    static const tac_character_def defaults = {.step_height = 0.35F,
                                               .max_slope = 0.8F,
                                               .snap_distance = 0.4F,
                                               .acceleration = 60,
                                               .air_acceleration = 15,
                                               .max_fall_speed = 55,
                                               .jump_grace = 0.1F,
                                               .mass = 80,
                                               .push_force = 500,
                                               .turns_with_ground = true};
    tac_def_give(def, size, &defaults, sizeof defaults);
}

/* Takes a caller's definition, or the defaults for NULL: the copy is whole and valid. */
static bool take_def(const tac_character_def *given, tac_character_def *def) {
    *def = tac_character_def_default();
    if (given && !TAC_DEF_TAKE(def, given, "character")) return false;
    def->size = sizeof *def;
    return tac_check_range(def->step_height, 0, TAC_MAX_CHARACTER_STEP, "step_height") &&
           tac_check_range(def->max_slope, 0, TAC_MAX_CHARACTER_SLOPE, "max_slope") &&
           tac_check_range(def->snap_distance, 0, TAC_MAX_CHARACTER_STEP, "snap_distance") &&
           tac_check_range(def->acceleration, 0, TAC_MAX_CHARACTER_ACCELERATION, "acceleration") &&
           tac_check_range(def->air_acceleration, 0, TAC_MAX_CHARACTER_ACCELERATION, "air_acceleration") &&
           tac_check_range(def->max_fall_speed, 0, TAC_MAX_SPEED, "max_fall_speed") &&
           tac_check_range(def->jump_grace, 0, TAC_MAX_JUMP_GRACE, "jump_grace") &&
           tac_check_range(def->mass, TAC_MIN_CHARACTER_MASS, TAC_MAX_CHARACTER_MASS, "mass") &&
           tac_check_range(def->push_force, 0, TAC_MAX_IMPULSE, "push_force");
}

tac_status tac_character_def_check(const tac_character_def *def) {
    tac_character_def whole;
    return tac_check_given(def, "character") && take_def(def, &whole) ? TAC_OK : TAC_ERR_ARGUMENT;
}

static tac_status submit(tac_physics *physics, tac_id id, tac_command command) {
    return tac_check_given(physics, "physics") ? tac_world_submit_to(physics->world, id, &command)
                                               : TAC_ERR_ARGUMENT;
}

tac_status tac_character_set(tac_physics *physics, tac_id id, const tac_character_def *def) {
    tac_character_def whole;
    if (!take_def(def, &whole)) return TAC_ERR_ARGUMENT;
    return submit(physics, id, (tac_command){TAC_COMMAND_SET_CHARACTER, &whole, sizeof whole});
}

tac_status tac_character_end(tac_physics *physics, tac_id id) {
    return submit(physics, id, (tac_command){TAC_COMMAND_END_CHARACTER, NULL, 0});
}

tac_status tac_character_walk(tac_physics *physics, tac_id id, tac_vec3 velocity) {
    if (!tac_check_vec3(velocity, TAC_MAX_SPEED, "velocity")) return TAC_ERR_ARGUMENT;
    return submit(physics, id, (tac_command){TAC_COMMAND_WALK, &velocity, sizeof velocity});
}

tac_status tac_character_jump(tac_physics *physics, tac_id id, float speed) {
    if (!tac_check_range(speed, 0, TAC_MAX_SPEED, "speed")) return TAC_ERR_ARGUMENT;
    return submit(physics, id, (tac_command){TAC_COMMAND_JUMP, &speed, sizeof speed});
}

static tac_status resolve(tac_physics *physics, tac_id id, uint32_t *slot) {
    TAC_TRY(tac_sight_resolve(physics, id, slot));
    return walker_check(physics, *slot);
}

tac_status tac_character_read(tac_physics *physics, tac_id id, tac_character_state *state,
                              size_t state_size) {
    if (!tac_check_given(state, "state")) return TAC_ERR_ARGUMENT;
    uint32_t slot = 0;
    TAC_TRY(resolve(physics, id, &slot));
    const tac_walker *walker = walker_of(physics, slot);
    const tac_character *character = &walker->character;
    tac_character_state read = {.walk = character->walk, .ground_feature = TAC_NO_FEATURE};
    if (character->grounded) {
        bool on_wall = walker->ground_slot != TAC_NONE && body_at(physics, walker->ground_slot)->wall;
        if (!on_wall) read.ground = character->ground.id;
        read.ground_normal = character->ground.normal;
        read.ground_velocity = character->carried;
        read.ground_feature = character->ground.feature;
        read.grounded = true;
    }
    tac_sized_give(state, state_size, &read, sizeof read);
    return TAC_OK;
}

tac_status tac_character_read_def(tac_physics *physics, tac_id id, tac_character_def *def) {
    if (!tac_check_def_size(def, "character")) return TAC_ERR_ARGUMENT;
    uint32_t slot = 0;
    TAC_TRY(resolve(physics, id, &slot));
    tac_def_give(def, def->size, &tac_characters_read(physics, slot)->def, sizeof *def);
    return TAC_OK;
}

static tac_status find_room(tac_physics *physics, uint32_t slot, const tac_shape *shape, bool *has_room) {
    if (!tac_step_before_query(physics)) return TAC_ERR_MEMORY;
    const tac_walker *walker = walker_of(physics, slot);
    tac_convex capsule = tac_convex_of_shape(shape);
    tac_surroundings around =
        tac_surroundings_begin(physics, walker, &capsule, entity_at(physics, slot)->position, 0);
    *has_room = tac_surroundings_are_clear(&around, walker_reshape_shift(physics, walker, &capsule));
    return TAC_OK;
}

tac_status tac_character_has_room(tac_physics *physics, tac_id id, const tac_shape *capsule, bool *has_room) {
    if (!tac_check_shape(capsule) || !tac_check_given(has_room, "has_room")) return TAC_ERR_ARGUMENT;
    if (capsule->type != TAC_SHAPE_CAPSULE)
        return tac_fail(TAC_ERR_ARGUMENT, "shape.type: must be a capsule");
    uint32_t slot = 0;
    TAC_TRY(resolve(physics, id, &slot));
    tac_float_mode mode = tac_float_mode_enter();
    tac_status status = find_room(physics, slot, capsule, has_room);
    tac_float_mode_leave(mode);
    return status;
}
