/* A connection to one world's records in Redis. Every call blocks, for at most the timeout for each round
 * trip. One thread at a time may use a connection. The caller ignores SIGPIPE.
 *
 * Payloads, records and checkpoints are opaque here. The layout of the rest is in docs/cluster.md. */
#pragma once

#include "cluster/store/address.h"
#include "cluster/store/batch.h"

enum { TAC_NODE_TEXT_SIZE = 256 };

/* All but the first two set the last error. After any of those, the region must be dropped from memory: a
 * call that failed may still have run. */
typedef enum tac_redis_result {
    TAC_REDIS_OK,
    TAC_REDIS_NO_REGION,   /* all are held: stand by */
    TAC_REDIS_UNAVAILABLE, /* unreachable, slow, loading or out of memory: acquire again shortly */
    TAC_REDIS_DEPOSED,     /* another node has the region: acquire again */
    TAC_REDIS_REFUSED      /* a wrong password, another world, damage: trying again will not help */
} tac_redis_result;

/* What the nodes of a world agree on. The texts are shown in refusals. */
typedef struct tac_world_identity {
    const char *scene; /* a digest */
    const char *game;
    /* All that a replay depends on. A node of another version is refused unless every region is released and
     * has an empty journal; then the world becomes that version's. Checkpoints and letters stay. */
    const char *version;
    uint32_t columns, rows; /* regions are numbered from 0 to columns * rows - 1 */
    double region_size;
} tac_world_identity;

typedef struct tac_redis tac_redis;

/* Makes no connection yet. NULL if out of memory. The address is copied. */
tac_redis *tac_redis_create(const tac_allocator *allocator, const tac_redis_address *address,
                            uint32_t timeout_ms);
void tac_redis_destroy(tac_redis *redis);

/* Connects unless it is connected, and sets `warning` to what is unsafe about the server's settings, or "".
 * The text is valid until the next call of this. */
tac_redis_result tac_redis_check_settings(tac_redis *redis, const char **warning);

typedef struct tac_candidate {
    tac_world_identity identity;
    const char *url; /* where clients reach this node, shorter than TAC_NODE_TEXT_SIZE */
    uint32_t lease_ms;
} tac_candidate;

typedef struct tac_tenure {
    uint32_t region;
    uint64_t epoch;
    uint64_t tick; /* the last that was committed, or 0 */
    bool has_checkpoint;
    uint64_t checkpoint_tick; /* the journal holds the ticks after it */
    uint64_t checkpoint_inbox_taken;
    uint64_t inbox_taken; /* as of `tick` */
} tac_tenure;

/* Connects unless it is connected, founds the world if it is new, and takes a region: the one that this
 * tac_redis held last if nobody has taken it since, or else any whose lease has run out. This is the only
 * call of a node that connects again. The calls below act on the region, and each renews its lease. */
tac_redis_result tac_redis_acquire(tac_redis *redis, const tac_candidate *candidate, tac_tenure *tenure);

tac_redis_result tac_redis_renew(tac_redis *redis);

/* Frees the region at once. A clean stop first commits a checkpoint of its last tick. */
tac_redis_result tac_redis_release(tac_redis *redis);

/* Replaces what is in `state`, which grows by the connection's allocator. Empty if there is none. */
tac_redis_result tac_redis_load_checkpoint(tac_redis *redis, tac_buffer *state);

typedef struct tac_tick_record {
    uint64_t tick;
    tac_span record;
} tac_tick_record;

typedef struct tac_tick_records {
    const tac_tick_record *items; /* valid until the connection's next call, other than a renewal */
    uint32_t count;
} tac_tick_records;

/* The next few records of the journal, after skipping `skip`. None at its end. */
tac_redis_result tac_redis_load_journal(tac_redis *redis, uint64_t skip, tac_tick_records *records);

/* A checkpoint on its way. Its bytes must stay until it is complete. */
typedef struct tac_upload {
    uint64_t tick;        /* it is of the end of this tick: 0 for a region that has run none */
    uint64_t inbox_taken; /* as of then */
    tac_span state, census;
    size_t sent; /* starts at 0 */
    bool complete;
} tac_upload;

/* Sends one piece. Commits may go between the pieces. A first piece discards any earlier upload. */
tac_redis_result tac_redis_upload_piece(tac_redis *redis, tac_upload *upload);

typedef enum tac_letter_kind {
    TAC_LETTER_HANDOFF = 1,
    TAC_LETTER_GRANT,
    TAC_LETTER_REFUSAL,
    TAC_LETTER_MAIL,
    TAC_LETTER_NOTE
} tac_letter_kind;

typedef struct tac_letter {
    uint64_t position; /* in the region's inbox: from 1, with no gaps, for ever */
    tac_letter_kind kind;
    uint32_t sender; /* a region */
    tac_life target; /* of mail, with its real incarnation; else the first that the letter names */
    uint32_t number; /* of mail */
    tac_span payload;
} tac_letter;

typedef struct tac_letters {
    const tac_letter *items; /* valid until the connection's next call, other than a renewal */
    uint32_t count;
} tac_letters;

typedef struct tac_commit {
    const tac_batch *batch; /* may be NULL or empty */
    /* A complete upload to switch to, or NULL. Its tick is in this commit or an earlier one. The journal and
     * the inbox are trimmed up to it. */
    const tac_upload *checkpoint;
    uint32_t entity_count; /* that the region owns, for `tactus cluster status` */
    /* Letters after this position are returned. The inbox reaches back to the checkpoint. */
    uint64_t inbox_fetched;
} tac_commit;

enum { TAC_LETTERS_AT_ONCE = 4096 };

/* All of it happens or none. Never send one again. Returns the next letters, up to TAC_LETTERS_AT_ONCE,
 * including those that this commit sent to its own region. */
tac_redis_result tac_redis_commit(tac_redis *redis, const tac_commit *commit, tac_letters *letters);

typedef struct tac_region_status {
    char url[TAC_NODE_TEXT_SIZE]; /* of its holder, or "" if the lease has run out */
    uint64_t epoch, tick, checkpoint_tick;
    uint64_t letters_waiting;
    uint32_t entity_count;
} tac_region_status;

typedef struct tac_world_status {
    tac_world_identity identity;
    const tac_region_status *regions;
    const char *const *standby_urls; /* of those that found no region within the last lease or two */
    uint32_t region_count, standby_count;
} tac_world_status;

/* Who holds what. It needs no tenure, and connects only if this tac_redis has never acquired. The result is
 * valid until the next survey. A world that does not exist is TAC_REDIS_REFUSED. */
tac_redis_result tac_redis_survey(tac_redis *redis, tac_world_status *status);

/* Which region owns an entity, or TAC_NONE. It needs no tenure. */
tac_redis_result tac_redis_locate(tac_redis *redis, tac_id id, uint32_t *region);
