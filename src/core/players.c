/* The roster, the queue of joins, inputs and leaves, and the notices that go back. */
#include "core/players.h"

#include <float.h>
#include <math.h>
#include <string.h>
#include <tactus/limits.h>

#include "core/world.h"
#include "support/id_list.h"
#include "support/sized.h"

/* The kinds of a queued note. Those of a notice are public. Snapshots hold the numbers. */
enum { NOTE_INPUT, NOTE_JOIN, NOTE_LEAVE };

/* Its bytes follow, then a zero that ends a token, then zeros up to the next note. */
typedef struct note {
    _Alignas(max_align_t) tac_id player;
    uint32_t kind, size;
    float ago;
    uint32_t unused;
} note;

static size_t room_for(size_t size) {
    return sizeof(note) + (size / _Alignof(note) + 1) * _Alignof(note);
}

static note *note_at(const tac_buffer *notes, size_t offset) {
    return (note *)(void *)(notes->items + offset);
}

static bool add_note(const tac_allocator *allocator, tac_buffer *notes, note head, const void *data) {
    size_t room = room_for(head.size);
    if (!TAC_RESERVE(allocator, *notes, notes->count + room)) return false;
    note *added = note_at(notes, notes->count);
    memset(added, 0, room);
    *added = head;
    if (data && head.size) memcpy(added + 1, data, head.size);
    notes->count += (uint32_t)room;
    return true;
}

static tac_status post(tac_world *world, tac_buffer *notes, note head, const void *data, size_t size) {
    if (!tac_check_data(data, size)) return TAC_ERR_ARGUMENT;
    head.size = (uint32_t)size;
    return add_note(&world->store.allocator, notes, head, data) ? TAC_OK : TAC_ERR_MEMORY;
}

static tac_status measure_text(const char *text, const char *name, size_t *size) {
    *size = text ? strnlen(text, TAC_MAX_TOKEN_SIZE + 1) : 0;
    if (*size <= TAC_MAX_TOKEN_SIZE) return TAC_OK;
    return tac_fail(TAC_ERR_ARGUMENT, "%s: must be at most %d bytes", name, TAC_MAX_TOKEN_SIZE);
}

static tac_status post_text(tac_world *world, tac_buffer *notes, note head, const char *text,
                            const char *name) {
    size_t size = 0;
    TAC_TRY(measure_text(text, name, &size));
    return post(world, notes, head, text, size);
}

static tac_status check_addressed(const tac_world *world, tac_id player) {
    TAC_TRY(tac_world_check_open(world));
    return tac_id_is_nil(player) ? tac_fail(TAC_ERR_ARGUMENT, "player: must not be nil") : TAC_OK;
}

static bool find(const tac_players *players, tac_id id, uint32_t *place) {
    return tac_ids_search(players->ids.items, players->ids.count, sizeof id, id, place);
}

tac_status tac_world_put_player(tac_world *world, tac_id player) {
    uint32_t place;
    if (find(&world->players, player, &place)) return TAC_OK;
    if (!TAC_RESERVE_ONE(&world->store.allocator, world->players.ids)) return TAC_ERR_MEMORY;
    TAC_INSERT(world->players.ids, place, player);
    return TAC_OK;
}

bool tac_world_remove_player(tac_world *world, tac_id player) {
    uint32_t place;
    if (!find(&world->players, player, &place)) return false;
    TAC_REMOVE(world->players.ids, place);
    return true;
}

size_t tac_world_player_count(const tac_world *world) {
    return world ? world->players.ids.count : 0;
}

tac_id tac_world_player(const tac_world *world, size_t index) {
    return index < tac_world_player_count(world) ? world->players.ids.items[index] : (tac_id){0, 0};
}

/* NULL unless inputs from this sender are another region's. */
static tac_entity *find_proxy(const tac_world *world, tac_id sender) {
    tac_entity *entity = world->sharing ? tac_store_find(&world->store, sender) : NULL;
    return entity && entity_is_proxy(entity) ? entity : NULL;
}

tac_status tac_world_queue_late_input(tac_world *world, tac_id sender, const void *data, size_t size,
                                      float ago) {
    TAC_TRY(tac_world_check_open(world));
    if (!tac_check_range(ago, 0, FLT_MAX, "ago")) return TAC_ERR_ARGUMENT;
    tac_entity *proxy = find_proxy(world, sender);
    if (proxy)
        return tac_check_data(data, size)
                   ? tac_outbox_add(world, proxy, &(tac_command){TAC_COMMAND_INPUT, data, size})
                   : TAC_ERR_ARGUMENT;
    return post(world, &world->players.queued, (note){.player = sender, .kind = NOTE_INPUT, .ago = ago}, data,
                size);
}

