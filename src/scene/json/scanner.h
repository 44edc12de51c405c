/* Walks the outer levels of a JSON file and cuts out the values inside, one at a time, so that no more than
 * one is ever in memory. It drops what people add and JSON forbids: comments and trailing commas. */
#pragma once

#include "scene/json/piece.h"
#include "scene/json/text.h"

typedef struct tac_scanner {
    tac_text text;
    tac_piece piece;      /* The value that was read last. */
    uint32_t table_bytes; /* Of the piece, in the tables that have ended. */
    bool in_table, has_compound;
    tac_fault *fault;
} tac_scanner;

void tac_scanner_open(tac_scanner *scanner, FILE *file, tac_fault *fault);
void tac_scanner_release(tac_scanner *scanner);

/* The next character that is neither space nor comment, or TAC_TEXT_END. */
int32_t tac_scanner_peek(tac_scanner *scanner);

/* Passes over that character if it is `wanted`. */
bool tac_scanner_accept(tac_scanner *scanner, char wanted);

/* Refuses the file because `expected`, in words, does not come next. Returns false. */
bool tac_scanner_refuse(tac_scanner *scanner, const char *expected);

/* After an item or member: passes over its comma, which is optional before the closing bracket. */
bool tac_scanner_end_item(tac_scanner *scanner, char closing);

/* The next value, which the caller frees; or NULL after a fault. */
json_t *tac_scanner_read(tac_scanner *scanner);
