/* Geometry as docs/protocol.md sends it: what a renderer needs, and nothing that only physics does. */
#include <float.h>
#include <tactus/geometry.h>

#include "physics/display/display.h"

uint8_t tac_display_sizes(const tac_shape *shape, float sizes[3]) {
    switch (shape->type) {
    case TAC_SHAPE_BALL: sizes[0] = shape->radius; return 1;
    case TAC_SHAPE_CAPSULE:
        sizes[0] = shape->half_height;
        sizes[1] = shape->radius;
        return 2;
    case TAC_SHAPE_CUBOID:
        sizes[0] = shape->half_extents.x;
        sizes[1] = shape->half_extents.y;
        sizes[2] = shape->half_extents.z;
        return 3;
    default: return 0;
    }
}

static void write_count(tac_codec *writer, size_t count) {
    tac_code_u32(writer, &(uint32_t){(uint32_t)count});
}

static void write_float(tac_codec *writer, float value) {
    tac_code_float(writer, &value, FLT_MAX, "geometry");
}

static void write_vec3(tac_codec *writer, tac_vec3 value) {
    tac_code_vec3(writer, &value, FLT_MAX, "geometry");
}

static void write_triangles(tac_codec *writer, const tac_geometry_view *view) {
    write_count(writer, view->vertex_count);
    for (size_t i = 0; i < view->vertex_count; i++) write_vec3(writer, view->vertices[i]);
    write_count(writer, view->triangle_count);
    for (size_t i = 0; i < 3 * view->triangle_count; i++) write_count(writer, view->indices[i]);
}

static void write_heights(tac_codec *writer, const tac_geometry_view *view) {
    write_count(writer, view->columns);
    write_count(writer, view->rows);
    write_float(writer, view->cell_x);
    write_float(writer, view->cell_z);
    for (size_t i = 0; i < view->columns * view->rows; i++) write_float(writer, view->heights[i]);
}

static void write_shape(tac_codec *writer, tac_shape shape);

static void write_children(tac_codec *writer, const tac_geometry_view *view) {
    write_count(writer, view->child_count);
    for (size_t i = 0; i < view->child_count; i++) {
        tac_child child = view->children[i];
        write_vec3(writer, child.position);
        tac_code_rotation(writer, &child.rotation, "geometry");
        write_shape(writer, child.shape);
    }
}

static void write_shape(tac_codec *writer, tac_shape shape) {
    tac_code_bytes(writer, &(tac_span){&(unsigned char){(unsigned char)shape.type}, 1});
    const tac_geometry_view *view = tac_geometry_read(shape.geometry);
    switch (shape.type) {
    case TAC_SHAPE_HULL:
    case TAC_SHAPE_MESH: write_triangles(writer, view); return;
    case TAC_SHAPE_COMPOUND: write_children(writer, view); return;
    case TAC_SHAPE_HEIGHTFIELD: write_heights(writer, view); return;
    default: break;
    }
    float sizes[3];
    uint8_t count = tac_display_sizes(&shape, sizes);
    for (uint8_t i = 0; i < count; i++) write_float(writer, sizes[i]);
}

void tac_display_write_geometry(const void *geometry, tac_codec *writer) {
    write_shape(writer, tac_shape_of(geometry));
}
