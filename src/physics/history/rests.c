#include "physics/history/rests.h"

bool tac_rests_add(tac_rests *rests, const tac_allocator *allocator, const tac_rest *rest) {
    uint32_t count = rests->tree.item_count;
    bool reuses = count < rests->records.count;
    uint32_t index = reuses ? rests->first_free : count;
    tac_tree_entry entry = tree_item(index, form_box(&rest->form, &rest->pose), rest->form.group);
    if (!TAC_RESERVE(allocator, rests->records, (size_t)index + 1) ||
        !tac_tree_insert(&rests->tree, allocator, entry)) {
        return false;
    }
    if (reuses) {
        rests->first_free = rests->records.items[index].next;
    } else {
        rests->records.count++;
    }
    rests->records.items[index] = *rest;
    tac_geometry_retain(rest->form.geometry);
    *(count > 0 ? &rests->records.items[rests->newest].next : &rests->oldest) = index;
    rests->newest = index;
    return true;
}

bool tac_rests_forget_before(tac_rests *rests, const tac_allocator *allocator, uint64_t tick) {
    while (rests->tree.item_count > 0 && rests->records.items[rests->oldest].until <= tick) {
        uint32_t index = rests->oldest;
        tac_rest *rest = &rests->records.items[index];
        if (!tac_tree_remove(&rests->tree, allocator, index)) return false;
        tac_geometry_release(rest->form.geometry);
        rests->oldest = rest->next;
        *rest = (tac_rest){.next = rests->first_free};
        rests->first_free = index;
    }
    /* So that rollback does not go on copying the free records of some great awakening. */
    if (rests->tree.item_count == 0) {
        rests->records.count = 0;
        tac_tree_clear(&rests->tree);
    }
    return true;
}
