/* The copies that a `repeat` stands for. */
#pragma once

#include "scene/script.h"

typedef struct tac_copy {
    tac_id id;
    tac_position position;
    char name[TAC_MAX_NAME_SIZE + sizeof "/4294967295"];
} tac_copy;

static inline bool is_repeated(const tac_entity_spec *entity) {
    return entity->repeat.count[0] > 0;
}

/* How many places there are in a grid; 1 if there is none. */
static inline uint32_t repeat_count(const tac_repeat *repeat) {
    const uint32_t *count = repeat->count;
    return count[0] > 0 ? count[0] * count[1] * count[2] : 1;
}

/* How many entities it spawns. */
static inline uint32_t copy_count(const tac_entity_spec *entity) {
    return repeat_count(&entity->repeat);
}

/* One place of a grid. They count along x fastest, then y, then z. */
tac_position tac_repeat_position(const tac_repeat *repeat, tac_position first, uint32_t index);

/* One copy of a repeated entity that is called `name`. */
void tac_repeat_copy(const tac_entity_spec *entity, const char *name, uint32_t index, tac_copy *copy);
