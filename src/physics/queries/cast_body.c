#include "physics/queries/cast_body.h"

#include "physics/contacts/encounter.h"
#include "physics/shells/touching.h"

/* How far past the true touch, in metres, a shape may stop. */
static const float CAST_TOLERANCE = 5e-5F;

/* Over a longer stretch than this, in metres, a float cannot hold the time to that tolerance. The stretch
 * around the hit is then swept again. */
static const double PRECISE_STRETCH = 128;

/* A sweep goes on this far, in metres, past the limit, so that the limit never moves a hit that is within it.
 */
static const double OVERRUN = 0.001;

tac_box tac_surface_box(const tac_surface *surface, tac_quat rotation) {
    tac_surface_bounds bounds = tac_surface_bounds_of(surface);
    tac_axes axes = axes_from_quat(rotation);
    tac_vec3 centre = axes_to_outer(&axes, bounds.centre), half = axes_extents(&axes, bounds.half);
    return box_grown((tac_box){vec3_sub(centre, half), vec3_add(centre, half)}, bounds.radius);
}

static tac_position along(const tac_cast *cast, double distance) {
    return (tac_position){cast->origin.x + distance * cast->direction.x,
                          cast->origin.y + distance * cast->direction.y,
                          cast->origin.z + distance * cast->direction.z};
}

static tac_dvec3 offset_from(tac_position position, tac_position origin) {
    return (tac_dvec3){position.x - origin.x, position.y - origin.y, position.z - origin.z};
}

static tac_dvec3 to_local(const tac_axes *axes, tac_dvec3 outer) {
    return (tac_dvec3){dvec3_dot(dvec3_widen(axes->x), outer), dvec3_dot(dvec3_widen(axes->y), outer),
                       dvec3_dot(dvec3_widen(axes->z), outer)};
}

/* The shell's pieces come first, so they win a tie. */
static bool ray_hits_pieces(const tac_surface *surface, tac_local_ray ray, tac_ray_hit *nearest,
                            bool *on_shell) {
    bool found = false;
    for (int i = 0; i < surface->count; i++) {
        tac_ray_hit hit;
        if (!tac_convex_cast_ray(&surface->pieces[i], &ray, &hit) ||
            (found && hit.distance >= nearest->distance))
            continue;
        *nearest = hit;
        *on_shell = i < surface->shell_count;
        found = true;
    }
    return found;
}

static bool cast_ray(const tac_cast *cast, const tac_entity *entity, const tac_surface *surface, float limit,
                     tac_cast_hit *hit) {
    tac_axes axes = axes_from_quat(entity->rotation);
    tac_local_ray ray = {to_local(&axes, offset_from(cast->origin, entity->position)),
                         to_local(&axes, dvec3_widen(cast->direction)), limit * (1.0 + FLT_EPSILON)};
    /* Floats leave the direction a little off unit length, which from far away is enough to miss. */
    double squared = dvec3_length_squared(ray.direction);
    double shrink = 1.5 - 0.5 * squared; /* 1 / √squared, so near to 1 */
    ray.direction = dvec3_scale(ray.direction, shrink);
    ray.length *= squared * shrink;

    tac_ray_hit local;
    bool found = surface->geometry ? tac_geometry_cast_ray(surface->geometry, &ray, &local, &hit->feature)
                                   : ray_hits_pieces(surface, ray, &local, &hit->on_shell);
    if (!found) return false;
    hit->distance = (float)(local.distance * shrink);
    hit->point = along(cast, local.distance * shrink);
    hit->normal = axes_to_outer(&axes, local.normal);
    hit->from_inside = local.distance == 0;
    return true;
}

/* A part of a cast, by its distances. */
typedef struct stretch {
    double from, to;
} stretch;

static void clip_to_slab(stretch *part, double origin, double direction, double min, double max) {
    if (direction == 0) {
        if (origin < min || origin > max) part->to = -1;
        return;
    }
    double entry = ((direction > 0 ? min : max) - origin) / direction,
           exit = ((direction > 0 ? max : min) - origin) / direction;
    if (entry > part->from) part->from = entry;
    if (exit < part->to) part->to = exit;
}

