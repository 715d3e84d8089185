#include "cli/arguments.h"

#include "cli/option_values.h"
#include "sim/base/guess.h"

#include <stdio.h>

// How each option is spelt, and its help. `letter` is its short form, if it has one. `value` is
// what the help calls its value, and is NULL for a flag.
static const struct {
    const char *name, *letter, *value, *help;
} options[CLI_OPTIONS] = {
    [CLI_SEED] = {"--seed", NULL, "S", "a signed 64-bit number, or text hashed as the game does"},
    [CLI_SEED_LIST] = {"--seed-list", NULL, "LIST",
                       "such as 1:100,13579 or @FILE; {seed} stands for each in turn"},
    [CLI_PACK] = {"--pack", NULL, "P",
                  "a jar, zip or folder; repeat to stack (default: $SIMCTL_PACK)"},
    [CLI_GAME] = {"--game", NULL, "VERSION",
                  "26.3, 26.2, 26.1 or 1.21.11, where no jar or save names one"},
    [CLI_EDITION] = {"--edition", NULL, "NAME", "java, or bedrock for digests by Bedrock's names"},
    [CLI_MAPPING] = {"--mapping", NULL, "FILE",
                     "Geyser's blocks.nbt or biomes.json, or a palette; repeat for more"},
    [CLI_DIMENSION] = {"--dimension", NULL, "NAME",
                       "overworld, the_nether, the_end or a pack's own"},
    [CLI_PRESET] = {"--preset", NULL, "NAME",
                    "normal, flat, amplified, large_biomes or a pack's own"},
    [CLI_AREA] = {"--area", NULL, "X0,Z0:X1,Z1", "in chunks, both corners included"},
    [CLI_RADIUS] = {"--radius", NULL, "N", "the chunks from -N to N on both axes"},
    [CLI_STATUS] = {"--status", NULL, "NAME",
                    "how far up the ladder: such as terrain, features or full"},
    [CLI_ORDER] =
        {"--order", NULL, "ORDER",
         "of features: positional (the default), patch, raster, reverse, shuffle:N or @FILE"},
    [CLI_SET_ORDER] = {"--set-order", NULL, "ORDER",
                       "of the sets inside features: java or insertion"},
    [CLI_BONUS_CHEST] = {"--bonus-chest", NULL, NULL,
                         "find the world spawn, and put a bonus chest in its chunk"},
    [CLI_CHUNK] = {"--chunk", NULL, "X,Z", "the chunk whose features are listed"},
    [CLI_AT] = {"--at", NULL, "X,Y,Z", "the block to explain"},
    [CLI_PLANE] = {"--plane", NULL, "x=N|z=N", "where a slice cuts, in blocks"},
    [CLI_UNTIL] = {"--until", NULL, "TICK", "stop after this many ticks"},
    [CLI_OUTPUT] = {"--output", "-o", "FILE",
                    "write the result to this file, or with - to standard output"},
    [CLI_DIGESTS_ONLY] = {"--digests-only", NULL, NULL,
                          "make that file a small text file of digests"},
    [CLI_WORLD] = {"--world", NULL, "DIR", "write an Anvil save"},
    [CLI_SUB_CHUNKS] = {"--sub-chunks", NULL, "FILE",
                        "write each section as a Bedrock server sends it"},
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
    [CLI_VERBOSE] = {"--verbose", NULL, NULL, "print every case of a suite or a save in full"},
    [CLI_COMMIT] = {"--commit", NULL, "REV",
                    "the commit that the report is of (default: git's HEAD)"},
    [CLI_KEEP] = {"--keep", NULL, "DIR",
                  "keep what each row's commands leave, or a session for each outcome"},
    [CLI_GOOD] = {"--good", NULL, "X", "a build that is right; for bisect, or a commit or a pack"},
    [CLI_BAD] = {"--bad", NULL, "X",
                 "a build that is wrong (default: this one), a commit (default: HEAD) or a pack"},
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
    cli_option_set common = CLI_TAKES(CLI_THREADS) | CLI_TAKES(CLI_FORMAT) | CLI_TAKES(CLI_HELP);
    return ((command->options | common) & CLI_TAKES(option)) != 0;
}

// Fails, and suggests an option of the command whose name is close to what was typed.
static bool refuse_option(const cli_command *command, const char *name, sc_error *error) {
    sc_guess guess = {.typed = name};
    for (cli_option option = 0; option < CLI_OPTIONS; option++)
        if (takes(command, option))
            sc_guess_offer(&guess, options[option].name);
    return sc_fail(error, "%s has no option %s; see `simctl %s --help`%s", command->name, name,
                   command->name, guess.hint);
}

// Returns the option with that long or short name, or CLI_OPTIONS if there is none.
static cli_option find_option(const char *name) {
    for (cli_option option = 0; option < CLI_OPTIONS; option++)
        if (strcmp(name, options[option].name) == 0 || g_strcmp0(name, options[option].letter) == 0)
            return option;
    return CLI_OPTIONS;
}

