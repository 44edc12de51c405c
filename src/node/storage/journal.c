#include "node/storage/journal.h"

#include <float.h>
#include <inttypes.h>
#include <string.h>

#include "node/match_state.h"
#include "support/error.h"

enum { LEAST_ARRIVAL_SIZE = sizeof(uint32_t) + sizeof(tac_id), PLAYER_SIZE = 56 };

static void code_digest(tac_codec *codec, tac_digest *digest) {
    tac_span span = {digest->bytes, sizeof digest->bytes};
    tac_code_bytes(codec, &span);
    if (codec_reads(codec) && span.size) memcpy(digest->bytes, span.bytes, span.size);
}

void tac_code_player(tac_codec *codec, tac_player *player) {
    tac_code_id(codec, &player->id);
    code_digest(codec, &player->digest);
    tac_code_u32(codec, &player->last_input);
    tac_code_u32(codec, &player->ticks_left);
}

static void code_arrival(tac_codec *codec, tac_arrival *arrival) {
    if (codec_reads(codec)) *arrival = (tac_arrival){0};
    uint32_t kind = arrival->kind;
    tac_code_u32(codec, &kind);
    tac_codec_require(codec, kind >= TAC_ARRIVAL_JOIN && kind <= TAC_ARRIVAL_LEAVE,
                      "an arrival is of no known kind");
    arrival->kind = (tac_arrival_kind)kind;
    tac_code_id(codec, &arrival->player);
    if (kind == TAC_ARRIVAL_JOIN || kind == TAC_ARRIVAL_RESUME) code_digest(codec, &arrival->digest);
    if (kind == TAC_ARRIVAL_INPUT || kind == TAC_ARRIVAL_ABSENCE) tac_code_u32(codec, &arrival->number);
    if (kind == TAC_ARRIVAL_INPUT) tac_code_float(codec, &arrival->ago, FLT_MAX, "ago");
    if (kind == TAC_ARRIVAL_JOIN || kind == TAC_ARRIVAL_INPUT) tac_code_span(codec, &arrival->data);
}

static void code_entry_fields(tac_codec *codec, tac_entry *entry) {
    tac_code_u64(codec, &entry->tick);
    tac_code_u64(codec, &entry->hash);
    tac_code_u32(codec, &entry->elapsed.count);
    tac_code_u32(codec, &entry->elapsed.per_second);
    tac_code_span(codec, &entry->extra);
}

tac_status tac_entry_write(const tac_entry *entry, tac_buffer *output) {
    uint32_t start = output->count, count = (uint32_t)entry->arrival_count;
    tac_codec writer = tac_record_begin(output, TAC_RECORD_ENTRY);
    tac_entry fields = *entry;
    code_entry_fields(&writer, &fields);
    tac_code_u32(&writer, &count);
    for (size_t i = 0; i < entry->arrival_count; i++) {
        tac_arrival arrival = entry->arrivals[i];
        code_arrival(&writer, &arrival);
    }
    return tac_record_end(&writer, start);
}

tac_status tac_entry_read(tac_span *input, tac_arrival_list *room, tac_entry *entry) {
    tac_span body;
    TAC_TRY(tac_record_open(input, TAC_RECORD_ENTRY, &body));
    tac_codec reader = codec_reader(TAC_HEAP, body);
    *entry = (tac_entry){0};
    code_entry_fields(&reader, entry);
    uint32_t count = 0;
    tac_code_count(&reader, &count, LEAST_ARRIVAL_SIZE);
    if (!TAC_RESERVE(TAC_HEAP, *room, count)) return TAC_ERR_MEMORY;
    for (room->count = 0; room->count < count;) code_arrival(&reader, TAC_PUSH(*room));
    entry->arrivals = room->items;
    entry->arrival_count = count;
    return tac_record_end_reading(&reader);
}

tac_status tac_match_replay(tac_match *match, const tac_entry *entry) {
    uint64_t last = tac_world_tick_count(match->world);
    if (entry->tick != last + 1)
        return tac_fail(TAC_ERR_ARGUMENT, "tick %" PRIu64 " follows tick %" PRIu64, entry->tick, last);
    tac_match_set_replaying(match, true);
    tac_status status = tac_match_tick(match, entry->arrivals, entry->arrival_count, entry->elapsed);
    tac_match_set_replaying(match, false);
    if (status != TAC_OK)
        return tac_fail(status, "tick %" PRIu64 " failed: %s", entry->tick, tac_last_error());
    if (match->hash == entry->hash) return TAC_OK;
    return tac_fail(TAC_ERR_ARGUMENT,
                    "tick %" PRIu64 " differs: its hash is %016" PRIx64 ", but was %016" PRIx64, entry->tick,
                    match->hash, entry->hash);
}

struct tac_checkpoint {
    const char *name;
    uint64_t hash;
    tac_roster roster;
    tac_snapshot *snapshot;
};

