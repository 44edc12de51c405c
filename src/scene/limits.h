/* The limits that scene files have beside those of tactus/limits.h. Ends are included. */
#pragma once

enum {
    TAC_SCENE_VERSION = 1,
    TAC_MAX_SCENE_FILE_SIZE = 1 << 30, /* Bytes. */
    TAC_MAX_SCENE_TICKS = 1000000000,
    TAC_MAX_DATA_DEPTH = 64, /* Levels of lists and objects. */
    /* Bytes in one entity or action, without spaces and comments. Its parsed form takes many times that. */
    TAC_MAX_PIECE_SIZE = 4 << 20
};
