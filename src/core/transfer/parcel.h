/* A parcel: the bytes that entities travel in.
 *
 * It is a header, a record for each entity in order of id, and a checksum of all that. A record is core's
 * fields followed by the simulation's. Any change to a record of either needs a new version. */
#pragma once

#include "core/world.h"

typedef struct tac_parcel_header {
    uint32_t entity_count;
    bool simulated; /* the records have a simulation's part */
} tac_parcel_header;

/* Core's part of a record. */
typedef struct tac_entity_record {
    tac_entity_def def;
    uint32_t incarnation;
} tac_entity_record;

enum { TAC_LEAST_RECORD_SIZE = 96 }; /* with no name or data */

tac_entity_record tac_entity_record_of(const tac_entity *entity);

/* A writer calls these before and after the records. `start` is where the parcel starts in the output. */
void tac_parcel_begin(tac_codec *writer, tac_parcel_header header);
void tac_parcel_end(tac_codec *writer, size_t start);

/* Checks that a reader's input is one whole, undamaged parcel, and leaves it just the records to read. */
tac_parcel_header tac_parcel_open(tac_codec *reader);

/* After reading, the name and the data point into the input. */
void tac_code_entity(tac_codec *codec, tac_entity_record *record);

/* The same with other limits than a spawn's, on each axis. */
void tac_code_entity_within(tac_codec *codec, tac_entity_record *record, double coordinate, float speed);
