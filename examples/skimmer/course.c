/* The course of a served match: a ring of prisms that rises and falls, over a floor with pillars to judge
 * speed and height by. */
#include "skimmer/state.h"

enum { RING_PRISMS = 96, STRETCH = 8, PILLARS = 12 };

static const float RING_RADIUS = 48, RING_HEIGHT = 16, RING_SWELL = 6, START_RADIUS = 76; /* In metres. */

/* At angle 0 it is on the side of +z. */
tac_position course_point(float angle) {
    tac_position over_centre = {0, RING_HEIGHT + RING_SWELL * sine(3 * angle), 0};
    return moved(over_centre, -RING_RADIUS, ahead_of(angle, 0));
}

/* Each faces the centre. The first has a shielded prism straight ahead, and each next one is far round. */
tac_position course_start(uint32_t number, float *yaw) {
    *yaw = wrapped(2 * KIT_PI * (float)(number * 7 % SKIMMER_MAX_VESSELS) / SKIMMER_MAX_VESSELS);
    return moved((tac_position){0, RING_HEIGHT, 0}, -START_RADIUS, ahead_of(*yaw, 0));
}

/* Vessels fly through it. */
static tac_status add_scenery(skimmer_game *game, const char *name, const char *looks, tac_position position,
                              tac_shape shape) {
    tac_entity_def entity = tac_entity_def_default();
    kit_dress(&entity, name, looks);
    entity.position = position;
    entity.scenery = true;
    tac_collider_def collider = tac_collider_def_default();
    collider.body = TAC_BODY_STATIC;
    collider.shape = shape;
    collider.group = collider.mask = 0;
    return tac_physics_spawn(game->physics, &entity, &collider, NULL);
}

tac_status course_build(skimmer_game *game) {
    static const prism_kind stretch[STRETCH] = {PRISM_SHIELDED,       PRISM_PLAIN, PRISM_PLAIN, PRISM_DANGER,
                                                PRISM_SUPER_SHIELDED, PRISM_PLAIN, PRISM_PLAIN, PRISM_PLAIN};
    const float edge = SKIMMER_HALF_WIDTH + 4, tall = SKIMMER_CEILING / 2;
    tac_status status = add_scenery(game, "floor", KIT_COLOUR("#27344a"), (tac_position){0, -1, 0},
                                    tac_shape_cuboid(edge, 1, edge));
    for (int i = 0; i < PILLARS && status == TAC_OK; i++) {
        tac_vec3 way = ahead_of(2 * KIT_PI * ((float)i + 0.5F) / PILLARS, 0);
        tac_position on_the_edge =
            moved((tac_position){0, tall, 0}, edge / fmaxf(fabsf(way.x), fabsf(way.z)), way);
        status = add_scenery(game, "pillar", KIT_COLOUR("#4a5b7a"), on_the_edge,
                             tac_shape_cuboid(1.5F, tall, 1.5F));
    }
    for (int i = 0; i < RING_PRISMS && status == TAC_OK; i++) {
        float angle = 2 * KIT_PI * (float)i / RING_PRISMS;
        status = prism_place(game, stretch[i % STRETCH], course_point(angle),
                             rotation_of(angle + KIT_PI / 2, 0), 0);
    }
    return status;
}
