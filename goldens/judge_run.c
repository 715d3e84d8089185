#include "goldens/judge_run.h"

static void add_difference(sc_case *judged, const sc_session *session, const sc_outcome *outcome) {
    const sc_expectation *expectation = &outcome->line->expectation;
    sc_difference where = sc_difference_at(
        expectation->dimension ? expectation->dimension : session->dimension, expectation->pos);
    // The kinds of expectation are ordered: first those about a block, then those about a chunk.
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
    // The first reason why something could not be judged.
    const char *obstacle = NULL;
    for (size_t i = 0; i < result->outcomes.count; i++) {
        const sc_outcome *outcome = &result->outcomes.items[i];
        if (outcome->judgement == SC_NOT_JUDGED)
            tally.masked++;
        else
            tally.compared++;
        if (outcome->judgement == SC_NOT_MET) {
            tally.differ++;
            add_difference(judged, session, outcome);
        }
        if (outcome->judgement == SC_NOT_JUDGED && !obstacle)
            obstacle = outcome->actual;
    }
    SC_PUSH(judged->tallies, tally);
    if (!obstacle)
        obstacle = result->unread;
    // With no expectations, what was asked for is the whole run.
    if (result->outcomes.count == 0 && result->unsupported.count)
        obstacle = result->unsupported.items[0];
    judged->reason =
        obstacle ? sc_case_text(judged, "%s", obstacle) : "the session has no expectations";
    sc_case_decide_verdict(judged);
    if (tally.differ)
        judged->reproduce = sc_case_text(judged, "%s", command);
    if (sc_case_was_measured(judged) && obstacle) {
        sc_case *rest =
            sc_report_add(report, judged->evidence, "%s: the other expectations", session->path);
        rest->reason = sc_case_text(judged, "%s", obstacle);
    }
    return judged;
}

static GString *replay_command(const sc_session *session, const sc_replay_options *options) {
    GString *command = g_string_new("simctl replay");
    sc_append_argument(command, session->path);
    for (const char *const *pack = options->packs; pack && *pack; pack++)
        sc_append_argument(g_string_append(command, " --pack"), *pack);
    if (options->game)
        sc_append_argument(g_string_append(command, " --game"), options->game);
    if (options->until_tick >= 0)
        g_string_append_printf(command, " --until %d", options->until_tick);
    if (options->restore_path)
        sc_append_argument(g_string_append(command, " --restore"), options->restore_path);
    return command;
}

sc_report *sc_judge_replay(const sc_session *session, const sc_replay_options *options,
                           const sc_replay_result *result) {
    sc_report *report = g_new0(sc_report, 1);
    g_autoptr(GString) command = replay_command(session, options);
    if (result->outcomes.count || result->unsupported.count || result->unread)
        sc_judge_run(session, result, command->str, report);
    report->replay = cJSON_CreateObject();
    cJSON_AddNumberToObject(report->replay, "ticks", result->ticks);
    sc_add_world_digest_json(report->replay, result->total);
    cJSON_AddItemToObject(report->replay, "provenance", cJSON_Duplicate(result->provenance, true));
    return report;
}
