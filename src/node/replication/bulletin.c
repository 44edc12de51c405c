#include "node/replication/bulletin.h"

tac_wire_geometry *tac_wire_geometry_hold(tac_wire_geometry *geometry) {
    if (geometry) atomic_fetch_add(&geometry->holders, 1);
    return geometry;
}

void tac_wire_geometry_drop(tac_wire_geometry *geometry) {
    if (!geometry || atomic_fetch_sub(&geometry->holders, 1) > 1) return;
    TAC_RELEASE(TAC_HEAP, geometry->bytes);
    tac_release(TAC_HEAP, geometry, sizeof *geometry);
}

static uint8_t flags_of(const tac_entity *entity, const tac_look *look) {
    return (uint8_t)((look->sensor ? TAC_LOOK_SENSOR : 0) | (look->disabled ? TAC_LOOK_DISABLED : 0) |
                     (tac_id_is_nil(look->parent) ? 0 : TAC_LOOK_HAS_PARENT) |
                     (entity_is_proxy(entity) ? TAC_LOOK_PROXY : 0) |
                     (entity->residence == TAC_RESIDENCE_SCENERY ? TAC_LOOK_SCENERY : 0));
}

static void put_look(tac_fields *fields, const tac_entity *entity, const tac_look *look, uint32_t owner,
                     const tac_wire_geometry *geometry) {
    put_var(fields, entity->tag);
    put_var(fields, owner == TAC_NONE ? 0 : owner + 1);
    put_u8(fields, flags_of(entity, look));
    put_u8(fields, look->body);
    put_u8(fields, look->shape);
    if (geometry) put_var(fields, geometry->number);
    for (uint8_t i = 0; i < look->size_count; i++) tac_put_f32(fields, look->sizes[i]);
    put_u8(fields, look->shell);
    if (look->shell) tac_put_f32(fields, look->shell_scale);
    if (!tac_id_is_nil(look->parent)) tac_put_id(fields, look->parent);
}

tac_description *tac_description_create(const tac_entity *entity, const tac_look *look, uint32_t owner,
                                        tac_wire_geometry *geometry) {
    tac_fields fields = {0};
    put_look(&fields, entity, look, owner, geometry);
    tac_span name = text_span(entity_name(entity)), data = {0};
    if (entity->data) data = (tac_span){entity->data->bytes, entity->data->size};
    tac_description *made = tac_allocate(TAC_HEAP, sizeof *made + name.size + fields.size + data.size);
    if (!made) return NULL;
    *made = (tac_description){.geometry = tac_wire_geometry_hold(geometry),
                              .data_size = (uint32_t)data.size,
                              .name_size = (uint16_t)name.size,
                              .look_size = (uint8_t)fields.size,
                              .look_flags = flags_of(entity, look),
                              .id = entity->id};
    if (name.size) memcpy(made->bytes, name.bytes, name.size);
    memcpy(made->bytes + name.size, fields.bytes, fields.size);
    if (data.size) memcpy(made->bytes + name.size + fields.size, data.bytes, data.size);
    return made;
}

void tac_description_destroy(tac_description *description) {
    if (!description) return;
    tac_wire_geometry_drop(description->geometry);
    tac_release(TAC_HEAP, description, description_size(description));
}

size_t tac_bulletin_size(const tac_bulletin *bulletin) {
    return sizeof *bulletin + bulletin->updates.count * sizeof(tac_update) +
           bulletin->sightings.count * sizeof(tac_sighting) +
           bulletin->events.count * sizeof(tac_bulletin_event) +
           bulletin->answers.count * sizeof(tac_answer) + bulletin->bytes.count;
}

void tac_bulletin_discard(tac_bulletin *bulletin) {
    if (!bulletin) return;
    for (uint32_t i = 0; i < bulletin->updates.count; i++)
        tac_description_destroy(bulletin->updates.items[i].description);
    TAC_RELEASE(TAC_HEAP, bulletin->updates);
    TAC_RELEASE(TAC_HEAP, bulletin->sightings);
    TAC_RELEASE(TAC_HEAP, bulletin->events);
    TAC_RELEASE(TAC_HEAP, bulletin->contacts);
    TAC_RELEASE(TAC_HEAP, bulletin->despawned);
    TAC_RELEASE(TAC_HEAP, bulletin->forgotten_geometries);
    TAC_RELEASE(TAC_HEAP, bulletin->answers);
    TAC_RELEASE(TAC_HEAP, bulletin->bytes);
    tac_release(TAC_HEAP, bulletin, sizeof *bulletin);
}
