/* The geometries that entities have, each encoded once. It holds each, so that its address names it. */
#pragma once

#include "node/replication/bulletin.h"
#include "node/replication/map.h"

typedef struct tac_catalogue_entry {
    const void *source;
    tac_wire_geometry *encoded;
    uint32_t users;
    bool was_idle; /* ever since the last sweep */
} tac_catalogue_entry;

/* Set `display`, and leave the rest zero. */
typedef struct tac_catalogue {
    const tac_display *display;
    TAC_ARRAY(tac_catalogue_entry) entries;
    tac_map by_source;
    uint64_t last_number;
} tac_catalogue;

/* Counts one more user. NULL if out of memory. */
tac_wire_geometry *tac_catalogue_use(tac_catalogue *catalogue, const void *source);

/* Counts one fewer. NULL is allowed. */
void tac_catalogue_end_use(tac_catalogue *catalogue, const void *source);

/* Forgets those that nothing has used since the last sweep. The wait spares clients a rocket's hull at every
 * shot. */
void tac_catalogue_sweep(tac_catalogue *catalogue, tac_bulletin *bulletin);

void tac_catalogue_release(tac_catalogue *catalogue);
