#include "physics/bodies/collider.h"

#include <tactus/limits.h>

#include "physics/shapes/shapes.h"
#include "support/error.h"
#include "support/sized.h"

void tac_collider_def_init(tac_collider_def *def, size_t size) {
    static const tac_collider_def defaults = {.shell.scale = TAC_DEFAULT_SHELL_SCALE,
                                              .density = 1000,
                                              .friction = 0.5F,
                                              .gravity_scale = 1,
                                              .group = 1,
                                              .mask = UINT32_MAX,
                                              .source_ticks = TAC_FOR_EVER,
                                              .enabled = true,
                                              .events = true};
    tac_def_give(def, size, &defaults, sizeof defaults);
}

static bool check_half_size(float half, const char *name) {
    return tac_check_range(half, TAC_MIN_SIZE / 2, TAC_MAX_SIZE / 2, name);
}

bool tac_check_half_extents(tac_vec3 half_extents, const char *name) {
    return check_half_size(half_extents.x, name) && check_half_size(half_extents.y, name) &&
           check_half_size(half_extents.z, name);
}

bool tac_check_shape(const tac_shape *shape) {
    if (!tac_check_given(shape, "shape")) return false;
    switch (shape->type) {
    case TAC_SHAPE_BALL: return check_half_size(shape->radius, "shape.radius");
    case TAC_SHAPE_CAPSULE:
        return check_half_size(shape->radius, "shape.radius") &&
               tac_check_range(shape->half_height, 0, TAC_MAX_SIZE / 2 - shape->radius, "shape.half_height");
    case TAC_SHAPE_CUBOID: return tac_check_half_extents(shape->half_extents, "shape.half_extents");
    default: break;
    }
    if (shape_geometry(shape) && shape->geometry->type == shape->type) return true;
    tac_fail(TAC_ERR_ARGUMENT,
             "shape.type: must be a ball, a capsule or a cuboid, or come from tac_shape_of");
    return false;
}

bool tac_check_kind_for_shape(tac_body_kind kind, tac_shape_type type) {
    const char *fault = NULL;
    if (kind > TAC_BODY_STATIC) fault = "must be dynamic, kinematic or static";
    if (type == TAC_SHAPE_MESH && kind == TAC_BODY_DYNAMIC) fault = "must be static or kinematic for a mesh";
    if (type == TAC_SHAPE_HEIGHTFIELD && kind != TAC_BODY_STATIC) fault = "must be static for a heightfield";
    if (fault) tac_fail(TAC_ERR_ARGUMENT, "body: %s", fault);
    return !fault;
}

bool tac_check_shell(tac_shell shell, tac_vec3 half_extents) {
    if (shell.type != TAC_SHELL_OCTAHEDRON && shell.type != TAC_SHELL_STELLA) {
        tac_fail(TAC_ERR_ARGUMENT, "shell.type: must be an octahedron or a stella");
        return false;
    }
    if (!tac_check_range(shell.scale, 1, TAC_MAX_SHELL_SCALE, "shell.scale")) return false;
    float size = 2 * shell.scale * vec3_largest(half_extents);
    if (size <= TAC_MAX_SIZE) return true;
    tac_fail(TAC_ERR_ARGUMENT, "shell.scale: makes the shell %g m across, and the limit is %g m",
             (double)size, (double)TAC_MAX_SIZE);
    return false;
}

static bool check_surface(const tac_collider_def *def) {
    if (def->shape.type != TAC_SHAPE_DEFAULT && !tac_check_shape(&def->shape)) return false;
    if (!(def->shell_threshold >= -1 && def->shell_threshold < 1)) {
        tac_fail(TAC_ERR_ARGUMENT,
                 "shell_threshold: must be a finite number, at least -1 and less than 1, not %g",
                 (double)def->shell_threshold);
        return false;
    }
    if (def->shell.type == TAC_SHELL_NONE) return true;
    if (def->shape.type == TAC_SHAPE_CUBOID) return tac_check_shell(def->shell, def->shape.half_extents);
    tac_fail(TAC_ERR_ARGUMENT, "shell: only a cuboid can have one");
    return false;
}

bool tac_check_material(float friction, float restitution) {
    return tac_check_range(friction, 0, TAC_MAX_FRICTION, "friction") &&
           tac_check_range(restitution, 0, 1, "restitution");
}

bool tac_check_damping(float linear_damping, float angular_damping) {
    return tac_check_range(linear_damping, 0, TAC_MAX_DAMPING, "linear_damping") &&
           tac_check_range(angular_damping, 0, TAC_MAX_DAMPING, "angular_damping");
}

bool tac_check_density(float density) {
    return tac_check_range(density, TAC_MIN_DENSITY, TAC_MAX_DENSITY, "density");
}

bool tac_check_gravity_scale(float gravity_scale) {
    return tac_check_range(gravity_scale, -TAC_MAX_GRAVITY_SCALE, TAC_MAX_GRAVITY_SCALE, "gravity_scale");
}

bool tac_check_impact_speed(float impact_speed) {
    return tac_check_range(impact_speed, 0, TAC_MAX_SPEED, "impact_speed");
}

bool tac_check_collider_def(const tac_collider_def *given, tac_collider_def *def) {
    *def = tac_collider_def_default();
    if (given && !TAC_DEF_TAKE(def, given, "collider")) return false;
    tac_body_kind kind =
        tac_id_is_nil(def->parent) || def->body > TAC_BODY_STATIC ? def->body : TAC_BODY_KINEMATIC;
    return check_surface(def) && tac_check_kind_for_shape(kind, def->shape.type) &&
           tac_check_density(def->density) && tac_check_material(def->friction, def->restitution) &&
           tac_check_damping(def->linear_damping, def->angular_damping) &&
           tac_check_gravity_scale(def->gravity_scale) && tac_check_impact_speed(def->impact_speed) &&
           tac_check_range(def->shell_settle, 0, TAC_MAX_DELAY, "shell_settle") &&
           tac_check_range(def->arm_after, 0, TAC_MAX_DELAY, "arm_after") &&
           (def->source_ticks == TAC_FOR_EVER ||
            tac_check_range(def->source_ticks, 0, TAC_MAX_DELAY, "source_ticks"));
}

tac_status tac_collider_def_check(const tac_collider_def *def) {
    tac_collider_def taken;
    return tac_check_given(def, "collider") && tac_check_collider_def(def, &taken) ? TAC_OK
                                                                                   : TAC_ERR_ARGUMENT;
}

tac_convex tac_convex_of_shape(const tac_shape *shape) {
    if (shape_geometry(shape)) return (tac_convex){.kind = TAC_CONVEX_CUBOID, .half = shape->geometry->half};
    switch (shape->type) {
    case TAC_SHAPE_CUBOID: return (tac_convex){.kind = TAC_CONVEX_CUBOID, .half = shape->half_extents};
    case TAC_SHAPE_CAPSULE:
        return (tac_convex){
            .kind = TAC_CONVEX_CAPSULE, .half.y = shape->half_height, .radius = shape->radius};
    default: return (tac_convex){.kind = TAC_CONVEX_BALL, .radius = shape->radius};
    }
}

tac_shape tac_shape_of_convex(const tac_convex *convex) {
    switch (convex->kind) {
    case TAC_CONVEX_CUBOID: return tac_shape_cuboid(convex->half.x, convex->half.y, convex->half.z);
    case TAC_CONVEX_CAPSULE: return tac_shape_capsule(convex->half.y, convex->radius);
    default: return tac_shape_ball(convex->radius);
    }
}
