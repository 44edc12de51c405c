/** Snapshots: a whole world as bytes, with its physics and its game's own state. docs/snapshots.md has the
 *  format. Take and restore them between ticks. */
#ifndef TACTUS_SNAPSHOT_H
#define TACTUS_SNAPSHOT_H

#include <tactus/game.h>

typedef struct tac_snapshot tac_snapshot;

/** Appends to the game's state, from its `save` hook. */
TAC_API tac_status tac_saver_write(tac_saver *saver, const void *data, size_t size);

/** @param game  the one that the world's ticks run, or NULL for none */
TAC_API tac_status tac_world_save(tac_world *world, const tac_game *game, tac_snapshot **snapshot);

/** The bytes of a snapshot file. Valid as long as `snapshot`, on any thread. */
TAC_API const void *tac_snapshot_bytes(const tac_snapshot *snapshot, size_t *size);

/** NULL is allowed. */
TAC_API void tac_snapshot_destroy(tac_snapshot *snapshot);

/** Replaces all that the world holds. After an error it is as it was. */
TAC_API tac_status tac_world_restore(tac_world *world, const tac_game *game, const void *bytes, size_t size);

#endif
