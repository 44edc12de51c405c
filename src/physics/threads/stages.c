/* Sharing out a stage's blocks, and taking them. */
#include <tactus/loop.h>

#include "physics/threads/processors.h"
#include "physics/threads/state.h"
#include "support/float_mode.h"

/* How long a helper waits for the next stage before it leaves, in nanoseconds: within a tick, and after one.
 * Calling it back costs the leader about 5 µs, and takes ten times as long. */
enum { PATIENCE = 1000000, PATIENCE_AFTER_TICK = 150000 };

/* On a busy machine, giving the processor away loses it for milliseconds. An idle helper can afford that, and
 * the leader cannot. */
enum { HELPERS_TURNS = 10000, LEADERS_TURNS = 50000 };

/* Reading the clock takes longer than a turn. */
enum { TURNS_BETWEEN_LOOKS = 64 };

static uint64_t make_share(uint64_t first, uint64_t end) {
    return end << 32 | first;
}

static bool is_spent(uint64_t share) {
    return (uint32_t)share == (uint32_t)(share >> 32);
}

/* TAC_NONE if there is none left. */
static uint32_t take_block(tac_seat *owner, bool from_the_front) {
    uint64_t share = atomic_load_explicit(&owner->share, memory_order_relaxed);
    while (!is_spent(share)) {
        uint32_t first = (uint32_t)share, end = (uint32_t)(share >> 32);
        uint64_t rest = from_the_front ? make_share(first + 1, end) : make_share(first, end - 1);
        if (atomic_compare_exchange_weak_explicit(&owner->share, &share, rest, memory_order_acquire,
                                                  memory_order_relaxed)) {
            return from_the_front ? first : end - 1;
        }
    }
    return TAC_NONE;
}

/* Returns how many blocks it did. */
static uint32_t work_through_shares(const tac_seat *seat) {
    tac_workers *workers = seat->workers;
    uint32_t done = 0;
    for (uint32_t i = 0; i < workers->seats.count; i++) {
        tac_seat *owner = &workers->seats.items[(seat->number + i) % workers->seats.count];
        for (uint32_t block; (block = take_block(owner, i == 0)) != TAC_NONE; done++)
            owner->work(owner->context, block, seat->number);
    }
    return done;
}

static bool wait_for_share(const tac_seat *seat) {
    uint64_t since = 0;
    for (uint32_t turn = 1; is_spent(atomic_load_explicit(&seat->share, memory_order_relaxed)); turn++) {
        tac_processor_relax(turn, HELPERS_TURNS);
        if (turn % TURNS_BETWEEN_LOOKS != 0) continue;
        uint64_t now = tac_clock_now();
        if (since == 0) since = now;
        bool in_tick = atomic_load_explicit(&seat->workers->led, memory_order_relaxed);
        if (now - since > (in_tick ? PATIENCE : PATIENCE_AFTER_TICK)) return false;
    }
    return true;
}

void tac_seat_help(tac_seat *seat) {
    tac_float_mode mode = tac_float_mode_enter();
    do {
        uint32_t done = work_through_shares(seat);
        if (done > 0) atomic_fetch_add_explicit(&seat->workers->blocks_done, done, memory_order_release);
    } while (wait_for_share(seat));
    tac_float_mode_leave(mode);
    atomic_store_explicit(&seat->called, false, memory_order_release);
}

static void call_if_empty(tac_seat *seat) {
    if (!atomic_load_explicit(&seat->called, memory_order_acquire)) tac_seat_call(seat);
}

bool tac_workers_try_lead(tac_workers *workers) {
    if (atomic_exchange_explicit(&workers->led, true, memory_order_acquire)) return false;
    for (uint32_t number = 1; number < workers->seats.count; number++)
        call_if_empty(&workers->seats.items[number]);
    return true;
}

void tac_workers_dismiss(tac_workers *workers) {
    atomic_store_explicit(&workers->led, false, memory_order_release);
}

void tac_workers_run(tac_workers *workers, uint32_t block_count, tac_block_work *work, void *context) {
    uint32_t sharers = workers->seats.count < block_count ? workers->seats.count : block_count;
    atomic_store_explicit(&workers->blocks_done, 0, memory_order_relaxed);
    for (uint64_t number = sharers; number-- > 0;) {
        tac_seat *seat = &workers->seats.items[number];
        seat->work = work;
        seat->context = context;
        atomic_store_explicit(
            &seat->share, make_share(number * block_count / sharers, (number + 1) * block_count / sharers),
            memory_order_release);
        if (number > 0) call_if_empty(seat);
    }

    uint32_t left = block_count - work_through_shares(&workers->seats.items[0]);
    for (uint32_t turn = 0; atomic_load_explicit(&workers->blocks_done, memory_order_acquire) != left; turn++)
        tac_processor_relax(turn, LEADERS_TURNS);
}
