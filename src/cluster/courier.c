#include "cluster/courier.h"

#include <stdio.h>
#include <time.h>

#include "cluster/faults.h"
#include "support/error.h"
#include "support/pace.h"
#include "support/thread.h"

/* How long the tick thread may be silent before the lease is left to run out. */
static const uint64_t HANG_TIME = 10 * TAC_NANOSECONDS;
static const uint64_t MILLISECOND = TAC_NANOSECONDS / 1000;
enum { RENEWALS_A_LEASE = 4 };

/* Some ticks, and what clients may be told once they are committed. */
typedef struct consignment {
    tac_batch batch;
    TAC_ARRAY(tac_bulletin *) bulletins;
    uint32_t entity_count;
} consignment;

struct tac_courier {
    tac_courier_def def;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t wake;

    /* Under the lock. While `is_ticking`, `filling` is the tick thread's; while `is_sending`, `outgoing` is
     * the courier's; while `has_checkpoint`, so is `checkpoint`. */
    bool is_serving, is_ticking, is_sending, has_checkpoint, must_stop;
    consignment filling, outgoing;
    tac_region_checkpoint checkpoint;
    tac_inbox letters;
    uint64_t committed_tick, last_poll;
    tac_redis_result result;
    char failure[TAC_MESSAGE_SIZE];

    /* The courier's own. */
    uint64_t inbox_fetched, next_renewal;
    bool has_more_letters;
    uint32_t entity_count;
    tac_upload upload;
};

/* Under the lock. */
static void hand_over_if_idle(tac_courier *courier) {
    if (courier->is_ticking || courier->is_sending || courier->filling.batch.tick_count == 0) return;
    consignment emptied = courier->outgoing;
    courier->outgoing = courier->filling;
    courier->filling = emptied;
    courier->is_sending = true;
}

static tac_redis_result upload_piece(tac_courier *courier) {
    tac_region_checkpoint *checkpoint = &courier->checkpoint;
    if (checkpoint->match) {
        if (tac_region_checkpoint_encode(checkpoint) != TAC_OK) return TAC_REDIS_UNAVAILABLE;
        courier->upload = (tac_upload){.tick = checkpoint->tick,
                                       .inbox_taken = checkpoint->inbox_taken,
                                       .state = {checkpoint->state.items, checkpoint->state.count},
                                       .census = {checkpoint->census.items, checkpoint->census.count}};
    }
    return tac_redis_upload_piece(courier->def.redis, &courier->upload);
}

/* What the rule that any error is a crash forbids: the commit that failed may have run. */
static tac_redis_result send_again(tac_courier *courier, const tac_commit *commit, tac_letters *letters) {
    tac_tenure tenure;
    tac_sleep(100 * MILLISECOND);
    tac_redis_result result = tac_redis_acquire(courier->def.redis, courier->def.candidate, &tenure);
    tac_commit again = *commit;
    again.checkpoint = NULL;
    return result == TAC_REDIS_OK ? tac_redis_commit(courier->def.redis, &again, letters) : result;
}

static tac_redis_result commit(tac_courier *courier, bool sends, bool switches) {
    consignment *outgoing = &courier->outgoing;
    tac_commit sent = {.batch = sends ? &outgoing->batch : NULL,
                       .checkpoint = switches ? &courier->upload : NULL,
                       .entity_count = sends ? outgoing->entity_count : courier->entity_count,
                       .inbox_fetched = courier->inbox_fetched};
    tac_letters letters = {0};
    tac_redis_result result = tac_redis_commit(courier->def.redis, &sent, &letters);
    while (result == TAC_REDIS_UNAVAILABLE && !tac_safeguard("crash"))
        result = send_again(courier, &sent, &letters);
    if (result != TAC_REDIS_OK) return result;
    courier->entity_count = sent.entity_count;
    courier->inbox_fetched += letters.count;
    courier->has_more_letters = letters.count == TAC_LETTERS_AT_ONCE;
    for (uint32_t i = 0; sends && i < outgoing->bulletins.count; i++)
        tac_gateway_release(courier->def.gateway, outgoing->bulletins.items[i]);
    if (switches) {
        tac_region_checkpoint_release(&courier->checkpoint);
        courier->upload = (tac_upload){0};
    }

    pthread_mutex_lock(&courier->lock);
    if (!tac_inbox_add(&courier->letters, letters)) result = TAC_REDIS_UNAVAILABLE;
    if (switches) courier->has_checkpoint = false;
    if (sends) {
        courier->committed_tick = outgoing->batch.last_tick;
        tac_batch_clear(&outgoing->batch);
        outgoing->bulletins.count = 0;
        courier->is_sending = false;
    }
    pthread_mutex_unlock(&courier->lock);
    return result;
}

