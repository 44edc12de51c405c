/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for sched_getaffinity */
#define _GNU_SOURCE
#include "physics/threads/processors.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#if defined(__linux__)

/* A container sees all of its host's processors, but is stopped once it has used its quota of their time. */
static long within_quota(long count) {
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    if (!file) return count;
    char line[64], *rest = line;
    long quota = fgets(line, sizeof line, file) ? strtol(line, &rest, 10) : 0;
    long period = quota > 0 ? strtol(rest, NULL, 10) : 0;
    (void)fclose(file);
    return period > 0 && quota / period < count ? quota / period : count;
}

static long count_processors(void) {
    cpu_set_t allowed;
    return within_quota(sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                            : sysconf(_SC_NPROCESSORS_ONLN));
}

#elif defined(_WIN32)
#include <pthread.h>

static long count_processors(void) {
    return pthread_num_processors_np();
}

#else

static long count_processors(void) {
    return sysconf(_SC_NPROCESSORS_ONLN);
}

#endif

uint32_t tac_processors_available(void) {
    long count = count_processors();
    return count > 1 ? (uint32_t)count : 1;
}

void tac_processor_relax(uint64_t turn, uint32_t patient_turns) {
    if (turn >= patient_turns) {
        sched_yield();
        return;
    }
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}
