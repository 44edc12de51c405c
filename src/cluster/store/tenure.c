/* What the holder of a region does, from acquiring it to releasing it. Each is one script in scripts/. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>

#include "cluster/faults.h"
#include "cluster/store/connection.h"
#include "cluster/store/layout.h"
#include "support/error.h"

/* Redis serves nobody else while it takes a piece of a checkpoint or gives a page of a journal. */
enum { PIECE_SIZE = 256 * 1024, RECORDS_AT_ONCE = 64 };

static bool draw_token(char token[TAC_TOKEN_SIZE]) {
    unsigned char bytes[TAC_TOKEN_SIZE / 2];
    if (getentropy(bytes, sizeof bytes) != 0) return false;
    for (size_t i = 0; i < sizeof bytes; i++) snprintf(token + 2 * i, sizeof "00", "%02x", bytes[i]);
    return true;
}

/* The size is shown in refusals, so 0.1 should not be written with 17 digits. */
static void add_size(tac_link *link, double size) {
    char text[32];
    snprintf(text, sizeof text, "%.15g", size);
    if (strtod(text, NULL) != size) snprintf(text, sizeof text, "%.17g", size);
    tac_link_add_text(link, text);
}

tac_redis_result tac_redis_acquire(tac_redis *redis, const tac_candidate *candidate, tac_tenure *tenure) {
    const tac_world_identity *identity = &candidate->identity;
    tac_link *link = &redis->link;
    TAC_REDIS_TRY(tac_redis_connect(redis));
    if ((!redis->node[0] && !draw_token(redis->node)) || !draw_token(redis->token)) {
        tac_fail(TAC_ERR_FAILED, "the system gives no random bytes");
        return TAC_REDIS_REFUSED;
    }

    tac_redis_begin_script(redis, TAC_SCRIPT_ACQUIRE, 2);
    tac_link_add_key(link, "world", TAC_NONE);
    tac_link_add_key(link, "standbys", TAC_NONE);
    tac_link_add_text(link, redis->node);
    tac_link_add_text(link, redis->token);
    tac_link_add_number(link, candidate->lease_ms);
    tac_link_add_text(link, candidate->url);
    tac_link_add_text(link, identity->scene);
    tac_link_add_text(link, identity->game);
    tac_link_add_text(link, identity->version);
    tac_link_add_number(link, identity->columns);
    tac_link_add_number(link, identity->rows);
    add_size(link, identity->region_size);
    TAC_REDIS_TRY(tac_link_call(link, REDIS_REPLY_ARRAY, &redis->reply));

    const redisReply *reply = redis->reply;
    if (reply->elements == 0) return TAC_REDIS_NO_REGION;
    *tenure = (tac_tenure){.region = (uint32_t)reply_number(reply, 0),
                           .epoch = reply_number(reply, 1),
                           .tick = reply_number(reply, 2),
                           .has_checkpoint = reply_number(reply, 3) != 0,
                           .checkpoint_tick = reply_number(reply, 4),
                           .checkpoint_inbox_taken = reply_number(reply, 5),
                           .inbox_taken = reply_number(reply, 6)};
    redis->region = tenure->region;
    redis->region_count = identity->columns * identity->rows;
    redis->lease_ms = candidate->lease_ms;
    return TAC_REDIS_OK;
}

/* The first arguments of every holder's script. */
static void add_tenure(tac_redis *redis) {
    tac_link_add_number(&redis->link, redis->region);
    tac_link_add_text(&redis->link, redis->token);
    tac_link_add_number(&redis->link, redis->lease_ms);
}

static tac_redis_result run_plain_script(tac_redis *redis, tac_redis_script script) {
    tac_redis_begin_script(redis, script, 0);
    add_tenure(redis);
    return tac_link_call(&redis->link, REDIS_REPLY_INTEGER, &redis->reply);
}

tac_redis_result tac_redis_renew(tac_redis *redis) {
    return run_plain_script(redis, TAC_SCRIPT_RENEW);
}

tac_redis_result tac_redis_release(tac_redis *redis) {
    return run_plain_script(redis, TAC_SCRIPT_RELEASE);
}

/* The renewal that follows shows that no later holder had changed the list. */
static tac_redis_result load_range(tac_redis *redis, const char *name, uint64_t first, uint32_t count) {
    tac_link_begin(&redis->link, "LRANGE");
    tac_link_add_key(&redis->link, name, redis->region);
    tac_link_add_number(&redis->link, first);
    tac_link_add_number(&redis->link, first + count - 1);
    TAC_REDIS_TRY(tac_link_call(&redis->link, REDIS_REPLY_ARRAY, &redis->contents));
    return tac_redis_renew(redis);
}

tac_redis_result tac_redis_load_checkpoint(tac_redis *redis, tac_buffer *state) {
    tac_codec writer = codec_writer(redis->link.allocator, state);
    state->count = 0;
    for (uint64_t piece = 0;; piece++) {
        TAC_REDIS_TRY(load_range(redis, "checkpoint", piece, 1));
        if (redis->contents->elements == 0) return TAC_REDIS_OK;
        tac_span bytes = reply_span(redis->contents->element[0]);
        tac_code_bytes(&writer, &bytes);
        if (!codec_is_sound(&writer)) return tac_link_out_of_memory(&redis->link);
    }
}

