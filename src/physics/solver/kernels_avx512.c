/* The kernels for AVX-512. With TACTUS_EMULATE_AVX512 the same code is built from narrower instructions, so
 * that it can be tested on any x86-64. */
#include <immintrin.h>

#define LANES 16

#ifdef TACTUS_EMULATE_AVX512
typedef float sixteen_floats __attribute__((vector_size(LANES * sizeof(float))));

static inline sixteen_floats emulated_sqrt(sixteen_floats value) {
    for (int lane = 0; lane < LANES; lane++) value[lane] = __builtin_sqrtf(value[lane]);
    return value;
}
#define LANES_SQRT emulated_sqrt
#else
#define LANES_SQRT _mm512_sqrt_ps
#endif

#include "physics/solver/kernel_table.h"

const tac_kernels tac_kernels_avx512 = KERNEL_TABLE("avx512");
