/* Writes the command's messages to standard error. */
#include "cli/command.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "cli/escape.h"

enum { MESSAGE_SIZE = 8192 }; /* Holds the longest file name with the longest cause. */

/* A Redis URL in the wrong place is quoted like any other word, and may hold a password. */
static void hide_credentials(char *message) {
    char *first = strstr(message, "://"), *at = first ? strrchr(first, '@') : NULL;
    if (at) memmove(first + strlen("://"), at, strlen(at) + 1);
}

void complain(const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    hide_credentials(message);

    (void)fflush(stdout);
    (void)fputs("tactus: ", stderr);
    write_for_terminal(stderr, message);
    (void)fputc('\n', stderr);
}

exit_status complain_of_output(void) {
    complain("cannot write the output: %s", strerror(errno));
    return EXIT_FAILED;
}

exit_status flush_output(void) {
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_DONE : complain_of_output();
}
