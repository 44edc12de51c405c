/* Joints, as the rest of physics sees them. */
#pragma once

#include <tactus/physics.h>

#include "core/simulation.h"
#include "physics/joints/record.h"

typedef struct tac_joints {
    TAC_ARRAY(tac_joint) records; /* a free one has no first slot */
    uint32_t count, breakable_count, first_free;
    tac_indices
        buckets;        /* the first record of each hash of an id; a power of two, no fewer than the joints */
    tac_indices active; /* those with an awake dynamic body; there is room for all */
    uint64_t ever_added; /* numbers the ids that physics makes */
} tac_joints;

/* A tac_joints of all zeros is empty. */
void tac_joints_release(tac_joints *joints, const tac_allocator *allocator);

/* Carries out a command from TAC_COMMAND_FIRST_OF_JOINTS on. */
tac_status tac_joints_apply(tac_physics *physics, tac_entity *entity, const tac_command *command);

/* Whether a joint joins these two, which then neither collide nor report. Both have extras. */
bool tac_joints_bind(const tac_physics *physics, uint32_t a, uint32_t b);

/* Ends a body's joints, with no event, and wakes what they held. The body has extras. */
void tac_joints_end_all(tac_physics *physics, uint32_t slot);

/* Call it after a body with extras wakes, sleeps, is culled or restored, or changes its kind or its mass. */
void tac_joints_refresh(tac_physics *physics, uint32_t slot);

/* After a step: breaks the joints that it overloaded. False if out of memory. */
bool tac_joints_break(tac_physics *physics);

uint64_t tac_joints_hash(const tac_physics *physics, uint64_t hash);
