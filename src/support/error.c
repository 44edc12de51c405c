#include "support/error.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/float_mode.h"

/* The library's only state outside a world. It belongs to the thread so that pure functions, failed creations
 * and queries that run side by side can all name their cause. */
static _Thread_local char last_error[TAC_MESSAGE_SIZE];

const char *tac_last_error(void) {
    return last_error;
}

const char *tac_status_text(tac_status status) {
#define STATUS_CASE(name, number, text) \
    case name: return text;
    switch (status) {
        TAC_STATUS_TABLE(STATUS_CASE)
    default: return "unknown status";
    }
}

tac_status tac_fail(tac_status status, const char *format, ...) {
    char message[TAC_MESSAGE_SIZE] = "";
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(last_error, message, sizeof last_error);
    return status;
}

/* The shortest decimal that gives the same number, or the same float if it is one: 0.001F prints as 0.001. */
static double shortened(double value) {
    char text[32];
    bool is_float = fabs(value) <= FLT_MAX && (float)value == value;
    for (int digits = 1; is_float && digits <= FLT_DECIMAL_DIG; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtof(text, NULL) == value) return strtod(text, NULL);
    }
    return value;
}

bool tac_check_range(double value, double low, double high, const char *name) {
    if (value >= low && value <= high) return true;
    if (isfinite(value)) {
        tac_fail(TAC_ERR_ARGUMENT, "%s: must be from %.15g to %.15g, not %.15g", name, shortened(low),
                 shortened(high), shortened(value));
    } else {
        tac_fail(TAC_ERR_ARGUMENT, "%s: must be a finite number, not %g", name, value);
    }
    return false;
}

bool tac_check_position(tac_position value, double limit, const char *name) {
    return tac_check_range(value.x, -limit, limit, name) && tac_check_range(value.y, -limit, limit, name) &&
           tac_check_range(value.z, -limit, limit, name);
}

bool tac_check_vec3(tac_vec3 value, float limit, const char *name) {
    if (fabsf(value.x) <= limit && fabsf(value.y) <= limit && fabsf(value.z) <= limit) return true;
    return tac_check_position((tac_position){value.x, value.y, value.z}, limit, name);
}

bool tac_check_rotation(tac_quat *rotation, const char *name) {
    tac_float_mode mode = tac_float_mode_enter();
    double x = rotation->x, y = rotation->y, z = rotation->z, w = rotation->w;
    double length = sqrt(x * x + y * y + z * z + w * w);
    bool usable = isfinite(length) && length > 0;
    if (usable) {
        *rotation =
            (tac_quat){(float)(x / length), (float)(y / length), (float)(z / length), (float)(w / length)};
    } else {
        tac_fail(TAC_ERR_ARGUMENT, "%s: must be finite, and not of length zero", name);
    }
    tac_float_mode_leave(mode);
    return usable;
}
