/** Entity ids: 128 bits, written as UUIDs. */
#ifndef TACTUS_ID_H
#define TACTUS_ID_H

#include <tactus/base.h>

/** `high` holds the first 16 hexadecimal digits of the UUID and `low` the last 16, so ids are ordered like
 *  their text. All zeros is the nil id, which no entity has. Final. */
typedef struct tac_id {
    uint64_t high, low;
} tac_id;

/** An id as lower-case UUID text with hyphens, ended by a zero. Final. */
typedef struct tac_id_text {
    char text[37];
} tac_id_text;

/** Reads a UUID in either letter case, with or without hyphens, with or without braces.
 *  @return TAC_OK, or TAC_ERR_ARGUMENT if the whole of `text` is not one. */
TAC_API tac_status tac_id_parse(const char *text, tac_id *id);

/** As in printf("%s", tac_id_format(id).text). */
TAC_API tac_id_text tac_id_format(tac_id id);

static inline bool tac_id_equal(tac_id a, tac_id b) {
    return a.high == b.high && a.low == b.low;
}

static inline bool tac_id_less(tac_id a, tac_id b) {
    return a.high != b.high ? a.high < b.high : a.low < b.low;
}

static inline bool tac_id_is_nil(tac_id id) {
    return (id.high | id.low) == 0;
}

#endif
