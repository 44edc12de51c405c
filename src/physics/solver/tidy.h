/* Now and then the awake bodies are put in order of where they are, and their pairs and manifolds in order of
 * the bodies. A thread's share of each stage is then one piece of the world, the same from stage to stage,
 * and little has to pass between the processors' caches. */
#pragma once

#include <tactus/physics.h>

/* Call it before a step. When it tidies depends on the world alone. False if out of memory. */
bool tac_tidy_if_due(tac_physics *physics);
