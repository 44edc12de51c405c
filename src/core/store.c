#include "core/store.h"

#include <string.h>

#include "core/id_index.h"
#include "core/sharing.h"

/* Changed entities lie scattered, often in the cache of another processor. The game is about to want
 * them too, and here they can be fetched many at a time. */
enum { CHANGES_AHEAD = 24 };

static bool add_page(tac_store *store) {
    const tac_allocator *allocator = &store->allocator;
    size_t slots = ((size_t)store->pages.count + 1) * TAC_PAGE_SIZE;
    if (!TAC_RESERVE_ONE(allocator, store->pages) || !TAC_RESERVE(allocator, store->free_slots, slots) ||
        !TAC_RESERVE(allocator, store->graves, slots) || !TAC_RESERVE(allocator, store->changed, slots) ||
        !TAC_RESERVE(allocator, store->last_changes, slots)) {
        return false;
    }
    tac_entity *page = tac_allocate(allocator, TAC_PAGE_SIZE * sizeof *page);
    if (page) *TAC_PUSH(store->pages) = page;
    return page != NULL;
}

bool tac_store_reserve(tac_store *store, uint32_t more) {
    while (store->slot_count + more > store->pages.count * TAC_PAGE_SIZE + store->free_slots.count) {
        if (!add_page(store)) return false;
    }
    return tac_id_index_reserve(store, more);
}

static uint32_t take_slot(tac_store *store) {
    return store->free_slots.count ? store->free_slots.items[--store->free_slots.count] : store->slot_count++;
}

static bool copy_name(const tac_store *store, const char *name, tac_entity *entity) {
    if (!name) return true;
    size_t size = strlen(name) + 1;
    if (size <= TAC_SHORT_NAME_SIZE) {
        memcpy(entity->name.short_text, name, size);
        entity->naming = TAC_NAMING_SHORT;
        return true;
    }
    tac_name *made = tac_allocate(&store->allocator, sizeof *made + size);
    if (!made) return false;
    made->holders = 1;
    memcpy(made->text, name, size);
    entity->name.held = made;
    entity->naming = TAC_NAMING_LONG;
    return true;
}

static bool copy_data(const tac_store *store, const void *data, size_t size, tac_bytes **copy) {
    if (size == 0) return true;
    *copy = tac_allocate(&store->allocator, sizeof **copy + size);
    if (!*copy) return false;
    (*copy)->size = size;
    (*copy)->holders = 1;
    memcpy((*copy)->bytes, data, size);
    return true;
}

static void drop_name(const tac_allocator *allocator, const tac_entity *entity) {
    if (entity->naming != TAC_NAMING_LONG) return;
    tac_name *name = entity->name.held;
    if (--name->holders == 0) tac_release(allocator, name, sizeof *name + strlen(name->text) + 1);
}

static void drop_data(const tac_allocator *allocator, tac_bytes *data) {
    if (data && --data->holders == 0) tac_release(allocator, data, sizeof *data + data->size);
}

void tac_store_discard(const tac_store *store, tac_entity *entity) {
    drop_name(&store->allocator, entity);
    drop_data(&store->allocator, entity->data);
    entity->naming = TAC_NAMING_NONE;
    entity->data = NULL;
}

tac_entity *tac_store_next(const tac_store *store, const tac_entity *previous) {
    for (uint32_t slot = previous ? previous->slot + 1 : 0; slot < store->slot_count; slot++) {
        tac_entity *entity = store_entity(store, slot);
        if (entity_is_alive(entity) && entity->residence != TAC_RESIDENCE_FIXTURE) return entity;
    }
    return NULL;
}

/* Never 0, even when the count wraps around. */
static uint32_t next_incarnation(const tac_store *store) {
    uint32_t stride = store->shared ? TAC_INCARNATION_STRIDE : 1, next = store->spawn_count + stride;
    return next ? next : stride;
}

