/* The store's table from ids to slots. */
#pragma once

#include "core/store.h"

/* Makes room for more living entities. */
bool tac_id_index_reserve(tac_store *store, uint32_t more);
void tac_id_index_add(tac_store *store, const tac_entity *entity);
void tac_id_index_remove(tac_store *store, const tac_entity *entity);
void tac_id_index_list(tac_store *store, tac_inventory *inventory);
void tac_id_index_release(tac_store *store);
