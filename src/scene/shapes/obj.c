/* Reads an OBJ file word by word. Faces are cut into triangles at the end, since one may come before its
 * vertices. */
#include "scene/shapes/obj.h"

#include <math.h>
#include <stdlib.h>

#include "scene/json/text.h"
#include "scene/limits.h"
#include "scene/reading/decimal.h"
#include "scene/shapes/polygon.h"

enum {
    MAX_WORD_SIZE = 400, /* Bytes. Any double that is printed with %f fits. */
    BYTE_ORDER_MARK = 0xFEFF
};

typedef struct obj_face {
    uint32_t corner_count, line;
} obj_face;

typedef struct obj_reader {
    tac_text text;
    tac_fault *fault;
    tac_obj_mesh *mesh;
    char word[MAX_WORD_SIZE + 1]; /* The one that was read last. */
    uint32_t word_line;
    TAC_ARRAY(obj_face) faces;
    tac_indices corners; /* Of all faces, as vertices from 0. */
    size_t triangle_count;
} obj_reader;

/* Words */

static bool is_blank(int32_t character) {
    return character == ' ' || character == '\t' || character == '\f' || character == '\v' ||
           character == BYTE_ORDER_MARK;
}

static bool ends_statement(int32_t character) {
    return character == '#' || is_line_end(character);
}

static void skip_line(tac_text *text) {
    while (!is_line_end(text->current)) tac_text_advance(text);
    if (text->current == '\r') tac_text_advance(text);
    if (text->current == '\n') tac_text_advance(text);
}

static void skip_blanks(tac_text *text) {
    while (is_blank(text->current)) tac_text_advance(text);
}

/* Copies up to the next blank, and returns how much it kept. A word that is too long is spoilt by a '?'. */
static size_t copy_word(obj_reader *reader) {
    tac_text *text = &reader->text;
    size_t size = 0;
    reader->word_line = text->line;
    for (; !is_blank(text->current) && !ends_statement(text->current); tac_text_advance(text)) {
        bool is_kept = size < MAX_WORD_SIZE && text->current <= UINT8_MAX;
        if (size < MAX_WORD_SIZE) size++;
        reader->word[size - 1] = (char)(is_kept ? text->current : '?');
    }
    return size;
}

/* False at the end of the statement. A backslash at the end of a line carries it on. */
static bool next_word(obj_reader *reader) {
    tac_text *text = &reader->text;
    size_t size = 0;
    for (skip_blanks(text); size == 0 && !ends_statement(text->current); skip_blanks(text)) {
        size = copy_word(reader);
        skip_blanks(text);
        if (reader->word[size - 1] == '\\' && is_line_end(text->current)) {
            size--;
            skip_line(text);
        }
    }
    reader->word[size] = '\0';
    return size > 0;
}

/* Statements */

static bool read_coordinate(obj_reader *reader, float *coordinate) {
    if (!next_word(reader)) return tac_refuse(reader->fault, "a vertex needs three numbers");
    double number = 0;
    const char *end = tac_read_decimal(reader->word, &number);
    if (!end || *end != '\0') {
        return tac_refuse(reader->fault, "\"%.80s\" is not a number%s", reader->word,
                          end && *end == ',' ? "; is this a decimal comma?" : "");
    }
    if (fabs(number) > TAC_MAX_SIZE) {
        return tac_refuse(reader->fault, "the coordinate %.80s is past the limit of %g m", reader->word,
                          (double)TAC_MAX_SIZE);
    }
    *coordinate = (float)number;
    return true;
}

/* A weight or a colour may follow. */
static bool read_vertex(obj_reader *reader) {
    tac_obj_mesh *mesh = reader->mesh;
    if (mesh->vertices.count == TAC_MAX_VERTICES) {
        return tac_refuse(reader->fault, "the mesh is past the limit of %d vertices", TAC_MAX_VERTICES);
    }
    if (!TAC_RESERVE_ONE(TAC_HEAP, mesh->vertices)) return tac_fault_out_of_memory(reader->fault);
    tac_vec3 *vertex = TAC_PUSH(mesh->vertices);
    return read_coordinate(reader, &vertex->x) && read_coordinate(reader, &vertex->y) &&
           read_coordinate(reader, &vertex->z);
}