tac_status tac_checkpoint_take(tac_match *match, tac_checkpoint **checkpoint) {
    *checkpoint = NULL;
    tac_checkpoint *taken = tac_allocate(TAC_HEAP, sizeof *taken);
    if (!taken) return TAC_ERR_MEMORY;
    taken->name = match->module->name;
    taken->hash = match->hash;
    tac_status status = TAC_RESERVE(TAC_HEAP, taken->roster, match->roster.count)
                            ? tac_world_save(match->world, &match->game, &taken->snapshot)
                            : TAC_ERR_MEMORY;
    if (status != TAC_OK) {
        tac_checkpoint_destroy(taken);
        return status;
    }
    for (uint32_t i = 0; i < match->roster.count; i++) *TAC_PUSH(taken->roster) = match->roster.items[i];
    *checkpoint = taken;
    return TAC_OK;
}

void tac_checkpoint_destroy(tac_checkpoint *checkpoint) {
    if (!checkpoint) return;
    tac_snapshot_destroy(checkpoint->snapshot);
    TAC_RELEASE(TAC_HEAP, checkpoint->roster);
    tac_release(TAC_HEAP, checkpoint, sizeof *checkpoint);
}

typedef struct checkpoint_fields {
    tac_span name, extra, snapshot;
    uint64_t hash;
    tac_roster roster;
} checkpoint_fields;

static void code_checkpoint(tac_codec *codec, checkpoint_fields *fields) {
    tac_code_span(codec, &fields->name);
    tac_code_u64(codec, &fields->hash);
    uint32_t count = fields->roster.count;
    tac_code_count(codec, &count, PLAYER_SIZE);
    if (!tac_codec_got_memory(codec, TAC_RESERVE(TAC_HEAP, fields->roster, count))) return;
    tac_id previous = {0, 0};
    for (uint32_t i = 0; i < count; i++) {
        tac_player player = codec_reads(codec) ? (tac_player){0} : fields->roster.items[i];
        tac_code_player(codec, &player);
        tac_codec_require(codec, tac_id_less(previous, player.id), "the roster is out of order");
        previous = player.id;
        if (codec_reads(codec)) *TAC_PUSH(fields->roster) = player;
    }
    tac_code_span(codec, &fields->extra);
    tac_code_span(codec, &fields->snapshot);
}

tac_status tac_checkpoint_encode(const tac_checkpoint *checkpoint, tac_span extra, tac_buffer *output) {
    checkpoint_fields fields = {.name = text_span(checkpoint->name),
                                .extra = extra,
                                .hash = checkpoint->hash,
                                .roster = checkpoint->roster};
    fields.snapshot.bytes = tac_snapshot_bytes(checkpoint->snapshot, &fields.snapshot.size);
    uint32_t start = output->count;
    tac_codec writer = tac_record_begin(output, TAC_RECORD_CHECKPOINT);
    code_checkpoint(&writer, &fields);
    return tac_record_end(&writer, start);
}

tac_status tac_checkpoint_write(tac_match *match, tac_span extra, tac_buffer *output) {
    tac_checkpoint *checkpoint = NULL;
    TAC_TRY(tac_checkpoint_take(match, &checkpoint));
    tac_status status = tac_checkpoint_encode(checkpoint, extra, output);
    tac_checkpoint_destroy(checkpoint);
    return status;
}

static tac_status restore_world(tac_match *match, const checkpoint_fields *fields) {
    const char *name = match->module->name;
    tac_span theirs = fields->name;
    if (!spans_equal(theirs, text_span(name))) {
        return tac_fail(TAC_ERR_ARGUMENT, "the checkpoint is of \"%.*s\", not of \"%s\"",
                        theirs.size < 100 ? (int)theirs.size : 100,
                        theirs.size ? (const char *)theirs.bytes : "", name);
    }
    return tac_world_restore(match->world, &match->game, fields->snapshot.bytes, fields->snapshot.size);
}

tac_status tac_checkpoint_restore(tac_match *match, tac_span *input, tac_span *extra) {
    tac_span body;
    TAC_TRY(tac_record_open(input, TAC_RECORD_CHECKPOINT, &body));
    tac_codec reader = codec_reader(TAC_HEAP, body);
    checkpoint_fields fields = {0};
    code_checkpoint(&reader, &fields);
    tac_status status = tac_record_end_reading(&reader);
    if (status == TAC_OK) status = restore_world(match, &fields);
    if (status != TAC_OK) {
        TAC_RELEASE(TAC_HEAP, fields.roster);
        return status;
    }
    TAC_RELEASE(TAC_HEAP, match->roster);
    match->roster = fields.roster;
    match->hash = fields.hash;
    match->outcomes.count = 0;
    if (extra) *extra = fields.extra;
    return TAC_OK;
}