tac_status tac_world_queue_input(tac_world *world, tac_id sender, const void *data, size_t size) {
    return tac_world_queue_late_input(world, sender, data, size, 0);
}

tac_status tac_world_queue_join(tac_world *world, tac_id player, const char *token) {
    TAC_TRY(check_addressed(world, player));
    return post_text(world, &world->players.queued, (note){.player = player, .kind = NOTE_JOIN}, token,
                     "token");
}

tac_status tac_world_queue_leave(tac_world *world, tac_id player) {
    TAC_TRY(check_addressed(world, player));
    return post(world, &world->players.queued, (note){.player = player, .kind = NOTE_LEAVE}, NULL, 0);
}

tac_status tac_player_send(tac_world *world, tac_id player, const void *data, size_t size) {
    TAC_TRY(check_addressed(world, player));
    return post(world, &world->players.notices, (note){.player = player, .kind = TAC_NOTICE_MESSAGE}, data,
                size);
}

tac_status tac_world_broadcast(tac_world *world, const void *data, size_t size) {
    TAC_TRY(tac_world_check_open(world));
    return post(world, &world->players.notices, (note){.kind = TAC_NOTICE_MESSAGE}, data, size);
}

tac_status tac_player_dismiss(tac_world *world, tac_id player, const char *reason) {
    TAC_TRY(check_addressed(world, player));
    tac_players *players = &world->players;
    uint32_t place;
    if (!find(players, player, &place) && !world->sharing) /* another region may have them */
        return tac_fail(TAC_ERR_UNKNOWN_ENTITY, "no player has the id %s", tac_id_format(player).text);
    if (!TAC_RESERVE(&world->store.allocator, players->queued, players->queued.count + room_for(0)))
        return TAC_ERR_MEMORY;
    TAC_TRY(post_text(world, &players->notices, (note){.player = player, .kind = TAC_NOTICE_DISMISSED},
                      reason, "reason"));
    return tac_world_queue_leave(world, player);
}

/* The answer is a refusal until the hook returns. It grows in place, before any messages that the hook has
 * sent. */
tac_status tac_player_refuse(tac_world *world, const char *reason) {
    TAC_TRY(tac_world_check_open(world));
    if (!world->open_answer) return tac_fail(TAC_ERR_ARGUMENT, "no join is waiting for its answer");
    size_t size = 0;
    TAC_TRY(measure_text(reason, "reason", &size));
    tac_buffer *notices = &world->players.notices;
    size_t end = world->open_answer, growth = room_for(size) - room_for(0);
    if (!TAC_RESERVE(&world->store.allocator, *notices, notices->count + growth)) return TAC_ERR_MEMORY;
    memmove(notices->items + end + growth, notices->items + end, notices->count - end);
    memset(notices->items + end, 0, growth);
    notices->count += (uint32_t)growth;

    note *answer = note_at(notices, end - room_for(0));
    answer->size = (uint32_t)size;
    if (reason) memcpy(answer + 1, reason, size);
    world->open_answer = 0;
    return TAC_OK;
}

bool tac_world_next_notice(const tac_world *world, size_t *cursor, tac_notice *notice, size_t notice_size) {
    if (!world || !cursor || !notice || *cursor >= world->players.last_notices.count) return false;
    const note *next = note_at(&world->players.last_notices, *cursor);
    tac_notice read = {.player = next->player, .data = next + 1, .size = next->size, .kind = next->kind};
    tac_sized_give(notice, notice_size, &read, sizeof read);
    *cursor += room_for(next->size);
    return true;
}

bool tac_world_is_replaying(const tac_world *world) {
    return world && world->replaying;
}

void tac_world_set_replaying(tac_world *world, bool replaying) {
    world->replaying = replaying;
}

/* The answer takes its place before the hook can send anything. False if out of memory. */
static bool deliver_join(tac_world *world, const tac_game *game, const tac_tick *tick, const note *asked) {
    tac_players *players = &world->players;
    size_t answer = players->notices.count;
    uint32_t place;
    if (post(world, &players->notices, (note){.player = asked->player, .kind = TAC_NOTICE_REFUSED}, NULL, 0))
        return false;
    if (find(players, asked->player, &place)) return true;
    tac_join join = {.player = asked->player, .token = (const char *)(asked + 1)};
    world->open_answer = players->notices.count;
    bool admits = (!game->on_join || game->on_join(game->user, tick, &join)) && world->open_answer;
    world->open_answer = 0;
    if (!admits) return true;
    note_at(&players->notices, answer)->kind = TAC_NOTICE_ADMITTED;
    return tac_world_put_player(world, asked->player) == TAC_OK;
}

