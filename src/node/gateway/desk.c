#include "node/gateway/desk.h"

#include "support/error.h"
#include "support/hash.h"

void tac_desk_init(tac_desk *desk, tac_exchange *exchange, double view_radius) {
    *desk = (tac_desk){.exchange = exchange};
    tac_observer_init(&desk->observer, view_radius);
}

static void forget_everything(tac_desk *desk) {
    tac_observer_release(&desk->observer);
    TAC_RELEASE(TAC_HEAP, desk->visitors);
    TAC_RELEASE(TAC_HEAP, desk->free_visitors);
    TAC_RELEASE(TAC_HEAP, desk->dismissed);
    tac_map_release(&desk->by_connection);
    tac_map_release(&desk->by_player);
    TAC_RELEASE(TAC_HEAP, desk->draft.answers);
    TAC_RELEASE(TAC_HEAP, desk->draft.bytes);
    desk->draft.failed = false;
}

void tac_desk_release(tac_desk *desk) {
    forget_everything(desk);
    TAC_RELEASE(TAC_HEAP, desk->lost);
    TAC_RELEASE(TAC_HEAP, desk->requests);
    tac_notes_release(&desk->notes);
}

static void require(tac_desk *desk, bool got_memory) {
    bulletin_require(&desk->draft, got_memory);
}

static uint64_t key_of(tac_id player) {
    return hash_id(TAC_HASH_SEED, player);
}

static tac_visitor *find_visitor(const tac_desk *desk, uint64_t connection) {
    uint32_t index = tac_map_find(&desk->by_connection, connection);
    return index == TAC_NONE ? NULL : &desk->visitors.items[index];
}

static uint32_t index_of(const tac_desk *desk, const tac_visitor *visitor) {
    return (uint32_t)(visitor - desk->visitors.items);
}

uint64_t tac_desk_connection_of(const tac_desk *desk, tac_id player) {
    uint32_t index = tac_map_find(&desk->by_player, key_of(player));
    const tac_visitor *visitor = index == TAC_NONE ? NULL : &desk->visitors.items[index];
    return visitor && tac_id_equal(visitor->player, player) ? visitor->connection : 0;
}

/* A player has no view of their own before they are admitted. */
static void update_view(tac_desk *desk, const tac_visitor *visitor) {
    tac_interest *interest = &desk->observer.interest;
    bool is_own = visitor->mode == TAC_VIEW_OWN_ENTITY;
    tac_view view = {visitor->mode, visitor->point, visitor->player, visitor->is_operator && !is_own};
    uint32_t index = index_of(desk, visitor);
    bool has_view = index < interest->viewers.count && interest->viewers.items[index].connection;
    if (is_own && tac_id_is_nil(visitor->player) && !has_view) return;
    require(desk, tac_interest_set_view(interest, index, visitor->connection, &view));
}

static void add_visitor(tac_desk *desk, const tac_note *hello) {
    tac_indices *spare = &desk->free_visitors;
    uint32_t index = spare->count ? spare->items[spare->count - 1] : desk->visitors.count;
    uint64_t connection = desk->last_connection = hello->request.connection;
    if (!TAC_RESERVE(TAC_HEAP, *spare, index + 1) || !TAC_EXTEND(TAC_HEAP, desk->visitors, index + 1) ||
        !tac_map_put(&desk->by_connection, connection, index)) {
        require(desk, false);
        return;
    }
    if (spare->count) spare->count--;
    desk->visitors.items[index] = (tac_visitor){
        .connection = connection,
        .claim = hello->request.player,
        .is_operator = hello->is_operator,
        .mode = hello->request.kind == TAC_REQUEST_WATCH ? TAC_VIEW_POINT : TAC_VIEW_OWN_ENTITY};
    update_view(desk, &desk->visitors.items[index]);
}

/* Neither its connection nor its player finds it after this. */
static void unlist(tac_desk *desk, tac_visitor *visitor) {
    tac_map_remove(&desk->by_connection, visitor->connection);
    if (!tac_id_is_nil(visitor->player)) tac_map_remove(&desk->by_player, key_of(visitor->player));
    *visitor = (tac_visitor){0};
}

static void free_visitor(tac_desk *desk, uint32_t index) {
    tac_interest_end_view(&desk->observer.interest, index);
    *TAC_PUSH(desk->free_visitors) = index;
}

static void remove_visitor(tac_desk *desk, tac_visitor *visitor) {
    unlist(desk, visitor);
    free_visitor(desk, index_of(desk, visitor));
}

static void note_lost(tac_desk *desk, tac_id player) {
    if (!tac_id_is_nil(player)) require(desk, TAC_APPEND(TAC_HEAP, desk->lost, player));
}

static void add_request(tac_desk *desk, tac_request request) {
    require(desk, TAC_APPEND(TAC_HEAP, desk->requests, request));
}

static void read_note(tac_desk *desk, const tac_note *note) {
    if (note->kind == TAC_NOTE_HELLO) add_visitor(desk, note);
    tac_visitor *visitor = find_visitor(desk, note->request.connection);
    if (!visitor) return;
    switch (note->kind) {
    case TAC_NOTE_HELLO:
    case TAC_NOTE_REQUEST:
        add_request(desk, note->request);
        if (note->request.kind == TAC_REQUEST_LEAVE) remove_visitor(desk, visitor);
        break;
    case TAC_NOTE_VIEW:
        visitor->mode = note->mode;
        visitor->point = note->point;
        update_view(desk, visitor);
        break;
    case TAC_NOTE_CLOSED:
        note_lost(desk, visitor->player);
        remove_visitor(desk, visitor);
        break;
    }
}

