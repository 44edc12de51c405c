#include "scene/saving.h"

#include "support/error.h"
#include "support/hash.h"

enum {
    MAGIC = 0x314E4353, /* "SCN1": the digit is the version */
    ALIGNMENT = 16,
    HEADER_SIZE = 48,
    DRIVE_SIZE = 48
};

/* Both records are whole numbers, coded as they lie: they have no padding. */
typedef struct header {
    uint32_t magic, played_count, digest, drive_count;
    uint64_t tick, starts, stops, zero;
} header;

typedef struct saved_drive {
    tac_id id;
    uint32_t incarnation;
    uint32_t held[3];
    float speed[3];
    uint32_t zero;
} saved_drive;

_Static_assert(sizeof(header) == HEADER_SIZE && sizeof(saved_drive) == DRIVE_SIZE &&
                   HEADER_SIZE % ALIGNMENT == 0 && DRIVE_SIZE % ALIGNMENT == 0,
               "these are the sizes in a snapshot");

static uint32_t digest_after(const tac_scene *scene, uint32_t played_count) {
    return played_count ? scene->script.actions.items[played_count - 1].digest : (uint32_t)scene->digest;
}

void tac_scene_chain_digests(tac_scene *scene) {
    for (uint32_t i = 0; i < scene->script.actions.count; i++) {
        tac_action *action = &scene->script.actions.items[i];
        action->digest =
            (uint32_t)hash_word(hash_word(TAC_HASH_SEED, digest_after(scene, i)), action->digest);
    }
}

tac_status tac_scene_save(tac_scene *scene, tac_saver *saver) {
    header head = {MAGIC,
                   scene->next_action,
                   digest_after(scene, scene->next_action),
                   scene->drives.count,
                   tac_world_tick_count(scene->facts.world),
                   scene->facts.starts,
                   scene->facts.stops,
                   0};
    TAC_TRY(tac_saver_write(saver, &head, sizeof head));
    for (uint32_t i = 0; i < scene->drives.count; i++) {
        const tac_driven *driven = &scene->drives.items[i];
        const tac_drive *drive = &driven->drive;
        saved_drive saved = {.id = cast_id(&scene->cast, driven->role), .incarnation = driven->incarnation};
        for (int axis = 0; axis < 3; axis++) {
            saved.held[axis] = drive->held[axis];
            saved.speed[axis] = drive->speed[axis];
        }
        TAC_TRY(tac_saver_write(saver, &saved, sizeof saved));
    }
    return TAC_OK;
}

static tac_status check_header(const tac_scene *scene, const header *head, size_t size) {
    if (size < sizeof *head || head->magic != MAGIC)
        return tac_fail(TAC_ERR_ARGUMENT, "the snapshot was not taken of a scene");
    if (head->drive_count > (size - sizeof *head) / sizeof(saved_drive))
        return tac_fail(TAC_ERR_ARGUMENT, "the snapshot is corrupt: the scene's drives are cut short");
    uint32_t played = head->played_count, count = scene->script.actions.count;
    if (played <= count && head->digest == digest_after(scene, played) &&
        (played == count || scene->script.actions.items[played].tick > head->tick))
        return TAC_OK;
    return tac_fail(
        TAC_ERR_ARGUMENT,
        "the snapshot is of another scene: the world, the entities or the actions up to tick %llu differ",
        (unsigned long long)head->tick);
}

/* After a rollback most drives are where they were. A role that no action names needs no name, and one that
 * is left over does no harm. */
static uint32_t role_of(tac_scene *scene, uint32_t index, tac_id id) {
    uint32_t role = index < scene->drives.count ? scene->drives.items[index].role : TAC_NONE;
    return role != TAC_NONE && tac_id_equal(cast_id(&scene->cast, role), id)
               ? role
               : tac_cast_add(&scene->cast, id, "");
}

static tac_status read_drives(tac_scene *scene, const saved_drive *saved, uint32_t count) {
    tac_drives *read = &scene->loaded_drives;
    read->count = 0;
    if (!TAC_RESERVE(TAC_HEAP, *read, count) || !TAC_RESERVE(TAC_HEAP, scene->drives, count))
        return TAC_ERR_MEMORY;
    for (; count > 0; count--, saved++) {
        tac_driven driven = {.role = role_of(scene, read->count, saved->id),
                             .incarnation = saved->incarnation};
        if (driven.role == TAC_NONE) return TAC_ERR_MEMORY;
        for (int axis = 0; axis < 3; axis++) {
            if (!tac_check_range(saved->speed[axis], -TAC_MAX_SPEED, TAC_MAX_SPEED,
                                 "the snapshot is corrupt: drive"))
                return TAC_ERR_ARGUMENT;
            driven.drive.held[axis] = saved->held[axis] != 0;
            driven.drive.speed[axis] = saved->speed[axis];
        }
        *TAC_PUSH(*read) = driven;
    }
    return TAC_OK;
}

tac_status tac_scene_restore(tac_scene *scene, const void *data, size_t size,
                             tac_status (*load_guest)(tac_scene *scene, const void *data, size_t size)) {
    const header *head = data;
    TAC_TRY(check_header(scene, head, size));
    const saved_drive *saved = (const saved_drive *)(head + 1);
    TAC_TRY(read_drives(scene, saved, head->drive_count));
    TAC_TRY(load_guest(scene, saved + head->drive_count,
                       size - sizeof *head - head->drive_count * sizeof *saved));

    scene->next_action = head->played_count;
    scene->facts.starts = head->starts;
    scene->facts.stops = head->stops;
    tac_reports_clear(&scene->reports);
    tac_drives_replace(&scene->drives, &scene->cast, &scene->loaded_drives);
    return TAC_OK;
}
