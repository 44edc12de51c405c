#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void test_fail(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

void test_expect_near(double got, double wanted, double within, const char *what, const char *file,
                      int line) {
    if (fabs(got - wanted) <= within) return;
    test_fail(file, line, "%s is %.9g, expected %.9g within %g", what, got, wanted, within);
}

void test_expect_status(tac_status got, tac_status wanted, const char *words, const char *file, int line) {
    if (got != wanted) {
        test_fail(file, line, "got \"%s\", expected \"%s\"; the last error is: %s", tac_status_text(got),
                  tac_status_text(wanted), tac_last_error());
    }
    if (words && !strstr(tac_last_error(), words)) {
        test_fail(file, line, "the error is \"%s\", expected \"%s\" in it", tac_last_error(), words);
    }
}
