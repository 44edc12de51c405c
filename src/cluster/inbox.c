#include "cluster/inbox.h"

bool tac_inbox_add(tac_inbox *inbox, tac_letters letters) {
    if (!TAC_RESERVE(TAC_HEAP, *inbox, (size_t)inbox->count + letters.count)) return false;
    for (uint32_t i = 0; i < letters.count; i++) {
        tac_letter letter = letters.items[i];
        unsigned char *copy = NULL;
        if (letter.payload.size > 0) {
            copy = tac_allocate(TAC_HEAP, letter.payload.size);
            if (!copy) return false;
            memcpy(copy, letter.payload.bytes, letter.payload.size);
        }
        letter.payload.bytes = copy;
        *TAC_PUSH(*inbox) = letter;
    }
    return true;
}

bool tac_inbox_move(tac_inbox *to, tac_inbox *from) {
    if (!TAC_RESERVE(TAC_HEAP, *to, (size_t)to->count + from->count)) return false;
    for (uint32_t i = 0; i < from->count; i++) *TAC_PUSH(*to) = from->items[i];
    from->count = 0;
    return true;
}

void tac_inbox_drop_first(tac_inbox *inbox, uint32_t count) {
    if (count == 0) return;
    for (uint32_t i = 0; i < count; i++) {
        tac_span payload = inbox->items[i].payload;
        if (payload.bytes) tac_release(TAC_HEAP, (void *)payload.bytes, payload.size);
    }
    inbox->count -= count;
    memmove(inbox->items, inbox->items + count, inbox->count * sizeof *inbox->items);
}

void tac_inbox_release(tac_inbox *inbox) {
    tac_inbox_drop_first(inbox, inbox->count);
    TAC_RELEASE(TAC_HEAP, *inbox);
}