/* Where the bounds of the two overlap. */
static stretch stretch_near(const tac_cast *cast, const tac_entity *entity, const tac_surface *surface) {
    tac_box own = tac_surface_box(cast->surface, cast->rotation),
            target = tac_surface_box(surface, entity->rotation);
    tac_box sum = {vec3_sub(target.min, own.max), vec3_sub(target.max, own.min)};
    sum = box_grown(sum, (float)OVERRUN +
                             4 * FLT_EPSILON * vec3_largest(vec3_max(vec3_abs(sum.min), vec3_abs(sum.max))));
    tac_dvec3 origin = offset_from(cast->origin, entity->position);
    stretch part = {0, cast->length};
    clip_to_slab(&part, origin.x, cast->direction.x, sum.min.x, sum.max.x);
    clip_to_slab(&part, origin.y, cast->direction.y, sum.min.y, sum.max.y);
    clip_to_slab(&part, origin.z, cast->direction.z, sum.min.z, sum.max.z);
    return part;
}

/* Returns the distance of the hit, or a negative number. */
static double sweep_stretch(const tac_cast *cast, const tac_entity *entity, const tac_surface surfaces[2],
                            stretch part, double limit, tac_cast_hit *hit) {
    tac_position origin = along(cast, part.from);
    double length = part.to - part.from;
    tac_vec3 shift = vec3_scale(cast->direction, (float)length);
    tac_path paths[2] = {
        path_straight(shift, cast->rotation, shift),
        path_straight(position_offset(entity->position, origin), entity->rotation, vec3_splat(0))};
    tac_gate exact = {0};
    tac_inquiry inquiry = {.gate = &exact,
                           .hint = cast->direction,
                           .describes = true,
                           .tolerance = CAST_TOLERANCE,
                           .until = limit < part.to ? (float)((limit - part.from) / length) : 1,
                           .fronts_only = true};
    tac_swept_touch swept = tac_surfaces_sweep(surfaces, paths, &inquiry);
    if (!swept.touched) return -1;
    hit->feature = swept.touch.labels[1].feature;
    hit->on_shell = swept.touch.labels[1].on_shell;
    hit->point = position_add(origin, swept.touch.gap.point_b);
    hit->normal = vec3_negate(swept.touch.gap.normal);
    return part.from + swept.time * length;
}

static bool cast_shape(const tac_cast *cast, const tac_entity *entity, const tac_surface *surface,
                       float limit, tac_cast_hit *hit) {
    stretch part = stretch_near(cast, entity, surface);
    if (part.from > part.to || part.from > limit) return false;
    tac_surface surfaces[2] = {*cast->surface, *surface};
    double blur = OVERRUN + 16 * FLT_EPSILON * (part.to - part.from);
    double distance = sweep_stretch(cast, entity, surfaces, part, limit + 2 * blur, hit);
    if (distance > 0 && part.to - part.from > PRECISE_STRETCH) {
        stretch close = {distance - blur > part.from ? distance - blur : part.from,
                         distance + blur < part.to ? distance + blur : part.to};
        double refined = sweep_stretch(cast, entity, surfaces, close, close.to, hit);
        if (refined >= 0) distance = refined;
    }
    hit->distance = (float)distance;
    hit->from_inside = distance == 0;
    return distance >= 0;
}

bool tac_cast_against(const tac_cast *cast, float shell_threshold, const tac_target *target, float limit,
                      tac_cast_hit *hit) {
    tac_surface surface;
    body_surface(target->body, shell_threshold, &surface);
    *hit = (tac_cast_hit){.slot = target->entity->slot, .feature = TAC_NO_FEATURE};
    if (!(cast->surface ? cast_shape : cast_ray)(cast, target->entity, &surface, limit, hit)) return false;
    if (hit->from_inside) {
        hit->point = cast->origin;
        hit->normal = vec3_sub(vec3_splat(0), cast->direction);
    }
    return hit->distance <= limit;
}
