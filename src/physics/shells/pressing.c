#include "physics/shells/pressing.h"

#include <float.h>

#include "physics/shapes/patches.h"
#include "physics/shells/piece_pairs.h"
#include "support/memory.h"

typedef struct pressing {
    const tac_meeting *meeting;
    tac_gate *gate;
    float reach;
    tac_patch_visitor *visit;
    void *context;
    tac_gap *apart;
    bool going;
} pressing;

static void press_pieces(pressing *press, tac_placed a, tac_placed b, tac_patch *patch) {
    press->gate->exact_tests++;
    tac_patch_between(a, b, press->reach, patch);
    press->apart->distance = float_min(press->apart->distance, patch->separation);
    press->apart->normal = patch->normal;
}

/* One convex piece that holds the whole surface. */
static tac_convex wrapping(const tac_surface *surface) {
    if (surface->count == 1) return surface->pieces[0];
    return (tac_convex){.kind = TAC_CONVEX_CUBOID, .half = tac_surface_bounds_of(surface).half};
}

static void press_wrappings(pressing *press) {
    const tac_meeting *meeting = press->meeting;
    tac_convex a = wrapping(&meeting->surfaces[0]), b = wrapping(&meeting->surfaces[1]);
    tac_patch patch;
    press_pieces(press, (tac_placed){&a, &meeting->frames[0]}, (tac_placed){&b, &meeting->frames[1]}, &patch);
    tac_piece_label labels[2] = {surface_label(&meeting->surfaces[0], 0),
                                 surface_label(&meeting->surfaces[1], 0)};
    press->going = press->visit(press->context, &patch, labels);
}

static void press_own_pieces(pressing *press) {
    const tac_meeting *meeting = press->meeting;
    tac_patch patches[TAC_SURFACE_PIECES * TAC_SURFACE_PIECES];
    tac_piece_label labels[TAC_SURFACE_PIECES * TAC_SURFACE_PIECES][2];
    int count = 0;
    for (int a = 0; a < meeting->surfaces[0].count; a++) {
        for (int b = 0; b < meeting->surfaces[1].count; b++) {
            press_pieces(press, meeting_piece(meeting, 0, a), meeting_piece(meeting, 1, b), &patches[count]);
            labels[count][0] = surface_label(&meeting->surfaces[0], a);
            labels[count][1] = surface_label(&meeting->surfaces[1], b);
            if (patches[count].count > 0) count++;
        }
    }
    if (count > 1 && !meeting->by_travel && press->apart->distance < -TAC_ENGULFED) {
        press_wrappings(press);
        return;
    }
    for (int i = 0; i < count && press->going; i++)
        press->going = press->visit(press->context, &patches[i], labels[i]);
}

/* One piece against the whole of the searched side, which alone knows where its seams are. */
static float press_on_geometry(void *context, const tac_piece_pair *half) {
    pressing *press = context;
    const tac_meeting *meeting = press->meeting;
    int searched = tac_searched_side(meeting->surfaces), searching = 1 - searched;
    const tac_geometry *geometry = meeting->surfaces[searched].geometry;
    tac_frame frame = piece_pair_frame(half, searching, meeting->frames);
    tac_patch_set set;
    press->gate->exact_tests++;
    tac_patches_on_geometry((tac_placed){half->convexes[searching], &frame}, geometry,
                            &meeting->frames[searched], press->reach, &set);
    press->apart->distance = float_min(press->apart->distance, set.separation);

    tac_piece_label labels[2];
    labels[searching] = half->labels[searching];
    for (int i = 0; i < set.count && press->going; i++) {
        labels[searched] =
            (tac_piece_label){set.features[i], geometry->type == TAC_SHAPE_HULL ? 0 : TAC_NONE, false};
        if (searched == 0) set.patches[i].normal = vec3_negate(set.patches[i].normal);
        press->going = press->visit(press->context, &set.patches[i], labels);
    }
    return press->going ? 1 : -1;
}

bool tac_meeting_press(const tac_meeting *meeting, tac_gate *gate, float reach, tac_patch_visitor *visit,
                       void *context, tac_gap *apart) {
    const tac_surface *surfaces = meeting->surfaces;
    pressing press = {meeting, gate, reach, visit, context, apart, true};
    apart->normal = vec3_splat(0);
    if (surfaces[0].geometry || surfaces[1].geometry) {
        /* A geometry's pieces that are not visited are farther off than the margin. */
        float margin = 2 * reach;
        apart->distance = surfaces[0].geometry && surfaces[1].geometry ? margin : FLT_MAX;
        tac_pieces_near(meeting, margin, press_on_geometry, &press);
        return press.going;
    }
    apart->distance = FLT_MAX;
    press_own_pieces(&press);
    return press.going;
}
