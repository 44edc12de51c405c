/* The C library's heap as Tactus sees it, able to refuse one request. The linker sends its calls
 * here. This is for the layers that take no allocator; core/support/ledger.h is for those that do. */
#pragma once

#include "support/test.h"

/* Plays a story once for each allocation that it makes, on any thread, with that one refused. It must free
 * all that it got. Returns how many it makes. */
size_t refuse_each_heap_allocation(void (*story)(void));

bool heap_has_refused(void);

/* While this is on, this thread's requests are neither counted nor refused: they are the test's own. */
void heap_spare(bool spared);
#define SPARED(statement)  \
    do {                   \
        heap_spare(true);  \
        statement;         \
        heap_spare(false); \
    } while (0)

/* Whether a call succeeded. It may have failed only for the refusal, and must have said so. */
bool has_succeeded(tac_status status, const char *file, int line);
#define SUCCEEDS(call) has_succeeded((call), __FILE__, __LINE__)
