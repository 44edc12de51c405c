#include "cluster/support/redis_server.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t server;
static uint32_t port;
static FILE *server_log;
static redisContext *context;
static redisReply *reply;

__attribute__((destructor)) static void stop_server(void) {
    freeReplyObject(reply);
    if (context) redisFree(context);
    if (server <= 0) return;
    kill(server, SIGKILL);
    waitpid(server, NULL, 0);
    fclose(server_log);
}

static int bind_any_port(uint32_t *bound) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int descriptor = socket(AF_INET, SOCK_STREAM, 0);
    EXPECT(bind(descriptor, (struct sockaddr *)&address, size) == 0);
    EXPECT(getsockname(descriptor, (struct sockaddr *)&address, &size) == 0);
    *bound = ntohs(address.sin_port);
    return descriptor;
}

uint32_t closed_port(void) {
    uint32_t bound = 0;
    bind_any_port(&bound);
    return bound;
}

/* Fails if another program takes the port first. The server writes no files. */
static bool try_to_start(void) {
    close(bind_any_port(&port));
    const char *folder = path_beside_scene("");
    int ends[2];
    EXPECT(pipe(ends) == 0);
    server = fork();
    EXPECT(server >= 0);
    if (server == 0) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        execlp("redis-server", "redis-server", "--bind", "127.0.0.1", "--port", json("%u", port), "--save",
               "", "--dir", folder, NULL);
        _exit(127);
    }
    close(ends[1]);
    server_log = fdopen(ends[0], "r");
    for (char line[512]; fgets(line, sizeof line, server_log);) {
        if (strstr(line, "Ready to accept connections")) return true;
    }
    fclose(server_log);
    waitpid(server, NULL, 0);
    server = 0;
    return false;
}

static void start(void) {
    signal(SIGPIPE, SIG_IGN);
    for (int attempt = 0; !try_to_start(); attempt++) {
        if (attempt == 5) FAIL("cannot start redis-server");
    }
    context = redisConnect("127.0.0.1", (int)port);
    EXPECT(context && !context->err);
}

const char *redis_url(const char *credentials) {
    return json("redis://%s127.0.0.1:%u/0", credentials, port);
}

const char *fresh_redis(void) {
    if (!server) start();
    signal_redis(SIGCONT);
    redis_command("FLUSHALL");
    redis_command("CONFIG SET maxmemory 0 requirepass %s", "");
    return redis_url("");
}

static const redisReply *keep(redisReply *answer) {
    freeReplyObject(reply);
    reply = answer;
    if (!reply || reply->type == REDIS_REPLY_ERROR) FAIL("Redis: %s", reply ? reply->str : context->errstr);
    return reply;
}

const redisReply *redis_command(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    redisReply *answer = redisvCommand(context, format, arguments);
    va_end(arguments);
    return keep(answer);
}

const redisReply *redis_command_of_words(int count, const char **words, const size_t *sizes) {
    return keep(redisCommandArgv(context, count, words, sizes));
}

void signal_redis(int signal_number) {
    EXPECT(server > 0 && kill(server, signal_number) == 0);
    if (signal_number == SIGSTOP) waitpid(server, NULL, WUNTRACED);
}

void expect_result(tac_redis_result got, tac_redis_result wanted, const char *words, const char *file,
                   int line) {
    if (got != wanted) test_fail(file, line, "got result %d, expected %d: %s", got, wanted, tac_last_error());
    if (words) expect_text(tac_last_error(), WORDS(words), file, line);
}
