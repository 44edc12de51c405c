/* Inlining that is not left to the compiler. */
#pragma once

/* For a function that must be compiled anew at each call, because its constant arguments select its code, or
 * that is so small and hot that it must not be left to the budget of a link-time optimiser. */
#define TAC_ALWAYS_INLINE static inline __attribute__((always_inline))
