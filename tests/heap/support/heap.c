#include "heap/support/heap.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static atomic_size_t requests, refused_request;
static atomic_long blocks;
static _Thread_local bool is_spared;

static bool refuses(void) {
    if (is_spared || ++requests != refused_request) return false;
    errno = ENOMEM;
    return true;
}

static void *counted(void *block) {
    if (block) blocks++;
    return block;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker chooses these names. */
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);
char *__real_strdup(const char *text), *__wrap_strdup(const char *text);
char *__real_realpath(const char *path, char *room), *__wrap_realpath(const char *path, char *room);
void __real_free(void *block), __wrap_free(void *block);

void *__wrap_malloc(size_t size) {
    return refuses() ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size) {
    return refuses() ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size) {
    if (!block) return __wrap_malloc(size);
    return refuses() ? NULL : __real_realloc(block, size);
}

char *__wrap_strdup(const char *text) {
    return refuses() ? NULL : counted(__real_strdup(text));
}

char *__wrap_realpath(const char *path, char *room) {
    if (room) return __real_realpath(path, room);
    return refuses() ? NULL : counted(__real_realpath(path, NULL));
}

void __wrap_free(void *block) {
    if (block) blocks--;
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

bool heap_has_refused(void) {
    return refused_request != 0 && requests >= refused_request;
}

void heap_spare(bool spared) {
    is_spared = spared;
}

bool has_succeeded(tac_status status, const char *file, int line) {
    if (status == TAC_OK) return true;
    test_expect_status(status, heap_has_refused() ? TAC_ERR_MEMORY : TAC_OK, "out of memory", file, line);
    return false;
}

size_t refuse_each_heap_allocation(void (*story)(void)) {
    for (size_t request = 1;; request++) {
        long before = blocks;
        is_spared = false;
        requests = 0;
        refused_request = request;
        story();
        bool has_refused = heap_has_refused();
        refused_request = 0;
        if (blocks != before) FAIL("%ld blocks leak when request %zu is refused", blocks - before, request);
        if (!has_refused) return request - 1;
    }
}
