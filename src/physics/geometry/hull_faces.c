/* Joins a skin's triangles into faces. The largest triangle that is left starts a face, and takes in its
 * neighbours that are within the tolerance of its plane.
 *
 * On a gently curved skin that can give a face that is not a convex polygon, and then it is all done again
 * with less tolerance. With none, only triangles that are exactly in one plane join, and that always works.
 */
#include "physics/geometry/hull_faces.h"

#include <string.h>

enum {
    NO_INDEX = UINT8_MAX,
    TOLERANT_TRIES = 6 /* each with a quarter of the last one's tolerance */
};

/* In tolerances: how far the corners of a face may be under its plane, once that rests on the hull. */
#define MOST_WARP 2

typedef struct joining {
    const tac_skin *skin;
    double tolerance;
    uint8_t face_of[TAC_POLYTOPE_FACES]; /* for each triangle */
    int ring_total;
    tac_hull_storage *made;
} joining;

/* The triangles of one face. */
typedef struct group {
    uint8_t triangles[TAC_POLYTOPE_FACES];
    int count;
} group;

/* NO_INDEX if every triangle has a face. */
static int largest_left(const joining *work) {
    const tac_skin_triangle *triangles = work->skin->triangles;
    int largest = NO_INDEX;
    for (int i = 0; i < work->skin->triangle_count; i++) {
        if (work->face_of[i] != NO_INDEX) continue;
        if (largest == NO_INDEX || triangles[i].area > triangles[largest].area) largest = i;
    }
    return largest;
}

static bool lies_in_plane(const joining *work, const tac_skin_triangle *seed,
                          const tac_skin_triangle *other) {
    for (int i = 0; i < 3; i++) {
        double height = tac_skin_height(work->skin, seed, work->skin->corners[other->corners[i]]);
        if (height < -work->tolerance) return false;
    }
    return dvec3_dot(seed->normal, other->normal) > 0;
}

static group gather(joining *work, int seed, int face) {
    const tac_skin_triangle *triangles = work->skin->triangles;
    group found = {{(uint8_t)seed}, 1};
    work->face_of[seed] = (uint8_t)face;
    for (int i = 0; i < found.count; i++) {
        for (int side = 0; side < 3; side++) {
            int other = skin_neighbour(work->skin, &triangles[found.triangles[i]], side);
            if (work->face_of[other] != NO_INDEX) continue;
            if (!lies_in_plane(work, &triangles[seed], &triangles[other])) continue;
            work->face_of[other] = (uint8_t)face;
            found.triangles[found.count++] = (uint8_t)other;
        }
    }
    return found;
}

static void set_plane(joining *work, const group *members, int face) {
    tac_dvec3 sum = {0, 0, 0};
    for (int i = 0; i < members->count; i++) {
        const tac_skin_triangle *triangle = &work->skin->triangles[members->triangles[i]];
        sum = dvec3_add_scaled(sum, triangle->normal, triangle->area);
    }
    tac_hull_storage *made = work->made;
    tac_dvec3 normal = made->normals[face] = dvec3_unit(sum);
    int highest = dvec3_farthest(made->corners, work->skin->corner_count, normal);
    made->offsets[face] = dvec3_dot(normal, made->corners[highest]);
}

/* Lists a face's corners, from its highest, which stands for its plane. False if its rim is not one loop. */
static bool trace_rim(joining *work, const group *members, int face) {
    tac_hull_storage *made = work->made;
    uint8_t next[TAC_POLYTOPE_CORNERS], start = 0;
    memset(next, NO_INDEX, sizeof next);
    double highest = -(double)INFINITY;
    int sides = 0;
    for (int i = 0; i < 3 * members->count; i++) {
        const tac_skin_triangle *triangle = &work->skin->triangles[members->triangles[i / 3]];
        if (work->face_of[skin_neighbour(work->skin, triangle, i % 3)] == face) continue;
        uint8_t corner = triangle->corners[i % 3];
        if (next[corner] != NO_INDEX) return false;
        next[corner] = triangle->corners[(i + 1) % 3];
        sides++;
        double height = dvec3_dot(made->normals[face], made->corners[corner]);
        if (height <= highest) continue;
        highest = height;
        start = corner;
    }

    uint8_t *ring = &made->rings[work->ring_total];
    int count = 0;
    for (uint8_t corner = start; count < sides && (count == 0 || corner != start); corner = next[corner]) {
        ring[count++] = corner;
    }
    made->faces[face] = (tac_polytope_face){ring, count};
    work->ring_total += count;
    return count == sides && count == members->count + 2; /* more triangles would mean a corner inside */
}