typedef struct errands {
    bool sends, uploads, renews, is_serving;
    uint64_t last_tick; /* once this round is committed */
} errands;

/* Commits go between a checkpoint's pieces, so that it holds up no tick. */
static tac_redis_result run_errands(tac_courier *courier, errands due) {
    tac_redis_result result = TAC_REDIS_OK;
    while (due.uploads && courier->def.checkpoint_with_commit && !courier->upload.complete &&
           result == TAC_REDIS_OK)
        result = upload_piece(courier);
    bool switches = courier->upload.complete && courier->upload.tick <= due.last_tick;
    if (result == TAC_REDIS_OK && (due.sends || switches)) result = commit(courier, due.sends, switches);
    /* At one page a tick, an inbox that gets more would fall behind for ever. */
    while (result == TAC_REDIS_OK && courier->has_more_letters) result = commit(courier, false, false);
    if (result == TAC_REDIS_OK && due.uploads && !switches && !courier->upload.complete)
        result = upload_piece(courier);
    if (result == TAC_REDIS_OK && due.renews && !due.sends) result = tac_redis_renew(courier->def.redis);
    if (result == TAC_REDIS_OK && due.is_serving)
        result = tac_doorman_ask(courier->def.doorman, courier->def.redis);
    return result;
}

static void wait_a_while(tac_courier *courier, uint64_t nanoseconds) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    nanoseconds += (uint64_t)until.tv_nsec;
    until.tv_sec += (time_t)(nanoseconds / TAC_NANOSECONDS);
    until.tv_nsec = (long)(nanoseconds % TAC_NANOSECONDS);
    pthread_cond_timedwait(&courier->wake, &courier->lock, &until);
}

/* Under the lock. */
static errands find_errands(tac_courier *courier, uint64_t now) {
    hand_over_if_idle(courier);
    errands due = {.sends = courier->is_sending, .is_serving = courier->is_serving};
    due.last_tick = due.sends ? courier->outgoing.batch.last_tick : courier->committed_tick;
    due.uploads =
        courier->has_checkpoint && (!courier->upload.complete || courier->upload.tick <= due.last_tick);
    due.renews =
        now >= courier->next_renewal && (!courier->is_serving || now < courier->last_poll + HANG_TIME);
    return due;
}

static void *run(void *self) {
    tac_courier *courier = self;
    uint64_t renewal_period = courier->def.candidate->lease_ms * MILLISECOND / RENEWALS_A_LEASE;
    pthread_mutex_lock(&courier->lock);
    courier->next_renewal = tac_clock_now() + renewal_period;
    while (!courier->must_stop && courier->result == TAC_REDIS_OK) {
        uint64_t now = tac_clock_now();
        errands due = find_errands(courier, now);
        if (!due.sends && !due.uploads && !due.renews) {
            wait_a_while(courier, now < courier->next_renewal ? courier->next_renewal - now : renewal_period);
            continue;
        }
        if (due.sends || due.renews) courier->next_renewal = now + renewal_period;
        pthread_mutex_unlock(&courier->lock);
        pthread_mutex_lock(courier->def.redis_lock);
        tac_redis_result result = run_errands(courier, due);
        pthread_mutex_unlock(courier->def.redis_lock);
        pthread_mutex_lock(&courier->lock);
        courier->result = result;
        if (result != TAC_REDIS_OK)
            (void)snprintf(courier->failure, sizeof courier->failure, "%s", tac_last_error());
    }
    pthread_mutex_unlock(&courier->lock);
    return NULL;
}

