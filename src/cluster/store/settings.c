/* Checks the server's settings against those that the guarantees need. */
#include <stdio.h>
#include <string.h>

#include "cluster/store/connection.h"

static const struct {
    const char *name, *wanted, *risk;
} SETTINGS[] = {
    {"appendonly", "yes", "a restart of Redis loses the world"},
    {"appendfsync", "always", "a power cut loses acknowledged ticks"},
    {"no-appendfsync-on-rewrite", "no", "a power cut during a rewrite loses acknowledged ticks"},
    {"aof-load-truncated", "no", "a torn write can be half applied"},
    {"maxmemory-policy", "noeviction", "Redis may delete parts of the world"},
};

/* Without `pairs`, it lists them all. */
static void describe(tac_redis *redis, const redisReply *pairs) {
    char *text = redis->warning;
    for (size_t i = 0; i < TAC_COUNT_OF(SETTINGS); i++) {
        if (pairs && strcmp(tac_reply_field(pairs, SETTINGS[i].name), SETTINGS[i].wanted) == 0) continue;
        bool is_first = text[0] == '\0';
        if (is_first) {
            snprintf(text, TAC_WARNING_SIZE, "Redis at %s %s", redis->link.address.label,
                     pairs ? "has unsafe settings:" : "does not show its settings. Make sure that it has:");
        }
        size_t used = strlen(text);
        snprintf(text + used, TAC_WARNING_SIZE - used, pairs ? "%s set %s %s, or %s" : "%s %s %s",
                 is_first ? "" : ";", SETTINGS[i].name, SETTINGS[i].wanted, SETTINGS[i].risk);
    }
}

tac_redis_result tac_redis_check_settings(tac_redis *redis, const char **warning) {
    redis->warning[0] = '\0';
    *warning = redis->warning;
    TAC_REDIS_TRY(tac_redis_connect(redis));
    tac_link_begin(&redis->link, "CONFIG");
    tac_link_add_text(&redis->link, "GET");
    for (size_t i = 0; i < TAC_COUNT_OF(SETTINGS); i++) tac_link_add_text(&redis->link, SETTINGS[i].name);

    /* Hosted servers often forbid CONFIG, or have renamed it. */
    tac_redis_result result = tac_link_call(&redis->link, REDIS_REPLY_ARRAY, &redis->reply);
    if (result == TAC_REDIS_UNAVAILABLE) return result;
    describe(redis, result == TAC_REDIS_OK ? redis->reply : NULL);
    return tac_redis_connect(redis);
}
