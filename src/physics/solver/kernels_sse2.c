/* The kernels for any x86-64. */
#include <emmintrin.h>

#define LANES 4
#define LANES_SQRT _mm_sqrt_ps

#include "physics/solver/kernel_table.h"

const tac_kernels tac_kernels_sse2 = KERNEL_TABLE("sse2");
