/* Choosing the instruction set. */
#include <stdlib.h>
#include <string.h>
#include <tactus/physics.h>

#include "physics/solver/kernels.h"
#include "support/error.h"
#include "support/memory.h"

enum { MAX_CHOICES = 4 };

/* Those that this build and this processor can run, from narrow to wide. */
static int list_available(const tac_kernels *available[MAX_CHOICES]) {
    int count = 0;
    available[count++] = &tac_kernels_scalar;
#if defined(__aarch64__)
    available[count++] = &tac_kernels_neon;
#elif defined(__x86_64__)
    available[count++] = &tac_kernels_sse2;
    if (__builtin_cpu_supports("avx2")) available[count++] = &tac_kernels_avx2;
#ifdef TACTUS_EMULATE_AVX512
    available[count++] = &tac_kernels_avx512;
#else
    if (__builtin_cpu_supports("avx512f")) available[count++] = &tac_kernels_avx512;
#endif
#endif
    return count;
}

const tac_kernels *tac_kernels_select(const char *wanted) {
    const tac_kernels *available[MAX_CHOICES];
    int count = list_available(available);
    const char *origin = wanted ? "simd" : "TACTUS_SIMD";
    if (!wanted) wanted = getenv("TACTUS_SIMD");
    if (!wanted || !*wanted) return available[count - 1];

    for (int i = 0; i < count; i++) {
        if (strcmp(wanted, available[i]->name) == 0) return available[i];
    }
    tac_fail(TAC_ERR_ARGUMENT, "%s: \"%.32s\" is not an instruction set of this processor, which has %s",
             origin, wanted, available[0]->name);
    for (int i = 1; i < count; i++)
        tac_fail(TAC_ERR_ARGUMENT, "%s, %s", tac_last_error(), available[i]->name);
    return NULL;
}

tac_status tac_simd_select(const char *wanted, const char **name) {
    const tac_kernels *kernels = tac_check_given(name, "name") ? tac_kernels_select(wanted) : NULL;
    if (!kernels) return TAC_ERR_ARGUMENT;
    *name = kernels->name;
    return TAC_OK;
}
