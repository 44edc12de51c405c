/* The entities whose velocity is written before every tick, as a game that holds a direction would. */
#pragma once

#include "scene/cast.h"
#include "scene/script.h"

typedef struct tac_driven {
    const tac_entity *entity; /* NULL after a restore, until the next write finds it by its incarnation. */
    tac_drive drive;
    uint32_t role;        /* Which points back here. */
    uint32_t incarnation; /* 0 for whichever life comes from another region. */
    bool is_away;         /* In a cluster: it is not worth looking for until it appears. */
} tac_driven;

typedef TAC_ARRAY(tac_driven) tac_drives;

static inline bool drive_is_set(const tac_drive *drive) {
    return drive->held[0] || drive->held[1] || drive->held[2];
}

/* Gives a living entity a drive, or replaces the one that its role has. In a cluster `entity` is NULL if it
 * is elsewhere. */
tac_status tac_drives_set(tac_drives *drives, tac_cast *cast, uint32_t role, const tac_entity *entity,
                          tac_drive drive);

/* For a restore. There must be room. */
void tac_drives_replace(tac_drives *drives, tac_cast *cast, const tac_drives *restored);

/* Writes the velocities, and forgets the drives that are over. Call it in every tick, after the last despawn:
 * the pointer to a despawned entity does not outlast the next tick. */
tac_status tac_drives_write(tac_drives *drives, tac_cast *cast, tac_world *world);
