#include "node/log.h"

#include <stdarg.h>
#include <stdio.h>

enum { LINE_SIZE = 1024 };

void tac_log(const tac_logger *logger, tac_log_level level, const char *event, const char *format, ...) {
    if (!logger || !logger->write) return;
    char message[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    logger->write(logger->user, level, event, message);
}
