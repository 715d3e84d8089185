// Summarising the cases of a row as one verdict and one set of counts.
#include "goldens/suite/row.h"

const char *const sc_row_verdict_names[SC_VERDICTS] = {"green", "red", "defects", "not measured",
                                                       "error"};

// What an unmeasured case compared says nothing either way, so it counts as masked.
static void add_tally(sc_row_summary *summary, sc_tally tally, sc_verdict verdict) {
    if (verdict == SC_NOT_MEASURED)
        tally = (sc_tally){tally.unit, .masked = tally.compared + tally.masked};
    size_t i = 0;
    while (i < summary->tallies.count && strcmp(summary->tallies.items[i].unit, tally.unit) != 0)
        i++;
    if (i == summary->tallies.count)
        SC_PUSH(summary->tallies, (sc_tally){.unit = tally.unit});
    summary->tallies.items[i].compared += tally.compared;
    summary->tallies.items[i].differ += tally.differ;
    summary->tallies.items[i].masked += tally.masked;
}

sc_row_summary sc_summarise_row(const sc_report *cases) {
    const sc_case *worst = sc_report_worst(cases, 0);
    sc_row_summary summary = {.verdict = worst->verdict, .reason = worst->reason};
    for (size_t i = 0; i < cases->count; i++) {
        const sc_case *judged = cases->items[i];
        summary.cases[judged->verdict]++;
        if (sc_case_was_measured(judged))
            summary.evidence |= 1U << judged->evidence;
        for (size_t tally = 0; tally < judged->tallies.count; tally++)
            add_tally(&summary, judged->tallies.items[tally], judged->verdict);
    }
    return summary;
}
