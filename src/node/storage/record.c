#include "node/storage/record.h"

#include <inttypes.h>

#include "support/error.h"

enum { MAGIC = 0x524A4354 /* "TCJR" */, FORMAT_VERSION = 1 };
enum { HEAD_FIELDS_SIZE = TAC_RECORD_HEAD_SIZE - sizeof(uint64_t), CHECKSUM_SIZE = sizeof(uint64_t) };

/* The head has a checksum of its own, so that a damaged size cannot pass for a record that was cut short. */
typedef struct head {
    uint32_t magic, version, kind, body_size;
    uint64_t checksum;
} head;

static void code_head(tac_codec *codec, head *fields) {
    tac_code_u32(codec, &fields->magic);
    tac_code_u32(codec, &fields->version);
    tac_code_u32(codec, &fields->kind);
    tac_code_u32(codec, &fields->body_size);
    tac_code_u64(codec, &fields->checksum);
}

tac_codec tac_record_begin(tac_buffer *output, tac_record_kind kind) {
    tac_codec writer = codec_writer(TAC_HEAP, output);
    code_head(&writer, &(head){MAGIC, FORMAT_VERSION, kind, 0, 0});
    return writer;
}

tac_status tac_record_end(tac_codec *writer, uint32_t start) {
    tac_buffer *output = writer->output;
    if (codec_is_sound(writer)) {
        tac_span body = {output->items + start + TAC_RECORD_HEAD_SIZE,
                         output->count - start - TAC_RECORD_HEAD_SIZE};
        tac_buffer_patch_u32(output, start + HEAD_FIELDS_SIZE - sizeof(uint32_t), (uint32_t)body.size);
        uint64_t checksum = tac_checksum((tac_span){output->items + start, HEAD_FIELDS_SIZE});
        tac_buffer_patch_u32(output, start + HEAD_FIELDS_SIZE, (uint32_t)checksum);
        tac_buffer_patch_u32(output, start + HEAD_FIELDS_SIZE + sizeof(uint32_t), (uint32_t)(checksum >> 32));
        checksum = tac_checksum(body);
        tac_code_u64(writer, &checksum);
    }
    if (!codec_is_sound(writer)) output->count = start;
    return writer->status;
}

bool tac_record_could_start(tac_span bytes) {
    for (size_t i = 0; i < bytes.size && i < sizeof(uint32_t); i++) {
        if (bytes.bytes[i] != (unsigned char)(MAGIC >> 8 * i)) return false;
    }
    return true;
}

tac_status tac_record_measure(tac_span bytes, tac_record_kind *kind, size_t *size) {
    if (!tac_record_could_start(bytes)) return tac_fail(TAC_ERR_ARGUMENT, "not a checkpoint or a journal");
    tac_codec reader = codec_reader(TAC_HEAP, bytes);
    head fields = {0};
    code_head(&reader, &fields);
    TAC_TRY(reader.status);
    if (fields.checksum != tac_checksum((tac_span){bytes.bytes, HEAD_FIELDS_SIZE}))
        return tac_fail(TAC_ERR_ARGUMENT, "a record's head is damaged");
    if (fields.version != FORMAT_VERSION) {
        return tac_fail(TAC_ERR_ARGUMENT,
                        "written by a later release, in format %" PRIu32 "; this one reads format %d",
                        fields.version, FORMAT_VERSION);
    }
    if (fields.kind != TAC_RECORD_CHECKPOINT && fields.kind != TAC_RECORD_ENTRY)
        return tac_fail(TAC_ERR_ARGUMENT, "a record is of the unknown kind %" PRIu32, fields.kind);
    *kind = (tac_record_kind)fields.kind;
    *size = (size_t)fields.body_size + TAC_RECORD_HEAD_SIZE + CHECKSUM_SIZE;
    return TAC_OK;
}

tac_status tac_record_open(tac_span *input, tac_record_kind wanted, tac_span *body) {
    tac_record_kind kind = wanted;
    size_t size = 0;
    TAC_TRY(tac_record_measure(*input, &kind, &size));
    if (kind != wanted)
        return tac_fail(TAC_ERR_ARGUMENT, "%s is missing",
                        wanted == TAC_RECORD_ENTRY ? "an entry" : "the checkpoint");
    if (size > input->size) return tac_fail(TAC_ERR_ARGUMENT, "a record is cut short");
    *body = (tac_span){input->bytes + TAC_RECORD_HEAD_SIZE, size - TAC_RECORD_HEAD_SIZE - CHECKSUM_SIZE};
    tac_codec reader = codec_reader(TAC_HEAP, (tac_span){body->bytes + body->size, CHECKSUM_SIZE});
    uint64_t checksum = 0;
    tac_code_u64(&reader, &checksum);
    if (checksum != tac_checksum(*body)) return tac_fail(TAC_ERR_ARGUMENT, "a record is damaged");
    *input = (tac_span){input->bytes + size, input->size - size};
    return TAC_OK;
}

tac_status tac_record_end_reading(tac_codec *reader) {
    tac_codec_require(reader, reader->input.size == 0, "a record has bytes after its last field");
    return reader->status;
}
