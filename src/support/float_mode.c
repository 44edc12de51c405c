#include "support/float_mode.h"

#if defined(__x86_64__)
#include <xmmintrin.h>

enum { DEFAULT_MODE = 0x1F80, STICKY_FLAGS = 0x3F };

static tac_float_mode read_mode(void) {
    return _mm_getcsr() & ~(unsigned)STICKY_FLAGS;
}

static void write_mode(tac_float_mode mode) {
    _mm_setcsr((unsigned)mode);
}

#elif defined(__aarch64__)

enum { DEFAULT_MODE = 0 };

static tac_float_mode read_mode(void) {
    tac_float_mode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void write_mode(tac_float_mode mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}

#else
#include <fenv.h>

enum { DEFAULT_MODE = FE_TONEAREST };

static tac_float_mode read_mode(void) {
    return (tac_float_mode)fegetround();
}

static void write_mode(tac_float_mode mode) {
    fesetround((int)mode);
}

#endif

__attribute__((noinline)) tac_float_mode tac_float_mode_enter(void) {
    tac_float_mode host = read_mode();
    if (host != DEFAULT_MODE) write_mode(DEFAULT_MODE);
    return host;
}

__attribute__((noinline)) void tac_float_mode_leave(tac_float_mode host) {
    if (host != DEFAULT_MODE) write_mode(host);
}
