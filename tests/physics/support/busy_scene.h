/* A scene that uses a little of everything: a pile of all shapes, a tray with many contacts, a bullet,
 * shells, a family, sources, timers, level of detail, terrain, a character, joints, pushes, impacts and
 * bounds. These return the world's first error instead of failing the test. */
#pragma once

#include "physics/support/rig.h"

tac_physics_def busy_scene_def(void);

tac_status busy_scene_fill(rig sim, int pile_size);

/* Gives the next tick's commands. */
tac_status busy_scene_command(rig sim);

/* Gives them, and runs it. */
tac_status busy_scene_tick(rig sim);
