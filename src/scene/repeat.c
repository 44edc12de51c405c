/* Names and places the copies of a repeated entity. */
#include "scene/repeat.h"

#include <inttypes.h>
#include <stdio.h>

#include "scene/cast.h"

void tac_repeat_copy(const tac_entity_spec *entity, const char *name, uint32_t index, tac_copy *copy) {
    const uint32_t *count = entity->repeat.count;
    uint32_t x = index % count[0], y = index / count[0] % count[1], z = index / count[0] / count[1];
    tac_position first = entity->def.position, step = entity->repeat.step;
    copy->position = (tac_position){first.x + x * step.x, first.y + y * step.y, first.z + z * step.z};
    (void)snprintf(copy->name, sizeof copy->name, "%s/%" PRIu32, name, index);
    copy->id = tac_id_of_text(copy->name);
}
