/* Proxies, export and import, as the rest of physics sees them. core/transfer.h says what they promise. */
#pragma once

#include <tactus/physics.h>

#include "core/simulation.h"
#include "support/lookup.h"

/* Geometries, numbered in the order of their first use. Two with the same content have one number. */
typedef struct tac_geometry_list {
    TAC_ARRAY(const tac_geometry *) read; /* by number */
    TAC_ARRAY(struct tac_written_geometry) written;
    tac_lookup by_address, by_content; /* among the written */
    uint32_t number_count;
} tac_geometry_list;

typedef struct tac_transfer {
    /* The geometries that have come from other worlds, so that each is built once. */
    TAC_ARRAY(struct tac_stocked_geometry) stock;
    tac_lookup stock_by_checksum;

    /* These last for one export or import. */
    tac_geometry_list geometries;
    TAC_ARRAY(struct tac_body_record) bodies; /* one for each arrival */
    TAC_ARRAY(struct tac_touch_record) touches;
    TAC_ARRAY(struct tac_joint_spec) joints;
} tac_transfer;

/* Fills in the table's functions for sharing entities. */
void tac_transfer_fill_in(tac_simulation *simulation);
