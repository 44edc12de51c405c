/* The geometry of a compound: its children as pieces, in a tree. It holds the hulls among them. */
#include "physics/shapes/compound.h"

#include <string.h>
#include <tactus/limits.h>

#include "physics/bodies/collider.h"
#include "physics/geometry/hull.h"
#include "physics/shapes/allocate.h"
#include "physics/shapes/bvh.h"
#include "physics/shapes/compound_parts.h"
#include "support/error.h"
#include "support/float_mode.h"
#include "support/sized.h"

typedef struct compound {
    tac_geometry geometry;
    TAC_ARRAY(tac_child) children; /* those that have been checked; their hulls are held */
    TAC_ARRAY(tac_piece) pieces;
    tac_bvh tree;
    bool keeps_rotations;
} compound;

static void destroy_compound(tac_geometry *geometry) {
    compound *whole = (compound *)geometry;
    tac_allocator allocator = geometry->allocator;
    for (uint32_t i = 0; i < whole->children.count; i++)
        tac_geometry_release(whole->children.items[i].shape.geometry);
    TAC_RELEASE(&allocator, whole->children);
    TAC_RELEASE(&allocator, whole->pieces);
    tac_bvh_release(&whole->tree, &allocator);
    tac_release(&allocator, whole, sizeof *whole);
}

void tac_child_init(tac_child *child, size_t child_size) {
    if (child) tac_sized_give(child, child_size, &(tac_child){.rotation.w = 1}, sizeof *child);
}

static bool check_list(const tac_child *children, size_t child_size, size_t count) {
    if (count == 0 || count > TAC_MAX_CHILDREN) {
        tac_fail(TAC_ERR_ARGUMENT, "children: a compound takes from 1 to %d, not %zu", TAC_MAX_CHILDREN,
                 count);
        return false;
    }
    if (child_size < offsetof(tac_child, rotation) + sizeof(tac_quat)) {
        tac_fail(TAC_ERR_ARGUMENT, "child_size: must be sizeof(tac_child), not %zu", child_size);
        return false;
    }
    return tac_check_given(children, "children");
}

/* Leaves zeros in the fields that the type does not use. */
static bool take_shape(tac_shape *shape) {
    if (shape->type < TAC_SHAPE_BALL || shape->type > TAC_SHAPE_HULL) {
        tac_fail(TAC_ERR_ARGUMENT, "shape.type: must be convex: a ball, a capsule, a cuboid or a hull");
        return false;
    }
    if (shape->type == TAC_SHAPE_HULL) {
        bool is_hull = shape->geometry && shape->geometry->type == TAC_SHAPE_HULL;
        if (!is_hull) tac_fail(TAC_ERR_ARGUMENT, "shape.geometry: must be a hull");
        *shape = tac_shape_of(shape->geometry);
        return is_hull;
    }
    if (!tac_check_shape(shape)) return false;
    tac_convex convex = tac_convex_of_shape(shape);
    *shape = tac_shape_of_convex(&convex);
    return true;
}

/* `given` may be of another release, and longer or shorter. */
static bool take_child(tac_child *child, const unsigned char *given, size_t size) {
    *child = tac_child_default();
    return tac_sized_take(child, sizeof *child, given, size, "reserved") &&
           tac_check_unused(&child->reserved, sizeof child->reserved, "reserved") &&
           take_shape(&child->shape) && tac_check_vec3(child->position, TAC_MAX_SIZE, "position") &&
           tac_check_rotation(&child->rotation, "rotation");
}

static tac_piece piece_of_child(const tac_child *child, uint32_t feature) {
    tac_piece piece = {.position = child->position, .rotation = child->rotation, .feature = feature};
    if (child->shape.type == TAC_SHAPE_HULL) {
        const tac_piece *own = piece_of_hull(child->shape.geometry);
        piece.convex = own->convex;
        piece.position = vec3_add(child->position, quat_rotate(child->rotation, own->position));
    } else {
        piece.convex = tac_convex_of_shape(&child->shape);
    }
    return piece;
}

