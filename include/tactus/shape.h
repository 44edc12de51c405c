/** Shapes, centred on their entity. */
#ifndef TACTUS_SHAPE_H
#define TACTUS_SHAPE_H

#include <tactus/base.h>

typedef uint32_t tac_shape_type;
enum {
    TAC_SHAPE_DEFAULT, /**< In a collider's definition only: a ball of the world's `default_radius`. */
    TAC_SHAPE_BALL,
    TAC_SHAPE_CAPSULE,
    TAC_SHAPE_CUBOID
};

/** Fields that the type does not use are ignored, and read back as zero. */
typedef struct tac_shape {
    tac_shape_type type;
    float radius;          /**< Ball and capsule. */
    float half_height;     /**< Capsule: of its straight part, along local Y. May be 0. */
    tac_vec3 half_extents; /**< Cuboid. */
} tac_shape;

static inline tac_shape tac_shape_ball(float radius) {
    tac_shape shape = {TAC_SHAPE_BALL, radius, 0, {0, 0, 0}};
    return shape;
}

static inline tac_shape tac_shape_capsule(float half_height, float radius) {
    tac_shape shape = {TAC_SHAPE_CAPSULE, radius, half_height, {0, 0, 0}};
    return shape;
}

static inline tac_shape tac_shape_cuboid(float half_x, float half_y, float half_z) {
    tac_shape shape = {TAC_SHAPE_CUBOID, 0, 0, {half_x, half_y, half_z}};
    return shape;
}

#endif
