/* The load generator: starts a node, fills it with players over loopback, and prints what that cost as JSON
 * Lines. bench/node_load.py runs it and judges the figures.
 *
 *     load PLAYERS SECONDS [DEPARTURES_A_SECOND [SEED]]
 */
#include <inttypes.h>

#include "../measure.h"
#include "node/gateway/listener.h"
#include "swarm.h"

enum { MOST_PLAYERS = 10000, MOST_SECONDS = 3600, MOST_DEPARTURES = 1000, SPARE_DESCRIPTORS = 64 };
enum { SECONDS_TO_FILL = 60, WARM_UP_MS = 1000, MEMORY_SAMPLES = 10 };

typedef struct load_plan {
    uint32_t players, seconds, departures, seed;
} load_plan;

static uint32_t read_count(const char *text, uint32_t least, uint32_t most) {
    char *end = NULL;
    unsigned long count = strtoul(text, &end, 10);
    if (*text && !*end && count >= least && count <= most) return (uint32_t)count;
    fprintf(stderr, "load: \"%s\" must be a number from %u to %u\n", text, least, most);
    exit(2);
}

static load_plan read_plan(int count, char **words) {
    if (count < 3 || count > 5) {
        fputs("usage: load PLAYERS SECONDS [DEPARTURES_A_SECOND [SEED]]\n", stderr);
        exit(2);
    }
    return (load_plan){read_count(words[1], 1, MOST_PLAYERS), read_count(words[2], 1, MOST_SECONDS),
                       count > 3 ? read_count(words[3], 0, MOST_DEPARTURES) : 0,
                       count > 4 ? read_count(words[4], 0, UINT32_MAX) : 1};
}

static void fill(swarm *all) {
    for (double start = now_ms(); swarm_step(all) < all->size;) {
        if (now_ms() - start > 1000.0 * SECONDS_TO_FILL)
            give_up(all->node, "not all the players could join", "");
    }
    for (double start = now_ms(); now_ms() - start < WARM_UP_MS;) swarm_step(all);
    all->counts = (swarm_counts){0};
    all->tick_ms.count = 0;
}

/* Returns the seconds that it took. */
static double play(swarm *all, const load_plan *plan) {
    double start = now_ms(), seconds = 0;
    uint32_t samples = 0, departures = 0;
    while (samples < MEMORY_SAMPLES) {
        swarm_step(all);
        seconds = (now_ms() - start) / 1000;
        for (; departures < seconds * plan->departures; departures++) swarm_churn(all);
        if (seconds * MEMORY_SAMPLES < (samples + 1.0) * plan->seconds) continue;
        samples++;
        printf("{\"type\":\"memory\",\"seconds\":%.1f,\"mb\":%.2f}\n", seconds, node_memory(all->node));
        fflush(stdout);
    }
    return seconds;
}

int main(int count, char **words) {
    load_plan plan = read_plan(count, words);
    uint64_t descriptors = plan.players + SPARE_DESCRIPTORS;
    if (tac_raise_descriptor_limit(descriptors) < descriptors)
        give_up((node_process){0}, "this process may not open a descriptor for each player", "");
    double start = now_ms();
    swarm all;
    swarm_init(&all, node_start(plan.players), plan.players, plan.seed);
    fill(&all);
    double seconds = play(&all, &plan), player_seconds = seconds * plan.players;
    const swarm_counts *counts = &all.counts;
    if (all.tick_ms.count == 0 || counts->syncs == 0) give_up(all.node, "the node has not ticked", "");
    double life = (now_ms() - start) / 1000;
    node_usage usage = node_stop(all.node);

    printf("{\"type\":\"summary\",\"players\":%u,\"seconds\":%.1f,\"joins\":%" PRIu64 ",\"drops\":%" PRIu64
           ",",
           plan.players, seconds, counts->joins, counts->drops);
    printf("\"others_seen\":%.1f,\"kb_a_second\":%.2f,", (double)counts->others_seen / (double)counts->syncs,
           (double)counts->bytes / 1000 / player_seconds);
    printf("\"inputs_a_second\":%.2f,\"updates_a_second\":%.2f,", (double)counts->inputs / player_seconds,
           (double)counts->syncs / player_seconds);
    printf("\"node_peak_mb\":%.1f,\"node_cores\":%.2f,", usage.peak_mb, usage.cpu_seconds / life);
    finish_summary(all.tick_ms.items, all.tick_ms.count);
    swarm_release(&all);
    return EXIT_SUCCESS;
}
