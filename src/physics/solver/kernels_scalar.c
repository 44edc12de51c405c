/* The kernels in plain C. */

#define LANES 1
#define LANES_SQRT sqrtf

#include "physics/solver/kernel_table.h"

const tac_kernels tac_kernels_scalar = KERNEL_TABLE("scalar");
