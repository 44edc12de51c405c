/* Sums moments of mass, and finds the principal axes by Jacobi's rotations, which need only square roots. */
#include "physics/geometry/moments.h"

/* Each sweep squares the error, so four are enough as a rule. */
enum { MAX_SWEEPS = 16 };

/* A product of inertia under this share of its two moments is the rounding of floats. Turning the axes for it
 * would turn those of a cube at random. */
#define NEGLIGIBLE 1e-6

/* A share of the largest moment. A smaller one is lost in the rounding of the sums, and might come out as
 * zero. */
#define LEAST_MOMENT 1e-14F

static void add_square(double sums[3][3], tac_dvec3 v, double weight) {
    const double parts[3] = {v.x, v.y, v.z};
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) sums[i][j] += weight * (parts[i] * parts[j]);
    }
}

void tac_moments_add_triangle(tac_moments *moments, tac_dvec3 a, tac_dvec3 b, tac_dvec3 c) {
    const tac_dvec3 legs[3] = {dvec3_sub(a, moments->about), dvec3_sub(b, moments->about),
                               dvec3_sub(c, moments->about)};
    double volume = dvec3_dot(legs[0], dvec3_cross(legs[1], legs[2])) / 6;
    tac_dvec3 sum = dvec3_add(dvec3_add(legs[0], legs[1]), legs[2]);
    moments->volume += volume;
    moments->first = dvec3_add_scaled(moments->first, sum, volume / 4);
    /* Over a tetrahedron, ∫ppᵀ is V/20 times the squares of its corners and of their sum. */
    add_square(moments->second, sum, volume / 20);
    for (int i = 0; i < 3; i++) add_square(moments->second, legs[i], volume / 20);
}

/* A moment of inertia I about a unit axis u is I·(½ − uuᵀ) in second moments. This form keeps the small
 * moment of a needle apart from its large ones, although the axes are not exactly of unit length. */
static void add_own_inertia(tac_moments *moments, tac_vec3 axis, double inertia) {
    add_square(moments->second, dvec3_unit(dvec3_widen(axis)), -inertia);
    for (int i = 0; i < 3; i++) moments->second[i][i] += 0.5 * inertia;
}

void tac_moments_add_solid(tac_moments *moments, tac_mass mass, tac_dvec3 centre, const tac_axes *axes) {
    tac_dvec3 arm = dvec3_sub(centre, moments->about);
    moments->volume += (double)mass.mass;
    moments->first = dvec3_add_scaled(moments->first, arm, (double)mass.mass);
    add_square(moments->second, arm, (double)mass.mass);
    add_own_inertia(moments, axes->x, (double)mass.inertia.x);
    add_own_inertia(moments, axes->y, (double)mass.inertia.y);
    add_own_inertia(moments, axes->z, (double)mass.inertia.z);
}

/* An inertia tensor, in axes that have been turned by a quaternion of any length. */
typedef struct turning {
    double inertia[3][3];
    double vector[3], scalar;
} turning;

/* Turns about one axis so that the product of the other two becomes zero. False if it was already. */
static bool turn_about(turning *state, int axis) {
    double(*inertia)[3] = state->inertia;
    int u = (axis + 1) % 3, v = (axis + 2) % 3;
    double product = inertia[u][v];
    if (product * product <= NEGLIGIBLE * NEGLIGIBLE * fabs(inertia[u][u] * inertia[v][v])) return false;

    double cotangent = (inertia[u][u] - inertia[v][v]) / (2 * product); /* of twice the angle */
    double tangent = copysign(1, cotangent) / (fabs(cotangent) + sqrt(1 + cotangent * cotangent));
    double cosine = 1 / sqrt(1 + tangent * tangent), sine = tangent * cosine;
    double with_u = inertia[axis][u], with_v = inertia[axis][v];
    inertia[u][u] += tangent * product;
    inertia[v][v] -= tangent * product;
    inertia[u][v] = inertia[v][u] = 0;
    inertia[axis][u] = inertia[u][axis] = cosine * with_u + sine * with_v;
    inertia[axis][v] = inertia[v][axis] = cosine * with_v - sine * with_u;

    double half = sine / (1 + cosine); /* the tangent of half the angle */
    const turning before = *state;
    state->vector[axis] += half * before.scalar;
    state->vector[u] += half * before.vector[v];
    state->vector[v] -= half * before.vector[u];
    state->scalar -= half * before.vector[axis];
    return true;
}

static turning inertia_about_centre(tac_moments moments, tac_dvec3 centre) {
    add_square(moments.second, centre, -moments.volume);
    turning state = {.scalar = 1};
    for (int i = 0; i < 3; i++) {
        int u = (i + 1) % 3, v = (i + 2) % 3;
        state.inertia[i][i] = moments.second[u][u] + moments.second[v][v];
        state.inertia[u][v] = state.inertia[v][u] = -moments.second[u][v];
    }
    return state;
}

tac_principal_mass tac_moments_resolve(const tac_moments *moments) {
    tac_dvec3 centre = dvec3_scale(moments->first, 1 / moments->volume);
    turning state = inertia_about_centre(*moments, centre);
    bool turned = true;
    for (int sweep = 0; sweep < MAX_SWEEPS && turned; sweep++) {
        turned = false;
        for (int axis = 0; axis < 3; axis++) turned |= turn_about(&state, axis);
    }

    tac_vec3 inertia =
        dvec3_narrow((tac_dvec3){state.inertia[0][0], state.inertia[1][1], state.inertia[2][2]});
    tac_quat axes = {(float)state.vector[0], (float)state.vector[1], (float)state.vector[2],
                     (float)state.scalar};
    return (tac_principal_mass){
        dvec3_narrow(dvec3_add(moments->about, centre)),
        quat_normalise(axes),
        {(float)moments->volume, vec3_max(inertia, vec3_splat(LEAST_MOMENT * vec3_largest(inertia)))}};
}
