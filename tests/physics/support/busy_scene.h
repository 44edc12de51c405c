/* A scene that uses a little of everything: a pile of all shapes, a tray with many contacts, fast bodies,
 * shells, a family, sources, timers and level of detail. These return the first error instead of failing the
 * test. */
#pragma once

#include "physics/support/rig.h"

tac_physics_def busy_scene_def(void);

tac_status busy_scene_fill(rig sim, int pile_size);

/* Gives the next tick's commands, and runs it. */
tac_status busy_scene_tick(rig sim);
