#include "node/client/websocket.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 20, READ_SIZE = 4096, REQUEST_SIZE = 2048, PING = 9, PONG = 10, MASKED = 0x80 };

int connect_to_port(uint16_t port) {
    int descriptor = socket(AF_INET, SOCK_STREAM, 0);
    if (descriptor < 0) return -1;
    struct timeval patience = {PATIENCE_SECONDS, 0};
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(descriptor, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    if (connect(descriptor, (struct sockaddr *)&address, sizeof address) == 0) return descriptor;
    close(descriptor);
    return -1;
}

static bool send_all(int descriptor, const void *bytes, size_t size) {
    return send(descriptor, bytes, size, MSG_NOSIGNAL) == (ssize_t)size;
}

/* Appends what one read gives, and a zero after it. Returns how much that was, or -1. */
static ssize_t receive(int descriptor, tac_buffer *buffer, int flags) {
    if (!TAC_RESERVE(TAC_HEAP, *buffer, (size_t)buffer->count + READ_SIZE)) abort();
    ssize_t size =
        recv(descriptor, buffer->items + buffer->count, buffer->capacity - buffer->count - 1, flags);
    if (size > 0) buffer->count += (uint32_t)size;
    buffer->items[buffer->count] = 0;
    return size;
}

static int status_of(const tac_buffer *answer) {
    size_t start = strlen("HTTP/1.1 ");
    return answer->count > start ? (int)strtol((const char *)answer->items + start, NULL, 10) : 0;
}

bool websocket_knock(websocket *socket, uint16_t port, const char *headers) {
    websocket_close(socket);
    *socket = (websocket){.descriptor = connect_to_port(port)};
    if (socket->descriptor < 0) return false;
    socket->is_open = true;
    char host[32] = "", request[REQUEST_SIZE];
    if (!headers || strncmp(headers, "Host:", strlen("Host:")) != 0)
        snprintf(host, sizeof host, "Host: 127.0.0.1:%d\r\n", port);
    snprintf(request, sizeof request,
             "GET /ws HTTP/1.1\r\n%s%sUpgrade: websocket\r\nConnection: Upgrade\r\n"
             "Sec-WebSocket-Key: dGFjdHVzIHRlc3QgY2xpZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n",
             host, headers ? headers : "");
    return send_all(socket->descriptor, request, strlen(request));
}

int websocket_enter(websocket *socket) {
    const char *end = NULL;
    while (socket->is_open && !end && receive(socket->descriptor, &socket->received, 0) > 0)
        end = strstr((const char *)socket->received.items, "\r\n\r\n");
    int status = end ? status_of(&socket->received) : 0;
    if (status == 101) {
        socket->taken = (uint32_t)(end + strlen("\r\n\r\n") - (const char *)socket->received.items);
    } else {
        websocket_close(socket);
    }
    return status;
}

int websocket_open(websocket *socket, uint16_t port, const char *headers) {
    websocket_knock(socket, port, headers);
    return websocket_enter(socket);
}

void websocket_close(websocket *socket) {
    if (socket->is_open) close(socket->descriptor);
    socket->is_open = false;
    socket->taken = 0;
    TAC_RELEASE(TAC_HEAP, socket->received);
}

/* The mask is all zeros, which leaves the payload as it is. */
bool websocket_send(websocket *socket, unsigned head, tac_span payload) {
    assert(payload.size <= UINT16_MAX);
    unsigned char start[8] = {(unsigned char)head, (unsigned char)(MASKED | payload.size)};
    size_t start_size = 6;
    if (payload.size >= 126) {
        start[1] = MASKED | 126;
        start[2] = (unsigned char)(payload.size >> 8);
        start[3] = (unsigned char)payload.size;
        start_size = 8;
    }
    struct iovec parts[] = {{start, start_size}, {(void *)payload.bytes, payload.size}};
    struct msghdr message = {.msg_iov = parts, .msg_iovlen = 2};
    return socket->is_open &&
           sendmsg(socket->descriptor, &message, MSG_NOSIGNAL) == (ssize_t)(start_size + payload.size);
}

bool websocket_read(websocket *socket, int milliseconds) {
    if (!socket->is_open) return false;
    tac_buffer *received = &socket->received;
    received->count -= socket->taken;
    memmove(received->items, received->items + socket->taken, received->count);
    socket->taken = 0;
    if (milliseconds > 0) poll(&(struct pollfd){socket->descriptor, POLLIN, 0}, 1, milliseconds);
    ssize_t size = receive(socket->descriptor, received, MSG_DONTWAIT);
    if (size > 0) socket->bytes_received += (uint64_t)size;
    return size > 0 || (size < 0 && (errno == EAGAIN || errno == EINTR));
}

static bool next_frame(websocket *socket, unsigned *opcode, tac_span *payload) {
    size_t left = socket->received.count - socket->taken;
    if (left < 2) return false;
    const unsigned char *bytes = socket->received.items + socket->taken;
    size_t size = bytes[1], start = 2;
    if (size >= 126) {
        start += size == 126 ? 2 : 8;
        if (left < start) return false;
        size = 0;
        for (size_t i = 2; i < start; i++) size = size << 8 | bytes[i];
    }
    if (left - start < size) return false;
    *opcode = bytes[0] & 0xFU;
    *payload = (tac_span){bytes + start, size};
    socket->taken += (uint32_t)(start + size);
    return true;
}

bool websocket_next(websocket *socket, tac_span *message) {
    for (unsigned opcode; next_frame(socket, &opcode, message);) {
        if (opcode == WEBSOCKET_BINARY) return true;
        if (opcode == PING) websocket_send(socket, WEBSOCKET_FINAL | PONG, *message);
        if (opcode != WEBSOCKET_CLOSE) continue;
        if (message->size >= 2) socket->close_code = (unsigned)message->bytes[0] << 8 | message->bytes[1];
        websocket_send(socket, WEBSOCKET_FINAL | WEBSOCKET_CLOSE, *message);
    }
    return false;
}

int http_exchange(uint16_t port, const char *request, tac_buffer *answer) {
    answer->count = 0;
    int descriptor = connect_to_port(port);
    if (descriptor < 0) return 0;
    send_all(descriptor, request, strlen(request));
    while (receive(descriptor, answer, 0) > 0) {
    }
    close(descriptor);
    return status_of(answer);
}
