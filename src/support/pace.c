#include "support/pace.h"

#include <time.h>

uint64_t tac_pace_due(tac_pace *pace, uint64_t now) {
    if (pace->spent == 0) pace->start = now;
    uint64_t since = now > pace->start ? now - pace->start : 0;
    uint64_t due =
        1 + since / TAC_NANOSECONDS * pace->rate + since % TAC_NANOSECONDS * pace->rate / TAC_NANOSECONDS;
    if (due > pace->spent + pace->max_catch_up) {
        pace->dropped += due - pace->max_catch_up - pace->spent;
        pace->spent = due - pace->max_catch_up;
    }
    return due > pace->spent ? due - pace->spent : 0;
}

uint64_t tac_pace_wait(const tac_pace *pace, uint64_t now) {
    uint64_t rate = pace->rate;
    uint64_t due = pace->start + pace->spent / rate * TAC_NANOSECONDS +
                   (pace->spent % rate * TAC_NANOSECONDS + rate - 1) / rate;
    return due > now ? due - now : 0;
}

void tac_sleep(uint64_t nanoseconds) {
    struct timespec span = {(time_t)(nanoseconds / TAC_NANOSECONDS), (long)(nanoseconds % TAC_NANOSECONDS)};
    nanosleep(&span, NULL);
}
