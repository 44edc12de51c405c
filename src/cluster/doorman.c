#include "cluster/doorman.h"

#include <stdio.h>

#include "support/pace.h"

static const uint64_t SURVEY_PERIOD = TAC_NANOSECONDS / 2, LOOKUP_PERIOD = TAC_NANOSECONDS / 4;

/* Less than a client waits for a silent node. */
static const uint64_t CALLERS_PATIENCE = 4 * TAC_NANOSECONDS;

/* Between two commits. */
enum { LOOKUPS_AT_ONCE = 64 };

void tac_doorman_init(tac_doorman *doorman, tac_gateway *gateway, tac_grid grid) {
    doorman->gateway = gateway;
    doorman->grid = grid;
    doorman->told_region = TAC_MAX_REGIONS; /* which is neither a region nor none */
    pthread_mutex_init(&doorman->lock, NULL);
}

void tac_doorman_release(tac_doorman *doorman) {
    if (doorman->gateway) pthread_mutex_destroy(&doorman->lock);
    TAC_RELEASE(TAC_HEAP, doorman->callers);
}

/* From "http://host:port/" or its like. */
static tac_socket_url socket_url(const char *page) {
    tac_socket_url url = {{0}};
    if (strncmp(page, "http", strlen("http")) != 0) return url;
    page += strlen("http");
    int size = (int)strlen(page);
    (void)snprintf(url.text, sizeof url.text, "ws%.*s/ws", size - (size > 0 && page[size - 1] == '/'), page);
    return url;
}

static tac_redis_result survey(tac_doorman *doorman, tac_redis *redis) {
    tac_world_status status;
    tac_redis_result result = tac_redis_survey(redis, &status);
    if (result != TAC_REDIS_OK) return result;
    pthread_mutex_lock(&doorman->lock);
    memset(&doorman->map, 0, sizeof doorman->map);
    for (uint32_t i = 0; i < status.region_count && i < TAC_MAX_REGIONS; i++)
        doorman->map.holders[i] = socket_url(status.regions[i].url);
    for (uint32_t i = 0; i < status.standby_count && i < TAC_MAX_STANDBYS; i++)
        doorman->map.standbys[i] = socket_url(status.standby_urls[i]);
    doorman->next_survey = tac_clock_now() + SURVEY_PERIOD;
    pthread_mutex_unlock(&doorman->lock);
    return TAC_REDIS_OK;
}

/* False if nobody is due. */
static bool next_to_look_up(tac_doorman *doorman, tac_id *player) {
    uint64_t now = tac_clock_now();
    bool found = false;
    pthread_mutex_lock(&doorman->lock);
    for (uint32_t i = 0; i < doorman->callers.count && !found; i++) {
        tac_caller *caller = &doorman->callers.items[i];
        found = caller->next_lookup <= now;
        if (!found) continue;
        caller->next_lookup = now + LOOKUP_PERIOD;
        *player = caller->resume.player;
    }
    pthread_mutex_unlock(&doorman->lock);
    return found;
}

tac_redis_result tac_doorman_ask(tac_doorman *doorman, tac_redis *redis) {
    tac_redis_result result = tac_clock_now() >= doorman->next_survey ? survey(doorman, redis) : TAC_REDIS_OK;
    tac_id player;
    for (int n = 0; n < LOOKUPS_AT_ONCE && result == TAC_REDIS_OK && next_to_look_up(doorman, &player); n++) {
        uint32_t region = TAC_NONE;
        result = tac_redis_locate(redis, tac_seat_id(player), &region);
        pthread_mutex_lock(&doorman->lock);
        for (uint32_t i = 0; i < doorman->callers.count && result == TAC_REDIS_OK; i++) {
            tac_caller *caller = &doorman->callers.items[i];
            if (!tac_id_equal(caller->resume.player, player)) continue;
            caller->is_located = true;
            caller->region = region;
        }
        pthread_mutex_unlock(&doorman->lock);
    }
    return result;
}

