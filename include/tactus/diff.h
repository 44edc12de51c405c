/** Finding a desync: how two snapshots differ. It needs no game, and is what `tactus diff` prints. */
#ifndef TACTUS_DIFF_H
#define TACTUS_DIFF_H

#include <tactus/base.h>

typedef struct tac_diff_def {
    size_t size;
    /** Takes one line, without its end, which is valid during the call. Entities' names are in it as they
     *  are. The lines are for people, and their wording may change. NULL, the default, prints nothing. */
    void (*print)(void *user, const char *line);
    void *user;
    uint32_t limit; /**< How many to describe of each: entities, joints, contacts and events. Default 10. */
    uint32_t reserved;
} tac_diff_def;

TAC_API void tac_diff_def_init(tac_diff_def *def, size_t size);

static inline tac_diff_def tac_diff_def_default(void) {
    tac_diff_def def;
    tac_diff_def_init(&def, sizeof def);
    return def;
}

/** Compares the bytes of two snapshots, in memory from the C library, and names the fields that differ.
 *  @param def   NULL for the defaults; not kept
 *  @param same  receives whether not a bit differs, in which case nothing is printed
 *  @return TAC_OK, or as tac_world_restore with "A: " or "B: " before the message. */
TAC_API tac_status tac_snapshot_diff(const void *a, size_t a_size, const void *b, size_t b_size,
                                     const tac_diff_def *def, bool *same);

#endif
