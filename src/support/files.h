/* Whole files. An error's message starts with the path, and is TAC_ERR_SYSTEM or TAC_ERR_MEMORY. */
#pragma once

#include "support/bytes.h"

/* Fills an empty buffer, which the caller releases even after an error. */
tac_status tac_file_read(const tac_allocator *allocator, const char *path, tac_buffer *contents);

/* The file has its old contents or the new, even after a crash or a power cut. A path that names a device, a
 * pipe or a folder is refused, since a rename would put a file in its place. */
tac_status tac_file_replace(const char *path, tac_span contents);

/* Whether that could begin now. It leaves nothing behind. */
tac_status tac_file_check_replace(const char *path);
