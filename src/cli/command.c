/* Writes the command's messages to standard error. */
#include "cli/command.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "cli/escape.h"

enum { MESSAGE_SIZE = 8192 }; /* Holds the longest file name with the longest cause. */

void complain(const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    (void)fflush(stdout);
    (void)fputs("tactus: ", stderr);
    write_for_terminal(stderr, message);
    (void)fputc('\n', stderr);
}

exit_status complain_of_output(void) {
    complain("cannot write the output: %s", strerror(errno));
    return EXIT_FAILED;
}