tac_redis_result tac_redis_load_journal(tac_redis *redis, uint64_t skip, tac_tick_records *records) {
    TAC_REDIS_TRY(load_range(redis, "journal", skip, RECORDS_AT_ONCE));
    const redisReply *items = redis->contents;
    redis->records.count = 0;
    if (!TAC_RESERVE(redis->link.allocator, redis->records, items->elements))
        return tac_link_out_of_memory(&redis->link);
    for (size_t i = 0; i < items->elements; i++) {
        tac_codec reader = codec_reader(NULL, reply_span(items->element[i]));
        uint64_t tick = 0;
        tac_code_u64(&reader, &tick);
        if (!codec_is_sound(&reader)) return tac_link_damaged(&redis->link, "a journal record has no tick");
        *TAC_PUSH(redis->records) = (tac_tick_record){tick, reader.input};
    }
    *records = (tac_tick_records){redis->records.items, redis->records.count};
    return TAC_REDIS_OK;
}

static tac_span piece_of(tac_span whole, size_t offset) {
    if (offset >= whole.size) return (tac_span){NULL, 0};
    size_t rest = whole.size - offset;
    return (tac_span){whole.bytes + offset, rest < PIECE_SIZE ? rest : PIECE_SIZE};
}

tac_redis_result tac_redis_upload_piece(tac_redis *redis, tac_upload *upload) {
    tac_link *link = &redis->link;
    tac_redis_begin_script(redis, TAC_SCRIPT_UPLOAD, 2);
    tac_link_add_key(link, "new-checkpoint", redis->region);
    tac_link_add_key(link, "new-census", redis->region);
    add_tenure(redis);
    tac_link_add_number(link, upload->tick);
    tac_link_add_number(link, upload->sent == 0);
    tac_link_add(link, piece_of(upload->state, upload->sent));
    tac_link_add(link, piece_of(upload->census, upload->sent));
    TAC_REDIS_TRY(tac_link_call(link, REDIS_REPLY_INTEGER, &redis->reply));
    tac_kill_point("during_upload");
    upload->sent += PIECE_SIZE;
    upload->complete = upload->sent >= upload->state.size && upload->sent >= upload->census.size;
    return TAC_REDIS_OK;
}

static void begin_commit(tac_redis *redis) {
    static const char *const SHARED[] = {"world", "directory", "contacts", "breaches"};
    static const char *const OWN[] = {"journal", "holdings",       "checkpoint",
                                      "census",  "new-checkpoint", "new-census"};
    tac_link *link = &redis->link;
    tac_redis_begin_script(redis, TAC_SCRIPT_COMMIT,
                           (uint32_t)(TAC_COUNT_OF(SHARED) + TAC_COUNT_OF(OWN)) + redis->region_count);
    for (size_t i = 0; i < TAC_COUNT_OF(SHARED); i++) tac_link_add_key(link, SHARED[i], TAC_NONE);
    for (size_t i = 0; i < TAC_COUNT_OF(OWN); i++) tac_link_add_key(link, OWN[i], redis->region);
    for (uint32_t region = 0; region < redis->region_count; region++) tac_link_add_key(link, "inbox", region);
    add_tenure(redis);
}

static tac_redis_result read_letters(tac_redis *redis, uint64_t fetched, tac_letters *letters) {
    const redisReply *items = redis->contents;
    redis->letters.count = 0;
    if (!TAC_RESERVE(redis->link.allocator, redis->letters, items->elements))
        return tac_link_out_of_memory(&redis->link);
    for (size_t i = 0; i < items->elements; i++) {
        tac_letter *letter = TAC_PUSH(redis->letters);
        tac_span lives;
        if (!read_letter(reply_span(items->element[i]), letter, &lives))
            return tac_link_damaged(&redis->link, "a letter cannot be read");
        letter->position = fetched + i + 1;
    }
    *letters = (tac_letters){redis->letters.items, redis->letters.count};
    return TAC_REDIS_OK;
}

tac_redis_result tac_redis_commit(tac_redis *redis, const tac_commit *commit, tac_letters *letters) {
    static const tac_batch EMPTY = {0};
    const tac_batch *batch = commit->batch ? commit->batch : &EMPTY;
    tac_link *link = &redis->link;
    if (batch->failed) return tac_link_out_of_memory(link);

    begin_commit(redis);
    tac_link_add(link, buffer_span(&batch->deeds));
    tac_link_add(link, buffer_span(&batch->contacts));
    tac_link_add(link, buffer_span(&batch->records));
    tac_link_add_number(link, commit->entity_count);
    tac_link_add_number(link, commit->inbox_fetched);
    tac_link_add_number(link, TAC_LETTERS_AT_ONCE);
    if (commit->checkpoint) {
        assert(commit->checkpoint->complete);
        tac_link_add_number(link, commit->checkpoint->tick);
        tac_link_add_number(link, commit->checkpoint->inbox_taken);
        tac_link_add_number(link, commit->checkpoint->sent / PIECE_SIZE);
    }
    tac_kill_point("before_commit");
    TAC_REDIS_TRY(tac_link_call(link, REDIS_REPLY_ARRAY, &redis->contents));
    tac_kill_point("before_reply");
    return read_letters(redis, commit->inbox_fetched, letters);
}
