#include "physics/math/rotation.h"

#include "physics/math/trigonometry.h"

tac_quat tac_quat_from_turn(tac_vec3 turn) {
    float angle = vec3_length(turn);
    if (angle == 0) return (tac_quat){0, 0, 0, 1};
    float half = TAC_FOLD_HALF_ANGLE(0.5F * angle);
    float square = half * half;
    tac_vec3 axis = vec3_scale(turn, TAC_SINE_OVER_ANGLE(square) * half / angle);
    return (tac_quat){axis.x, axis.y, axis.z, TAC_COSINE(square)};
}

/* The angle, from 0 to π/2, of a unit vector. */
static double angle_of(double sine, double cosine) {
    /* Two halvings bring the tangent below 0.42, where the series needs nine terms. */
    double tangent = sine / (1 + cosine);
    tangent /= 1 + sqrt(1 + tangent * tangent);
    double sum = 0;
    for (int power = 17; power > 0; power -= 2) sum = 1.0 / power - tangent * tangent * sum;
    return 4 * tangent * sum;
}

tac_vec3 tac_turn_between(tac_quat from, tac_quat to) {
    if (quat_equal(from, to)) return vec3_splat(0);
    tac_quat change = quat_multiply(to, quat_inverse(from));
    tac_vec3 axis = vec3_scale(vec3(change.x, change.y, change.z), float_sign(change.w));
    float sine = vec3_length(axis);
    if (sine == 0) return vec3_splat(0);
    return vec3_scale(axis, 2 * (float)angle_of(sine, fabsf(change.w)) / sine);
}
