#include "physics/shells/reshape.h"

#include "physics/bodies/collider.h"
#include "physics/commands/disturb.h"
#include "physics/contacts/narrow.h"
#include "physics/physics.h"

static const tac_shell NO_SHELL = {TAC_SHELL_NONE, TAC_DEFAULT_SHELL_SCALE};

void tac_reshape_shell(tac_physics *physics, uint32_t slot, tac_shell shell) {
    tac_history_note_form(physics, slot);
    body_take_shell(body_at(physics, slot), shell);
    store_mark(physics->store, entity_at(physics, slot), TAC_CHANGE_COLLIDER);
    tac_awake_refresh(physics, slot);
    tac_pairs_refresh_shells(physics, slot);
    tac_disturb_geometry(physics, slot, TAC_REASON_RESHAPED);
}

static bool is_settling(const tac_physics *physics, uint32_t slot) {
    return body_at(physics, slot)->extras != TAC_NONE && extras_at(physics, slot)->settle_tick != 0;
}

static void cancel_settling(tac_physics *physics, uint32_t slot) {
    if (!is_settling(physics, slot)) return;
    extras_at(physics, slot)->settle_tick = 0;
    tac_timers_update(physics, slot);
}

/* Whether the shell that is up, and one that is settling, stay within the size limit around a new cuboid. */
static bool shells_fit(const tac_physics *physics, uint32_t slot, tac_vec3 half_extents) {
    const tac_body *body = body_at(physics, slot);
    return (!body_has_shell(body) || tac_check_shell(body_shell(body), half_extents)) &&
           (!is_settling(physics, slot) ||
            tac_check_shell(extras_at(physics, slot)->settling_shell, half_extents));
}

static void warn_character(tac_physics *physics, uint32_t slot, const tac_shape *shape) {
    tac_convex convex = tac_convex_of_shape(shape);
    if (shape->type == TAC_SHAPE_CAPSULE) {
        tac_characters_note_shape(physics, slot, &convex);
    } else {
        tac_characters_remove(physics, slot);
    }
}

tac_status tac_reshape_set_shape(tac_physics *physics, uint32_t slot, const tac_shape *shape) {
    tac_body *body = body_at(physics, slot);
    bool cuboid = shape->type == TAC_SHAPE_CUBOID;
    if (!tac_check_kind_for_shape(body->kind, shape->type)) return TAC_ERR_WRONG_KIND;
    if (cuboid && !shells_fit(physics, slot, shape->half_extents)) return TAC_ERR_ARGUMENT;

    tac_history_note_form(physics, slot);
    if (!cuboid) cancel_settling(physics, slot);
    if (body->character) warn_character(physics, slot, shape);
    tac_body_take_shape(body, shape);
    if (body_is_triangles(body)) tac_pairs_end_ruled_out(physics, slot, TAC_REASON_RESHAPED);
    tac_reshape_shell(physics, slot, cuboid ? body_shell(body) : NO_SHELL);
    return TAC_OK;
}

void tac_reshape_settle_shell(tac_physics *physics, uint32_t slot, tac_shell shell, uint32_t settle) {
    tac_extras *extras = tac_bodies_need_extras(&physics->bodies, slot);
    extras->settling_shell = shell;
    extras->settle_tick = physics->schedule.tick + settle;
    tac_timers_update(physics, slot);
}

tac_status tac_reshape_raise_shell(tac_physics *physics, uint32_t slot, tac_shell shell, uint32_t settle) {
    const tac_body *body = body_at(physics, slot);
    if (body->geometry || body->shape_kind != TAC_CONVEX_CUBOID) {
        return tac_entity_refuse(entity_at(physics, slot), TAC_ERR_WRONG_KIND,
                                 "is not a cuboid, and only a cuboid can have a shell");
    }
    if (!tac_check_shell(shell, body->half)) return TAC_ERR_ARGUMENT;
    if (settle == 0) {
        cancel_settling(physics, slot);
        tac_reshape_shell(physics, slot, shell);
    } else {
        tac_reshape_settle_shell(physics, slot, shell, settle);
    }
    return TAC_OK;
}

void tac_reshape_drop_shell(tac_physics *physics, uint32_t slot, uint32_t grace) {
    const tac_body *body = body_at(physics, slot);
    cancel_settling(physics, slot);
    if (!body_has_shell(body)) return;
    if (grace > 0) tac_narrow_grant_grace(physics, slot, physics->schedule.tick + grace);
    tac_reshape_shell(physics, slot, NO_SHELL);
}
