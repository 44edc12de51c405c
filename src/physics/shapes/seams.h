/* Tells the true surface of a geometry from what its parts hide of each other, by searching at a point.
 * Triangles know their neighbours across edges, and need this only at corners and open rims. */
#pragma once

#include "physics/shapes/patches_survey.h"

/* Whether another part touches `point` and rises above the plane through it, and so would be met first. */
bool tac_seam_is_overtopped(const tac_survey *survey, const tac_piece *part, tac_vec3 point,
                            tac_vec3 outward);

/* Whether that holds at the deepest point of a patch with this part. If not, the patch is real. */
bool tac_seam_is_under_patch(const tac_survey *survey, const tac_piece *part, const tac_patch *patch);

/* If so, whether it is a ghost. `face` is the outward normal of the part's face that looks most its way. */
bool tac_seam_hides_patch(const tac_survey *survey, const tac_piece *part, const tac_patch *patch,
                          tac_vec3 face);

/* Whether the face of a child is buried at `point`, and does not come out on the way to the piece's centre
 * as a wall does from a floor. */
bool tac_seam_hides_face(const tac_survey *survey, const tac_piece *child, tac_vec3 point, tac_vec3 outward);

/* The middle of a patch, on the part's surface. */
tac_vec3 tac_seam_middle(const tac_patch *patch);
