#include "core/parcel.h"

#include <string.h>
#include <tactus/limits.h>

enum {
    MAGIC = 0x50434154, /* "TACP" */
    VERSION = 1,
    SIZE_OFFSET = 8,
    CHECKSUM_SIZE = 8,
    LEAST_RECORD_SIZE = 96 /* core's part, with no name or data */
};

static void code_version(tac_codec *codec) {
    uint32_t magic = MAGIC, version = VERSION;
    tac_code_u32(codec, &magic);
    tac_codec_require(codec, magic == MAGIC, "the bytes are not an export of entities");
    tac_code_u32(codec, &version);
    if (codec_is_sound(codec) && version != VERSION) {
        codec->status = tac_fail(TAC_ERR_ARGUMENT, "the export is of version %u, and this release reads %d",
                                 version, VERSION);
    }
}

static void code_header(tac_codec *codec, tac_parcel_header *header) {
    tac_code_bool(codec, &header->simulated);
    tac_code_count(codec, &header->entity_count, LEAST_RECORD_SIZE);
}

void tac_parcel_begin(tac_codec *writer, tac_parcel_header header) {
    code_version(writer);
    tac_code_u32(writer, &(uint32_t){0}); /* the size */
    code_header(writer, &header);
}

void tac_parcel_end(tac_codec *writer, size_t start) {
    if (!codec_is_sound(writer)) return;
    tac_buffer *output = writer->output;
    size_t size = output->count - start;
    tac_buffer_patch_u32(output, start + SIZE_OFFSET, (uint32_t)(size + CHECKSUM_SIZE));
    tac_code_u64(writer, &(uint64_t){tac_checksum((tac_span){output->items + start, size})});
}

static void check_size(tac_codec *reader, size_t size) {
    uint32_t stated = 0;
    tac_code_u32(reader, &stated);
    if (codec_is_sound(reader) && stated != size) {
        reader->status = tac_fail(TAC_ERR_ARGUMENT, "the export is %s: it has %zu bytes, and says %u",
                                  size < stated ? "cut short" : "too long", size, stated);
    }
    tac_codec_require(reader, reader->input.size >= CHECKSUM_SIZE, "the export has no checksum");
}

static void check_and_drop_checksum(tac_codec *reader, tac_span whole) {
    if (!codec_is_sound(reader)) return;
    whole.size -= CHECKSUM_SIZE;
    reader->input.size -= CHECKSUM_SIZE;
    tac_codec tail = codec_reader(NULL, (tac_span){whole.bytes + whole.size, CHECKSUM_SIZE});
    uint64_t checksum = 0;
    tac_code_u64(&tail, &checksum);
    tac_codec_require(reader, checksum == tac_checksum(whole),
                      "the export is corrupt: its checksum is wrong");
}

tac_parcel_header tac_parcel_open(tac_codec *reader) {
    tac_span whole = reader->input;
    code_version(reader);
    check_size(reader, whole.size);
    check_and_drop_checksum(reader, whole);
    tac_parcel_header header = {0};
    code_header(reader, &header);
    return header;
}

/* With its final zero, which tells an empty name from none. */
static void code_name(tac_codec *codec, const char **name) {
    tac_span text = {(const unsigned char *)*name, *name ? strlen(*name) + 1 : 0};
    tac_code_span(codec, &text);
    *name = (const char *)text.bytes;
    tac_codec_require(codec, !*name || strnlen(*name, text.size) == text.size - 1,
                      "name: must end with its only zero");
    TAC_CODEC_CHECK(codec, tac_check_name(*name));
}

static void code_data(tac_codec *codec, tac_entity_def *def) {
    tac_span data = {def->data, def->data_size};
    tac_code_span(codec, &data);
    def->data = data.bytes;
    def->data_size = data.size;
    TAC_CODEC_CHECK(codec, tac_check_data(def->data, def->data_size));
}

void tac_code_entity(tac_codec *codec, tac_entity_record *record) {
    tac_entity_def *def = &record->def;
    tac_code_id(codec, &def->id);
    tac_codec_require(codec, !tac_id_is_nil(def->id), "id: must not be nil");
    tac_code_u32(codec, &record->incarnation);
    tac_codec_require(codec, record->incarnation != 0, "incarnation: must not be 0");
    tac_code_u32(codec, &def->tag);
    tac_code_position(codec, &def->position, TAC_MAX_COORDINATE, "position");
    tac_code_rotation(codec, &def->rotation, "rotation");
    tac_code_vec3(codec, &def->velocity, TAC_MAX_SPEED, "velocity");
    tac_code_vec3(codec, &def->angular_velocity, TAC_MAX_SPEED, "angular_velocity");
    code_name(codec, &def->name);
    code_data(codec, def);
}

void tac_parcel_blame(tac_codec *codec, tac_id id) {
    if (codec->status == TAC_ERR_ARGUMENT)
        tac_fail(TAC_ERR_ARGUMENT, "entity %s: %s", tac_id_format(id).text, tac_last_error());
}
