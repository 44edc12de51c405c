/* Checking a mesh and building it. */
#include "physics/shapes/mesh.h"

#include <string.h>
#include <tactus/limits.h>

#include "physics/shapes/allocate.h"
#include "physics/shapes/triangle_ray.h"
#include "physics/shapes/triangles.h"
#include "support/error.h"
#include "support/float_mode.h"

static tac_status check_count(size_t count, size_t most, const char *name) {
    if (count >= 1 && count <= most) return TAC_OK;
    return tac_fail(TAC_ERR_ARGUMENT, "%s: there must be from 1 to %zu, not %zu", name, most, count);
}

static tac_status check_mesh(const tac_geometry_view *given) {
    TAC_TRY(check_count(given->triangle_count, TAC_MAX_TRIANGLES, "triangles"));
    TAC_TRY(check_count(given->vertex_count, 3 * (size_t)TAC_MAX_TRIANGLES, "vertices"));
    if (!tac_check_given(given->vertices, "vertices") || !tac_check_given(given->indices, "indices")) {
        return TAC_ERR_ARGUMENT;
    }
    for (size_t i = 0; i < given->vertex_count; i++) {
        if (tac_check_vec3(given->vertices[i], TAC_MAX_SIZE, "")) continue;
        return tac_fail(TAC_ERR_ARGUMENT, "vertices[%zu]%s", i, tac_last_error());
    }
    for (size_t i = 0; i < 3 * given->triangle_count; i++) {
        if (given->indices[i] < given->vertex_count) continue;
        return tac_fail(TAC_ERR_ARGUMENT, "triangles[%zu]: vertex %u is out of range; the last is %zu", i / 3,
                        given->indices[i], given->vertex_count - 1);
    }
    return TAC_OK;
}

static size_t size_of_mesh(const tac_geometry_view *view) {
    return sizeof(tac_mesh) + (view->triangle_count + 1) * sizeof(tac_mesh_face) +
           view->vertex_count * sizeof(tac_vec3) + 3 * view->triangle_count * sizeof(uint32_t);
}

static void destroy_mesh(tac_geometry *geometry) {
    tac_allocator allocator = geometry->allocator;
    tac_bvh_release(&((tac_mesh *)geometry)->tree, &allocator);
    tac_release(&allocator, geometry, size_of_mesh(&geometry->view));
}

static void copy_arrays(tac_mesh *mesh, const tac_geometry_view *given) {
    tac_vec3 *vertices = (tac_vec3 *)(mesh->faces + given->triangle_count + 1);
    uint32_t *indices = (uint32_t *)(vertices + given->vertex_count);
    mesh->geometry.view = *given;
    mesh->geometry.view.vertices = memcpy(vertices, given->vertices, given->vertex_count * sizeof *vertices);
    mesh->geometry.view.indices =
        memcpy(indices, given->indices, 3 * given->triangle_count * sizeof *indices);
}

/* Zero if the triangle is no wider than a hairline. */
static tac_vec3 normal_of(const tac_vec3 corners[3]) {
    tac_dvec3 edges[3];
    double longest_squared = 0;
    for (int i = 0; i < 3; i++) {
        edges[i] = dvec3_sub(dvec3_widen(corners[(i + 1) % 3]), dvec3_widen(corners[i]));
        double squared = dvec3_length_squared(edges[i]);
        if (squared > longest_squared) longest_squared = squared;
    }
    tac_dvec3 twice_area = dvec3_cross(edges[0], edges[1]);
    if (dvec3_length_squared(twice_area) <= longest_squared * TAC_HAIRLINE * TAC_HAIRLINE)
        return vec3_splat(0);
    return dvec3_narrow(dvec3_unit(twice_area));
}

/* Sets the normals and the bounds, lists the triangles that have an area, and returns how many do. */
static uint32_t measure_triangles(tac_mesh *mesh, tac_bvh_entry *entries) {
    uint32_t count = 0;
    tac_box bounds = box_empty();
    double reach_squared = 0;
    for (uint32_t triangle = 0; triangle < mesh->geometry.view.triangle_count; triangle++) {
        tac_vec3 corners[3];
        for (uint32_t i = 0; i < 3; i++) corners[i] = mesh_corner(mesh, 3 * triangle + i);
        mesh->faces[triangle].normal = normal_of(corners);
        if (vec3_is_zero(mesh->faces[triangle].normal)) continue;

        tac_box box = box_empty();
        for (int i = 0; i < 3; i++) {
            box = box_union(box, (tac_box){corners[i], corners[i]});
            double squared = dvec3_length_squared(dvec3_widen(corners[i]));
            if (squared > reach_squared) reach_squared = squared;
        }
        entries[count++] = (tac_bvh_entry){box, triangle};
        bounds = box_union(bounds, box);
    }
    if (count > 0) tac_triangles_set_bounds(&mesh->geometry, bounds, reach_squared);
    return count;
}

static tac_status build_tree(tac_mesh *mesh) {
    const tac_allocator *allocator = &mesh->geometry.allocator;
    size_t size = mesh->geometry.view.triangle_count * sizeof(tac_bvh_entry);
    tac_bvh_entry *entries = tac_allocate(allocator, size);
    if (!entries) return TAC_ERR_MEMORY;
    uint32_t count = measure_triangles(mesh, entries);
    bool built = count > 0 && tac_bvh_build(&mesh->tree, allocator, entries, count);
    tac_release(allocator, entries, size);
    if (count == 0) return tac_fail(TAC_ERR_ARGUMENT, "triangles: none has an area");
    return built ? TAC_OK : TAC_ERR_MEMORY;
}

static tac_status create_mesh(const tac_allocator *allocator, const tac_geometry_view *given,
                              tac_geometry **geometry) {
    TAC_TRY(check_mesh(given));
    tac_mesh *mesh = tac_geometry_allocate(allocator, size_of_mesh(given), TAC_SHAPE_MESH, destroy_mesh);
    if (!mesh) return TAC_ERR_MEMORY;
    copy_arrays(mesh, given);
    tac_status status = build_tree(mesh);
    if (status == TAC_OK && !tac_mesh_find_neighbours(mesh)) status = TAC_ERR_MEMORY;
    if (status == TAC_OK) {
        *geometry = &mesh->geometry;
    } else {
        destroy_mesh(&mesh->geometry);
    }
    return status;
}

tac_status tac_geometry_create_mesh(const tac_allocator *allocator, const tac_vec3 *vertices,
                                    size_t vertex_count, const uint32_t *indices, size_t triangle_count,
                                    tac_geometry **geometry) {
    if (!tac_check_given(geometry, "geometry")) return TAC_ERR_ARGUMENT;
    *geometry = NULL;
    tac_geometry_view given = {.vertices = vertices,
                               .vertex_count = vertex_count,
                               .indices = indices,
                               .triangle_count = triangle_count};
    tac_float_mode mode = tac_float_mode_enter();
    tac_status status = create_mesh(allocator, &given, geometry);
    tac_float_mode_leave(mode);
    return status;
}
