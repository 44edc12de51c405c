#include "node_process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "plan.h"

void give_up(node_process node, const char *what, const char *detail) {
    fprintf(stderr, "load: %s%s\n", what, detail);
    if (node.pid > 0 && kill(node.pid, SIGKILL) == 0) waitpid(node.pid, NULL, 0);
    exit(EXIT_FAILURE);
}

_Noreturn static void become_node(uint32_t players, int out) {
    char count[16], most[16], radius[16];
    snprintf(count, sizeof count, "%u", players);
    snprintf(most, sizeof most, "%u", 2 * players); /* one who comes back may overlap their old connection */
    snprintf(radius, sizeof radius, "%d", VIEW_RADIUS);
    dup2(out, STDOUT_FILENO);
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    execl(TACTUS_COMMAND, TACTUS_COMMAND, "serve", "--port", "0", "--game", LOAD_GAME, "--options", count,
          "--max-clients", most, "--view-radius", radius, "--reconnect-seconds", "2", (char *)NULL);
    _exit(EXIT_FAILURE);
}

node_process node_start(uint32_t players) {
    node_process node = {0};
    int ends[2];
    if (pipe(ends) != 0 || (node.pid = fork()) < 0) give_up(node, "cannot start a process", "");
    if (node.pid == 0) become_node(players, ends[1]);
    close(ends[1]);
    char url[128] = "";
    const char *colon = read(ends[0], url, sizeof url - 1) > 0 ? strrchr(url, ':') : NULL;
    close(ends[0]);
    if (!colon)
        give_up(node, "the node did not start: ", TACTUS_COMMAND " serve --game " LOAD_GAME " --options 1");
    node.port = (uint16_t)strtoul(colon + 1, NULL, 10);
    return node;
}

double node_memory(node_process node) {
    char path[64], line[128];
    snprintf(path, sizeof path, "/proc/%d/statm", (int)node.pid);
    FILE *file = fopen(path, "r");
    const char *resident = file && fgets(line, sizeof line, file) ? strchr(line, ' ') : NULL;
    if (!resident) give_up(node, "cannot read ", path);
    fclose(file);
    return strtod(resident, NULL) * (double)sysconf(_SC_PAGESIZE) / (1 << 20);
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

node_usage node_stop(node_process node) {
    int status = 0;
    if (kill(node.pid, SIGTERM) != 0 || waitpid(node.pid, &status, 0) != node.pid || status != 0)
        give_up((node_process){0}, "the node did not end cleanly", "");
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (node_usage){(double)usage.ru_maxrss / 1024,
                        seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime)};
}
