#include "cli/arguments.h"

#include "cli/values.h"
#include "sim/base/guess.h"

#include <stdio.h>

static const struct {
    const char *name, *letter, *value, *help;
} options[CLI_OPTIONS] = {
    [CLI_SEED] = {"--seed", NULL, "S", "a signed 64-bit number, or text hashed as the game does"},
    [CLI_SEED_LIST] = {"--seed-list", NULL, "LIST",
                       "such as 1:100,13579 or @FILE; {seed} stands for each in turn"},
    [CLI_PACK] = {"--pack", NULL, "P",
                  "a jar, zip or folder; repeat to stack (default: $SIMCTL_PACK)"},
    [CLI_DIMENSION] = {"--dimension", NULL, "NAME",
                       "overworld, the_nether, the_end or a pack's own"},
    [CLI_PRESET] = {"--preset", NULL, "NAME",
                    "normal, flat, amplified, large_biomes or a pack's own"},
    [CLI_AREA] = {"--area", NULL, "X0,Z0:X1,Z1", "in chunks, both corners included"},
    [CLI_RADIUS] = {"--radius", NULL, "N", "the chunks from -N to N on both axes"},
    [CLI_STATUS] = {"--status", NULL, "NAME",
                    "how far up the ladder: such as carvers, features or full"},
    [CLI_ORDER] =
        {"--order", NULL, "ORDER",
         "of features: positional (the default), patch, raster, reverse, shuffle:N or @FILE"},
    [CLI_SET_ORDER] = {"--set-order", NULL, "ORDER",
                       "of the sets inside features: java or insertion"},
    [CLI_CHUNK] = {"--chunk", NULL, "X,Z", "the chunk whose features are listed"},
    [CLI_AT] = {"--at", NULL, "X,Y,Z", "the block to explain"},
    [CLI_PLANE] = {"--plane", NULL, "x=N|z=N", "where a slice cuts, in blocks"},
    [CLI_UNTIL] = {"--until", NULL, "TICK", "stop after this many ticks"},
    [CLI_OUTPUT] = {"--output", "-o", "FILE",
                    "write the result to this file, or with - to standard output"},
    [CLI_DIGESTS_ONLY] = {"--digests-only", NULL, NULL,
                          "make that file a small text file of digests"},
    [CLI_WORLD] = {"--world", NULL, "DIR", "write an Anvil save"},
    [CLI_OVERWRITE] = {"--overwrite", NULL, NULL,
                       "let an output replace an earlier one of its kind"},
    [CLI_SNAPSHOT] = {"--snapshot", NULL, "FILE", "write the whole state at the last tick"},
    [CLI_RESTORE] = {"--restore", NULL, "FILE", "go on from a snapshot's tick"},
    [CLI_RELOAD_EVERY] = {"--reload-every", NULL, "N", "take and restore a snapshot every N ticks"},
    [CLI_TRACE] = {"--trace", NULL, "FILE", "write every tick, event, update and change"},
    [CLI_TRACE_BOX] = {"--trace-box", NULL, "X,Y,Z:X,Y,Z", "trace only these blocks"},
    [CLI_TRACE_TICKS] = {"--trace-ticks", NULL, "T0:T1", "trace only these ticks"},
    [CLI_PROBE] = {"--probe", NULL, "X,Y,Z", "a block to follow in --csv; repeat for more"},
    [CLI_CSV] = {"--csv", NULL, "FILE", "write each probe's state and power at every tick"},
    [CLI_RECORD] = {"--record", NULL, "FILE",
                    "keep the lines that were run, with their digests, as a session"},
    [CLI_TRAJECTORY] = {"--trajectory", NULL, "FILE",
                        "write each player's position at each tick as CSV"},
    [CLI_LAYERS] = {"--layers", NULL, "A,B", "compare only these, such as blocks,biomes"},
    [CLI_COMMON] = {"--common", NULL, NULL, "leave out the chunks that only one side has"},
    [CLI_CAPTURES] = {"--captures", NULL, "DIR",
                      "the suite's captures (default: $SIMCTL_CAPTURES)"},
    [CLI_RECOVER_ORDER] = {"--recover-order", NULL, "FILE",
                           "search longer for a save's order, and write it for --order @FILE"},
    [CLI_ALLOW] = {"--allow", NULL, "FILE", "cases that may differ, or go unmeasured"},
    [CLI_STRICT] = {"--strict", NULL, NULL,
                    "accept no defect, and no case that was declared unmeasured"},
    [CLI_SUITE] = {"--suite", NULL, "FILE",
                   "a manifest (default: simctl.json here, else the built-in suite)"},
    [CLI_TAG] = {"--tag", NULL, "TAG",
                 "only rows with this tag or system, or without !TAG; repeat for more"},
    [CLI_ROW] = {"--row", NULL, "NAME", "only this row; * and ? are wildcards; repeat for more"},
    [CLI_LIST] = {"--list", NULL, NULL, "only show what there is, and do nothing"},
    [CLI_FAIL_FAST] = {"--fail-fast", NULL, NULL, "run no row after one that fails"},
    [CLI_VERBOSE] = {"--verbose", NULL, NULL, "print every case of the suite in full"},
    [CLI_COMMIT] = {"--commit", NULL, "REV",
                    "the commit that the report is of (default: git's HEAD)"},
    [CLI_KEEP] = {"--keep", NULL, "DIR",
                  "keep what each row's commands leave, or a session for each outcome"},
    [CLI_GOOD] = {"--good", NULL, "X", "a build that is right; for bisect, or a commit"},
    [CLI_BAD] = {"--bad", NULL, "X",
                 "a build that is wrong (default: this one), or a commit (default: HEAD)"},
    [CLI_EXPECTED] = {"--expected", NULL, "FILE",
                      "hold each commit to this run, corpus, digest file or save"},
    [CLI_REPO] = {"--repo", NULL, "DIR", "the repository (default: the one here)"},
    [CLI_BUILD] = {"--build", NULL, "COMMAND",
                   "a shell command that builds a commit (default: simctl's own)"},
    [CLI_PROGRAM] = {"--program", NULL, "PATH", "what that builds (default: build/simctl)"},
    [CLI_SKIP_CRASHES] = {"--skip-crashes", NULL, NULL,
                          "pass over a commit that crashes, instead of calling it bad"},
    [CLI_STEP] = {"--step", NULL, "DIR",
                  "judge this work tree for `git bisect run`, with the job run in DIR"},
    [CLI_BUNDLE] = {"--bundle", NULL, "DIR", "where the evidence goes (default: bisect-bundle)"},
    [CLI_TEST] = {"--test", NULL, "COMMAND",
                  "a shell command that fails while the session in $1 does"},
    [CLI_PIN] = {"--pin", NULL, "LINE",
                 "keep this line, and its verdict if it has one; repeat for more"},
    [CLI_TIMEOUT] = {"--timeout", NULL, "SECONDS",
                     "for each run; one that takes longer counts as a crash"},
    [CLI_POSITIONS] = {"--positions", NULL, "N",
                       "how many places to try, the first being its own (default: 16)"},
    [CLI_OFFSET] = {"--offset", NULL, "X,Y,Z", "try it moved by this instead; repeat for more"},
    [CLI_ROTATIONS] = {"--rotations", NULL, "A,B", "degrees clockwise, or all (the default)"},
    [CLI_SEEDS] = {"--seeds", NULL, "N",
                   "how many seeds to try, from the session's own (default: 1)"},
    [CLI_SHARD] = {"--shard", NULL, "I/N",
                   "only part I of N of the area, the seeds or the rows, for merge"},
    [CLI_RESUME] = {"--resume", NULL, "DIR",
                    "keep finished tiles here, and go on from those that are"},
    [CLI_TILE] = {"--tile", NULL, "N", "about how many chunks such a tile has (default: 4096)"},
    [CLI_THREADS] = {"--threads", NULL, "N", "default: every core that it may run on"},
    [CLI_SIMD] = {"--simd", NULL, "NAME", "auto, scalar, vector128, avx2 or avx512"},
    [CLI_REQUEST_ORDER] = {"--request-order", NULL, "NAME", "forward, backward or scattered"},
    [CLI_FORMAT] = {"--format", NULL, "NAME",
                    "pretty or json; for what compares, also junit or tap"},
    [CLI_HELP] = {"--help", "-h", NULL, "print this"},
};

