/* A transaction of plain commands, not a script: that would copy every record into Lua and out again. */
#include "cluster/store/view.h"

#include <stdio.h>
#include <string.h>

enum { WORLD, REGIONS, DIRECTORY, CONTACTS, BREACHES, SHARED_READS };
enum { CENSUS, HOLDINGS, INBOX, JOURNAL, CHECKPOINT, READS_PER_REGION };

typedef struct key_read {
    const char *command, *key;
} key_read;

static const key_read SHARED[SHARED_READS] = {
    [WORLD] = {"HGETALL", "world"},         [REGIONS] = {"HGETALL", "regions"},
    [DIRECTORY] = {"HGETALL", "directory"}, [CONTACTS] = {"SMEMBERS", "contacts"},
    [BREACHES] = {"LRANGE", "breaches"},
};
static const key_read OWN[READS_PER_REGION] = {
    [CENSUS] = {"LRANGE", "census"}, [HOLDINGS] = {"LRANGE", "holdings"},   [INBOX] = {"LRANGE", "inbox"},
    [JOURNAL] = {"LLEN", "journal"}, [CHECKPOINT] = {"LLEN", "checkpoint"},
};

static tac_redis_result queue_read(tac_link *link, key_read read, uint32_t region) {
    tac_link_begin(link, read.command);
    tac_link_add_key(link, read.key, region);
    if (strcmp(read.command, "LRANGE") == 0) {
        tac_link_add_text(link, "0");
        tac_link_add_text(link, "-1");
    }
    return tac_link_queue(link);
}

static tac_redis_result read_all(tac_redis *redis, uint32_t region_count) {
    tac_link *link = &redis->link;
    tac_link_begin(link, "MULTI");
    TAC_REDIS_TRY(tac_link_queue(link));
    for (int i = 0; i < SHARED_READS; i++) TAC_REDIS_TRY(queue_read(link, SHARED[i], TAC_NONE));
    for (uint32_t i = 0; i < region_count * READS_PER_REGION; i++)
        TAC_REDIS_TRY(queue_read(link, OWN[i % READS_PER_REGION], i / READS_PER_REGION));
    tac_link_begin(link, "EXEC");
    TAC_REDIS_TRY(tac_link_queue(link));

    for (uint32_t i = 0; i < 1 + SHARED_READS + region_count * READS_PER_REGION; i++)
        TAC_REDIS_TRY(tac_link_receive(link, REDIS_REPLY_STATUS, &redis->reply));
    TAC_REDIS_TRY(tac_link_receive(link, REDIS_REPLY_ARRAY, &redis->contents));
    for (size_t i = 0; i < redis->contents->elements; i++) {
        if (redis->contents->element[i]->type == REDIS_REPLY_ERROR)
            return tac_link_damaged(link, "a key is of the wrong type");
    }
    return TAC_REDIS_OK;
}

static uint64_t region_field(const redisReply *all, uint32_t region, const char *name) {
    char field[32];
    snprintf(field, sizeof field, "%u:%s", region, name);
    return reply_field_number(tac_reply_item(all, REGIONS), field);
}

tac_redis_result tac_redis_view(tac_redis *redis, tac_world_view *view) {
    tac_world_status status;
    TAC_REDIS_TRY(tac_redis_survey(redis, &status));
    if (status.region_count > TAC_MAX_REGIONS)
        return tac_link_damaged(&redis->link, "it has too many regions");
    TAC_REDIS_TRY(read_all(redis, status.region_count));

    const redisReply *all = redis->contents;
    *view = (tac_world_view){.world = tac_reply_item(all, WORLD),
                             .directory = tac_reply_item(all, DIRECTORY),
                             .contacts = tac_reply_item(all, CONTACTS),
                             .breaches = tac_reply_item(all, BREACHES),
                             .region_count = status.region_count};
    for (uint32_t i = 0; i < status.region_count; i++) {
        size_t first = SHARED_READS + (size_t)i * READS_PER_REGION;
        view->unheld_regions += status.regions[i].url[0] == '\0';
        view->regions[i] = (tac_region_view){.tick = region_field(all, i, "tick"),
                                             .checkpoint_tick = region_field(all, i, "checkpoint"),
                                             .posted = region_field(all, i, "posted"),
                                             .taken = region_field(all, i, "taken"),
                                             .trimmed = region_field(all, i, "trimmed"),
                                             .journal_length = reply_number(all, first + JOURNAL),
                                             .checkpoint_pieces = reply_number(all, first + CHECKPOINT),
                                             .census = tac_reply_item(all, first + CENSUS),
                                             .holdings = tac_reply_item(all, first + HOLDINGS),
                                             .inbox = tac_reply_item(all, first + INBOX)};
    }
    return TAC_REDIS_OK;
}
