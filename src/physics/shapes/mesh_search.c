/* Finding a mesh's triangles by region and by ray. */
#include "physics/shapes/mesh.h"
#include "physics/shapes/triangle_ray.h"
#include "physics/shapes/triangles.h"

static void set_piece(tac_piece *piece, const tac_mesh *mesh, uint32_t triangle) {
    tac_vec3 a = mesh_corner(mesh, 3 * triangle), b = mesh_corner(mesh, 3 * triangle + 1),
             c = mesh_corner(mesh, 3 * triangle + 2);
    tac_vec3 centroid = vec3_add_scaled(a, vec3_add(vec3_sub(b, a), vec3_sub(c, a)), 1.0F / 3);
    piece->position = centroid;
    piece->feature = triangle;
    triangle_piece_set_corners(piece, vec3_sub(a, centroid), vec3_sub(b, centroid), vec3_sub(c, centroid));

    const tac_mesh_face *face = &mesh->faces[triangle];
    piece->triangle.normal = face->normal;
    for (int edge = 0; edge < 3; edge++)
        piece->triangle.neighbours[edge] = mesh->faces[face->across[edge]].normal;
}

void tac_mesh_search(const tac_geometry *geometry, const tac_region *region, tac_piece_visitor *visit,
                     void *context) {
    const tac_mesh *mesh = (const tac_mesh *)geometry;
    tac_piece piece;
    triangle_piece_begin(&piece);
    tac_bvh_walk walk;
    bvh_begin_region(&walk, &mesh->tree, region);
    float limit = 1;
    for (uint32_t triangle; (triangle = bvh_next(&walk, limit)) != TAC_NONE;) {
        set_piece(&piece, mesh, triangle);
        limit = float_min(limit, visit(context, &piece));
    }
}

static tac_seen_corner see_corner(const tac_triangle_ray *ray, const tac_mesh *mesh, uint32_t corner) {
    return triangle_ray_see(ray, dvec3_widen(mesh_corner(mesh, corner)));
}

bool tac_mesh_cast_ray(const tac_geometry *geometry, const tac_local_ray *ray, tac_ray_hit *hit,
                       uint32_t *feature) {
    const tac_mesh *mesh = (const tac_mesh *)geometry;
    tac_triangle_ray cast = triangle_ray_of(ray);
    tac_bvh_walk walk;
    bvh_begin_ray(&walk, &mesh->tree, ray);
    for (uint32_t triangle; (triangle = bvh_next(&walk, cast.distance)) != TAC_NONE;) {
        triangle_ray_try(&cast, see_corner(&cast, mesh, 3 * triangle),
                         see_corner(&cast, mesh, 3 * triangle + 1), see_corner(&cast, mesh, 3 * triangle + 2),
                         triangle);
    }
    if (cast.feature == TAC_NONE) return false;
    *hit = (tac_ray_hit){cast.distance, mesh->faces[cast.feature].normal};
    *feature = cast.feature;
    return true;
}
