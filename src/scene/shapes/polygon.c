/* Ear clipping, in the plane of two axes in which the polygon is largest. An ear is a corner that can be cut
 * off along a line inside the polygon. A cut changes that only for its two neighbours, so the time is at
 * worst quadratic. */
#include "scene/shapes/polygon.h"

#include <math.h>
#include <stdlib.h>

/* A corner in the ring of those that are left, which runs counter-clockwise in (u, v). */
typedef struct corner {
    double u, v;
    struct corner *previous, *next;
    uint32_t vertex;
    bool is_ear;
} corner;

/* Positive if the way from a through b to c turns left. */
static double turn(const corner *a, const corner *b, const corner *c) {
    return (b->u - a->u) * (c->v - a->v) - (b->v - a->v) * (c->u - a->u);
}

static double along(tac_vec3 vertex, int axis) {
    return (const float[]){vertex.x, vertex.y, vertex.z}[axis % 3];
}

/* Lays the ring out as seen along an axis, and returns twice its signed area there. */
static double project(corner *ring, uint32_t count, const tac_vec3 *vertices, int axis) {
    double area = 0;
    for (uint32_t i = 0; i < count; i++) {
        ring[i].u = along(vertices[ring[i].vertex], axis + 1);
        ring[i].v = along(vertices[ring[i].vertex], axis + 2);
        if (i >= 2) area += turn(&ring[0], &ring[i - 1], &ring[i]);
    }
    return area;
}

static void flatten(corner *ring, uint32_t count, const tac_vec3 *vertices) {
    int best_axis = 0;
    double best_area = 0;
    for (int axis = 0; axis < 3; axis++) {
        double area = fabs(project(ring, count, vertices, axis));
        if (area <= best_area) continue;
        best_area = area;
        best_axis = axis;
    }
    if (project(ring, count, vertices, best_axis) >= 0) return;
    for (uint32_t i = 0; i < count; i++) ring[i].u = -ring[i].u;
}

static bool coincide(const corner *a, const corner *b) {
    return a->u == b->u && a->v == b->v;
}

static bool is_ear(const corner *tip) {
    const corner *before = tip->previous, *after = tip->next;
    if (turn(before, tip, after) <= 0) return false;
    for (const corner *other = after->next; other != before; other = other->next) {
        /* A polygon with a hole comes back to the two ends of the slit that leads to it. */
        if (coincide(other, before) || coincide(other, tip) || coincide(other, after)) continue;
        if (turn(after, before, other) >= 0 && turn(before, tip, other) >= 0 &&
            turn(tip, after, other) >= 0) {
            return false;
        }
    }
    return true;
}

/* The first ear from `start` on. If there is none, the corner whose loss changes the area least. */
static corner *next_to_cut(corner *start) {
    corner *flattest = start;
    double least_area = INFINITY;
    for (corner *tip = start;; tip = tip->next) {
        if (tip->is_ear) return tip;
        double area = fabs(turn(tip->previous, tip, tip->next));
        if (area < least_area) {
            least_area = area;
            flattest = tip;
        }
        if (tip->next == start) return flattest;
    }
}

static void push_triangle(tac_indices *triangles, uint32_t a, uint32_t b, uint32_t c) {
    *TAC_PUSH(*triangles) = a;
    *TAC_PUSH(*triangles) = b;
    *TAC_PUSH(*triangles) = c;
}

/* Starting at the second corner makes a fan around the first, if the polygon is convex. */
static void cut_ears(corner *ring, uint32_t count, tac_indices *triangles) {
    for (uint32_t i = 0; i < count; i++) ring[i].is_ear = is_ear(&ring[i]);
    corner *tip = &ring[1];
    for (uint32_t left = count; left >= 3; left--) {
        if (left > 3) tip = next_to_cut(tip);
        corner *before = tip->previous, *after = tip->next;
        push_triangle(triangles, before->vertex, tip->vertex, after->vertex);
        before->next = after;
        after->previous = before;
        before->is_ear = is_ear(before);
        after->is_ear = is_ear(after);
        tip = after;
    }
}

bool tac_cut_polygon(const tac_vec3 *vertices, const uint32_t *corners, uint32_t count,
                     tac_indices *triangles) {
    if (count <= 3) {
        push_triangle(triangles, corners[0], corners[1], corners[2]);
        return true;
    }
    corner *ring = malloc(count * sizeof *ring);
    if (!ring) return false;
    for (uint32_t i = 0; i < count; i++) {
        ring[i] = (corner){
            .previous = &ring[(i + count - 1) % count], .next = &ring[(i + 1) % count], .vertex = corners[i]};
    }
    flatten(ring, count, vertices);
    cut_ears(ring, count, triangles);
    free(ring);
    return true;
}
