// The functions of simctl/report.h that make a report: comparing two sources and replaying a
// session.
#include "corpus/digests/digest_api.h"
#include "goldens/compare/diff.h"
#include "goldens/judge_run.h"

sc_report *sc_compare_sources(const sc_source *expected, const sc_source *actual,
                              const sc_compare_options *options, sc_error *error) {
    sc_compare_options given = options ? *options : (sc_compare_options){0};
    sc_diff_options diff = {.dimension = given.dimension,
                            .area = given.area,
                            .common_only = given.common_only,
                            .threads = given.threads};
    for (const char *const *name = given.layers; name && *name; name++) {
        int layer = sc_layer_named(*name, error);
        if (layer < 0)
            return NULL;
        diff.layers |= 1U << layer;
    }
    // A comparison drops unreadable chunks from its sources, so it gets views of the caller's.
    g_autoptr(sc_source) expected_view = sc_source_view(expected);
    g_autoptr(sc_source) actual_view = sc_source_view(actual);
    g_autoptr(sc_report) report = g_new0(sc_report, 1);
    if (!sc_diff_skipping_unreadable(expected_view, actual_view, &diff, report, error))
        return NULL;
    return g_steal_pointer(&report);
}

sc_session_options sc_default_session_options(void) {
    return (sc_session_options){.until_tick = -1};
}

sc_report *sc_replay_session(const char *path, const sc_session_options *options, sc_error *error) {
    if (options->until_tick < -1 || options->until_tick > SC_MAX_SESSION_TICKS)
        sc_fail(error, "the last tick must be from 0 to %d", SC_MAX_SESSION_TICKS);
    g_autoptr(sc_session) session = sc_failed(error) ? NULL : sc_session_read(path, error);
    if (!session)
        return NULL;
    g_autoptr(sc_output_rules) rules = sc_output_rules_create(options->overwrite);
    sc_output_rules_add_input(rules, path);
    sc_session_add_inputs(session, rules);
    for (const char *const *pack = options->packs; pack && *pack; pack++)
        sc_output_rules_add_input(rules, *pack);
    g_auto(sc_outputs) outputs = {0};
    if (options->save_path)
        outputs.world = sc_output_claim(rules, options->save_path, &sc_save_kind, error);
    if (options->run_path)
        outputs.file = sc_output_claim(rules, options->run_path, &sc_chunk_file_kind, error);
    sc_replay_options replay = {.packs = options->packs,
                                .game = options->game,
                                .until_tick = options->until_tick,
                                .threads = options->threads,
                                .outputs = outputs};
    sc_replay_result result = {0};
    sc_report *report = NULL;
    if (!sc_failed(error) && sc_replay(session, &replay, &result, error))
        report = sc_judge_replay(session, &replay, &result);
    sc_replay_result_clear(&result);
    return report;
}
