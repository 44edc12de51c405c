/* The frame around durable bytes: a magic number, a version and the whole size, each a u32; the contents; and
 * a checksum of all that, a u64. */
#pragma once

#include "support/bytes.h"

typedef struct tac_envelope {
    uint32_t magic;
    uint32_t version;        /* that is written; all from 1 up to it are read */
    const char *noun;        /* for "the ... is cut short" */
    const char *description; /* for "the bytes are not ..." */
} tac_envelope;

/* A writer calls these before and after the contents. `start` is where the envelope starts in the output. */
void tac_envelope_begin(tac_codec *writer, const tac_envelope *envelope);
void tac_envelope_end(tac_codec *writer, size_t start);

/* Checks that a reader's input is one whole, undamaged envelope, and leaves it just the contents to read.
 * Returns their version. */
uint32_t tac_envelope_open(tac_codec *reader, const tac_envelope *envelope);

/* Reads a file that holds one envelope into an empty buffer, which the caller releases even after an error. A
 * file of another kind or size than its header says is refused unread. The message starts with the path. */
tac_status tac_envelope_read_file(const tac_envelope *envelope, const tac_allocator *allocator,
                                  const char *path, tac_buffer *contents);
