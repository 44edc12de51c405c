#include "physics/geometry/mass.h"

#include "physics/math/trigonometry.h"

static tac_mass mass_of_cuboid(tac_vec3 half, float density) {
    float mass = 8 * half.x * half.y * half.z * density;
    tac_vec3 square = vec3_multiply(half, half);
    return (tac_mass){
        mass, vec3_scale(vec3(square.y + square.z, square.z + square.x, square.x + square.y), mass / 3)};
}

/* A cylinder and two half balls. A ball is the case with no cylinder. */
static tac_mass mass_of_capsule(float half_height, float radius, float density) {
    float radius_square = radius * radius, height_square = half_height * half_height;
    float cylinder = 2 * half_height * TAC_PI * radius_square * density;
    float ball = 4.0F / 3 * TAC_PI * radius_square * radius * density;
    float along = cylinder * radius_square / 2 + ball * 0.4F * radius_square;
    /* Each half ball's centre of mass lies 3/8 of the radius beyond the cylinder's end. */
    float across = cylinder * (radius_square / 4 + height_square / 3) + ball * 0.4F * radius_square +
                   ball * (height_square + 0.75F * half_height * radius);
    return (tac_mass){cylinder + ball, vec3(across, along, across)};
}

tac_mass tac_mass_of(const tac_convex *convex, float density) {
    return convex->kind == TAC_CONVEX_CUBOID ? mass_of_cuboid(convex->half, density)
                                             : mass_of_capsule(convex->half.y, convex->radius, density);
}
