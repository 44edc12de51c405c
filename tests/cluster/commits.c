/* What a commit does to the directory and the inboxes, and that it does all of it or none. */
#include <string.h>

#include "cluster/support/holder.h"

static uint32_t owner_of(tac_life wanted) {
    uint32_t region = 0;
    EXPECT_DONE(tac_redis_locate(new_candidate()->redis, wanted.id, &region));
    return region;
}

static void hand_off(holder *from, uint32_t region, tac_life traveller) {
    tac_batch_hand_off(&from->batch, region, &traveller, 1, text("parcel"));
}

static void expect_letter(const holder *h, uint32_t index, tac_letter_kind kind, uint32_t number,
                          const char *payload) {
    EXPECT(index < h->letters.count);
    const tac_letter *letter = &h->letters.items[index];
    EXPECT(letter->kind == kind && letter->number == number && letter->position == h->taken + index + 1);
    EXPECT_SPAN(letter->payload, payload);
}

/* C1 */
TEST(a_handoff_changes_the_owner_and_delivers_the_parcel_in_one_step) {
    fresh_redis();
    holder *a = new_holder(), *b = new_holder();
    tac_batch_spawn(&a->batch, life(1));
    commit_tick(a);
    EXPECT(owner_of(life(1)) == 0 && owner_of(life(2)) == TAC_NONE);

    tac_batch_post(&a->batch, 1, text("note"));
    hand_off(a, 1, life(1));
    commit_tick(a);
    EXPECT(owner_of(life(1)) == 1 && EXPECT_SOUND().entities_travelling == 1);
    commit_tick(b);
    expect_letter(b, 0, TAC_LETTER_NOTE, 0, "note");
    expect_letter(b, 1, TAC_LETTER_HANDOFF, 0, "parcel");
    tac_batch_arrive(&b->batch, life(1), 0);
    commit_tick(b);
    EXPECT(b->letters.count == 0 && EXPECT_SOUND().entities_travelling == 0);
}

/* C2 */
TEST(mail_keeps_its_number_while_it_chases_its_target) {
    fresh_redis();
    holder *a = new_holder(), *b = new_holder();
    tac_batch_spawn(&a->batch, life(1));
    commit_tick(a);
    tac_batch_mail(&b->batch, life(1), text("first"));
    commit_tick(b);
    hand_off(a, 1, life(1));
    commit_tick(a);
    expect_letter(a, 0, TAC_LETTER_MAIL, 1, "first");
    tac_batch_mail(&b->batch, (tac_life){life(1).id, 0}, text("second"));
    commit_tick(b);
    expect_letter(b, 1, TAC_LETTER_MAIL, 2, "second");
    EXPECT(b->letters.items[1].target.incarnation == 1);

    tac_batch_forward(&a->batch, life(1), 1, text("first"));
    commit_tick(a);
    tac_batch_arrive(&b->batch, life(1), 0);
    commit_tick(b);
    expect_letter(b, 0, TAC_LETTER_MAIL, 1, "first");
    EXPECT(EXPECT_SOUND().mail_waiting == 2);
    tac_batch_apply_mail(&b->batch, life(1), 1);
    tac_batch_apply_mail(&b->batch, life(1), 2);
    commit_tick(b);
    EXPECT(EXPECT_SOUND().totals.mail_applied == 2);
}

TEST(mail_for_the_dead_is_counted_once_and_never_reaches_a_later_life) {
    fresh_redis();
    holder *a = new_holder();
    tac_batch_spawn(&a->batch, life(1));
    tac_batch_mail(&a->batch, life(1), text("too late"));
    tac_batch_despawn(&a->batch, life(1));
    tac_batch_spawn(&a->batch, (tac_life){life(1).id, 2});
    commit_tick(a);
    tac_batch_forward(&a->batch, life(1), 1, text("too late"));
    tac_batch_mail(&a->batch, life(1), text("later still"));
    commit_tick(a);
    EXPECT(a->letters.count == 0 && EXPECT_SOUND().totals.mail_dropped == 2);
}

TEST(of_two_claims_to_one_id_the_first_is_granted) {
    fresh_redis();
    holder *a = new_holder(), *b = new_holder();
    tac_life wanted = life(1);
    tac_batch_claim(&b->batch, 1, &wanted, 1, text("b"));
    tac_batch_claim(&a->batch, 0, &wanted, 1, text("a"));
    commit_tick(b);
    commit_tick(a);
    expect_letter(b, 0, TAC_LETTER_GRANT, 0, "b");
    expect_letter(a, 0, TAC_LETTER_REFUSAL, 0, "a");
    EXPECT(owner_of(wanted) == 1 && EXPECT_SOUND().entities == 1);
}

