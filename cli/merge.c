// `simctl merge`: joining the parts that the shards of one job gave. The parts of an area are
// corpora or digest files, and are joined into chunk outputs. The parts of a list of seeds or of a
// suite's rows are JSON, and are joined by merge_lists.c.
#include "cli/merge_lists.h"
#include "cli/outputs.h"
#include "cli/print.h"
#include "corpus/files.h"

// Tells whether the first line that is not blank starts a JSON object.
static bool is_json(const char *path) {
    enum { PEEK_BYTES = 4096 }; // a corpus is binary, so its first "line" may be very long
    g_autoptr(GMappedFile) file = sc_map_file(path, &(sc_error){0});
    g_autoptr(GString) line = g_string_new("");
    if (!file || g_mapped_file_get_length(file) == 0)
        return false;
    size_t length = MIN(g_mapped_file_get_length(file), PEEK_BYTES);
    sc_lines lines = sc_lines_of(g_mapped_file_get_contents(file), length);
    return sc_next_line(&lines, line) && *line->str == '{';
}

static void merge_tiles(const cli_arguments *arguments, sc_error *error) {
    g_autoptr(sc_output_rules) rules = cli_output_rules(arguments);
    for (size_t i = 0; i < arguments->operands.count; i++)
        sc_output_rules_add_input(rules, arguments->operands.items[i]);
    g_auto(sc_outputs) outputs = cli_claim_chunk_outputs(rules, arguments, error);
    if (sc_failed(error))
        return;
    cli_reserve_standard_output(rules);
    sc_world_digest total;
    g_autoptr(cJSON) provenance =
        sc_merge_tiles(arguments->operands.items, arguments->operands.count, &outputs, NULL,
                       arguments->threads, &total, error);
    if (provenance && arguments->format == CLI_PRETTY) {
        cli_print_summary(total, &outputs, provenance);
    } else if (provenance) {
        g_autoptr(cJSON) json = cJSON_CreateObject();
        sc_add_world_digest_json(json, total);
        cJSON_AddItemReferenceToObject(json, "provenance", provenance);
        cli_print_json(json);
    }
}

static sc_exit_code run(const cli_arguments *arguments, sc_error *error) {
    bool is_of_lists = is_json(arguments->operands.items[0]);
    const char *misplaced =
        cli_first_given(arguments, CLI_TAKES(CLI_OUTPUT) | CLI_TAKES(CLI_WORLD));
    if (is_of_lists && misplaced) {
        sc_fail(error, "%s is for the shards of an area; reports go to standard output", misplaced);
        return SC_EXIT_BAD_INPUT;
    }
    if (is_of_lists)
        return cli_merge_lists(arguments, error);
    merge_tiles(arguments, error);
    return SC_EXIT_OK;
}

const cli_command cli_merge = {
    .name = "merge",
    .operands = "PART...",
    .summary = "Join what the shards of a gen or a check gave.",
    .examples = "gen --seed 42 --radius 1 --shard 1/2 -o 1.part\n"
                "gen --seed 42 --radius 1 --shard 2/2 -o 2.part\n"
                "merge 1.part 2.part -o merged.corpus",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .options = CLI_TAKES(CLI_OUTPUT) | CLI_TAKES(CLI_DIGESTS_ONLY) | CLI_TAKES(CLI_WORLD) |
               CLI_TAKES(CLI_OVERWRITE),
    .last_format = CLI_JSON,
    .run = run,
};
