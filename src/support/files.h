/* Whole files. An error's message starts with the path, and is TAC_ERR_SYSTEM. */
#pragma once

#include <stdio.h>

#include "support/bytes.h"

/* 0 for a pipe or a device, whose size shows only at its end. */
uint64_t tac_file_known_size(FILE *file);

/* The file has its old contents or the new, even after a crash or a power cut. A path that names a device, a
 * pipe or a folder is refused, since a rename would put a file in its place. */
tac_status tac_file_replace(const char *path, tac_span contents);

/* Whether that could begin now. It leaves nothing behind. */
tac_status tac_file_check_replace(const char *path);

#ifndef _WIN32
/* Makes a new name last. Not every file system can, and the file is whole anyway, so nothing is reported. */
void tac_file_flush_folder(const char *path);
#endif
