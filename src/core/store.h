/* The entity store, as core and physics see it. It holds the only lasting pose and velocity of each entity.
 *
 * An entity lives in a slot, which physics uses to index its own records. A despawned one keeps its slot for
 * two more ticks, so that the changes and events which name it can still be read. */
#pragma once

#include <tactus/entity.h>

#include "core/inventory.h"

typedef enum tac_residence {
    TAC_RESIDENCE_NONE, /* despawned, or never used */
    TAC_RESIDENCE_LOCAL,
    TAC_RESIDENCE_SCENERY,
    TAC_RESIDENCE_FIXTURE, /* the simulation's own: it has no id, and no game ever meets it */
    TAC_RESIDENCE_PROXY    /* another world owns it */
} tac_residence;

/* An entity's long name and its data never change in place, so a rollback shares them, as another of their
 * holders. */
typedef struct tac_name {
    uint32_t holders, slot;
    char text[];
} tac_name;

typedef struct tac_bytes {
    size_t size;
    uint32_t holders;
    _Alignas(max_align_t) unsigned char bytes[];
} tac_bytes;

/* A name that fits, with its final zero, lies in the entity itself, and needs no block. */
enum { TAC_SHORT_NAME_SIZE = 16 };

typedef enum tac_naming { TAC_NAMING_NONE, TAC_NAMING_SHORT, TAC_NAMING_LONG } tac_naming;

struct tac_entity {
    tac_position position;
    tac_quat rotation;
    tac_vec3 velocity, angular_velocity;
    tac_id id;
    uint32_t tag, incarnation;
    uint8_t residence;
    uint8_t changes; /* the TAC_CHANGE_ bits gathered since the last tick finished */
    uint8_t naming;
    uint32_t slot;
    union {
        char short_text[TAC_SHORT_NAME_SIZE];
        tac_name *held;
    } name;
    tac_bytes *data;
};

/* Entities lie in pages, so that they never move. */
enum { TAC_PAGE_SIZE = 128, TAC_GRAVE_TICKS = 2 };

/* Finds slots by id: open addressing, at most four fifths full. */
typedef struct tac_id_index {
    TAC_ARRAY(struct tac_id_cell) cells;
    tac_marks marks;
} tac_id_index;

/* Every list of slots has room for all of them, so only a spawn or new data can run out of memory. */
typedef struct tac_store {
    tac_allocator allocator;
    TAC_ARRAY(tac_entity *) pages;
    tac_marks marks; /* by slot; one that is among the changed need not have its own yet */
    uint32_t slot_count, alive_count, spawn_count;
    bool shared; /* with other regions: see sharing.h */
    tac_id_index index;
    tac_indices free_slots;
    tac_indices graves;                     /* despawned slots, oldest first */
    uint32_t grave_counts[TAC_GRAVE_TICKS]; /* how many of them are from each finished tick, oldest first */
    tac_indices changed;
    TAC_ARRAY(tac_change) last_changes;
} tac_store;

static inline tac_entity *store_entity(const tac_store *store, uint32_t slot) {
    return &store->pages.items[slot / TAC_PAGE_SIZE][slot % TAC_PAGE_SIZE];
}

static inline bool entity_is_alive(const tac_entity *entity) {
    return entity->residence != TAC_RESIDENCE_NONE;
}

static inline bool entity_is_local(const tac_entity *entity) {
    return entity->residence == TAC_RESIDENCE_LOCAL;
}

static inline bool entity_is_proxy(const tac_entity *entity) {
    return entity->residence == TAC_RESIDENCE_PROXY;
}

/* Or NULL. It lasts as long as the entity has its slot. */
static inline const char *entity_name(const tac_entity *entity) {
    if (entity->naming == TAC_NAMING_NONE) return NULL;
    return entity->naming == TAC_NAMING_SHORT ? entity->name.short_text : entity->name.held->text;
}

_Static_assert(offsetof(tac_entity, name) - offsetof(tac_entity, slot) == sizeof(uint32_t) &&
                   offsetof(tac_name, text) - offsetof(tac_name, slot) == sizeof(uint32_t),
               "either kind of name follows its slot");

static inline uint32_t store_slot_of_name(const char *text) {
    uint32_t slot;
    memcpy(&slot, text - sizeof slot, sizeof slot);
    return slot;
}

static inline void store_mark(tac_store *store, tac_entity *entity, uint32_t what) {
    if (!entity->changes) *TAC_PUSH(store->changed) = entity->slot;
    entity->changes |= (uint8_t)what;
}

tac_entity *tac_store_find(const tac_store *store, tac_id id);

/* Walks the living entities, proxies too: returns the first for NULL, and NULL at the end. */
tac_entity *tac_store_next(const tac_store *store, const tac_entity *previous);

/* The definition must be valid, and its id free. NULL if out of memory. */
tac_entity *tac_store_add(tac_store *store, const tac_entity_def *def);

/* The same in two halves. `prepare` makes an entity that is in no slot and holds its own name and data, or
 * returns false if out of memory. `admit` needs room, and moves it into a new slot or over the living entity
 * with its id, whose name stays. `discard` frees whatever it still holds. */
bool tac_store_prepare(const tac_store *store, const tac_entity_def *def, tac_entity *prepared);
tac_entity *tac_store_admit(tac_store *store, tac_entity *prepared);
void tac_store_discard(const tac_store *store, tac_entity *entity);

/* For a snapshot: moves a prepared entity of any residence into the next slot, with no change. There must be
 * room. */
void tac_store_append(tac_store *store, tac_entity *prepared);

/* Makes room for more entities, and adds a fixture where there is room. */
bool tac_store_reserve(tac_store *store, uint32_t more);
tac_entity *tac_store_add_fixture(tac_store *store, tac_position position);

void tac_store_remove(tac_store *store, tac_entity *entity);
bool tac_store_set_data(tac_store *store, tac_entity *entity, const void *data, size_t size);

/* Publishes the tick's changes, and frees the slots that nothing can name any more. */
void tac_store_finish_tick(tac_store *store);

/* For a rollback. */
void tac_store_list(tac_store *store, tac_inventory *inventory);
void tac_store_mark_changed(const tac_store *store);

void tac_store_release(tac_store *store);
