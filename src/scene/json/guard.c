/* Jansson never sees a request fail: its allocator jumps out of the call, and frees what the call had got. */
#include "scene/json/guard.h"

#include <setjmp.h>
#include <stdlib.h>

#include "support/memory.h"

typedef TAC_ARRAY(void *) block_list;

/* Room for the blocks of a usual piece. */
enum { USUAL_BLOCKS = 96 };

/* One call into Jansson. What it frees is kept until it ends, so that no list is ever searched. */
typedef struct guard {
    jmp_buf escape;
    block_list got, freed; /* `freed` has room for all that is in `got` */
} guard;

/* Jansson's allocator takes no context. Outside a call of ours it is the C library's, as any other user of
 * Jansson in this process expects. */
static _Thread_local guard *on_duty;

static void *allocate(size_t size) {
    guard *self = on_duty;
    if (!self) return malloc(size);
    size_t room = self->got.count < USUAL_BLOCKS ? USUAL_BLOCKS : (size_t)self->got.count + 1;
    bool has_room = TAC_RESERVE(TAC_HEAP, self->got, room) && TAC_RESERVE(TAC_HEAP, self->freed, room);
    void *block = has_room ? malloc(size) : NULL;
    if (!block) longjmp(self->escape, 1);
    return *TAC_PUSH(self->got) = block;
}

static void release(void *block) {
    if (on_duty) {
        *TAC_PUSH(on_duty->freed) = block;
    } else {
        free(block);
    }
}

typedef struct request {
    const json_t *value; /* to write; or NULL, to read `text` */
    const char *text;
    size_t size, flags;
    json_error_t *error;
    void *result;
} request;

/* The guard is the caller's, since a jump may spoil the variables of the function that set it up. */
static bool attempt(guard *self, request *job) {
    if (setjmp(self->escape) != 0) return false;
    job->result = job->value ? (void *)json_dumps(job->value, job->flags)
                             : (void *)json_loadb(job->text, job->size, job->flags, job->error);
    return true;
}

static void *run_guarded(request job) {
    guard self;
    self.got = self.freed = (block_list){0};
    json_set_alloc_funcs(allocate, release);
    on_duty = &self;
    bool has_finished = attempt(&self, &job);
    on_duty = NULL;

    const block_list *unwanted = has_finished ? &self.freed : &self.got;
    for (uint32_t i = 0; i < unwanted->count; i++) free(unwanted->items[i]);
    TAC_RELEASE(TAC_HEAP, self.got);
    TAC_RELEASE(TAC_HEAP, self.freed);
    if (!has_finished && job.error) *job.error = (json_error_t){0};
    return job.result;
}

json_t *tac_json_load(const char *text, size_t size, size_t flags, json_error_t *error) {
    return run_guarded((request){.text = text, .size = size, .flags = flags, .error = error});
}

char *tac_json_dump(const json_t *value, size_t flags) {
    return run_guarded((request){.value = value, .flags = flags});
}
