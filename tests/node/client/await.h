/* Waiting for a client in a test. */
#pragma once

#include <tactus/loop.h>

#include "node/client/client.h"
#include "support/pace.h"
#include "support/test.h"

/* Generous, for a busy machine: a test that passes never waits so long. */
static inline uint64_t await_deadline(void) {
    return tac_clock_now() + 30 * TAC_NANOSECONDS;
}

static inline void await_more(node_client *client, uint64_t deadline, const char *what, const char *file,
                              int line) {
    if (!client->socket.is_open) {
        test_fail(file, line, "closed (goodbye %d: %s) before %s", client->goodbye,
                  client->detail.items ? (const char *)client->detail.items : "", what);
    }
    if (tac_clock_now() > deadline) test_fail(file, line, "gave up waiting for %s", what);
    client_pump(client, 20);
    if (*client->fault) test_fail(file, line, "the server broke the protocol: %s", client->fault);
}

/* Pumps the client until the condition holds. Fails if it closes first, or finds the protocol broken. */
#define AWAIT(client, condition)                               \
    for (uint64_t deadline_ = await_deadline(); !(condition);) \
    await_more((client), deadline_, #condition, __FILE__, __LINE__)

/* Until the server has closed it, for this reason. */
#define AWAIT_GOODBYE(client, reason)                \
    do {                                             \
        AWAIT(client, !(client)->socket.is_open);    \
        assert_int_equal((client)->goodbye, reason); \
    } while (0)
