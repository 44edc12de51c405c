/* Joints are coloured anew in each step, in the order of the active list. That costs little beside reading
 * their poses, and leaves nothing to repair when a body changes its kind or is culled. */
#include "physics/joints/batches.h"

#include <string.h>

#include "physics/joints/graph.h"
#include "physics/joints/state.h"

/* Rank 0 is for joints that found no colour. They may share bodies, so they go through the scalar kernels. */
enum { BUCKET_COUNT = (TAC_COLOUR_COUNT + 1) * TAC_JOINT_KIND_COUNT };

/* A lane has a joint, two bodies to read and two to write. */
enum { INDICES_PER_LANE = 5 };

static tac_joint_kind kind_of(const tac_joint *joint) {
    const tac_joint_spec *spec = &joint->spec;
    switch (spec->type) {
    case TAC_JOINT_HINGE: return TAC_KIND_HINGE;
    case TAC_JOINT_SLIDER: return TAC_KIND_SLIDER;
    case TAC_JOINT_BALL:
        return spec->limited || spec->swing_limit < TAC_NO_JOINT_LIMIT ? TAC_KIND_SOCKET : TAC_KIND_POINT;
    /* With no length it would have no direction. */
    case TAC_JOINT_DISTANCE: return joint->stance.high > 0 ? TAC_KIND_DISTANCE : TAC_KIND_POINT;
    default: return TAC_KIND_WELD;
    }
}

/* Returns where the pivot is. What stands still is taken to turn about the anchor: the origin of a level may
 * be so far away that a float could not hold the arm well. */
static tac_position take_side(const tac_physics *physics, tac_joint *joint, int side, tac_vec3 *arm) {
    uint32_t slot = joint->slots[side];
    const tac_entity *entity = entity_at(physics, slot);
    tac_vec3 anchor = joint->spec.anchors[side];
    tac_vec3 pivot = awake_index(physics, slot) ? body_pivot(body_at(physics, slot)) : anchor;
    joint->stance.rotations[side] = entity->rotation;
    *arm = vec3_sub(anchor, pivot);
    return vec3_is_zero(pivot) ? entity->position
                               : position_add(entity->position, quat_rotate(entity->rotation, pivot));
}

static void take_stance(const tac_physics *physics, tac_joint *joint) {
    tac_joint_stance *stance = &joint->stance;
    tac_position pivot_a = take_side(physics, joint, 0, &stance->arm_a);
    tac_position pivot_b = take_side(physics, joint, 1, &stance->arm_b);
    tac_joint_limits range = joint_range(&joint->spec);
    stance->offset = position_offset(pivot_b, pivot_a);
    stance->low = range.low;
    stance->high = range.high;
    stance->angle_nearby = joint_angle_nearby(&joint->spec);
}

/* Takes the lowest colour that is free on the bodies that the joint pushes. */
static tac_joint_entry enter(tac_workspace *space, const tac_joint *joint) {
    const tac_physics *physics = space->physics;
    tac_joined_body *joined = space->joined_bodies.items;
    uint32_t spare = workspace_spare_body(space);
    tac_joint_entry entry;
    for (int side = 0; side < 2; side++) {
        uint32_t index = physics->solver.slices.numbers[awake_index(physics, joint->slots[side])];
        entry.bodies[side] = index;
        entry.targets[side] = index && body_is_dynamic(body_at(physics, joint->slots[side])) ? index : spare;
    }
    joined[spare].colours = 0;
    uint32_t free_colours = ~(joined[entry.targets[0]].colours | joined[entry.targets[1]].colours), rank = 0;
    if (free_colours != 0) {
        uint32_t colour = (uint32_t)__builtin_ctz(free_colours);
        for (int side = 0; side < 2; side++) joined[entry.targets[side]].colours |= 1U << colour;
        rank = colour + 1;
    }
    entry.bucket = rank * TAC_JOINT_KIND_COUNT + kind_of(joint);
    return entry;
}

static void note_tautness(tac_workspace *space, const tac_joint *joint, const uint32_t targets[2]) {
    const tac_joint_stance *stance = &joint->stance;
    float pull = vec3_length(joint->impulses.step_linear), twist = vec3_length(joint->impulses.step_angular);
    float arms[2] = {vec3_length(stance->arm_a), vec3_length(stance->arm_b)};
    /* A rail is pushed where the other body is. */
    if (joint->spec.type == TAC_JOINT_SLIDER) arms[0] = vec3_length(stance->offset) + arms[1];
    for (int side = 0; side < 2; side++) {
        tac_joined_body *joined = &space->joined_bodies.items[targets[side]];
        joined->tautness += pull * arms[side] + twist;
        joined->longest_arm = float_max(joined->longest_arm, arms[side]);
    }
}

static uint32_t joint_of_slice(const tac_workspace *space, uint32_t place) {
    return space->physics->joints.active.items[space->slice.items[TAC_SLICE_JOINTS][place]];
}