TEST(a_commit_may_have_more_deeds_than_lua_takes_arguments) {
    enum { COUNT = 10000 };
    fresh_redis();
    holder *a = new_holder(), *b = new_holder();
    for (uint32_t i = 1; i <= COUNT; i++) {
        tac_batch_spawn(&a->batch, life(i));
        tac_batch_contact(&a->batch, life(i), life(i + 1), true);
        hand_off(a, 1, life(i));
    }
    commit_tick(a);
    do {
        for (uint32_t i = 0; i < b->letters.count; i++)
            tac_batch_arrive(&b->batch, b->letters.items[i].target, 0);
        commit_tick(b);
    } while (b->letters.count > 0);
    tac_audit audit = EXPECT_SOUND();
    EXPECT(audit.entities == COUNT && audit.entities_travelling == 0 && audit.open_contacts == COUNT);
}

TEST(a_world_that_has_emptied_leaves_only_its_checkpoints) {
    fresh_redis();
    holder *a = new_holder();
    for (uint32_t i = 1; i <= 20; i++) {
        tac_batch_spawn(&a->batch, life(i));
        tac_batch_mail(&a->batch, life(i), text("mail"));
        tac_batch_contact(&a->batch, life(i), life(99), true);
        commit_tick(a);
        tac_batch_contact(&a->batch, life(99), life(i), false);
        tac_batch_despawn(&a->batch, life(i));
        commit_tick(a);
    }
    tac_upload checkpoint = upload(a, "state", NULL, 0);
    EXPECT_DONE(switch_to(a, &checkpoint));
    EXPECT(redis_command("EXISTS tactus:{test}:world tactus:{test}:regions tactus:{test}:checkpoint:0 "
                         "tactus:{test}:census:0")
               ->integer == 4);
    EXPECT(redis_command("DBSIZE")->integer == 4);
}

TEST(a_checkpoint_keeps_the_letters_after_it) {
    fresh_redis();
    holder *a = new_holder();
    tac_batch_post(&a->batch, 0, text("before"));
    commit_tick(a);
    tac_batch_post(&a->batch, 0, text("after"));
    commit_tick(a);
    tac_upload checkpoint = upload(a, "state", NULL, 0);
    a->letters.count = 1;
    commit_tick(a);
    EXPECT_DONE(switch_to(a, &checkpoint));

    EXPECT_DONE(acquire(a));
    EXPECT(a->tenure.checkpoint_inbox_taken == 1 && a->tenure.inbox_taken == 2);
    a->taken = 1;
    EXPECT_DONE(switch_to(a, NULL));
    EXPECT(a->letters.count == 1);
    expect_letter(a, 0, TAC_LETTER_NOTE, 0, "after");
}

/* The memory runs out in the middle of one commit, which must finish; the next is refused whole. */
TEST(running_out_of_memory_never_splits_a_commit) {
    enum { EACH = 100 };
    fresh_redis();
    holder *a = new_holder();
    redis_command("CONFIG SET maxmemory 8mb");
    const char *note = repeated("x", 3000);
    uint32_t committed = 0;
    for (;; committed++) {
        EXPECT(committed < 100);
        for (uint32_t i = 1; i <= EACH; i++) {
            tac_batch_post(&a->batch, 1, text(note));
            tac_batch_spawn(&a->batch, life(committed * EACH + i));
        }
        if (try_tick(a) != TAC_REDIS_OK) break;
    }
    EXPECT_TEXT(tac_last_error(), "out of memory: raise its maxmemory");
    redis_command("CONFIG SET maxmemory 0");
    EXPECT(committed > 0 && EXPECT_SOUND().entities == (uint64_t)committed * EACH);
    EXPECT(redis_command("LLEN tactus:{test}:inbox:1")->integer == (long long)committed * EACH);
}

TEST(a_key_of_the_wrong_type_stops_a_commit_before_its_first_write) {
    fresh_redis();
    holder *a = new_holder();
    redis_command("SET tactus:{test}:inbox:1 text");
    tac_batch_spawn(&a->batch, life(1));
    hand_off(a, 1, life(1));
    EXPECT_RESULT(try_tick(a), TAC_REDIS_REFUSED, "damaged");
    EXPECT(redis_command("DBSIZE")->integer == 3);
}
