/* The rays of a `raycasts` action. docs/scenes.md defines them, so that other programs can cast the same. */
#pragma once

#include "scene/script.h"

/* @param rays  room for the action's repeat_count */
void tac_make_rays(const tac_action_values *batch, tac_ray *rays);