static bool count_buckets(tac_workspace *space, uint32_t buckets[BUCKET_COUNT]) {
    uint32_t count = space->slice.counts[TAC_SLICE_JOINTS];
    size_t bodies = (size_t)workspace_spare_body(space) + 1;
    if (!TAC_RESERVE(space->allocator, space->joined_bodies, bodies) ||
        !TAC_RESERVE(space->allocator, space->joint_entries, count)) {
        return false;
    }
    memset(space->joined_bodies.items, 0, bodies * sizeof *space->joined_bodies.items);
    for (uint32_t i = 0; i < count; i++) {
        tac_joint *joint = joint_at(space->physics, joint_of_slice(space, i));
        take_stance(space->physics, joint);
        space->joint_entries.items[i] = enter(space, joint);
        buckets[space->joint_entries.items[i].bucket]++;
        note_tautness(space, joint, space->joint_entries.items[i].targets);
    }
    return true;
}

static size_t bytes_of(const tac_joint_job *job) {
    return aligned_to_blocks(job->batch.count / job->kernels->lanes * job->kernels->joint_block_size);
}

/* Makes a job of each bucket that is not empty, and turns its count into the number of that job. */
static bool make_jobs(tac_workspace *space, uint32_t buckets[BUCKET_COUNT]) {
    size_t lane_count = 0, bytes = 0;
    for (uint32_t bucket = 0; bucket < BUCKET_COUNT; bucket++) {
        if (buckets[bucket] == 0) continue;
        if (!TAC_RESERVE_ONE(space->allocator, space->joint_jobs)) return false;
        const tac_kernels *kernels =
            bucket < TAC_JOINT_KIND_COUNT ? &tac_kernels_scalar : space->physics->solver.kernels;
        uint32_t count = (buckets[bucket] + kernels->lanes - 1) / kernels->lanes * kernels->lanes;
        buckets[bucket] = space->joint_jobs.count;
        tac_joint_job *job = TAC_PUSH(space->joint_jobs);
        *job = (tac_joint_job){{.kind = bucket % TAC_JOINT_KIND_COUNT, .count = count},
                               kernels,
                               0,
                               workspace_body_count(space) + space->joint_spares};
        colours_add_job(&space->joint_colours, bucket / TAC_JOINT_KIND_COUNT, buckets[bucket], count);
        space->joint_spares += count / kernels->lanes;
        lane_count += count;
        bytes += bytes_of(job);
    }
    return TAC_RESERVE(space->allocator, space->joint_lane_memory, INDICES_PER_LANE * lane_count) &&
           TAC_RESERVE(space->allocator, space->joint_block_memory, bytes);
}

static void share_out_memory(tac_workspace *space) {
    uint32_t *indices = space->joint_lane_memory.items;
    unsigned char *blocks = space->joint_block_memory.items;
    for (uint32_t i = 0; i < space->joint_jobs.count; i++) {
        tac_joint_job *job = &space->joint_jobs.items[i];
        tac_joint_batch *batch = &job->batch;
        uint32_t **arrays[INDICES_PER_LANE] = {&batch->joints, &batch->bodies[0], &batch->bodies[1],
                                               &batch->targets[0], &batch->targets[1]};
        for (int array = 0; array < INDICES_PER_LANE; array++, indices += batch->count)
            *arrays[array] = indices;
        batch->blocks = blocks;
        blocks += bytes_of(job);
    }
}

/* Sets of lanes may run at once, so each has its own spare body in place of `spare`. */
static void fill_lane(tac_joint_job *job, uint32_t joint, const tac_joint_entry *entry, uint32_t spare) {
    uint32_t lane = job->filled++;
    job->batch.joints[lane] = joint;
    for (int side = 0; side < 2; side++) {
        job->batch.bodies[side][lane] = entry->bodies[side];
        job->batch.targets[side][lane] = entry->targets[side] == spare
                                             ? job->first_spare + lane / job->kernels->lanes
                                             : entry->targets[side];
    }
}

static void fill_spare_lanes(const tac_joint_job *job) {
    const tac_joint_batch *batch = &job->batch;
    for (uint32_t lane = job->filled; lane < batch->count; lane++) {
        batch->joints[lane] = batch->joints[lane - 1];
        for (int side = 0; side < 2; side++) {
            batch->bodies[side][lane] = batch->bodies[side][lane - 1];
            batch->targets[side][lane] = batch->targets[side][lane - 1];
        }
    }
}

bool tac_joint_batches_form(tac_workspace *space) {
    uint32_t count = space->slice.counts[TAC_SLICE_JOINTS];
    space->joint_jobs.count = space->joint_colours.count = space->joint_spares = 0;
    if (count == 0) return true;

    uint32_t buckets[BUCKET_COUNT] = {0};
    if (!count_buckets(space, buckets) || !make_jobs(space, buckets)) return false;
    share_out_memory(space);

    tac_joint_job *jobs = space->joint_jobs.items;
    uint32_t spare = workspace_spare_body(space);
    for (uint32_t i = 0; i < count; i++) {
        const tac_joint_entry *entry = &space->joint_entries.items[i];
        fill_lane(&jobs[buckets[entry->bucket]], joint_of_slice(space, i), entry, spare);
    }
    for (uint32_t i = 0; i < space->joint_jobs.count; i++) fill_spare_lanes(&jobs[i]);
    return true;
}
