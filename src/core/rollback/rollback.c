/* A ring of saves over one set of mirrors. The mirrors' tables describe the newest save, and each save has
 * the revisions that lead back to the one before it. All memory is got, and the game asked, before anything
 * changes.
 */
#include "core/rollback/rollback.h"

#include <inttypes.h>
#include <tactus/limits.h>

#include "core/rollback/mirror.h"
#include "core/snapshot/hooks.h"

typedef struct save {
    uint64_t tick;
    tac_indices counts;      /* of items, by mirror */
    tac_revisions revisions; /* none in the oldest */
    tac_buffer game;
} save;

struct tac_rollback {
    tac_world *world;
    tac_game game;
    TAC_ARRAY(tac_mirror) mirrors; /* made by the first save */
    uint32_t depth, oldest, count;
    save saves[]; /* one more than the depth, in which the next is prepared */
};

static size_t size_for(uint32_t depth) {
    return sizeof(tac_rollback) + ((size_t)depth + 1) * sizeof(save);
}

static const tac_allocator *allocator_of(const tac_rollback *rollback) {
    return &rollback->world->store.allocator;
}

static uint32_t place_of(const tac_rollback *rollback, size_t index) {
    return (uint32_t)((rollback->oldest + index) % (rollback->depth + 1));
}

static save *save_at(tac_rollback *rollback, uint32_t index) {
    return &rollback->saves[place_of(rollback, index)];
}

tac_status tac_rollback_create(tac_world *world, const tac_game *game, uint32_t depth,
                               tac_rollback **rollback) {
    if (!tac_check_given(rollback, "rollback")) return TAC_ERR_ARGUMENT;
    *rollback = NULL;
    tac_game taken;
    TAC_TRY(tac_check_saving(world, game, &taken));
    if (!tac_check_range(depth, 1, TAC_MAX_ROLLBACK_DEPTH, "depth")) return TAC_ERR_ARGUMENT;
    if (world->rollback) return tac_fail(TAC_ERR_ARGUMENT, "world: has a rollback already");
    tac_rollback *made = tac_allocate(&world->store.allocator, size_for(depth));
    if (!made) return TAC_ERR_MEMORY;
    *made = (tac_rollback){.world = world, .game = taken, .depth = depth};
    *rollback = world->rollback = made;
    return TAC_OK;
}

/* Backwards, so that the next save takes the blocks in the order in which they lie. */
static void free_replaced(tac_rollback *rollback, save *from) {
    while (from->revisions.count > 0) {
        tac_revision revision = from->revisions.items[--from->revisions.count];
        tac_mirror_free_block(&rollback->mirrors.items[revision.mirror], allocator_of(rollback),
                              revision.block);
    }
}

void tac_rollback_forget(tac_rollback *rollback) {
    if (!rollback) return;
    for (uint32_t i = 0; i < rollback->count; i++) free_replaced(rollback, save_at(rollback, i));
    for (uint32_t i = 0; i < rollback->mirrors.count; i++)
        tac_mirror_release(&rollback->mirrors.items[i], allocator_of(rollback));
    rollback->mirrors.count = rollback->count = 0;
}

tac_status tac_rollback_destroy(tac_rollback *rollback) {
    if (!rollback) return TAC_OK;
    tac_world *world = rollback->world;
    if (world->ticking || world->sealed)
        return tac_fail(TAC_ERR_BUSY, "a hook cannot destroy its world's rollback");
    const tac_allocator *allocator = allocator_of(rollback);
    tac_rollback_forget(rollback);
    for (uint32_t i = 0; i <= rollback->depth; i++) {
        TAC_RELEASE(allocator, rollback->saves[i].counts);
        TAC_RELEASE(allocator, rollback->saves[i].revisions);
        TAC_RELEASE(allocator, rollback->saves[i].game);
    }
    TAC_RELEASE(allocator, rollback->mirrors);
    tac_release(allocator, rollback, size_for(rollback->depth));
    world->rollback = NULL;
    return TAC_OK;
}

