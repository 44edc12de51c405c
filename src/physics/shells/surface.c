#include "physics/shells/surface.h"

/* From these scales up, the shell holds its whole cuboid: the corners for the one, the edges for the other.
 */
static const float OCTAHEDRON_HOLDS_CUBOID = 3;
static const float STELLA_HOLDS_CUBOID = 2;

static void add_piece(tac_surface *surface, tac_convex_kind kind, tac_vec3 half) {
    tac_convex *piece = &surface->pieces[surface->count++];
    piece->kind = kind;
    piece->half = half;
    piece->radius = 0;
}

void tac_surface_add_shell(tac_surface *surface, tac_shell shell, float threshold) {
    bool is_stella = shell.type == TAC_SHELL_STELLA;
    float scale = shell.scale * (1 - threshold);
    tac_vec3 half = surface->pieces[0].half, size = vec3_scale(half, scale);
    surface->count = 0;
    add_piece(surface, is_stella ? TAC_CONVEX_TETRAHEDRON : TAC_CONVEX_OCTAHEDRON, size);
    if (is_stella) add_piece(surface, TAC_CONVEX_TETRAHEDRON, vec3_negate(size));
    surface->shell_count = surface->count;
    if (scale < (is_stella ? STELLA_HOLDS_CUBOID : OCTAHEDRON_HOLDS_CUBOID))
        add_piece(surface, TAC_CONVEX_CUBOID, half);
}

tac_surface_bounds tac_surface_bounds_of(const tac_surface *surface) {
    if (surface->geometry) return (tac_surface_bounds){surface->geometry->centre, surface->geometry->half, 0};
    tac_surface_bounds bounds = {.radius = surface->pieces[0].radius};
    for (int i = 0; i < surface->count; i++)
        bounds.half = vec3_max(bounds.half, vec3_abs(surface->pieces[i].half));
    return bounds;
}
