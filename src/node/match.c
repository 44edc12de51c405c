/* Makes a match, turns a tick's arrivals into calls on its world, and the world's notices into outcomes. */
#include "node/match.h"

#include <inttypes.h>

#include "core/host.h"
#include "core/simulation.h"
#include "node/match_state.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/id_list.h"

enum { DEFAULT_TICK_RATE = 60 };

tac_status tac_module_check(const tac_module *module) {
    if (!tac_check_given(module, "module")) return TAC_ERR_ARGUMENT;
    if (module->version < 1 || module->version > TAC_MODULE_VERSION) {
        return tac_fail(TAC_ERR_ARGUMENT,
                        "the module is of version %" PRIu32
                        ", and this Tactus (%s) runs version %d and earlier ones; build it "
                        "again with this release's headers",
                        module->version, tac_version(), TAC_MODULE_VERSION);
    }
    if (!module->create) return tac_fail(TAC_ERR_ARGUMENT, "module.create: must not be NULL");
    if (!module->name || !*module->name || strlen(module->name) > TAC_MAX_NAME_SIZE)
        return tac_fail(TAC_ERR_ARGUMENT, "module.name: must have from 1 to %d bytes", TAC_MAX_NAME_SIZE);
    return TAC_OK;
}

static tac_status make_game(tac_match *match, const tac_match_def *def) {
    const tac_module *module = def->module;
    TAC_TRY(tac_world_create(def->world, &match->world));
    tac_setup setup = {.world = match->world,
                       .options = def->options ? def->options : "",
                       .context = module->context,
                       .game = &match->game,
                       .tick_rate = module->tick_rate ? module->tick_rate : DEFAULT_TICK_RATE,
                       .host = &(tac_host){.workers = def->workers}};
    /* If the game fails without a word, an older error must not pass for its own. */
    tac_fail(TAC_OK, "the game \"%s\" could not be made", module->name);
    tac_status status = module->create(&setup);
    match->state = setup.state;
    match->tick_rate = setup.tick_rate;
    TAC_TRY(status);
    return tac_check_range(setup.tick_rate, 1, TAC_MAX_RATE, "tick_rate") ? TAC_OK : TAC_ERR_ARGUMENT;
}

tac_status tac_match_create(const tac_match_def *def, tac_match **match) {
    *match = NULL;
    TAC_TRY(tac_module_check(def->module));
    tac_match *made = tac_allocate(TAC_HEAP, sizeof *made);
    if (!made) return TAC_ERR_MEMORY;
    *made = (tac_match){.module = def->module, .game = tac_game_default(), .hash = TAC_HASH_SEED};
    tac_status status = make_game(made, def);
    if (status == TAC_OK) {
        *match = made;
    } else {
        tac_match_destroy(made);
    }
    return status;
}

void tac_match_destroy(tac_match *match) {
    if (!match) return;
    tac_world_destroy(match->world);
    if (match->state && match->module->destroy) match->module->destroy(match->state);
    TAC_RELEASE(TAC_HEAP, match->roster);
    TAC_RELEASE(TAC_HEAP, match->outcomes);
    tac_release(TAC_HEAP, match, sizeof *match);
}

tac_world *tac_match_world(const tac_match *match) {
    return match->world;
}

const tac_game *tac_match_game(const tac_match *match) {
    return &match->game;
}

const char *tac_match_name(const tac_match *match) {
    return match->module->name;
}

uint32_t tac_match_tick_rate(const tac_match *match) {
    return match->tick_rate;
}

const tac_outcome *tac_match_outcomes(const tac_match *match, size_t *count) {
    *count = match->outcomes.count;
    return match->outcomes.items;
}

uint64_t tac_match_hash(const tac_match *match) {
    return match->hash;
}

void tac_match_set_replaying(tac_match *match, bool replaying) {
    tac_world_set_replaying(match->world, replaying);
}

const tac_player *tac_match_players(const tac_match *match, size_t *count) {
    *count = match->roster.count;
    return match->roster.items;
}

static bool find(const tac_match *match, tac_id id, uint32_t *place) {
    return tac_ids_search(match->roster.items, match->roster.count, sizeof(tac_player), id, place);
}

const tac_player *tac_match_find_player(const tac_match *match, tac_id id) {
    uint32_t place;
    return find(match, id, &place) ? &match->roster.items[place] : NULL;
}

