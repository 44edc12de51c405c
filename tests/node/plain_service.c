/* `tactus serve` among other programs: signals, the reader of its log, and the addresses that it listens on.
 */
#include <fcntl.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "node/client/await.h"
#include "node/support/server.h"

#define TALLY "--game", MODULE("tally")

TEST(a_signal_ends_a_node_that_is_still_starting) {
    server node = launch_server(WORDS(TALLY, "--options", "stuck"), NULL);
    assert_string_equal(node.output, "stuck");
    assert_int_equal(end_server(node, SIGTERM), 0);
    EXPECT_TEXT(log_of(node), "stopping on SIGTERM");
}

/* Two of one kind could merge before the node sees them. */
TEST(a_signal_that_arrives_twice_does_not_cut_the_last_checkpoint_short) {
    server node = SERVE(TALLY, "--options", "rooted", "--state", path_beside_scene("twice.state"));
    WAIT_UNTIL(read_metric(node.port, "tactus_tick") >= 2);
    EXPECT(kill(node.pid, SIGINT) == 0);
    assert_int_equal(end_server(node, SIGTERM), 0);
    EXPECT_TEXT(log_of(node), " stopped\n");
}

/* Leaves its status for end_server. */
static bool has_ended(server node) {
    siginfo_t ending = {0};
    return waitid(P_PID, (id_t)node.pid, &ending, WEXITED | WNOHANG | WNOWAIT) == 0 && ending.si_pid != 0;
}

TEST(a_later_signal_ends_a_node_whose_tick_hangs) {
    server node = SERVE(TALLY, "--options", "hanging");
    WAIT_UNTIL(strstr(log_of(node), "hanging\n"));
    WAIT_UNTIL(kill(node.pid, SIGTERM) == 0 && has_ended(node));
    assert_int_equal(end_server(node, 0), 1);
}

/* Each pause and each resume is a line of over 50 bytes. Returns how many there were. */
static size_t overfill_the_log(server node) {
    enum { OPERATORS = 60, LINES_EACH = 500 };
    for (size_t i = 0; i < OPERATORS; i++) {
        node_client admin = {0};
        EXPECT(client_connect(&admin, node.port));
        for (size_t line = 0; line < LINES_EACH; line++)
            client_operate(&admin, line % 2 ? TAC_OPERATE_RESUME : TAC_OPERATE_PAUSE);
        /* The view is empty only once the node has taken all before this. */
        client_view(&admin, TAC_VIEW_POINT, (tac_position){1e4, 0, 0});
        AWAIT(&admin, admin.world.sync_count > 0 && admin.world.entities.count == 0);
        client_release(&admin);
    }
    return (size_t)OPERATORS * LINES_EACH;
}

static server serve_with_unread_log(const char *name, int *reader) {
    const char *path = path_beside_scene(name);
    EXPECT(mkfifo(path, S_IRUSR | S_IWUSR) == 0);
    *reader = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    return launch_server(WORDS(TALLY), path);
}

TEST(a_log_that_nobody_reads_holds_up_neither_the_tick_nor_the_end) {
    int reader;
    server node = serve_with_unread_log("unread.log", &reader);
    overfill_the_log(node);
    assert_int_equal(end_server(node, SIGTERM), 0);
    close(reader);
}

/* Appends all that has come. Returns whether the text now has these words. */
static bool read_until(int reader, char *text, size_t capacity, const char *words) {
    size_t size = strlen(text);
    for (ssize_t count; (count = read(reader, text + size, capacity - size - 1)) > 0;) size += (size_t)count;
    return strstr(text, words) != NULL;
}

TEST(a_reader_that_comes_back_gets_what_waited_and_the_number_of_the_rest) {
    enum { CAPACITY = 4 << 20 };
    int reader;
    server node = serve_with_unread_log("late.log", &reader);
    size_t expected = overfill_the_log(node), kept = 0;
    char *log = lasting_memory(CAPACITY);
    WAIT_UNTIL(read_until(reader, log, CAPACITY, "serving") && strlen(log) > 1 << 20);
    EXPECT(kill(node.pid, SIGTERM) == 0);
    WAIT_UNTIL(read_until(reader, log, CAPACITY, " stopped\n"));
    assert_int_equal(end_server(node, 0), 0);
    for (const char *at = log; *at; at++) kept += *at == ' ' && strncmp(at, " at tick", 8) == 0;
    EXPECT_TEXT(log, json("warning %zu lines were lost", expected - kept));
    close(reader);
}

