// The command line, read into one structure. Each command says which options it takes.
#pragma once

#include "corpus/corpus_files/shards.h"
#include "corpus/seed_list.h"
#include "goldens/report.h"
#include "replay/recording/tracer.h"

#include <simctl/generate.h>

typedef enum { CLI_PRETTY, CLI_JSON, CLI_JUNIT, CLI_TAP, CLI_FORMATS } cli_format;

typedef enum {
    CLI_SEED,
    CLI_SEED_LIST,
    CLI_PACK,
    CLI_DIMENSION,
    CLI_PRESET,
    CLI_AREA,
    CLI_RADIUS,
    CLI_STATUS,
    CLI_ORDER,
    CLI_SET_ORDER,
    CLI_CHUNK,
    CLI_AT,
    CLI_PLANE,
    CLI_UNTIL,
    CLI_OUTPUT,
    CLI_DIGESTS_ONLY,
    CLI_WORLD,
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

typedef unsigned __int128 cli_option_set;
static_assert(CLI_OPTIONS <= 128, "a set has a bit for each option");
#define CLI_TAKES(option) ((cli_option_set)1 << (option))

typedef struct {
    const char *given[CLI_OPTIONS]; // as typed; "" for a flag; NULL if absent
    SC_LIST(const char *) operands;
    size_t operands_before_dashes; // all of them, if there was no "--"
    SC_LIST(const char *) tags, rows;
    SC_LIST(int32_t) pinned_lines;
    SC_LIST(sc_pos) offsets;
    int32_t timeout_seconds, position_count, seed_count;
    unsigned rotations;          // a bit for each number of quarter turns
    SC_LIST(const char *) packs; // ending with NULL
    int64_t seed;
    sc_seed_list seeds;
    sc_shard shard;
    int32_t tile_chunks;
    const sc_area *area; // NULL if none was given
    sc_area given_area;
    sc_chunk_pos chunk;
    sc_pos block;
    int plane_axis;
    int32_t plane_coordinate;
    sc_status status;
    sc_feature_order order;
    SC_LIST(sc_chunk_pos) listed_chunks; // that the order points to
    sc_set_order set_order;
    int32_t until_tick, reload_ticks, threads;
    sc_trace_filter trace_filter;
    SC_LIST(sc_pos) probes;
    sc_layer_set layers;
    sc_simd simd;
    sc_request_order request_order;
    cli_format format;
} cli_arguments;

typedef struct {
    const char *name, *operands, *summary;
    const char *examples; // the words after "simctl", a line for each
    size_t least_operands, most_operands;
    cli_option_set options; // besides --threads, --format and --help
    cli_format last_format; // it takes those up to this one
    sc_exit_code (*run)(const cli_arguments *arguments, sc_error *error);
} cli_command;

extern const cli_command cli_gen, cli_replay, cli_digest, cli_diff, cli_check, cli_show, cli_accept,
    cli_bisect, cli_shrink, cli_sweep, cli_merge;

// With its dashes.
const char *cli_option_name(cli_option option);

// The first of those options that was given, with its dashes; NULL if none was.
const char *cli_first_given(const cli_arguments *arguments, cli_option_set among);

// Start `arguments` from {0} and clear it afterwards. `words` ends with NULL.
bool cli_parse(const cli_command *command, char *const *words, cli_arguments *arguments,
               sc_error *error);
void cli_arguments_clear(cli_arguments *arguments);
void cli_print_help(const cli_command *command);
