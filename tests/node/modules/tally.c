/* A plain game for the tests. A player's tag is the sum of their inputs' sizes. The entity "clock" has a
 * count of the ticks as its tag, which the game keeps outside the world. A stored journal is replayed
 * with it, so give new behaviour a new token, input or option.
 *
 * The token "banned" is refused, and "rogue" with a reason. The input "say TEXT" is broadcast, "bye TEXT"
 * dismisses its sender, and "nap" makes the tick late. Options: "broken" cannot be made; "drift" counts
 * wrongly from tick 10; "heavy" saves 60 KB more; "rooted" saves slowly, and not at all in a copy of the
 * process; "stuck" says so on standard output and is never made; "clumsy" and "doomed" fail tick 3, with a
 * mistake and with worse; "hanging" says so on standard error in tick 3, which never ends. */
#include <stdlib.h>
#include <string.h>
#include <tactus/core.h>
#include <time.h>
#include <unistd.h>

typedef struct tally {
    uint32_t count;
    bool drifts, hangs;
    tac_status failure; /* of tick 3 */
    pid_t root;         /* or 0 */
} tally;

static const tac_id CLOCK = {0, 1};

static void nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
}

static bool on_join(void *user, const tac_tick *tick, const tac_join *join) {
    (void)user;
    if (strcmp(join->token, "banned") == 0) return false;
    if (strcmp(join->token, "rogue") == 0) {
        tac_player_refuse(tick->world, "not you");
        return false;
    }
    tac_entity_def entity = tac_entity_def_default();
    entity.id = join->player;
    entity.name = join->token;
    tac_player_send(tick->world, join->player, "welcome", strlen("welcome"));
    return tac_entity_spawn(tick->world, &entity, NULL) == TAC_OK;
}

static void on_leave(void *user, const tac_tick *tick, tac_id player) {
    (void)user;
    tac_entity_despawn(tick->world, player);
}

static void on_input(void *user, const tac_tick *tick, const tac_input *input) {
    (void)user;
    char text[128] = "";
    memcpy(text, input->data, input->size < sizeof text ? input->size : sizeof text - 1);
    uint32_t sum = tac_entity_tag(tac_entity_find(tick->world, input->sender));
    tac_entity_set_tag(tick->world, input->sender, sum + (uint32_t)input->size);
    if (strncmp(text, "say ", 4) == 0) tac_world_broadcast(tick->world, text + 4, strlen(text + 4));
    if (strncmp(text, "bye ", 4) == 0) tac_player_dismiss(tick->world, input->sender, text + 4);
    if (strcmp(text, "nap") == 0 && !tac_world_is_replaying(tick->world)) nap();
}

static void on_tick(void *user, const tac_tick *tick) {
    tally *game = user;
    game->count += game->drifts && tick->number >= 10 ? 2 : 1;
    tac_entity_set_tag(tick->world, CLOCK, game->count);
    if (tick->number == 3) tac_world_fail_tick(tick->world, game->failure, "the dice are lost");
    if (tick->number == 3 && game->hangs && write(STDERR_FILENO, "hanging\n", strlen("hanging\n")) > 0) {
        for (;;) nap();
    }
}

static tac_status save(void *user, tac_saver *saver) {
    const tally *game = user;
    if (game->root && game->root != getpid()) return TAC_ERR_SYSTEM;
    if (game->root) nap();
    return tac_saver_write(saver, &game->count, sizeof game->count);
}

static tac_status load(void *user, const void *data, size_t size) {
    if (size != sizeof(uint32_t)) return tac_game_fail(TAC_ERR_ARGUMENT, "the count is missing");
    memcpy(&((tally *)user)->count, data, size);
    return TAC_OK;
}

static tac_status create(tac_setup *setup) {
    static const char ballast[60000];
    tally *game = setup->state = calloc(1, sizeof *game);
    if (!game) return tac_game_fail(TAC_ERR_MEMORY, "out of memory");
    if (strcmp(setup->options, "broken") == 0) return tac_game_fail(TAC_ERR_ARGUMENT, "the level is missing");
    if (strcmp(setup->options, "stuck") == 0 && write(STDOUT_FILENO, "stuck", strlen("stuck")) > 0) {
        for (;;) nap();
    }
    game->drifts = strcmp(setup->options, "drift") == 0;
    game->hangs = strcmp(setup->options, "hanging") == 0;
    if (strcmp(setup->options, "clumsy") == 0) game->failure = TAC_ERR_ARGUMENT;
    if (strcmp(setup->options, "doomed") == 0) game->failure = TAC_ERR_SYSTEM;
    game->root = strcmp(setup->options, "rooted") == 0 ? getpid() : 0;
    *setup->game = (tac_game){.size = sizeof(tac_game),
                              .user = game,
                              .on_input = on_input,
                              .on_tick = on_tick,
                              .on_join = on_join,
                              .on_leave = on_leave,
                              .save = save,
                              .load = load};
    tac_entity_def clock = tac_entity_def_default();
    clock.id = CLOCK;
    clock.name = "clock";
    clock.data = ballast;
    clock.data_size = strcmp(setup->options, "heavy") == 0 ? sizeof ballast : 0;
    return tac_entity_spawn(setup->world, &clock, NULL);
}

static const tac_module MODULE = {TAC_MODULE_VERSION, 100, "tally", create, free, NULL};
TAC_EXPORT_MODULE(MODULE)
