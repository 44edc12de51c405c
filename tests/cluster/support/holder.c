#include "cluster/support/holder.h"

#include <stdlib.h>
#include <string.h>

static holder *holders;

__attribute__((destructor)) static void release_holders(void) {
    while (holders) {
        holder *next = holders->next;
        tac_redis_destroy(holders->redis);
        tac_batch_release(&holders->batch);
        free(holders);
        holders = next;
    }
}

holder *candidate_at(const char *url, const char *world, uint32_t timeout_ms) {
    tac_redis_address address;
    EXPECT_OK(tac_redis_address_parse(url, NULL, world, &address));
    holder *h = malloc(sizeof *h);
    EXPECT(h);
    *h = (holder){.redis = tac_redis_create(TAC_HEAP, &address, timeout_ms),
                  .candidate = {{"scene-1", "chess", "1.0", 2, 1, 100}, "http://127.0.0.1:1/", 600000},
                  .batch = {.allocator = TAC_HEAP},
                  .next = holders};
    holders = h;
    return h;
}

holder *new_candidate(void) {
    return candidate_at(redis_url(""), "test", 60000);
}

tac_redis_result acquire(holder *h) {
    tac_redis_result result = tac_redis_acquire(h->redis, &h->candidate, &h->tenure);
    h->tick = h->tenure.tick;
    h->taken = h->tenure.inbox_taken;
    h->letters = (tac_letters){0};
    return result;
}

holder *new_holder(void) {
    holder *h = new_candidate();
    EXPECT_DONE(acquire(h));
    return h;
}

void expire_lease(uint32_t region) {
    redis_command("HSET tactus:{test}:regions %u:deadline 1", region);
}

tac_redis_result switch_to(holder *h, const tac_upload *checkpoint) {
    tac_commit commit = {
        .batch = &h->batch, .checkpoint = checkpoint, .entity_count = 7, .inbox_fetched = h->taken};
    tac_redis_result result = tac_redis_commit(h->redis, &commit, &h->letters);
    tac_batch_clear(&h->batch);
    return result;
}

tac_redis_result try_tick(holder *h) {
    h->tick++;
    h->taken += h->letters.count;
    tac_batch_end_tick(&h->batch, h->tick, h->taken, text(json("tick %u", (unsigned)h->tick)));
    return switch_to(h, NULL);
}

void commit_tick(holder *h) {
    EXPECT_DONE(try_tick(h));
}

tac_upload upload(holder *h, const char *state, const tac_life *lives, size_t count) {
    tac_buffer census = {0};
    for (size_t i = 0; i < count; i++) EXPECT(tac_census_add(TAC_HEAP, &census, lives[i], 0));
    tac_upload sent = {.tick = h->tick,
                       .inbox_taken = h->taken,
                       .state = text(state),
                       .census = {census.items, census.count}};
    while (!sent.complete) EXPECT_DONE(tac_redis_upload_piece(h->redis, &sent));
    TAC_RELEASE(TAC_HEAP, census);
    return sent;
}

tac_span text(const char *letters) {
    return (tac_span){(const unsigned char *)letters, strlen(letters)};
}

void expect_span(tac_span got, const char *wanted, const char *file, int line) {
    if (got.size != strlen(wanted) || (got.size > 0 && memcmp(got.bytes, wanted, got.size) != 0))
        test_fail(file, line, "got <%.*s>, expected <%s>", (int)got.size, (const char *)got.bytes, wanted);
}

tac_audit expect_audit(const char *words, const char *file, int line) {
    tac_redis *redis = new_candidate()->redis;
    tac_audit audit = {0};
    expect_result(tac_audit_look(&audit, redis), TAC_REDIS_OK, NULL, file, line);
    tac_audit_release(&audit, redis);
    const char *all = "";
    for (size_t i = 0; i < audit.breach_count && i < TAC_SHOWN_BREACHES; i++)
        all = json("%s%s\n", all, audit.breaches[i]);
    if (words) expect_text(all, WORDS(words), file, line);
    if (!words && audit.breach_count > 0) test_fail(file, line, "the audit found:\n%s", all);
    return audit;
}
