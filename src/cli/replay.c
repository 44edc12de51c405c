/* Each checkpoint in the file starts a new match, and each entry is one tick of the latest. */
#include "cli/replay.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/production.h"
#include "node/storage/journal_file.h"

typedef struct arguments {
    production_arguments production;
    bool json;
} arguments;

typedef struct replay {
    const char *path;
    bool json;
    production played;
    tac_journal_file file;
    tac_arrival_list room;
    tac_match *match;
    uint64_t first_tick, joins, inputs; /* of the present match */
} replay;

static const option OPTIONS[] = {
    PRODUCTION_OPTIONS(arguments, "1"),
    SWITCH_OPTION(arguments, json, "--json", "print JSON Lines, for programs"),
    {0},
};

static exit_status refuse_file(const replay *self, tac_status status) {
    complain("%s: %s", self->path, tac_last_error());
    return status == TAC_ERR_ARGUMENT ? EXIT_BAD_INPUT : EXIT_FAILED;
}

static void print_match(const replay *self) {
    if (!self->match) return;
    const tac_world *world = tac_match_world(self->match);
    uint64_t tick = tac_world_tick_count(world), hash = tac_match_hash(self->match);
    if (self->json) {
        (void)printf("{\"from\":%" PRIu64 ",\"to\":%" PRIu64 ",\"joins\":%" PRIu64 ",\"inputs\":%" PRIu64
                     ",\"entities\":%zu,\"hash\":\"%016" PRIx64 "\"}\n",
                     self->first_tick, tick, self->joins, self->inputs, tac_world_entity_count(world), hash);
    } else {
        (void)printf("from tick %" PRIu64 " to %" PRIu64 ", every hash agrees: %" PRIu64 " joins, %" PRIu64
                     " inputs, %zu entities at the end, hash %016" PRIx64 "\n",
                     self->first_tick, tick, self->joins, self->inputs, tac_world_entity_count(world), hash);
    }
}

static exit_status begin_match(replay *self, tac_span record) {
    print_match(self);
    tac_match_destroy(self->match);
    tac_status status = tac_match_create(&self->played.match, &self->match);
    if (status != TAC_OK) return complain_of_status(status);
    status = tac_checkpoint_restore(self->match, &record, NULL);
    if (status != TAC_OK) return refuse_file(self, status);
    self->first_tick = tac_world_tick_count(tac_match_world(self->match));
    self->joins = self->inputs = 0;
    return EXIT_DONE;
}

static exit_status play_entry(replay *self, tac_span record) {
    tac_entry entry;
    tac_status status = tac_entry_read(&record, &self->room, &entry);
    if (status != TAC_OK) return refuse_file(self, status);
    for (size_t i = 0; i < entry.arrival_count; i++) {
        self->joins += entry.arrivals[i].kind == TAC_ARRIVAL_JOIN;
        self->inputs += entry.arrivals[i].kind == TAC_ARRIVAL_INPUT;
    }
    if (tac_match_replay(self->match, &entry) == TAC_OK) return EXIT_DONE;
    complain("%s: %s", self->path, tac_last_error());
    complain("a replay needs the same game, scene and options, and a game that reads no clock and saves all "
             "its state");
    return EXIT_FAILED;
}

static exit_status play_file(replay *self) {
    for (;;) {
        tac_record_kind kind = TAC_RECORD_ENTRY;
        tac_span record;
        tac_status read = tac_journal_file_next(&self->file, &kind, &record);
        if (read != TAC_OK || record.size == 0) {
            print_match(self);
            if (read != TAC_OK) return refuse_file(self, read);
            break;
        }
        exit_status status =
            kind == TAC_RECORD_CHECKPOINT ? begin_match(self, record) : play_entry(self, record);
        if (status != EXIT_DONE) return status;
    }
    if (!self->match) {
        complain("%s: holds no whole checkpoint", self->path);
        return EXIT_BAD_INPUT;
    }
    if (self->file.torn)
        complain("%s: warning: ends in an unfinished record, at byte %" PRIu64, self->path,
                 self->file.offset);
    return EXIT_DONE;
}

static exit_status run(char **words) {
    arguments given = {.production.threads = 1};
    const char *operands[MAX_OPERANDS] = {NULL};
    if (!parse_words(&REPLAY_COMMAND, words, &given, operands)) return EXIT_BAD_INPUT;
    if (!operands[0]) {
        complain("no file is given; use: tactus replay %s", REPLAY_COMMAND.usage);
        return EXIT_BAD_INPUT;
    }
    given.production.scene = operands[1];
    replay self = {
        .path = operands[0], .json = given.json, .file.descriptor = open(operands[0], O_RDONLY | O_NONBLOCK)};
    if (self.file.descriptor < 0) {
        complain("%s: %s", self.path, strerror(errno));
        return EXIT_BAD_INPUT;
    }
    exit_status status = open_production(&self.played, &given.production);
    if (status == EXIT_DONE) status = play_file(&self);
    tac_match_destroy(self.match);
    close_production(&self.played);
    TAC_RELEASE(TAC_HEAP, self.room);
    tac_journal_file_release(&self.file);
    close(self.file.descriptor);
    return status;
}

const subcommand REPLAY_COMMAND = {
    .name = "replay",
    .usage = "FILE [SCENE] [--game MODULE] [OPTION]...",
    .summary = "play a recorded match again, and check every tick",
    .about = "Plays a file of serve's --record or --state as fast as it can, and compares each tick's hash.\n"
             "Give it the scene, the game and the options that were served.\n",
    .options = OPTIONS,
    .notes = "Exit status: 0 all ticks agree, 1 one differs, 2 the file is damaged or another game's.\n",
    .takes = "a file and one scene",
    .max_operands = 2,
    .run = run,
};
