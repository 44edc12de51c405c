#include "node/gateway/exchange.h"

/* Bytes. Only a thread that has stopped, or is hopelessly behind, leaves the other this much. */
enum { MAX_WAITING_NOTES = 64 << 20, MAX_WAITING_BULLETINS = 1 << 30 };

void tac_exchange_init(tac_exchange *exchange) {
    *exchange = (tac_exchange){.lock = PTHREAD_MUTEX_INITIALIZER};
}

void tac_notes_release(tac_notes *notes) {
    TAC_RELEASE(TAC_HEAP, notes->list);
    TAC_RELEASE(TAC_HEAP, notes->bytes);
}

void tac_dispatch_release(tac_dispatch *dispatch) {
    for (tac_bulletin *bulletin; (bulletin = dispatch->bulletins);) {
        dispatch->bulletins = bulletin->next;
        tac_bulletin_discard(bulletin);
    }
    TAC_RELEASE(TAC_HEAP, dispatch->regions);
    TAC_RELEASE(TAC_HEAP, dispatch->node_urls);
}

void tac_exchange_release(tac_exchange *exchange) {
    tac_notes_release(&exchange->notes);
    tac_dispatch_release(&exchange->dispatch);
    pthread_mutex_destroy(&exchange->lock);
}

static bool add_note(tac_notes *notes, tac_note note) {
    bool is_full = notes->list.count * sizeof note + notes->bytes.count > MAX_WAITING_NOTES;
    if (is_full && note.kind != TAC_NOTE_CLOSED) return false;
    note.offset = notes->bytes.count;
    return tac_buffer_append(TAC_HEAP, &notes->bytes, note.request.data) &&
           TAC_APPEND(TAC_HEAP, notes->bytes, 0) && TAC_APPEND(TAC_HEAP, notes->list, note);
}

bool tac_exchange_post(tac_exchange *exchange, const tac_note *note) {
    pthread_mutex_lock(&exchange->lock);
    bool added = add_note(&exchange->notes, *note);
    pthread_mutex_unlock(&exchange->lock);
    if (!added && note->kind == TAC_NOTE_CLOSED) exchange->is_broken = true;
    return added;
}

void tac_exchange_take_notes(tac_exchange *exchange, tac_notes *notes) {
    tac_notes emptied = *notes;
    emptied.list.count = emptied.bytes.count = 0;
    pthread_mutex_lock(&exchange->lock);
    *notes = exchange->notes;
    exchange->notes = emptied;
    pthread_mutex_unlock(&exchange->lock);
    for (uint32_t i = 0; i < notes->list.count; i++)
        notes->list.items[i].request.data.bytes = notes->bytes.items + notes->list.items[i].offset;
}

void tac_exchange_add_bulletin(tac_exchange *exchange, tac_bulletin *bulletin) {
    pthread_mutex_lock(&exchange->lock);
    bool has_room = exchange->waiting_size < MAX_WAITING_BULLETINS && !exchange->is_broken;
    if (has_room) {
        *(exchange->last_bulletin ? &exchange->last_bulletin->next : &exchange->dispatch.bulletins) =
            bulletin;
        exchange->last_bulletin = bulletin;
        exchange->waiting_size += tac_bulletin_size(bulletin);
    } else {
        exchange->is_broken = true;
    }
    pthread_mutex_unlock(&exchange->lock);
    if (!has_room) tac_bulletin_discard(bulletin);
}

void tac_exchange_set_era(tac_exchange *exchange, tac_gateway_era era) {
    pthread_mutex_lock(&exchange->lock);
    exchange->dispatch.era = era;
    exchange->is_broken = false;
    pthread_mutex_unlock(&exchange->lock);
}

void tac_exchange_set_regions(tac_exchange *exchange, tac_buffer regions, tac_buffer node_urls) {
    pthread_mutex_lock(&exchange->lock);
    tac_dispatch replaced = {.regions = exchange->dispatch.regions,
                             .node_urls = exchange->dispatch.node_urls};
    exchange->dispatch.regions = regions;
    exchange->dispatch.node_urls = node_urls;
    pthread_mutex_unlock(&exchange->lock);
    tac_dispatch_release(&replaced);
}

void tac_exchange_stop(tac_exchange *exchange) {
    pthread_mutex_lock(&exchange->lock);
    exchange->dispatch.stops = true;
    pthread_mutex_unlock(&exchange->lock);
}

tac_dispatch tac_exchange_take_dispatch(tac_exchange *exchange) {
    pthread_mutex_lock(&exchange->lock);
    tac_dispatch taken = exchange->dispatch;
    exchange->dispatch = (tac_dispatch){.era = taken.era, .stops = taken.stops};
    exchange->last_bulletin = NULL;
    exchange->waiting_size = 0;
    pthread_mutex_unlock(&exchange->lock);
    return taken;
}
