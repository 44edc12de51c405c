#include "cluster/store/connection.h"

#include <stdio.h>
#include <string.h>

#include "cluster/faults.h"

static const unsigned char COMMON[] = {
#include "common.lua.inc"
};
static const unsigned char DEEDS[] = {
#include "deeds.lua.inc"
};
static const unsigned char ACQUIRE[] = {
#include "acquire.lua.inc"
};
static const unsigned char RENEW[] = {
#include "renew.lua.inc"
};
static const unsigned char RELEASE[] = {
#include "release.lua.inc"
};
static const unsigned char UPLOAD[] = {
#include "upload.lua.inc"
};
static const unsigned char COMMIT[] = {
#include "commit.lua.inc"
};
static const unsigned char SURVEY[] = {
#include "survey.lua.inc"
};

/* A script with such a first line is refused whole when Redis is out of memory, unless it is allowed. Without
 * the line, it would be stopped at some write. */
static const struct {
    const char *first_line;
    const unsigned char *library, *body;
} SCRIPTS[TAC_SCRIPT_COUNT] = {
    [TAC_SCRIPT_ACQUIRE] = {"#!lua flags=no-cluster\n", NULL, ACQUIRE},
    [TAC_SCRIPT_RENEW] = {"#!lua flags=allow-oom\n", NULL, RENEW},
    [TAC_SCRIPT_RELEASE] = {"#!lua flags=allow-oom\n", NULL, RELEASE},
    [TAC_SCRIPT_UPLOAD] = {"#!lua\n", NULL, UPLOAD},
    [TAC_SCRIPT_COMMIT] = {"#!lua\n", DEEDS, COMMIT},
    [TAC_SCRIPT_SURVEY] = {"#!lua flags=no-writes\n", NULL, SURVEY},
};

tac_redis *tac_redis_create(const tac_allocator *allocator, const tac_redis_address *address,
                            uint32_t timeout_ms) {
    tac_redis *redis = tac_allocate(allocator, sizeof *redis);
    if (redis) tac_link_init(&redis->link, allocator, address, timeout_ms);
    return redis;
}

void tac_redis_destroy(tac_redis *redis) {
    if (!redis) return;
    const tac_allocator *allocator = redis->link.allocator;
    freeReplyObject(redis->reply);
    freeReplyObject(redis->contents);
    freeReplyObject(redis->survey);
    TAC_RELEASE(allocator, redis->letters);
    TAC_RELEASE(allocator, redis->records);
    TAC_RELEASE(allocator, redis->regions);
    TAC_RELEASE(allocator, redis->standbys);
    tac_link_release(&redis->link);
    tac_release(allocator, redis, sizeof *redis);
}

/* A test that takes a safeguard away also lifts the checks that would stop the damage short of the audit. */
static tac_redis_result queue_script(tac_link *link, tac_redis_script script) {
    const char *parts[] = {SCRIPTS[script].first_line,
                           (const char *)COMMON,
                           tac_safeguard("token") ? NULL : "fence = function() end\n",
                           tac_safeguard("token") && tac_safeguard("crash") ? NULL
                                                                            : "insist = function() end\n",
                           (const char *)SCRIPTS[script].library,
                           (const char *)SCRIPTS[script].body};
    tac_buffer text = {0};
    tac_codec writer = codec_writer(link->allocator, &text);
    for (size_t i = 0; i < TAC_COUNT_OF(parts); i++) {
        if (parts[i]) tac_code_bytes(&writer, &(tac_span){(const unsigned char *)parts[i], strlen(parts[i])});
    }
    tac_link_begin(link, "SCRIPT");
    tac_link_add_text(link, "LOAD");
    tac_link_add(link, buffer_span(&text));
    TAC_RELEASE(link->allocator, text);
    return codec_is_sound(&writer) ? tac_link_queue(link) : tac_link_out_of_memory(link);
}

tac_redis_result tac_redis_connect(tac_redis *redis) {
    tac_link *link = &redis->link;
    if (link->context) return TAC_REDIS_OK;
    /* Redis may have lost commits while it was away, and still have the token. */
    snprintf(redis->token, sizeof redis->token, "none");
    TAC_REDIS_TRY(tac_link_connect(link));
    for (int script = 0; script < TAC_SCRIPT_COUNT; script++)
        TAC_REDIS_TRY(queue_script(link, (tac_redis_script)script));
    for (int script = 0; script < TAC_SCRIPT_COUNT; script++) {
        TAC_REDIS_TRY(tac_link_receive(link, REDIS_REPLY_STRING, &redis->reply));
        snprintf(redis->digests[script], TAC_DIGEST_SIZE, "%s", redis->reply->str);
    }
    return TAC_REDIS_OK;
}

void tac_redis_begin_script(tac_redis *redis, tac_redis_script script, uint32_t further_keys) {
    tac_link_begin(&redis->link, "EVALSHA");
    tac_link_add_text(&redis->link, redis->digests[script]);
    tac_link_add_number(&redis->link, 1 + further_keys);
    tac_link_add_key(&redis->link, "regions", TAC_NONE);
}
