/* The wire to Redis: connecting, the names of keys, one request at a time, and what each failure means. */
#pragma once

#include <hiredis/hiredis.h>
#include <stdlib.h>

#include "cluster/store/redis.h"

#define TAC_REDIS_TRY(call)                      \
    do {                                         \
        tac_redis_result tried = (call);         \
        if (tried != TAC_REDIS_OK) return tried; \
    } while (0)

typedef struct tac_link {
    const tac_allocator *allocator;
    tac_redis_address address;
    uint32_t timeout_ms;
    char tag[3 * TAC_WORLD_NAME_SIZE]; /* the world's name, with all that means something to Redis escaped */
    redisContext *context;             /* NULL while there is no connection */
    tac_buffer request;
    uint32_t word_count;
    bool out_of_memory;
} tac_link;

void tac_link_init(tac_link *link, const tac_allocator *allocator, const tac_redis_address *address,
                   uint32_t timeout_ms);
tac_redis_result tac_link_connect(tac_link *link);
void tac_link_release(tac_link *link);

/* A request is made a word at a time. `region` is TAC_NONE for a key of the whole world. */
void tac_link_begin(tac_link *link, const char *command);
void tac_link_add(tac_link *link, tac_span bytes);
void tac_link_add_text(tac_link *link, const char *text);
void tac_link_add_number(tac_link *link, uint64_t number);
void tac_link_add_key(tac_link *link, const char *name, uint32_t region);

/* Queues the request, to go with the next wait for a reply. */
tac_redis_result tac_link_queue(tac_link *link);

/* Replaces `*reply`, which is NULL or an earlier reply. One that is not of this hiredis type is a failure. */
tac_redis_result tac_link_receive(tac_link *link, int type, redisReply **reply);

/* Both of those. */
tac_redis_result tac_link_call(tac_link *link, int type, redisReply **reply);

/* These disconnect and set the last error. */
tac_redis_result tac_link_damaged(tac_link *link, const char *what);
tac_redis_result tac_link_out_of_memory(tac_link *link);

/* An item of a list. One that is missing or of another type reads as empty, or 0. */
const redisReply *tac_reply_item(const redisReply *list, size_t index);

static inline tac_span reply_span(const redisReply *reply) {
    return (tac_span){(const unsigned char *)reply->str, reply->str ? reply->len : 0};
}

static inline const char *reply_text(const redisReply *list, size_t index) {
    const char *text = tac_reply_item(list, index)->str;
    return text ? text : "";
}

static inline uint64_t reply_number(const redisReply *list, size_t index) {
    return (uint64_t)tac_reply_item(list, index)->integer;
}

/* The value of a field, in a list of fields and values by turns, or "". */
const char *tac_reply_field(const redisReply *fields, const char *name);

static inline uint64_t reply_field_number(const redisReply *fields, const char *name) {
    return strtoull(tac_reply_field(fields, name), NULL, 10);
}
