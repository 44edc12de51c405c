/* Writing users' text so that it stays text: it cannot end a JSON string or a line, or steer a terminal. */
#pragma once

#include <stdio.h>

/* Shows control characters, and bytes that are not UTF-8, as escapes. Returns about how many columns it took.
 */
size_t write_for_terminal(FILE *stream, const char *text);

/* With its quotes. */
void write_json_string(FILE *stream, const char *text);
