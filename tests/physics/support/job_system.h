/* Workers on a job system of the tests' own, which starts a thread for each task. Unlike the library's own
 * threads, there can be more of them than processors. */
#pragma once

#include "physics/support/rig.h"

tac_workers *workers_on_jobs(uint32_t threads);

/* Makes a world share out every stage, however small. */
void share_every_stage(rig sim);
