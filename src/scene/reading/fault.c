/* Puts together the cause and the path of a fault. */
#include "scene/reading/fault.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Bytes of one key that a path shows. Only an unknown key is longer. */
enum { MAX_SHOWN_KEY = 80 };

__attribute__((format(printf, 2, 0))) static void state_cause(tac_fault *fault, const char *format,
                                                              va_list arguments) {
    if (fault->cause[0] == '\0') (void)vsnprintf(fault->cause, sizeof fault->cause, format, arguments);
}

bool tac_refuse(tac_fault *fault, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    state_cause(fault, format, arguments);
    va_end(arguments);
    return false;
}

bool tac_refuse_key(tac_fault *fault, const char *key, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    state_cause(fault, format, arguments);
    va_end(arguments);
    return tac_fault_in_key(fault, key);
}

bool tac_refuse_as_library(tac_fault *fault, tac_status status) {
    if (status == TAC_ERR_MEMORY) return tac_fault_out_of_memory(fault);
    const char *message = tac_last_error();
    size_t path_size = strcspn(message, ": ");
    if (message[path_size] != ':') return tac_refuse(fault, "%s", message);
    (void)snprintf(fault->path, sizeof fault->path, "%.*s", (int)path_size, message);
    return tac_refuse(fault, "%s", message + path_size + strspn(message + path_size, ": "));
}

bool tac_fault_out_of_memory(tac_fault *fault) {
    fault->out_of_memory = true;
    return tac_refuse(fault, "out of memory");
}

static bool prepend_step(tac_fault *fault, const char *step) {
    char path[2 * TAC_PATH_SIZE];
    const char *dot = fault->path[0] == '\0' || fault->path[0] == '[' ? "" : ".";
    (void)snprintf(path, sizeof path, "%.*s%s%s", MAX_SHOWN_KEY, step, dot, fault->path);
    memcpy(fault->path, path, strnlen(path, sizeof fault->path - 1));
    return false;
}

bool tac_fault_in_key(tac_fault *fault, const char *key) {
    return prepend_step(fault, key[0] != '\0' ? key : "\"\"");
}

bool tac_fault_in_item(tac_fault *fault, size_t index) {
    char step[MAX_SHOWN_KEY];
    (void)snprintf(step, sizeof step, "[%zu]", index);
    return prepend_step(fault, step);
}

bool tac_fault_on_line(tac_fault *fault, uint32_t line) {
    if (fault->line == 0) fault->line = line;
    return false;
}

const char *tac_fault_text(const tac_fault *fault, char room[TAC_FAULT_TEXT_SIZE]) {
    char line[sizeof ":4294967295"] = "";
    if (fault->line > 0) (void)snprintf(line, sizeof line, ":%" PRIu32, fault->line);
    (void)snprintf(room, TAC_FAULT_TEXT_SIZE, "%s: %s%s%s", line, fault->path,
                   fault->path[0] != '\0' ? ": " : "", fault->cause);
    return room;
}
