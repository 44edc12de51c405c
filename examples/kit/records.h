/* A player's own state, kept where it is saved, replayed and handed between regions with their entity: in the
 * data of a hidden attachment. The entity's own data is then free to tell the viewer how to draw it.
 *
 * A record is stored as it lies in memory and is hashed with the world, so its struct must have no padding.
 */
#pragma once

#include <tactus/tactus.h>

enum { KIT_RECORD_TAG = 14 };

tac_status kit_record_attach(tac_physics *physics, tac_id owner, const void *record, size_t size);

/* False if the owner is not here. A proxy's record is a tick or two old. */
bool kit_record_read(const tac_world *world, tac_id owner, void *record, size_t size);
tac_status kit_record_write(tac_world *world, tac_id owner, const void *record, size_t size);

/* Whether the entity lives here and is no proxy. Only then may its record be written. */
bool kit_is_ours(const tac_world *world, tac_id id);

/* Sends news for a record that is not ours to the `on_input` of the region that has it. */
tac_status kit_news_send(tac_world *world, tac_id owner, const void *news, size_t size);

/* Whether an input is such news. It comes in the record's name, which no client can use. */
bool kit_news_read(const tac_world *world, const tac_input *input, tac_id *owner, void *news, size_t size);

/* A `visibility` hook that keeps records from clients. */
tac_visibility kit_hide_records(void *user, tac_id player, const tac_entity *entity);
