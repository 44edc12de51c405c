#include "cluster/store/link.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>

#include "support/error.h"

void tac_link_init(tac_link *link, const tac_allocator *allocator, const tac_redis_address *address,
                   uint32_t timeout_ms) {
    *link = (tac_link){.allocator = allocator, .address = *address, .timeout_ms = timeout_ms};
    char *end = link->tag;
    for (const char *c = address->world; *c; c++) {
        if (strchr("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.", *c)) {
            *end++ = *c;
        } else {
            end += snprintf(end, sizeof "%00", "%%%02X", (unsigned char)*c);
        }
    }
}

static void disconnect(tac_link *link) {
    if (link->context) redisFree(link->context);
    link->context = NULL;
}

void tac_link_release(tac_link *link) {
    disconnect(link);
    TAC_RELEASE(link->allocator, link->request);
}

static tac_redis_result fail(tac_link *link, tac_redis_result result, const char *what, const char *detail) {
    tac_fail(TAC_ERR_FAILED, "Redis at %s %s%s", link->address.label, what, detail);
    disconnect(link);
    return result;
}

static tac_redis_result refuse_world(tac_link *link, const char *what, const char *detail) {
    tac_fail(TAC_ERR_FAILED, "world \"%s\": %s%s", link->address.world, what, detail);
    disconnect(link);
    return TAC_REDIS_REFUSED;
}

static tac_redis_result explain_socket_error(tac_link *link) {
    if (link->context->err == REDIS_ERR_PROTOCOL) return fail(link, TAC_REDIS_REFUSED, "is not Redis", "");
    if (link->context->err == REDIS_ERR_IO && errno == EAGAIN)
        return fail(link, TAC_REDIS_UNAVAILABLE, "did not answer in time", "");
    return fail(link, TAC_REDIS_UNAVAILABLE, "is unreachable: ", link->context->errstr);
}

tac_redis_result tac_link_damaged(tac_link *link, const char *what) {
    return refuse_world(link, "what Redis holds is damaged: ", what);
}

