/* A geometry's bytes are what its `create` function takes, which also checks them. They refer to nothing
 * outside themselves, so the same geometry has the same bytes in every parcel. */
#include "physics/transfer/geometries.h"

#include <tactus/limits.h>

#include "physics/bodies/collider.h"
#include "physics/commands/apply.h"
#include "physics/shapes/compound_parts.h"
#include "physics/shells/reshape.h"
#include "support/error.h"
#include "support/hash.h"

typedef struct list {
    const void *items;
    uint32_t count;
    tac_buffer storage; /* a reader's */
} list;

/* Lists that the type does not use are empty. */
typedef struct contents {
    tac_physics *physics;
    tac_shape_type type;
    list vertices, indices, heights, children;
    uint32_t columns;
    float cell_x, cell_z;
    tac_geometry_list hulls; /* of the children */
} contents;

typedef union item {
    tac_vec3 vertex;
    uint32_t index;
    float height;
    tac_child child;
} item;

static void code_shape_up_to(tac_physics *physics, tac_codec *codec, tac_geometry_list *known,
                             tac_shape *shape, tac_shape_type last_type);

static void code_item(tac_codec *codec, contents *whole, const list *items, item *value) {
    if (items == &whole->vertices) {
        tac_code_vec3(codec, &value->vertex, TAC_MAX_SIZE, "vertices");
    } else if (items == &whole->indices) {
        tac_code_u32(codec, &value->index);
    } else if (items == &whole->heights) {
        tac_code_float(codec, &value->height, TAC_MAX_SIZE, "heights");
    } else {
        code_shape_up_to(whole->physics, codec, &whole->hulls, &value->child.shape, TAC_SHAPE_HULL);
        tac_code_vec3(codec, &value->child.position, TAC_MAX_SIZE, "children.position");
        tac_code_rotation(codec, &value->child.rotation, "children.rotation");
    }
}

static void code_list(tac_codec *codec, contents *whole, list *items, size_t item_size) {
    tac_code_count(codec, &items->count, sizeof(uint32_t));
    bool reads = codec_reads(codec);
    if (reads) {
        tac_codec_got_memory(codec, TAC_RESERVE(codec->allocator, items->storage, items->count * item_size));
        items->items = items->storage.items;
    }
    for (size_t i = 0; i < items->count && codec_is_sound(codec); i++) {
        item value = {.child = {.reserved = 0}};
        if (!reads) memcpy(&value, (const unsigned char *)items->items + i * item_size, item_size);
        code_item(codec, whole, items, &value);
        if (reads) memcpy(items->storage.items + i * item_size, &value, item_size);
    }
}

static void code_contents(tac_codec *codec, contents *whole) {
    tac_shape_type type = whole->type;
    tac_code_u32(codec, &type);
    tac_codec_require(codec, type == whole->type, "shape.geometry: is not of the shape's type");
    if (!codec_is_sound(codec)) return;
    if (type == TAC_SHAPE_HULL || type == TAC_SHAPE_MESH)
        code_list(codec, whole, &whole->vertices, sizeof(tac_vec3));
    if (type == TAC_SHAPE_MESH) code_list(codec, whole, &whole->indices, sizeof(uint32_t));
    if (type == TAC_SHAPE_COMPOUND) code_list(codec, whole, &whole->children, sizeof(tac_child));
    if (type == TAC_SHAPE_HEIGHTFIELD) {
        code_list(codec, whole, &whole->heights, sizeof(float));
        tac_code_u32(codec, &whole->columns);
        tac_code_float(codec, &whole->cell_x, TAC_MAX_SIZE, "cell_x");
        tac_code_float(codec, &whole->cell_z, TAC_MAX_SIZE, "cell_z");
        tac_codec_require(codec, whole->columns > 0 && whole->heights.count % whole->columns == 0,
                          "heights: must be whole rows");
    }
    tac_codec_require(codec, whole->indices.count % 3 == 0, "indices: must be whole triangles");
}

static void release_contents(contents *whole) {
    const tac_allocator *allocator = whole->physics->allocator;
    list *lists[] = {&whole->vertices, &whole->indices, &whole->heights, &whole->children};
    for (size_t i = 0; i < TAC_COUNT_OF(lists); i++) TAC_RELEASE(allocator, lists[i]->storage);
    tac_geometry_list_release(&whole->hulls, allocator);
}

static void write_geometry(tac_physics *physics, tac_codec *writer, const tac_geometry *geometry) {
    const tac_geometry_view *view = tac_geometry_read(geometry);
    contents whole = {.physics = physics,
                      .type = geometry->type,
                      .vertices = {.items = view->vertices, .count = (uint32_t)view->vertex_count},
                      .indices = {.items = view->indices, .count = (uint32_t)(3 * view->triangle_count)},
                      .heights = {.items = view->heights, .count = (uint32_t)(view->columns * view->rows)},
                      .children = {.items = view->children, .count = (uint32_t)view->child_count},
                      .columns = (uint32_t)view->columns,
                      .cell_x = view->cell_x,
                      .cell_z = view->cell_z};
    if (whole.type == TAC_SHAPE_HULL) {
        whole.vertices.items = tac_hull_points(geometry, &whole.vertices.count);
        whole.indices.count = 0;
    }

    uint32_t start = tac_codec_begin_span(writer);
    code_contents(writer, &whole);
    tac_codec_end_span(writer, start);
    release_contents(&whole);
}

