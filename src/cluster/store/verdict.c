#include "cluster/store/verdict.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void tac_audit_breach(tac_audit *audit, const char *format, ...) {
    if (audit->breach_count < TAC_SHOWN_BREACHES) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(audit->breaches[audit->breach_count], TAC_BREACH_SIZE, format, arguments);
        va_end(arguments);
    }
    audit->breach_count++;
}

static int compare_doubts(const void *first, const void *second) {
    const tac_doubt *a = first, *b = second;
    const uint64_t keys[][2] = {{a->life.id.high, b->life.id.high},
                                {a->life.id.low, b->life.id.low},
                                {a->life.incarnation, b->life.incarnation},
                                {a->partner.id.high, b->partner.id.high},
                                {a->partner.id.low, b->partner.id.low},
                                {a->partner.incarnation, b->partner.incarnation},
                                {a->letter, b->letter}};
    for (size_t i = 0; i < TAC_COUNT_OF(keys); i++) {
        if (keys[i][0] != keys[i][1]) return keys[i][0] < keys[i][1] ? -1 : 1;
    }
    return 0;
}

static bool was_in_doubt(const tac_audit *audit, const tac_doubt *doubt) {
    return audit->doubts.count > 0 &&
           bsearch(doubt, audit->doubts.items, audit->doubts.count, sizeof *doubt, compare_doubts);
}

bool tac_audit_carry_doubts(tac_audit *audit, const tac_allocator *allocator, tac_doubts *present) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < present->count; i++) {
        if (audit->look_count == 0 || was_in_doubt(audit, &present->items[i]))
            present->items[kept++] = present->items[i];
    }
    if (!TAC_RESERVE(allocator, audit->doubts, kept)) return false;
    audit->doubts.count = kept;
    if (kept == 0) return true;
    qsort(present->items, kept, sizeof *present->items, compare_doubts);
    memcpy(audit->doubts.items, present->items, kept * sizeof *present->items);
    return true;
}

void tac_audit_settle_doubts(tac_audit *audit, const tac_world_view *view) {
    bool has_waited = true;
    for (uint32_t i = 0; i < view->region_count; i++) {
        if (audit->look_count == 0) audit->first_ticks[i] = view->regions[i].tick;
        has_waited &= view->regions[i].tick >= audit->first_ticks[i] + TAC_PATIENCE_TICKS;
    }
    if (!has_waited) return;
    for (uint32_t i = 0; i < audit->doubts.count; i++) {
        const tac_doubt *doubt = &audit->doubts.items[i];
        if (doubt->letter) {
            tac_audit_breach(audit, "C2: letter %u for %s is lost", doubt->letter, ID(doubt->life));
        } else {
            tac_audit_breach(audit, "C3: %s and %s have not stopped, though one is dead", ID(doubt->life),
                             ID(doubt->partner));
        }
    }
    audit->doubts.count = 0;
}
