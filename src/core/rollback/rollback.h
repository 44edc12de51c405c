/* A world's rollback, as the rest of core sees it. */
#pragma once

#include <tactus/rollback.h>

/* Forgets every save, for a world that is about to be another. NULL is allowed. */
void tac_rollback_forget(tac_rollback *rollback);

/* For tests. Compares all that has no mark with its copy, and so finds a write that forgot its mark.
 * @return TAC_OK, TAC_ERR_MEMORY, or TAC_ERR_FAILED with the array and the item in the message. */
tac_status tac_rollback_audit(tac_rollback *rollback);
