#include "physics/shells/surface.h"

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
    surface->geometry = NULL;
    surface->shell_count = count;
    if (!holds_cuboid) surface->pieces[count++] = *shape;
    surface->count = count;
}

tac_surface_bounds tac_surface_bounds_of(const tac_surface *surface) {
    if (surface->geometry) return (tac_surface_bounds){surface->geometry->centre, surface->geometry->half, 0};
    tac_surface_bounds bounds = {.radius = surface->pieces[0].radius};
    for (int i = 0; i < surface->count; i++)
        bounds.half = vec3_max(bounds.half, vec3_abs(surface->pieces[i].half));
    return bounds;
}
