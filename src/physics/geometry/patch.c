/* Sends a pair of pieces to the patch of their pairing. */
#include "physics/geometry/patch.h"

#include "physics/geometry/pairings.h"
#include "physics/geometry/round_gap.h"

static inline void patch_in_order(tac_placed a, tac_placed b, float reach, tac_patch *patch) {
    bool on_cuboid = b.convex->kind == TAC_CONVEX_CUBOID;
    if (convex_is_round(b.convex)) {
        if (convex_is_ball(a.convex) || convex_is_ball(b.convex)) {
            patch_from_gap(patch, tac_gap_round_to_round(a, b), reach);
        } else {
            tac_patch_of_capsules(a, b, reach, patch);
        }
    } else if (convex_is_ball(a.convex)) {
        patch_from_gap(patch, on_cuboid ? tac_gap_ball_to_cuboid(a, b) : tac_gap_or_depth_between(a, b),
                       reach);
    } else if (a.convex->kind == TAC_CONVEX_CAPSULE) {
        (on_cuboid ? tac_patch_of_capsule_and_cuboid : tac_patch_of_capsule_and_polytope)(a, b, reach, patch);
    } else {
        (on_cuboid ? tac_patch_of_cuboids : tac_patch_of_polytopes)(a, b, reach, patch);
    }
}

void tac_patch_between(tac_placed a, tac_placed b, float reach, tac_patch *patch) {
    if (a.convex->kind <= b.convex->kind) {
        patch_in_order(a, b, reach, patch);
    } else {
        patch_in_order(b, a, reach, patch);
        patch->normal = vec3_negate(patch->normal);
    }
}
