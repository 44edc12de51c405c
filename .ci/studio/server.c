/* A studio's own server: the node as a library, around a game that is linked in. */
#include <signal.h>
#include <stdio.h>
#include <tactus/node.h>

static tac_node *node;

static void stop(int signal_number) {
    (void)signal_number;
    tac_node_stop(node);
}

int main(void) {
    tac_node_def def = tac_node_def_default();
    def.module = tac_module_entry();
    def.port = 0;
    tac_status failed = tac_node_create(&def, &node);
    if (!failed) {
        signal(SIGTERM, stop);
        puts(tac_node_url(node));
        fflush(stdout);
        failed = tac_node_run(node);
    }
    if (failed) fprintf(stderr, "%s\n", tac_last_error());
    tac_node_destroy(node);
    return failed ? 1 : 0;
}
