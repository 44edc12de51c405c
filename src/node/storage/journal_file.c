/* Tells a tail that a crash tore from damage: the first ends the file, and the second is an error. */
#include "node/storage/journal_file.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/error.h"

enum { CHUNK_SIZE = 65536 };

/* Gives fewer bytes only at the end of the file. */
static tac_status read_at(tac_journal_file *file, uint64_t offset, size_t size, tac_span *got) {
    *got = (tac_span){NULL, 0};
    if (!TAC_RESERVE(TAC_HEAP, file->bytes, size)) return TAC_ERR_MEMORY;
    got->bytes = file->bytes.items;
    while (got->size < size) {
        ssize_t count = pread(file->descriptor, file->bytes.items + got->size, size - got->size,
                              (off_t)(offset + got->size));
        if (count < 0 && errno != EINTR) return tac_fail(TAC_ERR_SYSTEM, "%s", strerror(errno));
        if (count == 0) break;
        if (count > 0) got->size += (size_t)count;
    }
    return TAC_OK;
}

/* After a power cut a file can be longer than what was written, and the rest reads as zeros. */
static bool only_zeros_from(tac_journal_file *file, uint64_t offset) {
    for (tac_span chunk; read_at(file, offset, CHUNK_SIZE, &chunk) == TAC_OK; offset += chunk.size) {
        if (chunk.size == 0) return true;
        for (size_t i = 0; i < chunk.size; i++) {
            if (chunk.bytes[i] != 0) return false;
        }
    }
    return false;
}

/* A bad record of this size is a torn one if zeros have taken the place of its checksum and all after. */
static tac_status judge_bad_record(tac_journal_file *file, size_t size) {
    if (file->offset == 0) return TAC_ERR_ARGUMENT;
    file->torn = only_zeros_from(file, file->offset + size - sizeof(uint64_t));
    if (file->torn) return TAC_OK;
    return tac_fail(TAC_ERR_ARGUMENT, "at byte %" PRIu64 ": %s", file->offset, tac_last_error());
}

tac_status tac_journal_file_next(tac_journal_file *file, tac_record_kind *kind, tac_span *record) {
    *record = (tac_span){NULL, 0};
    struct stat facts;
    if (fstat(file->descriptor, &facts) != 0) return tac_fail(TAC_ERR_SYSTEM, "%s", strerror(errno));
    if (!S_ISREG(facts.st_mode)) return tac_fail(TAC_ERR_ARGUMENT, "not a regular file");

    tac_span bytes, body;
    TAC_TRY(read_at(file, file->offset, TAC_RECORD_HEAD_SIZE, &bytes));
    if (bytes.size < TAC_RECORD_HEAD_SIZE && tac_record_could_start(bytes)) {
        file->torn = bytes.size > 0;
        return TAC_OK;
    }
    size_t size = 0;
    if (tac_record_measure(bytes, kind, &size) != TAC_OK) return judge_bad_record(file, TAC_RECORD_HEAD_SIZE);
    if (file->offset == 0 && *kind != TAC_RECORD_CHECKPOINT)
        return tac_fail(TAC_ERR_ARGUMENT, "it does not start with a checkpoint");
    file->torn = file->offset + size > (uint64_t)facts.st_size;
    if (file->torn) return TAC_OK;

    TAC_TRY(read_at(file, file->offset, size, &bytes));
    tac_span rest = bytes;
    if (tac_record_open(&rest, *kind, &body) != TAC_OK) return judge_bad_record(file, size);
    file->offset += size;
    *record = bytes;
    return TAC_OK;
}

void tac_journal_file_release(tac_journal_file *file) {
    TAC_RELEASE(TAC_HEAP, file->bytes);
}
