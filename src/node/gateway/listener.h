/* The listening socket. The gateway accepts for itself: libwebsockets would not say why a port failed, and
 * spins when there is no descriptor to accept into. */
#pragma once

#include <tactus/base.h>

typedef struct tac_listener {
    int descriptor;
    uint16_t port;
    bool is_loopback;
} tac_listener;

/* Whether the text is an IP address. If not, it sets the last error. */
bool tac_check_address(const char *text, bool *is_loopback);

tac_status tac_listener_open(const char *address, uint16_t port, tac_listener *listener);

/* A connection that is ready for libwebsockets; or -1, with `starved` set if the machine has run out of
 * something. */
int tac_listener_accept(const tac_listener *listener, bool *starved);

/* Raises the process's limit on descriptors towards `wanted`, and returns it. */
uint64_t tac_raise_descriptor_limit(uint64_t wanted);
