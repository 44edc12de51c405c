/* Turns the bytes of one call into its arguments. A byte below FIRST_EXTREME gives a value that a game might
 * use, and any other a limit or a value past one. Past its end a call reads zeros, which give the defaults.
 */
#pragma once

#include <tactus/tactus.h>

#include "support/bytes.h"

enum { CALL_SIZE = 32, FIRST_EXTREME = 224, ID_COUNT = 10, GEOMETRY_COUNT = 3 };

typedef struct draws {
    tac_span left;
    tac_geometry **geometries; /* GEOMETRY_COUNT of them; any may be NULL */
} draws;

uint32_t draw_below(draws *from, uint32_t bound);
bool draw_flag(draws *from);

/* One of few, or nil. */
tac_id draw_id(draws *from);

uint32_t draw_ticks(draws *from);
float draw_number(draws *from);
float draw_size(draws *from);

/* A size in the given unit; but an extreme is not scaled. */
float draw_amount(draws *from, float unit);
tac_vec3 draw_vec3(draws *from, float unit);
tac_position draw_position(draws *from);
tac_quat draw_rotation(draws *from);
tac_shell draw_shell(draws *from);
tac_shape draw_shape(draws *from);

tac_physics_def draw_physics(draws *from);
tac_entity_def draw_entity(draws *from);
tac_collider_def draw_collider(draws *from);
tac_joint_def draw_joint(draws *from);
tac_character_def draw_character(draws *from);
tac_status draw_geometry(draws *from, tac_geometry **geometry);
