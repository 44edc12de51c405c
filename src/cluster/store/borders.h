/* Listening to what other regions publish with their commits, on a connection of its own. Messages come in
 * order for each region, and are lost while nobody listens. One thread at a time may use a feed. */
#pragma once

#include "cluster/store/redis.h"

typedef struct tac_border_feed tac_border_feed;

/* Blocks until Redis has confirmed every subscription. */
tac_redis_result tac_border_feed_open(const tac_allocator *allocator, const tac_redis_address *address,
                                      uint32_t timeout_ms, const uint32_t *regions, uint32_t region_count,
                                      tac_border_feed **feed);
void tac_border_feed_close(tac_border_feed *feed);

/* For poll(): readable when there may be news, once tac_border_feed_next has said that there is none. */
int tac_border_feed_descriptor(const tac_border_feed *feed);

/* Never blocks. `region` is TAC_NONE if no whole message has come. `border` is valid until the next call.
 * After an error the feed can only be closed. */
tac_redis_result tac_border_feed_next(tac_border_feed *feed, uint32_t *region, tac_span *border);