tac_redis_result tac_link_out_of_memory(tac_link *link) {
    tac_fail(TAC_ERR_MEMORY, "out of memory while talking to Redis");
    disconnect(link);
    return TAC_REDIS_UNAVAILABLE;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* Redis 7 adds the script's digest and line to an error that a script raises. */
static tac_redis_result explain(tac_link *link, char *error) {
    static const struct {
        const char *start;
        tac_redis_result result;
        const char *meaning;
    } KNOWN[] = {
        {"DEPOSED", TAC_REDIS_DEPOSED, "no longer has this node as the region's holder"},
        {"OOM", TAC_REDIS_UNAVAILABLE, "is out of memory: raise its maxmemory"},
        {"LOADING", TAC_REDIS_UNAVAILABLE, "is still loading its data"},
        {"BUSY", TAC_REDIS_UNAVAILABLE, "is busy with a script"},
        {"MISCONF", TAC_REDIS_UNAVAILABLE, "cannot write to its disk"},
        {"NOREPLICAS", TAC_REDIS_UNAVAILABLE, "has fewer replicas than its min-replicas-to-write"},
        {"NOSCRIPT", TAC_REDIS_UNAVAILABLE, "has had its scripts flushed"},
        {"ERR max number of clients", TAC_REDIS_UNAVAILABLE, "has too many clients"},
        {"NOAUTH", TAC_REDIS_REFUSED,
         "wants a password: set " TAC_PASSWORD_VARIABLE ", or put it in the URL"},
        {"WRONGPASS", TAC_REDIS_REFUSED, "refused the user or the password"},
        {"ERR AUTH", TAC_REDIS_REFUSED, "has no password, but one was given"},
        {"READONLY", TAC_REDIS_REFUSED, "is a read-only replica"},
        {"ERR DB index", TAC_REDIS_REFUSED, "has no such database"},
        {"ERR Error compiling", TAC_REDIS_REFUSED, "is too old: a cluster needs Redis 7.0 or later"},
        {"CLUSTERDOWN", TAC_REDIS_REFUSED, "is part of a Redis Cluster, which is not supported"},
        {"MOVED", TAC_REDIS_REFUSED, "is part of a Redis Cluster, which is not supported"},
        /* This one goes on to repeat the arguments, which may be a password. */
        {"ERR unknown command", TAC_REDIS_REFUSED, "lacks a command that a cluster needs"},
    };
    char *place = strstr(error, " script: ");
    if (place) *place = '\0';
    if (starts_with(error, "REFUSED ")) return refuse_world(link, error + strlen("REFUSED "), "");
    if (starts_with(error, "WRONGTYPE")) return tac_link_damaged(link, "a key is of the wrong type");
    for (size_t i = 0; i < TAC_COUNT_OF(KNOWN); i++) {
        if (starts_with(error, KNOWN[i].start)) return fail(link, KNOWN[i].result, KNOWN[i].meaning, "");
    }
    return fail(link, TAC_REDIS_REFUSED, "answered: ", error);
}

static tac_redis_result greet(tac_link *link, redisReply **reply) {
    const tac_redis_address *address = &link->address;
    if (address->user[0] || address->password[0]) {
        tac_link_begin(link, "AUTH");
        if (address->user[0]) tac_link_add_text(link, address->user);
        tac_link_add_text(link, address->password);
        TAC_REDIS_TRY(tac_link_call(link, REDIS_REPLY_STATUS, reply));
    }
    tac_link_begin(link, "SELECT");
    tac_link_add_number(link, address->database);
    return tac_link_call(link, REDIS_REPLY_STATUS, reply);
}

tac_redis_result tac_link_connect(tac_link *link) {
    disconnect(link);
    struct timeval timeout = {link->timeout_ms / 1000, (suseconds_t)(link->timeout_ms % 1000) * 1000};
    link->context = redisConnectWithTimeout(link->address.host, (int)link->address.port, timeout);
    if (!link->context) return tac_link_out_of_memory(link);
    if (link->context->err || redisSetTimeout(link->context, timeout) != REDIS_OK ||
        redisEnableKeepAlive(link->context) != REDIS_OK)
        return explain_socket_error(link);

    redisReply *reply = NULL;
    tac_redis_result result = greet(link, &reply);
    freeReplyObject(reply);
    return result;
}

void tac_link_begin(tac_link *link, const char *command) {
    link->request.count = link->word_count = 0;
    link->out_of_memory = false;
    tac_link_add_text(link, command);
}

void tac_link_add(tac_link *link, tac_span bytes) {
    unsigned char head[32];
    int head_size = snprintf((char *)head, sizeof head, "$%zu\r\n", bytes.size);
    tac_codec writer = codec_writer(link->allocator, &link->request);
    tac_code_bytes(&writer, &(tac_span){head, (size_t)head_size});
    tac_code_bytes(&writer, &bytes);
    tac_code_bytes(&writer, &(tac_span){(const unsigned char *)"\r\n", 2});
    link->out_of_memory |= !codec_is_sound(&writer);
    link->word_count++;
}

void tac_link_add_text(tac_link *link, const char *text) {
    tac_link_add(link, text_span(text));
}

void tac_link_add_number(tac_link *link, uint64_t number) {
    char text[24];
    snprintf(text, sizeof text, "%" PRIu64, number);
    tac_link_add_text(link, text);
}

void tac_link_add_key(tac_link *link, const char *name, uint32_t region) {
    char key[sizeof link->tag + 64];
    snprintf(key, sizeof key, region == TAC_NONE ? "tactus:{%s}:%s" : "tactus:{%s}:%s:%u", link->tag, name,
             region);
    tac_link_add_text(link, key);
}

tac_redis_result tac_link_queue(tac_link *link) {
    if (!link->context) return fail(link, TAC_REDIS_UNAVAILABLE, "is not connected", "");
    char head[16];
    int head_size = snprintf(head, sizeof head, "*%u\r\n", link->word_count);
    if (link->out_of_memory ||
        redisAppendFormattedCommand(link->context, head, (size_t)head_size) != REDIS_OK ||
        redisAppendFormattedCommand(link->context, (const char *)link->request.items, link->request.count) !=
            REDIS_OK)
        return tac_link_out_of_memory(link);
    return TAC_REDIS_OK;
}

tac_redis_result tac_link_receive(tac_link *link, int type, redisReply **reply) {
    freeReplyObject(*reply);
    *reply = NULL;
    void *received = NULL;
    if (redisGetReply(link->context, &received) != REDIS_OK || !received) return explain_socket_error(link);
    *reply = received;
    if ((*reply)->type == REDIS_REPLY_ERROR) return explain(link, (*reply)->str);
    if ((*reply)->type != type) return fail(link, TAC_REDIS_REFUSED, "gave an answer of the wrong type", "");
    return TAC_REDIS_OK;
}

tac_redis_result tac_link_call(tac_link *link, int type, redisReply **reply) {
    TAC_REDIS_TRY(tac_link_queue(link));
    return tac_link_receive(link, type, reply);
}

const redisReply *tac_reply_item(const redisReply *list, size_t index) {
    static const redisReply MISSING = {.type = REDIS_REPLY_NIL};
    return index < list->elements ? list->element[index] : &MISSING;
}

const char *tac_reply_field(const redisReply *fields, const char *name) {
    for (size_t i = 0; i < fields->elements; i += 2) {
        if (strcmp(reply_text(fields, i), name) == 0) return reply_text(fields, i + 1);
    }
    return "";
}
