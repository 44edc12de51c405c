#include "physics/shells/surface.h"

#include <float.h>

/* How much travel, in metres, a swept touch may be late by. The contract allows 1 cm. */
static const float SWEEP_TOLERANCE = 0.004F;

/* From these scales up, the shell holds its whole cuboid: the corners for the one, the edges for the other.
 */
static const float OCTAHEDRON_HOLDS_CUBOID = 3;
static const float STELLA_HOLDS_CUBOID = 2;

void tac_surface_make(tac_surface *surface, const tac_convex *shape, tac_shell shell, float threshold) {
    int count = 0;
    bool holds_cuboid = false;
    float scale = shell.scale * (1 - threshold);
    tac_vec3 size = vec3_scale(shape->half, scale);
    if (shell.type == TAC_SHELL_OCTAHEDRON) {
        surface->pieces[count++] = (tac_convex){.kind = TAC_CONVEX_OCTAHEDRON, .half = size};
        holds_cuboid = scale >= OCTAHEDRON_HOLDS_CUBOID;
    } else if (shell.type == TAC_SHELL_STELLA) {
        surface->pieces[count++] = (tac_convex){.kind = TAC_CONVEX_TETRAHEDRON, .half = size};
        surface->pieces[count++] = (tac_convex){.kind = TAC_CONVEX_TETRAHEDRON, .half = vec3_negate(size)};
        holds_cuboid = scale >= STELLA_HOLDS_CUBOID;
    }
    surface->shell_count = count;
    if (!holds_cuboid) surface->pieces[count++] = *shape;
    surface->count = count;
}

tac_touch tac_meeting_probe(const tac_meeting *meeting, tac_gate *gate, float enough, tac_vec3 hint) {
    tac_touch nearest = {.gap.distance = FLT_MAX};
    for (int a = 0; a < meeting->surfaces[0].count; a++) {
        for (int b = 0; b < meeting->surfaces[1].count; b++) {
            tac_gap gap = tac_gate_measure(gate, meeting_piece(meeting, 0, a), meeting_piece(meeting, 1, b),
                                           enough, hint);
            if (gap.distance < nearest.gap.distance) nearest = (tac_touch){gap, {a, b}};
            if (gap.distance <= enough) return nearest;
        }
    }
    return nearest;
}

tac_touch tac_meeting_measure(const tac_meeting *meeting) {
    tac_touch nearest = {.gap.distance = FLT_MAX};
    for (int a = 0; a < meeting->surfaces[0].count; a++) {
        for (int b = 0; b < meeting->surfaces[1].count; b++) {
            tac_gap gap =
                tac_gap_or_depth_between(meeting_piece(meeting, 0, a), meeting_piece(meeting, 1, b));
            if (gap.distance < nearest.gap.distance) nearest = (tac_touch){gap, {a, b}};
        }
    }
    return nearest;
}

bool tac_meeting_touches_shell(const tac_meeting *meeting, int side, tac_gate *gate, float enough) {
    if (meeting->surfaces[side].shell_count == 0) return false;
    tac_meeting shell_only = *meeting;
    shell_only.surfaces[side].count = shell_only.surfaces[side].shell_count;
    return tac_meeting_probe(&shell_only, gate, enough, vec3_splat(0)).gap.distance <= enough;
}

tac_swept_touch tac_surfaces_sweep(const tac_surface surfaces[2], const tac_path paths[2], tac_gate *gate,
                                   tac_vec3 hint) {
    tac_swept_touch first = {.time = 1, .touch.gap.distance = FLT_MAX};
    tac_sweep sweep = {.path_a = &paths[0],
                       .path_b = &paths[1],
                       .tolerance = SWEEP_TOLERANCE,
                       .hint = hint,
                       .gauge = tac_gate_measure,
                       .context = gate};
    for (int a = 0; a < surfaces[0].count; a++) {
        for (int b = 0; b < surfaces[1].count; b++) {
            sweep.a = &surfaces[0].pieces[a];
            sweep.b = &surfaces[1].pieces[b];
            sweep.until = first.time;
            gate->sweeps++;
            tac_sweep_result result = tac_sweep_first_touch(&sweep);
            if (result.touched && (!first.touched || result.time < first.time)) {
                first = (tac_swept_touch){true, result.time, {result.gap, {a, b}}};
            } else if (!first.touched && result.gap.distance < first.touch.gap.distance) {
                first.touch = (tac_touch){result.gap, {a, b}};
            }
        }
    }
    return first;
}
