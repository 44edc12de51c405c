/* A scene's own state in a snapshot: how far its actions have got, its counts, and its drives. With them goes
 * a digest of all that the file has had to say so far, so its `ticks` and its later actions may be edited
 * between a save and a resume, and nothing else. */
#pragma once

#include "scene/state.h"

/* Call it once the script is sorted. Each action's digest then covers the scene and every earlier action too.
 */
void tac_scene_chain_digests(tac_scene *scene);

/* What it writes is a whole number of the largest alignment, so a guest's state can follow. */
tac_status tac_scene_save(tac_scene *scene, tac_saver *saver);

/* Checks the scene's part, gives the rest to `load_guest`, and changes nothing unless that succeeds. */
tac_status tac_scene_restore(tac_scene *scene, const void *data, size_t size,
                             tac_status (*load_guest)(tac_scene *scene, const void *data, size_t size));
