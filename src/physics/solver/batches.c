#include "physics/solver/batches.h"

#include <string.h>

#include "physics/physics.h"

enum { KIND_COUNT = (TAC_PATCH_POINTS + 1) * 4, BUCKET_COUNT = (TAC_COLOUR_COUNT + 1) * KIND_COUNT };

enum { MOST_PARTS = 8, LEAST_FOR_PARTS = 1024 /* manifolds */ };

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

static size_t blocks_size(const tac_job *job) {
    return aligned_to_blocks(job->batch.count / job->kernels->lanes *
                             job->kernels->block_size(job->batch.kind));
}

/* With threads, each batch is in order of the parts of the awake list, so that a thread's share of it is
 * about the bodies that are in its cache. The order within a colour changes no result. */
typedef struct sorting {
    uint32_t part_count;
    uint64_t parts_per_body;                    /* times 2^32 */
    uint32_t places[BUCKET_COUNT * MOST_PARTS]; /* by bucket and part: a count, and then the next lane */
} sorting;

static uint32_t *place_of(sorting *order, const tac_listed_manifold *listed, uint32_t body) {
    uint32_t part = listed->colour == TAC_NO_COLOUR ? 0 : (uint32_t)(body * order->parts_per_body >> 32);
    return &order->places[bucket_of(listed) * order->part_count + part];
}

/* Makes a job of each bucket that is not empty, and turns its counts into where they start among the lanes.
 */
static bool make_jobs(tac_physics *physics, sorting *order, uint32_t *lane_count) {
    tac_solver *solver = &physics->solver;
    size_t block_bytes = 0;
    for (uint32_t bucket = 0; bucket < BUCKET_COUNT; bucket++) {
        uint32_t *places = &order->places[(size_t)bucket * order->part_count], count = 0;
        for (uint32_t part = 0; part < order->part_count; part++) {
            uint32_t size = places[part];
            places[part] = *lane_count + count;
            count += size;
        }
        if (count == 0) continue;
        if (!TAC_RESERVE_ONE(physics->allocator, solver->jobs)) return false;
        tac_job *job = TAC_PUSH(solver->jobs);
        job->kernels = bucket < KIND_COUNT ? &tac_kernels_scalar : solver->kernels;
        uint32_t lanes = job->kernels->lanes;
        job->batch = (tac_batch){.kind = kind_of(bucket), .count = (count + lanes - 1) / lanes * lanes};
        colours_add_job(&solver->colours, bucket / KIND_COUNT, solver->jobs.count - 1, job->batch.count)
            ->bounces |= job->batch.kind.bounces;
        *lane_count += job->batch.count;
        block_bytes += blocks_size(job);
    }
    return TAC_RESERVE(physics->allocator, solver->lane_memory, 3 * (size_t)*lane_count) &&
           TAC_RESERVE(physics->allocator, solver->block_memory, block_bytes);
}

bool tac_batches_form(tac_physics *physics) {
    tac_solver *solver = &physics->solver;
    const tac_listed_manifold *listed = physics->manifolds.listed.items;
    uint32_t listed_count = physics->manifolds.listed.count, lane_count = 0;
    solver->jobs.count = solver->colours.count = 0;
    if (listed_count == 0) return true;

    sorting order;
    order.part_count = physics->crew.workers && listed_count >= LEAST_FOR_PARTS ? MOST_PARTS : 1;
    order.parts_per_body = ((uint64_t)order.part_count << 32) / physics->awake.movers.count;
    memset(order.places, 0, (size_t)BUCKET_COUNT * order.part_count * sizeof *order.places);
    for (uint32_t i = 0; i < listed_count; i++)
        ++*place_of(&order, &listed[i], awake_index(physics, listed[i].slots[0]));
    if (!make_jobs(physics, &order, &lane_count)) return false;

    uint32_t *manifolds = solver->lane_memory.items, *bodies_a = manifolds + lane_count;
    uint32_t *bodies_b = bodies_a + lane_count;
    unsigned char *blocks = solver->block_memory.items;
    uint32_t first = 0;
    for (uint32_t i = 0; i < solver->jobs.count; i++) {
        tac_job *job = &solver->jobs.items[i];
        job->batch = (tac_batch){job->batch.kind,  job->batch.count, manifolds + first,
                                 bodies_a + first, bodies_b + first, blocks};
        blocks += blocks_size(job);
        first += job->batch.count;
        for (uint32_t lane = first - job->kernels->lanes; lane < first; lane++) {
            manifolds[lane] = TAC_SPARE_MANIFOLD;
            bodies_a[lane] = bodies_b[lane] = physics->awake.movers.count;
        }
    }

    for (uint32_t i = 0; i < listed_count; i++) {
        uint32_t body_a = awake_index(physics, listed[i].slots[0]);
        uint32_t lane = (*place_of(&order, &listed[i], body_a))++;
        manifolds[lane] = listed[i].manifold;
        bodies_a[lane] = body_a;
        bodies_b[lane] = awake_index(physics, listed[i].slots[1]);
    }
    return true;
}
