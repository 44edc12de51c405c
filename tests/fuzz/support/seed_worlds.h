/* Small worlds that between them have every kind of thing in them, to make seeds of. */
#pragma once

#include "physics/support/rig.h"

/* `visit` gets each scene of fuzz/seeds at a few moments, and must leave the world as it is. */
void visit_seed_worlds(const char *folder, void (*visit)(const char *folder, rig sim));
