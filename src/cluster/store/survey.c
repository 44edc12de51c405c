/* What anyone may ask of a world: who holds each region, and which region owns an entity. */
#include <stdio.h>
#include <stdlib.h>

#include "cluster/store/connection.h"
#include "cluster/store/layout.h"

/* A node must learn of a lost connection, so it connects again only by acquiring. */
static tac_redis_result connect_onlooker(tac_redis *redis) {
    return redis->node[0] ? TAC_REDIS_OK : tac_redis_connect(redis);
}

tac_redis_result tac_redis_survey(tac_redis *redis, tac_world_status *status) {
    TAC_REDIS_TRY(connect_onlooker(redis));
    tac_redis_begin_script(redis, TAC_SCRIPT_SURVEY, 2);
    tac_link_add_key(&redis->link, "world", TAC_NONE);
    tac_link_add_key(&redis->link, "standbys", TAC_NONE);
    TAC_REDIS_TRY(tac_link_call(&redis->link, REDIS_REPLY_ARRAY, &redis->survey));

    const redisReply *world = redis->survey, *rows = tac_reply_item(world, 6),
                     *standbys = tac_reply_item(world, 7);
    redis->regions.count = redis->standbys.count = 0;
    if (!TAC_RESERVE(redis->link.allocator, redis->regions, rows->elements) ||
        !TAC_RESERVE(redis->link.allocator, redis->standbys, standbys->elements))
        return tac_link_out_of_memory(&redis->link);
    for (size_t i = 0; i < rows->elements; i++) {
        const redisReply *row = rows->element[i];
        tac_region_status *region = TAC_PUSH(redis->regions);
        *region = (tac_region_status){.epoch = reply_number(row, 1),
                                      .tick = reply_number(row, 2),
                                      .checkpoint_tick = reply_number(row, 3),
                                      .letters_waiting = reply_number(row, 4),
                                      .entity_count = (uint32_t)reply_number(row, 5)};
        snprintf(region->url, sizeof region->url, "%s", reply_text(row, 0));
    }
    for (size_t i = 0; i < standbys->elements; i++) *TAC_PUSH(redis->standbys) = reply_text(standbys, i);
    *status = (tac_world_status){.identity = {.scene = reply_text(world, 0),
                                              .game = reply_text(world, 1),
                                              .version = reply_text(world, 2),
                                              .columns = (uint32_t)reply_number(world, 3),
                                              .rows = (uint32_t)reply_number(world, 4),
                                              .region_size = strtod(reply_text(world, 5), NULL)},
                                 .regions = redis->regions.items,
                                 .region_count = redis->regions.count,
                                 .standby_urls = redis->standbys.items,
                                 .standby_count = redis->standbys.count};
    return TAC_REDIS_OK;
}

tac_redis_result tac_redis_locate(tac_redis *redis, tac_id id, uint32_t *region) {
    tac_link *link = &redis->link;
    TAC_REDIS_TRY(connect_onlooker(redis));
    tac_buffer field = {0};
    tac_codec writer = codec_writer(link->allocator, &field);
    tac_code_id(&writer, &id);
    if (!codec_is_sound(&writer)) return tac_link_out_of_memory(link);
    tac_link_begin(link, "HMGET");
    tac_link_add_key(link, "directory", TAC_NONE);
    tac_link_add(link, buffer_span(&field));
    TAC_RELEASE(link->allocator, field);
    TAC_REDIS_TRY(tac_link_call(link, REDIS_REPLY_ARRAY, &redis->reply));

    tac_directory_entry entry = {.region = TAC_NONE};
    tac_codec reader = codec_reader(NULL, reply_span(tac_reply_item(redis->reply, 0)));
    if (reader.input.size > 0) code_directory_entry(&reader, &entry);
    *region = entry.region;
    return codec_is_sound(&reader) ? TAC_REDIS_OK : tac_link_damaged(link, "the directory cannot be read");
}
