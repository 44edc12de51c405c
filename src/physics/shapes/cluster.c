#include "physics/shapes/cluster.h"

#include "physics/geometry/reduce.h"

/* The cosine of 20°. Once every patch is taken, a normal within it joins the nearest. */
#define LIKE_ENOUGH 0.94F

/* The cosine of 1°. Friction does not hold what can roll, so it needs both sides of even a shallow valley. */
#define LIKE_FOR_ROUND 0.99985F

/* In slops: a point this near to touching may be carrying the load. */
#define BEARING 0.4F

/* In radii: the width of a round piece over which its normals are alike. Two points there would brake a ball.
 */
#define ROUND_SPACING 0.2F

void tac_clusters_begin(tac_clusters *clusters, float slop, float radius) {
    clusters->slop = slop;
    clusters->round = radius > 0;
    clusters->spacing = float_max(slop, ROUND_SPACING * radius);
    clusters->least = INFINITY;
    clusters->count = 0;
}

/* Of points that are equally deep the reduction keeps the first, which must not be one in the middle. */
static void put_an_outer_point_first(tac_cluster *cluster) {
    const tac_vec3 askew = {0.83F, 0.47F, 0.29F}; /* square to no edge that is common in a level */
    tac_vec3 sideways = vec3_cross(cluster->deepest.normal, askew);
    tac_patch_point *points = cluster->points;
    int outermost = 0;
    for (int i = 1; i < cluster->count; i++) {
        if (vec3_dot(vec3_sub(points[i].position, points[outermost].position), sideways) > 0) outermost = i;
    }
    tac_patch_point first = points[outermost];
    points[outermost] = points[0];
    points[0] = first;
}

/* On uneven ground the widest points may all be in the air, and a body would rock for ever about the deepest.
 */
static void drop_idle_points(tac_cluster *cluster, float slop) {
    float bearing = float_max(cluster->deepest.point.separation, 0) + BEARING * slop;
    tac_patch_point *points = cluster->points;
    while (cluster->count > TAC_PATCH_POINTS) {
        int highest = 0;
        for (int i = 1; i < cluster->count; i++) {
            if (points[i].separation > points[highest].separation) highest = i;
        }
        if (points[highest].separation <= bearing) return;
        points[highest] = points[--cluster->count];
    }
}

static void reduce(tac_cluster *cluster, float slop) {
    drop_idle_points(cluster, slop);
    if (cluster->count <= TAC_PATCH_POINTS) return;
    put_an_outer_point_first(cluster);
    tac_patch best = {.normal = cluster->deepest.normal};
    tac_reduce_points(cluster->points, cluster->count, slop, &best);
    for (int i = 0; i < best.count; i++) cluster->points[i] = best.points[i];
    cluster->count = best.count;
}

/* From 1 for a point that touches to 0 for one that is idle. */
static float weight_of(const tac_clusters *clusters, const tac_patch_point *point) {
    return float_clamp(1 - point->separation / (BEARING * clusters->slop), 0, 1);
}

static void join(const tac_clusters *clusters, tac_cluster *cluster, const tac_finding *finding) {
    const tac_patch_point *point = &finding->point;
    if (point->separation < cluster->deepest.point.separation) cluster->deepest = *finding;
    for (int i = 0; i < cluster->count; i++) {
        tac_patch_point *held = &cluster->points[i];
        tac_vec3 offset = vec3_sub(point->position, held->position);
        if (held->name != point->name && vec3_dot(offset, offset) > clusters->spacing * clusters->spacing)
            continue;
        if (point->separation < held->separation) {
            cluster->bearing = vec3_add_scaled(cluster->bearing, finding->normal,
                                               weight_of(clusters, point) - weight_of(clusters, held));
            *held = (tac_patch_point){point->position, point->separation, held->name};
        }
        return;
    }
    if (cluster->count == TAC_CLUSTER_POINTS) reduce(cluster, clusters->slop);
    cluster->points[cluster->count++] = *point;
    cluster->bearing = vec3_add_scaled(cluster->bearing, finding->normal, weight_of(clusters, point));
}

static void found(const tac_clusters *clusters, tac_cluster *cluster, const tac_finding *finding) {
    cluster->bearing = vec3_scale(finding->normal, weight_of(clusters, &finding->point));
    cluster->seed = finding->normal;
    cluster->deepest = *finding;
    cluster->count = 1;
    cluster->points[0] = finding->point;
}

static void replace_shallowest(tac_clusters *clusters, const tac_finding *finding) {
    tac_cluster *shallowest = &clusters->items[0];
    for (int i = 1; i < clusters->count; i++) {
        tac_cluster *cluster = &clusters->items[i];
        if (cluster->deepest.point.separation > shallowest->deepest.point.separation) shallowest = cluster;
    }
    if (finding->point.separation < shallowest->deepest.point.separation)
        found(clusters, shallowest, finding);
}

void tac_clusters_add(tac_clusters *clusters, const tac_finding *finding) {
    clusters->least = float_min(clusters->least, finding->point.separation);
    int nearest = 0;
    float likeness = -1;
    for (int i = 0; i < clusters->count; i++) {
        float cosine = vec3_dot(clusters->items[i].seed, finding->normal);
        if (cosine > likeness) nearest = i;
        likeness = float_max(likeness, cosine);
    }
    bool full = clusters->count == TAC_MAX_PATCHES;
    float alike = clusters->round ? LIKE_FOR_ROUND : TAC_LIKE_NORMALS;
    if (likeness >= (full ? LIKE_ENOUGH : alike)) {
        join(clusters, &clusters->items[nearest], finding);
    } else if (full) {
        replace_shallowest(clusters, finding);
    } else {
        found(clusters, &clusters->items[clusters->count++], finding);
    }
}

/* A box that slides through a dip is always deepest at its front, whose normal alone would brake it. */
static tac_vec3 normal_of(const tac_clusters *clusters, const tac_cluster *cluster) {
    if (clusters->round || cluster->count == 1) return cluster->deepest.normal;
    float length = vec3_length(cluster->bearing);
    return length < 0.5F ? cluster->deepest.normal : vec3_scale(cluster->bearing, 1 / length);
}

void tac_clusters_finish(tac_clusters *clusters, const tac_axes *axes, tac_patch_set *set) {
    set->count = clusters->count;
    for (int i = 0; i < clusters->count; i++) {
        tac_cluster *cluster = &clusters->items[i];
        reduce(cluster, clusters->slop);
        tac_patch *patch = &set->patches[i];
        patch->normal = axes_to_outer(axes, normal_of(clusters, cluster));
        patch->separation = cluster->deepest.point.separation;
        patch->count = cluster->count;
        for (int k = 0; k < cluster->count; k++) {
            patch->points[k] = cluster->points[k];
            patch->points[k].position = axes_to_outer(axes, cluster->points[k].position);
        }
        set->features[i] = cluster->deepest.feature;
    }
}
