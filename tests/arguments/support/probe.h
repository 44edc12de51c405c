/* Tries one argument of a call with every kind of bad number, and at its limits. */
#pragma once

#include "arguments/support/yard.h"

typedef enum number_type { NUMBER_FLOAT, NUMBER_DOUBLE, NUMBER_U32, NUMBER_SIZE } number_type;

typedef struct probe {
    void *argument; /* One number or several, within `in`. */
    size_t size;
    number_type type;
    double low, high; /* Infinite for an end that is not to be tried. */
    const char *name; /* That a refusal must give. */
    const char *file;
    int line;

    size_t step;
    double value;
} probe;

/* Gives the argument its next value, or returns false after the last. */
bool probe_next(probe *self);

/* A bad value must be refused by name, with the limit if it is past one, and change nothing. A limit must be
 * taken, and leave a world that runs. */
void probe_judge(const probe *self, tac_status status);

#define NUMBER_TYPE_OF(argument)           \
    _Generic((argument), double            \
             : NUMBER_DOUBLE, tac_position \
             : NUMBER_DOUBLE, uint32_t     \
             : NUMBER_U32, size_t          \
             : NUMBER_SIZE, default        \
             : NUMBER_FLOAT)

/* `field` of `in` may be a vector, whose components are then tried in turn. */
#define EXPECT_RANGE(field, least, most, words, call)                                                       \
    for (probe tried = {&in.field, sizeof in.field, NUMBER_TYPE_OF(in.field), least, most, words, __FILE__, \
                        __LINE__, 0, 0};                                                                    \
         probe_next(&tried);)                                                                               \
    probe_judge(&tried, (call))

#define EXPECT_WITHIN(field, limit, words, call) EXPECT_RANGE(field, -(limit), limit, words, call)
#define EXPECT_FINITE(field, words, call) EXPECT_WITHIN(field, INFINITY, words, call)