size_t tac_rollback_count(const tac_rollback *rollback) {
    return rollback ? rollback->count : 0;
}

uint64_t tac_rollback_tick(const tac_rollback *rollback, size_t index) {
    return index < tac_rollback_count(rollback) ? rollback->saves[place_of(rollback, index)].tick : 0;
}

static void list_world(tac_world *world, tac_inventory *inventory) {
    tac_store_list(&world->store, inventory);
    TAC_LIST_VALUE(inventory, world->ids_made);
    TAC_LIST_VALUE(inventory, world->tick_count);
    TAC_LIST_VALUE(inventory, world->reported);
    TAC_LIST_VALUE(inventory, world->report);
    TAC_LIST_ARRAY(inventory, world->outbox);
    TAC_LIST_ARRAY(inventory, world->players.ids);
    TAC_LIST_ARRAY(inventory, world->players.queued);
    TAC_LIST_ARRAY(inventory, world->players.notices);
    TAC_LIST_ARRAY(inventory, world->players.last_notices);
    if (world->simulation.self) world->simulation.rollback->list(world->simulation.self, inventory);
}

static bool make_mirrors(tac_rollback *rollback) {
    tac_inventory inventory = {.count = 0};
    list_world(rollback->world, &inventory);
    if (!TAC_RESERVE(allocator_of(rollback), rollback->mirrors, inventory.count)) return false;
    for (uint32_t i = 0; i < inventory.count; i++)
        *TAC_PUSH(rollback->mirrors) = tac_mirror_of(inventory.holdings[i]);
    return true;
}

/* Marks every chunk in which the world may differ from the last of the saves that are to be kept. */
static bool mark_differences(tac_rollback *rollback, uint32_t kept) {
    tac_world *world = rollback->world;
    if (rollback->mirrors.count == 0 && !make_mirrors(rollback)) return false;
    if (world->simulation.self && !world->simulation.rollback->prepare(world->simulation.self)) return false;
    tac_store_mark_changed(&world->store);
    for (uint32_t i = 0; i < rollback->mirrors.count; i++) {
        if (!tac_mirror_complete_marks(&rollback->mirrors.items[i], allocator_of(rollback))) return false;
    }
    for (uint32_t index = kept; index < rollback->count; index++) {
        const tac_revisions *revisions = &save_at(rollback, index)->revisions;
        for (uint32_t i = 0; i < revisions->count; i++)
            tac_mirror_mark(&rollback->mirrors.items[revisions->items[i].mirror], revisions->items[i].chunk);
    }
    return true;
}

static void drop_later_saves(tac_rollback *rollback, uint32_t kept) {
    while (rollback->count > kept) {
        tac_revisions *revisions = &save_at(rollback, --rollback->count)->revisions;
        while (revisions->count > 0) {
            tac_revision revision = revisions->items[--revisions->count];
            tac_mirror_revert(&rollback->mirrors.items[revision.mirror], allocator_of(rollback), revision);
        }
    }
}

/* The world is now the same as the newest save. */
static void start_afresh(tac_rollback *rollback) {
    const tac_simulation *simulation = &rollback->world->simulation;
    for (uint32_t i = 0; i < rollback->mirrors.count; i++)
        tac_mirror_clear_marks(&rollback->mirrors.items[i]);
    if (simulation->self) simulation->rollback->resume(simulation->self);
}

static tac_status check_between_ticks(const tac_rollback *rollback) {
    if (!tac_check_given(rollback, "rollback")) return TAC_ERR_ARGUMENT;
    tac_game none;
    TAC_TRY(tac_check_saving(rollback->world, NULL, &none));
    return tac_world_check_open(rollback->world);
}

