/* What one feed is told of one entity of the relay. Running out of memory here fails that feed alone. */
#pragma once

#include "node/replication/relay.h"

/* Spawns the entity and starts its open contacts, or, if it is in view, gives or withholds its data. */
void tac_links_show(tac_relay *relay, tac_feed *feed, uint32_t slot, bool with_data);

/* Stops its open contacts and despawns it, if it is in view. */
void tac_links_end(tac_relay *relay, tac_feed *feed, uint32_t slot, tac_despawn_cause cause);

/* The same for the feed's whole view, with or without telling the client. */
void tac_links_end_all(tac_relay *relay, tac_feed *feed, bool silently);

/* Gives the entity a new description, which is taken over, and tells its watchers what differs. */
void tac_links_describe(tac_relay *relay, uint32_t slot, tac_description *description);

void tac_links_move(tac_relay *relay, const tac_update *update);

/* Writes an event to every feed that sees both its entities. */
void tac_links_report(const tac_relay *relay, const tac_shown_event *event, const uint32_t slots[2]);

/* Writes the latest pose of each entity that has moved since its last. */
void tac_links_write_poses(tac_relay *relay, tac_feed *feed);
