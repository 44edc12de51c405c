#pragma once

/* For a function that must be compiled anew at each call, because its constant arguments select its code. */
#define TAC_ALWAYS_INLINE static inline __attribute__((always_inline))
