/* Holding a region: leases, fencing, journals, checkpoints and versions. */
#include <string.h>

#include "cluster/support/holder.h"

TEST(each_region_has_one_holder_and_the_rest_stand_by) {
    fresh_redis();
    holder *a = new_holder(), *b = new_holder(), *standby = new_candidate();
    EXPECT(a->tenure.region == 0 && b->tenure.region == 1 && !a->tenure.has_checkpoint);
    EXPECT_RESULT(acquire(standby), TAC_REDIS_NO_REGION, NULL);
    tac_world_status status;
    EXPECT_DONE(tac_redis_survey(a->redis, &status));
    EXPECT(status.standby_count == 1 && strcmp(status.standby_urls[0], standby->candidate.url) == 0);

    EXPECT_DONE(tac_redis_release(b->redis));
    EXPECT_DONE(acquire(standby));
    EXPECT(standby->tenure.region == 1 && standby->tenure.epoch == 2);
    EXPECT_DONE(tac_redis_survey(a->redis, &status));
    EXPECT(status.standby_count == 0);
}

TEST(a_holder_gets_its_own_region_back_without_waiting) {
    fresh_redis();
    new_holder();
    holder *b = new_holder();
    expire_lease(0);
    EXPECT_DONE(acquire(b));
    EXPECT(b->tenure.region == 1 && b->tenure.epoch == 2);
}

/* C1 */
TEST(a_deposed_holder_cannot_be_heard) {
    fresh_redis();
    holder *old = new_holder();
    commit_tick(old);
    expire_lease(0);
    holder *successor = new_holder();

    tac_batch_spawn(&old->batch, life(1));
    EXPECT_RESULT(try_tick(old), TAC_REDIS_DEPOSED, NULL);
    EXPECT(EXPECT_SOUND().entities == 0);
    EXPECT(successor->tenure.tick == 1);
    commit_tick(successor);
}

TEST(every_call_of_a_holder_is_fenced) {
    for (int call = 0; call < 4; call++) {
        fresh_redis();
        holder *old = new_holder();
        expire_lease(0);
        new_holder();
        tac_tick_records records;
        tac_redis_result result = TAC_REDIS_OK;
        if (call == 0) result = tac_redis_renew(old->redis);
        if (call == 1) result = tac_redis_release(old->redis);
        if (call == 2) result = tac_redis_upload_piece(old->redis, &(tac_upload){0});
        if (call == 3) result = tac_redis_load_journal(old->redis, 0, &records);
        EXPECT_RESULT(result, TAC_REDIS_DEPOSED, NULL);
    }
}

/* C4 */
TEST(a_successor_gets_the_checkpoint_and_exactly_the_ticks_after_it) {
    fresh_redis();
    holder *old = new_holder();
    const char *state = repeated("0123456789", 70000);
    commit_tick(old);
    commit_tick(old);
    tac_upload checkpoint = upload(old, state, NULL, 0);
    commit_tick(old);
    EXPECT_DONE(switch_to(old, &checkpoint));
    while (old->tick < 150) commit_tick(old);
    upload(old, "never switched to", NULL, 0);
    expire_lease(0);

    holder *h = new_holder();
    EXPECT(h->tenure.has_checkpoint && h->tenure.checkpoint_tick == 2 && h->tenure.tick == 150);
    tac_buffer loaded = {0};
    EXPECT_DONE(tac_redis_load_checkpoint(h->redis, &loaded));
    EXPECT_SPAN(((tac_span){loaded.items, loaded.count}), state);
    TAC_RELEASE(h->batch.allocator, loaded);
    uint32_t next = 3;
    for (tac_tick_records records = {.count = 1}; records.count > 0;) {
        EXPECT_DONE(tac_redis_load_journal(h->redis, next - 3, &records));
        for (uint32_t i = 0; i < records.count; i++, next++) {
            EXPECT(records.items[i].tick == next);
            EXPECT_SPAN(records.items[i].record, json("tick %u", next));
        }
    }
    EXPECT(next == 151);
}

