/* What the parts of the command share: exit statuses, and the way to complain. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum exit_status {
    EXIT_DONE = 0,
    EXIT_FAILED = 1,
    EXIT_BAD_INPUT = 2 /* Bad arguments, or a bad scene. */
} exit_status;

/* Prints a line on standard error, after all that has been printed so far. It may quote any bytes. */
__attribute__((format(printf, 1, 2))) void complain(const char *format, ...);

/* Says why standard output could not be written, going by errno. */
exit_status complain_of_output(void);

/* Complains if any of the output so far has not arrived. */
exit_status flush_output(void);
