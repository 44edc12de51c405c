/** Shapes. Balls, capsules and cuboids are centred on their entity; geometry.h builds the others. */
#ifndef TACTUS_SHAPE_H
#define TACTUS_SHAPE_H

#include <tactus/base.h>

typedef uint32_t tac_shape_type;
enum {
    TAC_SHAPE_DEFAULT, /**< For a collider, a ball of the world's `default_radius`; for a cast, a ray. */
    TAC_SHAPE_BALL,
    TAC_SHAPE_CAPSULE,
    TAC_SHAPE_CUBOID,
    TAC_SHAPE_HULL,
    TAC_SHAPE_COMPOUND,
    TAC_SHAPE_MESH,
    TAC_SHAPE_HEIGHTFIELD
};

typedef struct tac_geometry tac_geometry;

/** In place of the number of a child or a triangle, for a shape that has none. */
#define TAC_NO_FEATURE UINT32_MAX

/** Fields that the type does not use are ignored, and read back as zero. Sizes are in metres. Final. */
typedef struct tac_shape {
    tac_shape_type type;
    float radius;                 /**< Ball and capsule. */
    float half_height;            /**< Capsule: of its straight part, along local Y. May be 0. */
    tac_vec3 half_extents;        /**< Cuboid. */
    const tac_geometry *geometry; /**< The other types. */
} tac_shape;

static inline tac_shape tac_shape_ball(float radius) {
    tac_shape shape = {TAC_SHAPE_BALL, radius, 0, {0, 0, 0}, NULL};
    return shape;
}

static inline tac_shape tac_shape_capsule(float half_height, float radius) {
    tac_shape shape = {TAC_SHAPE_CAPSULE, radius, half_height, {0, 0, 0}, NULL};
    return shape;
}

static inline tac_shape tac_shape_cuboid(float half_x, float half_y, float half_z) {
    tac_shape shape = {TAC_SHAPE_CUBOID, 0, 0, {half_x, half_y, half_z}, NULL};
    return shape;
}

#endif
