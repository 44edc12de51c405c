/* Reading an entity. */
#include "core/world.h"

static const tac_entity *or_blank(const tac_entity *entity) {
    static const tac_entity blank = {.rotation.w = 1};
    return entity ? entity : &blank;
}

const tac_entity *tac_entity_find(const tac_world *world, tac_id id) {
    return world ? tac_store_find(&world->store, id) : NULL;
}

tac_id tac_entity_id(const tac_entity *entity) {
    return or_blank(entity)->id;
}

tac_position tac_entity_position(const tac_entity *entity) {
    return or_blank(entity)->position;
}

tac_quat tac_entity_rotation(const tac_entity *entity) {
    return or_blank(entity)->rotation;
}

tac_vec3 tac_entity_velocity(const tac_entity *entity) {
    return or_blank(entity)->velocity;
}

tac_vec3 tac_entity_angular_velocity(const tac_entity *entity) {
    return or_blank(entity)->angular_velocity;
}

uint32_t tac_entity_tag(const tac_entity *entity) {
    return or_blank(entity)->tag;
}

bool tac_entity_is_alive(const tac_entity *entity) {
    return entity_is_alive(or_blank(entity));
}

bool tac_entity_is_proxy(const tac_entity *entity) {
    return entity_is_proxy(or_blank(entity));
}

uint32_t tac_entity_incarnation(const tac_entity *entity) {
    return or_blank(entity)->incarnation;
}

const char *tac_entity_name(const tac_entity *entity) {
    return entity_name(or_blank(entity));
}

const void *tac_entity_data(const tac_entity *entity, size_t *size) {
    const tac_bytes *data = or_blank(entity)->data;
    if (size) *size = data ? data->size : 0;
    return data ? data->bytes : NULL;
}