static tac_status enrol(tac_match *match, const tac_player *player) {
    uint32_t place;
    if (find(match, player->id, &place)) {
        match->roster.items[place] = *player;
    } else {
        if (!TAC_RESERVE_ONE(TAC_HEAP, match->roster)) return TAC_ERR_MEMORY;
        TAC_INSERT(match->roster, place, *player);
    }
    return TAC_OK;
}

static void strike_off(tac_match *match, tac_id id) {
    uint32_t place;
    if (find(match, id, &place)) TAC_REMOVE(match->roster, place);
}

tac_status tac_match_put_player(tac_match *match, const tac_player *player) {
    if (!TAC_RESERVE_ONE(TAC_HEAP, match->roster)) return TAC_ERR_MEMORY;
    TAC_TRY(tac_world_put_player(match->world, player->id));
    return enrol(match, player);
}

void tac_match_remove_player(tac_match *match, tac_id id) {
    tac_world_remove_player(match->world, id);
    strike_off(match, id);
}

static tac_status conclude(tac_match *match, tac_outcome outcome) {
    if (!TAC_RESERVE_ONE(TAC_HEAP, match->outcomes)) return TAC_ERR_MEMORY;
    *TAC_PUSH(match->outcomes) = outcome;
    return TAC_OK;
}

static tac_status take_join(tac_match *match, const tac_arrival *join) {
    char token[TAC_MAX_TOKEN_SIZE + 1] = "";
    if (join->data.size >= sizeof token)
        return tac_fail(TAC_ERR_ARGUMENT, "token: must be at most %d bytes", TAC_MAX_TOKEN_SIZE);
    if (join->data.size) memcpy(token, join->data.bytes, join->data.size);
    return tac_world_queue_join(match->world, join->player, token);
}

/* The digest of a guess says nothing of the secret, so the time that the comparison takes may vary. */
static tac_status take_resume(tac_match *match, const tac_arrival *resume, tac_player *player) {
    tac_outcome answer = {
        .kind = TAC_OUTCOME_UNKNOWN, .player = resume->player, .connection = resume->connection};
    if (player && memcmp(&player->digest, &resume->digest, sizeof player->digest) == 0) {
        player->ticks_left = 0;
        answer.kind = TAC_OUTCOME_ADMITTED;
        answer.number = player->last_input;
    }
    return conclude(match, answer);
}

static tac_status take_input(tac_match *match, const tac_arrival *input, tac_player *player) {
    if (input->number > player->last_input) {
        TAC_TRY(tac_world_queue_late_input(match->world, player->id, input->data.bytes, input->data.size,
                                           input->ago));
        player->last_input = input->number;
    }
    return conclude(
        match,
        (tac_outcome){.kind = TAC_OUTCOME_ACKNOWLEDGED, .player = player->id, .number = player->last_input});
}

static void take_absence(tac_player *player, uint32_t ticks) {
    /* One more, as this very tick counts down too. */
    if (player->ticks_left == 0) player->ticks_left = ticks < UINT32_MAX ? ticks + 1 : ticks;
}

static tac_status take_leave(tac_match *match, tac_id player) {
    TAC_TRY(tac_world_queue_leave(match->world, player));
    strike_off(match, player);
    return conclude(match, (tac_outcome){.kind = TAC_OUTCOME_LEFT, .player = player});
}

static tac_status take_arrival(tac_match *match, const tac_arrival *arrival) {
    uint32_t place;
    if (arrival->kind == TAC_ARRIVAL_ABSENCE && tac_id_is_nil(arrival->player)) {
        for (uint32_t i = 0; i < match->roster.count; i++)
            take_absence(&match->roster.items[i], arrival->number);
        return TAC_OK;
    }
    tac_player *player = find(match, arrival->player, &place) ? &match->roster.items[place] : NULL;
    switch (arrival->kind) {
    case TAC_ARRIVAL_JOIN: return take_join(match, arrival);
    case TAC_ARRIVAL_RESUME: return take_resume(match, arrival, player);
    case TAC_ARRIVAL_INPUT: return player ? take_input(match, arrival, player) : TAC_OK;
    case TAC_ARRIVAL_LEAVE: return player ? take_leave(match, player->id) : TAC_OK;
    case TAC_ARRIVAL_ABSENCE:
        if (player) take_absence(player, arrival->number);
        return TAC_OK;
    default: return TAC_OK;
    }
}

static tac_status time_out_absentees(tac_match *match) {
    for (uint32_t i = match->roster.count; i-- > 0;) {
        tac_player *player = &match->roster.items[i];
        if (player->ticks_left > 0 && --player->ticks_left == 0) TAC_TRY(take_leave(match, player->id));
    }
    return TAC_OK;
}

