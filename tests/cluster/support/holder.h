/* Stands in for a node's driver, so that a test can write any commit. Holders last until the program ends. */
#pragma once

#include "cluster/store/audit.h"
#include "cluster/support/redis_server.h"

typedef struct holder {
    tac_redis *redis;
    tac_candidate candidate;
    tac_tenure tenure;
    tac_batch batch;
    uint64_t tick, taken; /* the next tick takes every letter that has come */
    tac_letters letters;  /* of the last commit */
    struct holder *next;
} holder;

/* For a world of two regions, "test" by default, with a lease that outlasts any test. It holds nothing. */
holder *candidate_at(const char *url, const char *world, uint32_t timeout_ms);
holder *new_candidate(void);

tac_redis_result acquire(holder *h);
holder *new_holder(void);
void expire_lease(uint32_t region);

/* Closes a tick, whose record is "tick N", and commits the batch. */
tac_redis_result try_tick(holder *h);
void commit_tick(holder *h);

/* Uploads a checkpoint of the last tick, whose census has these lives with no mail applied. */
tac_upload upload(holder *h, const char *state, const tac_life *lives, size_t count);
tac_redis_result switch_to(holder *h, const tac_upload *checkpoint);

static inline tac_life life(uint32_t number) {
    return (tac_life){{0xABCD, number}, 1};
}

tac_span text(const char *letters);
void expect_span(tac_span got, const char *wanted, const char *file, int line);
#define EXPECT_SPAN(got, wanted) expect_span((got), (wanted), __FILE__, __LINE__)

/* One look at the world "test". With no `words` it must find no breach; with them, one that has them. */
tac_audit expect_audit(const char *words, const char *file, int line);
#define EXPECT_SOUND() expect_audit(NULL, __FILE__, __LINE__)
#define EXPECT_BREACH(words) expect_audit((words), __FILE__, __LINE__)
