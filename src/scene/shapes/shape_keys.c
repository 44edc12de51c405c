/* Reads a shape's keys into a draft, and turns the draft of a large one into a geometry. */
#include "scene/shapes/shape_keys.h"

#include <stdlib.h>

#include "scene/json/table.h"
#include "scene/limits.h"
#include "scene/reading/entity_keys.h"
#include "scene/shapes/store.h"

typedef TAC_ARRAY(tac_child) child_list;

/* The keys of all shapes. */
typedef struct shape_draft {
    tac_shape shape;
    tac_table points, triangles, heights;
    child_list children;
    const char *file;
    float cell[2];
} shape_draft;

typedef struct shape_variant {
    const char *name;
    tac_shape_type type;
    const tac_key *keys;
    /* Gives the geometry, or NULL after a fault. Simple shapes have none. */
    const tac_geometry *(*build)(tac_reading *reading, const shape_draft *draft);
} shape_variant;

/* Hulls and meshes */

static_assert(sizeof(tac_vec3) == 3 * sizeof(float), "a row of three floats must be a vector");
static_assert(TAC_MAX_VERTICES <= 1 << 24, "a table's float must hold any index");

static tac_geometry_view content_with_points(const shape_draft *draft) {
    return (tac_geometry_view){.vertices = (const tac_vec3 *)draft->points.numbers.items,
                               .vertex_count = draft->points.rows};
}

static const tac_geometry *build_hull(tac_reading *reading, const shape_draft *draft) {
    tac_geometry_view content = content_with_points(draft);
    return tac_shapes_make(reading->shapes, TAC_SHAPE_HULL, &content, reading->fault);
}

static const tac_geometry *build_listed_mesh(tac_reading *reading, const shape_draft *draft) {
    const tac_floats *numbers = &draft->triangles.numbers;
    tac_indices indices = {0};
    if (!TAC_RESERVE(TAC_HEAP, indices, numbers->count)) {
        tac_fault_out_of_memory(reading->fault);
        return NULL;
    }
    for (uint32_t i = 0; i < numbers->count; i++) *TAC_PUSH(indices) = (uint32_t)numbers->items[i];
    tac_geometry_view content = content_with_points(draft);
    content.indices = indices.items;
    content.triangle_count = draft->triangles.rows;
    const tac_geometry *mesh = tac_shapes_make(reading->shapes, TAC_SHAPE_MESH, &content, reading->fault);
    TAC_RELEASE(TAC_HEAP, indices);
    return mesh;
}

static const tac_geometry *build_mesh(tac_reading *reading, const shape_draft *draft) {
    bool has_vertices = draft->points.columns > 0, has_triangles = draft->triangles.columns > 0;
    if (!draft->file && has_vertices && has_triangles) return build_listed_mesh(reading, draft);
    if (!draft->file || has_vertices || has_triangles) {
        tac_refuse(reading->fault, "a mesh needs either \"vertices\" and \"triangles\", or \"file\"");
        return NULL;
    }
    const tac_geometry *mesh = tac_shapes_load_mesh(reading->shapes, draft->file, reading->fault);
    if (!mesh) tac_fault_in_key(reading->fault, "file");
    return mesh;
}

static bool read_file_name(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    (void)key;
    const char **name = field;
    *name = tac_name_of(reading, value);
    return *name && (**name != '\0' || tac_refuse(reading->fault, "must not be empty"));
}

/* Heightfields */

static const tac_geometry *build_heightfield(tac_reading *reading, const shape_draft *draft) {
    tac_geometry_view content = {.heights = draft->heights.numbers.items,
                                 .columns = draft->heights.columns,
                                 .rows = draft->heights.rows,
                                 .cell_x = draft->cell[0],
                                 .cell_z = draft->cell[1]};
    tac_fault *fault = reading->fault;
    const tac_geometry *field = tac_shapes_make(reading->shapes, TAC_SHAPE_HEIGHTFIELD, &content, fault);
    if (strcmp(fault->path, "cell_x") == 0) (void)snprintf(fault->path, sizeof fault->path, "cell[0]");
    if (strcmp(fault->path, "cell_z") == 0) (void)snprintf(fault->path, sizeof fault->path, "cell[1]");
    return field;
}

/* Compounds */

static const tac_key CHILD_KEYS[] = {
    TAC_KEY("shape", tac_child, shape, tac_read_shape, .required = true),
    TAC_KEY("position", tac_child, position, tac_read_vec3, TAC_WITHIN(TAC_MAX_SIZE)),
    TAC_KEY("rotation", tac_child, rotation, tac_read_rotation),
    TAC_NO_MORE_KEYS,
};