bool tac_store_prepare(const tac_store *store, const tac_entity_def *def, tac_entity *prepared) {
    *prepared = (tac_entity){.position = def->position,
                             .rotation = def->rotation,
                             .velocity = def->velocity,
                             .angular_velocity = def->angular_velocity,
                             .id = def->id,
                             .tag = def->tag,
                             .incarnation = next_incarnation(store),
                             .residence = def->scenery ? TAC_RESIDENCE_SCENERY : TAC_RESIDENCE_LOCAL};
    if (copy_name(store, def->name, prepared) &&
        copy_data(store, def->data, def->data_size, &prepared->data)) {
        return true;
    }
    tac_store_discard(store, prepared);
    return false;
}

static tac_entity *move_in(tac_store *store, tac_entity *prepared) {
    prepared->slot = take_slot(store);
    tac_entity *entity = store_entity(store, prepared->slot);
    *entity = *prepared;
    prepared->naming = TAC_NAMING_NONE;
    prepared->data = NULL;
    marks_note(&store->marks, entity->slot);
    if (entity->naming == TAC_NAMING_LONG) entity->name.held->slot = entity->slot;
    if (entity_is_alive(entity) && entity->residence != TAC_RESIDENCE_FIXTURE) {
        store->alive_count++;
        tac_id_index_add(store, entity);
    }
    return entity;
}

void tac_store_append(tac_store *store, tac_entity *prepared) {
    assert(store->free_slots.count == 0);
    move_in(store, prepared);
}

static tac_entity *insert(tac_store *store, tac_entity *prepared) {
    tac_entity *entity = move_in(store, prepared);
    store_mark(store, entity, TAC_CHANGE_SPAWNED);
    return entity;
}

tac_entity *tac_store_add(tac_store *store, const tac_entity_def *def) {
    tac_entity prepared;
    if (!tac_store_reserve(store, 1) || !tac_store_prepare(store, def, &prepared)) return NULL;
    store->spawn_count = prepared.incarnation;
    return insert(store, &prepared);
}

tac_entity *tac_store_admit(tac_store *store, tac_entity *prepared) {
    /* A later life of its id must not get the same number. */
    if (!store->shared && prepared->incarnation > store->spawn_count)
        store->spawn_count = prepared->incarnation;
    tac_entity *entity = tac_store_find(store, prepared->id);
    if (!entity) return insert(store, prepared);

    tac_entity old = *entity;
    *entity = *prepared;
    entity->slot = old.slot;
    entity->changes = old.changes;
    entity->naming = old.naming;
    entity->name = old.name; /* events may point at it */
    prepared->data = old.data;
    store_mark(store, entity, TAC_CHANGE_MOTION | TAC_CHANGE_TAG | TAC_CHANGE_DATA);
    return entity;
}

tac_entity *tac_store_add_fixture(tac_store *store, tac_position position) {
    return move_in(store,
                   &(tac_entity){.position = position, .rotation.w = 1, .residence = TAC_RESIDENCE_FIXTURE});
}

void tac_store_remove(tac_store *store, tac_entity *entity) {
    tac_id_index_remove(store, entity);
    entity->residence = TAC_RESIDENCE_NONE;
    store->alive_count--;
    *TAC_PUSH(store->graves) = entity->slot;
    store_mark(store, entity, TAC_CHANGE_DESPAWNED);
}

bool tac_store_set_data(tac_store *store, tac_entity *entity, const void *data, size_t size) {
    tac_bytes *copy = NULL;
    if (!copy_data(store, data, size, &copy)) return false;
    drop_data(&store->allocator, entity->data);
    entity->data = copy;
    store_mark(store, entity, TAC_CHANGE_DATA);
    return true;
}

void tac_store_mark_changed(const tac_store *store) {
    if (store->marks.count == 0) return;
    for (uint32_t i = 0; i < store->changed.count; i++) marks_note(&store->marks, store->changed.items[i]);
}

