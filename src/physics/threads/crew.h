/* How a world's step uses threads, if it has any. All that is here is scratch.
 *
 * A stage that changes lists or makes records is a survey. It looks at its items on any threads, changes only
 * what is each item's own, and writes notes of the rest. The leading thread then reads the notes in the order
 * of the items, so nothing shows how they were shared out. */
#pragma once

#include <stdatomic.h>
#include <tactus/physics.h>

#include "physics/shells/gate.h"
#include "physics/threads/workers.h"
#include "support/bytes.h"

/* What one thread has to itself in a survey. */
typedef struct tac_desk {
    _Alignas(TAC_CACHE_LINE) tac_physics *physics;
    const tac_allocator *allocator; /* safe on any thread */
    tac_gate gate;
    tac_buffer notes;
    tac_indices found; /* for the survey's own use */
    bool out_of_memory;
} tac_desk;

/* The kinds are the survey's own. Details, if it has any, follow it. */
typedef struct tac_note {
    _Alignas(uint64_t) uint16_t kind;
    uint16_t size; /* in bytes, with the details */
    uint32_t subject;
} tac_note;

/* Where a block's notes are. */
typedef struct tac_page {
    uint32_t desk, first, end;
} tac_page;

typedef struct tac_crew {
    tac_workers *workers; /* or NULL */
    bool leading;
    uint32_t least_block_cost; /* in nanoseconds */
    TAC_ARRAY(tac_desk) desks;
    TAC_ARRAY(tac_page) pages;
    const tac_allocator *allocator;
    tac_allocator in_turn; /* the same, for one thread at a time */
    atomic_flag allocating;
} tac_crew;

/* `crew` must not move afterwards. False if out of memory. */
bool tac_crew_init(tac_crew *crew, tac_physics *physics, tac_workers *workers);
void tac_crew_release(tac_crew *crew);

/* Gets the workers, if they are free and work of about `cost` nanoseconds on one thread is worth it. */
void tac_crew_muster(tac_crew *crew, uint64_t cost);

static inline uint32_t crew_thread_count(const tac_crew *crew) {
    return crew->leading ? crew->desks.count : 1;
}

/* Lets the workers go, to sleep or to help another world. */
void tac_crew_dismiss(tac_crew *crew);

/* How many blocks to cut a stage into, which would take about `cost` nanoseconds on one thread. */
uint32_t tac_crew_block_count(const tac_crew *crew, uint64_t cost);

/* For a stage that needs no notes. One block needs no crew. */
void tac_crew_run(tac_crew *crew, uint32_t block_count, tac_block_work *work, void *context);

/* Where a block starts among the items. The one after the last starts at their end. */
static inline uint32_t block_start(uint32_t block, uint32_t block_count, uint32_t item_count) {
    return (uint32_t)((uint64_t)item_count * block / block_count);
}

typedef struct tac_survey {
    /* Looks at the items from `first` up to `end`. False if out of memory. */
    bool (*look)(tac_desk *desk, const void *context, uint32_t first, uint32_t end);
    const void *context;
    uint32_t count;
    uint32_t item_cost; /* roughly, in nanoseconds */
} tac_survey;

/* False if out of memory. */
bool tac_crew_survey(tac_crew *crew, const tac_survey *survey);

/* Returns the place for the note's details, which is valid until the next; or NULL if out of memory. */
static inline void *desk_note(tac_desk *desk, uint32_t kind, uint32_t subject, size_t details_size) {
    size_t size = sizeof(tac_note) * (1 + (details_size + sizeof(tac_note) - 1) / sizeof(tac_note));
    if (!TAC_RESERVE(desk->allocator, desk->notes, desk->notes.count + size)) return NULL;
    tac_note *note = (void *)(desk->notes.items + desk->notes.count);
    *note = (tac_note){(uint16_t)kind, (uint16_t)size, subject};
    desk->notes.count += (uint32_t)size;
    return note + 1;
}

static inline const void *note_details(const tac_note *note) {
    return note + 1;
}

/* Reads the last survey's notes. */
typedef struct tac_notes {
    const tac_crew *crew;
    uint32_t next_page;
    const unsigned char *at, *end;
} tac_notes;

static inline tac_notes crew_notes(const tac_crew *crew) {
    return (tac_notes){.crew = crew};
}

/* NULL after the last. */
static inline const tac_note *notes_next(tac_notes *notes) {
    while (notes->at == notes->end) {
        if (notes->next_page == notes->crew->pages.count) return NULL;
        tac_page page = notes->crew->pages.items[notes->next_page++];
        if (page.first == page.end) continue;
        notes->at = notes->crew->desks.items[page.desk].notes.items + page.first;
        notes->end = notes->at + (page.end - page.first);
    }
    const tac_note *note = (const void *)notes->at;
    notes->at += note->size;
    return note;
}