TEST(a_checkpoint_that_lacks_a_piece_is_not_switched_to) {
    fresh_redis();
    holder *h = new_holder();
    commit_tick(h);
    tac_upload checkpoint = upload(h, repeated("x", 300000), NULL, 0);
    redis_command("RPOP tactus:{test}:new-checkpoint:0");
    EXPECT_RESULT(switch_to(h, &checkpoint), TAC_REDIS_REFUSED, "not all here");
    EXPECT(redis_command("LLEN tactus:{test}:journal:0")->integer == 1);
}

TEST(a_node_of_another_world_is_refused_with_the_reason) {
    fresh_redis();
    new_holder();
    const struct {
        tac_world_identity identity;
        const char *reason;
    } cases[] = {{{"scene-2", "chess", "1.0", 2, 1, 100},
                  "another scene or other options (scene-1; this node has scene-2)"},
                 {{"scene-1", "go", "1.0", 2, 1, 100}, "another game ('chess'; this node has 'go')"},
                 {{"scene-1", "chess", "1.0", 1, 2, 100}, "2x1 regions of 100 m; this node has 1x2 of 100 m"},
                 {{"scene-1", "chess", "1.0", 2, 1, 0.1}, "this node has 2x1 of 0.1 m"},
                 {{"scene-1", "chess", "1.1", 2, 1, 100}, "running another version (1.0; this node is 1.1)"}};
    for (size_t i = 0; i < TAC_COUNT_OF(cases); i++) {
        holder *stranger = new_candidate();
        stranger->candidate.identity = cases[i].identity;
        EXPECT_RESULT(acquire(stranger), TAC_REDIS_REFUSED, cases[i].reason);
    }
    redis_command("HSET tactus:{test}:world layout 2");
    EXPECT_RESULT(acquire(new_candidate()), TAC_REDIS_REFUSED, "stored in layout 2");
}

TEST(another_version_takes_over_only_a_world_that_was_stopped_cleanly) {
    fresh_redis();
    holder *old = new_holder(), *newer = new_candidate();
    newer->candidate.identity.version = "1.1";
    commit_tick(old);
    expire_lease(0);
    EXPECT_RESULT(acquire(newer), TAC_REDIS_REFUSED, "region 0 has a journal of another version (1.0");

    tac_upload last = upload(old, "state", NULL, 0);
    EXPECT_DONE(switch_to(old, &last));
    EXPECT_DONE(tac_redis_release(old->redis));
    EXPECT_DONE(acquire(newer));
    EXPECT(newer->tenure.checkpoint_tick == 1);
    EXPECT_RESULT(acquire(old), TAC_REDIS_REFUSED, "running another version (1.1");
}

TEST(a_frozen_holder_cannot_be_heard_once_the_world_has_another_version) {
    fresh_redis();
    holder *stopped = new_holder(), *frozen = new_holder(), *newer = new_candidate();
    EXPECT_DONE(tac_redis_release(stopped->redis));
    expire_lease(frozen->tenure.region);
    newer->candidate.identity.version = "1.1";
    EXPECT_DONE(acquire(newer));
    EXPECT(newer->tenure.region != frozen->tenure.region);
    EXPECT_RESULT(try_tick(frozen), TAC_REDIS_DEPOSED, "no longer");
}

TEST(a_survey_shows_holders_only_while_their_leases_last) {
    fresh_redis();
    tac_redis *onlooker = new_candidate()->redis;
    tac_world_status status;
    EXPECT_RESULT(tac_redis_survey(onlooker, &status), TAC_REDIS_REFUSED, "no such world");
    holder *a = new_holder();
    new_holder();
    tac_batch_post(&a->batch, 1, text("note"));
    commit_tick(a);
    expire_lease(1);

    EXPECT_DONE(tac_redis_survey(onlooker, &status));
    EXPECT(status.region_count == 2 && status.identity.region_size == 100);
    assert_string_equal(status.regions[0].url, a->candidate.url);
    EXPECT(status.regions[0].tick == 1 && status.regions[0].entity_count == 7);
    EXPECT(status.regions[1].url[0] == '\0' && status.regions[1].letters_waiting == 1);
}
