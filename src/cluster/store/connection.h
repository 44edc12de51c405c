/* The inside of a tac_redis: a link with the scripts loaded, and the region that it holds. */
#pragma once

#include "cluster/store/link.h"

typedef enum tac_redis_script {
    TAC_SCRIPT_ACQUIRE,
    TAC_SCRIPT_RENEW,
    TAC_SCRIPT_RELEASE,
    TAC_SCRIPT_UPLOAD,
    TAC_SCRIPT_COMMIT,
    TAC_SCRIPT_SURVEY,
    TAC_SCRIPT_COUNT
} tac_redis_script;

enum { TAC_DIGEST_SIZE = 41, TAC_TOKEN_SIZE = 33, TAC_WARNING_SIZE = 640 };

struct tac_redis {
    tac_link link;
    char digests[TAC_SCRIPT_COUNT][TAC_DIGEST_SIZE];
    char warning[TAC_WARNING_SIZE];

    char node[TAC_TOKEN_SIZE];  /* names this tac_redis for life; "" until it first tries to acquire */
    char token[TAC_TOKEN_SIZE]; /* names one tenure */
    uint32_t region, region_count, lease_ms;

    /* What callers were given points into the last two. */
    redisReply *reply, *contents, *survey;
    TAC_ARRAY(tac_letter) letters;
    TAC_ARRAY(tac_tick_record) records;
    TAC_ARRAY(tac_region_status) regions;
    TAC_ARRAY(const char *) standbys;
};

/* Does nothing if it is connected. A new connection holds no region. */
tac_redis_result tac_redis_connect(tac_redis *redis);

/* Begins a request. The first of its keys, which this adds, is the table of regions. */
void tac_redis_begin_script(tac_redis *redis, tac_redis_script script, uint32_t further_keys);
