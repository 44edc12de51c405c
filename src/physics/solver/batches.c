/* It is a counting sort. With threads, each batch is also in order of the parts of the slice's bodies, so
 * that a thread's share of it is about the bodies that are in its cache. The order within a colour changes no
 * result. */
#include "physics/solver/batches.h"

#include <string.h>

#include "physics/physics.h"

enum { KIND_COUNT = (TAC_PATCH_POINTS + 1) * 4, BUCKET_COUNT = (TAC_COLOUR_COUNT + 1) * KIND_COUNT };

/* Each thread that sorts has its own counts, which one thread must then add up. */
enum { MOST_SORTERS = 4 };

enum { SORTING_COST = 4 }; /* nanoseconds for a manifold, roughly */

typedef struct sorting {
    const tac_workspace *space;
    uint32_t sorter_count;
    uint32_t part_count;
    uint64_t parts_per_body; /* times 2^32 */
    uint32_t *places;        /* by sorter, bucket and part: a count, and then the next lane */
    uint32_t *manifolds, *bodies_a, *bodies_b;
} sorting;

/* Manifolds with no colour come first, so that the coloured ones, and the ground last of all, have the last
 * word. They may share bodies, so they go through the scalar kernels, one at a time. */
static uint32_t bucket_of(const tac_listed_manifold *listed) {
    tac_contact_kind kind = listed->kind;
    uint32_t rank = listed->colour == TAC_NO_COLOUR ? 0 : listed->colour + 1U;
    return rank * KIND_COUNT + (kind.turns ? kind.points : 0U) * 4 + kind.two_bodies * 2U + kind.bounces;
}

static tac_contact_kind kind_of(uint32_t bucket) {
    uint8_t points = (uint8_t)(bucket % KIND_COUNT / 4);
    return (tac_contact_kind){points ? points : 1, points > 0, (bucket & 2) != 0, (bucket & 1) != 0};
}

static uint32_t *place_at(const sorting *order, uint32_t sorter, uint32_t bucket, uint32_t part) {
    return &order->places[((size_t)sorter * BUCKET_COUNT + bucket) * order->part_count + part];
}

/* Counts a sorter's manifolds, or with `fills` puts them into their lanes. */
TAC_ALWAYS_INLINE void go_through(sorting order, uint32_t sorter, bool fills) {
    const tac_physics *physics = order.space->physics;
    const uint32_t *indices = physics->awake.indices.items, *numbers = physics->solver.slices.numbers;
    const tac_listed_manifold *all = physics->manifolds.listed.items;
    const uint32_t *places = order.space->slice.items[TAC_SLICE_MANIFOLDS];
    uint32_t count = order.space->slice.counts[TAC_SLICE_MANIFOLDS];
    uint32_t end = block_start(sorter + 1, order.sorter_count, count);
    for (uint32_t i = block_start(sorter, order.sorter_count, count); i < end; i++) {
        tac_listed_manifold listed = all[places[i]];
        uint32_t body_a = numbers[indices[listed.slots[0]]];
        uint32_t part = listed.colour == TAC_NO_COLOUR ? 0 : (uint32_t)(body_a * order.parts_per_body >> 32);
        uint32_t lane = (*place_at(&order, sorter, bucket_of(&listed), part))++;
        if (!fills) continue;
        order.manifolds[lane] = listed.manifold;
        order.bodies_a[lane] = body_a;
        order.bodies_b[lane] = numbers[indices[listed.slots[1]]];
    }
}

static void count_manifolds(void *context, uint32_t sorter, uint32_t seat) {
    (void)seat;
    const sorting *order = context;
    memset(place_at(order, sorter, 0, 0), 0,
           (size_t)BUCKET_COUNT * order->part_count * sizeof *order->places);
    go_through(*order, sorter, false);
}

static void fill_lanes(void *context, uint32_t sorter, uint32_t seat) {
    (void)seat;
    go_through(*(const sorting *)context, sorter, true);
}

/* Turns a bucket's counts into where they start, from this lane on, and returns their sum. */
static uint32_t place_bucket(const sorting *order, uint32_t bucket, uint32_t first_lane) {
    uint32_t count = 0;
    for (uint32_t part = 0; part < order->part_count; part++) {
        for (uint32_t sorter = 0; sorter < order->sorter_count; sorter++) {
            uint32_t *place = place_at(order, sorter, bucket, part), size = *place;
            *place = first_lane + count;
            count += size;
        }
    }
    return count;
}

