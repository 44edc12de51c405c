/* Shorthand for the files that list the keys of ops. */
#pragma once

#include "scene/limits.h"
#include "scene/reading/entity_keys.h"

#define REQUIRED(key, field, ...) TAC_KEY(key, tac_full_action, field, __VA_ARGS__, .required = true)
#define OPTIONAL(key, field, ...) TAC_KEY(key, tac_full_action, field, __VA_ARGS__)

/* The rows of a whole table: those that every op has, and then these. */
#define OP_KEYS(...)                                                                  \
    REQUIRED("tick", head.tick, tac_read_whole, TAC_BETWEEN(1, TAC_MAX_SCENE_TICKS)), \
        {.name = "op", .read = tac_read_nothing}, __VA_ARGS__, TAC_NO_MORE_KEYS

#define PAIR REQUIRED("a", head.role, tac_read_role), REQUIRED("b", values.other, tac_read_role)
