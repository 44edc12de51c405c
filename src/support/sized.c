#include "support/sized.h"

#include <string.h>

#include "support/error.h"

/* Far more than any definition will need, and far less than most uninitialised sizes. */
enum { MAX_DEF_SIZE = 4096 };

void tac_sized_give(void *theirs, size_t size, const void *ours, size_t our_size) {
    size_t shared = size < our_size ? size : our_size;
    memcpy(theirs, ours, shared);
    memset((char *)theirs + shared, 0, size - shared);
}

void tac_def_give(void *theirs, size_t size, const void *ours, size_t our_size) {
    if (!theirs || size < sizeof size) return;
    tac_sized_give(theirs, size, ours, our_size);
    memcpy(theirs, &size, sizeof size);
}

bool tac_check_def_size(const void *theirs, const char *name) {
    if (!tac_check_given(theirs, name)) return false;
    size_t size = *(const size_t *)theirs;
    if (size >= sizeof size && size <= MAX_DEF_SIZE && size % sizeof size == 0) return true;
    tac_fail(TAC_ERR_ARGUMENT, "%s.size: is %zu; start from the struct's _default function", name, size);
    return false;
}

bool tac_check_unused(const void *bytes, size_t size, const char *name) {
    for (size_t i = 0; i < size; i++) {
        if (((const unsigned char *)bytes)[i] == 0) continue;
        tac_fail(TAC_ERR_ARGUMENT, "%s: sets `reserved`, or a field that Tactus %s does not have", name,
                 TAC_VERSION);
        return false;
    }
    return true;
}

bool tac_sized_take(void *ours, size_t our_size, const void *theirs, size_t size, const char *name) {
    size_t shared = size < our_size ? size : our_size;
    if (!tac_check_unused((const char *)theirs + shared, size - shared, name)) return false;
    memcpy(ours, theirs, shared);
    return true;
}

bool tac_def_take(void *ours, size_t our_size, const void *theirs, const char *name) {
    if (!tac_check_def_size(theirs, name) ||
        !tac_sized_take(ours, our_size, theirs, *(const size_t *)theirs, name))
        return false;
    memcpy(ours, &our_size, sizeof our_size);
    return true;
}
