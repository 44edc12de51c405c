/** Finding a desync: how two snapshots differ. It needs no game, and is what `tactus diff` prints. */
#ifndef TACTUS_DIFF_H
#define TACTUS_DIFF_H

#include <tactus/base.h>

/** Takes one line, without its end. Entities' names are in it as they are. Valid during the call. */
typedef void tac_diff_printer(void *user, const char *line);

/** Compares two snapshots bit for bit, in memory from the C library, and names the fields that differ.
 *  @param limit  how many to describe of each: entities, joints, contacts and events
 *  @param print  may be NULL
 *  @param same   receives whether nothing differs, in which case nothing is printed
 *  @return TAC_OK, or as tac_world_restore with "A: " or "B: " before the message. */
TAC_API tac_status tac_snapshot_diff(const void *a, size_t a_size, const void *b, size_t b_size,
                                     uint32_t limit, tac_diff_printer *print, void *user, bool *same);

#endif
