/* Keeps the drives in a dense list. A despawn needs no word here: the next write finds the entity dead,
 * whether it went by itself, with its parent or out of bounds. */
#include "scene/playing/drives.h"

#include "core/newcomers.h"
#include "support/error.h"

/* There must be room. */
static void put(tac_drives *drives, tac_cast *cast, tac_driven driven) {
    tac_role *role = &cast->roles.items[driven.role];
    if (role->drive == TAC_NONE) role->drive = drives->count++;
    drives->items[role->drive] = driven;
}

tac_status tac_drives_set(tac_drives *drives, tac_cast *cast, uint32_t role, const tac_entity *entity,
                          tac_drive drive) {
    if (!TAC_RESERVE_ONE(TAC_HEAP, *drives)) return TAC_ERR_MEMORY;
    put(drives, cast, (tac_driven){entity, drive, role, tac_entity_incarnation(entity), false});
    return TAC_OK;
}

void tac_drives_replace(tac_drives *drives, tac_cast *cast, const tac_drives *restored) {
    for (uint32_t i = 0; i < drives->count; i++) cast->roles.items[drives->items[i].role].drive = TAC_NONE;
    drives->count = 0;
    for (uint32_t i = 0; i < restored->count; i++) put(drives, cast, restored->items[i]);
}

static void find_again(tac_driven *driven, const tac_cast *cast, const tac_world *world) {
    const tac_entity *entity = tac_entity_find(world, cast_id(cast, driven->role));
    if (driven->incarnation == 0 || tac_entity_incarnation(entity) == driven->incarnation)
        driven->entity = entity;
}

static void forget(tac_drives *drives, tac_cast *cast, uint32_t index) {
    tac_driven last = drives->items[--drives->count];
    cast->roles.items[last.role].drive = index;
    cast->roles.items[drives->items[index].role].drive = TAC_NONE;
    drives->items[index] = last;
}

static tac_vec3 driven_velocity(const tac_drive *drive, tac_vec3 velocity) {
    if (drive->held[0]) velocity.x = drive->speed[0];
    if (drive->held[1]) velocity.y = drive->speed[1];
    if (drive->held[2]) velocity.z = drive->speed[2];
    return velocity;
}

static tac_status write_velocity(const tac_driven *driven, tac_world *world) {
    tac_vec3 velocity = driven_velocity(&driven->drive, tac_entity_velocity(driven->entity));
    tac_status status = tac_entity_write_velocity(world, driven->entity, velocity);
    return status == TAC_ERR_WRONG_KIND ? TAC_OK : status; /* a body that was made static waits */
}

static void recall(tac_drives *drives, const tac_cast *cast, const tac_entity *entity) {
    uint32_t role = tac_cast_find(cast, tac_entity_id(entity));
    if (role != TAC_NONE && cast->roles.items[role].drive != TAC_NONE)
        drives->items[cast->roles.items[role].drive].is_away = false;
}

/* A region keeps the drives of entities that are gone, for they may only be elsewhere. */
static tac_status write_in_region(tac_drives *drives, tac_cast *cast, tac_world *world) {
    uint32_t cursor = 0;
    for (const tac_entity *entity; (entity = tac_world_next_newcomer(world, &cursor));)
        recall(drives, cast, entity);
    const tac_change *change;
    for (size_t i = 0; (change = tac_world_change(world, i)); i++) {
        if (change->what & TAC_CHANGE_SPAWNED) recall(drives, cast, change->entity);
    }
    for (uint32_t i = 0; i < drives->count; i++) {
        tac_driven *driven = &drives->items[i];
        if (driven->is_away) continue;
        if (!tac_entity_is_alive(driven->entity)) {
            driven->entity = NULL;
            find_again(driven, cast, world);
        }
        driven->is_away = !driven->entity;
        if (driven->entity && !tac_entity_is_proxy(driven->entity) && drive_is_set(&driven->drive))
            TAC_TRY(write_velocity(driven, world));
    }
    return TAC_OK;
}

tac_status tac_drives_write(tac_drives *drives, tac_cast *cast, tac_world *world) {
    if (tac_world_is_shared(world)) return drives->count > 0 ? write_in_region(drives, cast, world) : TAC_OK;
    for (uint32_t i = 0; i < drives->count;) {
        tac_driven *driven = &drives->items[i];
        if (!driven->entity) find_again(driven, cast, world);
        if (tac_entity_is_alive(driven->entity) && drive_is_set(&driven->drive)) {
            TAC_TRY(write_velocity(driven, world));
            i++;
        } else {
            forget(drives, cast, i);
        }
    }
    return TAC_OK;
}
