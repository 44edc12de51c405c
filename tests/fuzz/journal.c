/* A checkpoint and its journal, with good checksums, are refused or give a match that can be recorded and
 * replayed in its turn. */
#include <unistd.h>

#include "fuzz/support/fuzzer.h"
#include "node/storage/journal_file.h"
#include "node/support/tally_match.h"
#include "physics/support/transfer_rig.h"

enum { BODY_SIZE_AT = 12, HEAD_CHECKSUM_AT = 16, CHECKSUM_SIZE = 8 };

/* One of zeros stays, as a power cut would leave it. */
static void put_checksum(unsigned char *bytes, size_t size) {
    uint64_t checksum;
    memcpy(&checksum, bytes + size, sizeof checksum);
    if (checksum != 0) checksum = tac_checksum((tac_span){bytes, size});
    memcpy(bytes + size, &checksum, sizeof checksum);
}

/* A checkpoint ends with a snapshot. */
static void reseal_snapshot_in(unsigned char *bytes, size_t size) {
    for (size_t at = 0; at + strlen("TACS") <= size; at++) {
        if (memcmp(bytes + at, "TACS", strlen("TACS")) != 0) continue;
        reseal_envelope(bytes + at, size - at);
        return;
    }
}

static void reseal_records(unsigned char *bytes, size_t left) {
    while (left >= TAC_RECORD_HEAD_SIZE) {
        put_checksum(bytes, HEAD_CHECKSUM_AT);
        uint32_t body_size;
        memcpy(&body_size, bytes + BODY_SIZE_AT, sizeof body_size);
        size_t size = (size_t)body_size + TAC_RECORD_HEAD_SIZE + CHECKSUM_SIZE;
        if (size > left) return;
        reseal_snapshot_in(bytes + TAC_RECORD_HEAD_SIZE, body_size);
        put_checksum(bytes + TAC_RECORD_HEAD_SIZE, body_size);
        bytes += size;
        left -= size;
    }
}

static int file_with(tac_buffer bytes) {
    static FILE *file;
    if (!file) file = tmpfile();
    EXPECT(file && pwrite(fileno(file), bytes.items, bytes.count, 0) == bytes.count);
    EXPECT(ftruncate(fileno(file), bytes.count) == 0);
    return fileno(file);
}

static bool is_accepted(tac_status status) {
    if (status != TAC_OK) EXPECT_ERROR(status, TAC_ERR_ARGUMENT, NULL);
    return status == TAC_OK;
}

/* Starts `copy` anew. */
static bool take_checkpoint(tac_match *match, tac_span record, tac_buffer *copy) {
    uint64_t before = tac_world_hash(tac_match_world(match));
    if (!is_accepted(tac_checkpoint_restore(match, &record, NULL))) {
        assert_int_equal(tac_world_hash(tac_match_world(match)), before);
        return false;
    }
    copy->count = 0;
    EXPECT_OK(tac_checkpoint_write(match, (tac_span){NULL, 0}, copy));
    return true;
}

/* Goes on past a hash that differs, as nearly all do after a mutation, and gives `copy` the right one. */
static bool take_entry(tac_match *match, tac_span record, tac_arrival_list *room, tac_buffer *copy) {
    tac_entry entry;
    if (!is_accepted(tac_entry_read(&record, room, &entry))) return false;
    entry.tick = tac_world_tick_count(tac_match_world(match)) + 1;
    if (!is_accepted(tac_match_replay(match, &entry)) && !strstr(tac_last_error(), "differs")) return false;
    entry.hash = tac_match_hash(match);
    EXPECT_OK(tac_entry_write(&entry, copy));
    return true;
}

static void expect_to_replay(tac_span journal, tac_arrival_list *room) {
    tac_match *match = new_tally(NULL);
    EXPECT_OK(tac_checkpoint_restore(match, &journal, NULL));
    for (tac_entry entry; journal.size > 0;) {
        EXPECT_OK(tac_entry_read(&journal, room, &entry));
        EXPECT_OK(tac_match_replay(match, &entry));
    }
    tac_match_destroy(match);
}

void fuzz_one(tac_span input) {
    tac_buffer bytes = copy_of(input), copy = {0};
    reseal_records(bytes.items, bytes.count);
    tac_journal_file file = {.descriptor = file_with(bytes)};
    tac_match *match = new_tally(NULL);
    tac_arrival_list room = {0};
    for (bool goes_on = true; goes_on;) {
        tac_record_kind kind;
        tac_span record;
        if (!is_accepted(tac_journal_file_next(&file, &kind, &record)) || record.size == 0) break;
        goes_on = kind == TAC_RECORD_CHECKPOINT ? take_checkpoint(match, record, &copy)
                                                : take_entry(match, record, &room, &copy);
    }
    if (copy.count > 0) expect_to_replay(bytes_of(copy), &room);
    TAC_RELEASE(TAC_HEAP, room);
    tac_match_destroy(match);
    tac_journal_file_release(&file);
    discard(copy);
    discard(bytes);
}

void fuzz_make_seeds(const char *folder) {
    add_source_file_as_seed(folder, "tests/node/fixtures/tally-1.journal");
    tac_buffer journal = {0};
    tac_match *match = new_tally(NULL);
    PLAY(match, NULL, arrival_of(TAC_ARRIVAL_JOIN, 1, 0, "ann"), arrival_of(TAC_ARRIVAL_JOIN, 2, 0, "bob"),
         arrival_of(TAC_ARRIVAL_JOIN, 3, 0, "cy"));
    PLAY(match, NULL, arrival_of(TAC_ARRIVAL_INPUT, 1, 1, "say hi"),
         arrival_of(TAC_ARRIVAL_ABSENCE, 2, 2, ""), arrival_of(TAC_ARRIVAL_INPUT, 3, 1, "bye now"));
    EXPECT_OK(tac_checkpoint_write(match, (tac_span){NULL, 0}, &journal));
    PLAY(match, &journal, arrival_of(TAC_ARRIVAL_JOIN, 4, 0, "banned"),
         arrival_of(TAC_ARRIVAL_RESUME, 2, 0, ""));
    PLAY(match, &journal, arrival_of(TAC_ARRIVAL_INPUT, 2, 1, "bye all"),
         arrival_of(TAC_ARRIVAL_LEAVE, 1, 0, ""), arrival_of(TAC_ARRIVAL_JOIN, 1, 0, "ann"));
    play_tick(match, NULL, 0, &journal);
    add_seed(folder, bytes_of(journal));
    tac_match_destroy(match);
    discard(journal);
}

size_t fuzz_mutate(unsigned char *bytes, size_t size, size_t room, random_source *chance) {
    return mutate_fields(bytes, size, room, chance);
}
