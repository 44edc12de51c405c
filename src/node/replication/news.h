/* What a driver tells of a tick, for its bulletin. */
#pragma once

#include "core/simulation.h"

/* What a region adds to its bulletins. */
typedef struct tac_border_news {
    void *user;
    uint32_t (*owner_of)(void *user, const tac_entity *entity); /* a region, or TAC_NONE */
    /* Entities whose owner or residence has changed. Their open contacts are read again too. */
    const tac_id *rehoused;
    size_t rehoused_count;
    /* Neighbours' committed events, oldest first. A side's incarnation is ignored. Those that name an entity
     * which is not here, start an open contact or stop a closed one are dropped. */
    const tac_shown_event *events;
    size_t event_count;
    /* The contacts that neighbours now hold open, as starts. They make up for lost events: one that is
     * missing starts, and one whose keeper is a proxy stops as `culled` once it has not been listed for a
     * second. */
    const tac_shown_event *open_contacts;
    size_t open_contact_count;
} tac_border_news;

typedef struct tac_tick_news {
    tac_world *world;     /* NULL if there is none, as on a standby: the bulletin then has answers only */
    const tac_game *game; /* for its `visibility`; may be NULL */
    uint64_t work_ns;     /* of the tick so far, for the viewer's graph; composing adds its own */
    bool paused;
    const tac_border_news *border; /* NULL on a lone node */
} tac_tick_news;
