#include "node/gateway/access.h"

#include <ctype.h>
#include <strings.h>

#include "node/gateway/listener.h"
#include "support/error.h"

enum { MAX_NODE_ORIGINS = 1024 };

static const char LOOPBACK[] = "localhost";

static bool names_loopback(const char *host) {
    bool is_loopback = false;
    return strcmp(host, "[::1]") == 0 || (tac_check_address(host, &is_loopback) && is_loopback);
}

static bool is_loopback(const tac_origin *origin) {
    return strcmp(origin->host, LOOPBACK) == 0;
}

/* Reads "host" or "host:port". Returns what follows, or NULL. */
static const char *read_authority(const char *text, tac_origin *origin) {
    size_t size = *text == '[' ? strcspn(text, "]") + 1 : strcspn(text, ":/,@?#* ");
    if (size == 0 || size >= sizeof origin->host || text[size - 1] == '\0') return NULL;
    for (size_t i = 0; i < size; i++) origin->host[i] = (char)tolower((unsigned char)text[i]);
    origin->host[size] = '\0';
    if (names_loopback(origin->host)) memcpy(origin->host, LOOPBACK, sizeof LOOPBACK);
    text += size;
    origin->port = origin->is_secure ? 443 : 80;
    if (*text != ':') return text;
    origin->port = 0;
    for (text++; isdigit((unsigned char)*text) && origin->port <= UINT16_MAX; text++)
        origin->port = 10 * origin->port + (uint32_t)(*text - '0');
    return origin->port > 0 && origin->port <= UINT16_MAX ? text : NULL;
}

/* The same after a scheme, which is `plain` or that with an "s". */
static const char *read_origin(const char *text, const char *plain, tac_origin *origin) {
    if (strncasecmp(text, plain, strlen(plain)) != 0) return NULL;
    text += strlen(plain);
    origin->is_secure = tolower((unsigned char)*text) == 's';
    text += origin->is_secure;
    return strncmp(text, "://", 3) == 0 ? read_authority(text + 3, origin) : NULL;
}

static bool is_whole(const char *rest) {
    return rest && *rest == '\0';
}

static bool same_authority(const tac_origin *a, const tac_origin *b) {
    return a->port == b->port && strcmp(a->host, b->host) == 0;
}

static bool is_listed(const tac_access *access, const tac_origin *origin) {
    for (uint32_t i = 0; i < access->origins.count; i++) {
        const tac_origin *listed = &access->origins.items[i];
        if (listed->is_secure == origin->is_secure && same_authority(listed, origin)) return true;
    }
    return false;
}

static tac_status read_list(tac_access *access, const char *list) {
    for (list += strspn(list, ", "); *list; list += strspn(list, ", ")) {
        int size = (int)strcspn(list, ", ");
        tac_origin origin;
        const char *rest = read_origin(list, "http", &origin);
        if (size == 1 && *list == '*') {
            access->allows_any_origin = access->is_published = true;
        } else if (!rest || rest + (*rest == '/') != list + size) {
            return tac_fail(TAC_ERR_ARGUMENT,
                            "origins: each must be like https://play.example.com:8443, not \"%.*s\"", size,
                            list);
        } else {
            if (!TAC_APPEND(TAC_HEAP, access->origins, origin)) return TAC_ERR_MEMORY;
            access->is_published |= !is_loopback(&origin);
        }
        list += size;
    }
    access->listed_count = access->origins.count;
    return TAC_OK;
}

tac_status tac_access_init(tac_access *access, const char *origins, const char *token) {
    *access = (tac_access){.token_size = token ? strlen(token) : 0};
    if (!tac_check_range((double)access->token_size, 0, TAC_MAX_TOKEN_SIZE, "operator_token's size"))
        return TAC_ERR_ARGUMENT;
    if (token) memcpy(access->token, token, access->token_size);
    return origins ? read_list(access, origins) : TAC_OK;
}

void tac_access_release(tac_access *access) {
    TAC_RELEASE(TAC_HEAP, access->origins);
}

void tac_access_add_node(tac_access *access, const char *url) {
    tac_origin origin;
    if (!read_origin(url, "ws", &origin) || is_listed(access, &origin)) return;
    access->is_published |= !is_loopback(&origin);
    if (access->origins.count - access->listed_count == MAX_NODE_ORIGINS) {
        tac_origin *oldest = &access->origins.items[access->listed_count];
        memmove(oldest, oldest + 1, (MAX_NODE_ORIGINS - 1) * sizeof *oldest);
        access->origins.count--;
    }
    (void)TAC_APPEND(TAC_HEAP, access->origins, origin);
}

bool tac_access_knows_host(const tac_access *access, const tac_visit *visit) {
    /* Only a browser can be led here by another's name, and a browser always sends the header. */
    if (!access->is_on_loopback || access->allows_any_origin || !*visit->host) return true;
    tac_origin host = {0};
    if (!is_whole(read_authority(visit->host, &host))) return false;
    for (uint32_t i = 0; i < access->origins.count; i++) {
        if (strcmp(access->origins.items[i].host, host.host) == 0) return true;
    }
    return is_loopback(&host);
}

bool tac_access_allows_origin(const tac_access *access, const tac_visit *visit) {
    if (!*visit->origin || access->allows_any_origin) return true;
    tac_origin origin;
    if (!is_whole(read_origin(visit->origin, "http", &origin))) return false;
    if (is_listed(access, &origin)) return true;
    if (access->is_on_loopback && !is_loopback(&origin)) return false;
    tac_origin host = {.is_secure = origin.is_secure};
    return is_whole(read_authority(visit->host, &host)) && same_authority(&host, &origin);
}

bool tac_access_trusts(const tac_access *access, const tac_visit *visit) {
    return access->token_size == 0 && access->is_on_loopback && !access->is_published && !visit->is_forwarded;
}

bool tac_access_is_token(const tac_access *access, tac_span given) {
    volatile size_t difference = given.size ^ access->token_size;
    for (size_t i = 0; i < given.size && i < sizeof access->token; i++)
        difference |= (size_t)(given.bytes[i] ^ access->token[i]);
    return access->token_size > 0 && difference == 0;
}
