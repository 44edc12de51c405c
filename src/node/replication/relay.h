/* The world as of the last bulletin, kept on the gateway's thread, and what each client has been told of it.
 *
 * A link joins a client's feed to an entity in its view, and each entity lists its links, so a change costs
 * only as much as it has watchers. A client holds a contact open exactly when the relay does and both
 * entities are linked: that is what keeps starts and stops paired. */
#pragma once

#include "node/replication/contacts.h"
#include "node/replication/feed.h"

typedef struct tac_view_link {
    tac_feed *feed; /* NULL for a free record */
    uint32_t slot;
    uint32_t place; /* among the entity's links */
    bool with_data, has_moved, teleported;
    tac_wire_pose sent;
} tac_view_link;

typedef struct tac_relayed {
    tac_description *description; /* NULL for an empty slot */
    tac_indices links;
    tac_wire_pose pose;
} tac_relayed;

/* Set the first three fields, and leave the rest zero. */
typedef struct tac_relay {
    uint32_t tick_rate;
    void *audience;
    tac_feed *(*find_feed)(void *audience, uint64_t connection); /* NULL if it has gone */

    TAC_ARRAY(tac_relayed) entities;
    TAC_ARRAY(tac_view_link) links;
    tac_indices free_links;
    tac_open_contacts contacts;
    TAC_ARRAY(tac_feed *) viewing, seeing_all;
    uint64_t bulletin_count;
    tac_buffer scratch;
} tac_relay;

/* Writes the bulletin's ticks, entities and events to the feeds, and takes over its descriptions. False if
 * out of memory: every feed must then be dropped, and the relay released. */
bool tac_relay_apply(tac_relay *relay, tac_bulletin *bulletin);

/* Writes nothing more to the feed. */
void tac_relay_drop_feed(tac_relay *relay, tac_feed *feed);

/* Adds the poses and the SYNC that the feed is owed, unless its last are still waiting. */
void tac_relay_seal(tac_relay *relay, tac_feed *feed);

/* Leaves it empty and ready for use. It must have no feeds. */
void tac_relay_release(tac_relay *relay);
