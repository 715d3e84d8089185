#include "cli/show.h"

#include "cli/print.h"
#include "cli/show_structures.h"
#include "sim/data/identifier.h"

enum { FEATURES = SC_MAP_SLICE + 1, BLOCK, STRUCTURES, TOPICS };

#define WORLD_OPTIONS                                                                              \
    (CLI_TAKES(CLI_SEED) | CLI_TAKES(CLI_PACK) | CLI_TAKES(CLI_PRESET) | CLI_TAKES(CLI_SIMD))
#define JOB_OPTIONS                                                                                \
    (WORLD_OPTIONS | CLI_TAKES(CLI_STATUS) | CLI_TAKES(CLI_ORDER) | CLI_TAKES(CLI_SET_ORDER))
#define TOPIC_OPTIONS                                                                              \
    (JOB_OPTIONS | CLI_TAKES(CLI_CHUNK) | CLI_TAKES(CLI_AT) | CLI_TAKES(CLI_PLANE) |               \
     CLI_TAKES(CLI_OUTPUT) | CLI_TAKES(CLI_OVERWRITE))

static const char *const topics[TOPICS] = {"map",      "biomes", "slice",
                                           "features", "block",  "structures"};

// Each topic needs one option, and takes only some of the others.
static bool check_options(const cli_arguments *arguments, int topic, sc_error *error) {
    bool has_source = arguments->operands.count > 1, is_map = topic < FEATURES;
    cli_option needed = is_map              ? CLI_OUTPUT
                        : topic == FEATURES ? CLI_CHUNK
                        : topic == BLOCK    ? CLI_AT
                                            : CLI_SEED;
    cli_option_set taken = CLI_TAKES(needed) | (is_map ? CLI_TAKES(CLI_OVERWRITE) : 0) |
                           (topic == SC_MAP_SLICE ? CLI_TAKES(CLI_PLANE) : 0) |
                           (has_source            ? 0
                            : topic == STRUCTURES ? WORLD_OPTIONS
                                                  : JOB_OPTIONS);
    if (has_source && !is_map)
        return sc_fail(error, "show %s takes --seed S, and no source", topics[topic]);
    const char *misplaced = cli_first_given(arguments, TOPIC_OPTIONS & ~taken);
    if (misplaced)
        return sc_fail(error, "show %s%s has no option %s", topics[topic],
                       has_source ? " of a source" : "", misplaced);
    if (is_map && !has_source && !arguments->given[CLI_SEED])
        return sc_fail(error, "show %s needs a source or --seed S", topics[topic]);
    return arguments->given[needed] ||
           sc_fail(error, "show %s needs %s", topics[topic], cli_option_name(needed));
}

static void show_structures(const cli_arguments *arguments, sc_error *error) {
    g_autoptr(sc_generator) generator = cli_generator(arguments, "show structures", error);
    if (generator)
        cli_show_structures(arguments, generator, cli_job(arguments).area, error);
}

static sc_exit_code run(const cli_arguments *arguments, sc_error *error) {
    int topic = sc_find_name(arguments->operands.items[0], topics, TOPICS);
    if (topic < 0)
        sc_fail(error,
                "cannot show \"%s\"; the topics are features, block, structures, map, biomes "
                "and slice",
                arguments->operands.items[0]);
    if (topic < 0 || !check_options(arguments, topic, error))
        return SC_EXIT_BAD_INPUT;
    if (topic == FEATURES)
        cli_show_features(arguments, error);
    else if (topic == BLOCK)
        cli_show_block(arguments, error);
    else if (topic == STRUCTURES)
        show_structures(arguments, error);
    else
        cli_show_map(arguments, (sc_map_kind)topic, error);
    return SC_EXIT_OK;
}

const cli_command cli_show = {
    .name = "show",
    .operands = "TOPIC [SOURCE]",
    .summary = "Explain features, a block or structures; draw a map, biomes or a slice.",
    .examples = "show block --seed 42 --at 147,81,-68\n"
                "show map world.corpus -o map.png",
    .least_operands = 1,
    .most_operands = 2,
    .options =
        TOPIC_OPTIONS | CLI_TAKES(CLI_DIMENSION) | CLI_TAKES(CLI_AREA) | CLI_TAKES(CLI_RADIUS),
    .last_format = CLI_JSON,
    .run = run,
};
