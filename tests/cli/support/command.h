/* Runs the real tactus command. Files and results last until the test program ends. */
#pragma once

#include "support/test.h"

typedef struct outcome {
    int status; /* The exit status; 128 and the signal's number if one ended it. */
    const char *out, *err;
} outcome;

typedef struct invocation {
    const char *const *arguments; /* Ended by NULL. */
    const char *input;            /* Sent through a pipe, so at most a few KiB; NULL for none. */
    const char *simd;             /* For TACTUS_SIMD, or NULL. */
    const char *folder;           /* The working directory, or NULL. */
    int out;                      /* A descriptor for standard output; 0 to collect the text. */
    size_t disk_room;             /* Bytes to which any file can grow; 0 for no limit. */
    bool is_rationed;             /* To one second of processor time and 256 MB of address space. */
} invocation;

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

outcome invoke(invocation how);
#define TACTUS(...) invoke((invocation){.arguments = WORDS(__VA_ARGS__)})

/* The path of a file in the folder of scene.json. Whatever is made there is removed at the end. */
const char *path_beside_scene(const char *name);

/* Writes a file there, and returns its path. */
const char *save_file(const char *name, const void *bytes, size_t size);

/* Writes the file scene.json, anew each time, and returns its path. */
const char *save_bytes(const void *bytes, size_t size);

/* Formats text, and turns each ' into ", so that JSON is readable inside C. */
__attribute__((format(printf, 1, 2))) char *json(const char *format, ...);

/* Saves text after json() has been through it. */
const char *save_scene(const char *text);

/* `count` times `text`. */
const char *repeated(const char *text, size_t count);

/* Zeroed memory that needs no freeing. */
void *lasting_memory(size_t size);

/* Each of the words, read as json() reads it, is in the text. */
void expect_text(const char *text, const char *const *words, const char *file, int line);
#define EXPECT_TEXT(text, ...) expect_text((text), WORDS(__VA_ARGS__), __FILE__, __LINE__)

/* Exit status 2, nothing on standard output, and these words on standard error. */
void expect_refusal(outcome got, const char *const *words, const char *file, int line);
#define EXPECT_REFUSAL(got, ...) expect_refusal((got), WORDS(__VA_ARGS__), __FILE__, __LINE__)
#define EXPECT_BAD_SCENE(text, ...) EXPECT_REFUSAL(TACTUS("run", save_scene(text)), "scene.json", __VA_ARGS__)
#define EXPECT_BAD_ENTITY(keys, ...) \
    EXPECT_BAD_SCENE(json("{'entities': [{'id': 'a', %s}]}", keys), __VA_ARGS__)
#define EXPECT_BAD_ACTION(keys, ...)                                                                      \
    EXPECT_BAD_SCENE(json("{'ticks': 1, 'entities': [{'id': 'a'}], 'actions': [{'tick': 9, %s}]}", keys), \
                     __VA_ARGS__)