static bool reserve_save(tac_rollback *rollback, save *next) {
    const tac_allocator *allocator = allocator_of(rollback);
    size_t total = 0;
    for (uint32_t i = 0; i < rollback->mirrors.count; i++) {
        if (!tac_mirror_reserve_save(&rollback->mirrors.items[i], allocator, &total)) return false;
    }
    return TAC_RESERVE(allocator, next->revisions, total) &&
           TAC_RESERVE(allocator, next->counts, rollback->mirrors.count);
}

tac_status tac_rollback_save(tac_rollback *rollback) {
    TAC_TRY(check_between_ticks(rollback));
    uint64_t tick = rollback->world->tick_count;
    uint32_t kept = rollback->count;
    if (kept > 0 && save_at(rollback, kept - 1)->tick == tick) kept--;
    save *spare = save_at(rollback, rollback->count), *next = save_at(rollback, kept);
    spare->game.count = 0;
    TAC_TRY(tac_game_save(rollback->world, &rollback->game, &spare->game));
    if (!mark_differences(rollback, kept) || !reserve_save(rollback, next)) return TAC_ERR_MEMORY;

    drop_later_saves(rollback, kept);
    TAC_SWAP(tac_buffer, next->game, spare->game);
    next->tick = tick;
    next->counts.count = 0;
    for (uint32_t i = 0; i < rollback->mirrors.count; i++) {
        tac_mirror_save(&rollback->mirrors.items[i], i, &next->revisions);
        *TAC_PUSH(next->counts) = rollback->mirrors.items[i].count;
    }
    if (rollback->count == rollback->depth) {
        rollback->oldest = place_of(rollback, 1);
    } else {
        rollback->count++;
    }
    free_replaced(rollback, save_at(rollback, 0));
    start_afresh(rollback);
    return TAC_OK;
}

static tac_status refuse_tick(const tac_rollback *rollback, uint64_t tick) {
    if (rollback->count == 0) return tac_fail(TAC_ERR_ARGUMENT, "tick: the rollback has no saves");
    return tac_fail(TAC_ERR_ARGUMENT,
                    "tick: %" PRIu64 " is not among the saves, which are from %" PRIu64 " to %" PRIu64, tick,
                    tac_rollback_tick(rollback, 0), tac_rollback_tick(rollback, rollback->count - 1));
}

tac_status tac_rollback_restore(tac_rollback *rollback, uint64_t tick) {
    TAC_TRY(check_between_ticks(rollback));
    uint32_t kept = rollback->count;
    while (kept > 0 && save_at(rollback, kept - 1)->tick != tick) kept--;
    if (kept == 0) return refuse_tick(rollback, tick);
    const save *wanted = save_at(rollback, kept - 1);
    const tac_allocator *allocator = allocator_of(rollback);
    if (!mark_differences(rollback, kept)) return TAC_ERR_MEMORY;
    for (uint32_t i = 0; i < rollback->mirrors.count; i++) {
        if (!tac_mirror_reserve_restore(&rollback->mirrors.items[i], allocator, wanted->counts.items[i]))
            return TAC_ERR_MEMORY;
    }
    TAC_TRY(tac_game_load(rollback->world, &rollback->game, &wanted->game));

    drop_later_saves(rollback, kept);
    for (uint32_t i = 0; i < rollback->mirrors.count; i++)
        tac_mirror_restore(&rollback->mirrors.items[i], allocator, wanted->counts.items[i]);
    start_afresh(rollback);
    return TAC_OK;
}

tac_status tac_rollback_audit(tac_rollback *rollback) {
    if (!mark_differences(rollback, rollback->count)) return TAC_ERR_MEMORY;
    for (uint32_t i = 0; i < rollback->mirrors.count; i++) {
        tac_mirror *mirror = &rollback->mirrors.items[i];
        uint32_t item = tac_mirror_audit(mirror);
        if (item != TAC_NONE)
            return tac_fail(TAC_ERR_FAILED, "%s[%u] has changed without a mark", mirror->holding.name, item);
    }
    return TAC_OK;
}
