/* The carousel's hooks: mail, and the entries in its books. */
#include <stdlib.h>
#include <string.h>

#include "carousel.h"

static void write_papers(carousel *game, const tac_entity *entity, const papers *own) {
    papers old = papers_of(entity);
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): it has no padding */
    if (tac_entity_is_alive(entity) && memcmp(&old, own, sizeof old) != 0)
        tac_entity_set_data(game->world, tac_entity_id(entity), own, sizeof *own);
}

static void take_input(carousel *game, const tac_input *input) {
    message got = {0};
    memcpy(&got, input->data, input->size < sizeof got ? input->size : sizeof got);
    const tac_entity *rider = tac_entity_find(game->world, input->sender);
    if (!rider) {
        if (got.kind == MESSAGE_MAIL) add_to(&game->books.returned[got.number % MAX_RIDERS], got.number);
        return;
    }
    papers own = papers_of(rider);
    if (got.kind == MESSAGE_MAIL) add_to(&own.received, got.number);
    if (got.kind == MESSAGE_INPUT) own.disorders += got.number != ++own.inputs;
    if (got.kind == MESSAGE_WALK) own.goal = got.goal;
    write_papers(game, rider, &own);
}

/* A letter's number tells its rider and its region too. Only the middle region sends tags, and only by mail,
 * so they must never be seen to fall. */
static void write_to(carousel *game, const tac_entity *entity, uint64_t tick) {
    papers target = papers_of(entity);
    if (target.role != ROLE_RIDER || (target.pace > 0 && (tick + target.number) % 4 != 0)) return;
    books *own = &game->books;
    uint32_t region = region_of(game);
    message letter = {MESSAGE_MAIL, (++own->serial * REGION_COUNT + region) * MAX_RIDERS + target.number, 0};
    if (tac_world_queue_input(game->world, tac_entity_id(entity), &letter, sizeof letter) == TAC_OK)
        add_to(&own->sent[target.number], letter.number);
    if (region == 1 && tac_entity_is_proxy(entity))
        tac_entity_set_tag(game->world, tac_entity_id(entity), ++own->tags[target.number]);
}

static void run_tick(carousel *game, uint64_t tick) {
    bool writes = !game->books.resting;
    for (const tac_entity *e = tac_world_next_entity(game->world, NULL); e;
         e = tac_world_next_entity(game->world, e)) {
        papers own = papers_of(e);
        own.disorders += tac_entity_tag(e) < own.last_tag;
        own.last_tag = tac_entity_tag(e);
        if (writes && tick % 3 == 0) write_to(game, e, tick);
        move(game, e, &own);
        write_papers(game, e, &own);
    }
    for (const tac_entity *e = tac_world_next_proxy(game->world, NULL); e && writes;
         e = tac_world_next_proxy(game->world, e))
        write_to(game, e, tick);
    if (writes && game->has_traffic) spawn_visitors(game, tick);
    report(game, tick);
}

static tac_status save(void *user, tac_saver *saver) {
    const carousel *game = user;
    return tac_saver_write(saver, &game->books, sizeof game->books);
}

static tac_status load(void *user, const void *data, size_t size) {
    carousel *game = user;
    if (size != sizeof game->books) return tac_game_fail(TAC_ERR_ARGUMENT, "the books have the wrong size");
    memcpy(&game->books, data, size);
    return TAC_OK;
}

#if TACTUS_PHYSICS
typedef tac_physics_tick any_tick;
#else
typedef tac_tick any_tick;
#endif

static void on_input(void *user, const any_tick *tick, const tac_input *input) {
    (void)tick;
    take_input(user, input);
}

static void on_tick(void *user, const any_tick *tick) {
    run_tick(user, tick->number);
}

static bool on_join(void *user, const any_tick *tick, const tac_join *join) {
    (void)tick;
    return obey(user, join);
}

#if TACTUS_PHYSICS
static uint64_t name_of(const tac_event_side *side) {
    return (side->id.high * 31 + side->id.low) * 1000003 + side->incarnation;
}

static void post_physics(void *user, const tac_physics_tick *tick) {
    books *own = &((carousel *)user)->books;
    for (size_t i = 0; i < tick->event_count; i++) {
        const tac_event *event = tac_physics_event(tick->physics, i);
        uint64_t pair = name_of(event->a) * 0x10001 + name_of(event->b);
        if (event->kind == TAC_EVENT_START) add_to(&own->starts, pair);
        if (event->kind != TAC_EVENT_STOP) continue;
        add_to(&own->stops, pair);
        own->stops_by_reason[event->reason]++;
    }
}

static tac_status attach(carousel *game, tac_setup *setup) {
    tac_physics_game hooks = tac_physics_game_default();
    hooks.user = game;
    hooks.on_input = on_input;
    hooks.on_tick = on_tick;
    hooks.post_physics = post_physics;
    hooks.on_join = on_join;
    hooks.save = save;
    hooks.load = load;
    tac_physics_def def = tac_physics_def_default();
    def.game = &hooks;
    def.step_rate = TICK_RATE;
    return tac_setup_add_physics(setup, &def, &game->physics);
}
#else
static tac_status attach(carousel *game, tac_setup *setup) {
    *setup->game = (tac_game){.size = sizeof(tac_game),
                              .user = game,
                              .on_input = on_input,
                              .on_tick = on_tick,
                              .on_join = on_join,
                              .save = save,
                              .load = load};
    return TAC_OK;
}
#endif

static tac_status create(tac_setup *setup) {
    carousel *game = setup->state = calloc(1, sizeof *game);
    if (!game) return tac_game_fail(TAC_ERR_MEMORY, "out of memory");
    const char *riders = strstr(setup->options, "riders=");
    unsigned long count = riders ? strtoul(riders + strlen("riders="), NULL, 10) : 0;
    if (count > MAX_RIDERS - MAX_PLAYERS) return tac_game_fail(TAC_ERR_ARGUMENT, "too many riders");
    *game = (carousel){.world = setup->world,
                       .has_traffic = count > 0,
                       .reads_clock = strstr(setup->options, "clock") != NULL};

    tac_status status = attach(game, setup);
    for (uint32_t i = 0; i < count && status == TAC_OK; i++) status = spawn_rider(game, rider_id(i), i);
    return status;
}

static const tac_module MODULE = {TAC_MODULE_VERSION, TICK_RATE, "carousel", create, free, NULL};
TAC_EXPORT_MODULE(MODULE)
