#include "goldens/compare/diff.h"

#include "cli/report.h"

static sc_exit_code run(const cli_arguments *arguments, sc_error *error) {
    sc_diff_options options = {arguments->layers, arguments->given[CLI_DIMENSION], arguments->area,
                               arguments->given[CLI_COMMON], arguments->threads};
    sc_report report = {0};
    sc_diff_past_damage(arguments->operands.items[0], arguments->operands.items[1], &options,
                        &report, error);
    return cli_finish_report(arguments, &report, error);
}

const cli_command cli_diff = {
    .name = "diff",
    .operands = "EXPECTED ACTUAL",
    .summary = "Compare any two of those, and name the first difference.",
    .examples = "diff old.run door.run --layers blocks",
    .least_operands = 2,
    .most_operands = 2,
    .options = CLI_TAKES(CLI_DIMENSION) | CLI_TAKES(CLI_AREA) | CLI_TAKES(CLI_LAYERS) |
               CLI_TAKES(CLI_COMMON) | CLI_TAKES(CLI_ALLOW) | CLI_TAKES(CLI_STRICT),
    .last_format = CLI_TAP,
    .run = run,
};
