/* Core's section of a snapshot, all of which is durable. Every entity keeps its slot, and so does every
 * grave: the order of walks, and of much in physics, follows from the slots. */
#pragma once

#include "core/world.h"

/* A reader fills in a world that has just been made. */
void tac_code_world(tac_codec *codec, tac_world *world);
