#include "physics/support/transcript.h"

#include <string.h>

#include "physics/support/busy_scene.h"

static void mix(uint64_t *mark, uint64_t bits) {
    *mark = (*mark ^ *mark >> 32 ^ bits) * 1099511628211U;
}

static void mix_event(uint64_t *mark, const tac_event *event) {
    const uint64_t words[] = {event->kind,         event->reason,     event->a->id.low,
                              event->b->id.low,    event->a->part,    event->b->part,
                              event->reached_body, event->a->feature, event->b->feature};
    const double numbers[] = {event->point.x,  event->point.y,  event->point.z,
                              event->normal.x, event->normal.y, event->normal.z,
                              event->speed,    event->time,     event->impulse};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) mix(mark, words[i]);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        uint64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        mix(mark, bits);
    }
}

transcript transcript_of_busy_scene(rig sim, int pile_size, void (*before_tick)(rig sim)) {
    EXPECT_OK(busy_scene_fill(sim, pile_size));
    transcript run = {0};
    for (int n = 0; n < TRANSCRIPT_TICKS; n++) {
        if (before_tick) before_tick(sim);
        EXPECT_OK(busy_scene_tick(sim));
        run.marks[n] = tac_physics_hash(sim.physics);
        for (size_t i = 0; i < tac_physics_event_count(sim.physics); i++) {
            const tac_event *event = tac_physics_event(sim.physics, i);
            mix_event(&run.marks[n], event);
            run.events[event->kind]++;
        }
    }
    return run;
}

void expect_same_transcript(const transcript *wanted, transcript got, const char *what) {
    EXPECT(wanted->events[TAC_EVENT_START] > 500);
    for (tac_event_kind kind = 0; kind <= TAC_EVENT_OUT_OF_BOUNDS; kind++) EXPECT(wanted->events[kind] > 0);
    for (int n = 0; n < TRANSCRIPT_TICKS; n++) {
        if (got.marks[n] != wanted->marks[n]) FAIL("%s differs from tick %d", what, n + 1);
    }
}

uint64_t transcript_hash(const transcript *run) {
    uint64_t hash = 0;
    for (int n = 0; n < TRANSCRIPT_TICKS; n++) mix(&hash, run->marks[n]);
    return hash;
}
