/* The broad phase: two bodies that may meet have a pair whenever their boxes overlap.
 *
 * A static body's box is tight. Any other's is fat: it has a margin and reaches ahead, and the body searches
 * for partners only when its path leaves it. Functions that return a bool return false if out of memory. */
#pragma once

#include <tactus/physics.h>

#include "physics/broadphase/tree.h"

/* Static bodies are kept apart by what would slow a search among the others. */
typedef enum tac_tree_kind {
    TAC_TREE_SOLIDS,
    TAC_TREE_VAST, /* solids such as the ground, whose branch every search would have to follow to its end */
    TAC_TREE_SENSORS, /* which rays and characters pass by */
    TAC_TREE_MOVING,  /* all that is not static; sleeping and culled bodies stay where they are */
    TAC_TREE_KINDS
} tac_tree_kind;

typedef struct tac_broadphase {
    tac_tree trees[TAC_TREE_KINDS]; /* by slot */
    tac_indices misplaced; /* by commands: to be put in, moved or taken out. There is room for all. */
    tac_indices escaped;   /* from their boxes, in this step */
    /* Shells' boxes are scaled by this, so that the lowest threshold in the world still meets them inside. */
    float swell;
} tac_broadphase;

void tac_broadphase_release(tac_broadphase *broadphase, const tac_allocator *allocator);

/* For a body just seen. */
void tac_broadphase_add(tac_physics *physics, uint32_t slot);

/* For one whose box or group is out of date, or that is gone. Unless it is gone, it must be disturbed too. */
void tac_broadphase_misplace(tac_physics *physics, uint32_t slot);

/* For one whose velocity a command has changed. */
void tac_broadphase_note_velocity(tac_physics *physics, uint32_t slot);

/* Brings the trees up to date with those. After a failure it can be tried again. */
bool tac_broadphase_place(tac_physics *physics);

/* Gives an awake body a new box if the path of its last step has left the old one, or that is far too large.
 * The first returns whether it did, and the second lists it as escaped if so. */
bool tac_broadphase_renew_box(tac_physics *physics, uint32_t index);
void tac_broadphase_note_travel(tac_physics *physics, uint32_t index);

/* Make and forget pairs for the bodies that have escaped, and for those that commands have disturbed. */
bool tac_broadphase_pair_escaped(tac_physics *physics);
bool tac_broadphase_pair_disturbed(tac_physics *physics);

/* Takes off the disturbed list the static bodies that have nothing near them: most of a level just loaded. */
void tac_broadphase_excuse_lone_statics(tac_physics *physics);
