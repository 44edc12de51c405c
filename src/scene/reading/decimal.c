/* Splits a number into a whole number and a power of ten, which strtod reads without a decimal point. */
#include "scene/reading/decimal.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/memory.h"

#define MAX_DIGITS (UINT64_MAX / 10 - 1) /* Later digits are far below a double's last bit. */
#define MAX_EXACT_DIGITS (UINT64_C(1) << 53)
enum { MAX_EXPONENT = 100000 }; /* Far past where a double is zero or infinite. */

static const double EXACT_POWERS[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                      1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

typedef struct decimal {
    uint64_t digits;
    int64_t exponent;
} decimal;

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static const char *after_sign(const char *text) {
    return text + (*text == '-' || *text == '+');
}

static const char *take_digits(const char *at, bool is_fraction, decimal *number) {
    for (; is_digit(*at); at++) {
        bool fits = number->digits <= MAX_DIGITS;
        if (fits) number->digits = number->digits * 10 + (uint64_t)(*at - '0');
        number->exponent += !fits - is_fraction;
    }
    return at;
}

static const char *take_exponent(const char *text, decimal *number) {
    const char *at = after_sign(text);
    if (!is_digit(*at)) return NULL;
    int64_t exponent = 0;
    for (; is_digit(*at); at++) {
        if (exponent < MAX_EXPONENT) exponent = exponent * 10 + (*at - '0');
    }
    number->exponent += *text == '-' ? -exponent : exponent;
    return at;
}

static double value_of(decimal number) {
    size_t power = (size_t)llabs(number.exponent);
    if (number.digits <= MAX_EXACT_DIGITS && power < TAC_COUNT_OF(EXACT_POWERS)) {
        /* Both are exact, so the result is rounded once. */
        double digits = (double)number.digits;
        return number.exponent < 0 ? digits / EXACT_POWERS[power] : digits * EXACT_POWERS[power];
    }
    char text[sizeof "18446744073709551615e-9223372036854775808"];
    (void)snprintf(text, sizeof text, "%" PRIu64 "e%" PRId64, number.digits, number.exponent);
    return strtod(text, NULL);
}

const char *tac_read_decimal(const char *text, double *number) {
    decimal parts = {0, 0};
    const char *at = after_sign(text);
    if (!is_digit(at[*at == '.'])) return NULL;
    at = take_digits(at, false, &parts);
    if (*at == '.') at = take_digits(at + 1, true, &parts);
    if (*at == 'e' || *at == 'E') at = take_exponent(at + 1, &parts);
    *number = *text == '-' ? 0 - value_of(parts) : value_of(parts); /* never -0 */
    return at;
}
