/* The frame around a checkpoint or an entry. It carries its own version, size and checksum, so a record is
 * the same in a file and in a database. docs/node.md has the format. */
#pragma once

#include "support/bytes.h"

typedef enum tac_record_kind { TAC_RECORD_CHECKPOINT = 1, TAC_RECORD_ENTRY = 2 } tac_record_kind;

enum { TAC_RECORD_HEAD_SIZE = 24 };

/* Reads the head with which `bytes` start. `size` is that of the whole record. Refuses a head that is
 * damaged, or of a later release. */
tac_status tac_record_measure(tac_span bytes, tac_record_kind *kind, size_t *size);

/* Whether these bytes, however few, are how every record starts. */
bool tac_record_could_start(tac_span bytes);

/* Takes one record of that kind off the front of `input`, and checks its checksum. */
tac_status tac_record_open(tac_span *input, tac_record_kind wanted, tac_span *body);

/* For the reader of a body: its status, which is an error if any bytes are left. */
tac_status tac_record_end_reading(tac_codec *reader);

/* Gives a writer for the body of a record at the end of `output`. */
tac_codec tac_record_begin(tac_buffer *output, tac_record_kind kind);

/* `start` is what `output` counted before the record, and does again after an error. */
tac_status tac_record_end(tac_codec *writer, uint32_t start);
