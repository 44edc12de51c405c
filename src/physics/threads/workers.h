/* Running the blocks of a stage on several threads.
 *
 * Each thread has a seat. It starts on its own share of the blocks, so that from stage to stage it meets the
 * data that is in its cache, and then takes from the far end of the others' shares. The thread that leads
 * waits for blocks, never for threads: it can always finish alone. */
#pragma once

#include <tactus/workers.h>

/* Seat 0 is the leader's. */
typedef void tac_block_work(void *context, uint32_t block, uint32_t seat);

/* Calls the helpers, or returns false if another thread leads them. */
bool tac_workers_try_lead(tac_workers *workers);
void tac_workers_dismiss(tac_workers *workers);

/* Returns when every block is done. All that the blocks wrote can then be read. */
void tac_workers_run(tac_workers *workers, uint32_t block_count, tac_block_work *work, void *context);
