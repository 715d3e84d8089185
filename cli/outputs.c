#include "cli/outputs.h"

#include "replay/session/session.h"

#include <unistd.h>

void cli_add_inputs(sc_output_rules *rules, const cli_arguments *arguments) {
    static const cli_option files[] = {CLI_RESTORE, CLI_ALLOW, CLI_SUITE, CLI_CAPTURES,
                                       CLI_EXPECTED};
    // These name a file only in the form @FILE.
    static const cli_option lists[] = {CLI_ORDER, CLI_SEED_LIST};
    for (size_t i = 0; i < arguments->packs.count; i++)
        sc_output_rules_add_input(rules, arguments->packs.items[i]);
    for (size_t i = 0; i < arguments->mappings.count; i++)
        sc_output_rules_add_input(rules, arguments->mappings.items[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        sc_output_rules_add_input(rules, arguments->given[files[i]]);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        if (arguments->given[lists[i]] && *arguments->given[lists[i]] == '@')
            sc_output_rules_add_input(rules, arguments->given[lists[i]] + 1);
}

sc_output_rules *cli_output_rules(const cli_arguments *arguments) {
    sc_output_rules *rules = sc_output_rules_create(arguments->given[CLI_OVERWRITE] != NULL);
    cli_add_inputs(rules, arguments);
    return rules;
}

void cli_add_session_inputs(sc_output_rules *rules, const char *path) {
    sc_output_rules_add_input(rules, path);
    // Only a regular file is looked into, because a pipe can be read only once.
    g_autoptr(sc_session) session =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? sc_session_read(path, &(sc_error){0}) : NULL;
    if (session)
        sc_session_add_inputs(session, rules);
}

sc_output *cli_claim(sc_output_rules *rules, const char *path, const sc_output_kind *kind,
                     sc_error *error) {
    return path ? sc_output_claim(rules, path, kind, error) : NULL;
}

void cli_reserve_standard_output(const sc_output_rules *rules) {
    if (sc_output_rules_have_standard_output(rules))
        (void)dup2(STDERR_FILENO, STDOUT_FILENO);
}

sc_outputs cli_claim_chunk_outputs(sc_output_rules *rules, const cli_arguments *arguments,
                                   sc_error *error) {
    sc_outputs outputs = {.digests_only = arguments->given[CLI_DIGESTS_ONLY] != NULL};
    outputs.world = cli_claim(rules, arguments->given[CLI_WORLD], &sc_save_kind, error);
    outputs.file = cli_claim(rules, arguments->given[CLI_OUTPUT], &sc_chunk_file_kind, error);
    outputs.sub_chunks =
        cli_claim(rules, arguments->given[CLI_SUB_CHUNKS], &sc_sub_chunk_kind, error);
    return outputs;
}