static tac_status create(const contents *whole, tac_geometry **geometry) {
    const tac_allocator *allocator = whole->physics->allocator;
    const list *vertices = &whole->vertices;
    switch (whole->type) {
    case TAC_SHAPE_HULL:
        return tac_geometry_create_hull(allocator, vertices->items, vertices->count, geometry);
    case TAC_SHAPE_COMPOUND:
        return tac_compound_create_again(allocator, whole->children.items, whole->children.count, geometry);
    case TAC_SHAPE_MESH:
        return tac_geometry_create_mesh(allocator, vertices->items, vertices->count, whole->indices.items,
                                        whole->indices.count / 3, geometry);
    default:
        return tac_geometry_create_heightfield(allocator, whole->heights.items, whole->columns,
                                               whole->heights.count / whole->columns, whole->cell_x,
                                               whole->cell_z, geometry);
    }
}

static tac_status build(tac_physics *physics, tac_span bytes, tac_shape_type type, tac_geometry **geometry) {
    tac_codec reader = codec_reader(physics->allocator, bytes);
    contents whole = {.physics = physics, .type = type};
    code_contents(&reader, &whole);
    tac_codec_require(&reader, reader.input.size == 0, "shape.geometry: has bytes after its end");
    tac_status status = codec_is_sound(&reader) ? create(&whole, geometry) : reader.status;
    release_contents(&whole);
    return status;
}

static void release_stocked(const tac_physics *physics, tac_stocked_geometry *stocked) {
    tac_geometry_release(stocked->geometry);
    stocked->geometry = NULL;
    TAC_RELEASE(physics->allocator, stocked->bytes);
}

static const tac_geometry *find_in_stock(const tac_transfer *transfer, tac_span bytes, uint64_t checksum) {
    tac_probe probe = lookup_begin(&transfer->stock_by_checksum, checksum);
    for (uint32_t i; (i = lookup_next(&probe)) != TAC_NONE;) {
        const tac_stocked_geometry *stocked = &transfer->stock.items[i];
        if (stocked->checksum == checksum && stocked->bytes.count == bytes.size &&
            memcmp(stocked->bytes.items, bytes.bytes, bytes.size) == 0) {
            return stocked->geometry;
        }
    }
    return NULL;
}

/* NULL after an error. */
static const tac_geometry *read_geometry(tac_physics *physics, tac_codec *reader, tac_shape_type type) {
    tac_span bytes = {0};
    tac_code_span(reader, &bytes);
    if (!codec_is_sound(reader)) return NULL;
    tac_stocked_geometry stocked = {.checksum = tac_checksum(bytes)};
    const tac_geometry *found = find_in_stock(&physics->transfer, bytes, stocked.checksum);
    if (found) return found;

    tac_geometry *built = NULL;
    reader->status = build(physics, bytes, type, &built);
    if (!codec_is_sound(reader)) return NULL;
    stocked.geometry = built;
    bool has_room = tac_buffer_append(physics->allocator, &stocked.bytes, bytes) &&
                    TAC_RESERVE_ONE(physics->allocator, physics->transfer.stock) &&
                    tac_lookup_reserve_one(&physics->transfer.stock_by_checksum, physics->allocator);
    if (tac_codec_got_memory(reader, has_room)) {
        tac_lookup_add(&physics->transfer.stock_by_checksum, stocked.checksum, physics->transfer.stock.count);
        *TAC_PUSH(physics->transfer.stock) = stocked;
    } else {
        release_stocked(physics, &stocked);
    }
    return stocked.geometry;
}

typedef struct tac_written_geometry {
    const tac_geometry *geometry;
    uint32_t number;
    uint32_t start, size; /* of its bytes in the output */
} written_geometry;

/* Takes back the bytes that have just been written if an earlier geometry has the same, and takes its number.
 */
static void share_if_repeated(tac_buffer *output, tac_geometry_list *known, written_geometry *latest) {
    tac_span bytes = {output->items + latest->start, latest->size};
    uint64_t checksum = tac_checksum(bytes);
    tac_probe probe = lookup_begin(&known->by_content, checksum);
    for (uint32_t i; (i = lookup_next(&probe)) != TAC_NONE;) {
        const written_geometry *earlier = &known->written.items[i];
        if (earlier->size != bytes.size ||
            memcmp(output->items + earlier->start, bytes.bytes, bytes.size) != 0)
            continue;
        latest->number = earlier->number;
        tac_buffer_patch_u32(output, latest->start - sizeof latest->number, latest->number);
        output->count = latest->start;
        return;
    }
    tac_lookup_add(&known->by_content, checksum, known->written.count);
    known->number_count++;
}

