/* The small records that Redis keeps, as the scripts write them too. They are durable: a change to one is a
 * new layout, in scripts/common.lua and docs/cluster.md. */
#pragma once

#include "cluster/store/redis.h"

enum { TAC_LIFE_SIZE = 20 };

static inline void code_life(tac_codec *codec, tac_life *life) {
    tac_code_id(codec, &life->id);
    tac_code_u32(codec, &life->incarnation);
}

/* A line of a census, or of a tick's changes to it. */
typedef struct tac_census_line {
    tac_life life;
    uint32_t mail_applied;
    bool held; /* or else given up */
} tac_census_line;

static inline void code_holding(tac_codec *codec, tac_census_line *holding) {
    code_life(codec, &holding->life);
    tac_code_u32(codec, &holding->mail_applied);
    tac_code_bool(codec, &holding->held);
}

typedef struct tac_directory_entry {
    uint32_t region, incarnation, mail_sent, mail_applied;
    uint32_t travels; /* 1 while it is in the region's inbox */
} tac_directory_entry;

static inline void code_directory_entry(tac_codec *codec, tac_directory_entry *entry) {
    tac_code_u32(codec, &entry->region);
    tac_code_u32(codec, &entry->incarnation);
    tac_code_u32(codec, &entry->mail_sent);
    tac_code_u32(codec, &entry->mail_applied);
    tac_code_u32(codec, &entry->travels);
}

/* Fills in all but the position, and gives the bytes of every life that the letter names. */
static inline bool read_letter(tac_span bytes, tac_letter *letter, tac_span *lives) {
    tac_codec reader = codec_reader(NULL, bytes);
    uint32_t kind = 0, count = 0;
    *letter = (tac_letter){0};
    tac_code_u32(&reader, &kind);
    tac_code_u32(&reader, &letter->sender);
    tac_code_u32(&reader, &letter->number);
    tac_code_count(&reader, &count, TAC_LIFE_SIZE);
    lives->size = (size_t)count * TAC_LIFE_SIZE;
    tac_code_bytes(&reader, lives);
    letter->kind = (tac_letter_kind)kind;
    letter->payload = reader.input;

    tac_codec first = codec_reader(NULL, *lives);
    if (count > 0) code_life(&first, &letter->target);
    return codec_is_sound(&reader) && kind >= TAC_LETTER_HANDOFF && kind <= TAC_LETTER_NOTE;
}
