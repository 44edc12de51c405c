#include "physics/history/past.h"

#include "support/error.h"

tac_status tac_past_find(const tac_physics *physics, float ago, tac_past *past) {
    const tac_history *history = &physics->history;
    *past = (tac_past){0};
    if (ago == 0) return TAC_OK;
    if (!(ago > 0 && ago <= (float)physics->settings.history)) {
        return tac_fail(TAC_ERR_ARGUMENT, "ago: must be from 0 to the world's history of %u ticks, not %g",
                        physics->settings.history, (double)ago);
    }
    TAC_TRY(tac_history_check(history));
    if (history->now == 0) return TAC_OK;

    uint32_t whole = (uint32_t)ceilf(ago);
    if (whole <= history->now) *past = (tac_past){NULL, history->now - whole, (float)whole - ago};
    uint32_t index = history->eras.count - 1;
    while (history->eras.items[index]->start > past->tick) index--;
    past->era = history->eras.items[index];
    return TAC_OK;
}

static void fill_in(tac_target *target, uint32_t slot, const tac_form *form, tac_pose pose) {
    target->past_entity.slot = slot;
    target->past_entity.position = pose.position;
    target->past_entity.rotation = pose.rotation;
    target->past_body = form_as_body(form);
    target->entity = &target->past_entity;
    target->body = &target->past_body;
}

bool tac_past_recall(const tac_physics *physics, const tac_past *past, tac_source source, uint32_t item,
                     tac_target *target) {
    if (source == TAC_SOURCE_RESTS) {
        const tac_rest *rest = &physics->history.rests.records.items[item];
        if (past->tick < rest->from || past->tick >= rest->until || !life_goes_on(physics, rest->life))
            return false;
        fill_in(target, rest->life.slot, &rest->form, rest->pose);
        return true;
    }
    const tac_track *track = &past->era->tracks.items[item];
    uint32_t column = (uint32_t)(past->tick - past->era->start);
    if (column < track->from || column >= track->until || !life_goes_on(physics, track->life)) return false;
    fill_in(target, track->life.slot, &track->form,
            tac_track_pose_at(past->era, track, column, past->fraction));
    return true;
}
