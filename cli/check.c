// `simctl check`: reproducing the captures that are named, and judging each. If none is named it
// runs a whole suite, which is the job of suite.c.
#include "goldens/check.h"

#include "cli/outputs.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/suite.h"
#include "corpus/anvil/anvil.h"
#include "goldens/allow_list.h"
#include "worldgen/ladder/open_packs.h"

// The options that mean something only for a suite.
#define SUITE_OPTIONS                                                                              \
    (CLI_TAKES(CLI_CAPTURES) | CLI_TAKES(CLI_SUITE) | CLI_TAKES(CLI_TAG) | CLI_TAKES(CLI_ROW) |    \
     CLI_TAKES(CLI_LIST) | CLI_TAKES(CLI_FAIL_FAST) | CLI_TAKES(CLI_KEEP) |                        \
     CLI_TAKES(CLI_COMMIT) | CLI_TAKES(CLI_SEED_LIST) | CLI_TAKES(CLI_SHARD))

// Claims the output of --recover-order. Returns NULL if that was not given, or on failure.
static sc_output *claim_order_file(const cli_arguments *arguments, sc_output_rules *rules,
                                   sc_error *error) {
    const char *path = arguments->given[CLI_RECOVER_ORDER];
    if (path && (arguments->operands.count != 1 || !sc_is_save(arguments->operands.items[0])))
        sc_fail(error, "--recover-order needs one saved world");
    if (arguments->operands.count)
        sc_output_rules_add_input(rules, arguments->operands.items[0]);
    return cli_claim(rules, path, &sc_order_file_kind, error);
}

static bool has_save(const sc_report *report) {
    for (size_t i = 0; i < report->count; i++)
        if (report->items[i]->save)
            return true;
    return false;
}

static sc_exit_code run(const cli_arguments *arguments, sc_error *error) {
    g_autoptr(sc_output_rules) rules = cli_output_rules(arguments);
    g_autoptr(sc_output) order_file = claim_order_file(arguments, rules, error);
    if (sc_failed(error))
        return SC_EXIT_BAD_INPUT;
    cli_reserve_standard_output(rules);
    sc_check_options options = {.packs = arguments->packs.items,
                                .game = arguments->given[CLI_GAME],
                                .dimension = arguments->given[CLI_DIMENSION],
                                .area = arguments->area,
                                .threads = arguments->threads,
                                .simd = arguments->simd,
                                .request_order = arguments->request_order,
                                .order_file = order_file};
    if (arguments->operands.count == 0)
        return cli_run_suite(arguments, options, error);
    const char *misplaced = cli_first_given(arguments, SUITE_OPTIONS & ~CLI_TAKES(CLI_CAPTURES));
    if (misplaced)
        sc_fail(error, "%s is for a suite: name no capture", misplaced);
    sc_report report = {0};
    // Try the packs and the allow-list first, so that a bad one is reported once and before any
    // work is done, and not as a failure of every case.
    bool is_built_in;
    g_autoptr(sc_packs) packs = sc_open_packs(options.packs, arguments->game, &is_built_in, error);
    const char *allow_path = arguments->given[CLI_ALLOW];
    if (!packs || (allow_path && !sc_apply_allow_list(&report, allow_path, error)))
        return SC_EXIT_BAD_INPUT;
    options.on_progress = cli_progress_show;
    for (size_t i = 0; i < arguments->operands.count; i++)
        sc_check(arguments->operands.items[i], &options, &report);
    if (has_save(&report))
        cli_progress_erase();
    return cli_finish_report(arguments, &report, error);
}

const cli_command cli_check = {
    .name = "check",
    .operands = "[CAPTURE]...",
    .summary = "Reproduce captures and judge them; with none, the suite.",
    .examples = "check door.jsonl\n"
                "check --tag quick --format junit",
    .max_operands = SIZE_MAX,
    .options = CLI_TAKES(CLI_PACK) | CLI_TAKES(CLI_GAME) | CLI_TAKES(CLI_DIMENSION) |
               CLI_TAKES(CLI_AREA) | SUITE_OPTIONS | CLI_TAKES(CLI_ALLOW) | CLI_TAKES(CLI_STRICT) |
               CLI_TAKES(CLI_SIMD) | CLI_TAKES(CLI_REQUEST_ORDER) | CLI_TAKES(CLI_RECOVER_ORDER) |
               CLI_TAKES(CLI_OVERWRITE) | CLI_TAKES(CLI_VERBOSE),
    .last_format = CLI_TAP,
    .run = run,
};
