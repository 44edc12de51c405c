/* The kernels for AVX2. */
#include <immintrin.h>

#define LANES 8
#define LANES_SQRT _mm256_sqrt_ps

#include "physics/solver/kernel_table.h"

const tac_kernels tac_kernels_avx2 = KERNEL_TABLE("avx2");
