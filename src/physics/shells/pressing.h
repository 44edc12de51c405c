/* Where two solid surfaces press on each other, whatever they are made of. */
#pragma once

#include "physics/geometry/patch.h"
#include "physics/shells/surface.h"

/* What has been put this deep, in metres, among several pieces of a shell is pushed out of their bounding box
 * instead. The pieces would each push their own way, and either trap it or squeeze it out too fast. */
#define TAC_ENGULFED 0.05F

/* Gets a patch that has a point, with its normal from side 0 to side 1. Returns false to end the search. */
typedef bool tac_patch_visitor(void *context, const tac_patch *patch, const tac_piece_label labels[2]);

/* Visits the patches within `reach`. Gives a distance that the surfaces are at least apart and, if both are
 * convex, its normal. Returns false if the visitor did. */
bool tac_meeting_press(const tac_meeting *meeting, tac_gate *gate, float reach, tac_patch_visitor *visit,
                       void *context, tac_gap *apart);
