#include "node/gateway/listener.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "support/error.h"

enum { LOOPBACK_NETWORK = 127 };

typedef union socket_address {
    struct sockaddr any;
    struct sockaddr_in four;
    struct sockaddr_in6 six;
} socket_address;

static bool set_flag(int descriptor, int level, int name, int value) {
    return setsockopt(descriptor, level, name, &value, sizeof value) == 0;
}

static bool prepare(int descriptor) {
    return fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0 && fcntl(descriptor, F_SETFL, O_NONBLOCK) == 0;
}

/* Returns its size; or 0, with the last error set, if the text is not an address. */
static socklen_t read_address(const char *text, uint16_t port, socket_address *address, bool *is_loopback) {
    memset(address, 0, sizeof *address);
    if (inet_pton(AF_INET, text, &address->four.sin_addr) == 1) {
        address->four.sin_family = AF_INET;
        address->four.sin_port = htons(port);
        *is_loopback = ntohl(address->four.sin_addr.s_addr) >> 24 == LOOPBACK_NETWORK;
        return sizeof address->four;
    }
    if (inet_pton(AF_INET6, text, &address->six.sin6_addr) != 1) {
        tac_fail(TAC_ERR_ARGUMENT, "bind: must be an IP address such as 127.0.0.1 or ::, not \"%s\"", text);
        return 0;
    }
    address->six.sin6_family = AF_INET6;
    address->six.sin6_port = htons(port);
    *is_loopback = memcmp(&address->six.sin6_addr, &in6addr_loopback, sizeof in6addr_loopback) == 0;
    return sizeof address->six;
}

bool tac_check_address(const char *text, bool *is_loopback) {
    socket_address address;
    return read_address(text, 0, &address, is_loopback) > 0;
}

static tac_status explain(int error, const char *address, uint16_t port) {
    if (error == EADDRINUSE)
        return tac_fail(TAC_ERR_SYSTEM, "port %d of %s is in use: stop what has it, or choose another", port,
                        address);
    if (error == EADDRNOTAVAIL)
        return tac_fail(TAC_ERR_SYSTEM, "%s is not an address of this machine", address);
    return tac_fail(TAC_ERR_SYSTEM, "cannot listen on port %d of %s: %s", port, address, strerror(error));
}

tac_status tac_listener_open(const char *address, uint16_t port, tac_listener *listener) {
    socket_address bound;
    socklen_t size = read_address(address, port, &bound, &listener->is_loopback);
    if (size == 0) return TAC_ERR_ARGUMENT;
    bool is_six = bound.any.sa_family == AF_INET6;
    int descriptor = socket(bound.any.sa_family, SOCK_STREAM, 0);
    if (descriptor < 0) return explain(errno, address, port);
    if (!prepare(descriptor) || !set_flag(descriptor, SOL_SOCKET, SO_REUSEADDR, 1) ||
        (is_six && !set_flag(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, 0)) ||
        bind(descriptor, &bound.any, size) != 0 || listen(descriptor, SOMAXCONN) != 0 ||
        getsockname(descriptor, &bound.any, &size) != 0) {
        int error = errno;
        close(descriptor);
        return explain(error, address, port);
    }
    listener->descriptor = descriptor;
    listener->port = ntohs(is_six ? bound.six.sin6_port : bound.four.sin_port);
    return TAC_OK;
}

int tac_listener_accept(const tac_listener *listener, bool *starved) {
    int descriptor = accept(listener->descriptor, NULL, NULL);
    *starved = descriptor < 0 && (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM);
    if (descriptor < 0 || (prepare(descriptor) && set_flag(descriptor, IPPROTO_TCP, TCP_NODELAY, 1)))
        return descriptor;
    close(descriptor);
    return -1;
}

uint64_t tac_raise_descriptor_limit(uint64_t wanted) {
    struct rlimit limit = {0, 0};
    getrlimit(RLIMIT_NOFILE, &limit);
    struct rlimit raised = {wanted < limit.rlim_max ? wanted : limit.rlim_max, limit.rlim_max};
    return raised.rlim_cur > limit.rlim_cur && setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur
                                                                                      : limit.rlim_cur;
}