static bool is_claimed(const tac_desk *desk, tac_id player) {
    for (uint32_t i = 0; i < desk->visitors.count; i++) {
        if (tac_id_equal(desk->visitors.items[i].claim, player)) return true;
    }
    return false;
}

/* A new connection may ask to resume before the old one is seen to close. The loss then waits for the answer,
 * or the driver would count as absent a player who is back. */
static void report_losses(tac_desk *desk) {
    uint32_t waiting = 0;
    for (uint32_t i = 0; i < desk->lost.count; i++) {
        tac_id player = desk->lost.items[i];
        if (tac_desk_connection_of(desk, player)) continue;
        if (is_claimed(desk, player)) {
            desk->lost.items[waiting++] = player;
        } else {
            add_request(desk, (tac_request){.kind = TAC_REQUEST_LOST, .player = player});
        }
    }
    desk->lost.count = waiting;
}

const tac_request *tac_desk_take(tac_desk *desk, size_t *count) {
    tac_exchange_take_notes(desk->exchange, &desk->notes);
    desk->requests.count = 0;
    for (uint32_t i = 0; i < desk->notes.list.count; i++) read_note(desk, &desk->notes.list.items[i]);
    report_losses(desk);
    *count = desk->requests.count;
    return desk->requests.items;
}

void tac_desk_answer(tac_desk *desk, tac_answer answer, tac_span bytes) {
    answer.offset = desk->draft.bytes.count;
    answer.size = (uint32_t)bytes.size;
    require(desk, tac_buffer_append(TAC_HEAP, &desk->draft.bytes, bytes) &&
                      TAC_APPEND(TAC_HEAP, desk->draft.answers, answer));
}

void tac_desk_refuse(tac_desk *desk, uint64_t connection, tac_goodbye reason, const char *text) {
    tac_visitor *visitor = find_visitor(desk, connection);
    if (!visitor) return;
    tac_desk_answer(desk,
                    (tac_answer){.kind = TAC_ANSWER_GOODBYE, .connection = connection, .reason = reason},
                    text_span(text));
    if (tac_id_is_nil(visitor->player)) {
        remove_visitor(desk, visitor);
    } else {
        unlist(desk, visitor);
        require(desk, TAC_APPEND(TAC_HEAP, desk->dismissed, index_of(desk, visitor)));
    }
}

void tac_desk_admit(tac_desk *desk, uint64_t connection, tac_id player, uint64_t last_input) {
    tac_visitor *visitor = find_visitor(desk, connection);
    if (!visitor) note_lost(desk, player);
    if (!visitor || !tac_id_is_nil(visitor->player)) return;
    tac_desk_refuse(desk, tac_desk_connection_of(desk, player), TAC_GOODBYE_REPLACED, NULL);
    visitor->player = player;
    visitor->claim = (tac_id){0, 0};
    require(desk, tac_map_put(&desk->by_player, key_of(player), index_of(desk, visitor)));
    update_view(desk, visitor);
    tac_answer answer = {
        .kind = TAC_ANSWER_ADMITTED, .connection = connection, .player = player, .number = last_input};
    tac_desk_answer(desk, answer, (tac_span){0});
}

static void begin_era(tac_desk *desk, tac_goodbye reason) {
    forget_everything(desk);
    desk->era = (tac_gateway_era){desk->era.number + 1, desk->last_connection, reason};
    tac_exchange_set_era(desk->exchange, desk->era);
}

void tac_desk_start_afresh(tac_desk *desk, tac_goodbye reason) {
    desk->lost.count = 0;
    begin_era(desk, reason);
}

static tac_status fill_in(tac_desk *desk, const tac_tick_news *news, tac_bulletin *bulletin) {
    *bulletin = desk->draft;
    desk->draft = (tac_bulletin){0};
    bulletin->era = desk->era.number;
    bulletin->paused = news->paused;
    if (bulletin->failed || desk->exchange->is_broken)
        return tac_fail(TAC_ERR_MEMORY, "the gateway has run out of memory, or fallen too far behind");
    return news->world ? tac_observer_read(&desk->observer, news, bulletin) : TAC_OK;
}

tac_status tac_desk_compose(tac_desk *desk, const tac_tick_news *news, tac_bulletin **bulletin) {
    *bulletin = tac_allocate(TAC_HEAP, sizeof **bulletin);
    tac_status status = *bulletin ? fill_in(desk, news, *bulletin) : TAC_ERR_MEMORY;
    while (desk->dismissed.count > 0) free_visitor(desk, desk->dismissed.items[--desk->dismissed.count]);
    if (status == TAC_OK) return TAC_OK;

    tac_bulletin_discard(*bulletin);
    *bulletin = NULL;
    for (uint32_t i = 0; i < desk->visitors.count; i++) note_lost(desk, desk->visitors.items[i].player);
    begin_era(desk, TAC_GOODBYE_UNAVAILABLE);
    return status;
}
