#include "physics/shapes/triangles.h"

void tac_triangles_set_bounds(tac_geometry *geometry, tac_box bounds, double reach_squared) {
    tac_vec3 centre = vec3_midpoint(bounds.min, bounds.max);
    tac_vec3 half = vec3_max(vec3_sub(bounds.max, centre), vec3_sub(centre, bounds.min));
    geometry->centre = centre;
    geometry->half = vec3(round_up(half.x), round_up(half.y), round_up(half.z));
    geometry->reach = round_up(sqrt(reach_squared));
}
