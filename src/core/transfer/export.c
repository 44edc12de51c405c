/* Finding what must travel together, writing it into a parcel, and letting go of it. */
#include <tactus/limits.h>

#include "core/transfer.h"
#include "core/transfer/parcel.h"
#include "support/float_mode.h"
#include "support/sort.h"

static bool id_is_less(const void *a, const void *b) {
    return tac_id_less((*(tac_entity *const *)a)->id, (*(tac_entity *const *)b)->id);
}

static void sort_without_repeats(tac_entity_list *list) {
    sort_items((tac_sorting){list->items, sizeof *list->items, id_is_less}, list->count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (kept == 0 || list->items[i] != list->items[kept - 1]) list->items[kept++] = list->items[i];
    }
    list->count = kept;
}

static tac_status list_group(tac_world *world, const tac_id *ids, size_t count, bool with_joined,
                             tac_entity_list *group) {
    if (count > 0 && !tac_check_given(ids, "ids")) return TAC_ERR_ARGUMENT;
    if (!TAC_RESERVE(&world->store.allocator, *group, count)) return TAC_ERR_MEMORY;
    tac_world_see_all(world);
    for (size_t i = 0; i < count; i++) {
        tac_entity *entity = NULL;
        TAC_TRY(tac_world_resolve(world, ids[i], &entity));
        if (!entity_is_local(entity))
            return tac_entity_refuse(entity, TAC_ERR_WRONG_KIND,
                                     "is not this world's own, so it cannot leave");
        *TAC_PUSH(*group) = entity;
    }
    const tac_simulation *simulation = &world->simulation;
    if (simulation->self && !simulation->gather(simulation->self, group, with_joined)) return TAC_ERR_MEMORY;
    sort_without_repeats(group);
    return TAC_OK;
}

tac_status tac_world_list_group(tac_world *world, const tac_id *ids, size_t count, tac_entity_list *group) {
    TAC_TRY(tac_world_check_open(world));
    if (!tac_check_given(group, "group")) return TAC_ERR_ARGUMENT;
    group->count = 0;
    tac_float_mode mode = tac_float_mode_enter();
    tac_status status = list_group(world, ids, count, true, group);
    tac_float_mode_leave(mode);
    if (status != TAC_OK) group->count = 0;
    return status;
}

static tac_entity_record record_of(const tac_entity *entity) {
    tac_entity_record record = tac_entity_record_of(entity);
    record.def.velocity = transferable_velocity(entity->velocity);
    record.def.angular_velocity = transferable_velocity(entity->angular_velocity);
    return record;
}

static tac_status write_parcel(tac_world *world, const tac_entity_list *group, tac_buffer *parcel) {
    const tac_simulation *simulation = &world->simulation;
    uint32_t start = parcel->count;
    tac_codec writer = codec_writer(&world->store.allocator, parcel);
    tac_parcel_begin(&writer, (tac_parcel_header){group->count, simulation->self != NULL});
    for (uint32_t i = 0; i < group->count && codec_is_sound(&writer); i++) {
        tac_entity_record record = record_of(group->items[i]);
        tac_code_entity(&writer, &record);
        if (simulation->self) simulation->write_record(simulation->self, &writer, group->items[i]);
        tac_codec_blame(&writer, record.def.id);
    }
    if (simulation->self) simulation->end_transfer(simulation->self);
    tac_parcel_end(&writer, start);
    if (!codec_is_sound(&writer)) parcel->count = start;
    return writer.status;
}

static void let_go(tac_world *world, const tac_entity_list *group, tac_export_mode mode) {
    const tac_simulation *simulation = &world->simulation;
    for (uint32_t i = 0; i < group->count && simulation->self; i++)
        simulation->hand_over(simulation->self, group->items[i]);
    for (uint32_t i = 0; i < group->count; i++) {
        tac_entity *entity = group->items[i];
        if (!entity_is_local(entity)) continue; /* it has gone with its family */
        if (mode == TAC_EXPORT_REMOVE) {
            tac_world_dismiss(world, entity, TAC_DEPARTURE_CULLED);
        } else {
            tac_world_rehouse(world, entity, TAC_RESIDENCE_PROXY);
        }
    }
}

tac_status tac_world_export(tac_world *world, const tac_id *ids, size_t count, tac_export_mode mode,
                            tac_buffer *parcel) {
    TAC_TRY(tac_world_check_open(world));
    if (!tac_check_given(parcel, "parcel")) return TAC_ERR_ARGUMENT;
    tac_entity_list group = {0};
    tac_float_mode host = tac_float_mode_enter();
    tac_status status = list_group(world, ids, count, mode != TAC_EXPORT_COPY_FAMILIES, &group);
    if (status == TAC_OK) status = write_parcel(world, &group, parcel);
    if (status == TAC_OK && mode >= TAC_EXPORT_LEAVE_PROXIES) let_go(world, &group, mode);
    tac_float_mode_leave(host);
    TAC_RELEASE(&world->store.allocator, group);
    return status;
}
