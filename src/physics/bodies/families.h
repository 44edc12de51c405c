/* Attachments, which follow a parent, and sources, whose families an entity ignores.
 *
 * The store holds an attachment's pose in world axes, like any other; its extras hold the local one. It is
 * awake while its parent is, or while it moves on it. */
#pragma once

#include "physics/physics.h"

static inline uint32_t first_attachment(const tac_physics *physics, uint32_t slot) {
    return body_at(physics, slot)->extras == TAC_NONE ? TAC_NONE : extras_at(physics, slot)->first_child;
}

static inline uint32_t next_attachment(const tac_physics *physics, uint32_t slot) {
    return extras_at(physics, slot)->next_sibling;
}

/* An attachment's parent, or else the body itself. */
static inline uint32_t family_head(const tac_physics *physics, uint32_t slot) {
    return body_at(physics, slot)->attached ? extras_at(physics, slot)->parent : slot;
}

/* The entity's pose becomes its local pose. */
void tac_families_attach(tac_physics *physics, uint32_t slot, uint32_t parent);
void tac_families_detach(tac_physics *physics, uint32_t slot);

/* Works out an attachment's pose and velocity from its parent's. */
void tac_families_carry(tac_physics *physics, uint32_t slot);

/* Whether the body is armed and enabled, and its parent enabled. */
bool tac_families_allow_presence(const tac_physics *physics, uint32_t slot);

/* Whether they are of one family, or one ignores the other's as its source. */
bool tac_families_keep_apart(const tac_physics *physics, uint32_t a, uint32_t b);

/* Takes the awake attachments through the step that their parents have made. */
void tac_families_follow(tac_physics *physics);

static inline tac_id parent_id(const tac_physics *physics, uint32_t slot) {
    uint32_t head = family_head(physics, slot);
    return head == slot ? (tac_id){0, 0} : entity_at(physics, head)->id;
}

/* What is static or culled is not awake either, but does not count as asleep. */
static inline bool body_is_asleep(const tac_physics *physics, uint32_t slot) {
    return !awake_index(physics, slot) && !body_at(physics, slot)->culled &&
           !body_is_static(body_at(physics, family_head(physics, slot)));
}
