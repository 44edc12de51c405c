/* Reporting errors, and the checks that callers' arguments go through. A check returns false after setting
 * the last error, so that a row of them reads as one condition. */
#pragma once

#include <tactus/base.h>

enum { TAC_MESSAGE_SIZE = 320 };

/* Has a function's format checked. To MinGW's GCC, `printf` means Microsoft's, which we do not link. */
#if defined(__MINGW32__) && !defined(__clang__)
#define TAC_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define TAC_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif

/* Sets the thread's last error and returns `status`. The arguments may include the last error itself. */
TAC_PRINTF(2, 3) __attribute__((cold)) tac_status tac_fail(tac_status status, const char *format, ...);

/* Returns from the calling function if `call` gives an error. */
#define TAC_TRY(call)                      \
    do {                                   \
        tac_status tried = (call);         \
        if (tried != TAC_OK) return tried; \
    } while (0)

static inline bool tac_check_given(const void *pointer, const char *name) {
    if (!pointer) tac_fail(TAC_ERR_ARGUMENT, "%s: must not be NULL", name);
    return pointer != NULL;
}

/* Ends included. NaN is in no range. */
bool tac_check_range(double value, double low, double high, const char *name);

/* Each component must be within ±limit. */
bool tac_check_vec3(tac_vec3 value, float limit, const char *name);
bool tac_check_position(tac_position value, double limit, const char *name);

/* Normalises the rotation. */
bool tac_check_rotation(tac_quat *rotation, const char *name);
