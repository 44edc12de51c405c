/* The signed margins of shell.h. */
#include <tactus/limits.h>

#include "physics/bodies/collider.h"
#include "physics/math/vector.h"
#include "support/error.h"
#include "support/float_mode.h"

/* `size` is the shell's half extents. */
static float margin_of(tac_shell_type type, tac_vec3 size, tac_vec3 centre, float radius) {
    tac_vec3 u = vec3_abs(vec3(centre.x / size.x, centre.y / size.y, centre.z / size.z));
    float margin = 1 - (u.x + u.y + u.z);
    /* The better of a stella's two tetrahedra has the face on which the least coordinate counts inwards. */
    if (type == TAC_SHELL_STELLA) margin += 2 * vec3_smallest(u);
    return margin + radius * vec3_length(vec3(1 / size.x, 1 / size.y, 1 / size.z));
}

static bool check_form(const tac_shell_form *form, tac_vec3 *size) {
    if (!tac_check_given(form, "form") || !tac_check_half_extents(form->half_extents, "half_extents"))
        return false;
    /* A mirror changes nothing: both shells are symmetric. */
    tac_vec3 half_extents = vec3_multiply(form->half_extents, vec3_abs(form->transform_scale));
    *size = vec3_scale(half_extents, form->shell.scale);
    return tac_check_half_extents(half_extents, "transform_scale: times half_extents") &&
           tac_check_shell(form->shell, half_extents);
}

tac_status tac_shell_sphere_margin(const tac_shell_form *form, tac_vec3 centre, float radius, float *margin) {
    tac_float_mode mode = tac_float_mode_enter();
    tac_vec3 size;
    /* From one corner of the world to the other is under four times the limit of a coordinate. */
    bool valid = check_form(form, &size) && tac_check_vec3(centre, 4 * (float)TAC_MAX_COORDINATE, "point") &&
                 tac_check_range(radius, 0, TAC_MAX_SIZE / 2, "radius") && tac_check_given(margin, "margin");
    if (valid) *margin = margin_of(form->shell.type, size, centre, radius);
    tac_float_mode_leave(mode);
    return valid ? TAC_OK : TAC_ERR_ARGUMENT;
}

tac_status tac_shell_point_margin(const tac_shell_form *form, tac_vec3 point, float *margin) {
    return tac_shell_sphere_margin(form, point, 0, margin);
}

tac_status tac_shell_contains(const tac_shell_form *form, tac_vec3 point, bool *inside) {
    if (!tac_check_given(inside, "inside")) return TAC_ERR_ARGUMENT;
    float margin = 0;
    TAC_TRY(tac_shell_point_margin(form, point, &margin));
    *inside = margin >= 0;
    return TAC_OK;
}