static tac_status take_children(compound *whole, const tac_child *children, size_t child_size, size_t count) {
    const tac_allocator *allocator = &whole->geometry.allocator;
    if (!TAC_RESERVE(allocator, whole->children, count) || !TAC_RESERVE(allocator, whole->pieces, count)) {
        return TAC_ERR_MEMORY;
    }
    for (uint32_t i = 0; i < count; i++) {
        tac_child child;
        if (!take_child(&child, (const unsigned char *)children + i * child_size, child_size)) {
            return tac_fail(TAC_ERR_ARGUMENT, "children[%u].%s", i, tac_last_error());
        }
        if (whole->keeps_rotations) child.rotation = children[i].rotation;
        if (child.shape.geometry) tac_geometry_retain(child.shape.geometry);
        *TAC_PUSH(whole->children) = child;
        *TAC_PUSH(whole->pieces) = piece_of_child(&child, i);
    }
    whole->geometry.view = (tac_geometry_view){
        .children = whole->children.items, .child_size = sizeof(tac_child), .child_count = count};
    return TAC_OK;
}

/* Returns the piece's bounds, and makes the geometry's reach and thickness allow for it. */
static tac_box measure_piece(tac_geometry *geometry, const tac_piece *piece) {
    const tac_convex *convex = &piece->convex;
    tac_frame frame = {piece->position, axes_from_quat(piece->rotation)};
    tac_polytope_storage storage;
    tac_polytope core = tac_polytope_of((tac_placed){convex, &frame}, &storage);
    tac_box bounds = box_empty();
    for (int i = 0; i < core.topology->corner_count; i++) {
        tac_vec3 corner = dvec3_narrow(core.corners[i]);
        bounds = box_union(bounds, (tac_box){corner, corner});
        geometry->reach =
            float_max(geometry->reach, round_up(dvec3_length(core.corners[i]) + (double)convex->radius));
    }
    geometry->thickness = float_min(geometry->thickness, convex_thickness(convex));
    return box_grown(bounds, convex->radius);
}

static void weigh_child(tac_moments *moments, const tac_child *child, const tac_piece *piece) {
    const tac_geometry *hull = child->shape.geometry;
    tac_axes axes =
        axes_from_quat(hull ? quat_multiply(piece->rotation, hull->principal_axes) : piece->rotation);
    tac_mass mass = hull ? hull->unit_mass : tac_mass_of(&piece->convex, 1);
    tac_moments_add_solid(moments, mass, dvec3_widen(piece->position), &axes);
}

/* `entries` has room for every piece. */
static tac_status measure_and_index(compound *whole, tac_bvh_entry *entries) {
    tac_geometry *geometry = &whole->geometry;
    const tac_piece *pieces = whole->pieces.items;
    tac_box bounds = box_empty();
    tac_moments moments = {.about = dvec3_widen(pieces[0].position)};
    for (uint32_t i = 0; i < whole->pieces.count; i++) {
        tac_box own = measure_piece(geometry, &pieces[i]);
        bounds = box_union(bounds, own);
        entries[i] = (tac_bvh_entry){box_at((tac_position){0, 0, 0}, own), i}; /* rounded outwards */
        weigh_child(&moments, &whole->children.items[i], &pieces[i]);
    }
    if (!tac_check_extent(bounds, "children")) return TAC_ERR_ARGUMENT;
    tac_set_bulk(geometry, bounds, &moments);
    return tac_bvh_build(&whole->tree, &geometry->allocator, entries, whole->pieces.count) ? TAC_OK
                                                                                           : TAC_ERR_MEMORY;
}

