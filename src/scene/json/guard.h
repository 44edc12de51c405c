/* Jansson's reader and writer, made safe against a lack of memory. Left alone, Jansson drops a byte that it
 * has no room for and goes on: to a wrong value, a false syntax error or an abort. */
#pragma once

#include <jansson.h>

/* As json_loadb. An error with no text means that memory ran out. */
json_t *tac_json_load(const char *text, size_t size, size_t flags, json_error_t *error);

/* As json_dumps: text that the caller frees, or NULL without memory. */
char *tac_json_dump(const json_t *value, size_t flags);
