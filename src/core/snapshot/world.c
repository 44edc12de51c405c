#include "core/snapshot/world.h"

#include <tactus/limits.h>

#include "core/transfer/parcel.h"

/* Physics can take an entity past the limits of a spawn: a fall has no end, and a long arm multiplies a spin.
 */
static const double MAX_COORDINATE = 1e12;
static const float MAX_SPEED = 1e12F;

/* So that no timer wraps around. */
static const uint64_t MAX_TICK_COUNT = UINT64_C(1) << 62;

enum { LEAST_SLOT_SIZE = 25 }; /* a fixture's */

static void code_record(tac_codec *codec, uint8_t *residence, tac_entity_record *record) {
    tac_code_u8(codec, residence);
    tac_codec_require(codec, *residence <= TAC_RESIDENCE_PROXY, "a slot is of no known kind");
    if (*residence == TAC_RESIDENCE_FIXTURE) {
        tac_code_position(codec, &record->def.position, MAX_COORDINATE, "position");
    } else {
        tac_code_entity_within(codec, record, MAX_COORDINATE, MAX_SPEED);
    }
}

static void write_slot(tac_codec *writer, const tac_entity *entity) {
    uint8_t residence = entity->residence;
    tac_entity_record record = tac_entity_record_of(entity);
    code_record(writer, &residence, &record);
    tac_codec_blame(writer, entity->id);
}

static void read_slot(tac_codec *reader, tac_store *store) {
    uint8_t residence = 0;
    tac_entity_record record = {.def.rotation.w = 1};
    code_record(reader, &residence, &record);
    bool is_twin = residence != TAC_RESIDENCE_NONE && tac_store_find(store, record.def.id);
    tac_codec_require(reader, !is_twin, "id: is taken twice");
    tac_codec_blame(reader, record.def.id);
    tac_entity prepared;
    if (!codec_is_sound(reader) ||
        !tac_codec_got_memory(reader, tac_store_prepare(store, &record.def, &prepared)))
        return;
    prepared.incarnation = record.incarnation;
    prepared.residence = residence;
    tac_store_append(store, &prepared);
}

static void code_slots(tac_codec *codec, tac_store *store) {
    uint32_t count = store->slot_count;
    tac_code_count(codec, &count, LEAST_SLOT_SIZE);
    if (codec_reads(codec) && count > 0) tac_codec_got_memory(codec, tac_store_reserve(store, count));
    for (uint32_t slot = 0; slot < count && codec_is_sound(codec); slot++) {
        if (codec_reads(codec)) {
            read_slot(codec, store);
        } else {
            write_slot(codec, store_entity(store, slot));
        }
    }
    TAC_CODEC_CHECK(codec, tac_check_range(store->alive_count, 0, TAC_MAX_ENTITIES, "entities"));
}

/* Of a list that has room for every slot. */
static void code_length(tac_codec *codec, const tac_store *store, uint32_t *count) {
    tac_code_u32(codec, count);
    if (!tac_codec_require(codec, *count <= store->slot_count, "a list of slots is too long") &&
        codec_reads(codec))
        *count = 0;
}

/* NULL after an error. */
static tac_entity *code_slot_number(tac_codec *codec, const tac_store *store, uint32_t *slot) {
    tac_code_u32(codec, slot);
    return tac_codec_require(codec, *slot < store->slot_count, "a slot is out of range")
               ? store_entity(store, *slot)
               : NULL;
}

/* A reader borrows `changes` to cross off each slot, and so meets none twice. */
static void code_dead(tac_codec *codec, tac_store *store, tac_indices *list, bool is_free) {
    code_length(codec, store, &list->count);
    for (uint32_t i = 0; i < list->count; i++) {
        tac_entity *entity = code_slot_number(codec, store, &list->items[i]);
        if (!entity || !codec_reads(codec)) continue;
        tac_codec_require(codec,
                          !entity_is_alive(entity) && !entity->changes &&
                              !(is_free && (entity_name(entity) || entity->data)),
                          "a free slot or a grave is in use");
        entity->changes = 1;
    }
}

static void code_graves(tac_codec *codec, tac_store *store) {
    code_dead(codec, store, &store->free_slots, true);
    code_dead(codec, store, &store->graves, false);
    uint64_t aged = 0;
    for (int age = 0; age < TAC_GRAVE_TICKS; age++) {
        tac_code_u32(codec, &store->grave_counts[age]);
        aged += store->grave_counts[age];
    }
    tac_codec_require(codec, aged <= store->graves.count, "the graves do not add up");
    for (uint32_t slot = 0; codec_reads(codec) && slot < store->slot_count; slot++) {
        tac_entity *entity = store_entity(store, slot);
        tac_codec_require(codec, entity_is_alive(entity) || entity->changes,
                          "a slot is neither used nor free");
        entity->changes = 0;
    }
}

static void code_changes(tac_codec *codec, tac_store *store) {
    code_length(codec, store, &store->changed.count);
    for (uint32_t i = 0; i < store->changed.count; i++) {
        tac_entity *entity = code_slot_number(codec, store, &store->changed.items[i]);
        if (!entity) return;
        bool is_repeated = codec_reads(codec) && entity->changes;
        tac_code_u8(codec, &entity->changes);
        tac_codec_require(codec, entity->changes && !is_repeated, "a change is empty or repeated");
    }

    code_length(codec, store, &store->last_changes.count);
    for (uint32_t i = 0; i < store->last_changes.count; i++) {
        tac_change *change = &store->last_changes.items[i];
        uint32_t slot = codec_reads(codec) ? 0 : change->entity->slot;
        uint8_t what = codec_reads(codec) ? 0 : (uint8_t)change->what;
        const tac_entity *entity = code_slot_number(codec, store, &slot);
        tac_code_u8(codec, &what);
        if (codec_reads(codec)) *change = (tac_change){.entity = entity, .what = what};
    }
}

void tac_code_queues(tac_codec *codec, tac_world *world) {
    tac_code_players(codec, &world->players);
    tac_code_buffer(codec, &world->outbox);
}

void tac_code_world(tac_codec *codec, tac_world *world) {
    tac_code_u64(codec, &world->tick_count);
    tac_codec_require(codec, world->tick_count <= MAX_TICK_COUNT, "the count of ticks is out of range");
    tac_code_u64(codec, &world->ids_made);
    tac_code_u32(codec, &world->store.spawn_count);
    code_slots(codec, &world->store);
    code_graves(codec, &world->store);
    code_changes(codec, &world->store);
    tac_code_queues(codec, world);
}
