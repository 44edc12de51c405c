/* Where a world is kept: a Redis server, and a name within it. */
#pragma once

#include <tactus/base.h>

enum {
    TAC_MAX_REGIONS = 64,
    TAC_WORLD_NAME_SIZE = 65, /* each of these with its final zero */
    TAC_HOST_SIZE = 256,
    TAC_CREDENTIAL_SIZE = 513
};

#define TAC_PASSWORD_VARIABLE "TACTUS_REDIS_PASSWORD"

typedef struct tac_redis_address {
    char host[TAC_HOST_SIZE];
    uint32_t port, database;
    char user[TAC_CREDENTIAL_SIZE];
    char password[TAC_CREDENTIAL_SIZE];
    char world[TAC_WORLD_NAME_SIZE];
    char label[TAC_HOST_SIZE + 32]; /* host:port/database, which is all that a message may show */
} tac_redis_address;

/* Reads redis://[[user]:password@]host[:port][/database], with %XX escapes in the user and the password.
 * `password` may be NULL, and counts only if the URL has none. No error quotes any part of the URL. */
tac_status tac_redis_address_parse(const char *url, const char *password, const char *world,
                                   tac_redis_address *address);
