/* The files that the node serves: the viewer and the JavaScript client. cmake/Viewer.cmake makes the table
 * from web/. */
#pragma once

#include <stddef.h>

typedef struct web_asset {
    const char *path; /* As a request has it, such as "/" or "/viewer.js". */
    const char *content_type;
    const unsigned char *bytes;
    size_t size;
} web_asset;

/* Ends with a NULL path. A build without the viewer has only that end. */
extern const web_asset tac_web_assets[];
