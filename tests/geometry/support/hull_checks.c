/* What must be true of every hull, and clouds of points that make it hard. */
#include "geometry/support/hull_checks.h"

#define FULL_TURN 6.283185307179586

static tac_vec3 point_of_cloud(random_source *source, cloud_family family, float steps) {
    tac_vec3 v = random_vec3(source, -1, 1);
    if (family == CLOUD_BOX) return v;
    if (family == CLOUD_SPHERE) return vec3_scale(v, 1 / vec3_length(v));
    tac_vec3 on_grid =
        vec3(roundf(v.x * steps) / steps, roundf(v.y * steps) / steps, roundf(v.z * steps) / steps);
    if (family == CLOUD_LATTICE) return on_grid;
    if (family == CLOUD_ROUNDED) return vec3_add(on_grid, random_vec3(source, -3e-4F / steps, 3e-4F / steps));
    double angle = FULL_TURN / 2 * (double)on_grid.x;
    return vec3((float)cos(angle), on_grid.y, (float)sin(angle));
}

void fill_cloud(random_source *source, cloud_family family, tac_vec3 *points, size_t count) {
    static const tac_vec3 solid[4] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    float steps = (float)(1 + random_below(source, 14));
    for (size_t i = 0; i < count; i++) points[i] = i < 4 ? solid[i] : point_of_cloud(source, family, steps);
}

void place_cloud(tac_vec3 *points, size_t count, tac_vec3 scale, tac_quat rotation, tac_vec3 shift) {
    for (size_t i = 0; i < count; i++) {
        points[i] = vec3_add(quat_rotate(rotation, vec3_multiply(points[i], scale)), shift);
    }
}

double height_above_hull(const tac_hull *hull, tac_dvec3 point) {
    double most = -(double)INFINITY;
    for (int face = 0; face < hull->topology.face_count; face++) {
        most = fmax(most, dvec3_dot(hull->normals[face], point) - hull->offsets[face]);
    }
    return most;
}

double height_above_faces(const tac_geometry *geometry, tac_vec3 point) {
    const tac_piece *own = piece_of_hull(geometry);
    return height_above_hull(own->convex.hull, dvec3_sub(dvec3_widen(point), dvec3_widen(own->position)));
}

/* For each edge from one corner to another, 1 more than the face or triangle that has it. */
typedef struct edge_table {
    int owners[TAC_POLYTOPE_CORNERS][TAC_POLYTOPE_CORNERS];
    int count;
} edge_table;

static void claim_edge(edge_table *table, uint32_t from, uint32_t to, int owner) {
    EXPECT(from != to && table->owners[from][to] == 0);
    table->owners[from][to] = owner + 1;
    table->count++;
}

static void expect_sound_face(const tac_hull *hull, int face, edge_table *table, double within) {
    const tac_polytope_face *ring = &hull->topology.faces[face];
    tac_dvec3 normal = hull->normals[face];
    EXPECT(ring->count >= 3);
    EXPECT_NEAR(dvec3_length(normal), 1, 1e-12);
    for (int i = 0; i < ring->count; i++) {
        uint8_t from = ring->corners[i], to = ring->corners[(i + 1) % ring->count];
        claim_edge(table, from, to, face);
        tac_dvec3 along = dvec3_sub(hull->corners[to], hull->corners[from]);
        tac_dvec3 onward = dvec3_sub(hull->corners[ring->corners[(i + 2) % ring->count]], hull->corners[to]);
        EXPECT(dvec3_dot(dvec3_cross(along, onward), normal) > 0);
        EXPECT_NEAR(dvec3_dot(normal, hull->corners[from]), hull->offsets[face], within);
    }
}

static void expect_sound_polytope(const tac_hull *hull, double within) {
    const tac_topology *topology = &hull->topology;
    EXPECT(topology->corner_count - topology->edge_count + topology->face_count == 2);
    edge_table table = {0};
    for (int face = 0; face < topology->face_count; face++) expect_sound_face(hull, face, &table, within);
    EXPECT(table.count == 2 * topology->edge_count);
    for (int i = 0; i < topology->edge_count; i++) {
        const tac_polytope_edge *edge = &topology->edges[i];
        EXPECT(table.owners[edge->corners[0]][edge->corners[1]] == edge->faces[0] + 1);
        EXPECT(table.owners[edge->corners[1]][edge->corners[0]] == edge->faces[1] + 1);
    }
    for (int i = 0; i < topology->corner_count; i++) EXPECT(height_above_hull(hull, hull->corners[i]) <= 0);
}

static void expect_closed_view(const tac_geometry_view *view) {
    EXPECT(view->triangle_count == 2 * view->vertex_count - 4);
    edge_table table = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < 3 * view->triangle_count; i++) {
            uint32_t from = view->indices[i], to = view->indices[i - i % 3 + (i + 1) % 3];
            EXPECT(from < view->vertex_count && to < view->vertex_count);
            if (pass == 0) claim_edge(&table, from, to, 0);
            if (pass == 1) EXPECT(table.owners[to][from] != 0);
        }
    }
}

static bool is_within(tac_vec3 offset, tac_vec3 half) {
    return vec3_largest(vec3_sub(vec3_abs(offset), half)) <= 1e-6F * vec3_largest(half);
}

void expect_sound_hull(const tac_geometry *geometry, double within) {
    const tac_piece *own = piece_of_hull(geometry);
    const tac_geometry_view *view = tac_geometry_read(geometry);
    EXPECT(view->vertex_count >= 4 && view->vertex_count <= TAC_MAX_HULL_CORNERS);
    EXPECT(view->vertex_count == (size_t)own->convex.hull->topology.corner_count);
    expect_sound_polytope(own->convex.hull, within);
    expect_closed_view(view);
    for (size_t i = 0; i < view->vertex_count; i++) {
        tac_vec3 vertex = view->vertices[i];
        EXPECT_NEAR(height_above_faces(geometry, vertex), 0, within);
        EXPECT(is_within(vec3_sub(vertex, geometry->centre), geometry->half));
        EXPECT(is_within(vec3_sub(vertex, own->position), own->convex.half));
        EXPECT(dvec3_length(dvec3_widen(vertex)) <= (double)geometry->reach);
    }
    EXPECT(height_above_faces(geometry, own->position) < -0.45 * (double)geometry->thickness);
    EXPECT(geometry->unit_mass.mass > 0 && vec3_smallest(geometry->unit_mass.inertia) > 0);
}
