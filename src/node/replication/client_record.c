#include "node/replication/client_record.h"

#include <tactus/limits.h>

#include "node/replication/wire.h"
#include "support/error.h"
#include "support/utf8.h"

/* Ticks: where doubles stop counting them. */
static const double LAST_TICK = 9e15;

static bool is_text(tac_span span) {
    for (size_t at = 0, size; at < span.size; at += size) {
        uint32_t code = 0;
        size = utf8_read(span.bytes + at, span.size - at, &code);
        if (size == 0 || code == 0) return false;
    }
    return true;
}

static uint32_t within(tac_codec *reader, uint64_t value, double low, double high, const char *name) {
    TAC_CODEC_CHECK(reader, tac_check_range((double)value, low, high, name));
    return codec_is_sound(reader) ? (uint32_t)value : 0;
}

static tac_span read_token(tac_codec *reader) {
    tac_span token = tac_read_counted(reader);
    within(reader, token.size, 0, TAC_MAX_TOKEN_SIZE, "a token's size");
    tac_codec_require(reader, is_text(token), "a token must be UTF-8, with no zero byte");
    return token;
}

/* False for another version, whose further fields may be anything. */
static bool read_hello(tac_codec *reader, tac_client_record *record) {
    tac_codec_require(reader, tac_read_number(reader, 4) == TAC_PROTOCOL_MAGIC, "this is not a Tactus hello");
    unsigned version = (unsigned)tac_read_number(reader, 2);
    if (codec_is_sound(reader) && version != TAC_PROTOCOL_VERSION) {
        tac_fail(TAC_ERR_ARGUMENT, "this node speaks version %d of the protocol, not %u",
                 TAC_PROTOCOL_VERSION, version);
        return false;
    }
    record->plays = within(reader, tac_read_number(reader, 1), 0, 1, "role");
    record->join_token = read_token(reader);
    record->operator_token = read_token(reader);
    record->player = tac_read_id(reader);
    for (size_t i = 0; i < sizeof record->secret.bytes; i++)
        record->secret.bytes[i] = (unsigned char)tac_read_number(reader, 1);
    tac_codec_require(reader, record->plays || tac_id_is_nil(record->player),
                      "a watcher cannot resume a player");
    return true;
}

static void read_input(tac_codec *reader, tac_client_record *record) {
    record->number = within(reader, tac_read_var(reader), 1, UINT32_MAX, "an input's number");
    record->seen_tick = tac_read_f64(reader);
    TAC_CODEC_CHECK(reader, tac_check_range(record->seen_tick, 0, LAST_TICK, "the tick seen"));
    record->data = tac_read_counted(reader);
    within(reader, record->data.size, 0, TAC_MAX_CLIENT_INPUT_SIZE, "an input's size");
}

tac_goodbye tac_client_record_read(tac_span *message, tac_client_record *record) {
    tac_codec outer = codec_reader(NULL, *message);
    uint32_t type =
        within(&outer, tac_read_number(&outer, 1), TAC_CLIENT_HELLO, TAC_CLIENT_LEAVE, "a record's type");
    tac_codec reader = codec_reader(NULL, tac_read_counted(&outer));
    if (!codec_is_sound(&outer)) return TAC_GOODBYE_MALFORMED;
    *message = outer.input;

    *record = (tac_client_record){.type = type};
    switch (record->type) {
    case TAC_CLIENT_HELLO:
        if (!read_hello(&reader, record)) return TAC_GOODBYE_VERSION;
        break;
    case TAC_CLIENT_ACK: tac_code_u32(&reader, &record->number); break;
    case TAC_CLIENT_INPUT: read_input(&reader, record); break;
    case TAC_CLIENT_VIEW:
        record->mode = within(&reader, tac_read_number(&reader, 1), 0, TAC_VIEW_WHOLE_WORLD, "a view's mode");
        tac_code_position(&reader, &record->point, TAC_MAX_COORDINATE, "a view's point");
        break;
    case TAC_CLIENT_OPERATE:
        record->action = within(&reader, tac_read_number(&reader, 1), 0, TAC_OPERATE_RESTART, "an action");
        break;
    case TAC_CLIENT_LEAVE: break;
    }
    tac_codec_require(&reader, reader.input.size == 0, "a record has bytes after its last field");
    return codec_is_sound(&reader) ? TAC_GOODBYE_NONE : TAC_GOODBYE_MALFORMED;
}
