#include "kit/records.h"

#include <string.h>

/* Gives a record's id for its owner's, and the other way round. */
static tac_id counterpart(tac_id id) {
    return (tac_id){id.high ^ UINT64_C(0x7265636f72640000), id.low};
}

tac_status kit_record_attach(tac_physics *physics, tac_id owner, const void *record, size_t size) {
    tac_entity_def entity = tac_entity_def_default();
    entity.id = counterpart(owner);
    entity.tag = KIT_RECORD_TAG;
    entity.name = "record";
    entity.data = record;
    entity.data_size = size;
    tac_collider_def collider = tac_collider_def_default();
    collider.shape = tac_shape_ball(0.01F);
    collider.parent = owner;
    collider.enabled = false;
    return tac_physics_spawn(physics, &entity, &collider, NULL);
}

bool kit_record_read(const tac_world *world, tac_id owner, void *record, size_t size) {
    size_t held = 0;
    const void *data = tac_entity_data(tac_entity_find(world, counterpart(owner)), &held);
    if (held == size) memcpy(record, data, size);
    return held == size;
}

tac_status kit_record_write(tac_world *world, tac_id owner, const void *record, size_t size) {
    return tac_entity_set_data(world, counterpart(owner), record, size);
}

bool kit_is_ours(const tac_world *world, tac_id id) {
    const tac_entity *entity = tac_entity_find(world, id);
    return entity && !tac_entity_is_proxy(entity);
}

tac_status kit_news_send(tac_world *world, tac_id owner, const void *news, size_t size) {
    return tac_world_queue_input(world, counterpart(owner), news, size);
}

bool kit_news_read(const tac_world *world, const tac_input *input, tac_id *owner, void *news, size_t size) {
    if (tac_entity_tag(tac_entity_find(world, input->sender)) != KIT_RECORD_TAG || input->size != size)
        return false;
    *owner = counterpart(input->sender);
    memcpy(news, input->data, size);
    return true;
}

tac_visibility kit_hide_records(void *user, tac_id player, const tac_entity *entity) {
    (void)user;
    (void)player;
    return tac_entity_tag(entity) == KIT_RECORD_TAG ? TAC_HIDDEN : TAC_VISIBLE;
}