static bool is_flat_and_convex(const joining *work, int face) {
    const tac_hull_storage *made = work->made;
    const tac_polytope_face *ring = &made->faces[face];
    for (int i = 0; i < ring->count; i++) {
        tac_dvec3 a = made->corners[ring->corners[i]],
                  b = made->corners[ring->corners[(i + 1) % ring->count]];
        tac_dvec3 c = made->corners[ring->corners[(i + 2) % ring->count]];
        if (dvec3_dot(dvec3_cross(dvec3_sub(b, a), dvec3_sub(c, b)), made->normals[face]) <= 0) return false;
        if (made->offsets[face] - dvec3_dot(made->normals[face], a) > MOST_WARP * work->tolerance)
            return false;
    }
    return true;
}

/* False if some corner is not where three or more edges meet. */
static bool list_edges(const joining *work) {
    tac_topology *topology = &work->made->hull.topology;
    int meeting[TAC_POLYTOPE_CORNERS] = {0};
    for (int face = 0; face < topology->face_count; face++) {
        const tac_polytope_face *ring = &topology->faces[face];
        for (int i = 0; i < ring->count; i++) {
            uint8_t from = ring->corners[i], to = ring->corners[(i + 1) % ring->count];
            meeting[from]++;
            if (from > to) continue;
            work->made->edges[topology->edge_count++] =
                (tac_polytope_edge){{from, to}, {(uint8_t)face, work->face_of[work->skin->beside[to][from]]}};
        }
    }
    for (int i = 0; i < topology->corner_count; i++) {
        if (meeting[i] < 3) return false;
    }
    return true;
}

static bool join(tac_hull_storage *made, const tac_skin *skin, double tolerance) {
    joining work = {.skin = skin, .tolerance = tolerance, .made = made};
    memset(work.face_of, NO_INDEX, sizeof work.face_of);
    made->hull.topology = (tac_topology){skin->corner_count, 0, 0, made->edges, made->faces};
    for (int seed = largest_left(&work); seed != NO_INDEX; seed = largest_left(&work)) {
        int face = made->hull.topology.face_count++;
        group members = gather(&work, seed, face);
        set_plane(&work, &members, face);
        bool sound = trace_rim(&work, &members, face) && is_flat_and_convex(&work, face);
        if (!sound && tolerance > 0) return false;
    }
    return list_edges(&work);
}

/* The least width is the least move that parts a hull from itself. */
static double least_width(const tac_hull *hull) {
    tac_polytope polytope = hull_polytope(hull);
    tac_axis face = tac_best_face_axis(&polytope, &polytope);
    tac_axis edges = tac_best_edge_axis(&polytope, &polytope, &face);
    return -(edges.separation > face.separation ? edges : face).separation;
}

void tac_hull_from_skin(tac_hull_storage *storage, const tac_skin *skin, tac_dvec3 centre) {
    storage->hull =
        (tac_hull){.corners = storage->corners, .normals = storage->normals, .offsets = storage->offsets};
    for (int i = 0; i < skin->corner_count; i++) storage->corners[i] = dvec3_sub(skin->corners[i], centre);

    double tolerance = tac_skin_tolerance(skin);
    bool joined = false;
    for (int tries = 0; tries < TOLERANT_TRIES && !joined; tries++) {
        joined = join(storage, skin, tolerance);
        tolerance /= 4;
    }
    if (!joined) join(storage, skin, 0);
    storage->hull.thickness = (float)(0.5 * least_width(&storage->hull));
}
