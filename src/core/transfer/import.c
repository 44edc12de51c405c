/* Taking a parcel in. All of it is read, checked and given its memory before the world changes at all. */
#include <tactus/limits.h>

#include "core/transfer.h"
#include "core/transfer/parcel.h"
#include "support/float_mode.h"
#include "support/id_list.h"

uint32_t tac_arrivals_find(const tac_arrivals *arrivals, tac_id id) {
    uint32_t place = 0;
    bool found = arrivals->count > 0 &&
                 tac_ids_search(&arrivals->items->id, arrivals->count, sizeof *arrivals->items, id, &place);
    return found ? place : TAC_NONE;
}

static void read_arrival(tac_world *world, tac_codec *reader, tac_residence residence,
                         tac_arrivals *arrivals) {
    const tac_simulation *simulation = &world->simulation;
    tac_entity_record record = {0};
    tac_code_entity(reader, &record);
    tac_codec_require(
        reader, arrivals->count == 0 || tac_id_less(arrivals->items[arrivals->count - 1].id, record.def.id),
        "id: is repeated or out of order");
    if (simulation->self) simulation->read_record(simulation->self, reader, record.def.id);
    tac_codec_blame(reader, record.def.id);
    if (!codec_is_sound(reader)) return;

    tac_entity arrival;
    if (!tac_codec_got_memory(reader, tac_store_prepare(&world->store, &record.def, &arrival))) return;
    arrival.incarnation = record.incarnation;
    arrival.residence = (uint8_t)residence;
    *TAC_PUSH(*arrivals) = arrival;
}

static tac_status read_parcel(tac_world *world, tac_span parcel, tac_residence residence,
                              tac_arrivals *arrivals) {
    tac_codec reader = codec_reader(&world->store.allocator, parcel);
    tac_parcel_header header = tac_parcel_open(&reader);
    tac_codec_require(&reader, header.simulated == (world->simulation.self != NULL),
                      header.simulated ? "the export has physics, and this world has none"
                                       : "the export has no physics, and this world has");
    TAC_TRY(reader.status);
    if (!TAC_RESERVE(reader.allocator, *arrivals, header.entity_count)) return TAC_ERR_MEMORY;
    for (uint32_t i = 0; i < header.entity_count && codec_is_sound(&reader); i++)
        read_arrival(world, &reader, residence, arrivals);
    tac_codec_require(&reader, reader.input.size == 0, "the export has bytes after its last record");
    return reader.status;
}

static tac_status make_room(tac_world *world, const tac_arrivals *arrivals) {
    tac_store *store = &world->store;
    tac_world_see_all(world);
    uint32_t new_count = 0;
    for (uint32_t i = 0; i < arrivals->count; i++) {
        const tac_entity *twin = tac_store_find(store, arrivals->items[i].id);
        if (twin && !entity_is_proxy(twin))
            return tac_entity_refuse(twin, TAC_ERR_DUPLICATE_ID, "is alive already, and is not a proxy");
        new_count += twin == NULL;
    }
    TAC_TRY(tac_world_check_room(world, new_count));

    /* Any proxy may turn out to be of an earlier life, which keeps its slot for a while. */
    const tac_simulation *simulation = &world->simulation;
    if (!tac_store_reserve(store, arrivals->count)) return TAC_ERR_MEMORY;
    if (!simulation->self) return TAC_OK;
    if (!simulation->reserve(simulation->self, arrivals->count)) return TAC_ERR_MEMORY;
    return simulation->prepare(simulation->self, arrivals);
}

static void admit(tac_world *world, tac_arrivals *arrivals) {
    for (uint32_t i = 0; i < arrivals->count; i++) {
        tac_entity *proxy = tac_store_find(&world->store, arrivals->items[i].id);
        if (proxy && proxy->incarnation != arrivals->items[i].incarnation)
            tac_world_dismiss(world, proxy, TAC_DEPARTURE_DESPAWNED);
    }
    const tac_simulation *simulation = &world->simulation;
    if (simulation->self) {
        simulation->admit(simulation->self, arrivals);
    } else {
        for (uint32_t i = 0; i < arrivals->count; i++) tac_store_admit(&world->store, &arrivals->items[i]);
    }
}

tac_status tac_world_import(tac_world *world, tac_span parcel, tac_residence residence) {
    TAC_TRY(tac_world_check_open(world));
    if (parcel.size > 0 && !tac_check_given(parcel.bytes, "parcel")) return TAC_ERR_ARGUMENT;
    if (!tac_check_residence(residence)) return TAC_ERR_ARGUMENT;

    tac_arrivals arrivals = {0};
    tac_float_mode mode = tac_float_mode_enter();
    tac_status status = read_parcel(world, parcel, residence, &arrivals);
    if (status == TAC_OK) status = make_room(world, &arrivals);
    if (status == TAC_OK) admit(world, &arrivals);
    if (world->simulation.self) world->simulation.end_transfer(world->simulation.self);
    tac_float_mode_leave(mode);

    for (uint32_t i = 0; i < arrivals.count; i++) tac_store_discard(&world->store, &arrivals.items[i]);
    TAC_RELEASE(&world->store.allocator, arrivals);
    return status;
}
