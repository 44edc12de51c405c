/* Gathers any number of contact points, in fixed room, into a few patches of like normals. */
#pragma once

#include "physics/shapes/patches.h"

/* The cosine of 5°: normals within it share a patch. */
#define TAC_LIKE_NORMALS 0.9962F

enum { TAC_CLUSTER_POINTS = 24 }; /* gathered before they are reduced to four */

/* A point, and where it came from. */
typedef struct tac_finding {
    tac_vec3 normal; /* from the piece to the geometry */
    tac_patch_point point;
    uint32_t feature;
} tac_finding;

typedef struct tac_cluster {
    tac_vec3 seed; /* the first normal. Others are compared with it, so that a cluster cannot creep */
    tac_finding deepest;
    tac_vec3 bearing; /* the sum of the normals, each weighted by how nearly its point touches */
    int count;
    tac_patch_point points[TAC_CLUSTER_POINTS];
} tac_cluster;

typedef struct tac_clusters {
    float slop;
    bool round;    /* the piece is a ball or a capsule */
    float spacing; /* points of one cluster that are nearer than this count as one */
    float least;   /* separation of any point */
    int count;
    tac_cluster items[TAC_MAX_PATCHES];
} tac_clusters;

void tac_clusters_begin(tac_clusters *clusters, float slop, float radius);
void tac_clusters_add(tac_clusters *clusters, const tac_finding *finding);

/* Sets all of `set` but its separation, turned by `axes`. */
void tac_clusters_finish(tac_clusters *clusters, const tac_axes *axes, tac_patch_set *set);
