/* Who may connect, and who is an operator: decisions on headers and tokens, with no socket in sight.
 *
 * Any web page can make a browser open a WebSocket to this machine, and can point its own name at 127.0.0.1.
 * So a page must be the node's own or a listed one, and a node on loopback answers only to names that it
 * knows. */
#pragma once

#include <tactus/limits.h>

#include "support/bytes.h"

/* A scheme, host and port, in lower case. Every name for loopback is "localhost". */
typedef struct tac_origin {
    char host[256];
    uint32_t port;
    bool is_secure;
} tac_origin;

typedef struct tac_access {
    bool is_on_loopback; /* for the caller to set */
    bool allows_any_origin;
    bool is_published; /* a listed origin is not on this machine, so a proxy must be in front */
    TAC_ARRAY(tac_origin) origins;
    uint32_t listed_count; /* the rest are the cluster's nodes */
    size_t token_size;
    unsigned char token[TAC_MAX_TOKEN_SIZE];
} tac_access;

/* Empty where the request has no such header. */
typedef struct tac_visit {
    const char *host, *origin;
    bool is_forwarded; /* a header says that it came through a proxy */
} tac_visit;

/* `origins` and `token` are those of tac_gateway_def, and may be NULL. Release it even after an error. */
tac_status tac_access_init(tac_access *access, const char *origins, const char *token);
void tac_access_release(tac_access *access);

/* Allows the pages of the node at this URL from now on, since they outlive it. */
void tac_access_add_node(tac_access *access, const char *url);

bool tac_access_knows_host(const tac_access *access, const tac_visit *visit);
bool tac_access_allows_origin(const tac_access *access, const tac_visit *visit);

/* Whether the visitor is an operator without showing a token. */
bool tac_access_trusts(const tac_access *access, const tac_visit *visit);

/* Its time does not depend on the right token. */
bool tac_access_is_token(const tac_access *access, tac_span given);
