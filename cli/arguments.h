// Parsing the command line into one structure. All commands share one table of options, so an
// option is spelt, checked and documented alike everywhere. Each command says which ones it takes.
#pragma once

#include "corpus/corpus_files/shards.h"
#include "corpus/seed_list.h"
#include "goldens/report.h"
#include "replay/recording/tracer.h"

#include <simctl/generate.h>

// The values of --format. Their order matters: see `last_format` in cli_command.
typedef enum { CLI_PRETTY, CLI_JSON, CLI_JUNIT, CLI_TAP, CLI_FORMATS } cli_format;

// Every option of every command, in the order in which --help lists them.
typedef enum {
    CLI_SEED,
    CLI_SEED_LIST,
    CLI_PACK,
    CLI_GAME,
    CLI_EDITION,
    CLI_MAPPING,
    CLI_DIMENSION,
    CLI_PRESET,
    CLI_AREA,
    CLI_RADIUS,
    CLI_STATUS,
    CLI_ORDER,
    CLI_SET_ORDER,
    CLI_BONUS_CHEST,
    CLI_CHUNK,
    CLI_AT,
    CLI_PLANE,
    CLI_UNTIL,
    CLI_OUTPUT,
    CLI_DIGESTS_ONLY,
    CLI_WORLD,
    CLI_SUB_CHUNKS,
    CLI_OVERWRITE,
    CLI_SNAPSHOT,
    CLI_RESTORE,
    CLI_RELOAD_EVERY,
    CLI_TRACE,
    CLI_TRACE_BOX,
    CLI_TRACE_TICKS,
    CLI_PROBE,
    CLI_CSV,
    CLI_RECORD,
    CLI_TRAJECTORY,
    CLI_LAYERS,
    CLI_COMMON,
    CLI_CAPTURES,
    CLI_RECOVER_ORDER,
    CLI_ALLOW,
    CLI_STRICT,
    CLI_SUITE,
    CLI_TAG,
    CLI_ROW,
    CLI_LIST,
    CLI_FAIL_FAST,
    CLI_VERBOSE,
    CLI_COMMIT,
    CLI_KEEP,
    CLI_GOOD,
    CLI_BAD,
    CLI_EXPECTED,
    CLI_REPO,
    CLI_BUILD,
    CLI_PROGRAM,
    CLI_SKIP_CRASHES,
    CLI_STEP,
    CLI_BUNDLE,
    CLI_TEST,
    CLI_PIN,
    CLI_TIMEOUT,
    CLI_POSITIONS,
    CLI_OFFSET,
    CLI_ROTATIONS,
    CLI_SEEDS,
    CLI_SHARD,
    CLI_RESUME,
    CLI_TILE,
    CLI_THREADS,
    CLI_SIMD,
    CLI_REQUEST_ORDER,
    CLI_FORMAT,
    CLI_HELP,
    CLI_OPTIONS,
} cli_option;

// A set of options, with one bit for each.
typedef unsigned __int128 cli_option_set;
static_assert(CLI_OPTIONS <= 128, "a set has a bit for each option");

// The set that holds just this option. Combine sets with `|`.
#define CLI_TAKES(option) ((cli_option_set)1 << (option))

// The value of --rotations that selects all four.
enum { CLI_ALL_ROTATIONS = 0xF };

// A parsed command line. Its texts point into the argument vector, which must outlast it. The value
// of an option that was not given is zero unless it says otherwise here, and each command applies
// its own defaults.
typedef struct {
    // Each option's text as it was typed: "" for a flag, and NULL if it is absent. Of an option
    // that was repeated, this is the last.
    const char *given[CLI_OPTIONS];
    SC_LIST(const char *) operands; // the arguments that are not options
    size_t operands_before_dashes;  // how many came before "--"; all of them if there was none

    // These are for any command.
    SC_LIST(const char *) packs; // from --pack, or else $SIMCTL_PACK; the last item is NULL
    const sc_game *game;         // from --game, or NULL
    const sc_area *area;         // points to `given_area` if --area or --radius was given
    sc_area given_area;
    sc_layer_set layers;
    int32_t threads;
    cli_format format;

    // These are for Bedrock's chunks.
    bool is_bedrock;                // from --edition
    SC_LIST(const char *) mappings; // from --mapping; the last item is NULL

    // These are for generating.
    int64_t seed;
    sc_status status;
    sc_feature_order order;
    SC_LIST(sc_chunk_pos) listed_chunks; // from --order @FILE; `order` points to them
    sc_set_order set_order;
    sc_simd simd;
    sc_request_order request_order;

    // These spread a job over seeds, machines or tiles.
    sc_seed_list seeds; // from --seed-list
    sc_shard shard;
    int32_t tile_chunks;

    // These are for `show`.
    sc_chunk_pos chunk;
    sc_pos block;   // from --at
    int plane_axis; // 0 for x, 2 for z
    int32_t plane_coordinate;

    // These are for replaying.
    int32_t until_tick;           // -1 if it was not given
    int32_t reload_ticks;         // from --reload-every
    sc_trace_filter trace_filter; // lets everything through unless an option narrows it
    SC_LIST(sc_pos) probes;

    // These are for the suite, bisect, shrink and sweep.
    SC_LIST(const char *) tags, rows;
    SC_LIST(int32_t) pinned_lines;
    SC_LIST(sc_pos) offsets;
    int32_t timeout_seconds, position_count, seed_count;
    unsigned rotations; // bit N stands for N quarter turns

    sc_arena arena; // owns the lists
} cli_arguments;

// One command of simctl: its help, the arguments that it takes, and the function that runs it.
typedef struct {
    const char *name;
    const char *operands, *summary; // for the usage line, and the sentence under it
    const char *examples;           // one on each line, without the leading "simctl"
    size_t min_operands, max_operands;
    cli_option_set options; // besides --threads, --format and --help, which every command takes
    cli_format last_format; // it can print in every format up to and including this one

    // Runs the command, and returns the exit code. If it sets `error`, the result is ignored: main
    // prints the message, and chooses the exit code by the error's kind.
    sc_exit_code (*run)(const cli_arguments *arguments, sc_error *error);
} cli_command;

// The commands. Each is defined in the file of its name.
extern const cli_command cli_gen, cli_replay, cli_digest, cli_diff, cli_check, cli_show, cli_accept,
    cli_bisect, cli_shrink, cli_sweep, cli_merge;

// Returns an option's long name, such as "--seed".
const char *cli_option_name(cli_option option);

// Returns the long name of the first option in a set that was given, or NULL if none was. Commands
// use it to refuse options that do not suit the rest of the command line.
const char *cli_first_given(const cli_arguments *arguments, cli_option_set among);

// Returns the pack that $SIMCTL_PACK names, or NULL.
const char *cli_default_pack(void);

// Parses `argv`, which holds what follows the command's name and ends with NULL. Start `arguments`
// from {0}, and clear it afterwards even if this fails.
bool cli_parse(const cli_command *command, const char *const *argv, cli_arguments *arguments,
               sc_error *error);

// Frees the lists of parsed arguments.
void cli_arguments_clear(cli_arguments *arguments);

// Prints the text of `simctl COMMAND --help`, from which the manual page is made too.
void cli_print_help(const cli_command *command);