/* Of "vertex/texture/normal", only the first counts. A negative one counts back from the latest vertex. */
static bool read_corner(obj_reader *reader) {
    char *end = NULL;
    long long number = strtoll(reader->word, &end, 10);
    if (end == reader->word || (*end != '\0' && *end != '/')) {
        return tac_refuse(reader->fault, "\"%.80s\" is not the number of a vertex", reader->word);
    }
    if (number == 0) return tac_refuse(reader->fault, "a face has vertex 0, but vertices count from 1");
    long long index = number > 0 ? number - 1 : number + reader->mesh->vertices.count;
    if (index < 0 || index >= TAC_MAX_VERTICES) {
        return tac_refuse(reader->fault, "a face's vertex %.80s is out of range; there are %u so far",
                          reader->word, reader->mesh->vertices.count);
    }
    if (!TAC_RESERVE_ONE(TAC_HEAP, reader->corners)) return tac_fault_out_of_memory(reader->fault);
    *TAC_PUSH(reader->corners) = (uint32_t)index;
    return true;
}

static bool read_face(obj_reader *reader) {
    obj_face face = {0, reader->word_line};
    for (; next_word(reader); face.corner_count++) {
        if (face.corner_count == TAC_MAX_FACE_CORNERS) {
            return tac_refuse(reader->fault, "a face is past the limit of %d corners", TAC_MAX_FACE_CORNERS);
        }
        if (!read_corner(reader)) return false;
    }
    if (face.corner_count < 3) {
        return tac_refuse(reader->fault, "a face needs at least three corners, not %u", face.corner_count);
    }
    reader->triangle_count += face.corner_count - 2;
    if (reader->triangle_count > TAC_MAX_TRIANGLES) {
        return tac_refuse(reader->fault, "the mesh is past the limit of %d triangles", TAC_MAX_TRIANGLES);
    }
    if (!TAC_RESERVE_ONE(TAC_HEAP, reader->faces)) return tac_fault_out_of_memory(reader->fault);
    *TAC_PUSH(reader->faces) = face;
    return true;
}

/* Other statements are skipped by the line: a name may end in a backslash, and what continues a line or a
 * curve is numbers, which are skipped in their turn. */
static bool read_statements(obj_reader *reader) {
    tac_text *text = &reader->text;
    for (; text->current != TAC_TEXT_END; skip_line(text)) {
        if (!next_word(reader)) continue;
        bool is_vertex = strcmp(reader->word, "v") == 0, is_face = strcmp(reader->word, "f") == 0;
        if ((is_vertex && !read_vertex(reader)) || (is_face && !read_face(reader))) {
            return tac_fault_on_line(reader->fault, reader->word_line);
        }
    }
    return !text->failed;
}

/* Triangles */

static bool check_face(const obj_reader *reader, obj_face face, const uint32_t *corners) {
    uint32_t vertex_count = reader->mesh->vertices.count;
    for (uint32_t i = 0; i < face.corner_count; i++) {
        if (corners[i] < vertex_count) continue;
        tac_refuse(reader->fault, "a face's vertex %u is out of range; there are %u", corners[i] + 1,
                   vertex_count);
        return tac_fault_on_line(reader->fault, face.line);
    }
    return true;
}

static bool cut_faces(obj_reader *reader) {
    tac_obj_mesh *mesh = reader->mesh;
    if (reader->faces.count == 0) return tac_refuse(reader->fault, "has no faces; is it an OBJ file?");
    if (!TAC_RESERVE(TAC_HEAP, mesh->indices, 3 * reader->triangle_count)) {
        return tac_fault_out_of_memory(reader->fault);
    }
    const uint32_t *corners = reader->corners.items;
    for (uint32_t i = 0; i < reader->faces.count; i++) {
        obj_face face = reader->faces.items[i];
        if (!check_face(reader, face, corners)) return false;
        if (!tac_cut_polygon(mesh->vertices.items, corners, face.corner_count, &mesh->indices)) {
            return tac_fault_out_of_memory(reader->fault);
        }
        corners += face.corner_count;
    }
    return true;
}

bool tac_obj_read(FILE *file, tac_obj_mesh *mesh, tac_fault *fault) {
    obj_reader reader = {.fault = fault, .mesh = mesh};
    tac_text_open(&reader.text, file, TAC_TEXT_ANY_BYTES, fault);
    bool is_read = read_statements(&reader) && cut_faces(&reader);
    TAC_RELEASE(TAC_HEAP, reader.faces);
    TAC_RELEASE(TAC_HEAP, reader.corners);
    return is_read;
}

void tac_obj_release(tac_obj_mesh *mesh) {
    TAC_RELEASE(TAC_HEAP, mesh->vertices);
    TAC_RELEASE(TAC_HEAP, mesh->indices);
}
