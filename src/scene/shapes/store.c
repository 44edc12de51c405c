/* Knows a geometry by a SHA-256 digest of its content, or of its file's identity, so neither is kept. */
#include "scene/shapes/store.h"

#include <errno.h>
#include <limits.h>
#include <sha2.h>
#include <sys/stat.h>

#include "scene/shapes/obj.h"

static void digest_bytes(SHA2_CTX *context, const void *bytes, size_t size) {
    SHA256Update(context, (const uint8_t *)&size, sizeof size);
    if (size > 0) SHA256Update(context, bytes, size);
}

static tac_id finish_digest(SHA2_CTX *context) {
    uint8_t digest[SHA256_DIGEST_LENGTH];
    SHA256Final(digest, context);
    tac_id id;
    memcpy(&id, digest, sizeof id);
    return id;
}

/* A child's hull counts by its address, since equal hulls are already one. */
static tac_id digest_of_content(tac_shape_type type, const tac_geometry_view *content) {
    SHA2_CTX context;
    SHA256Init(&context);
    const double sizes[] = {type, (double)content->columns, content->cell_x, content->cell_z};
    digest_bytes(&context, sizes, sizeof sizes);
    digest_bytes(&context, content->vertices, content->vertex_count * sizeof(tac_vec3));
    digest_bytes(&context, content->indices, content->triangle_count * 3 * sizeof(uint32_t));
    digest_bytes(&context, content->children, content->child_count * sizeof(tac_child));
    digest_bytes(&context, content->heights, content->rows * content->columns * sizeof(float));
    return finish_digest(&context);
}

static tac_id digest_of_file(const struct stat *file) {
    SHA2_CTX context;
    SHA256Init(&context);
    const uint64_t identity[] = {(uint64_t)file->st_dev, (uint64_t)file->st_ino};
    digest_bytes(&context, identity, sizeof identity);
    return finish_digest(&context);
}

static const tac_geometry *find(const tac_shape_store *store, tac_id digest) {
    uint32_t role = tac_cast_find(&store->digests, digest);
    return role != TAC_NONE ? store->geometries.items[role] : NULL;
}

static const tac_geometry *hold(tac_shape_store *store, tac_id digest, const tac_geometry *geometry,
                                tac_fault *fault) {
    if (!TAC_RESERVE_ONE(TAC_HEAP, store->geometries) ||
        tac_cast_add(&store->digests, digest, "") == TAC_NONE) {
        tac_fault_out_of_memory(fault);
        return NULL;
    }
    tac_geometry_retain(geometry);
    *TAC_PUSH(store->geometries) = geometry;
    return geometry;
}

static tac_status create(tac_shape_type type, const tac_geometry_view *from, tac_geometry **geometry) {
    switch (type) {
    case TAC_SHAPE_HULL: return tac_geometry_create_hull(NULL, from->vertices, from->vertex_count, geometry);
    case TAC_SHAPE_COMPOUND:
        return tac_geometry_create_compound(NULL, from->children, sizeof(tac_child), from->child_count,
                                            geometry);
    case TAC_SHAPE_MESH:
        return tac_geometry_create_mesh(NULL, from->vertices, from->vertex_count, from->indices,
                                        from->triangle_count, geometry);
    default:
        return tac_geometry_create_heightfield(NULL, from->heights, from->columns, from->rows, from->cell_x,
                                               from->cell_z, geometry);
    }
}

const tac_geometry *tac_shapes_make(tac_shape_store *store, tac_shape_type type,
                                    const tac_geometry_view *content, tac_fault *fault) {
    tac_id digest = digest_of_content(type, content);
    const tac_geometry *held = find(store, digest);
    if (held) return held;

    tac_geometry *made = NULL;
    tac_status status = create(type, content, &made);
    if (status != TAC_OK) {
        tac_refuse_as_library(fault, status);
        return NULL;
    }
    held = hold(store, digest, made, fault);
    tac_geometry_release(made);
    return held;
}

/* Files */

static const tac_geometry *read_mesh(tac_shape_store *store, const char *path, tac_fault *fault) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        tac_refuse(fault, "%s", strerror(errno));
        return NULL;
    }
    tac_obj_mesh mesh = {0};
    const tac_geometry *geometry = NULL;
    if (tac_obj_read(file, &mesh, fault)) {
        tac_geometry_view content = {.vertices = mesh.vertices.items,
                                     .vertex_count = mesh.vertices.count,
                                     .indices = mesh.indices.items,
                                     .triangle_count = mesh.indices.count / 3};
        geometry = tac_shapes_make(store, TAC_SHAPE_MESH, &content, fault);
    }
    tac_obj_release(&mesh);
    (void)fclose(file);
    return geometry;
}

/* Asked before it is opened: opening a pipe or a device can wait for ever. */
static bool check_is_file(const char *path, struct stat *status, tac_fault *fault) {
    if (stat(path, status) != 0) return tac_refuse(fault, "%s", strerror(errno));
    return S_ISREG(status->st_mode) ||
           tac_refuse(fault, "is %s, not a file",
                      S_ISDIR(status->st_mode) ? "a folder" : "a device or a pipe");
}

static const tac_geometry *find_or_read_mesh(tac_shape_store *store, const char *path, tac_fault *fault) {
    struct stat status;
    if (!check_is_file(path, &status, fault)) return NULL;
    tac_id digest = digest_of_file(&status);
    const tac_geometry *geometry = find(store, digest);
    if (geometry) return geometry;
    geometry = read_mesh(store, path, fault);
    return geometry ? hold(store, digest, geometry, fault) : NULL;
}

const tac_geometry *tac_shapes_load_mesh(tac_shape_store *store, const char *name, tac_fault *fault) {
    const char *scene = store->scene_path && name[0] != '/' ? store->scene_path : "";
    const char *slash = strrchr(scene, '/');
    char path[PATH_MAX + TAC_MAX_NAME_SIZE];
    (void)snprintf(path, sizeof path, "%.*s%s", slash ? (int)(slash + 1 - scene) : 0, scene, name);

    tac_fault in_file = {0};
    const tac_geometry *geometry = find_or_read_mesh(store, path, &in_file);
    if (geometry) return geometry;
    char text[TAC_FAULT_TEXT_SIZE];
    fault->out_of_memory = in_file.out_of_memory;
    tac_refuse(fault, "%s%s", path, tac_fault_text(&in_file, text));
    return NULL;
}

void tac_shapes_release(tac_shape_store *store) {
    for (uint32_t i = 0; i < store->geometries.count; i++) tac_geometry_release(store->geometries.items[i]);
    TAC_RELEASE(TAC_HEAP, store->geometries);
    tac_cast_release(&store->digests);
}
