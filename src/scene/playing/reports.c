/* Stores a tick's reports in arrays that are reused from tick to tick. */
#include "scene/playing/reports.h"

tac_status tac_reports_add(tac_reports *reports, const tac_action *action, tac_report report) {
    uint32_t text = chars_append_text(&reports->texts, report.text);
    if (text == TAC_NONE || !TAC_RESERVE_ONE(TAC_HEAP, reports->kept)) return TAC_ERR_MEMORY;
    report.action_index = action->index;
    report.line = action->line;
    *TAC_PUSH(reports->kept) =
        (tac_kept_report){report, text, reports->hits.count - (uint32_t)report.hit_count};
    return TAC_OK;
}

tac_report tac_reports_get(const tac_reports *reports, size_t index) {
    const tac_kept_report *kept = &reports->kept.items[index];
    tac_report report = kept->report;
    report.text = reports->texts.items + kept->text;
    report.hits = report.hit_count > 0 ? reports->hits.items + kept->first_hit : NULL;
    return report;
}

void tac_reports_clear(tac_reports *reports) {
    reports->kept.count = 0;
    reports->hits.count = 0;
    reports->texts.count = 0;
}

void tac_reports_release(tac_reports *reports) {
    TAC_RELEASE(TAC_HEAP, reports->kept);
    TAC_RELEASE(TAC_HEAP, reports->hits);
    TAC_RELEASE(TAC_HEAP, reports->texts);
}
