/* The hooks that a scene gives physics: its own, and behind them those of the game that it was loaded for. */
#include "scene/saving.h"
#include "support/error.h"
#include "support/sized.h"

static tac_tick plain_tick(const tac_physics_tick *tick) {
    return (tac_tick){tick->world, tick->number, tick->elapsed};
}

static const tac_guest *guest_of(void *scene) {
    return &((tac_scene *)scene)->guest;
}

static void collider_for(void *scene, const tac_entity *entity, tac_collider_def *collider) {
    const tac_guest *guest = guest_of(scene);
    guest->aware.collider_for(guest->aware.user, entity, collider);
}

static void on_input(void *scene, const tac_physics_tick *tick, const tac_input *input) {
    const tac_guest *guest = guest_of(scene);
    tac_tick plain = plain_tick(tick);
    if (guest->plain.on_input) guest->plain.on_input(guest->plain.user, &plain, input);
    if (guest->aware.on_input) guest->aware.on_input(guest->aware.user, tick, input);
}

static void on_tick(void *scene, const tac_physics_tick *tick) {
    const tac_guest *guest = guest_of(scene);
    tac_tick plain = plain_tick(tick);
    tac_scene_play_tick(scene, tick->number);
    if (guest->plain.on_tick) guest->plain.on_tick(guest->plain.user, &plain);
    if (guest->aware.on_tick) guest->aware.on_tick(guest->aware.user, tick);
}

static void post_physics(void *scene, const tac_physics_tick *tick) {
    const tac_guest *guest = guest_of(scene);
    tac_scene_facts *facts = &((tac_scene *)scene)->facts;
    for (size_t i = 0; i < tick->event_count; i++) {
        tac_event_kind kind = tac_physics_event(tick->physics, i)->kind;
        facts->starts += kind == TAC_EVENT_START;
        facts->stops += kind == TAC_EVENT_STOP;
    }
    if (guest->aware.post_physics) guest->aware.post_physics(guest->aware.user, tick);
}

static bool on_join(void *scene, const tac_physics_tick *tick, const tac_join *join) {
    const tac_guest *guest = guest_of(scene);
    tac_tick plain = plain_tick(tick);
    if (guest->plain.on_join) return guest->plain.on_join(guest->plain.user, &plain, join);
    return !guest->aware.on_join || guest->aware.on_join(guest->aware.user, tick, join);
}

static void on_leave(void *scene, const tac_physics_tick *tick, tac_id player) {
    const tac_guest *guest = guest_of(scene);
    tac_tick plain = plain_tick(tick);
    if (guest->plain.on_leave) guest->plain.on_leave(guest->plain.user, &plain, player);
    if (guest->aware.on_leave) guest->aware.on_leave(guest->aware.user, tick, player);
}

static tac_visibility visibility(void *scene, tac_id player, const tac_entity *entity) {
    const tac_guest *guest = guest_of(scene);
    if (guest->plain.visibility) return guest->plain.visibility(guest->plain.user, player, entity);
    return guest->aware.visibility(guest->aware.user, player, entity);
}

static tac_status save(void *scene, tac_saver *saver) {
    const tac_guest *guest = guest_of(scene);
    TAC_TRY(tac_scene_save(scene, saver));
    if (guest->plain.save) return guest->plain.save(guest->plain.user, saver);
    return guest->aware.save ? guest->aware.save(guest->aware.user, saver) : TAC_OK;
}

static tac_status load_guest(tac_scene *scene, const void *data, size_t size) {
    const tac_guest *guest = guest_of(scene);
    if (guest->plain.load) return guest->plain.load(guest->plain.user, data, size);
    return guest->aware.load ? guest->aware.load(guest->aware.user, data, size) : TAC_OK;
}

static tac_status load(void *scene, const void *data, size_t size) {
    return tac_scene_restore(scene, data, size, load_guest);
}

bool tac_scene_take_guest(tac_scene *scene, const tac_physics_def *def, tac_physics_game *hooks) {
    tac_guest *guest = &scene->guest;
    *guest = (tac_guest){tac_game_default(), tac_physics_game_default()};
    if (def->game && !tac_def_take(&guest->aware, sizeof guest->aware, def->game, "game")) return false;
    if (def->plain_game && !tac_def_take(&guest->plain, sizeof guest->plain, def->plain_game, "plain_game"))
        return false;
    *hooks = (tac_physics_game){.size = sizeof *hooks,
                                .user = scene,
                                .collider_for = guest->aware.collider_for ? collider_for : NULL,
                                .on_input = on_input,
                                .on_tick = on_tick,
                                .post_physics = post_physics,
                                .on_join = on_join,
                                .on_leave = on_leave,
                                .visibility =
                                    guest->plain.visibility || guest->aware.visibility ? visibility : NULL,
                                .save = save,
                                .load = load};
    return true;
}
