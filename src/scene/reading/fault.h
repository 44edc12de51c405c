/* Why a scene could not be loaded, and where. The code that finds a fault states its cause; each caller on
 * the way out puts its own step before the path, so a scene without faults pays nothing for paths.
 *
 * The functions that state or place a fault return false, for `return tac_refuse(...)`. */
#pragma once

#include <tactus/base.h>
#include <tactus/limits.h>

enum { TAC_PATH_SIZE = 256, TAC_CAUSE_SIZE = TAC_MAX_NAME_SIZE + 512 };

/* Starts as all zeros. Path and cause may quote any bytes of the file. */
typedef struct tac_fault {
    bool out_of_memory;         /* Then the scene itself may be good. */
    uint32_t line;              /* From 1; 0 if there is none. */
    char path[TAC_PATH_SIZE];   /* Such as "entities[3].shape.radius"; empty for the file as a whole. */
    char cause[TAC_CAUSE_SIZE]; /* The first one stated stays: later ones follow from it. */
} tac_fault;

__attribute__((format(printf, 2, 3), cold)) bool tac_refuse(tac_fault *fault, const char *format, ...);

/* The same, for the value under `key`. */
__attribute__((format(printf, 3, 4), cold)) bool tac_refuse_key(tac_fault *fault, const char *key,
                                                                const char *format, ...);

/* Takes path and cause from tac_last_error(), after a call that returned `status`. */
bool tac_refuse_as_library(tac_fault *fault, tac_status status);

/* True for TAC_OK; any other status is refused as above. */
static inline bool tac_check_status(tac_fault *fault, tac_status status) {
    return status == TAC_OK || tac_refuse_as_library(fault, status);
}

bool tac_fault_out_of_memory(tac_fault *fault);

bool tac_fault_in_key(tac_fault *fault, const char *key);
bool tac_fault_in_item(tac_fault *fault, size_t index);

/* Gives the fault a line, unless it has one. */
bool tac_fault_on_line(tac_fault *fault, uint32_t line);

enum { TAC_FAULT_TEXT_SIZE = sizeof ":4294967295: : " + TAC_PATH_SIZE + TAC_CAUSE_SIZE };

/* What follows the file's name in a message, as compilers do it: ":LINE: PATH: CAUSE", without the parts that
 * there are not. Returns `room`. */
const char *tac_fault_text(const tac_fault *fault, char room[TAC_FAULT_TEXT_SIZE]);
