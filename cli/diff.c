// `simctl diff`: comparing two sources of chunks, through the public API's sc_compare_sources.
#include "cli/changes.h"
#include "cli/report.h"

static sc_exit_code run(const cli_arguments *arguments, sc_error *error) {
    g_autoptr(sc_source) expected = sc_source_open(arguments->operands.items[0], error);
    g_autoptr(sc_source) actual =
        expected ? sc_source_open(arguments->operands.items[1], error) : NULL;
    if (!actual)
        return SC_EXIT_BAD_INPUT;
    // The public API takes layers by name, in a list that ends with NULL. An empty one means all.
    const char *layers[SC_LAYERS + 1] = {0};
    size_t count = 0;
    SC_EACH_BIT (layer, arguments->layers)
        layers[count++] = sc_layer_names[layer];
    sc_compare_options options = {.layers = layers,
                                  .dimension = arguments->given[CLI_DIMENSION],
                                  .area = arguments->area,
                                  .common_only = arguments->given[CLI_COMMON] != NULL,
                                  .threads = arguments->threads};
    g_autoptr(sc_report) report = sc_compare_sources(expected, actual, &options, error);
    if (!report || !cli_explain_changes_of_files(arguments, (const sc_source *[]){expected, actual},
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
               CLI_TAKES(CLI_STRICT),
    .last_format = CLI_TAP,
    .run = run,
};
