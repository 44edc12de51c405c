/* One value cut out of a file, such as an entity: its text as strict, compact JSON, and the line that each
 * part of that text came from.
 *
 * Jansson takes some 50 bytes for a number, so it is not shown the piece's tables: the long lists of numbers
 * in a shape. It sees each as a list of one number, its index. */
#pragma once

#include <jansson.h>

#include "scene/chars.h"
#include "scene/reading/fault.h"

typedef struct tac_line_start {
    uint32_t offset, line;
} tac_line_start;

/* Offsets in the text: of a table's opening bracket, and past its closing one. */
typedef struct tac_piece_table {
    uint32_t start, end;
} tac_piece_table;

typedef struct tac_piece {
    tac_chars text;                  /* Not ended by a zero. */
    TAC_ARRAY(tac_line_start) lines; /* By rising offset. The first is at offset 0. */
    TAC_ARRAY(tac_piece_table) tables;
} tac_piece;

/* The parsed value, which the caller frees; or NULL after a fault. */
json_t *tac_piece_parse(const tac_piece *piece, tac_fault *fault);

/* The table that a parsed list stands in for, or NULL. */
const tac_piece_table *tac_piece_table_of(const tac_piece *piece, const json_t *list);

/* For a piece that could not be cut out whole: states the first mistake within what there is, if any. */
void tac_piece_find_mistake(const tac_piece *piece, tac_fault *fault);

/* The line of the part at a path such as "shape.radius", or of as much of the path as there is.
 * The piece must have parsed. */
uint32_t tac_piece_line_of(const tac_piece *piece, const char *path);

void tac_piece_release(tac_piece *piece);

/* From the opening quote of a string in valid JSON, to its closing one. */
const char *tac_closing_quote(const char *opening);
