/* A scene in a cluster. Every region plays the script by its own count of ticks, and does only its own part.
 */
#pragma once

#include "scene/state.h"

/* The first action that an entity which has just come may have missed, or else the next that is due. */
uint32_t tac_regions_first_action(const tac_scene *scene);

/* Whether this region is to play an action, which `is_late` if its tick is past here. Of one that is
 * another's, it still takes what it will need if the entity comes. */
tac_status tac_regions_share_out(tac_scene *scene, const tac_full_action *action, bool is_late,
                                 bool *is_ours);

/* Whether this region spawns an entity, or another does. */
bool tac_regions_spawn_here(const tac_scene *scene, const tac_entity_def *def, tac_id parent);
