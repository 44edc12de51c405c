/** What every part of Tactus shares: the version, errors, memory and the vector types.
 *
 *  Units are metres, seconds, kilograms and radians. Y is up.
 *
 *  A program works with any later library of the same major version. For that, each struct is of one kind:
 *  - A definition starts with `size`, and can grow. Get it from its `_default` function, which records the
 *    size that your compiler knows; other languages call the `_init` function behind that. A library refuses
 *    one that sets a field which it does not have.
 *  - A record is passed with its `sizeof`, and can grow. A library gives zeros for fields that it lacks.
 *  - A view is lent by pointer, such as a tick or an event, and can grow. See tac_version_check.
 *  - A value, such as a vector, an id or a shape, is marked "Final", and never changes.
 *
 *  Leave `reserved` fields zero. Enumerations have a fixed width, and may gain members. */
#ifndef TACTUS_BASE_H
#define TACTUS_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TAC_VERSION "1.0.0"
#define TAC_VERSION_MAJOR 1
#define TAC_VERSION_MINOR 0 /**< Rises with each release that adds to these headers. */
#define TAC_VERSION_PATCH 0

#ifdef __cplusplus
#define TAC_LINKAGE extern "C"
#else
#define TAC_LINKAGE extern
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define TAC_API TAC_LINKAGE __attribute__((visibility("default")))
#else
#define TAC_API TAC_LINKAGE
#endif

/** Every status, with its number and its text. */
#define TAC_STATUS_TABLE(X)                                                                   \
    X(TAC_OK, 0, "no error")                                                                  \
    X(TAC_ERR_ARGUMENT, 1, "an argument is missing, not finite or out of range")              \
    X(TAC_ERR_MEMORY, 2, "out of memory")                                                     \
    X(TAC_ERR_LIMIT, 3, "the world is full")                                                  \
    X(TAC_ERR_UNKNOWN_ENTITY, 4, "no entity has that id")                                     \
    X(TAC_ERR_DUPLICATE_ID, 5, "that id is taken")                                            \
    X(TAC_ERR_WRONG_KIND, 6, "that kind of entity cannot do this")                            \
    X(TAC_ERR_NO_SHELL, 7, "the entity's shell is not up")                                    \
    X(TAC_ERR_BUSY, 8, "the call is not allowed from this hook")                              \
    X(TAC_ERR_FAILED, 9, "a step could not finish; restore a snapshot, or destroy the world") \
    X(TAC_ERR_UNKNOWN_JOINT, 10, "no joint has that id")                                      \
    X(TAC_ERR_SYSTEM, 11, "a file, socket or thread could not be used")

/** The result of a call. After an error nothing has changed, unless the function says otherwise.
 *
 *  Beside the errors that it lists, any call may return TAC_ERR_ARGUMENT for a null pointer or a bad number,
 *  TAC_ERR_MEMORY, TAC_ERR_FAILED, and TAC_ERR_BUSY from inside `collider_for`, `save` or `load`.
 *
 *  A function that returns no status cannot fail. Unless it says otherwise, it returns zeros for NULL, and
 *  no function keeps a pointer that it is given. */
typedef int32_t tac_status;
#define TAC_STATUS_CONSTANT(name, number, text) name = (number),
enum { TAC_STATUS_TABLE(TAC_STATUS_CONSTANT) };
#undef TAC_STATUS_CONSTANT

/** A fixed description of a status. Never NULL. */
TAC_API const char *tac_status_text(tac_status status);

/** The cause of the calling thread's latest error, such as "shape.radius: must be from 0.0005 to 50000, not
 *  -1". A message about one field starts with that field's path and a colon. Valid until the thread's next
 *  error; never NULL. */
TAC_API const char *tac_last_error(void);

/** The TAC_VERSION of the library that is linked. */
TAC_API const char *tac_version(void);

/** Checks that the library has all that some headers declare. A program that links the shared library calls
 *  it first, with TAC_VERSION_MAJOR and TAC_VERSION_MINOR: an earlier library lends views that lack later
 *  fields.
 *  @return TAC_OK, or TAC_ERR_ARGUMENT with a message that names both versions. */
TAC_API tac_status tac_version_check(uint32_t major, uint32_t minor);

/** Where a world gets its memory. It is copied, and `user` must outlive all that it allocates. Final. */
typedef struct tac_allocator {
    /** Works like realloc: `block` is NULL to allocate, and `new_size` is 0 to free. Blocks must be aligned
     *  for any type. Returns NULL, keeping `block`, if it cannot. Leave it NULL to use the C library. */
    void *(*resize)(void *user, void *block, size_t old_size, size_t new_size);
    void *user;
} tac_allocator;

/** A direction, velocity or size. Final. */
typedef struct tac_vec3 {
    float x, y, z;
} tac_vec3;

/** A place in the world. Doubles keep it exact to far below a millimetre at any allowed distance. Final. */
typedef struct tac_position {
    double x, y, z;
} tac_position;

/** A rotation. Calls that take one normalise it, and refuse one of length zero. Final. */
typedef struct tac_quat {
    float x, y, z, w;
} tac_quat;

#endif
