/* What a fuzzer defines, and the ways to make its seeds and to mutate its inputs. A failed EXPECT is a
 * finding.
 *
 * Beside libFuzzer's flags a fuzzer takes --seeds=FOLDER, where it writes its seeds before it starts. */
#pragma once

#include <stdio.h>

#include "support/bytes.h"
#include "support/random.h"
#include "support/test.h"

/* Each fuzzer defines these three. `fuzz_mutate` returns the new size, which is at most `room`. */
void fuzz_one(tac_span input);
void fuzz_make_seeds(const char *folder);
size_t fuzz_mutate(unsigned char *bytes, size_t size, size_t room, random_source *chance);

void add_seed(const char *folder, tac_span bytes);

/* `path` is from the root of the source. The caller discards the bytes. */
tac_buffer source_file(const char *path);
void add_source_file_as_seed(const char *folder, const char *path);

/* The file as it is, and as UTF-16. */
void add_text_as_seeds(const char *folder, const char *path);

/* For the caller to close. */
FILE *file_of(tac_span bytes);

/* libFuzzer's own mutations. */
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

/* Mostly keeps a text well formed: it replaces a number or a word, or copies or drops a line. */
size_t mutate_text(unsigned char *bytes, size_t size, size_t room, random_source *chance);

/* Mostly keeps the size, so that the spans of a record still add up. */
size_t mutate_fields(unsigned char *bytes, size_t size, size_t room, random_source *chance);

/* For the caller to discard. */
tac_buffer copy_of(tac_span bytes);

/* Gives the bytes of an envelope the size and the checksum that make them pass for whole. */
void reseal_envelope(unsigned char *bytes, size_t size);
