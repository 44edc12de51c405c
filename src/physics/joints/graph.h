/* Adding, finding and removing joints, and listing those of a body:
 *
 *     for (uint32_t edge = first_joint_edge(physics, slot); edge != TAC_NONE;
 *          edge = next_joint_edge(physics, edge)) use(&edge_joint(physics, edge)->spec); */
#pragma once

#include "physics/physics.h"

static inline tac_joint *joint_at(const tac_physics *physics, uint32_t index) {
    return &physics->joints.records.items[index];
}

static inline tac_joint *edge_joint(const tac_physics *physics, uint32_t edge) {
    return joint_at(physics, edge / 2);
}

static inline uint32_t first_joint_edge(const tac_physics *physics, uint32_t slot) {
    return body_at(physics, slot)->extras == TAC_NONE ? TAC_NONE : extras_at(physics, slot)->first_joint;
}

static inline uint32_t next_joint_edge(const tac_physics *physics, uint32_t edge) {
    return edge_joint(physics, edge)->next[edge % 2];
}

/* The slot at the far end. */
static inline uint32_t joint_edge_other(const tac_physics *physics, uint32_t edge) {
    return edge_joint(physics, edge)->slots[1 - edge % 2];
}

/* NULL if no joint has this id. The record may move when a joint is added. */
tac_joint *tac_joints_find(const tac_physics *physics, tac_id id);

/* Makes room for this many more joints. TAC_ERR_LIMIT or TAC_ERR_MEMORY if it cannot. */
tac_status tac_joints_reserve(tac_physics *physics, uint32_t more);

/* Adds a joint, stops its bodies' contact and wakes them. There must be room, and its id must be free. Its
 * entities must be alive and seen, and not be attachments. */
void tac_joints_add(tac_physics *physics, const tac_joint_spec *spec);

/* Removes a joint and wakes its bodies, which may then meet again. */
void tac_joints_remove(tac_physics *physics, tac_joint *joint);

void tac_joints_wake(tac_physics *physics, const tac_joint *joint);