static tac_status build(compound *whole, const tac_child *children, size_t child_size, size_t count) {
    TAC_TRY(take_children(whole, children, child_size, count));
    tac_bvh_entry *entries = tac_allocate(&whole->geometry.allocator, count * sizeof *entries);
    if (!entries) return TAC_ERR_MEMORY;
    tac_status status = measure_and_index(whole, entries);
    tac_release(&whole->geometry.allocator, entries, count * sizeof *entries);
    return status;
}

static tac_status create(const tac_allocator *allocator, const tac_child *children, size_t child_size,
                         size_t count, bool keeps_rotations, tac_geometry **geometry) {
    if (!tac_check_given(geometry, "geometry")) return TAC_ERR_ARGUMENT;
    *geometry = NULL;
    if (!check_list(children, child_size, count)) return TAC_ERR_ARGUMENT;
    compound *whole = tac_geometry_allocate(allocator, sizeof *whole, TAC_SHAPE_COMPOUND, destroy_compound);
    if (!whole) return TAC_ERR_MEMORY;
    whole->keeps_rotations = keeps_rotations;

    tac_float_mode mode = tac_float_mode_enter();
    tac_status status = build(whole, children, child_size, count);
    tac_float_mode_leave(mode);
    if (status == TAC_OK) {
        *geometry = &whole->geometry;
    } else {
        destroy_compound(&whole->geometry);
    }
    return status;
}

tac_status tac_geometry_create_compound(const tac_allocator *allocator, const tac_child *children,
                                        size_t child_size, size_t count, tac_geometry **geometry) {
    return create(allocator, children, child_size, count, false, geometry);
}

tac_status tac_compound_create_again(const tac_allocator *allocator, const tac_child *children, size_t count,
                                     tac_geometry **geometry) {
    return create(allocator, children, sizeof *children, count, true, geometry);
}

void tac_compound_search(const tac_geometry *geometry, const tac_region *region, tac_piece_visitor *visit,
                         void *context) {
    if (geometry->type == TAC_SHAPE_HULL) {
        visit(context, piece_of_hull(geometry));
        return;
    }
    const compound *whole = (const compound *)geometry;
    tac_bvh_walk walk;
    bvh_begin_region(&walk, &whole->tree, region);
    float limit = 1;
    for (uint32_t item; (item = bvh_next(&walk, (double)limit)) != TAC_NONE;) {
        limit = float_min(limit, visit(context, &whole->pieces.items[item]));
    }
}

static bool cast_at_piece(const tac_piece *piece, const tac_local_ray *ray, tac_ray_hit *hit) {
    tac_axes axes = axes_from_quat(piece->rotation);
    tac_local_ray own = {dvec3_to_local(&axes, dvec3_sub(ray->origin, dvec3_widen(piece->position))),
                         dvec3_to_local(&axes, ray->direction), ray->length};
    if (!tac_convex_cast_ray(&piece->convex, &own, hit)) return false;
    hit->normal =
        hit->distance > 0 ? axes_to_outer(&axes, hit->normal) : dvec3_narrow(dvec3_negate(ray->direction));
    return true;
}

bool tac_compound_cast_ray(const tac_geometry *geometry, const tac_local_ray *ray, tac_ray_hit *hit,
                           uint32_t *feature) {
    if (geometry->type == TAC_SHAPE_HULL) {
        *feature = TAC_NO_FEATURE;
        return cast_at_piece(piece_of_hull(geometry), ray, hit);
    }
    const compound *whole = (const compound *)geometry;
    tac_bvh_walk walk;
    bvh_begin_ray(&walk, &whole->tree, ray);
    double limit = ray->length;
    uint32_t nearest = TAC_NONE;
    for (uint32_t item; (item = bvh_next(&walk, limit)) != TAC_NONE;) {
        tac_ray_hit found;
        if (!cast_at_piece(&whole->pieces.items[item], ray, &found)) continue;
        if (found.distance > limit || (found.distance == limit && item > nearest)) continue;
        *hit = found;
        *feature = nearest = item;
        limit = found.distance;
    }
    return nearest != TAC_NONE;
}
