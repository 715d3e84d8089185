// `simctl diff`: comparing two sources of chunks.
#include "goldens/compare/diff.h"
#include "cli/changes.h"
#include "cli/edition.h"
#include "cli/report.h"

static sc_exit_code run(const cli_arguments *arguments, sc_error *error) {
    g_autoptr(sc_source) expected = sc_source_open(arguments->operands.items[0], error);
    g_autoptr(sc_source) actual =
        expected ? sc_source_open(arguments->operands.items[1], error) : NULL;
    if (!actual || !cli_check_edition(arguments, expected, error) ||
        !cli_check_edition(arguments, actual, error))
        return SC_EXIT_BAD_INPUT;
    sc_diff_options options = {.layers = arguments->layers,
                               .dimension = arguments->given[CLI_DIMENSION],
                               .area = arguments->area,
                               .common_only = arguments->given[CLI_COMMON] != NULL,
                               .threads = arguments->threads,
                               .as_bedrock = arguments->is_bedrock,
                               .mappings = arguments->mappings.items};
    g_autoptr(sc_report) report = g_new0(sc_report, 1);
    if (!sc_diff_skipping_unreadable(expected, actual, &options, report, error) ||
        !cli_explain_changes_of_files(arguments, (const sc_source *[]){expected, actual},
                                      report->items[0], error))
        return SC_EXIT_BAD_INPUT;
    return cli_finish_report(arguments, report, error);
}

const cli_command cli_diff = {
    .name = "diff",
    .operands = "EXPECTED ACTUAL",
    .summary = "Compare any two of those, and name the first difference.",
    .examples = "diff old.run door.run --layers blocks\n"
                "diff old.corpus new.corpus --pack 26.2.jar --pack 26.3.jar",
    .min_operands = 2,
    .max_operands = 2,
    .options = CLI_TAKES(CLI_PACK) | CLI_TAKES(CLI_DIMENSION) | CLI_TAKES(CLI_AREA) |
               CLI_TAKES(CLI_LAYERS) | CLI_TAKES(CLI_COMMON) | CLI_TAKES(CLI_ALLOW) |
               CLI_TAKES(CLI_STRICT) | CLI_EDITION_OPTIONS,
    .last_format = CLI_TAP,
    .run = run,
};
