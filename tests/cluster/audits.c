/* Each way of breaking a guarantee, and that the audit notices it. */
#include "cluster/support/holder.h"

#define ONE "00000000-0000-abcd-0000-000000000001"

static holder *a, *b;

/* Region 0 owns life(1) and life(2). */
static void found_world(void) {
    fresh_redis();
    a = new_holder();
    b = new_holder();
    tac_batch_spawn(&a->batch, life(1));
    tac_batch_spawn(&a->batch, life(2));
    commit_tick(a);
    EXPECT(EXPECT_SOUND().entities == 2);
}

static void take_census(holder *h, const tac_life *lives, size_t count) {
    tac_upload checkpoint = upload(h, "state", lives, count);
    EXPECT_DONE(switch_to(h, &checkpoint));
}

TEST(an_entity_missing_from_its_region_is_lost) {
    found_world();
    take_census(a, (tac_life[]){life(2)}, 1);
    EXPECT_BREACH("C1: " ONE " is lost: region 0");
}

TEST(an_entity_in_two_regions_is_doubled) {
    found_world();
    take_census(b, (tac_life[]){life(1), life(3)}, 2);
    EXPECT_BREACH("C1: " ONE " is doubled, in regions 0 and 1");
    EXPECT_BREACH("000000000003, which is not in the directory");
}

TEST(a_parcel_that_is_taken_but_not_opened_is_lost) {
    found_world();
    tac_batch_hand_off(&a->batch, 1, (tac_life[]){life(2), life(1)}, 2, text("parcel"));
    commit_tick(a);
    commit_tick(b);
    EXPECT_SOUND();
    commit_tick(b);
    EXPECT_BREACH("C1: " ONE " is lost: region 1");
}

TEST(acting_on_anothers_entity_is_remembered) {
    found_world();
    tac_batch_despawn(&b->batch, life(1));
    commit_tick(b);
    take_census(b, NULL, 0);
    EXPECT_BREACH("C1: region 1, tick 1: despawned " ONE ", which is in region 0");
}

TEST(mail_applied_twice_or_out_of_order_is_a_breach) {
    for (uint32_t wrong = 1; wrong <= 3; wrong += 2) {
        found_world();
        for (int i = 0; i < 3; i++) tac_batch_mail(&a->batch, life(1), text("mail"));
        tac_batch_apply_mail(&a->batch, life(1), 1);
        tac_batch_apply_mail(&a->batch, life(1), wrong);
        commit_tick(a);
        EXPECT_BREACH(json("C2: region 0, tick 2: " ONE " applied letter %u after 1", wrong));
    }
}

TEST(an_entity_that_has_forgotten_its_mail_is_a_breach) {
    found_world();
    tac_batch_mail(&a->batch, life(1), text("mail"));
    tac_batch_apply_mail(&a->batch, life(1), 1);
    commit_tick(a);
    take_census(a, (tac_life[]){life(1), life(2)}, 2);
    EXPECT_BREACH("C2: " ONE " has applied 0 letters in region 0, but 1");
}

TEST(a_contact_must_alternate_whichever_region_reports_it) {
    found_world();
    tac_batch_contact(&a->batch, life(1), life(2), true);
    commit_tick(a);
    tac_batch_contact(&b->batch, life(2), life(1), false);
    tac_batch_contact(&b->batch, life(2), life(1), true);
    commit_tick(b);
    EXPECT(EXPECT_SOUND().open_contacts == 1);

    tac_batch_contact(&a->batch, life(1), life(2), true);
    tac_batch_contact(&a->batch, life(1), life(3), false);
    commit_tick(a);
    EXPECT_BREACH("started twice");
    EXPECT_BREACH("stopped with no start");
}

TEST(a_tick_that_is_committed_twice_is_a_breach) {
    found_world();
    a->tick--;
    commit_tick(a);
    EXPECT_BREACH("C4: region 0, tick 2: tick 1 was committed");
}

TEST(missing_records_are_a_breach) {
    const char *cases[][2] = {{"journal:0", "C4: the journal of region 0"},
                              {"checkpoint:0", "C4: the checkpoint of region 0"},
                              {"inbox:1", "C4: the inbox of region 1"},
                              {"contacts", "C3: 1 starts and 0 stops have left 0"},
                              {"directory", "C1: 2 spawns and 0 despawns have left 0"}};
    for (size_t i = 0; i < TAC_COUNT_OF(cases); i++) {
        found_world();
        take_census(a, (tac_life[]){life(1), life(2)}, 2);
        tac_batch_post(&a->batch, 1, text("note"));
        tac_batch_contact(&a->batch, life(1), life(2), true);
        commit_tick(a);
        redis_command("DEL tactus:{test}:%s", cases[i][0]);
        EXPECT_BREACH(cases[i][1]);
    }
}

TEST(a_lost_letter_and_a_missing_stop_are_breaches_only_if_they_last) {
    for (int mended = 0; mended < 2; mended++) {
        found_world();
        tac_batch_mail(&a->batch, life(1), text("mail"));
        tac_batch_contact(&a->batch, life(1), life(2), true);
        tac_batch_contact(&a->batch, life(1), (tac_life){life(9).id, 0}, true); /* scenery */
        commit_tick(a);
        tac_batch_despawn(&a->batch, life(2));
        commit_tick(a);
        tac_redis *redis = new_candidate()->redis;
        tac_audit audit = {0};
        EXPECT_DONE(tac_audit_look(&audit, redis));
        EXPECT(audit.doubts.count == 2 && audit.breach_count == 0);

        if (mended) tac_batch_apply_mail(&a->batch, life(1), 1);
        if (mended) tac_batch_contact(&a->batch, life(1), life(2), false);
        for (int i = 0; i < TAC_PATIENCE_TICKS; i++) {
            commit_tick(a);
            commit_tick(b);
        }
        EXPECT_DONE(tac_audit_look(&audit, redis));
        EXPECT(audit.doubts.count == 0 && audit.breach_count == (mended ? 0 : 2));
        if (!mended) EXPECT_TEXT(audit.breaches[1], "C3", "have not stopped");
        if (!mended) EXPECT_TEXT(audit.breaches[0], "C2: letter 1 for " ONE " is lost");
        tac_audit_release(&audit, redis);
    }
}
