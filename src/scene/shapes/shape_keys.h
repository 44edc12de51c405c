/* The keys of a shape. */
#pragma once

#include <tactus/shape.h>

#include "scene/json/keys.h"

/* Into a tac_shape. Its geometry, if any, belongs to the scene's store. The sizes of a ball, capsule or
 * cuboid are left to tac_check_collider. */
tac_value_reader tac_read_shape;
