/* What two snapshots are compared by: the world, entities, joints, contacts and events. */
#pragma once

#include "core/simulation.h"
#include "physics/diff/fields.h"

/* A snapshot, restored with no game. */
typedef struct tac_compared {
    const char *letter;
    tac_sections sections;
    tac_world *world;
    struct tac_physics *physics; /* or NULL */

    /* The last geometry that was looked at, as bytes. */
    const void *geometry;
    tac_buffer geometry_bytes;
    tac_buffer queue_bytes;
} tac_compared;

/* Tells which item of one snapshot is which of the other. */
typedef struct tac_item_key {
    tac_id ids[2];
} tac_item_key;

typedef struct tac_subject {
    const char *plural; /* NULL if there is just one */
    const tac_field *fields;
    size_t facts_size;
    /* Items are numbered below `limit`. `find_key` returns false for a number that stands for none. */
    uint32_t (*limit)(const tac_compared *from);
    bool (*find_key)(const tac_compared *from, uint32_t number, tac_item_key *key);
    /* Fills in zeroed facts, which are valid until the next call. False if out of memory. */
    bool (*gather)(tac_compared *from, uint32_t number, void *facts);
    void (*print_title)(tac_line *line, const tac_compared *from, uint32_t number);
} tac_subject;

/* Ended by NULL. */
extern const tac_subject *const TAC_DIFF_SUBJECTS[];

extern const tac_subject TAC_DIFF_ENTITIES;

/* By its name if it has one, and by its id. */
void tac_print_entity(tac_line *line, const tac_entity *entity);
