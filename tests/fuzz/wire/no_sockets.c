#include "fuzz/wire/no_sockets.h"

#include <pthread.h>

#include "support/random.h"
#include "support/test.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter, readability-inconsistent-*): the
 * library's own declarations fix the parameters. */

static tac_server *server;
static random_source secrets;
static struct lws anything;

tac_server *latest_server(void) {
    return server;
}

/* The linker puts these three in the way of the real ones. */
__typeof__(tac_listener_open) __wrap_tac_listener_open;
__typeof__(pthread_create) __real_pthread_create, __wrap_pthread_create;
__typeof__(pthread_join) __real_pthread_join, __wrap_pthread_join;

tac_status __wrap_tac_listener_open(const char *address, uint16_t port, tac_listener *listener) {
    *listener = (tac_listener){.descriptor = -1, .is_loopback = true};
    return TAC_OK;
}

/* libFuzzer has threads of its own. */
int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *user) {
    if (!server || user != server) return __real_pthread_create(thread, attributes, run, user);
    *thread = pthread_self();
    return 0;
}

int __wrap_pthread_join(pthread_t thread, void **result) {
    return pthread_equal(thread, pthread_self()) ? 0 : __real_pthread_join(thread, result);
}

struct lws_context *lws_create_context(const struct lws_context_creation_info *info) {
    server = info->user;
    secrets.state = 1;
    return (void *)&anything;
}

struct lws_vhost *lws_create_vhost(struct lws_context *context,
                                   const struct lws_context_creation_info *info) {
    return (void *)&anything;
}

struct lws *lws_adopt_descriptor_vhost(struct lws_vhost *host, lws_adoption_type type,
                                       lws_sock_file_fd_type descriptor, const char *protocol,
                                       struct lws *parent) {
    return &anything;
}

void lws_context_destroy(struct lws_context *context) {}
void lws_cancel_service(struct lws_context *context) {}
void lws_set_timeout(struct lws *socket, enum pending_timeout reason, int seconds) {}
void lws_close_reason(struct lws *socket, enum lws_close_status status, unsigned char *text, size_t size) {}

const char *lws_get_peer_simple(struct lws *socket, char *name, size_t size) {
    return name;
}

size_t lws_get_random(struct lws_context *context, void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) ((unsigned char *)bytes)[i] = (unsigned char)random_bits(&secrets);
    return size;
}

int lws_frame_is_binary(struct lws *socket) {
    return socket->is_binary;
}

int lws_is_final_fragment(struct lws *socket) {
    return socket->is_final;
}

int lws_callback_on_writable(struct lws *socket) {
    socket->wants_to_write = true;
    return 1;
}

int lws_write(struct lws *socket, unsigned char *bytes, size_t size, enum lws_write_protocol kind) {
    tac_codec frame = codec_reader(NULL, (tac_span){bytes, size});
    assert_int_equal(tac_read_number(&frame, 4), ++socket->frames);
    while (frame.input.size > 0) {
        unsigned type = (unsigned)tac_read_number(&frame, 1);
        tac_codec fields = codec_reader(NULL, tac_read_counted(&frame));
        EXPECT_OK(frame.status);
        replica_apply(&socket->world, type, &fields);
        EXPECT_OK(fields.status);
    }
    return (int)size;
}

/* NOLINTEND(misc-unused-parameters, readability-non-const-parameter, readability-inconsistent-*) */
