#include "physics/commands/disturb.h"
#include "physics/physics.h"
#include "physics/shells/reshape.h"

static bool is_before(tac_timer a, tac_timer b) {
    return a.tick != b.tick ? a.tick < b.tick : a.slot < b.slot;
}

static void put(tac_physics *physics, uint32_t place, tac_timer timer) {
    physics->timers.items[place] = timer;
    extras_to_change(physics, timer.slot)->timer = place;
}

/* Fills a hole in the heap with a timer, which then rises or sinks to where it belongs. */
static void fill(tac_physics *physics, uint32_t hole, tac_timer timer) {
    const tac_timer *heap = physics->timers.items;
    for (; hole > 0 && is_before(timer, heap[(hole - 1) / 2]); hole = (hole - 1) / 2) {
        put(physics, hole, heap[(hole - 1) / 2]);
    }
    for (uint32_t child; (child = 2 * hole + 1) < physics->timers.count; hole = child) {
        if (child + 1 < physics->timers.count && is_before(heap[child + 1], heap[child])) child++;
        if (!is_before(heap[child], timer)) break;
        put(physics, hole, heap[child]);
    }
    put(physics, hole, timer);
}

static uint64_t earlier_tick(uint64_t a, uint64_t b) {
    return b == 0 || (a != 0 && a < b) ? a : b;
}

void tac_timers_update(tac_physics *physics, uint32_t slot) {
    tac_timers *timers = &physics->timers;
    tac_extras *extras = extras_to_change(physics, slot);
    uint64_t tick =
        earlier_tick(extras->arm_tick, earlier_tick(extras->settle_tick, extras->source_end_tick));
    uint32_t place = extras->timer;
    if (tick != 0) {
        fill(physics, place == TAC_NONE ? timers->count++ : place, (tac_timer){tick, slot});
    } else if (place != TAC_NONE) {
        extras->timer = TAC_NONE;
        if (place < --timers->count) fill(physics, place, timers->items[timers->count]);
    }
}

/* Whether a tick has come. It is then cleared. */
static bool take_if_due(const tac_physics *physics, uint64_t *tick) {
    if (*tick == 0 || *tick > physics->schedule.tick) return false;
    *tick = 0;
    return true;
}

static void fire(tac_physics *physics, uint32_t slot) {
    tac_body *body = body_at(physics, slot);
    tac_extras *extras = extras_at(physics, slot);
    physics->schedule.order++;
    if (take_if_due(physics, &extras->arm_tick)) {
        body->armed = true;
        tac_disturb_switches(physics, slot);
    }
    if (take_if_due(physics, &extras->settle_tick)) tac_reshape_shell(physics, slot, extras->settling_shell);
    if (take_if_due(physics, &extras->source_end_tick)) {
        body->has_source = false;
        tac_disturb(physics, slot);
    }
    tac_timers_update(physics, slot);
}

void tac_timers_fire(tac_physics *physics) {
    const tac_timers *timers = &physics->timers;
    while (timers->count > 0 && timers->items[0].tick <= physics->schedule.tick)
        fire(physics, timers->items[0].slot);
}