/* The world answers joins in their order. Those that the game queued itself, for bots, match no arrival. */
static tac_status read_notices(tac_match *match, const tac_arrival *arrivals, size_t count) {
    size_t cursor = 0, next = 0;
    for (tac_notice notice; tac_world_next_notice(match->world, &cursor, &notice, sizeof notice);) {
        tac_outcome outcome = {.player = notice.player, .data = {notice.data, notice.size}};
        if (notice.kind == TAC_NOTICE_MESSAGE) {
            outcome.kind = TAC_OUTCOME_MESSAGE;
        } else if (notice.kind == TAC_NOTICE_DISMISSED) {
            outcome.kind = TAC_OUTCOME_DISMISSED;
            strike_off(match, notice.player);
        } else {
            while (next < count && arrivals[next].kind != TAC_ARRIVAL_JOIN) next++;
            if (next == count || !tac_id_equal(arrivals[next].player, notice.player)) continue;
            const tac_arrival *join = &arrivals[next++];
            outcome.kind = notice.kind == TAC_NOTICE_ADMITTED ? TAC_OUTCOME_ADMITTED : TAC_OUTCOME_REFUSED;
            outcome.connection = join->connection;
            if (outcome.kind == TAC_OUTCOME_ADMITTED)
                TAC_TRY(enrol(match, &(tac_player){.id = join->player, .digest = join->digest}));
        }
        TAC_TRY(conclude(match, outcome));
    }
    return TAC_OK;
}

static uint64_t hash_change(uint64_t hash, const tac_change *change) {
    const tac_entity *entity = change->entity;
    hash = hash_word(hash_id(hash, entity->id), (uint64_t)entity->tag << 32 | change->what);
    hash = hash_quat(hash_position(hash, entity->position), entity->rotation);
    hash = hash_vec3(hash_vec3(hash, entity->velocity), entity->angular_velocity);
    if (!entity->data || !(change->what & (TAC_CHANGE_SPAWNED | TAC_CHANGE_DATA))) return hash;
    return hash_word(hash, tac_checksum((tac_span){entity->data->bytes, entity->data->size}));
}

/* The changes are summed: their order is no part of the state, and a processor can overlap the work. */
static uint64_t hash_tick(const tac_match *match) {
    const tac_store *store = tac_world_store(match->world);
    uint64_t changes = 0;
    for (uint32_t i = 0; i < store->last_changes.count; i++)
        changes += hash_change(TAC_HASH_SEED, &store->last_changes.items[i]);
    uint64_t hash = hash_word(hash_word(match->hash, tac_world_tick_count(match->world)), changes);
    for (uint32_t i = 0; i < match->outcomes.count; i++) {
        const tac_outcome *outcome = &match->outcomes.items[i];
        hash = hash_word(hash_id(hash, outcome->player), (uint64_t)outcome->kind << 32 | outcome->number);
        hash = hash_word(hash, tac_checksum(outcome->data));
    }
    return hash;
}

/* A tick that has run to its end may still report a bad argument, as from `collider_for`. The world is sound
 * then, and one bad entity must not end everyone's match. */
static tac_status run_world(tac_match *match, tac_duration elapsed) {
    uint64_t before = tac_world_tick_count(match->world);
    tac_status status = tac_world_run_tick(match->world, &match->game, elapsed);
    match->mistake[0] = '\0';
    if (status != TAC_ERR_ARGUMENT || tac_world_tick_count(match->world) == before) return status;
    memcpy(match->mistake, tac_last_error(), sizeof match->mistake);
    return TAC_OK;
}

tac_status tac_match_tick(tac_match *match, const tac_arrival *arrivals, size_t count, tac_duration elapsed) {
    match->outcomes.count = 0;
    for (size_t i = 0; i < count; i++) TAC_TRY(take_arrival(match, &arrivals[i]));
    TAC_TRY(time_out_absentees(match));
    TAC_TRY(run_world(match, elapsed));
    TAC_TRY(read_notices(match, arrivals, count));
    match->hash = hash_tick(match);
    /* This comes after the hash, which must not depend on the wording. */
    tac_span mistake = {(const unsigned char *)match->mistake, strlen(match->mistake)};
    return mistake.size ? conclude(match, (tac_outcome){.kind = TAC_OUTCOME_MISTAKE, .data = mistake})
                        : TAC_OK;
}
