/* What one commit carries: the journal records of some ticks, and the deeds of those ticks, in order.
 *
 * A deed either acts on other regions (handoff, claim, mail, note) or tells Redis what the region really did
 * (arrival, applied mail, contact). Redis holds each against its directory, and records a breach for the
 * audit if they disagree. A replay makes no deeds. Only a contact may name scenery, with an incarnation of 0.
 */
#pragma once

#include "support/bytes.h"

/* One life of an entity. */
typedef struct tac_life {
    tac_id id;
    uint32_t incarnation;
} tac_life;

/* Starts as zeros, but for the allocator. Running out of memory is remembered, and fails the commit. */
typedef struct tac_batch {
    const tac_allocator *allocator;
    tac_buffer deeds;
    tac_buffer contacts;
    tac_buffer records;
    tac_buffer holdings; /* how the open tick has changed what the region owns */
    uint32_t tick_count;
    uint64_t last_tick;
    bool failed;
} tac_batch;

/* A new entity of this region: one of the scene's, or one whose id no other region can make. */
void tac_batch_spawn(tac_batch *batch, tac_life life);

/* Mail that it had not applied is counted as dropped, wherever that mail is. */
void tac_batch_despawn(tac_batch *batch, tac_life life);

/* `region` owns these from this commit on, and gets a TAC_LETTER_HANDOFF. */
void tac_batch_hand_off(tac_batch *batch, uint32_t region, const tac_life *lives, uint32_t count,
                        tac_span payload);

/* Asks for ids that the game chose. If all are free, `region` (which may be this one) owns them and gets a
 * TAC_LETTER_GRANT; if not, this region gets a TAC_LETTER_REFUSAL. An incarnation of 0 is set on arrival. */
void tac_batch_claim(tac_batch *batch, uint32_t region, const tac_life *lives, uint32_t count,
                     tac_span payload);

/* For each entity of a handoff or a grant, in the tick that takes the letter. It has applied `mail_applied`
 * letters in its life. */
void tac_batch_arrive(tac_batch *batch, tac_life life, uint32_t mail_applied);

/* Puts a TAC_LETTER_NOTE in the inbox of `region`, in order with all else that this region sends there. */
void tac_batch_post(tac_batch *batch, uint32_t region, tac_span payload);

/* Redis numbers it from 1 for each life, and sends it to the owner, which may be this region. An incarnation
 * of 0 means whichever lives. Mail for the dead is counted and dropped. */
void tac_batch_mail(tac_batch *batch, tac_life target, tac_span payload);

/* Passes on a TAC_LETTER_MAIL whose target is not here, with its number kept. */
void tac_batch_forward(tac_batch *batch, tac_life target, uint32_t number, tac_span payload);

/* The letter was used up, even if the world refused its command. */
void tac_batch_apply_mail(tac_batch *batch, tac_life target, uint32_t number);

/* A start or a stop that this region reported. The two may come in either order. */
void tac_batch_contact(tac_batch *batch, tac_life a, tac_life b, bool starts);

/* Closes a tick, whose number is one more than the last. `inbox_taken` is the number of the last letter that
 * the region has used so far. Deeds that no tick closes need a checkpoint in the same commit. */
void tac_batch_end_tick(tac_batch *batch, uint64_t tick, uint64_t inbox_taken, tac_span record);

/* Keeps the memory. */
void tac_batch_clear(tac_batch *batch);
void tac_batch_release(tac_batch *batch);

/* A census goes with each checkpoint, for the audit: every entity that the region owns, in any order, taken
 * from the world itself. Returns false if out of memory. */
bool tac_census_add(const tac_allocator *allocator, tac_buffer *census, tac_life life, uint32_t mail_applied);