/* Where a thread's share starts: with its own bodies, unless that would leave it much more or less to do. */
static uint32_t fair_start(uint32_t own, uint32_t count, uint32_t part, uint32_t part_count) {
    uint32_t even = block_start(part, part_count, count), leeway = count / part_count / 4 + TAC_MAX_LANES;
    if (own > even + leeway) return even + leeway;
    return own + leeway < even ? even - leeway : own;
}

static size_t blocks_size(const tac_job *job) {
    return aligned_to_blocks(job->batch.count / job->kernels->lanes *
                             job->kernels->block_size(job->batch.kind));
}

/* Makes a job of each bucket that is not empty. */
static bool make_jobs(tac_workspace *space, const sorting *order, uint32_t *lane_count) {
    size_t block_bytes = 0;
    for (uint32_t bucket = 0; bucket < BUCKET_COUNT; bucket++) {
        uint32_t count = place_bucket(order, bucket, *lane_count);
        if (count == 0) continue;
        if (!TAC_RESERVE_ONE(space->allocator, space->jobs)) return false;
        tac_job *job = TAC_PUSH(space->jobs);
        job->kernels = bucket < KIND_COUNT ? &tac_kernels_scalar : space->physics->solver.kernels;
        job->filled = count;
        uint32_t lanes = job->kernels->lanes;
        job->batch = (tac_batch){.kind = kind_of(bucket), .count = (count + lanes - 1) / lanes * lanes};
        for (uint32_t part = 0; part < order->part_count; part++) {
            uint32_t own = *place_at(order, 0, bucket, part) - *lane_count;
            job->part_starts[part] = fair_start(own, count, part, order->part_count) / lanes * lanes;
        }
        tac_colour *colour =
            colours_add_job(&space->colours, bucket / KIND_COUNT, space->jobs.count - 1, job->batch.count);
        colour->bounces |= job->batch.kind.bounces;
        *lane_count += job->batch.count;
        block_bytes += blocks_size(job);
    }
    return TAC_RESERVE(space->allocator, space->lane_memory, 3 * (size_t)*lane_count) &&
           TAC_RESERVE(space->allocator, space->block_memory, block_bytes);
}

static void share_out_memory(tac_workspace *space, sorting *order, uint32_t lane_count) {
    order->manifolds = space->lane_memory.items;
    order->bodies_a = order->manifolds + lane_count;
    order->bodies_b = order->bodies_a + lane_count;
    unsigned char *blocks = space->block_memory.items;
    uint32_t first = 0;
    for (uint32_t i = 0; i < space->jobs.count; i++) {
        tac_job *job = &space->jobs.items[i];
        job->batch = (tac_batch){job->batch.kind,         job->batch.count,        order->manifolds + first,
                                 order->bodies_a + first, order->bodies_b + first, blocks};
        blocks += blocks_size(job);
        first += job->batch.count;
    }
}

static void fill_spare_lanes(const tac_workspace *space, const sorting *order) {
    for (uint32_t i = 0, first = 0; i < space->jobs.count; first += space->jobs.items[i++].batch.count) {
        const tac_job *job = &space->jobs.items[i];
        for (uint32_t lane = first + job->filled; lane < first + job->batch.count; lane++) {
            order->manifolds[lane] = order->manifolds[lane - 1];
            order->bodies_a[lane] = order->bodies_a[lane - 1];
            order->bodies_b[lane] = order->bodies_b[lane - 1];
        }
    }
}

bool tac_batches_form(tac_workspace *space) {
    uint32_t listed_count = space->slice.counts[TAC_SLICE_MANIFOLDS], lane_count = 0;
    space->jobs.count = space->colours.count = 0;
    if (listed_count == 0) return true;

    uint32_t block_count = workspace_block_count(space, (uint64_t)listed_count * SORTING_COST);
    sorting order = {.space = space,
                     .sorter_count = block_count < MOST_SORTERS ? block_count : MOST_SORTERS,
                     .part_count = space->part_count,
                     .parts_per_body = ((uint64_t)space->part_count << 32) / workspace_spare_body(space)};
    if (!TAC_RESERVE(space->allocator, space->places,
                     (size_t)order.sorter_count * BUCKET_COUNT * order.part_count))
        return false;
    order.places = space->places.items;

    tac_crew_run(space->crew, order.sorter_count, count_manifolds, &order);
    if (!make_jobs(space, &order, &lane_count)) return false;
    share_out_memory(space, &order, lane_count);
    tac_crew_run(space->crew, order.sorter_count, fill_lanes, &order);
    fill_spare_lanes(space, &order);
    return true;
}
