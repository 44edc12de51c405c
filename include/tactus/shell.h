/** Shells: a larger analytic surface around a cuboid, such as a shield. These functions are pure; commands.h
 *  raises and drops a shell, and queries.h asks an entity for its margin.
 *
 *  A margin is 1 at the centre, 0 on the surface and negative outside. It is not a distance. */
#ifndef TACTUS_SHELL_H
#define TACTUS_SHELL_H

#include <tactus/base.h>

typedef uint32_t tac_shell_type;
enum {
    TAC_SHELL_NONE,
    TAC_SHELL_OCTAHEDRON, /**< Six tips, on the cuboid's axes. */
    TAC_SHELL_STELLA      /**< Two tetrahedra: eight spikes, through the cuboid's corners. */
};

#define TAC_DEFAULT_SHELL_SCALE 3.0F

/** Final. */
typedef struct tac_shell {
    tac_shell_type type;
    float scale; /**< The shell's half extents over the cuboid's. At least 1. */
} tac_shell;

/** A shell on a cuboid, as a renderer holds it. Final. */
typedef struct tac_shell_form {
    tac_shell shell;
    tac_vec3 half_extents;    /**< The cuboid's. */
    tac_vec3 transform_scale; /**< Stretches cuboid and shell on each axis; (1, 1, 1) for none. Not zero. */
} tac_shell_form;

/** The margin of a point, which is given from the cuboid's centre, along its axes, in metres. */
TAC_API tac_status tac_shell_point_margin(const tac_shell_form *form, tac_vec3 point, float *margin);

/** The margin of a sphere. It is at least 0 whenever the sphere touches the shell, but near edges and tips
 *  also somewhat earlier. */
TAC_API tac_status tac_shell_sphere_margin(const tac_shell_form *form, tac_vec3 centre, float radius,
                                           float *margin);

/** Whether a point is inside the shell or on it. */
TAC_API tac_status tac_shell_contains(const tac_shell_form *form, tac_vec3 point, bool *inside);

#endif
