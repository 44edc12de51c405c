/* A real redis-server on loopback, which starts at its first use and ends with the test program. */
#pragma once

#include <hiredis/hiredis.h>

#include "cli/support/command.h"
#include "cluster/store/redis.h"
#include "support/memory.h"

/* Empties the server and puts its settings back. Returns its URL. */
const char *fresh_redis(void);

/* The same, after credentials such as "user:password@". It empties nothing. */
const char *redis_url(const char *credentials);

/* Takes hiredis's formats, and fails the test on an error. The reply lasts until the next command. */
const redisReply *redis_command(const char *format, ...);
const redisReply *redis_command_of_words(int count, const char **words, const size_t *sizes);

void signal_redis(int signal_number);

/* A loopback port that this program owns and on which nothing listens. */
uint32_t closed_port(void);

void expect_result(tac_redis_result got, tac_redis_result wanted, const char *words, const char *file,
                   int line);
#define EXPECT_DONE(call) expect_result((call), TAC_REDIS_OK, NULL, __FILE__, __LINE__)
#define EXPECT_RESULT(call, result, words) expect_result((call), (result), (words), __FILE__, __LINE__)
