/* Names and places the copies of a repeated entity. */
#include "scene/repeat.h"

#include <inttypes.h>
#include <stdio.h>

#include "scene/cast.h"

tac_position tac_repeat_position(const tac_repeat *repeat, tac_position first, uint32_t index) {
    if (index == 0) return first;
    const uint32_t *count = repeat->count;
    uint32_t x = index % count[0], y = index / count[0] % count[1], z = index / count[0] / count[1];
    tac_position step = repeat->step;
    return (tac_position){first.x + x * step.x, first.y + y * step.y, first.z + z * step.z};
}

void tac_repeat_copy(const tac_entity_spec *entity, const char *name, uint32_t index, tac_copy *copy) {
    copy->position = tac_repeat_position(&entity->repeat, entity->def.position, index);
    (void)snprintf(copy->name, sizeof copy->name, "%s/%" PRIu32, name, index);
    copy->id = tac_id_of_text(copy->name);
}
