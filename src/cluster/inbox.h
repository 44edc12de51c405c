/* Letters that have been fetched and not yet used, with their own copies of the payloads. */
#pragma once

#include "cluster/store/redis.h"

typedef TAC_ARRAY(tac_letter) tac_inbox;

/* Each of these returns false if out of memory. `move` empties `from`. */
bool tac_inbox_add(tac_inbox *inbox, tac_letters letters);
bool tac_inbox_move(tac_inbox *to, tac_inbox *from);

void tac_inbox_drop_first(tac_inbox *inbox, uint32_t count);
void tac_inbox_release(tac_inbox *inbox);
