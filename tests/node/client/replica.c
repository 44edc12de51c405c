#include "node/client/replica.h"

#include <math.h>
#include <stdlib.h>

enum { SHAPE_CUBOID = 3, EVENT_JOINT_BROKEN = 3 };

static void need(bool got_memory) {
    if (!got_memory) abort();
}

void keep_bytes(tac_buffer *buffer, tac_span bytes) {
    need(TAC_RESERVE(TAC_HEAP, *buffer, bytes.size + 1) && buffer->items);
    if (bytes.size) memcpy(buffer->items, bytes.bytes, bytes.size);
    buffer->items[bytes.size] = 0;
    buffer->count = (uint32_t)bytes.size;
}

float read_f32(tac_codec *fields) {
    uint32_t bits = (uint32_t)tac_read_number(fields, sizeof bits);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static uint8_t read_u8(tac_codec *fields) {
    return (uint8_t)tac_read_number(fields, 1);
}

static float read_i16(tac_codec *fields) {
    return (int16_t)tac_read_number(fields, 2);
}

static int64_t read_svar(tac_codec *fields) {
    uint64_t value = tac_read_var(fields);
    return value & 1 ? -(int64_t)(value / 2) - 1 : (int64_t)(value / 2);
}

static tac_position metres_of(const int64_t units[3]) {
    return (tac_position){(double)units[0] / 1024, (double)units[1] / 1024, (double)units[2] / 1024};
}

static void read_pose(seen_entity *entity, tac_codec *fields) {
    unsigned flags = read_u8(fields);
    for (int axis = 0; axis < 3; axis++) {
        if (flags >> axis & 1) entity->units[axis] += read_svar(fields);
    }
    entity->position = metres_of(entity->units);
    entity->asleep = flags & TAC_POSE_ASLEEP;
    entity->teleports += (flags & TAC_POSE_TELEPORTED) != 0;
    if (!(flags & (TAC_POSE_ROTATION | TAC_POSE_UPRIGHT))) return;
    unsigned largest = flags >> TAC_POSE_LARGEST_SHIFT & 3;
    float parts[4], rest = 1;
    for (unsigned i = 0; i < 4; i++) {
        bool is_sent = i != largest && (flags & TAC_POSE_ROTATION || i % 2 == 1);
        parts[i] = is_sent ? read_i16(fields) / (32767 * sqrtf(2)) : 0;
        rest -= parts[i] * parts[i];
    }
    parts[largest] = sqrtf(rest);
    entity->rotation = (tac_quat){parts[0], parts[1], parts[2], parts[3]};
}

static void read_look(const replica *world, seen_entity *entity, tac_codec *fields) {
    entity->tag = (uint32_t)tac_read_var(fields);
    entity->owner = (uint32_t)tac_read_var(fields);
    entity->flags = read_u8(fields);
    entity->body = read_u8(fields);
    entity->shape = read_u8(fields);
    /* A ball, a capsule and a cuboid have as many sizes as their numbers. */
    for (int i = 0; i < 3; i++)
        entity->sizes[i] = i < entity->shape && entity->shape <= SHAPE_CUBOID ? read_f32(fields) : 0;
    entity->geometry = entity->shape > SHAPE_CUBOID ? tac_read_var(fields) : 0;
    const seen_geometry *geometry = replica_find_geometry(world, entity->geometry);
    tac_codec_require(fields,
                      entity->shape <= SHAPE_CUBOID || (geometry && geometry->bytes.count == geometry->size),
                      "a look names a geometry that has not come");
    entity->shell = read_u8(fields);
    entity->shell_scale = entity->shell ? read_f32(fields) : 0;
    entity->parent = entity->flags & TAC_LOOK_HAS_PARENT ? tac_read_id(fields) : (tac_id){0, 0};
}

/* NULL after failing the reader. */
static seen_entity *read_handle(const replica *world, tac_codec *fields) {
    uint32_t index = tac_map_find(&world->by_handle, tac_read_var(fields));
    tac_codec_require(fields, index != TAC_NONE, "a record names an entity that is not in view");
    return codec_is_sound(fields) ? &world->entities.items[index] : NULL;
}

static void read_spawn(replica *world, tac_codec *fields) {
    seen_entity entity = {.handle = (uint32_t)tac_read_var(fields), .rotation.w = 1};
    tac_codec_require(fields, tac_map_find(&world->by_handle, entity.handle) == TAC_NONE,
                      "a handle is spawned twice");
    entity.id = tac_read_id(fields);
    keep_bytes(&entity.name, tac_read_counted(fields));
    read_pose(&entity, fields);
    read_look(world, &entity, fields);
    keep_bytes(&entity.data, tac_read_counted(fields));
    need(tac_map_put(&world->by_handle, entity.handle, world->entities.count) &&
         TAC_APPEND(TAC_HEAP, world->entities, entity));
    world->spawn_count++;
}

static void release_entity(seen_entity *entity) {
    TAC_RELEASE(TAC_HEAP, entity->name);
    TAC_RELEASE(TAC_HEAP, entity->data);
}

static void despawn(replica *world, seen_entity *entity, tac_codec *fields) {
    read_u8(fields);
    tac_codec_require(fields, entity->open_contacts == 0, "an entity is despawned with a contact open");
    uint32_t handle = entity->handle;
    release_entity(entity);
    *entity = world->entities.items[--world->entities.count];
    tac_map_put(&world->by_handle, entity->handle, (uint32_t)(entity - world->entities.items));
    tac_map_remove(&world->by_handle, handle);
}

static uint64_t key_of(const seen_entity *a, const seen_entity *b) {
    return (uint64_t)a->handle << 32 | b->handle;
}

static void pair_up(replica *world, seen_entity *a, seen_entity *b, bool starts, tac_codec *fields) {
    bool is_open = tac_map_find(&world->contacts, key_of(a, b)) != TAC_NONE;
    tac_codec_require(fields, is_open != starts, "a pair's starts and stops do not alternate");
    tac_codec_require(fields, tac_id_less(a->id, b->id), "an event's sides are not in order of id");
    if (starts) need(tac_map_put(&world->contacts, key_of(a, b), 0));
    if (!starts) tac_map_remove(&world->contacts, key_of(a, b));
    a->open_contacts += starts ? 1 : (uint32_t)-1;
    b->open_contacts += starts ? 1 : (uint32_t)-1;
}

static void read_details(tac_shown_event *event, tac_codec *fields) {
    int64_t units[3];
    for (int axis = 0; axis < 3; axis++) units[axis] = read_svar(fields);
    event->point = metres_of(units);
    event->normal.x = read_i16(fields) / 32767;
    event->normal.y = read_i16(fields) / 32767;
    event->normal.z = read_i16(fields) / 32767;
    event->speed = read_f32(fields);
    event->impulse = read_f32(fields);
}

static void read_event(replica *world, tac_codec *fields) {
    tac_shown_event event = {.kind = read_u8(fields)};
    seen_entity *a = read_handle(world, fields), *b = read_handle(world, fields);
    if (!a || !b) return;
    event.ids[0] = a->id;
    event.ids[1] = b->id;
    event.flags = read_u8(fields);
    event.reason = read_u8(fields);
    event.time = (float)tac_read_number(fields, 2) / 65535;
    event.has_details = event.flags & TAC_WIRE_EVENT_DETAILS;
    if (event.has_details) read_details(&event, fields);
    if (event.kind == EVENT_JOINT_BROKEN) event.joint = tac_read_id(fields);
    if (event.kind <= TAC_SHOWN_STOP) pair_up(world, a, b, event.kind == TAC_SHOWN_START, fields);
    world->event_count++;
    if (world->keeps_events) need(TAC_APPEND(TAC_HEAP, world->events, (seen_event){world->tick, event}));
}

static void read_geometry(replica *world, tac_codec *fields) {
    seen_geometry piece = {.number = tac_read_var(fields)};
    piece.size = tac_read_var(fields);
    if (!replica_find_geometry(world, piece.number)) need(TAC_APPEND(TAC_HEAP, world->geometries, piece));
    seen_geometry *last = &world->geometries.items[world->geometries.count - 1];
    tac_span bytes = {NULL, fields->input.size};
    tac_code_bytes(fields, &bytes);
    tac_codec_require(fields, last->number == piece.number && last->bytes.count + bytes.size <= last->size,
                      "a geometry is sent twice");
    tac_codec writer = codec_writer(TAC_HEAP, &last->bytes);
    tac_code_bytes(&writer, &bytes);
}

static void forget_geometry(replica *world, tac_codec *fields) {
    uint64_t number = tac_read_var(fields);
    seen_geometry *geometry = (seen_geometry *)replica_find_geometry(world, number);
    tac_codec_require(fields, geometry != NULL, "a geometry that never came is forgotten");
    for (uint32_t i = 0; i < world->entities.count; i++)
        tac_codec_require(fields, world->entities.items[i].geometry != number,
                          "a geometry in use is forgotten");
    if (!geometry) return;
    TAC_RELEASE(TAC_HEAP, geometry->bytes);
    *geometry = world->geometries.items[--world->geometries.count];
}

static void read_tick(replica *world, tac_codec *fields) {
    uint64_t tick = tac_read_var(fields);
    tac_codec_require(fields, world->tick_count == 0 || tick - world->tick <= 1, "a tick is skipped");
    world->tick = tick;
    world->work_us = tac_read_var(fields);
    world->tick_count++;
    world->is_synced = false;
}

static void read_change(replica *world, unsigned type, tac_codec *fields) {
    seen_entity *entity = read_handle(world, fields);
    if (!entity) return;
    if (type == TAC_SERVER_LOOK) read_look(world, entity, fields);
    if (type == TAC_SERVER_DATA) keep_bytes(&entity->data, tac_read_counted(fields));
    if (type == TAC_SERVER_DESPAWN) despawn(world, entity, fields);
    if (type == TAC_SERVER_POSES) read_pose(entity, fields);
}

void replica_apply(replica *world, unsigned type, tac_codec *fields) {
    switch (type) {
    case TAC_SERVER_TICK: read_tick(world, fields); break;
    case TAC_SERVER_SYNC:
        world->is_synced = true;
        world->sync_count++;
        break;
    case TAC_SERVER_SPAWN: read_spawn(world, fields); break;
    case TAC_SERVER_LOOK:
    case TAC_SERVER_DATA:
    case TAC_SERVER_DESPAWN: read_change(world, type, fields); break;
    case TAC_SERVER_POSES:
        for (; fields->input.size > 0 && codec_is_sound(fields); world->pose_count++)
            read_change(world, type, fields);
        break;
    case TAC_SERVER_EVENT: read_event(world, fields); break;
    case TAC_SERVER_GEOMETRY: read_geometry(world, fields); break;
    case TAC_SERVER_FORGET: forget_geometry(world, fields); break;
    default: break;
    }
}

void replica_release(replica *world) {
    for (uint32_t i = 0; i < world->entities.count; i++) release_entity(&world->entities.items[i]);
    for (uint32_t i = 0; i < world->geometries.count; i++)
        TAC_RELEASE(TAC_HEAP, world->geometries.items[i].bytes);
    TAC_RELEASE(TAC_HEAP, world->entities);
    TAC_RELEASE(TAC_HEAP, world->geometries);
    TAC_RELEASE(TAC_HEAP, world->events);
    tac_map_release(&world->by_handle);
    tac_map_release(&world->contacts);
    *world = (replica){0};
}

const seen_entity *replica_find(const replica *world, tac_id id) {
    for (uint32_t i = 0; i < world->entities.count; i++) {
        if (tac_id_equal(world->entities.items[i].id, id)) return &world->entities.items[i];
    }
    return NULL;
}

const seen_entity *replica_find_named(const replica *world, const char *name) {
    for (uint32_t i = 0; i < world->entities.count; i++) {
        if (strcmp((const char *)world->entities.items[i].name.items, name) == 0)
            return &world->entities.items[i];
    }
    return NULL;
}

const seen_geometry *replica_find_geometry(const replica *world, uint64_t number) {
    for (uint32_t i = 0; i < world->geometries.count; i++) {
        if (world->geometries.items[i].number == number) return &world->geometries.items[i];
    }
    return NULL;
}

bool replica_in_contact(const replica *world, const seen_entity *a, const seen_entity *b) {
    return a && b &&
           tac_map_find(&world->contacts, tac_id_less(a->id, b->id) ? key_of(a, b) : key_of(b, a)) !=
               TAC_NONE;
}