static bool read_children(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    (void)key;
    if (!json_is_array(value)) return tac_refuse_type(reading->fault, value, "a list");
    child_list *children = field;
    size_t count = json_array_size(value);
    if (count > TAC_MAX_CHILDREN) {
        return tac_refuse(reading->fault, "has %zu, past the limit of %d", count, TAC_MAX_CHILDREN);
    }
    if (!TAC_RESERVE(TAC_HEAP, *children, count)) return tac_fault_out_of_memory(reading->fault);
    for (size_t i = 0; i < count; i++) {
        tac_child *child = TAC_PUSH(*children);
        *child = tac_child_default();
        if (!tac_read_object(reading, json_array_get(value, i), CHILD_KEYS, child)) {
            return tac_fault_in_item(reading->fault, i);
        }
    }
    return true;
}

static const tac_geometry *build_compound(tac_reading *reading, const shape_draft *draft) {
    tac_geometry_view content = {.children = draft->children.items, .child_count = draft->children.count};
    return tac_shapes_make(reading->shapes, TAC_SHAPE_COMPOUND, &content, reading->fault);
}

/* All shapes */

#define KEYS(...) \
    ((const tac_key[]){{.name = "type", .read = tac_read_nothing}, __VA_ARGS__, TAC_NO_MORE_KEYS})
#define REQUIRED(key, field, ...) TAC_KEY(key, shape_draft, field, __VA_ARGS__, .required = true)
#define OPTIONAL(key, field, ...) TAC_KEY(key, shape_draft, field, __VA_ARGS__)
#define AT_MOST(numbers, count, things) .most_numbers = (numbers), .limit = TEXT_OF(count) " " things
#define TEXT_OF(number) #number

#define RADIUS REQUIRED("radius", shape.radius, tac_read_checked)
#define HALF_HEIGHT REQUIRED("half_height", shape.half_height, tac_read_checked)
#define HALF_EXTENTS REQUIRED("half_extents", shape.half_extents, tac_read_extents)
#define POINTS                                                            \
    REQUIRED("points", points, tac_read_points, TAC_WITHIN(TAC_MAX_SIZE), \
             AT_MOST(3 * TAC_MAX_HULL_POINTS, TAC_MAX_HULL_POINTS, "points in a hull"))
#define VERTICES                                                            \
    OPTIONAL("vertices", points, tac_read_points, TAC_WITHIN(TAC_MAX_SIZE), \
             AT_MOST(3 * TAC_MAX_VERTICES, TAC_MAX_TRIANGLES, "triangles, with three vertices each"))
#define TRIANGLES                                                                            \
    OPTIONAL("triangles", triangles, tac_read_triples, TAC_BETWEEN(0, TAC_MAX_VERTICES - 1), \
             AT_MOST(3 * TAC_MAX_TRIANGLES, TAC_MAX_TRIANGLES, "triangles"))
/* Two rows have the most samples for their triangles. */
#define HEIGHTS                                                           \
    REQUIRED("heights", heights, tac_read_grid, TAC_WITHIN(TAC_MAX_SIZE), \
             AT_MOST(TAC_MAX_TRIANGLES + 2, TAC_MAX_TRIANGLES, "triangles"))
#define CELL REQUIRED("cell", cell, tac_read_pair)

static const shape_variant SHAPES[] = {
    {"ball", TAC_SHAPE_BALL, KEYS(RADIUS), NULL},
    {"capsule", TAC_SHAPE_CAPSULE, KEYS(HALF_HEIGHT, RADIUS), NULL},
    {"cuboid", TAC_SHAPE_CUBOID, KEYS(HALF_EXTENTS), NULL},
    {"hull", TAC_SHAPE_HULL, KEYS(POINTS), build_hull},
    {"compound", TAC_SHAPE_COMPOUND, KEYS(REQUIRED("children", children, read_children)), build_compound},
    {"mesh", TAC_SHAPE_MESH, KEYS(VERTICES, TRIANGLES, OPTIONAL("file", file, read_file_name)), build_mesh},
    {"heightfield", TAC_SHAPE_HEIGHTFIELD, KEYS(HEIGHTS, CELL), build_heightfield},
    {.name = NULL},
};

static bool read_draft(tac_reading *reading, const json_t *value, shape_draft *draft) {
    const shape_variant *variant = tac_read_variant(reading, value, "type", TAC_WORDS(SHAPES));
    if (!variant || !tac_read_object(reading, value, variant->keys, draft)) return false;
    draft->shape.type = variant->type;
    if (!variant->build) return true;
    const tac_geometry *geometry = variant->build(reading, draft);
    if (geometry) draft->shape = tac_shape_of(geometry);
    return geometry != NULL;
}

bool tac_read_shape(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    (void)key;
    shape_draft draft = {0};
    bool is_read = read_draft(reading, value, &draft);
    *(tac_shape *)field = draft.shape;
    TAC_RELEASE(TAC_HEAP, draft.points.numbers);
    TAC_RELEASE(TAC_HEAP, draft.triangles.numbers);
    TAC_RELEASE(TAC_HEAP, draft.heights.numbers);
    TAC_RELEASE(TAC_HEAP, draft.children);
    return is_read;
}
