#include "support/envelope.h"

#include "support/error.h"

enum { SIZE_OFFSET = 8, HEADER_SIZE = 12, CHECKSUM_SIZE = 8 };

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

static tac_status check(tac_span whole, const tac_envelope *envelope, uint32_t *version) {
    const char *noun = envelope->noun;
    uint32_t magic = envelope->magic, size = 0;
    if (whole.size > 0 &&
        memcmp(whole.bytes, &magic, whole.size < sizeof magic ? whole.size : sizeof magic) != 0)
        return tac_fail(TAC_ERR_ARGUMENT, "the bytes are not %s", envelope->description);
    if (whole.size < HEADER_SIZE + CHECKSUM_SIZE)
        return tac_fail(TAC_ERR_ARGUMENT, "the %s is cut short: it ends after %zu bytes", noun, whole.size);

    memcpy(version, whole.bytes + sizeof magic, sizeof *version);
    if (*version == 0 || *version > envelope->version) {
        return tac_fail(TAC_ERR_ARGUMENT, "the %s is of version %u, %s: this one reads up to %u", noun,
                        *version, *version ? "from a newer release" : "which no release wrote",
                        envelope->version);
    }
    memcpy(&size, whole.bytes + SIZE_OFFSET, sizeof size);
    if (size != whole.size) {
        return tac_fail(TAC_ERR_ARGUMENT, "the %s is %s: it has %zu bytes, and says %u", noun,
                        whole.size < size ? "cut short" : "too long", whole.size, size);
    }
    uint64_t checksum;
    whole.size -= CHECKSUM_SIZE;
    memcpy(&checksum, whole.bytes + whole.size, sizeof checksum);
    if (checksum == tac_checksum(whole)) return TAC_OK;
    return tac_fail(TAC_ERR_ARGUMENT, "the %s is corrupt: its checksum is wrong", noun);
}

uint32_t tac_envelope_open(tac_codec *reader, const tac_envelope *envelope) {
    uint32_t version = 0;
    if (codec_is_sound(reader)) reader->status = check(reader->input, envelope, &version);
    if (!codec_is_sound(reader)) return 0;
    reader->input.bytes += HEADER_SIZE;
    reader->input.size -= HEADER_SIZE + CHECKSUM_SIZE;
    return version;
}