/* The start of the answer to an upgrade at [::1], from a page of this origin. */
static const char *knock_over_ipv6(server node, const char *origin) {
    struct sockaddr_in6 address = {
        .sin6_family = AF_INET6, .sin6_port = htons(node.port), .sin6_addr = in6addr_loopback};
    int descriptor = socket(AF_INET6, SOCK_STREAM, 0);
    EXPECT(connect(descriptor, (struct sockaddr *)&address, sizeof address) == 0);
    const char *request = json("GET /ws HTTP/1.1\r\nHost: [::1]:%d\r\nOrigin: %s\r\nUpgrade: websocket\r\n"
                               "Connection: Upgrade\r\nSec-WebSocket-Key: dGFjdHVzIHRlc3QgY2xpZQ==\r\n"
                               "Sec-WebSocket-Version: 13\r\n\r\n",
                               node.port, origin);
    char *answer = lasting_memory(sizeof "HTTP/1.1 101");
    EXPECT(write(descriptor, request, strlen(request)) > 0 &&
           read(descriptor, answer, strlen("HTTP/1.1 101")) > 0);
    close(descriptor);
    return answer;
}

static bool has_ipv6(void) {
    struct sockaddr_in6 address = {.sin6_family = AF_INET6, .sin6_addr = in6addr_loopback};
    int descriptor = socket(AF_INET6, SOCK_STREAM, 0);
    bool binds = descriptor >= 0 && bind(descriptor, (struct sockaddr *)&address, sizeof address) == 0;
    if (descriptor >= 0) close(descriptor);
    return binds;
}

TEST(the_loopback_of_ipv6_needs_no_token_and_serves_its_own_page_alone) {
    if (!has_ipv6()) skip();
    server node = SERVE(TALLY, "--bind", "::1");
    EXPECT_TEXT(node.output, json("http://[::1]:%d/\n", node.port));
    EXPECT_TEXT(knock_over_ipv6(node, json("http://[::1]:%d", node.port)), " 101");
    EXPECT_TEXT(knock_over_ipv6(node, "http://game.example"), " 403");
    assert_int_equal(end_server(node, SIGTERM), 0);
}

/* The node does not take this spelling of 127.0.0.1 for loopback, yet no other machine can reach it. */
TEST(off_loopback_any_name_is_served_and_only_the_token_gives_rights) {
    if (!has_ipv6()) skip();
    EXPECT_REFUSAL(TACTUS("serve", TALLY, "--port", "0", "--bind", "::ffff:127.0.0.1"), "OPERATOR_TOKEN");
    server node = SERVE(TALLY, "--bind", "::ffff:127.0.0.1", "--operator-token", "hunter2");
    const char *own_page = "Host: game.example\r\nOrigin: http://game.example\r\n";
    node_client guest = {.headers = own_page}, admin = {.headers = own_page, .operator_token = "hunter2"};
    EXPECT(client_connect(&guest, node.port) && client_connect(&admin, node.port));
    AWAIT(&guest, guest.is_welcomed);
    client_view(&guest, TAC_VIEW_WHOLE_WORLD, (tac_position){0, 0, 0});
    AWAIT_GOODBYE(&guest, TAC_GOODBYE_FORBIDDEN);
    client_operate(&admin, TAC_OPERATE_PAUSE);
    AWAIT(&admin, admin.paused);
    websocket stranger = {0};
    assert_int_equal(
        websocket_open(&stranger, node.port, "Host: game.example\r\nOrigin: http://other.example\r\n"), 403);
    websocket_close(&stranger);
    client_release(&guest);
    client_release(&admin);
    assert_int_equal(end_server(node, SIGTERM), 0);
}
