#include "core/transfer/parcel.h"

#include <string.h>
#include <tactus/limits.h>

#include "support/envelope.h"

static const tac_envelope PARCEL = {0x50434154 /* "TACP" */, 1, "export", "an export of entities"};

static void code_header(tac_codec *codec, tac_parcel_header *header) {
    tac_code_bool(codec, &header->simulated);
    tac_code_count(codec, &header->entity_count, TAC_LEAST_RECORD_SIZE);
}

void tac_parcel_begin(tac_codec *writer, tac_parcel_header header) {
    tac_envelope_begin(writer, &PARCEL);
    code_header(writer, &header);
}

void tac_parcel_end(tac_codec *writer, size_t start) {
    tac_envelope_end(writer, start);
}

tac_parcel_header tac_parcel_open(tac_codec *reader) {
    tac_envelope_open(reader, &PARCEL);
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

void tac_code_entity_within(tac_codec *codec, tac_entity_record *record, double coordinate, float speed) {
    tac_entity_def *def = &record->def;
    tac_code_id(codec, &def->id);
    tac_codec_require(codec, !tac_id_is_nil(def->id), "id: must not be nil");
    tac_code_u32(codec, &record->incarnation);
    tac_codec_require(codec, record->incarnation != 0, "incarnation: must not be 0");
    tac_code_u32(codec, &def->tag);
    tac_code_position(codec, &def->position, coordinate, "position");
    tac_code_rotation(codec, &def->rotation, "rotation");
    tac_code_vec3(codec, &def->velocity, speed, "velocity");
    tac_code_vec3(codec, &def->angular_velocity, speed, "angular_velocity");
    code_name(codec, &def->name);
    code_data(codec, def);
}

void tac_code_entity(tac_codec *codec, tac_entity_record *record) {
    tac_code_entity_within(codec, record, TAC_MAX_COORDINATE, TAC_MAX_SPEED);
}

tac_entity_record tac_entity_record_of(const tac_entity *entity) {
    tac_entity_record record = {.def = {.id = entity->id,
                                        .position = entity->position,
                                        .rotation = entity->rotation,
                                        .velocity = entity->velocity,
                                        .angular_velocity = entity->angular_velocity,
                                        .tag = entity->tag,
                                        .name = entity_name(entity)},
                                .incarnation = entity->incarnation};
    record.def.data = tac_entity_data(entity, &record.def.data_size);
    return record;
}
