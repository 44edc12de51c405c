#include "cluster/support/realm.h"

#include "core/store.h"

static tac_status create(tac_setup *setup) {
    realm *world = (realm *)setup->context;
    tac_physics_def def = tac_physics_def_default();
    world->hooks.size = sizeof world->hooks;
    def.game = &world->hooks;
    if (!world->has_gravity) def.gravity = vec(0, 0, 0);
    EXPECT_OK(tac_setup_add_physics(setup, &def, &world->newest_physics));
    if (world->build) world->build((rig){.world = setup->world, .physics = world->newest_physics});
    return TAC_OK;
}

static uint32_t region_count(const realm *world) {
    return world->columns * world->rows;
}

static void take_over(realm *world, province *part) {
    EXPECT_DONE(acquire(part->node));
    tac_takeover takeover = {
        .redis = part->node->redis,
        .tenure = part->node->tenure,
        .def = {.match.module = &world->module, .grid = {world->columns, world->rows, REALM_REGION_SIZE}}};
    EXPECT_DONE(tac_take_over(&takeover));
    part->region = takeover.region;
    part->inbox = takeover.inbox;
    part->physics = world->newest_physics;
}

void realm_open(realm *world) {
    fresh_redis();
    world->module = (tac_module){TAC_MODULE_VERSION, REALM_RATE, "realm", create, NULL, world};
    for (uint32_t i = 0; i < region_count(world); i++) {
        province *part = &world->provinces[i];
        part->node = new_candidate();
        part->node->candidate.identity.columns = world->columns;
        part->node->candidate.identity.rows = world->rows;
        take_over(world, part);
        assert_int_equal(part->node->tenure.region, i);
    }
}

static void drop(province *part) {
    tac_region_destroy(part->region);
    tac_inbox_release(&part->inbox);
    tac_batch_clear(&part->node->batch);
}

tac_world_totals realm_close(realm *world) {
    realm_run(world, 10);
    /* A census is taken from the world itself. */
    for (uint32_t i = 0; i < region_count(world); i++) realm_checkpoint(world, i);
    for (uint32_t i = 0; i < region_count(world); i++) drop(&world->provinces[i]);
    tac_audit audit = {0};
    EXPECT_DONE(tac_audit_look(&audit, world->provinces[0].node->redis));
    uint32_t doubts = audit.doubts.count;
    tac_audit_release(&audit, world->provinces[0].node->redis);
    if (audit.breach_count > 0) FAIL("the audit found: %s", audit.breaches[0]);
    assert_int_equal(doubts + audit.entities_travelling + audit.mail_waiting, 0);
    assert_int_equal(audit.totals.mail_sent, audit.totals.mail_applied + audit.totals.mail_dropped);
    return audit.totals;
}

void realm_tick_uncommitted(realm *world, uint32_t region, const tac_turn *turn,
                            const tac_audience *audience) {
    province *part = &world->provinces[region];
    tac_turn whole = turn ? *turn : (tac_turn){0};
    whole.letter_count = tac_letters_due(part->inbox.items, part->inbox.count);
    whole.border = 8;
    whole.reconnect_ticks = 10 * REALM_RATE;
    EXPECT_OK(tac_region_tick(part->region, &whole, part->inbox.items, audience, &part->node->batch));
    tac_inbox_drop_first(&part->inbox, whole.letter_count);
    for (size_t i = 0; i < tac_physics_event_count(part->physics); i++) {
        const tac_event *event = tac_physics_event(part->physics, i);
        if (world->event_count < REALM_MOST_EVENTS)
            world->events[world->event_count++] =
                (realm_event){event->kind, event->reason, {event->a->id, event->b->id}, region};
    }
}

static void commit(province *part, const tac_upload *checkpoint) {
    tac_batch *batch = &part->node->batch;
    tac_commit sent = {batch, checkpoint, tac_region_entity_count(part->region),
                       tac_region_inbox_taken(part->region) + part->inbox.count};
    tac_letters letters;
    EXPECT_DONE(tac_redis_commit(part->node->redis, &sent, &letters));
    EXPECT(tac_inbox_add(&part->inbox, letters));
    tac_batch_clear(batch);
}

void realm_commit(realm *world, uint32_t region) {
    commit(&world->provinces[region], NULL);
}

void realm_tick(realm *world, uint32_t region) {
    realm_tick_uncommitted(world, region, NULL, NULL);
    realm_commit(world, region);
}

void realm_run(realm *world, int ticks) {
    for (int n = 0; n < ticks; n++) {
        for (uint32_t i = 0; i < region_count(world); i++) realm_tick(world, i);
    }
}

void realm_checkpoint(realm *world, uint32_t region) {
    province *part = &world->provinces[region];
    tac_region_checkpoint taken;
    EXPECT_OK(tac_region_checkpoint_take(part->region, &taken));
    EXPECT_OK(tac_region_checkpoint_encode(&taken));
    tac_upload pieces = {.tick = taken.tick,
                         .inbox_taken = taken.inbox_taken,
                         .state = {taken.state.items, taken.state.count},
                         .census = {taken.census.items, taken.census.count}};
    while (!pieces.complete) EXPECT_DONE(tac_redis_upload_piece(part->node->redis, &pieces));
    commit(part, &pieces);
    tac_region_checkpoint_release(&taken);
}

void realm_crash(realm *world, uint32_t region) {
    drop(&world->provinces[region]);
    take_over(world, &world->provinces[region]);
}

rig realm_rig(const realm *world, uint32_t region) {
    const province *part = &world->provinces[region];
    return (rig){.world = tac_match_world(tac_region_match(part->region)), .physics = part->physics};
}

uint32_t realm_owner(const realm *world, tac_id id) {
    uint32_t owner = TAC_NONE;
    for (uint32_t i = 0; i < region_count(world); i++) {
        const tac_entity *entity = tac_entity_find(realm_rig(world, i).world, id);
        if (!entity || !entity_is_local(entity)) continue;
        if (owner != TAC_NONE) FAIL("regions %u and %u both own %s", owner, i, tac_id_format(id).text);
        owner = i;
    }
    return owner;
}

void realm_await(realm *world, tac_id id, uint32_t region) {
    for (int n = 0; realm_owner(world, id) != region; n++) {
        if (n == 30 * REALM_RATE) FAIL("%s never came to region %u", tac_id_format(id).text, region);
        realm_run(world, 1);
    }
}

void realm_expect_only(realm *world, tac_event_kind kind, tac_reason reason, const char *file, int line) {
    const realm_event *first = &world->events[0];
    if (world->event_count != 1 || first->kind != kind || first->reason != reason) {
        test_fail(file, line, "there are %u events, and the first is of kind %u, for the reason %s",
                  world->event_count, first->kind, tac_reason_name(first->reason));
    }
    world->event_count = 0;
}
