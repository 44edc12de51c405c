/* Structs that cross between releases: the caller's may be shorter or longer than ours. */
#pragma once

#include <tactus/base.h>

/* Fills the caller's `size` bytes from `ours`, with zeros past its end. */
void tac_sized_give(void *theirs, size_t size, const void *ours, size_t our_size);

/* The same for a definition, whose first field then records `size`. */
void tac_def_give(void *theirs, size_t size, const void *ours, size_t our_size);

/* Copies the caller's definition over `ours`, which holds the defaults. Refuses one whose size was never set,
 * and one that uses fields from a later release. */
bool tac_def_take(void *ours, size_t our_size, const void *theirs, const char *name);

/* Checks only that the size was set. */
bool tac_check_def_size(const void *theirs, const char *name);
