/* The answers and warnings of one tick, kept so that printing them is no part of the tick. */
#pragma once

#include "scene/scene.h"
#include "scene/script.h"

/* A report whose text and hits are offsets, since the arrays that hold them move. */
typedef struct tac_kept_report {
    tac_report report;
    uint32_t text, first_hit;
} tac_kept_report;

/* Starts as all zeros. */
typedef struct tac_reports {
    TAC_ARRAY(tac_kept_report) kept;
    TAC_ARRAY(tac_scene_hit) hits;
    tac_chars texts;
} tac_reports;

/* Keeps a report on an action, with a copy of its text. Its hits are the last `hit_count` that were pushed.
 */
tac_status tac_reports_add(tac_reports *reports, const tac_action *action, tac_report report);

tac_report tac_reports_get(const tac_reports *reports, size_t index);
void tac_reports_clear(tac_reports *reports);
void tac_reports_release(tac_reports *reports);
