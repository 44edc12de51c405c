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

/* How many entities it spawns. */
static inline uint32_t copy_count(const tac_entity_spec *entity) {
    const uint32_t *count = entity->repeat.count;
    return is_repeated(entity) ? count[0] * count[1] * count[2] : 1;
}

/* One copy of a repeated entity that is called `name`. They count along x fastest, then y, then z. */
void tac_repeat_copy(const tac_entity_spec *entity, const char *name, uint32_t index, tac_copy *copy);
