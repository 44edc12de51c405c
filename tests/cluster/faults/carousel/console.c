/* How a test talks with one region of the carousel: join tokens in, and broadcasts of JSON out. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "carousel.h"

enum { TICKS_BETWEEN_REPORTS = 6 };

uint32_t region_of(const carousel *game) {
    uint32_t region = 0;
    while (region + 1 < REGION_COUNT &&
           !tac_world_holds(game->world, (tac_position){10.0 * region - 10, 0, 0}))
        region++;
    return region;
}

static bool is_command(const char *token, const char *verb) {
    return strncmp(token, verb, strlen(verb)) == 0;
}

/*     play N       admits the player, as rider N; every other command refuses them
 *     spawn N X    adds rider N, which stands at X
 *     walk N X     sends it to X
 *     despawn N
 *     rest         stops all mail and spawns, and parks the riders */
bool obey(carousel *game, const tac_join *join) {
    const char *token = join->token;
    char *rest = NULL;
    uint32_t number = (uint32_t)strtoul(token + strcspn(token, " "), &rest, 10) % MAX_RIDERS;
    message walk = {.kind = MESSAGE_WALK, .goal = strtof(rest, NULL)};
    if (is_command(token, "play")) return spawn_rider(game, join->player, number) == TAC_OK;
    if (is_command(token, "spawn")) spawn_walker(game, number, walk.goal);
    if (is_command(token, "walk")) tac_world_queue_input(game->world, rider_id(number), &walk, sizeof walk);
    if (is_command(token, "despawn")) tac_entity_despawn(game->world, rider_id(number));
    if (is_command(token, "rest")) game->books.resting = true;
    return false;
}

static void write_tally(FILE *text, const char *name, tally set) {
    fprintf(text, ",\"%s\":[%u,%u]", name, set.count, set.sum);
}

static void write_entities(const carousel *game, FILE *text) {
    static const char *const ROLES[] = {"unknown", "rider", "follower", "spark", "moth"};
    const char *comma = "";
    fputs(",\"entities\":[", text);
    for (const tac_entity *e = tac_world_next_entity(game->world, NULL); e;
         e = tac_world_next_entity(game->world, e)) {
        papers own = papers_of(e);
        fprintf(text, "%s{\"role\":\"%s\",\"number\":%u,\"x\":%.2f,\"tag\":%u,\"inputs\":%u,\"disorders\":%u",
                comma, ROLES[own.role], own.number, tac_entity_position(e).x, tac_entity_tag(e), own.inputs,
                own.disorders);
        write_tally(text, "received", own.received);
        fputc('}', text);
        comma = ",";
    }
    fputs("],\"proxies\":[", text);
    comma = "";
    for (const tac_entity *e = tac_world_next_proxy(game->world, NULL); e;
         e = tac_world_next_proxy(game->world, e)) {
        if (papers_of(e).role != ROLE_RIDER) continue;
        fprintf(text, "%s%u", comma, papers_of(e).number);
        comma = ",";
    }
    fputc(']', text);
}

static void write_books(const books *own, FILE *text) {
    write_tally(text, "sparks_lit", own->sparks_lit);
    write_tally(text, "sparks_out", own->sparks_out);
    write_tally(text, "starts", own->starts);
    write_tally(text, "stops", own->stops);
    fprintf(text, ",\"separated\":%u,\"despawned\":%u,\"resting\":%u,\"mail\":[",
            own->stops_by_reason[TAC_REASON_SEPARATED], own->stops_by_reason[TAC_REASON_DESPAWNED],
            own->resting);
    const char *comma = "";
    for (uint32_t i = 0; i < MAX_RIDERS; i++) {
        if (own->sent[i].count + own->returned[i].count == 0) continue;
        fprintf(text, "%s{\"rider\":%u,\"tag\":%u", comma, i, own->tags[i]);
        write_tally(text, "sent", own->sent[i]);
        write_tally(text, "returned", own->returned[i]);
        fputc('}', text);
        comma = ",";
    }
    fputc(']', text);
}

void report(const carousel *game, uint64_t tick) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&bytes, &size);
    if (!text) return;
    fprintf(text, "{\"region\":%u,\"tick\":%" PRIu64, region_of(game), tick);
    if (tick % TICKS_BETWEEN_REPORTS == 0) {
        fprintf(text, ",\"has_physics\":%d", TACTUS_PHYSICS);
        write_entities(game, text);
        write_books(&game->books, text);
    }
    fputc('}', text);
    if (fclose(text) == 0) tac_world_broadcast(game->world, bytes, size);
    free(bytes);
}