/* A geometry is coded as its number. The next number stands for a new one, whose bytes follow. */
static void write_numbered(tac_physics *physics, tac_codec *writer, tac_geometry_list *known,
                           const tac_geometry *geometry) {
    uint64_t hash = hash_word(TAC_HASH_SEED, (uintptr_t)geometry);
    tac_probe probe = lookup_begin(&known->by_address, hash);
    for (uint32_t i; (i = lookup_next(&probe)) != TAC_NONE;) {
        if (known->written.items[i].geometry != geometry) continue;
        tac_code_u32(writer, &known->written.items[i].number);
        return;
    }
    written_geometry latest = {.geometry = geometry, .number = known->number_count};
    tac_code_u32(writer, &latest.number);
    latest.start = writer->output->count;
    write_geometry(physics, writer, geometry);
    latest.size = writer->output->count - latest.start;
    const tac_allocator *allocator = physics->allocator;
    if (!tac_codec_got_memory(writer, TAC_RESERVE_ONE(allocator, known->written) &&
                                          tac_lookup_reserve_one(&known->by_address, allocator) &&
                                          tac_lookup_reserve_one(&known->by_content, allocator)))
        return;
    share_if_repeated(writer->output, known, &latest);
    tac_lookup_add(&known->by_address, hash, known->written.count);
    *TAC_PUSH(known->written) = latest;
}

/* NULL after an error. */
static const tac_geometry *read_numbered(tac_physics *physics, tac_codec *reader, tac_geometry_list *known,
                                         tac_shape_type type) {
    uint32_t number = 0;
    tac_code_u32(reader, &number);
    if (!tac_codec_require(reader, number <= known->read.count,
                           "shape.geometry: refers to one that has not been given"))
        return NULL;
    if (number == known->read.count) {
        if (!tac_codec_got_memory(reader, TAC_RESERVE_ONE(physics->allocator, known->read))) return NULL;
        *TAC_PUSH(known->read) = read_geometry(physics, reader, type);
    }
    return known->read.items[number];
}

static void code_geometry(tac_physics *physics, tac_codec *codec, tac_geometry_list *known,
                          tac_shape *shape) {
    if (codec_reads(codec)) {
        shape->geometry = read_numbered(physics, codec, known, shape->type);
    } else {
        write_numbered(physics, codec, known, shape->geometry);
    }
}

void tac_geometry_list_release(tac_geometry_list *known, const tac_allocator *allocator) {
    TAC_RELEASE(allocator, known->read);
    TAC_RELEASE(allocator, known->written);
    tac_lookup_release(&known->by_address, allocator);
    tac_lookup_release(&known->by_content, allocator);
    known->number_count = 0;
}

static void code_shape_up_to(tac_physics *physics, tac_codec *codec, tac_geometry_list *known,
                             tac_shape *shape, tac_shape_type last_type) {
    tac_code_u32(codec, &shape->type);
    tac_shape_type type = shape->type;
    tac_codec_require(codec, type >= TAC_SHAPE_BALL && type <= last_type, "shape.type: is not allowed here");
    if (type == TAC_SHAPE_BALL || type == TAC_SHAPE_CAPSULE)
        tac_code_float(codec, &shape->radius, TAC_MAX_SIZE, "shape.radius");
    if (type == TAC_SHAPE_CAPSULE)
        tac_code_float(codec, &shape->half_height, TAC_MAX_SIZE, "shape.half_height");
    if (type == TAC_SHAPE_CUBOID)
        tac_code_vec3(codec, &shape->half_extents, TAC_MAX_SIZE, "shape.half_extents");
    if (type > TAC_SHAPE_CUBOID) code_geometry(physics, codec, known, shape);
    if (codec_reads(codec)) TAC_CODEC_CHECK(codec, tac_check_shape(shape));
}

void tac_code_shape(tac_physics *physics, tac_codec *codec, tac_geometry_list *known, tac_shape *shape) {
    code_shape_up_to(physics, codec, known, shape, TAC_SHAPE_HEIGHTFIELD);
}

void tac_stock_trim(tac_physics *physics) {
    tac_stocked_geometry *stock = physics->transfer.stock.items;
    uint32_t count = physics->transfer.stock.count, kept = 0;
    /* Backwards, because a compound comes after the hulls that it holds. */
    for (uint32_t i = count; i-- > 0;) {
        if (atomic_load(&stock[i].geometry->holders) == 1) release_stocked(physics, &stock[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (stock[i].geometry) stock[kept++] = stock[i];
    }
    if (kept == count) return;
    physics->transfer.stock.count = kept;
    tac_lookup_clear(&physics->transfer.stock_by_checksum);
    for (uint32_t i = 0; i < kept; i++)
        tac_lookup_add(&physics->transfer.stock_by_checksum, stock[i].checksum, i);
}

void tac_stock_release(tac_physics *physics) {
    for (uint32_t i = 0; i < physics->transfer.stock.count; i++)
        release_stocked(physics, &physics->transfer.stock.items[i]);
    TAC_RELEASE(physics->allocator, physics->transfer.stock);
    tac_lookup_release(&physics->transfer.stock_by_checksum, physics->allocator);
}
