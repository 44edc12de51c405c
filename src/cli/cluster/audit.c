/* Audits a world until nothing is in doubt, and prints the verdict. */
#include "cluster/store/audit.h"

#include <inttypes.h>

#include "cli/cluster/cluster.h"
#include "cli/escape.h"
#include "support/pace.h"

/* Each look holds up the regions, so the pauses between them double. They come to 32 s. */
enum { FIRST_PAUSE_MS = 250, MAX_LOOKS = 8 };

static uint64_t shown_breaches(const tac_audit *audit) {
    return audit->breach_count < TAC_SHOWN_BREACHES ? audit->breach_count : TAC_SHOWN_BREACHES;
}

static void print_json(const tac_audit *audit) {
    printf("{\"ok\":%s,\"breach_count\":%" PRIu64 ",\"breaches\":[", audit->breach_count ? "false" : "true",
           audit->breach_count);
    for (uint64_t i = 0; i < shown_breaches(audit); i++) {
        if (i > 0) putchar(',');
        write_json_string(stdout, audit->breaches[i]);
    }
    printf("],\"unsettled\":%u,\"unheld_regions\":%u,\"entities\":%" PRIu64 ",\"in_transit\":%" PRIu64
           ",\"mail_waiting\":%" PRIu64 ",\"open_contacts\":%" PRIu64,
           audit->doubts.count, audit->unheld_regions, audit->entities, audit->entities_travelling,
           audit->mail_waiting, audit->open_contacts);
#define X(name) printf(",\"" #name "\":%" PRIu64, audit->totals.name);
    TAC_TOTALS_TABLE(X)
#undef X
    puts("}");
}

static void print_report(const tac_audit *audit) {
    const tac_world_totals *totals = &audit->totals;
    printf("entities  %" PRIu64 ", %" PRIu64 " in transit; %" PRIu64 " handoffs so far\n", audit->entities,
           audit->entities_travelling, totals->handoffs);
    printf("mail      %" PRIu64 " sent: %" PRIu64 " applied, %" PRIu64 " for the dead, %" PRIu64 " waiting\n",
           totals->mail_sent, totals->mail_applied, totals->mail_dropped, audit->mail_waiting);
    printf("contacts  %" PRIu64 " started: %" PRIu64 " stopped, %" PRIu64 " open\n", totals->starts,
           totals->stops, audit->open_contacts);
    printf("regions   %u, %u with no holder\n\n", audit->region_count, audit->unheld_regions);
    for (uint64_t i = 0; i < shown_breaches(audit); i++) {
        write_for_terminal(stdout, audit->breaches[i]);
        putchar('\n');
    }
    if (audit->breach_count > 0) {
        printf("The guarantees do not hold. Breaches: %" PRIu64 ".\n", audit->breach_count);
    } else if (audit->doubts.count > 0) {
        printf("No breach was found. Letters and stops that are due when every region runs: %u.\n",
               audit->doubts.count);
    } else {
        puts("The guarantees hold.");
    }
}

/* A region that nobody serves settles nothing. */
static bool is_worth_another_look(const tac_audit *audit) {
    return audit->doubts.count > 0 && audit->breach_count == 0 && audit->unheld_regions == 0 &&
           audit->look_count < MAX_LOOKS;
}

exit_status run_audit(tac_redis *redis, bool as_json) {
    tac_audit audit = {0};
    tac_redis_result result = tac_audit_look(&audit, redis);
    for (uint64_t pause_ms = FIRST_PAUSE_MS; result == TAC_REDIS_OK && is_worth_another_look(&audit);
         pause_ms *= 2) {
        tac_sleep(pause_ms * TAC_NANOSECONDS / 1000);
        result = tac_audit_look(&audit, redis);
    }
    if (result == TAC_REDIS_OK) {
        (as_json ? print_json : print_report)(&audit);
    } else {
        complain("%s", tac_last_error());
    }
    tac_audit_release(&audit, redis);
    return result == TAC_REDIS_OK && audit.breach_count == 0 ? EXIT_DONE : EXIT_FAILED;
}
