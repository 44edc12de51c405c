/* Reading a decimal number, the same in every locale. */
#pragma once

/* Reads a number such as -1.5e3, +2, .5 or 5. from the start of a text. Returns its end, or NULL if there is
 * none. Too large a number is read as infinite. */
const char *tac_read_decimal(const char *text, double *number);
