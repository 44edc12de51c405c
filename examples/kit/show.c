#include "kit/show.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "kit/maths.h"

/* A flash's tag counts down the ticks that it has left, above its low byte. */
enum { FLASH_TAG = 15, LOW_BYTE = 0xFF, ONE_TICK = 0x100, FLASH_TICKS = 8 };

static const float SHORTEST_LINE = 0.1F; /* In metres. */

kit_text kit_format(const char *format, ...) {
    kit_text made;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

void kit_name(char name[KIT_NAME_SIZE], const char *word, uint32_t number) {
    (void)snprintf(name, KIT_NAME_SIZE, number ? "%s %u" : "%s", word, number);
}

kit_text kit_looks(uint32_t colour, const char *label) {
    return *label ? kit_format(KIT_LABELLED("#%06x", "%s"), colour, label)
                  : kit_format(KIT_COLOUR("#%06x"), colour);
}

void kit_dress(tac_entity_def *entity, const char *name, const char *looks) {
    entity->name = name;
    entity->data = looks;
    entity->data_size = strlen(looks);
}

tac_status kit_paint(tac_world *world, tac_id id, uint32_t colour, const char *label) {
    kit_text wanted = kit_looks(colour, label);
    size_t size = strlen(wanted.text), held_size = 0;
    const void *held = tac_entity_data(tac_entity_find(world, id), &held_size);
    if (held_size == size && memcmp(held, wanted.text, size) == 0) return TAC_OK;
    return tac_entity_set_data(world, id, wanted.text, size);
}

static tac_status flash(tac_physics *physics, tac_shape shape, tac_position centre, tac_quat rotation,
                        uint32_t colour) {
    kit_text looks = kit_looks(colour, "");
    tac_entity_def entity = tac_entity_def_default();
    kit_dress(&entity, "flash", looks.text);
    entity.tag = FLASH_TAG + FLASH_TICKS * ONE_TICK;
    entity.position = centre;
    entity.rotation = rotation;
    tac_collider_def collider = tac_collider_def_default();
    collider.body = TAC_BODY_STATIC;
    collider.shape = shape;
    collider.sensor = shape.type == TAC_SHAPE_BALL; /* which the viewer draws as glass */
    collider.group = collider.mask = 0;
    return tac_physics_spawn(physics, &entity, &collider, NULL);
}

tac_status kit_flash_ball(tac_physics *physics, tac_position centre, float radius, uint32_t colour) {
    return flash(physics, tac_shape_ball(radius), centre, (tac_quat){0, 0, 0, 1}, colour);
}

tac_status kit_flash_line(tac_physics *physics, tac_position from, tac_position to, float radius,
                          uint32_t colour) {
    tac_vec3 way = way_between(from, to);
    float length = magnitude(way);
    if (length < SHORTEST_LINE) return TAC_OK;
    /* This turns y along the line, whichever way of it is upwards. */
    tac_vec3 up = with_length(way, way.y < 0 ? -1.0F : 1.0F);
    return flash(physics, tac_shape_cuboid(radius, length / 2, radius), moved(from, 0.5F, way),
                 (tac_quat){up.z, 0, -up.x, 1 + up.y}, colour);
}

tac_status kit_fade(tac_world *world, const tac_entity *entity) {
    uint32_t tag = tac_entity_tag(entity);
    if ((tag & LOW_BYTE) != FLASH_TAG) return TAC_OK;
    return tag < ONE_TICK ? tac_entity_despawn(world, tac_entity_id(entity))
                          : tac_entity_set_tag(world, tac_entity_id(entity), tag - ONE_TICK);
}

tac_status kit_show_hud(tac_world *world, tac_id player, kit_camera camera, const char *line) {
    kit_text message = kit_format("{\"hud\":\"%s\",\"camera\":{\"distance\":%g,\"height\":%g}}", line,
                                  (double)camera.distance, (double)camera.height);
    return tac_player_send(world, player, message.text, strlen(message.text));
}

kit_text kit_standing(uint32_t points, uint32_t goal, const char *leader, uint32_t leaders_points) {
    if (leaders_points > points)
        return kit_format("Points %u of %u · %s leads with %u", points, goal, leader, leaders_points);
    return kit_format("Points %u of %u%s", points, goal, points > 0 ? " · You lead" : "");
}

tac_status kit_face(tac_world *world, tac_id player, float yaw) {
    kit_text message = kit_format("{\"camera\":{\"yaw\":%.3f}}", (double)yaw);
    return tac_player_send(world, player, message.text, strlen(message.text));
}

tac_status kit_announce(tac_world *world, const char *remark) {
    kit_text message = kit_format("{\"say\":\"%s\"}", remark);
    return tac_world_broadcast(world, message.text, strlen(message.text));
}
