/* What a world that is one region of many knows of the others. A region attaches this table, and a world that
 * runs alone has none. */
#pragma once

#include "core/simulation.h"

typedef struct tac_sharing {
    const void *self;
    uint32_t region;

    bool (*holds)(const void *self, tac_position position);

    /* Whether that life is known to have been despawned lately, here or elsewhere. */
    bool (*has_ended)(const void *self, tac_id id, uint32_t incarnation);

    /* See newcomers.h. */
    uint64_t (*ticks_lived)(const void *self, const tac_entity *entity);
} tac_sharing;

/* `sharing` must outlive the world. A snapshot does not hold it. */
void tac_world_share(tac_world *world, const tac_sharing *sharing);

/* NULL if the world runs alone. */
const tac_sharing *tac_world_sharing(const tac_world *world);

/* For a shared world whose level has just been built, as it has in every region: from here on the ids and
 * incarnations that it makes are its own. */
void tac_world_diverge(tac_world *world);

/* Whether this world has made the id since tac_world_ids_made returned `since`. No other can have it yet. */
uint64_t tac_world_ids_made(const tac_world *world);
bool tac_world_made_id(const tac_world *world, tac_id id, uint64_t since);

/* A shared world's incarnations rise by this much, and each region has its own remainder. */
enum { TAC_INCARNATION_STRIDE = 64 };
