#include "physics/solver/tidy.h"

#include "physics/physics.h"
#include "support/sort.h"

/* Tidying costs about a fifth of a step. Fewer bodies than this fit in one cache anyway. */
enum { TICKS_BETWEEN = 64, LEAST_BODIES = 256 };

/* The bodies are halved this many times. Within a cell they keep their order, which follows that of their
 * records. */
enum { HALVINGS = 3, CELL_COUNT = 1 << HALVINGS };

typedef struct spot {
    float along; /* the axis on which its part is being halved */
    uint32_t index;
    tac_vec3 centre;
} spot;

/* In the solver's memory, which is free between steps. */
typedef struct workspace {
    uint32_t *keys;   /* by the items' old places */
    uint32_t *starts; /* by key */
    void *items;
} workspace;

static bool lay_out(tac_physics *physics, workspace *space) {
    size_t bodies = physics->awake.movers.count, pairs = physics->pairs.active.count;
    size_t manifolds = physics->manifolds.listed.count;
    size_t keys = aligned_to_blocks((bodies + pairs + manifolds) * sizeof(uint32_t));
    size_t starts = aligned_to_blocks(bodies * sizeof(uint32_t));
    size_t items = bodies * sizeof(spot) + pairs * sizeof(uint32_t) + manifolds * sizeof(tac_listed_manifold);
    if (!TAC_RESERVE(physics->allocator, physics->solver.shared.body_memory, keys + starts + items))
        return false;
    unsigned char *memory = physics->solver.shared.body_memory.items;
    *space = (workspace){(void *)memory, (void *)(memory + keys), memory + keys + starts};
    return true;
}

static void find_starts(const workspace *space, uint32_t count, uint32_t key_count) {
    memset(space->starts, 0, key_count * sizeof *space->starts);
    for (uint32_t i = 0; i < count; i++) space->starts[space->keys[i]]++;
    for (uint32_t key = 0, start = 0; key < key_count; key++) {
        uint32_t size = space->starts[key];
        space->starts[key] = start;
        start += size;
    }
}

/* A stable sort, by `keys`. */
TAC_ALWAYS_INLINE void sort_by_keys(const workspace *space, void *items, size_t item_size, uint32_t count,
                                    uint32_t key_count) {
    if (count == 0) return;
    find_starts(space, count, key_count);
    memcpy(space->items, items, count * item_size);
    for (uint32_t i = 0; i < count; i++)
        memcpy((char *)items + space->starts[space->keys[i]]++ * item_size,
               (char *)space->items + i * item_size, item_size);
}

/* The same for the movers and their travels, which are too large to keep a copy of. Each place is filled from
 * its source, and then that place from its own, around the cycle. */
static void sort_movers(const workspace *space, tac_mover *movers, tac_travel *travels, uint32_t count) {
    uint32_t *sources = space->items;
    find_starts(space, count, CELL_COUNT);
    for (uint32_t i = 0; i < count; i++) sources[space->starts[space->keys[i]]++] = i;
    for (uint32_t first = 0; first < count; first++) {
        if (sources[first] == first) continue;
        tac_mover first_mover = movers[first];
        tac_travel first_travel = travels[first];
        for (uint32_t at = first; sources[at] != at;) {
            uint32_t from = sources[at];
            movers[at] = from == first ? first_mover : movers[from];
            travels[at] = from == first ? first_travel : travels[from];
            sources[at] = at;
            at = from;
        }
    }
}

static bool is_before(const void *a, const void *b) {
    return ((const spot *)a)->along < ((const spot *)b)->along;
}

/* Across their longest extent. */
static void halve(spot *spots, uint32_t count, uint32_t first_count) {
    tac_box bounds = box_empty();
    for (uint32_t i = 0; i < count; i++)
        bounds = box_union(bounds, (tac_box){spots[i].centre, spots[i].centre});
    int axis = vec3_largest_axis(vec3_sub(bounds.max, bounds.min));
    for (uint32_t i = 0; i < count; i++) spots[i].along = vec3_component(spots[i].centre, axis);
    select_least((tac_sorting){spots, sizeof *spots, is_before}, count, first_count);
}

static void order_bodies(tac_awake *awake, const workspace *space) {
    tac_mover *movers = awake->movers.items + 1;
    uint32_t count = awake->movers.count - 1;
    spot *spots = space->items;
    for (uint32_t i = 0; i < count; i++)
        spots[i] = (spot){.index = i, .centre = vec3_midpoint(movers[i].fat.min, movers[i].fat.max)};
    for (uint32_t parts = 1; parts < CELL_COUNT; parts *= 2) {
        for (uint32_t part = 0; part < parts; part++) {
            uint32_t first = block_start(part, parts, count), end = block_start(part + 1, parts, count);
            halve(spots + first, end - first, block_start(2 * part + 1, 2 * parts, count) - first);
        }
    }
    for (uint32_t cell = 0, i = 0; cell < CELL_COUNT; cell++) {
        for (; i < block_start(cell + 1, CELL_COUNT, count); i++) space->keys[spots[i].index] = cell;
    }

    sort_movers(space, movers, awake->travels.items + 1, count);
    for (uint32_t i = 0; i < count; i++) awake->indices.items[movers[i].slot] = i + 1;
}

static void order_pairs(tac_physics *physics, const workspace *space) {
    tac_indices *active = &physics->pairs.active;
    for (uint32_t i = 0; i < active->count; i++) {
        const uint32_t *slots = pair_at(physics, active->items[i])->slots;
        space->keys[i] = awake_index(physics, slots[awake_index(physics, slots[0]) == 0]);
    }
    sort_by_keys(space, active->items, sizeof *active->items, active->count, physics->awake.movers.count);
    for (uint32_t i = 0; i < active->count; i++) pair_at(physics, active->items[i])->active = i;
}

static void order_manifolds(tac_physics *physics, const workspace *space) {
    tac_listed_manifold *listed = physics->manifolds.listed.items;
    uint32_t count = physics->manifolds.listed.count;
    for (uint32_t i = 0; i < count; i++) space->keys[i] = awake_index(physics, listed[i].slots[0]);
    sort_by_keys(space, listed, sizeof *listed, count, physics->awake.movers.count);
    for (uint32_t i = 0; i < count; i++) manifold_at(physics, listed[i].manifold)->listed = i;
}

bool tac_tidy_if_due(tac_physics *physics) {
    const tac_schedule *schedule = &physics->schedule;
    bool due = schedule->tick % TICKS_BETWEEN == 1 && schedule->steps_done == 0;
    if (!due || physics->awake.movers.count <= LEAST_BODIES) return true;
    workspace space;
    if (!lay_out(physics, &space)) return false;
    order_bodies(&physics->awake, &space);
    order_pairs(physics, &space);
    order_manifolds(physics, &space);
    return true;
}
