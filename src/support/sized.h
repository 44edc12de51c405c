/* Structs that cross between releases: the caller's may be shorter or longer than ours. */
#pragma once

#include <tactus/base.h>

/* Fills the caller's `size` bytes from `ours`, with zeros past its end. */
void tac_sized_give(void *theirs, size_t size, const void *ours, size_t our_size);

/* The same for a definition, whose first field then records `size`. */
void tac_def_give(void *theirs, size_t size, const void *ours, size_t our_size);

/* Copies the caller's `size` bytes over `ours`, which holds the defaults. False if they set any past its end.
 */
bool tac_sized_take(void *ours, size_t our_size, const void *theirs, size_t size, const char *name);

/* Copies the caller's definition over `ours`, which holds the defaults. Refuses one whose size was never set,
 * and one that uses fields from a later release. */
bool tac_def_take(void *ours, size_t our_size, const void *theirs, const char *name);

/* The same, for one with a field named `reserved`, which a later release may have put to use. */
#define TAC_DEF_TAKE(ours, theirs, name)                 \
    (tac_def_take(ours, sizeof *(ours), theirs, name) && \
     tac_check_unused(&(ours)->reserved, sizeof(ours)->reserved, name))

/* Checks that bytes for which this release has no field are zero. */
bool tac_check_unused(const void *bytes, size_t size, const char *name);

/* Checks only that the size was set. */
bool tac_check_def_size(const void *theirs, const char *name);