void tac_doorman_hold(tac_doorman *doorman, const tac_arrival *resume) {
    tac_caller caller = {.resume = *resume, .deadline = tac_clock_now() + CALLERS_PATIENCE};
    pthread_mutex_lock(&doorman->lock);
    bool held = TAC_APPEND(TAC_HEAP, doorman->callers, caller);
    pthread_mutex_unlock(&doorman->lock);
    if (!held) tac_gateway_refuse(doorman->gateway, resume->connection, TAC_GOODBYE_UNAVAILABLE, NULL);
}

/* NULL if nobody serves it. */
static const char *url_of(const tac_doorman *doorman, uint32_t region) {
    return region < TAC_MAX_REGIONS && *doorman->told.holders[region].text
               ? doorman->told.holders[region].text
               : NULL;
}

static void redirect(const tac_doorman *doorman, uint64_t connection, const char *url) {
    tac_gateway_refuse(doorman->gateway, connection, url ? TAC_GOODBYE_MOVED : TAC_GOODBYE_UNAVAILABLE, url);
}

void tac_doorman_turn_away(tac_doorman *doorman, uint64_t connection) {
    const char *url = NULL;
    uint32_t count = grid_count(&doorman->grid);
    for (uint32_t n = 0; n < count && !url; n++) url = url_of(doorman, doorman->next_region++ % count);
    redirect(doorman, connection, url);
}

void tac_doorman_send_away(tac_doorman *doorman, tac_id player, uint32_t region) {
    const char *url = url_of(doorman, region);
    tac_gateway_dismiss(doorman->gateway, player, url ? TAC_GOODBYE_MOVED : TAC_GOODBYE_UNAVAILABLE, url);
}

static tac_status tell_map(tac_doorman *doorman, uint32_t own) {
    if (own == doorman->told_region && memcmp(&doorman->told, &doorman->map, sizeof doorman->map) == 0)
        return TAC_OK;
    doorman->told = doorman->map;
    doorman->told_region = own;
    const char *urls[TAC_MAX_REGIONS], *others[TAC_MAX_STANDBYS];
    tac_region_map map = {
        doorman->grid.columns, doorman->grid.rows, doorman->grid.size, own, urls, others, 0};
    for (uint32_t i = 0; i < TAC_MAX_REGIONS; i++) urls[i] = url_of(doorman, i);
    for (uint32_t i = 0; i < TAC_MAX_STANDBYS && *doorman->told.standbys[i].text; i++)
        others[map.other_url_count++] = doorman->told.standbys[i].text;
    return tac_gateway_set_regions(doorman->gateway, &map);
}

/* Returns whether they are done with. */
static bool attend_to(tac_doorman *doorman, const tac_caller *caller, uint32_t own) {
    uint64_t connection = caller->resume.connection;
    if (caller->is_located && caller->region == TAC_NONE) {
        tac_gateway_refuse(doorman->gateway, connection, TAC_GOODBYE_UNKNOWN_PLAYER, NULL);
    } else if (caller->is_located && caller->region != own) {
        redirect(doorman, connection, url_of(doorman, caller->region));
    } else if (tac_clock_now() > caller->deadline) {
        redirect(doorman, connection, NULL);
    } else {
        return false;
    }
    return true;
}

tac_status tac_doorman_attend(tac_doorman *doorman, uint32_t own, const tac_match *match,
                              tac_arrival_list *arrivals) {
    pthread_mutex_lock(&doorman->lock);
    tac_status status = tell_map(doorman, own);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < doorman->callers.count; i++) {
        const tac_caller *caller = &doorman->callers.items[i];
        bool has_come = match && tac_match_find_player(match, caller->resume.player);
        if (has_come && !TAC_APPEND(TAC_HEAP, *arrivals, caller->resume)) status = TAC_ERR_MEMORY;
        if (!has_come && !attend_to(doorman, caller, own)) doorman->callers.items[kept++] = *caller;
    }
    doorman->callers.count = kept;
    pthread_mutex_unlock(&doorman->lock);
    return status;
}

void tac_doorman_forget_callers(tac_doorman *doorman) {
    pthread_mutex_lock(&doorman->lock);
    doorman->callers.count = 0;
    doorman->next_survey = 0;
    pthread_mutex_unlock(&doorman->lock);
}