const char *cli_option_name(cli_option option) {
    return options[option].name;
}

const char *cli_first_given(const cli_arguments *arguments, cli_option_set among) {
    for (cli_option option = 0; option < CLI_OPTIONS; option++)
        if ((among & CLI_TAKES(option)) && arguments->given[option])
            return options[option].name;
    return NULL;
}

static bool takes(const cli_command *command, cli_option option) {
    return ((command->options | CLI_TAKES(CLI_THREADS) | CLI_TAKES(CLI_FORMAT) |
             CLI_TAKES(CLI_HELP)) &
            CLI_TAKES(option)) != 0;
}

static bool refuse_option(const cli_command *command, const char *name, sc_error *error) {
    sc_guess guess = {.typed = name};
    for (cli_option option = 0; option < CLI_OPTIONS; option++)
        if (takes(command, option))
            sc_guess_offer(&guess, options[option].name);
    return sc_fail(error, "%s has no option %s; see `simctl %s --help`%s", command->name, name,
                   command->name, guess.hint);
}

// Not getopt: it accepts abbreviations, which a later option would make ambiguous.
static bool take_option(const cli_command *command, char *const **words, cli_arguments *arguments,
                        sc_error *error) {
    const char *word = **words;
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    cli_option option = 0;
    while (option < CLI_OPTIONS && strcmp(name, options[option].name) != 0 &&
           g_strcmp0(name, options[option].letter) != 0)
        option++;
    if (option == CLI_OPTIONS || !takes(command, option))
        return refuse_option(command, name, error);
    const char *value = strchr(word, '=')       ? strchr(word, '=') + 1
                        : options[option].value ? *++*words
                                                : NULL;
    if (options[option].value && (!value || !*value))
        return sc_fail(error, "%s needs a value: %s", name, options[option].value);
    if (!options[option].value && value)
        return sc_fail(error, "%s takes no value", name);
    arguments->given[option] = value ? value : "";
    return cli_convert(command, option, arguments, error) || sc_fail_within(error, "%s", name);
}

