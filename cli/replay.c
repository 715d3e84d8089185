// `simctl replay`: running a session, writing the outputs that were asked for, and judging its
// expectations.
#include "cli/outputs.h"
#include "cli/print.h"
#include "cli/report.h"
#include "goldens/allow_list.h"
#include "goldens/judge_run.h"
#include "replay/scenario/scenario.h"

static void print_result(const cli_arguments *arguments, const sc_outputs *outputs,
                         const sc_replay_result *result, const sc_report *report,
                         sc_exit_code code) {
    if (arguments->format == CLI_PRETTY) {
        printf("replayed %d ticks\n", result->ticks);
        cli_print_summary(result->total, outputs, result->provenance);
        for (size_t i = 0; i < report->count; i++)
            cli_print_case(report->items[i]);
        return;
    }
    g_autoptr(cJSON) json = sc_report_json(report, code);
    cli_print_json(json);
}

static sc_exit_code judge_and_print(const cli_arguments *arguments,
                                    const sc_replay_options *options, const sc_session *session,
                                    const sc_replay_result *result, sc_error *error) {
    g_autoptr(sc_report) report = sc_judge_replay(session, options, result);
    if (arguments->given[CLI_ALLOW])
        sc_apply_allow_list(report, arguments->given[CLI_ALLOW], error);
    // Unlike `check`, a replay with no expectations to judge has still done its job, and exits with
    // 0.
    sc_exit_code code = sc_report_failure_code(report, arguments->given[CLI_STRICT]);
    cli_warn_about_packs(result->provenance);
    print_result(arguments, &options->outputs, result, report, code);
    return code;
}

// Claims every output of a replay, and stores them in `options`.
static void claim_files(const cli_arguments *arguments, sc_replay_options *options,
                        sc_error *error) {
    static const struct {
        cli_option option;
        const sc_output_kind *kind;
    } files[SC_REPLAY_FILES] = {[SC_SNAPSHOT_FILE] = {CLI_SNAPSHOT, &sc_snapshot_kind},
                                [SC_TRACE_FILE] = {CLI_TRACE, &sc_trace_kind},
                                [SC_PROBE_FILE] = {CLI_CSV, &sc_probe_kind},
                                [SC_TRAJECTORY_FILE] = {CLI_TRAJECTORY, &sc_trajectory_kind},
                                [SC_RECORDING_FILE] = {CLI_RECORD, &sc_recording_kind}};
    options->outputs = cli_claim_chunk_outputs(options->rules, arguments, error);
    for (int i = 0; i < SC_REPLAY_FILES; i++)
        options->files[i] =
            cli_claim(options->rules, arguments->given[files[i].option], files[i].kind, error);
    cli_reserve_standard_output(options->rules);
}

// `session` is NULL if it could not be read. If `is_streamed` is set, its lines are read as the
// replay reaches them.
static sc_exit_code replay(const cli_arguments *arguments, sc_session *session, bool is_streamed,
                           sc_error *error) {
    // Applying the allow-list to an empty report finds a bad one before any work is done.
    const char *allow_path = arguments->given[CLI_ALLOW];
    if (!session || (allow_path && !sc_apply_allow_list(&(sc_report){0}, allow_path, error)))
        return SC_EXIT_BAD_INPUT;
    g_autoptr(sc_output_rules) rules = cli_output_rules(arguments);
    if (strcmp(session->path, "-") != 0)
        sc_output_rules_add_input(rules, session->path);
    sc_session_add_inputs(session, rules);
    sc_replay_options options = {.packs = arguments->packs.items,
                                 .game = arguments->given[CLI_GAME],
                                 .until_tick = arguments->until_tick,
                                 .threads = arguments->threads,
                                 .rules = rules,
                                 .restore_path = arguments->given[CLI_RESTORE],
                                 .reload_ticks = arguments->reload_ticks,
                                 .trace_filter = arguments->trace_filter,
                                 .probes = {arguments->probes.items, arguments->probes.count},
                                 .streamed = is_streamed ? session : NULL};
    claim_files(arguments, &options, error);
    sc_replay_result result = {0};
    sc_exit_code code = SC_EXIT_BAD_INPUT;
    if (!sc_failed(error) && sc_replay(session, &options, &result, error))
        code = judge_and_print(arguments, &options, session, &result, error);
    sc_replay_result_clear(&result);
    sc_outputs_clear(&options.outputs);
    for (int i = 0; i < SC_REPLAY_FILES; i++)
        sc_output_free(options.files[i]);
    return code;
}

