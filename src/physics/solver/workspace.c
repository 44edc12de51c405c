#include "physics/solver/workspace.h"

/* clang-format off */
#define WORKSPACE_ARRAYS(X)                                         \
    X(body_memory) X(block_memory) X(places) X(lane_memory) X(jobs) \
    X(joint_jobs) X(joint_block_memory) X(joint_entries) X(joint_lane_memory) X(joined_bodies)
/* clang-format on */

void tac_workspace_release(tac_workspace *space, const tac_allocator *allocator) {
#define RELEASE(array) TAC_RELEASE(allocator, space->array);
    WORKSPACE_ARRAYS(RELEASE)
}

/* Growing an array would overshoot, and the other would then follow it, for ever. */
bool tac_workspace_match(tac_workspace *space, const tac_allocator *allocator, const tac_workspace *other) {
    bool matched = true;
#define MATCH(array)                                                                         \
    if (space->array.capacity < other->array.capacity) TAC_RELEASE(allocator, space->array); \
    matched &= TAC_RESERVE(allocator, space->array, other->array.capacity);
    WORKSPACE_ARRAYS(MATCH)
    return matched;
}

static void *carve(unsigned char **memory, size_t size) {
    void *part = *memory;
    *memory += size;
    return part;
}

bool tac_workspace_lay_out_bodies(tac_workspace *space) {
    size_t count = workspace_body_count(space);
    size_t each =
        sizeof(tac_solver_body) + sizeof(tac_inverse_mass) + 4 * sizeof(tac_twist) + sizeof(tac_travel);
    size_t spares = aligned_to_blocks(space->joint_spares * sizeof(tac_twist));
    if (!TAC_RESERVE(space->allocator, space->body_memory, count * each + 2 * spares)) return false;

    tac_solver_bodies *bodies = &space->bodies;
    unsigned char *memory = space->body_memory.items;
    bodies->count = (uint32_t)count;
    bodies->bodies = carve(&memory, count * sizeof(tac_solver_body));
    bodies->masses = carve(&memory, count * sizeof(tac_inverse_mass));
    bodies->velocities = carve(&memory, count * sizeof(tac_twist) + spares);
    bodies->free_velocities = carve(&memory, count * sizeof(tac_twist) + spares);
    bodies->pulls = carve(&memory, count * sizeof(tac_twist));
    bodies->drags = carve(&memory, count * sizeof(tac_twist));
    bodies->travels = carve(&memory, count * sizeof(tac_travel));
    return true;
}
