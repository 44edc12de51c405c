/** Rollback: the last few ticks of a world, kept in memory, to go back to when a late input arrives. A save
 *  copies only what has changed since the last one. docs/snapshots.md has the costs.
 *
 *  Save and restore between ticks: from a hook these return TAC_ERR_BUSY. */
#ifndef TACTUS_ROLLBACK_H
#define TACTUS_ROLLBACK_H

#include <tactus/snapshot.h>

typedef struct tac_rollback tac_rollback;

/** Gives a world a rollback, which has no saves yet. The world owns it, and frees it in tac_world_destroy.
 *  @param game   the one that the world's ticks run, whose `save` and `load` are used; copied. NULL
 *                leaves its state out.
 *  @param depth  how many saves it keeps, from 1 to TAC_MAX_ROLLBACK_DEPTH
 *  @return TAC_OK, or TAC_ERR_ARGUMENT if the world has one already. */
TAC_API tac_status tac_rollback_create(tac_world *world, const tac_game *game, uint32_t depth,
                                       tac_rollback **rollback);

/** Frees it sooner than its world. NULL is allowed.
 *  @return TAC_OK, or TAC_ERR_BUSY from one of the world's hooks. */
TAC_API tac_status tac_rollback_destroy(tac_rollback *rollback);

/** Saves the world as it is, under its tick count. That replaces an earlier save of the same tick, or
 *  else the oldest, if there are `depth` already. The first save copies the whole world; a warmed-up one
 *  needs no memory.
 *  @return TAC_OK, or the error of the game's `save`. */
TAC_API tac_status tac_rollback_save(tac_rollback *rollback);

/** Takes the world and its game back to a save, which stays, and forgets the later ones. The same inputs then
 *  give the same states and events again. The view of an entity that was alive at the save is valid again, at
 *  the same address; views of changes and events end here. A world that has failed needs tac_world_restore.
 *  @param tick  what tac_world_tick_count was at the save
 *  @return TAC_OK, TAC_ERR_ARGUMENT if there is no such save, or the error of the game's `load`. */
TAC_API tac_status tac_rollback_restore(tac_rollback *rollback, uint64_t tick);

/** How many saves it holds. */
TAC_API size_t tac_rollback_count(const tac_rollback *rollback);

/** The tick of one of them, oldest first; 0 past the last. */
TAC_API uint64_t tac_rollback_tick(const tac_rollback *rollback, size_t index);

#endif
