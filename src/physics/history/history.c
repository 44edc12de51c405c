/* Making room for a history, listing it for rollback, and letting it go. */
#include "physics/physics.h"
#include "support/error.h"

tac_status tac_history_check(const tac_history *history) {
    return history->out_of_memory ? tac_fail(TAC_ERR_MEMORY, "out of memory: the history has a gap") : TAC_OK;
}

bool tac_history_reserve(tac_physics *physics, size_t slots) {
    return physics->settings.history == 0 || TAC_RESERVE(physics->allocator, physics->history.stamps, slots);
}

static void hold_eras(const void *items, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) ((tac_era *const *)items)[i]->holders++;
}

static void drop_eras(const tac_allocator *allocator, const void *items, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) tac_era_drop(allocator, ((tac_era *const *)items)[i]);
}

static void hold_rests(const void *items, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) tac_geometry_retain(((const tac_rest *)items)[i].form.geometry);
}

static void drop_rests(const tac_allocator *allocator, const void *items, uint32_t count) {
    (void)allocator;
    for (uint32_t i = 0; i < count; i++) tac_geometry_release(((const tac_rest *)items)[i].form.geometry);
}

void tac_history_list(tac_physics *physics, tac_inventory *inventory) {
    static const tac_custody eras = {.hold = hold_eras, .drop = drop_eras},
                             rests = {.hold = hold_rests, .drop = drop_rests};
    tac_history *history = &physics->history;
    TAC_LIST_VALUE(inventory, history->now);
    TAC_LIST_VALUE(inventory, history->out_of_memory);
    TAC_LIST_MARKED(inventory, history->stamps, history->written);
    TAC_LIST_HELD(inventory, history->eras, NULL, &eras);
    TAC_LIST_HELD(inventory, history->rests.records, NULL, &rests);
    TAC_LIST_VALUE(inventory, history->rests.oldest);
    TAC_LIST_VALUE(inventory, history->rests.newest);
    TAC_LIST_VALUE(inventory, history->rests.first_free);
}

void tac_history_release(tac_physics *physics) {
    const tac_allocator *allocator = physics->allocator;
    tac_history *history = &physics->history;
    drop_eras(allocator, (const void *)history->eras.items, history->eras.count);
    drop_rests(allocator, history->rests.records.items, history->rests.records.count);
    TAC_RELEASE(allocator, history->written);
    tac_history_stock_release(&history->stock, allocator);
    TAC_RELEASE(allocator, history->stamps);
    TAC_RELEASE(allocator, history->eras);
    TAC_RELEASE(allocator, history->rests.records);
    tac_tree_release(&history->rests.tree, allocator);
}
