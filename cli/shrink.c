// `simctl shrink`: cutting a failing session down to a small one that fails in the same way. The
// search itself is in goldens/shrink.
#include "goldens/shrink/shrink.h"

#include "cli/outputs.h"
#include "cli/print.h"
#include "goldens/process/program.h"

static void add_size(cJSON *json, const char *key, sc_session_size size) {
    cJSON *counts = cJSON_AddObjectToObject(json, key);
    cJSON_AddNumberToObject(counts, "lines", (double)size.lines);
    cJSON_AddNumberToObject(counts, "inputs", (double)size.inputs);
    cJSON_AddNumberToObject(counts, "blocks", (double)size.blocks);
    cJSON_AddNumberToObject(counts, "ticks", (double)size.ticks);
}

static void print_size(const char *when, sc_session_size size) {
    printf("%-7s %" G_GINT64_FORMAT " lines, %" G_GINT64_FORMAT " blocks, %" G_GINT64_FORMAT
           " ticks\n",
           when, size.lines, size.blocks, size.ticks);
}

static void print_result(const cli_arguments *arguments, const sc_shrink_result *result,
                         const char *output) {
    if (arguments->format == CLI_JSON) {
        g_autoptr(cJSON) json = cJSON_CreateObject();
        cJSON_AddStringToObject(json, "failure", result->failure);
        add_size(json, "before", result->before);
        add_size(json, "after", result->after);
        cJSON_AddNumberToObject(json, "runs", (double)result->runs);
        cJSON_AddStringToObject(json, "output", output);
        cli_print_json(json);
        return;
    }
    cli_line(stdout, "failure: %s", result->failure);
    print_size("before:", result->before);
    print_size("after:", result->after);
    cli_line(stdout, "wrote %s, after %" G_GINT64_FORMAT " runs", output, result->runs);
    if (result->after.blocks == 0 && result->before.blocks > 0)
        puts("note: it fails the same way with no blocks at all. To keep the machine, --pin an "
             "expectation that it meets.");
}

// Returns the path of -o. By default, door.jsonl and door.jsonl.zst are shrunk to door.min.jsonl.
static char *output_path(const cli_arguments *arguments) {
    if (arguments->given[CLI_OUTPUT])
        return g_strdup(arguments->given[CLI_OUTPUT]);
    const char *input = arguments->operands.items[0], *suffix = g_strrstr(input, ".jsonl");
    size_t stem_length = suffix ? (size_t)(suffix - input) : strlen(input);
    return g_strdup_printf("%.*s.min.jsonl", (int)stem_length, input);
}

static sc_exit_code run(const cli_arguments *arguments, sc_error *error) {
    const char *const *given = arguments->given;
    g_autofree char *own_program = sc_own_program();
    g_autofree char *path = output_path(arguments);
    g_autofree char *bad = given[CLI_BAD] ? sc_absolute_path(given[CLI_BAD]) : NULL;
    g_autofree char *good = given[CLI_GOOD] ? sc_absolute_path(given[CLI_GOOD]) : NULL;
    if (given[CLI_TEST] && (good || bad))
        sc_fail(error, "give --test, or builds, not both");
    g_autoptr(sc_output_rules) rules = cli_output_rules(arguments);
    cli_add_session_inputs(rules, arguments->operands.items[0]);
    g_autoptr(sc_output) output = cli_claim(rules, path, &sc_session_kind, error);
    if (!output)
        return SC_EXIT_BAD_INPUT;
    cli_reserve_standard_output(rules);
    sc_failure_test test = {.program = bad ? bad : own_program,
                            .good = good,
                            .command = given[CLI_TEST],
                            .packs = arguments->packs.items,
                            .game = arguments->given[CLI_GAME],
                            .timeout_seconds = given[CLI_TIMEOUT] ? arguments->timeout_seconds
                                                                  : SC_USUAL_TIMEOUT_SECONDS};
    sc_shrink_options options = {.test = test,
                                 .pinned_lines = arguments->pinned_lines.items,
                                 .pinned_count = arguments->pinned_lines.count,
                                 .output = output,
                                 .rules = rules};
    sc_shrink_result result = {0};
    if (sc_shrink(arguments->operands.items[0], &options, &result, error))
        print_result(arguments, &result, path);
    g_free(result.failure);
    return SC_EXIT_OK;
}

const cli_command cli_shrink = {
    .name = "shrink",
    .operands = "SESSION",
    .summary = "Cut a failing session to the fewest inputs, blocks and ticks.",
    .examples = "shrink failing.jsonl -o small.jsonl",
    .min_operands = 1,
    .max_operands = 1,
    .options = CLI_TAKES(CLI_PACK) | CLI_TAKES(CLI_GAME) | CLI_TAKES(CLI_OUTPUT) |
               CLI_TAKES(CLI_GOOD) | CLI_TAKES(CLI_BAD) | CLI_TAKES(CLI_TEST) | CLI_TAKES(CLI_PIN) |
               CLI_TAKES(CLI_TIMEOUT) | CLI_TAKES(CLI_OVERWRITE),
    .last_format = CLI_JSON,
    .run = run,
};
