#include "cluster/takeover.h"

#include <inttypes.h>

#include "cluster/faults.h"
#include "support/error.h"

static void lock(const tac_takeover *takeover) {
    if (takeover->redis_lock) pthread_mutex_lock(takeover->redis_lock);
}

static tac_redis_result unlock(const tac_takeover *takeover, tac_redis_result result) {
    if (takeover->redis_lock) pthread_mutex_unlock(takeover->redis_lock);
    return result;
}

static tac_redis_result refuse(const tac_takeover *takeover, const char *what) {
    tac_fail(TAC_ERR_FAILED, "region %" PRIu32 " %s: %s", takeover->tenure.region, what, tac_last_error());
    return TAC_REDIS_REFUSED;
}

static tac_redis_result restore(tac_takeover *takeover) {
    tac_buffer state = {0};
    lock(takeover);
    tac_redis_result result = unlock(takeover, tac_redis_load_checkpoint(takeover->redis, &state));
    if (result == TAC_REDIS_OK &&
        tac_region_create(&takeover->def, buffer_span(&state), &takeover->region) != TAC_OK)
        result =
            refuse(takeover, state.count ? "cannot be restored from its checkpoint" : "cannot be founded");
    TAC_RELEASE(TAC_HEAP, state);
    return result;
}

/* A commit of nothing only reads the inbox. */
static tac_redis_result fetch_used_letters(tac_takeover *takeover) {
    tac_commit commit = {.entity_count = tac_region_entity_count(takeover->region),
                         .inbox_fetched = takeover->tenure.checkpoint_inbox_taken};
    while (commit.inbox_fetched < takeover->tenure.inbox_taken) {
        tac_letters letters = {0};
        lock(takeover);
        tac_redis_result result = unlock(takeover, tac_redis_commit(takeover->redis, &commit, &letters));
        if (result != TAC_REDIS_OK) return result;
        if (letters.count == 0) break; /* the replay will say what it lacks */
        if (!tac_inbox_add(&takeover->inbox, letters)) return refuse(takeover, "cannot be loaded");
        commit.inbox_fetched += letters.count;
    }
    return TAC_REDIS_OK;
}

static tac_status replay_tick(tac_takeover *takeover, tac_span record) {
    tac_region *region = takeover->region;
    tac_kill_point("during_replay");
    if (!tac_safeguard("replay")) {
        tac_batch unheard = {.allocator = TAC_HEAP};
        tac_status status = tac_region_tick(region, &(tac_turn){.border = 1}, NULL, NULL, &unheard);
        tac_batch_release(&unheard);
        return status;
    }
    uint64_t taken = tac_region_inbox_taken(region);
    TAC_TRY(tac_region_replay(region, record, takeover->inbox.items, takeover->inbox.count));
    tac_inbox_drop_first(&takeover->inbox, (uint32_t)(tac_region_inbox_taken(region) - taken));
    return TAC_OK;
}

static tac_redis_result replay(tac_takeover *takeover) {
    const tac_tenure *tenure = &takeover->tenure;
    for (uint64_t tick; (tick = tac_region_tick_count(takeover->region)) < tenure->tick;) {
        tac_tick_records records = {0};
        lock(takeover);
        tac_redis_result result = unlock(
            takeover, tac_redis_load_journal(takeover->redis, tick - tenure->checkpoint_tick, &records));
        if (result != TAC_REDIS_OK) return result;
        if (records.count == 0) {
            tac_fail(TAC_ERR_FAILED, "it ends at tick %" PRIu64 ", not at tick %" PRIu64, tick, tenure->tick);
            return refuse(takeover, "has a damaged journal");
        }
        for (uint32_t i = 0; i < records.count; i++) {
            if (takeover->goes_on && !takeover->goes_on(takeover->user)) return TAC_REDIS_DEPOSED;
            if (replay_tick(takeover, records.items[i].record) != TAC_OK)
                return refuse(takeover, "does not replay as it ran, so it cannot be served");
        }
    }
    return TAC_REDIS_OK;
}

tac_redis_result tac_take_over(tac_takeover *takeover) {
    takeover->def.number = takeover->tenure.region;
    tac_redis_result result = restore(takeover);
    if (result == TAC_REDIS_OK) result = fetch_used_letters(takeover);
    return result == TAC_REDIS_OK ? replay(takeover) : result;
}