bool cli_parse(const cli_command *command, char *const *words, cli_arguments *arguments,
               sc_error *error) {
    arguments->until_tick = -1;
    arguments->trace_filter = (sc_trace_filter){
        {{INT32_MIN, INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX, INT32_MAX}}, 0, INT32_MAX};
    for (bool in_options = true; *words; words++) {
        if (in_options && strcmp(*words, "--") == 0)
            in_options = false;
        else if (!in_options || (*words)[0] != '-' || (*words)[1] == '\0')
            SC_PUSH(arguments->operands, *words);
        else if (!take_option(command, &words, arguments, error))
            return false;
        if (in_options)
            arguments->operands_before_dashes = arguments->operands.count;
    }
    const char *default_pack = g_getenv("SIMCTL_PACK");
    if (arguments->packs.count == 0 && default_pack && *default_pack)
        SC_PUSH(arguments->packs, default_pack);
    SC_PUSH(arguments->packs, NULL);
    if (arguments->given[CLI_HELP])
        return true;
    if (arguments->given[CLI_AREA] && arguments->given[CLI_RADIUS])
        return sc_fail(error, "give --area or --radius, not both");
    if (arguments->given[CLI_DIGESTS_ONLY] && !arguments->given[CLI_OUTPUT])
        return sc_fail(error, "--digests-only needs -o FILE");
    if ((arguments->given[CLI_TRACE_BOX] || arguments->given[CLI_TRACE_TICKS]) &&
        !arguments->given[CLI_TRACE])
        return sc_fail(error, "--trace-box and --trace-ticks need --trace FILE");
    if (!arguments->given[CLI_PROBE] != !arguments->given[CLI_CSV])
        return sc_fail(error, "--probe X,Y,Z and --csv FILE go together");
    if (arguments->operands.count < command->least_operands ||
        arguments->operands.count > command->most_operands)
        return sc_fail(error, "usage: simctl %s %s [OPTION]...", command->name, command->operands);
    return true;
}

void cli_arguments_clear(cli_arguments *arguments) {
    g_free(arguments->operands.items);
    g_free(arguments->packs.items);
    g_free(arguments->seeds.items);
    g_free(arguments->tags.items);
    g_free(arguments->rows.items);
    g_free(arguments->pinned_lines.items);
    g_free(arguments->offsets.items);
    g_free(arguments->probes.items);
    g_free(arguments->listed_chunks.items);
}

void cli_print_help(const cli_command *command) {
    printf("usage: simctl %s %s [OPTION]...\n%s\n\n", command->name, command->operands,
           command->summary);
    for (cli_option option = 0; option < CLI_OPTIONS; option++) {
        if (!takes(command, option))
            continue;
        g_autofree char *spelling =
            g_strdup_printf("%s%s%s %s", options[option].letter ? options[option].letter : "",
                            options[option].letter ? ", " : "", options[option].name,
                            options[option].value ? options[option].value : "");
        printf("  %-24s %s\n", spelling, options[option].help);
    }
    g_auto(GStrv) examples = g_strsplit(command->examples, "\n", -1);
    puts("\nFor example:");
    for (char **example = examples; *example; example++)
        printf("  simctl %s\n", *example);
}
