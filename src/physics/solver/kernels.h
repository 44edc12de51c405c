/* What the vector kernels work on. They are written once, over the lane type of lanes.h, and built for each
 * instruction set. No result may depend on the number of lanes.
 *
 * Records are made of quads, four floats that are loaded together and transposed into lanes. */
#pragma once

#include "physics/contacts/manifold.h"
#include "physics/joints/record.h"

enum { TAC_SUBSTEPS = 4, TAC_MAX_LANES = 16 };

/* A linear and an angular part. */
typedef struct tac_twist {
    tac_vec3 linear;
    float unused_0;
    tac_vec3 angular;
    float unused_1;
} tac_twist;

/* What does not change about a body from step to step. A kinematic body has zeros in the first two quads. */
typedef struct tac_body_constants {
    tac_vec3 inverse_inertia; /* about its own axes */
    float inverse_mass;
    float gravity_scale, linear_damping, angular_damping;
    float joined;              /* 1 in a step in which it has a joint, else 0 */
    float max_speed, max_spin; /* in m/s and rad/s */
    float core_reach;          /* of the farthest point whose turning changes the surface */
    float reach;               /* of its farthest point */
} tac_body_constants;

/* One cache line in, and one out. */
typedef struct tac_solver_body {
    tac_body_constants constants;
    tac_quat rotation; /* of its principal axes */
} tac_solver_body;

/* In world axes. */
typedef struct tac_inverse_mass {
    float mass, xx, yy, zz, xy, xz, yz, unused;
} tac_inverse_mass;

/* How a body moved in a step. The solver gathers shift and turn in it, as a tac_twist. */
typedef struct tac_travel {
    tac_vec3 shift;
    float stray; /* the most that the surface moved besides the shift, in metres */
    tac_vec3 turn;
    float unrest; /* the speed of the farthest point, by its velocity or its travel, whichever is more */
} tac_travel;

/* Arrays by number in a slice. Body 0 stands for all that is not awake, and is never written by a contact. */
typedef struct tac_solver_bodies {
    uint32_t count; /* a multiple of TAC_MAX_LANES */
    tac_solver_body *bodies;
    tac_inverse_mass *masses;
    tac_twist *velocities;
    /* The velocity without the constraints' impulses. What they added in one sub-step is what warm starting
     * would add in the next, so the difference warm starts a body without a pass over them. */
    tac_twist *free_velocities;
    /* What a sub-step adds to the velocity, and then multiplies it by. Forces are added after TAC_PASS_BEGIN.
     */
    tac_twist *pulls, *drags;
    tac_travel *travels;
} tac_solver_bodies;

/* A spring and damper in the form that the solver uses. */
typedef struct tac_softness {
    float rate, mass_scale, impulse_scale;
} tac_softness;

typedef struct tac_solve {
    tac_solver_bodies bodies;
    tac_manifold *manifolds;
    tac_joint *joints;
    tac_vec3 gravity;
    float step, substep; /* in seconds */
    float elapsed;       /* of the step, so far */
    bool last_substep;
    bool shared; /* among threads */
    tac_softness between_bodies, against_fixed, in_joints;
} tac_solve;

/* Contacts of one kind, no two of which share a dynamic body. */
typedef struct tac_batch {
    tac_contact_kind kind;
    uint32_t count; /* a multiple of the lanes; spare lanes repeat the last contact, to the same effect */
    const uint32_t *manifolds, *bodies_a, *bodies_b;
    void *blocks; /* the kernels' own, from `prepare` to `store` */
} tac_batch;

/* What selects a joint's kernel. It depends on that joint alone. */
typedef enum tac_joint_kind {
    TAC_KIND_WELD,
    TAC_KIND_HINGE,
    TAC_KIND_POINT,  /* a ball without limits */
    TAC_KIND_SOCKET, /* a ball with them */
    TAC_KIND_SLIDER,
    TAC_KIND_DISTANCE,
    TAC_JOINT_KIND_COUNT
} tac_joint_kind;

/* Joints of one kind, no two of which share a dynamic body. */
typedef struct tac_joint_batch {
    tac_joint_kind kind;
    uint32_t count; /* a multiple of the lanes; spare lanes repeat the last joint */
    uint32_t *joints;
    uint32_t *bodies[2];  /* whose motion is read */
    uint32_t *targets[2]; /* where it is written: for a side that nothing pushes, a spare body of that set of
                             lanes */
    void *blocks;
} tac_joint_batch;

typedef enum tac_body_pass {
    TAC_PASS_BEGIN,      /* limits, gyroscopic torque, inertia in world axes */
    TAC_PASS_ACCELERATE, /* gravity, damping and the warm start */
    TAC_PASS_MOVE,
    TAC_PASS_FINISH, /* limits, the new rotation, and the measures of the travel */
    TAC_BODY_PASS_COUNT
} tac_body_pass;

typedef enum tac_contact_pass {
    TAC_PASS_PREPARE,
    TAC_PASS_PUSH,   /* stops approach, and pushes overlap apart */
    TAC_PASS_RELAX,  /* takes back the speed that pushing added; friction */
    TAC_PASS_BOUNCE, /* whichever of these two is a contact's last also stores it */
    TAC_CONTACT_PASS_COUNT
} tac_contact_pass;

typedef enum tac_joint_pass {
    TAC_JOINT_PASS_PREPARE,
    TAC_JOINT_PASS_PUSH,
    TAC_JOINT_PASS_RELAX, /* first aims the rows anew */
    TAC_JOINT_PASS_STORE, /* after the bodies have finished */
    TAC_JOINT_PASS_COUNT
} tac_joint_pass;

typedef struct tac_kernels {
    const char *name;
    uint32_t lanes;
    size_t (*block_size)(tac_contact_kind kind); /* bytes for one set of lanes */
    /* Each pass is over the bodies, or the lanes of a batch, from `first` up to `end`: whole sets of lanes.
     */
    void (*body_passes[TAC_BODY_PASS_COUNT])(const tac_solve *solve, uint32_t first, uint32_t end);
    void (*contact_passes[TAC_CONTACT_PASS_COUNT])(const tac_solve *solve, const tac_batch *batch,
                                                   uint32_t first, uint32_t end);
    size_t joint_block_size;
    void (*joint_passes[TAC_JOINT_PASS_COUNT])(const tac_solve *solve, const tac_joint_batch *batch,
                                               uint32_t first, uint32_t end);
} tac_kernels;

/* Rounds a size in bytes up, so that the blocks after it are aligned at any width. */
static inline size_t aligned_to_blocks(size_t size) {
    size_t alignment = TAC_MAX_LANES * sizeof(float);
    return (size + alignment - 1) / alignment * alignment;
}

extern const tac_kernels tac_kernels_scalar, tac_kernels_sse2, tac_kernels_neon, tac_kernels_avx2,
    tac_kernels_avx512;

/* The kernels by name; for NULL, those named by TACTUS_SIMD, or the widest. NULL after setting the last
 * error. */
const tac_kernels *tac_kernels_select(const char *wanted);