static void deliver_input(tac_world *world, const tac_game *game, const tac_tick *tick, const note *sent) {
    tac_entity *proxy = find_proxy(world, sent->player); /* it may have left since */
    if (proxy) {
        if (tac_outbox_add(world, proxy, &(tac_command){TAC_COMMAND_INPUT, sent + 1, sent->size}) != TAC_OK)
            tac_world_fail(world);
        return;
    }
    if (!game->on_input) return;
    const tac_simulation *simulation = &world->simulation;
    float reach = simulation->history_reach ? simulation->history_reach(simulation->self) : 0;
    tac_input input = {
        .sender = sent->player, .data = sent + 1, .size = sent->size, .ago = fminf(sent->ago, reach)};
    game->on_input(game->user, tick, &input);
}

static void trade_places(tac_buffer *filled, tac_buffer *spare) {
    tac_buffer emptied = {spare->items, 0, spare->capacity};
    *spare = *filled;
    *filled = emptied;
}

/* A hook can queue for the next tick while it reads this one's. */
void tac_players_deliver(tac_world *world, const tac_game *game, const tac_tick *tick) {
    tac_players *players = &world->players;
    trade_places(&players->queued, &players->delivered);
    for (size_t at = 0; at < players->delivered.count && !world->failed;) {
        const note *next = note_at(&players->delivered, at);
        at += room_for(next->size);
        if (next->kind == NOTE_INPUT) {
            deliver_input(world, game, tick, next);
        } else if (next->kind == NOTE_JOIN) {
            if (!deliver_join(world, game, tick, next)) tac_world_fail(world);
        } else if (tac_world_remove_player(world, next->player) && game->on_leave) {
            game->on_leave(game->user, tick, next->player);
        }
    }
    players->delivered.count = 0;
}

void tac_players_finish_tick(tac_players *players) {
    trade_places(&players->notices, &players->last_notices);
}

static void code_note(tac_codec *codec, note *head, tac_span *data, uint32_t last_kind) {
    tac_code_u32(codec, &head->kind);
    tac_code_id(codec, &head->player);
    tac_code_float(codec, &head->ago, FLT_MAX, "ago");
    tac_code_span(codec, data);
    tac_codec_require(codec, head->kind <= last_kind && head->ago >= 0 && data->size <= TAC_MAX_DATA_SIZE,
                      "an input or a notice is out of range");
    head->size = (uint32_t)data->size;
}

static void code_notes(tac_codec *codec, tac_buffer *notes, uint32_t last_kind) {
    uint32_t count = 0;
    for (size_t at = 0; at < notes->count; at += room_for(note_at(notes, at)->size)) count++;
    tac_code_count(codec, &count, sizeof(tac_id));
    for (size_t i = 0, at = 0; i < count && codec_is_sound(codec); i++) {
        note head = codec_reads(codec) ? (note){0} : *note_at(notes, at);
        tac_span data = {head.size ? notes->items + at + sizeof head : NULL, head.size};
        code_note(codec, &head, &data, last_kind);
        if (codec_reads(codec) && codec_is_sound(codec))
            tac_codec_got_memory(codec, add_note(codec->allocator, notes, head, data.bytes));
        at += room_for(head.size);
    }
}

void tac_code_players(tac_codec *codec, tac_players *players) {
    uint32_t count = players->ids.count;
    tac_code_count(codec, &count, sizeof(tac_id));
    if (!tac_codec_got_memory(codec, TAC_RESERVE(codec->allocator, players->ids, count))) return;
    tac_id previous = {0, 0};
    for (uint32_t i = 0; i < count; i++) {
        if (codec_reads(codec)) *TAC_PUSH(players->ids) = previous;
        tac_code_id(codec, &players->ids.items[i]);
        tac_codec_require(codec, tac_id_less(previous, players->ids.items[i]),
                          "the players are out of order");
        previous = players->ids.items[i];
    }
    code_notes(codec, &players->queued, NOTE_LEAVE);
    code_notes(codec, &players->notices, TAC_NOTICE_DISMISSED);
    code_notes(codec, &players->last_notices, TAC_NOTICE_DISMISSED);
}

void tac_players_release(tac_players *players, const tac_allocator *allocator) {
    TAC_RELEASE(allocator, players->ids);
    TAC_RELEASE(allocator, players->queued);
    TAC_RELEASE(allocator, players->delivered);
    TAC_RELEASE(allocator, players->notices);
    TAC_RELEASE(allocator, players->last_notices);
}
