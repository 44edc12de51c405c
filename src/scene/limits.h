/* The limits that scene files have beside those of tactus/limits.h. Ends are included. */
#pragma once

#include <tactus/limits.h>

enum {
    TAC_SCENE_VERSION = 1,
    TAC_MAX_SCENE_FILE_SIZE = 1 << 30, /* Bytes. An OBJ file has the same limit. */
    TAC_MAX_SCENE_TICKS = 1000000000,
    TAC_MAX_DATA_DEPTH = 64, /* Levels of lists and objects. */
    /* Bytes in one entity or action, without spaces, comments and tables. Its parsed form takes many times
       that. */
    TAC_MAX_PIECE_SIZE = 4 << 20,
    TAC_MAX_COMPOUND_PIECE_SIZE =
        32 << 20, /* The same with a compound: 512 for each child that it may have. */
    TAC_MAX_VERTICES = 3 * TAC_MAX_TRIANGLES,
    TAC_MAX_FACE_CORNERS = 10000, /* In an OBJ file. The time to cut a face up grows with the square. */
    TAC_MAX_BATCH_RAYS = 1000000
};

#define TAC_FILE_TOO_LARGE "is larger than 1 GiB, the limit for a scene or a mesh"
