/* Whichever allocation fails, a match says so, and its journal and its state file stay whole. */
#include <stdio.h>
#include <tactus/node.h>
#include <unistd.h>

#include "heap/support/heap.h"
#include "node/support/tally_match.h"

static tac_span journal;
static uint64_t last_hash;

/* A game that hears of the lack of memory from a command may play on without it. */
static bool replay(tac_match *match, tac_span *rest, tac_arrival_list *room, tac_buffer *copy) {
    tac_entry entry;
    if (!SUCCEEDS(tac_entry_read(rest, room, &entry))) return false;
    tac_status status = tac_match_replay(match, &entry);
    if (status == TAC_ERR_ARGUMENT && heap_has_refused()) {
        EXPECT_ERROR(status, TAC_ERR_ARGUMENT, "differs");
        return false;
    }
    if (!SUCCEEDS(status)) return false;
    uint32_t size = copy->count;
    if (SUCCEEDS(tac_entry_write(&entry, copy))) return true;
    assert_int_equal(copy->count, size);
    return false;
}

static bool restore(tac_match *match, tac_span *rest, tac_buffer *copy) {
    uint64_t hash = tac_world_hash(tac_match_world(match));
    if (!SUCCEEDS(tac_checkpoint_restore(match, rest, NULL))) {
        assert_int_equal(tac_world_hash(tac_match_world(match)), hash);
        return false;
    }
    if (SUCCEEDS(tac_checkpoint_write(match, (tac_span){NULL, 0}, copy))) return true;
    assert_int_equal(copy->count, 0);
    return false;
}

static void replay_and_record_again(void) {
    tac_match *match = NULL;
    tac_arrival_list room = {0};
    tac_buffer copy = {0};
    tac_span rest = journal;
    bool goes_on = SUCCEEDS(tac_match_create(&(tac_match_def){.module = tac_module_entry()}, &match)) &&
                   restore(match, &rest, &copy);
    while (goes_on && rest.size > 0) goes_on = replay(match, &rest, &room, &copy);
    if (goes_on) {
        assert_int_equal(copy.count, journal.size);
        last_hash = tac_match_hash(match);
    }
    if (copy.count > 0) assert_memory_equal(copy.items, journal.bytes, copy.count);
    tac_match_destroy(match);
    TAC_RELEASE(TAC_HEAP, room);
    TAC_RELEASE(TAC_HEAP, copy);
}

TEST(each_allocation_of_a_match_and_its_journal_can_fail) {
    journal = record_a_match();
    EXPECT(refuse_each_heap_allocation(replay_and_record_again) > 30 && last_hash != 0);
}

static const char *state_path, *kept_path, *record_path;

static tac_status start_and_stop(void) {
    tac_node_def def = tac_node_def_default();
    def.module = tac_module_entry();
    def.port = 0;
    def.state_file = state_path;
    def.record_file = record_path;
    tac_node *node = NULL;
    tac_status status = tac_node_create(&def, &node);
    if (status != TAC_OK) return status;
    tac_node_stop(node);
    status = tac_node_run(node);
    tac_node_destroy(node);
    return status;
}

/* Valid until the next call, and empty if there is no such file. It takes nothing from the heap. */
static tac_span contents_of(const char *path) {
    static unsigned char bytes[1 << 14];
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    if (file) (void)fclose(file);
    return (tac_span){bytes, size};
}

static bool holds_the_journal(const char *path) {
    tac_span bytes = contents_of(path);
    return bytes.size == journal.size && memcmp(bytes.bytes, journal.bytes, bytes.size) == 0;
}

static bool holds_the_last_tick(const char *path) {
    tac_span bytes = contents_of(path);
    tac_match *match = new_tally(NULL);
    EXPECT_OK(tac_checkpoint_restore(match, &bytes, NULL));
    bool is_last = tac_match_hash(match) == last_hash;
    tac_match_destroy(match);
    return is_last;
}

static void resume_a_node(void) {
    FILE *state = fopen(state_path, "wb");
    EXPECT(state && fwrite(journal.bytes, journal.size, 1, state) == 1 && fclose(state) == 0);
    (void)unlink(kept_path);
    (void)unlink(record_path);
    tac_status status = start_and_stop();
    if (status != TAC_OK) {
        EXPECT(heap_has_refused() && (status == TAC_ERR_MEMORY || status == TAC_ERR_SYSTEM));
        EXPECT_ERROR(status, status, "memory");
    }
    SPARED(EXPECT(holds_the_journal(state_path) || holds_the_journal(kept_path) ||
                  holds_the_last_tick(state_path)));
}

TEST(a_node_that_runs_out_of_memory_as_it_resumes_or_stops_loses_no_tick) {
    journal = record_a_match();
    replay_and_record_again();
    state_path = path_beside_scene("match.state");
    kept_path = path_beside_scene("match.state.kept");
    record_path = path_beside_scene("match.journal");
    EXPECT(refuse_each_heap_allocation(resume_a_node) > 50);
}
