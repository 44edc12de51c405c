/* A game with physics is run and printed as a scene is. One without has no events, and gets the short form
 * here. */
#include "cli/run/game.h"

#include <inttypes.h>
#include <stdio.h>

#include "cli/escape.h"
#include "cli/run/run.h"
#include "cli/run/saving.h"

enum { DEFAULT_SECONDS = 10 };

static void print_state(const tac_entity *entity, bool as_json) {
    tac_id_text id = tac_id_format(tac_entity_id(entity));
    const char *name = tac_entity_name(entity) ? tac_entity_name(entity) : id.text;
    tac_position p = tac_entity_position(entity);
    tac_quat q = tac_entity_rotation(entity);
    tac_vec3 v = tac_entity_velocity(entity), w = tac_entity_angular_velocity(entity);
    if (as_json) {
        (void)fputs("{\"type\":\"state\",\"id\":", stdout);
        write_json_string(stdout, name);
        (void)printf(",\"position\":[%.17g,%.17g,%.17g],\"rotation\":[%.9g,%.9g,%.9g,%.9g]"
                     ",\"velocity\":[%.9g,%.9g,%.9g],\"angular_velocity\":[%.9g,%.9g,%.9g]}\n",
                     p.x, p.y, p.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z, w.x, w.y, w.z);
    } else {
        write_for_terminal(stdout, name);
        (void)printf("  at %.3f %.3f %.3f  velocity %.3f %.3f %.3f\n", p.x, p.y, p.z, v.x, v.y, v.z);
    }
}

static exit_status run_plain_game(const arguments *given, tac_match *match) {
    tac_world *world = tac_match_world(match);
    uint32_t rate = tac_match_tick_rate(match),
             ticks = given->has_ticks ? given->ticks : DEFAULT_SECONDS * rate;
    exit_status status = begin_run(given, world, tac_match_game(match), ticks);
    if (status != EXIT_DONE) return status;
    for (uint32_t tick = (uint32_t)tac_world_tick_count(world) + 1; tick <= ticks; tick++) {
        if (tac_world_run_tick(world, tac_match_game(match), (tac_duration){1, rate}) == TAC_OK) continue;
        complain("%s: tick %" PRIu32 " failed: %s", given->production.game, tick, tac_last_error());
        return EXIT_FAILED;
    }
    tac_snapshot *snapshot = NULL;
    status = take_last_snapshot(given, world, tac_match_game(match), &snapshot);
    if (status != EXIT_DONE) return status;
    for (const tac_entity *entity = NULL; given->states && (entity = tac_world_next_entity(world, entity));)
        print_state(entity, given->json);
    size_t entities = tac_world_entity_count(world);
    uint64_t hash = tac_world_hash(world);
    if (given->json) {
        (void)printf("{\"type\":\"summary\",\"ticks\":%" PRIu32 ",\"entities\":%zu,\"hash\":\"%016" PRIx64
                     "\"}\n",
                     ticks, entities, hash);
    } else {
        (void)printf("ticks     %" PRIu32 " at %" PRIu32 " Hz\nentities  %zu\nhash      %016" PRIx64 "\n",
                     ticks, rate, entities, hash);
    }
    return end_run(given, snapshot, EXIT_DONE);
}

static exit_status run_match(const arguments *given, const production *played, tac_match *match) {
#if TACTUS_PHYSICS
    if (played->scene) return run_loaded_scene(given, played->scene);
#else
    (void)played;
#endif
    return run_plain_game(given, match);
}

exit_status run_game(const arguments *given) {
    production played = {.profile = given->profile, .always_has_scene = true};
    tac_match *match = NULL;
    exit_status status = open_production(&played, &given->production);
    if (status == EXIT_DONE) {
        tac_status made = tac_match_create(&played.match, &match);
        status = made == TAC_OK ? run_match(given, &played, match) : complain_of_status(made);
    }
    tac_match_destroy(match);
    close_production(&played);
    return status;
}
