#include "fuzz/support/fuzzer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "physics/support/snapshot_rig.h"
#include "support/files.h"

enum { PATH_SIZE = 4096 };

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    static const char flag[] = "--seeds=";
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    for (int i = 1; i < *count; i++) {
        const char *argument = (*arguments)[i];
        if (strncmp(argument, flag, strlen(flag)) == 0) fuzz_make_seeds(argument + strlen(flag));
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_one((tac_span){bytes, size});
    return 0;
}

/* libFuzzer looks for this one among the dynamic symbols too. */
__attribute__((visibility("default"))) size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size,
                                                                      size_t room, unsigned seed) {
    random_source chance = {seed};
    random_bits(&chance);
    return fuzz_mutate(bytes, size, room, &chance);
}

void add_seed(const char *folder, tac_span bytes) {
    char path[PATH_SIZE];
    (void)snprintf(path, sizeof path, "%s/seed-%016" PRIx64, folder, tac_checksum(bytes));
    EXPECT_OK(tac_file_replace(path, bytes));
}

tac_buffer source_file(const char *path) {
    char whole[PATH_SIZE];
    (void)snprintf(whole, sizeof whole, "%s/%s", TACTUS_SOURCE_DIR, path);
    FILE *file = fopen(whole, "rb");
    if (!file) FAIL("cannot open %s", whole);
    tac_buffer bytes = {0};
    for (int byte; (byte = getc(file)) != EOF;) EXPECT(TAC_APPEND(TAC_HEAP, bytes, (unsigned char)byte));
    (void)fclose(file);
    return bytes;
}

void add_source_file_as_seed(const char *folder, const char *path) {
    tac_buffer bytes = source_file(path);
    add_seed(folder, bytes_of(bytes));
    discard(bytes);
}

void add_text_as_seeds(const char *folder, const char *path) {
    tac_buffer text = source_file(path), wide = {0};
    for (uint32_t i = 0; i < text.count; i++)
        EXPECT(tac_buffer_append(TAC_HEAP, &wide, (tac_span){(const unsigned char[]){text.items[i], 0}, 2}));
    add_seed(folder, bytes_of(text));
    add_seed(folder, bytes_of(wide));
    discard(text);
    discard(wide);
}

FILE *file_of(tac_span bytes) {
    FILE *file = fmemopen((void *)bytes.bytes, bytes.size, "rb");
    EXPECT(file);
    return file;
}

tac_buffer copy_of(tac_span bytes) {
    tac_buffer copy = {0};
    EXPECT(tac_buffer_append(TAC_HEAP, &copy, bytes));
    return copy;
}

void reseal_envelope(unsigned char *bytes, size_t size) {
    if (size < SNAPSHOT_CONTENTS_AT + SNAPSHOT_CHECKSUM_SIZE) return;
    uint32_t count = (uint32_t)size;
    memcpy(bytes + SNAPSHOT_SIZE_AT, &count, sizeof count);
    reseal_snapshot((tac_buffer){bytes, count, count});
}
