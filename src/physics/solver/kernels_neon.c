/* The kernels for any AArch64. */
#include <arm_neon.h>

#define LANES 4
#define LANES_SQRT vsqrtq_f32

#include "physics/solver/kernel_table.h"

const tac_kernels tac_kernels_neon = KERNEL_TABLE("neon");
