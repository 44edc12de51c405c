/* Reading a Redis URL. Errors say what is wrong and never quote it: any part may be a mistyped password. */
#include "cluster/store/address.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/error.h"

#define SCHEME "redis://"

enum { DEFAULT_PORT = 6379, MAX_PORT = 65535, MAX_DATABASE = 1000000 };

static tac_status refuse(const char *why) {
    return tac_fail(TAC_ERR_ARGUMENT, "--cluster: %s; see --help for the form", why);
}

static tac_status read_credential(const char *from, const char *end, char text[TAC_CREDENTIAL_SIZE]) {
    size_t length = 0;
    while (from < end) {
        char c = *from++;
        if (c == '%') {
            if (end - from < 2 || !isxdigit((unsigned char)from[0]) || !isxdigit((unsigned char)from[1]))
                return refuse("a % in the user or the password must be written %25");
            c = (char)strtol((char[]){from[0], from[1], '\0'}, NULL, 16);
            from += 2;
        }
        if (c == '\0') return refuse("the user and the password cannot hold %00");
        if (length == TAC_CREDENTIAL_SIZE - 1)
            return refuse("the user or the password is over 512 bytes long");
        text[length++] = c;
    }
    text[length] = '\0';
    return TAC_OK;
}

/* As for redis-cli, a lone word before the @ is a password. */
static tac_status read_credentials(const char *from, const char *end, tac_redis_address *address) {
    const char *colon = memchr(from, ':', (size_t)(end - from));
    if (colon) TAC_TRY(read_credential(from, colon, address->user));
    return read_credential(colon ? colon + 1 : from, end, address->password);
}

static bool read_number(const char **text, uint32_t limit, uint32_t *number) {
    if (!isdigit((unsigned char)**text)) return false;
    for (*number = 0; isdigit((unsigned char)**text); ++*text) {
        *number = *number * 10 + (uint32_t)(**text - '0');
        if (*number > limit) return false;
    }
    return true;
}

static tac_status read_host(const char **text, char host[TAC_HOST_SIZE]) {
    bool bracketed = **text == '[';
    const char *first = *text + bracketed, *end = first;
    while (isalnum((unsigned char)*end) || (*end && strchr(bracketed ? ":." : "-._", *end))) end++;
    if (end == first || end - first >= TAC_HOST_SIZE || (bracketed && *end != ']'))
        return refuse("the host is missing or malformed");
    memcpy(host, first, (size_t)(end - first));
    *text = end + bracketed;
    return TAC_OK;
}

static tac_status read_server(const char *text, tac_redis_address *address) {
    TAC_TRY(read_host(&text, address->host));
    if (*text == ':') {
        text++;
        if (!read_number(&text, MAX_PORT, &address->port) || address->port == 0)
            return refuse("the port must be a number from 1 to 65535");
    }
    if (*text == '/' && *++text && !read_number(&text, MAX_DATABASE, &address->database))
        return refuse("the database must be a number");
    if (*text) return refuse("it has more than a host, a port and a database");

    bool is_ipv6 = strchr(address->host, ':') != NULL;
    snprintf(address->label, sizeof address->label, is_ipv6 ? "[%s]:%u/%u" : "%s:%u/%u", address->host,
             address->port, address->database);
    return TAC_OK;
}

static tac_status read_world(const char *name, char world[TAC_WORLD_NAME_SIZE]) {
    size_t length = strlen(name);
    if (length == 0 || length >= TAC_WORLD_NAME_SIZE)
        return tac_fail(TAC_ERR_ARGUMENT, "--world: must be from 1 to %d bytes long",
                        TAC_WORLD_NAME_SIZE - 1);
    for (size_t i = 0; i < length; i++) {
        if (iscntrl((unsigned char)name[i]))
            return tac_fail(TAC_ERR_ARGUMENT, "--world: must have no control characters");
    }
    memcpy(world, name, length + 1);
    return TAC_OK;
}

tac_status tac_redis_address_parse(const char *url, const char *password, const char *world,
                                   tac_redis_address *address) {
    *address = (tac_redis_address){.port = DEFAULT_PORT};
    if (strncmp(url, "rediss://", strlen("rediss://")) == 0)
        return refuse("TLS is not supported, so use a private network or a tunnel");
    if (strncmp(url, SCHEME, strlen(SCHEME)) != 0) return refuse("it is not a Redis URL");

    const char *rest = url + strlen(SCHEME), *at = strrchr(rest, '@');
    if (at) TAC_TRY(read_credentials(rest, at, address));
    TAC_TRY(read_server(at ? at + 1 : rest, address));
    if (password && !address->password[0]) {
        if (strlen(password) >= sizeof address->password)
            return tac_fail(TAC_ERR_ARGUMENT, TAC_PASSWORD_VARIABLE ": is over 512 bytes long");
        memcpy(address->password, password, strlen(password) + 1);
    }
    return read_world(world, address->world);
}
