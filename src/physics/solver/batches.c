#include "physics/solver/batches.h"

#include "physics/physics.h"

enum { KIND_COUNT = (TAC_PATCH_POINTS + 1) * 4, BUCKET_COUNT = (TAC_COLOUR_COUNT + 1) * KIND_COUNT };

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

/* Makes a job of each bucket that is not empty, and turns its count into where it starts among the lanes. */
static bool make_jobs(tac_physics *physics, uint32_t buckets[BUCKET_COUNT], uint32_t *lane_count) {
    tac_solver *solver = &physics->solver;
    size_t block_bytes = 0;
    for (uint32_t bucket = 0; bucket < BUCKET_COUNT; bucket++) {
        if (buckets[bucket] == 0) continue;
        if (!TAC_RESERVE_ONE(physics->allocator, solver->jobs)) return false;
        tac_job *job = TAC_PUSH(solver->jobs);
        job->kernels = bucket < KIND_COUNT ? &tac_kernels_scalar : solver->kernels;
        uint32_t lanes = job->kernels->lanes;
        job->batch =
            (tac_batch){.kind = kind_of(bucket), .count = (buckets[bucket] + lanes - 1) / lanes * lanes};
        colours_add_job(&solver->colours, bucket / KIND_COUNT, solver->jobs.count - 1, job->batch.count)
            ->bounces |= job->batch.kind.bounces;
        buckets[bucket] = *lane_count;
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

    uint32_t buckets[BUCKET_COUNT] = {0};
    for (uint32_t i = 0; i < listed_count; i++) buckets[bucket_of(&listed[i])]++;
    if (!make_jobs(physics, buckets, &lane_count)) return false;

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
        uint32_t lane = buckets[bucket_of(&listed[i])]++;
        manifolds[lane] = listed[i].manifold;
        bodies_a[lane] = awake_index(physics, listed[i].slots[0]);
        bodies_b[lane] = awake_index(physics, listed[i].slots[1]);
    }
    return true;
}
