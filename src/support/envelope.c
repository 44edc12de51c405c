#include "support/envelope.h"

#include <errno.h>

#include "support/error.h"
#include "support/files.h"

enum { VERSION_OFFSET = 4, SIZE_OFFSET = 8, HEADER_SIZE = 12, CHECKSUM_SIZE = 8 };
enum { LEAST_SIZE = HEADER_SIZE + CHECKSUM_SIZE, LEAST_READ = 1 << 16 };

void tac_envelope_begin(tac_codec *writer, const tac_envelope *envelope) {
    uint32_t header[] = {envelope->magic, envelope->version, 0};
    for (size_t i = 0; i < TAC_COUNT_OF(header); i++) tac_code_u32(writer, &header[i]);
}

void tac_envelope_end(tac_codec *writer, size_t start) {
    if (!codec_is_sound(writer)) return;
    tac_buffer *output = writer->output;
    size_t size = output->count - start;
    tac_buffer_patch_u32(output, start + SIZE_OFFSET, (uint32_t)(size + CHECKSUM_SIZE));
    tac_code_u64(writer, &(uint64_t){tac_checksum((tac_span){output->items + start, size})});
}

static uint32_t u32_at(const unsigned char *bytes, size_t offset) {
    uint32_t value;
    memcpy(&value, bytes + offset, sizeof value);
    return value;
}

/* `start` is the whole, or at least LEAST_SIZE bytes of it. */
static tac_status check_header(tac_span start, const tac_envelope *envelope) {
    const char *noun = envelope->noun;
    uint32_t magic = envelope->magic;
    if (start.size > 0 &&
        memcmp(start.bytes, &magic, start.size < sizeof magic ? start.size : sizeof magic) != 0)
        return tac_fail(TAC_ERR_ARGUMENT, "the bytes are not %s", envelope->description);
    if (start.size < LEAST_SIZE)
        return tac_fail(TAC_ERR_ARGUMENT, "the %s is cut short: it ends after %zu bytes", noun, start.size);

    uint32_t version = u32_at(start.bytes, VERSION_OFFSET);
    if (version > 0 && version <= envelope->version) return TAC_OK;
    return tac_fail(TAC_ERR_ARGUMENT, "the %s is of version %u, %s: this one reads up to %u", noun, version,
                    version ? "from a newer release" : "which no release wrote", envelope->version);
}

static tac_status check_size(uint64_t size, uint32_t stated, const tac_envelope *envelope) {
    if (size == stated) return TAC_OK;
    if (size > UINT32_MAX)
        return tac_fail(TAC_ERR_ARGUMENT, "the %s is too long: it must be less than 4 GiB", envelope->noun);
    return tac_fail(TAC_ERR_ARGUMENT, "the %s is %s: it has %u bytes, and says %u", envelope->noun,
                    size < stated ? "cut short" : "too long", (uint32_t)size, stated);
}

static tac_status check(tac_span whole, const tac_envelope *envelope) {
    TAC_TRY(check_header(whole, envelope));
    TAC_TRY(check_size(whole.size, u32_at(whole.bytes, SIZE_OFFSET), envelope));
    uint64_t checksum;
    whole.size -= CHECKSUM_SIZE;
    memcpy(&checksum, whole.bytes + whole.size, sizeof checksum);
    if (checksum == tac_checksum(whole)) return TAC_OK;
    return tac_fail(TAC_ERR_ARGUMENT, "the %s is corrupt: its checksum is wrong", envelope->noun);
}

uint32_t tac_envelope_open(tac_codec *reader, const tac_envelope *envelope) {
    if (codec_is_sound(reader)) reader->status = check(reader->input, envelope);
    if (!codec_is_sound(reader)) return 0;
    uint32_t version = u32_at(reader->input.bytes, VERSION_OFFSET);
    reader->input.bytes += HEADER_SIZE;
    reader->input.size -= LEAST_SIZE;
    return version;
}

/* Fills the buffer's room, which it first makes at least `size` bytes. */
static tac_status read_more(FILE *file, const tac_allocator *allocator, size_t size, tac_buffer *contents) {
    if (!TAC_RESERVE(allocator, *contents, contents->count + size)) return TAC_ERR_MEMORY;
    contents->count +=
        (uint32_t)fread(contents->items + contents->count, 1, contents->capacity - contents->count, file);
    return ferror(file) ? tac_fail(TAC_ERR_SYSTEM, "%s", strerror(errno)) : TAC_OK;
}

static tac_status read_file(FILE *file, const tac_envelope *envelope, const tac_allocator *allocator,
                            tac_buffer *contents) {
    TAC_TRY(read_more(file, allocator, LEAST_READ, contents));
    TAC_TRY(check_header((tac_span){contents->items, contents->count}, envelope));
    uint32_t stated = u32_at(contents->items, SIZE_OFFSET);
    uint64_t known = tac_file_known_size(file);
    if (known > 0) TAC_TRY(check_size(known, stated, envelope));
    /* Only a file's word is taken for its size. A pipe's room grows with what has come. */
    while (contents->count < stated && !feof(file))
        TAC_TRY(read_more(file, allocator, known > 0 ? stated - contents->count : LEAST_READ, contents));
    if (getc(file) == EOF) return TAC_OK;
    return tac_fail(TAC_ERR_ARGUMENT, "the %s is too long: it goes on past the %u bytes that it says",
                    envelope->noun, stated);
}

tac_status tac_envelope_read_file(const tac_envelope *envelope, const tac_allocator *allocator,
                                  const char *path, tac_buffer *contents) {
    FILE *file = fopen(path, "rb");
    if (!file) return tac_fail(TAC_ERR_SYSTEM, "%s: %s", path, strerror(errno));
    tac_status status = read_file(file, envelope, allocator, contents);
    (void)fclose(file);
    return status == TAC_OK ? TAC_OK : tac_fail(status, "%s: %s", path, tac_last_error());
}
