/* The saved copies of one holding, cut into chunks. A block is one copy of one chunk. The table says which
 * block each chunk had at the newest save, so a chunk that never changes is copied once, however many saves
 * there are.
 */
#pragma once

#include "core/inventory.h"

typedef struct tac_mirror {
    tac_holding holding;
    tac_marks own_marks; /* for a holding that has none: every chunk, every time */
    uint32_t chunk_items;
    uint32_t count;                  /* of items at the newest save */
    tac_indices table;               /* by chunk: a block, or TAC_NONE past the items */
    TAC_ARRAY(unsigned char) blocks; /* counted in blocks, not bytes */
    tac_indices fills;               /* by block: how many of its items are in custody */
    tac_indices free_blocks;         /* there is room for all */
} tac_mirror;

/* A save replaced this block, which may be TAC_NONE. */
typedef struct tac_revision {
    uint32_t mirror, chunk, block;
} tac_revision;

typedef TAC_ARRAY(tac_revision) tac_revisions;

tac_mirror tac_mirror_of(tac_holding holding);
void tac_mirror_release(tac_mirror *mirror, const tac_allocator *allocator);

/* Marks the chunks that the holding's own marks cannot know of. False if out of memory. */
bool tac_mirror_complete_marks(tac_mirror *mirror, const tac_allocator *allocator);
void tac_mirror_mark(tac_mirror *mirror, uint32_t chunk);
void tac_mirror_clear_marks(tac_mirror *mirror);

/* Copies the marked chunks into new blocks. `reserve` makes room for that, and adds their number to `total`.
 */
bool tac_mirror_reserve_save(tac_mirror *mirror, const tac_allocator *allocator, size_t *total);
void tac_mirror_save(tac_mirror *mirror, uint32_t number, tac_revisions *revisions);

/* Copies the marked chunks back from the table, which has `count` items. */
bool tac_mirror_reserve_restore(tac_mirror *mirror, const tac_allocator *allocator, uint32_t count);
void tac_mirror_restore(tac_mirror *mirror, const tac_allocator *allocator, uint32_t count);

/* Puts a replaced block back into the table; or frees it, when no save needs it any more. */
void tac_mirror_revert(tac_mirror *mirror, const tac_allocator *allocator, tac_revision revision);
void tac_mirror_free_block(tac_mirror *mirror, const tac_allocator *allocator, uint32_t block);

/* The first item that differs from its copy although its chunk is not marked, or TAC_NONE. */
uint32_t tac_mirror_audit(tac_mirror *mirror);
