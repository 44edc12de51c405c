/* Prints who holds each region of a world. */
#include <inttypes.h>

#include "cli/cluster/cluster.h"
#include "cli/escape.h"

static void print_json(const char *world, const tac_world_status *status) {
    const tac_world_identity *identity = &status->identity;
    const char *texts[][2] = {{"world", world},
                              {"game", identity->game},
                              {"scene", identity->scene},
                              {"version", identity->version}};
    for (size_t i = 0; i < TAC_COUNT_OF(texts); i++) {
        printf("%s\"%s\":", i == 0 ? "{" : ",", texts[i][0]);
        write_json_string(stdout, texts[i][1]);
    }
    printf(",\"columns\":%u,\"rows\":%u,\"region_size\":%.9g,\"regions\":[", identity->columns,
           identity->rows, identity->region_size);
    for (uint32_t i = 0; i < status->region_count; i++) {
        const tac_region_status *region = &status->regions[i];
        printf("%s{\"holder\":", i == 0 ? "" : ",");
        if (region->url[0]) {
            write_json_string(stdout, region->url);
        } else {
            fputs("null", stdout);
        }
        printf(",\"entities\":%u,\"tick\":%" PRIu64 ",\"checkpoint\":%" PRIu64 ",\"epoch\":%" PRIu64
               ",\"inbox\":%" PRIu64 "}",
               region->entity_count, region->tick, region->checkpoint_tick, region->epoch,
               region->letters_waiting);
    }
    fputs("],\"standbys\":[", stdout);
    for (uint32_t i = 0; i < status->standby_count; i++) {
        if (i > 0) putchar(',');
        write_json_string(stdout, status->standby_urls[i]);
    }
    puts("]}");
}

static void print_table(const char *world, const tac_world_status *status) {
    const tac_world_identity *identity = &status->identity;
    write_for_terminal(stdout, world);
    printf(": %ux%u regions of %g m, game ", identity->columns, identity->rows, identity->region_size);
    write_for_terminal(stdout, identity->game[0] ? identity->game : "none");
    fputs(", version ", stdout);
    write_for_terminal(stdout, identity->version);
    puts("\n\nregion  entities        tick  checkpoint  epoch  inbox  holder");
    for (uint32_t i = 0; i < status->region_count; i++) {
        const tac_region_status *region = &status->regions[i];
        printf("%6u  %8u  %10" PRIu64 "  %10" PRIu64 "  %5" PRIu64 "  %5" PRIu64 "  ", i,
               region->entity_count, region->tick, region->checkpoint_tick, region->epoch,
               region->letters_waiting);
        write_for_terminal(stdout, region->url[0] ? region->url : "none");
        putchar('\n');
    }
    printf("\nstandbys:%s", status->standby_count > 0 ? "" : " none");
    for (uint32_t i = 0; i < status->standby_count; i++) {
        putchar(' ');
        write_for_terminal(stdout, status->standby_urls[i]);
    }
    putchar('\n');
}

exit_status print_status(tac_redis *redis, const char *world, bool as_json) {
    tac_world_status status;
    if (tac_redis_survey(redis, &status) != TAC_REDIS_OK) {
        complain("%s", tac_last_error());
        return EXIT_FAILED;
    }
    (as_json ? print_json : print_table)(world, &status);
    return EXIT_DONE;
}
