#include "goldens/judge_run.h"

static void add_difference(sc_case *judged, const sc_session *session, const sc_outcome *outcome) {
    const sc_expectation *expectation = &outcome->line->expectation;
    sc_difference where = sc_difference_at(
        expectation->dimension ? expectation->dimension : session->dimension, expectation->pos);
    where.has_pos = where.has_section = expectation->kind < SC_EXPECT_CHUNK_LEVEL;
    where.has_chunk = expectation->kind <= SC_EXPECT_ACTIVITY;
    where.has_tick = true;
    where.tick = outcome->line->tick;
    where.subject = sc_case_text(judged, "%s (line %d)", sc_expectation_names[expectation->kind],
                                 outcome->line->line);
    where.expected = outcome->expected;
    where.actual = outcome->actual;
    sc_case_add_difference(judged, where);
}

sc_case *sc_judge_run(const sc_session *session, const sc_replay_result *result,
                      const char *command, sc_report *report) {
    sc_case *judged = sc_report_add(report, SC_BY_AUTHORED_RULE, "%s", session->path);
    sc_tally tally = {.unit = "expectations"};
    const char *obstacle = result->unsupported.count ? result->unsupported.items[0] : NULL;
    for (size_t i = 0; i < result->outcomes.count; i++) {
        const sc_outcome *outcome = &result->outcomes.items[i];
        *(outcome->judgement == SC_NOT_JUDGED ? &tally.masked : &tally.compared) += 1;
        tally.differ += outcome->judgement == SC_NOT_MET;
        if (outcome->judgement == SC_NOT_MET)
            add_difference(judged, session, outcome);
        if (outcome->judgement == SC_NOT_JUDGED && !obstacle)
            obstacle = outcome->actual;
    }
    SC_PUSH(judged->tallies, tally);
    obstacle = obstacle ? obstacle : result->unread;
    judged->reason =
        obstacle ? sc_case_text(judged, "%s", obstacle) : "the session has no expectations";
    if (tally.differ || result->unsupported.count == 0)
        sc_case_settle(judged);
    if (tally.differ)
        judged->reproduce = sc_case_text(judged, "%s", command);
    if (sc_case_was_measured(judged) && obstacle)
        sc_report_add(report, judged->evidence, "%s: the other expectations", session->path)
            ->reason = sc_case_text(judged, "%s", obstacle);
    return judged;
}
