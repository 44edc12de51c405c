/* Which triangle of a mesh lies across each edge. Vertices at one place count as one, because exporters
 * repeat them for each normal and texture coordinate.
 *
 * A neighbour runs along the edge the other way. One that runs the same way has its front on the other side,
 * so nothing can slide from one to the other, and the edge stays open. */
#include "physics/shapes/mesh.h"

#include "support/sort.h"

/* How many triangles on one edge are considered, so that a fan of thousands does not take quadratic time. */
enum { MAX_CANDIDATES = 16 };

/* A neighbour whose normal has a lower cosine with the triangle's is just the back of a two-sided sheet. */
#define FOLDED_BACK (-0.999999F)

/* An edge of one triangle, in the list of the lower of its two welded vertices. */
typedef struct edge {
    uint32_t way;    /* twice the higher vertex, plus 1 if the edge starts there */
    uint32_t corner; /* at which it starts */
} edge;

typedef struct edge_lists {
    uint32_t *welded; /* by vertex: the first one at its place */
    uint32_t *places; /* by welded vertex, and one more: where its list starts */
    edge *edges;
} edge_lists;

static bool weld_vertices(const tac_geometry *geometry, uint32_t *welded) {
    const tac_vec3 *vertices = geometry->view.vertices;
    size_t slot_count = 2;
    while (slot_count <= geometry->view.vertex_count * 3 / 2) slot_count *= 2;
    uint32_t *slots = tac_allocate(&geometry->allocator, slot_count * sizeof *slots); /* a vertex + 1, or 0 */
    if (!slots) return false;
    for (uint32_t vertex = 0; vertex < geometry->view.vertex_count; vertex++) {
        tac_vec3 place = vec3_add(vertices[vertex], vec3_splat(0)); /* turns −0 into 0 */
        size_t slot = hash_vec3(TAC_HASH_SEED, place) & (slot_count - 1);
        while (slots[slot] && !vec3_is_zero(vec3_sub(vertices[slots[slot] - 1], place))) {
            slot = (slot + 1) & (slot_count - 1);
        }
        if (!slots[slot]) slots[slot] = vertex + 1;
        welded[vertex] = slots[slot] - 1;
    }
    tac_release(&geometry->allocator, slots, slot_count * sizeof *slots);
    return true;
}

static uint32_t next_corner(uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

/* Returns the vertex whose list the edge belongs to, or TAC_NONE if its triangle is left out. */
static uint32_t describe_edge(const tac_mesh *mesh, const uint32_t *welded, uint32_t corner, edge *found) {
    if (vec3_is_zero(mesh->faces[corner / 3].normal)) return TAC_NONE;
    const uint32_t *indices = mesh->geometry.view.indices;
    uint32_t from = welded[indices[corner]], to = welded[indices[next_corner(corner)]];
    *found = (edge){from < to ? 2 * to : 2 * from + 1, corner};
    return from < to ? from : to;
}

/* A counting sort: the places first move to the ends of their lists, and back as those fill. */
static void list_edges(const tac_mesh *mesh, const edge_lists *lists) {
    uint32_t corner_count = 3 * (uint32_t)mesh->geometry.view.triangle_count;
    edge found;
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        uint32_t vertex = describe_edge(mesh, lists->welded, corner, &found);
        if (vertex != TAC_NONE) lists->places[vertex]++;
    }
    for (size_t i = 0; i < mesh->geometry.view.vertex_count; i++) lists->places[i + 1] += lists->places[i];
    for (uint32_t corner = corner_count; corner-- > 0;) {
        uint32_t vertex = describe_edge(mesh, lists->welded, corner, &found);
        if (vertex != TAC_NONE) lists->edges[--lists->places[vertex]] = found;
    }
}

/* Of several triangles on an edge, the surface goes on with the one that turns most towards the front: what
 * slides over the edge meets that one first. */
static void choose_neighbour(tac_mesh *mesh, uint32_t corner, const edge *candidates, uint32_t count) {
    tac_mesh_face *face = &mesh->faces[corner / 3];
    tac_vec3 along = vec3_sub(mesh_corner(mesh, next_corner(corner)), mesh_corner(mesh, corner));
    tac_vec3 outward = vec3_cross(along, face->normal);
    float least_drop = FLT_MAX;
    for (uint32_t i = 0; i < count && i < MAX_CANDIDATES; i++) {
        uint32_t other = candidates[i].corner / 3;
        float cosine = vec3_dot(mesh->faces[other].normal, face->normal);
        float drop = (1 - cosine) * float_sign(vec3_dot(mesh->faces[other].normal, outward));
        if (cosine < FOLDED_BACK || drop >= least_drop) continue;
        least_drop = drop;
        face->across[corner % 3] = other;
    }
}

static bool edge_less(const void *first, const void *second) {
    const edge *a = first, *b = second;
    return a->way != b->way ? a->way < b->way : a->corner < b->corner;
}

/* How many edges at the start of the list go this way. */
static uint32_t count_going(const edge *edges, const edge *end, uint32_t way) {
    uint32_t count = 0;
    while (edges + count < end && edges[count].way == way) count++;
    return count;
}

static void join_edges(tac_mesh *mesh, edge *list, uint32_t count) {
    sort_items((tac_sorting){list, sizeof *list, edge_less}, count);
    for (const edge *outgoing = list, *end = list + count; outgoing < end;) {
        uint32_t way_out = outgoing->way & ~1U;
        uint32_t outgoing_count = count_going(outgoing, end, way_out);
        const edge *incoming = outgoing + outgoing_count;
        uint32_t incoming_count = count_going(incoming, end, way_out + 1);
        for (uint32_t i = 0; i < outgoing_count; i++) {
            choose_neighbour(mesh, outgoing[i].corner, incoming, incoming_count);
        }
        for (uint32_t i = 0; i < incoming_count; i++) {
            choose_neighbour(mesh, incoming[i].corner, outgoing, outgoing_count);
        }
        outgoing = incoming + incoming_count;
    }
}

bool tac_mesh_find_neighbours(tac_mesh *mesh) {
    size_t vertex_count = mesh->geometry.view.vertex_count;
    uint32_t blank = (uint32_t)mesh->geometry.view.triangle_count;
    for (uint32_t corner = 0; corner < 3 * blank; corner++)
        mesh->faces[corner / 3].across[corner % 3] = blank;

    size_t size = (2 * vertex_count + 1) * sizeof(uint32_t) + 3 * (size_t)blank * sizeof(edge);
    uint32_t *scratch = tac_allocate(&mesh->geometry.allocator, size);
    if (!scratch) return false;
    edge_lists lists = {scratch, scratch + vertex_count, (edge *)(scratch + 2 * vertex_count + 1)};
    bool welded = weld_vertices(&mesh->geometry, lists.welded);
    if (welded) {
        list_edges(mesh, &lists);
        for (size_t i = 0; i < vertex_count; i++) {
            join_edges(mesh, lists.edges + lists.places[i], lists.places[i + 1] - lists.places[i]);
        }
    }
    tac_release(&mesh->geometry.allocator, scratch, size);
    return welded;
}