// Prints what a scenario prints. What simctl cannot print, or does not model, goes to standard
// error.
static sc_exit_code print_scenario(const cli_arguments *arguments, const char *path,
                                   sc_error *error) {
    for (int option = 0; option < CLI_OPTIONS; option++)
        if (arguments->given[option] && option != CLI_PACK && option != CLI_GAME &&
            option != CLI_THREADS)
            sc_fail(error, "a scenario takes only --pack, --game and --threads");
    g_autoptr(GString) text = sc_failed(error) ? NULL : sc_read_text(path, error);
    sc_scenario_options options = {.path = path,
                                   .text = text,
                                   .packs = arguments->packs.items,
                                   .game = arguments->given[CLI_GAME],
                                   .threads = arguments->threads};
    g_auto(sc_scenario_output) output = {0};
    if (!text || !sc_run_scenario(&options, &output, error))
        return SC_EXIT_BAD_INPUT;
    for (size_t i = 0; i < output.lines.count; i++) {
        const sc_printed_line *line = &output.lines.items[i];
        if (!line->gap)
            puts(line->text);
        else if (!*line->text)
            sc_fail_unsupported(error, "line %d: %s is not supported", line->line, line->gap);
    }
    if (output.stop)
        sc_fail_unsupported(error, "%s", output.stop);
    if (output.doubt)
        sc_fail_unsupported(error, "%s is not supported", output.doubt);
    return SC_EXIT_OK;
}

// A session from standard input is streamed a line at a time. With --record a file is streamed too,
// from a copy in memory, so that both are recorded in the same way.
static sc_exit_code run(const cli_arguments *arguments, sc_error *error) {
    const char *path = arguments->operands.items[0];
    if (sc_is_scenario_path(path))
        return print_scenario(arguments, path, error);
    bool is_piped = strcmp(path, "-") == 0, is_recorded = arguments->given[CLI_RECORD];
    if (is_recorded && arguments->given[CLI_RESTORE])
        sc_fail(error, "--record needs the whole run, so it does not go with --restore");
    g_autoptr(GString) text =
        is_recorded && !is_piped && !sc_failed(error) ? sc_read_text(path, error) : NULL;
    if (sc_failed(error))
        return SC_EXIT_BAD_INPUT;
    FILE *stream = NULL;
    if (is_piped) {
        stream = stdin;
    } else if (text) {
        g_string_append_c(text, '\n'); // fmemopen may refuse an empty buffer
        stream = fmemopen(text->str, text->len, "r");
    }
    g_autoptr(sc_session) session =
        stream ? sc_session_stream(stream, path, is_recorded, error) : sc_session_read(path, error);
    sc_exit_code code = replay(arguments, session, stream != NULL, error);
    if (stream && !is_piped)
        (void)fclose(stream);
    return code;
}

const cli_command cli_replay = {
    .name = "replay",
    .operands = "SESSION",
    .summary = "Run a session, or with - the lines of a pipe, and judge its expectations.",
    .examples = "replay door.jsonl -o door.run",
    .min_operands = 1,
    .max_operands = 1,
    .options = CLI_TAKES(CLI_PACK) | CLI_TAKES(CLI_GAME) | CLI_TAKES(CLI_UNTIL) |
               CLI_TAKES(CLI_OUTPUT) | CLI_TAKES(CLI_DIGESTS_ONLY) | CLI_TAKES(CLI_WORLD) |
               CLI_TAKES(CLI_OVERWRITE) | CLI_TAKES(CLI_STRICT) | CLI_TAKES(CLI_ALLOW) |
               CLI_TAKES(CLI_SNAPSHOT) | CLI_TAKES(CLI_RESTORE) | CLI_TAKES(CLI_RELOAD_EVERY) |
               CLI_TAKES(CLI_TRACE) | CLI_TAKES(CLI_TRACE_BOX) | CLI_TAKES(CLI_TRACE_TICKS) |
               CLI_TAKES(CLI_PROBE) | CLI_TAKES(CLI_CSV) | CLI_TAKES(CLI_RECORD) |
               CLI_TAKES(CLI_TRAJECTORY),
    .last_format = CLI_JSON,
    .run = run,
};
