#include "node/support/server.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "node/client/websocket.h"
#include "support/pace.h"

enum { MAX_WORDS = 32, MAX_RUNNING = 32, NAP = 5000000, MAX_NAPS = 6000 };

static pid_t running[MAX_RUNNING];

__attribute__((destructor)) static void end_leftovers(void) {
    for (size_t i = 0; i < MAX_RUNNING; i++) {
        if (running[i] && kill(running[i], SIGKILL) == 0) waitpid(running[i], NULL, 0);
    }
}

static pid_t *place_of(pid_t pid) {
    for (size_t i = 0; i < MAX_RUNNING; i++) {
        if (running[i] == pid) return &running[i];
    }
    FAIL("too many servers are running, or this one has been ended already");
}

void wait_a_little(unsigned *rounds, const char *condition, const char *file, int line) {
    if (++*rounds > MAX_NAPS) test_fail(file, line, "waited in vain for %s", condition);
    tac_sleep(NAP);
}

char *read_whole_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    EXPECT(file && fseek(file, 0, SEEK_END) == 0);
    size_t most = (size_t)ftell(file);
    rewind(file);
    char *text = lasting_memory(most + 1);
    size_t got = fread(text, 1, most, file);
    fclose(file);
    if (size) *size = got;
    return text;
}

const char *log_of(server node) {
    return read_whole_file(node.log_path, NULL);
}

_Noreturn static void become_server(const char *const *words, int out, const char *log_path) {
    const char *all[MAX_WORDS + 1] = {TACTUS_COMMAND, "serve", "--port", "0"};
    for (size_t i = 4; i < MAX_WORDS && *words; i++) all[i] = *words++;
    dup2(out, STDOUT_FILENO);
    dup2(open(log_path, O_WRONLY | O_APPEND), STDERR_FILENO);
    execv(all[0], (char *const *)all);
    _exit(127);
}

server launch_server(const char *const *words, const char *log_path) {
    static unsigned started;
    server node = {.log_path = log_path ? log_path : save_file(json("server-%u.log", started++), "", 0)};
    pid_t *place = place_of(0);
    int ends[2];
    EXPECT(pipe(ends) == 0);
    node.pid = fork();
    EXPECT(node.pid >= 0);
    if (node.pid == 0) become_server(words, ends[1], node.log_path);
    *place = node.pid;
    close(ends[1]);
    ssize_t size = read(ends[0], node.output, sizeof node.output - 1);
    close(ends[0]);
    if (size <= 0) FAIL("the server did not start:\n%s", log_path ? "" : log_of(node));
    const char *colon = strrchr(node.output, ':');
    node.port = colon ? (uint16_t)strtoul(colon + 1, NULL, 10) : 0;
    return node;
}

server start_server(const char *const *words) {
    server node = launch_server(words, NULL);
    EXPECT(strncmp(node.output, "http://", strlen("http://")) == 0);
    return node;
}

int end_server(server node, int signal_number) {
    int status = 0;
    pid_t *place = place_of(node.pid);
    EXPECT(kill(node.pid, signal_number) == 0);
    WAIT_UNTIL(waitpid(node.pid, &status, WNOHANG) == node.pid);
    *place = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

const char *fetch_page(uint16_t port, const char *path) {
    tac_buffer answer = {0};
    EXPECT(http_exchange(port, json("GET %s HTTP/1.1\r\nHost: 127.0.0.1:%d\r\n\r\n", path, port), &answer) !=
           0);
    char *page = memcpy(lasting_memory(answer.count + 1), answer.items, answer.count);
    TAC_RELEASE(TAC_HEAP, answer);
    return page;
}

double read_metric(uint16_t port, const char *name) {
    const char *page = fetch_page(port, "/metrics"), *start = json("\n%s ", name),
               *line = strstr(page, start);
    if (!line) FAIL("expected %s in:\n%s", name, page);
    return strtod(line + strlen(start), NULL);
}