static void discard(consignment *unsent) {
    for (uint32_t i = 0; i < unsent->bulletins.count; i++) tac_bulletin_discard(unsent->bulletins.items[i]);
    TAC_RELEASE(TAC_HEAP, unsent->bulletins);
    tac_batch_release(&unsent->batch);
}

static void destroy(tac_courier *courier) {
    discard(&courier->outgoing);
    discard(&courier->filling);
    tac_region_checkpoint_release(&courier->checkpoint);
    tac_inbox_release(&courier->letters);
    pthread_cond_destroy(&courier->wake);
    pthread_mutex_destroy(&courier->lock);
    tac_release(TAC_HEAP, courier, sizeof *courier);
}

tac_status tac_courier_start(const tac_courier_def *def, tac_courier **courier) {
    *courier = NULL;
    tac_courier *made = tac_allocate(TAC_HEAP, sizeof *made);
    if (!made) return TAC_ERR_MEMORY;
    made->def = *def;
    made->filling.batch.allocator = made->outgoing.batch.allocator = TAC_HEAP;
    pthread_mutex_init(&made->lock, NULL);
    pthread_cond_init(&made->wake, NULL);
    if (thread_start(&made->thread, run, made) != TAC_OK) {
        destroy(made);
        return tac_fail(TAC_ERR_SYSTEM, "cannot start the thread that speaks to Redis");
    }
    *courier = made;
    return TAC_OK;
}

void tac_courier_stop(tac_courier *courier) {
    if (!courier) return;
    pthread_mutex_lock(&courier->lock);
    courier->must_stop = true;
    pthread_cond_signal(&courier->wake);
    pthread_mutex_unlock(&courier->lock);
    pthread_join(courier->thread, NULL);
    destroy(courier);
}

void tac_courier_serve(tac_courier *courier, uint64_t tick, uint64_t inbox_fetched, uint32_t entity_count) {
    pthread_mutex_lock(&courier->lock);
    courier->is_serving = true;
    courier->committed_tick = tick;
    courier->inbox_fetched = inbox_fetched;
    courier->entity_count = entity_count;
    courier->last_poll = tac_clock_now();
    pthread_mutex_unlock(&courier->lock);
}

tac_courier_news tac_courier_poll(tac_courier *courier) {
    pthread_mutex_lock(&courier->lock);
    courier->last_poll = tac_clock_now();
    tac_courier_news news = {courier->result, courier->committed_tick, courier->has_checkpoint};
    if (news.result != TAC_REDIS_OK) tac_fail(TAC_ERR_SYSTEM, "%s", courier->failure);
    pthread_mutex_unlock(&courier->lock);
    return news;
}

tac_batch *tac_courier_begin_tick(tac_courier *courier, tac_inbox *inbox) {
    pthread_mutex_lock(&courier->lock);
    courier->is_ticking = true;
    bool has_room =
        tac_inbox_move(inbox, &courier->letters) && TAC_RESERVE_ONE(TAC_HEAP, courier->filling.bulletins);
    pthread_mutex_unlock(&courier->lock);
    return has_room ? &courier->filling.batch : NULL;
}

/* Under the lock. */
static void take_checkpoint(tac_courier *courier, tac_region_checkpoint *checkpoint) {
    assert(!courier->has_checkpoint);
    courier->checkpoint = *checkpoint;
    courier->has_checkpoint = true;
}

void tac_courier_end_tick(tac_courier *courier, uint32_t entity_count, tac_bulletin *bulletin,
                          tac_region_checkpoint *checkpoint) {
    pthread_mutex_lock(&courier->lock);
    if (bulletin) *TAC_PUSH(courier->filling.bulletins) = bulletin;
    courier->filling.entity_count = entity_count;
    if (checkpoint) take_checkpoint(courier, checkpoint);
    courier->is_ticking = false;
    hand_over_if_idle(courier);
    pthread_cond_signal(&courier->wake);
    pthread_mutex_unlock(&courier->lock);
}

void tac_courier_add_checkpoint(tac_courier *courier, tac_region_checkpoint *checkpoint) {
    pthread_mutex_lock(&courier->lock);
    take_checkpoint(courier, checkpoint);
    pthread_cond_signal(&courier->wake);
    pthread_mutex_unlock(&courier->lock);
}
