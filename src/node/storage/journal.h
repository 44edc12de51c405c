/* The durable form of a match: checkpoints, and an entry for each tick after one. Each is a record.
 *
 * Buffers grow by the C library's allocator, and after an error they are as they were. */
#pragma once

#include "node/match.h"
#include "node/storage/record.h"

typedef struct tac_entry {
    uint64_t tick, hash; /* the world's tick count and the match's hash, after it */
    tac_duration elapsed;
    const tac_arrival *arrivals;
    size_t arrival_count;
    tac_span extra; /* the cluster's own */
} tac_entry;

/* Appends a record. */
tac_status tac_entry_write(const tac_entry *entry, tac_buffer *output);

/* Takes one record off the front of `input`. The entry points into those bytes, and into `room`, which is the
 * caller's to reuse and release. */
tac_status tac_entry_read(tac_span *input, tac_arrival_list *room, tac_entry *entry);

/* Runs an entry's tick with the replaying flag up. Refuses one that is not the next, and one whose hash comes
 * out differently, naming the tick. */
tac_status tac_match_replay(tac_match *match, const tac_entry *entry);

/* Appends a record of the match as it is between two ticks. */
tac_status tac_checkpoint_write(tac_match *match, tac_span extra, tac_buffer *output);

/* The same in two halves. `take` does the least that must be done between ticks; `encode` may run later, on
 * any thread, and `destroy` allows NULL. */
typedef struct tac_checkpoint tac_checkpoint;
tac_status tac_checkpoint_take(tac_match *match, tac_checkpoint **checkpoint);
tac_status tac_checkpoint_encode(const tac_checkpoint *checkpoint, tac_span extra, tac_buffer *output);
void tac_checkpoint_destroy(tac_checkpoint *checkpoint);

/* Takes one record off the front of `input`, and makes the match what it describes. Refuses that of another
 * game. After an error the match is as it was. `extra` points into the input, and may be NULL. */
tac_status tac_checkpoint_restore(tac_match *match, tac_span *input, tac_span *extra);

/* For a player inside other records. */
void tac_code_player(tac_codec *codec, tac_player *player);
