/* A bulletin: all that one tick has for clients. The tick thread makes it, and the gateway's thread uses it
 * up. It points at nothing in the world, so it can wait for a commit. Entities are named by slot, which is
 * also their handle on the wire. */
#pragma once

#include <stdatomic.h>

#include "node/replication/wire.h"

/* A geometry's bytes, shared by both threads and by every client. */
typedef struct tac_wire_geometry {
    atomic_uint holders;
    uint64_t number;
    tac_buffer bytes;
} tac_wire_geometry;

/* Both allow NULL. */
tac_wire_geometry *tac_wire_geometry_hold(tac_wire_geometry *geometry);
void tac_wire_geometry_drop(tac_wire_geometry *geometry);

/* All of an entity but its pose, ready to send. It never changes: a new one replaces it. */
typedef struct tac_description {
    tac_wire_geometry *geometry; /* held, or NULL */
    uint32_t data_size;
    uint16_t name_size;
    uint8_t look_size, look_flags;
    tac_id id;
    unsigned char bytes[]; /* name, look, data */
} tac_description;

/* NULL if out of memory. */
tac_description *tac_description_create(const tac_entity *entity, const tac_look *look, uint32_t owner,
                                        tac_wire_geometry *geometry);

/* NULL is allowed. */
void tac_description_destroy(tac_description *description);

static inline tac_span description_name(const tac_description *description) {
    return (tac_span){description->bytes, description->name_size};
}

static inline tac_span description_look(const tac_description *description) {
    return (tac_span){description->bytes + description->name_size, description->look_size};
}

static inline tac_span description_data(const tac_description *description) {
    return (tac_span){description->bytes + description->name_size + description->look_size,
                      description->data_size};
}

static inline size_t description_size(const tac_description *description) {
    return sizeof *description + description->name_size + description->look_size + description->data_size;
}

typedef struct tac_update {
    uint32_t slot;
    bool teleported;
    tac_description *description; /* the bulletin's own, until it is taken; NULL if it is as before */
    tac_wire_pose pose;
} tac_update;

/* A change in what one connection sees. They take effect in the order of these kinds. */
typedef enum tac_sighting_kind {
    /* Before the tick's changes, which the client must not learn of: */
    TAC_SIGHTING_CLEAR, /* a view begins, from nothing */
    TAC_SIGHTING_HIDE,
    TAC_SIGHTING_WITHHOLD_DATA,
    /* After them, and before its events: */
    TAC_SIGHTING_SHOW,
    TAC_SIGHTING_SHOW_WITHOUT_DATA,
    TAC_SIGHTING_SHOW_ALL, /* now and from now on */
    /* After its events: */
    TAC_SIGHTING_LEAVE
} tac_sighting_kind;

typedef struct tac_sighting {
    uint64_t connection;
    uint32_t slot;
    tac_sighting_kind kind;
} tac_sighting;

typedef struct tac_bulletin_event {
    uint32_t slots[2];
    tac_shown_event event;
} tac_bulletin_event;

/* A contact that is open at the end of the tick, whether or not an event has said so. */
typedef struct tac_listed_contact {
    uint32_t slots[2];
    uint8_t flags;
    bool from_neighbour;
} tac_listed_contact;

typedef enum tac_answer_kind {
    TAC_ANSWER_ADMITTED,
    TAC_ANSWER_ACKNOWLEDGED,
    TAC_ANSWER_MESSAGE,
    TAC_ANSWER_GOODBYE
} tac_answer_kind;

/* One of the driver's answers. */
typedef struct tac_answer {
    tac_answer_kind kind;
    tac_goodbye reason;
    uint64_t connection; /* 0 for all */
    tac_id player;
    uint64_t number;
    uint32_t offset, size; /* of its message or text, among the bulletin's bytes */
} tac_answer;

typedef struct tac_bulletin {
    struct tac_bulletin *next; /* in the queue */
    uint64_t era;              /* how often the gateway had started afresh */
    bool failed;               /* it lacks something, for want of memory */

    bool has_world, is_new_tick, paused, has_border;
    uint64_t tick, work_us, entity_count;

    TAC_ARRAY(tac_update) updates;
    TAC_ARRAY(tac_sighting) sightings;
    TAC_ARRAY(tac_bulletin_event) events;
    TAC_ARRAY(tac_listed_contact) contacts;
    tac_indices despawned;
    TAC_ARRAY(uint64_t) forgotten_geometries;
    TAC_ARRAY(tac_answer) answers;
    tac_buffer bytes;
} tac_bulletin;

static inline void bulletin_require(tac_bulletin *bulletin, bool got_memory) {
    bulletin->failed |= !got_memory;
}

#define TAC_BULLETIN_ADD(bulletin, list, ...) \
    bulletin_require(bulletin, TAC_APPEND(TAC_HEAP, (bulletin)->list, __VA_ARGS__))

/* About how many bytes it takes. */
size_t tac_bulletin_size(const tac_bulletin *bulletin);

/* Frees it. NULL is allowed. */
void tac_bulletin_discard(tac_bulletin *bulletin);
