/* Tables: the lists of lists of numbers in a shape. They can hold millions, so they are read straight from
 * the piece's text. */
#pragma once

#include "scene/json/keys.h"

typedef TAC_ARRAY(float) tac_floats;

/* Starts as all zeros. Its reader's caller releases it. */
typedef struct tac_table {
    tac_floats numbers; /* Row after row. */
    uint32_t rows, columns;
} tac_table;

/* Readers into a tac_table, by the row's range and `most_numbers`. */
tac_value_reader tac_read_points;  /* rows of three */
tac_value_reader tac_read_triples; /* rows of three whole numbers, below 2^24 so that a float holds them */
tac_value_reader tac_read_grid;    /* rows as long as the first */