// Parses the option at argv[*index], as `--name=value` or `--name value`. In the second form it
// advances `index` to the value. This does not use getopt_long, because that accepts abbreviations,
// and adding an option could then break a user's script by making one ambiguous.
static bool parse_option(const cli_command *command, const char *const *argv, size_t *index,
                         cli_arguments *arguments, sc_error *error) {
    const char *argument = argv[*index], *equals = strchr(argument, '=');
    g_autofree char *name = g_strndup(argument, strcspn(argument, "="));
    cli_option option = find_option(name);
    if (option == CLI_OPTIONS || !takes(command, option))
        return refuse_option(command, name, error);
    const char *value = NULL;
    if (equals)
        value = equals + 1;
    else if (options[option].value)
        value = argv[++*index];
    if (options[option].value && (!value || !*value))
        return sc_fail(error, "%s needs a value: %s", name, options[option].value);
    if (!options[option].value && value)
        return sc_fail(error, "%s takes no value", name);
    arguments->given[option] = value ? value : "";
    if (!cli_parse_value(command, option, arguments, error))
        return sc_fail_within(error, "%s", name);
    return true;
}

// Sets the defaults that are not zero, and gives the lists to the arena.
static void initialise(cli_arguments *arguments) {
    arguments->until_tick = -1;
    arguments->trace_filter = (sc_trace_filter){
        .box = {{INT32_MIN, INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX, INT32_MAX}},
        .first_tick = 0,
        .last_tick = INT32_MAX};
    sc_arena *arena = &arguments->arena;
    SC_OWN(arena, arguments->operands);
    SC_OWN(arena, arguments->packs);
    SC_OWN(arena, arguments->mappings);
    SC_OWN(arena, arguments->listed_chunks);
    SC_OWN(arena, arguments->seeds);
    SC_OWN(arena, arguments->probes);
    SC_OWN(arena, arguments->tags);
    SC_OWN(arena, arguments->rows);
    SC_OWN(arena, arguments->pinned_lines);
    SC_OWN(arena, arguments->offsets);
}

// Checks the number of operands, and the rules between options that hold for every command.
static bool check_combination(const cli_command *command, const cli_arguments *arguments,
                              sc_error *error) {
    if (arguments->given[CLI_AREA] && arguments->given[CLI_RADIUS])
        return sc_fail(error, "give --area or --radius, not both");
    if (arguments->given[CLI_DIGESTS_ONLY] && !arguments->given[CLI_OUTPUT])
        return sc_fail(error, "--digests-only needs -o FILE");
    if ((arguments->given[CLI_MAPPING] || arguments->given[CLI_SUB_CHUNKS]) &&
        !arguments->is_bedrock)
        return sc_fail(error, "--mapping and --sub-chunks need --edition bedrock");
    if ((arguments->given[CLI_TRACE_BOX] || arguments->given[CLI_TRACE_TICKS]) &&
        !arguments->given[CLI_TRACE])
        return sc_fail(error, "--trace-box and --trace-ticks need --trace FILE");
    if (!arguments->given[CLI_PROBE] != !arguments->given[CLI_CSV])
        return sc_fail(error, "--probe X,Y,Z and --csv FILE go together");
    if (arguments->operands.count < command->min_operands ||
        arguments->operands.count > command->max_operands)
        return sc_fail(error, "usage: simctl %s %s [OPTION]...", command->name, command->operands);
    return true;
}

const char *cli_default_pack(void) {
    const char *path = g_getenv("SIMCTL_PACK");
    return path && *path ? path : NULL;
}

bool cli_parse(const cli_command *command, const char *const *argv, cli_arguments *arguments,
               sc_error *error) {
    initialise(arguments);
    bool is_before_dashes = true;
    for (size_t i = 0; argv[i]; i++) {
        // A lone "-" is an operand, which stands for standard input.
        bool looks_like_option = argv[i][0] == '-' && argv[i][1] != '\0';
        if (is_before_dashes && strcmp(argv[i], "--") == 0)
            is_before_dashes = false;
        else if (!is_before_dashes || !looks_like_option)
            SC_PUSH(arguments->operands, argv[i]);
        else if (!parse_option(command, argv, &i, arguments, error))
            return false;
        if (is_before_dashes)
            arguments->operands_before_dashes = arguments->operands.count;
    }
    if (arguments->packs.count == 0 && cli_default_pack())
        SC_PUSH(arguments->packs, cli_default_pack());
    SC_PUSH(arguments->packs, NULL);
    SC_PUSH(arguments->mappings, NULL);
    if (arguments->given[CLI_HELP])
        return true;
    return check_combination(command, arguments, error);
}

void cli_arguments_clear(cli_arguments *arguments) {
    sc_arena_free(&arguments->arena);
}

static void print_option_help(cli_option option) {
    g_autoptr(GString) spelling = g_string_new("");
    if (options[option].letter)
        g_string_append_printf(spelling, "%s, ", options[option].letter);
    g_string_append_printf(spelling, "%s %s", options[option].name,
                           options[option].value ? options[option].value : "");
    printf("  %-24s %s\n", spelling->str, options[option].help);
}

void cli_print_help(const cli_command *command) {
    printf("usage: simctl %s %s [OPTION]...\n%s\n\n", command->name, command->operands,
           command->summary);
    for (cli_option option = 0; option < CLI_OPTIONS; option++)
        if (takes(command, option))
            print_option_help(option);
    g_auto(GStrv) examples = g_strsplit(command->examples, "\n", -1);
    puts("\nFor example:");
    for (char **example = examples; *example; example++)
        printf("  simctl %s\n", *example);
}
