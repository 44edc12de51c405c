/** Snapshots: a whole world as bytes, with its physics and its game's own state. docs/snapshots.md has the
 *  format. Take and restore them between ticks: from a hook these return TAC_ERR_BUSY. */
#ifndef TACTUS_SNAPSHOT_H
#define TACTUS_SNAPSHOT_H

#include <tactus/game.h>

typedef struct tac_snapshot tac_snapshot;

/** Appends to the game's state, from its `save` hook. After an error the save fails, whatever the hook
 *  returns. */
TAC_API tac_status tac_saver_write(tac_saver *saver, const void *data, size_t size);

/** Takes a snapshot. It changes nothing, and the same state always gives the same bytes.
 *  @param game      the one that the world's ticks run, or NULL to leave its state out
 *  @param snapshot  receives it, in memory from the world's allocator; it may outlive the world
 *  @return TAC_OK; TAC_ERR_MEMORY if it would be 4 GiB or more; or the error of the game's `save`. */
TAC_API tac_status tac_world_save(tac_world *world, const tac_game *game, tac_snapshot **snapshot);

/** The bytes of a snapshot file. Valid as long as `snapshot`, on any thread.
 *  @param size  receives their number; may be NULL */
TAC_API const void *tac_snapshot_bytes(const tac_snapshot *snapshot, size_t *size);

/** NULL is allowed. */
TAC_API void tac_snapshot_destroy(tac_snapshot *snapshot);

/** Replaces all that the world holds, even if it has failed. After an error it is as it was.
 *
 *  The world must have physics if the snapshot has, and not otherwise. Physics takes the snapshot's settings,
 *  and keeps only its game, `simd`, `workers`, `profile` and `history`. Every view of an entity, change
 *  or event ends here, and the world's rollback is emptied.
 *
 *  @param game   whose `load` is called, last of all that can fail; or NULL to pass over its state
 *  @param bytes  not kept
 *  @return TAC_OK; TAC_ERR_ARGUMENT for bytes that are cut short, corrupt or from a newer release; or
 *          the error of the game's `load`. */
TAC_API tac_status tac_world_restore(tac_world *world, const tac_game *game, const void *bytes, size_t size);

/** Writes a snapshot to a file, whole or not at all: beside it first, flushed to the disk, and then renamed.
 *  It may run on any thread while the world goes on.
 *  @return TAC_OK, or TAC_ERR_SYSTEM with the path and the system's reason. */
TAC_API tac_status tac_snapshot_write_file(const tac_snapshot *snapshot, const char *path);

/** tac_world_restore from a file.
 *  @return as that, or TAC_ERR_SYSTEM if the file cannot be read. The message starts with the path. */
TAC_API tac_status tac_world_restore_file(tac_world *world, const tac_game *game, const char *path);

#endif
