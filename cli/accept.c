// `simctl accept`: reviewing and replacing a suite's goldens.
//
// `simctl check` never changes a golden. When a row's result differs from its golden, or there is
// no golden yet, it leaves the result beside it as a pending file. This command shows how each
// pending file differs, and then makes it the golden.
#include "cli/print.h"
#include "cli/report.h"
#include "cli/suite_setup.h"
#include "goldens/suite/golden.h"
#include "goldens/suite/row.h"

static bool has_pending(const sc_row *row) {
    g_autofree char *pending = row->golden ? sc_pending_path(row->golden) : NULL;
    return pending && g_file_test(pending, G_FILE_TEST_EXISTS);
}

// Adds cases that say how the row's pending file differs from its golden. If there is no golden
// yet, one case says how many chunks the new one has.
static void report_pending(const sc_row *row, int32_t threads, sc_report *report, sc_error *error) {
    g_autofree char *pending = sc_pending_path(row->golden);
    sc_diff_options options = sc_row_diff_options(row, &(sc_check_options){.threads = threads});
    size_t first = report->count;
    if (g_file_test(row->golden, G_FILE_TEST_EXISTS)) {
        sc_diff(row->golden, pending, &options, report, error);
    } else {
        g_autoptr(sc_source) source = sc_source_open(pending, error);
        sc_case *judged = sc_report_add(report, SC_BY_PREVIOUS_RUN, "%s", pending);
        judged->verdict = SC_DIFFERS;
        judged->reason = sc_case_text(judged, "a new golden; chunks: %zu",
                                      source ? sc_source_chunk_count(source) : 0);
    }
    for (size_t i = first; i < report->count; i++) {
        report->items[i]->row = row->name;
        report->items[i]->reproduce = NULL;
    }
}

// Selects the rows, and reports on each that has a pending file. This is done for all rows before
// any golden is replaced, so that a problem with one row leaves every golden as it was.
static void review(const cli_arguments *arguments, sc_manifest *manifest, sc_report *report,
                   sc_error *error) {
    if (!sc_manifest_select(manifest, (sc_texts){arguments->tags.items, arguments->tags.count},
                            (sc_texts){arguments->operands.items, arguments->operands.count},
                            error))
        return;
    for (size_t i = 0; i < manifest->rows.count && !sc_failed(error); i++) {
        const sc_row *row = &manifest->rows.items[i];
        for (size_t named = 0; named < arguments->operands.count && !row->golden; named++)
            if (strcmp(arguments->operands.items[named], row->name) == 0)
                sc_fail(error, "the row \"%s\" has no golden; a capture is never replaced",
                        row->name);
        if (has_pending(row) && sc_check_replaceable(manifest, row->golden, error))
            report_pending(row, arguments->threads, report, error);
    }
}

// Replaces each golden that has a pending file, or with --list only names it. The paths are added
// to `goldens`, whose JSON key, "accepted" or "pending", also starts each printed line.
static void accept_all(const cli_arguments *arguments, const sc_manifest *manifest, cJSON *goldens,
                       sc_error *error) {
    for (size_t i = 0; i < manifest->rows.count && !sc_failed(error); i++) {
        const sc_row *row = &manifest->rows.items[i];
        if (!has_pending(row))
            continue;
        if (!arguments->given[CLI_LIST] && !sc_accept_pending(row->golden, error))
            continue;
        cJSON_AddItemToArray(goldens, cJSON_CreateString(row->golden));
        if (arguments->format == CLI_PRETTY)
            cli_line(stdout, "%s %s", goldens->string, row->golden);
    }
    if (arguments->format == CLI_PRETTY && !goldens->child && !sc_failed(error))
        puts("nothing is pending");
}

static sc_exit_code run(const cli_arguments *arguments, sc_error *error) {
    bool only_lists = arguments->given[CLI_LIST];
    if (cli_is_in_ci() && !only_lists)
        sc_fail(error, "nothing is accepted in CI, and the variable CI is set");
    g_autoptr(sc_manifest) manifest = sc_failed(error) ? NULL : cli_open_manifest(arguments, error);
    if (manifest && !manifest->path)
        sc_fail(error, "there is no " SC_MANIFEST_NAME " here; name a manifest with --suite");
    if (sc_failed(error))
        return SC_EXIT_BAD_INPUT;
    sc_report report = {0};
    review(arguments, manifest, &report, error);
    if (arguments->format == CLI_PRETTY && !sc_failed(error))
        for (size_t i = 0; i < report.count; i++)
            cli_print_case(report.items[i]);
    g_autoptr(cJSON) json = sc_report_json(&report, SC_EXIT_OK);
    cJSON *goldens = cJSON_AddArrayToObject(json, only_lists ? "pending" : "accepted");
    accept_all(arguments, manifest, goldens, error);
    if (arguments->format == CLI_JSON && !sc_failed(error))
        cli_print_json(json);
    sc_report_clear(&report);
    return SC_EXIT_OK;
}

const cli_command cli_accept = {
    .name = "accept",
    .operands = "[ROW]...",
    .summary = "Show the pending goldens, and take them.",
    .examples = "accept --list\n"
                "accept timing",
    .max_operands = SIZE_MAX,
    .options =
        CLI_TAKES(CLI_SUITE) | CLI_TAKES(CLI_TAG) | CLI_TAKES(CLI_LIST) | CLI_TAKES(CLI_SEED_LIST),
    .last_format = CLI_JSON,
    .run = run,
};
