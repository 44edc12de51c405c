/* Making room for a history, and letting it go. */
#include "physics/physics.h"
#include "support/error.h"

tac_status tac_history_check(const tac_history *history) {
    return history->out_of_memory ? tac_fail(TAC_ERR_MEMORY, "out of memory: the history has a gap") : TAC_OK;
}

bool tac_history_reserve(tac_physics *physics, size_t slots) {
    return physics->settings.history == 0 || TAC_RESERVE(physics->allocator, physics->history.marks, slots);
}

void tac_history_clear(tac_physics *physics) {
    tac_history *history = &physics->history;
    while (history->eras.count > 0)
        tac_era_drop(physics->allocator, history->eras.items[--history->eras.count]);
    tac_rests_clear(&history->rests);
    history->now = history->marks.count = 0;
    history->out_of_memory = false;
}

void tac_history_release(tac_physics *physics) {
    const tac_allocator *allocator = physics->allocator;
    tac_history *history = &physics->history;
    tac_history_clear(physics);
    tac_history_stock_release(&history->stock, allocator);
    TAC_RELEASE(allocator, history->marks);
    TAC_RELEASE(allocator, history->eras);
    TAC_RELEASE(allocator, history->rests.records);
    tac_tree_release(&history->rests.tree, allocator);
}
