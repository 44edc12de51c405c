/* The narrow phase: which pairs are worth a test, and the tests that commands need.
 * The functions that return a bool return false if out of memory. */
#pragma once

#include <tactus/events.h>

/* Judges the pairs of awake bodies at the end of a step. */
bool tac_narrow_judge_active(tac_physics *physics);

/* Judges the pairs that the tick's commands have disturbed, where they now stand, and forgets the
 * disturbance. */
bool tac_narrow_judge_disturbed(tac_physics *physics);

/* Notes which of a body's contacts the present command has parted, in case they are still apart when judged.
 */
void tac_narrow_note_cause(tac_physics *physics, uint32_t slot, tac_reason reason);

/* Whatever touches the body's shell starts nothing with it before that tick. */
void tac_narrow_grant_grace(tac_physics *physics, uint32_t slot, uint64_t until);
