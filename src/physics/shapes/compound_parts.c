/* What hulls and compounds share. */
#include "physics/shapes/compound_parts.h"

#include <tactus/limits.h>

#include "support/error.h"

bool tac_check_extent(tac_box bounds, const char *name) {
    float extent = vec3_largest(vec3_sub(bounds.max, bounds.min));
    if (extent <= TAC_MAX_SIZE) return true;
    tac_fail(TAC_ERR_ARGUMENT, "%s: make the shape %.7g m across, and the limit is %g m", name,
             (double)extent, (double)TAC_MAX_SIZE);
    return false;
}

void tac_set_bulk(tac_geometry *geometry, tac_box bounds, const tac_moments *moments) {
    geometry->centre = vec3_midpoint(bounds.min, bounds.max);
    geometry->half = vec3_max(vec3_sub(bounds.max, geometry->centre), vec3_sub(geometry->centre, bounds.min));

    tac_principal_mass principal = tac_moments_resolve(moments);
    geometry->centre_of_mass = principal.centre;
    geometry->principal_axes = principal.axes;
    geometry->unit_mass = principal.mass;
}