static void publish_changes(tac_store *store) {
    tac_store_mark_changed(store);
    store->last_changes.count = 0;
    for (uint32_t i = 0; i < store->changed.count; i++) {
        if (i + CHANGES_AHEAD < store->changed.count) {
            const tac_entity *later = store_entity(store, store->changed.items[i + CHANGES_AHEAD]);
            __builtin_prefetch(&later->changes, 1);
            __builtin_prefetch(&later->velocity.x, 1);
            __builtin_prefetch(&later->velocity.z, 1);
        }
        tac_entity *entity = store_entity(store, store->changed.items[i]);
        *TAC_PUSH(store->last_changes) = (tac_change){.entity = entity, .what = entity->changes};
        entity->changes = 0;
    }
    store->changed.count = 0;
}

static void free_oldest_graves(tac_store *store) {
    tac_indices *graves = &store->graves;
    uint32_t freed = store->grave_counts[0];
    for (uint32_t i = 0; i < freed; i++) {
        tac_store_discard(store, store_entity(store, graves->items[i]));
        marks_note(&store->marks, graves->items[i]);
        *TAC_PUSH(store->free_slots) = graves->items[i];
    }
    graves->count -= freed;
    if (freed) memmove(graves->items, graves->items + freed, graves->count * sizeof *graves->items);

    uint32_t newest = graves->count;
    for (int age = 1; age < TAC_GRAVE_TICKS; age++) {
        store->grave_counts[age - 1] = store->grave_counts[age];
        newest -= store->grave_counts[age];
    }
    store->grave_counts[TAC_GRAVE_TICKS - 1] = newest;
}

void tac_store_finish_tick(tac_store *store) {
    publish_changes(store);
    free_oldest_graves(store);
}

static void hold_entities(const void *items, uint32_t count) {
    for (const tac_entity *entity = items; count > 0; count--, entity++) {
        if (entity->naming == TAC_NAMING_LONG) entity->name.held->holders++;
        if (entity->data) entity->data->holders++;
    }
}

static void drop_entities(const tac_allocator *allocator, const void *items, uint32_t count) {
    for (const tac_entity *entity = items; count > 0; count--, entity++) {
        drop_name(allocator, entity);
        drop_data(allocator, entity->data);
    }
}

void tac_store_list(tac_store *store, tac_inventory *inventory) {
    static const tac_custody names_and_data = {.hold = hold_entities, .drop = drop_entities};
    inventory_add(inventory, (tac_holding){TAC_HOLDING_ENTITIES, store, sizeof(tac_entity), &store->marks,
                                           &names_and_data, "entities"});
    tac_id_index_list(store, inventory);
    TAC_LIST_VALUE(inventory, store->alive_count);
    TAC_LIST_VALUE(inventory, store->spawn_count);
    TAC_LIST_VALUE(inventory, store->grave_counts);
    TAC_LIST_ARRAY(inventory, store->free_slots);
    TAC_LIST_ARRAY(inventory, store->graves);
    TAC_LIST_ARRAY(inventory, store->changed);
    TAC_LIST_ARRAY(inventory, store->last_changes);
}

void tac_store_release(tac_store *store) {
    const tac_allocator *allocator = &store->allocator;
    for (uint32_t slot = 0; slot < store->slot_count; slot++) {
        tac_store_discard(store, store_entity(store, slot));
    }
    for (uint32_t page = 0; page < store->pages.count; page++) {
        tac_release(allocator, store->pages.items[page], TAC_PAGE_SIZE * sizeof(tac_entity));
    }
    tac_id_index_release(store);
    TAC_RELEASE(allocator, store->pages);
    TAC_RELEASE(allocator, store->free_slots);
    TAC_RELEASE(allocator, store->graves);
    TAC_RELEASE(allocator, store->changed);
    TAC_RELEASE(allocator, store->last_changes);
}
