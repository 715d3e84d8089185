// `simctl show`: choosing the topic, and checking that the options suit it.
#include "cli/show.h"

#include "cli/print.h"
#include "sim/data/identifier.h"

// The topics. The first three are the values of sc_map_kind, which draw an image.
enum { FEATURES = SC_MAP_SLICE + 1, BLOCK, STRUCTURES, TOPICS };

// The options that choose a world, and those that also say how its chunks are generated.
#define WORLD_OPTIONS                                                                              \
    (CLI_TAKES(CLI_SEED) | CLI_TAKES(CLI_PACK) | CLI_TAKES(CLI_GAME) | CLI_TAKES(CLI_PRESET) |     \
     CLI_TAKES(CLI_SIMD))
#define JOB_OPTIONS                                                                                \
    (WORLD_OPTIONS | CLI_TAKES(CLI_STATUS) | CLI_TAKES(CLI_ORDER) | CLI_TAKES(CLI_SET_ORDER))
// The options that only some topics take. Every topic takes a dimension and an area.
#define TOPIC_OPTIONS                                                                              \
    (JOB_OPTIONS | CLI_TAKES(CLI_CHUNK) | CLI_TAKES(CLI_AT) | CLI_TAKES(CLI_PLANE) |               \
     CLI_TAKES(CLI_OUTPUT) | CLI_TAKES(CLI_OVERWRITE))

static const char *const topics[TOPICS] = {"map",      "biomes", "slice",
                                           "features", "block",  "structures"};

// Returns the one option that a topic cannot do without.
static cli_option needed_option(int topic) {
    switch (topic) {
    case FEATURES: return CLI_CHUNK;
    case BLOCK: return CLI_AT;
    case STRUCTURES: return CLI_SEED;
    default: return CLI_OUTPUT;
    }
}

// Returns those of TOPIC_OPTIONS that a topic takes. With a source, nothing is generated.
static cli_option_set allowed_options(int topic, bool has_source) {
    cli_option_set allowed = CLI_TAKES(needed_option(topic));
    if (topic < FEATURES)
        allowed |= CLI_TAKES(CLI_OVERWRITE);
    if (topic == SC_MAP_SLICE)
        allowed |= CLI_TAKES(CLI_PLANE);
    if (!has_source)
        allowed |= topic == STRUCTURES ? WORLD_OPTIONS : JOB_OPTIONS;
    return allowed;
}

static bool check_options(const cli_arguments *arguments, int topic, sc_error *error) {
    bool has_source = arguments->operands.count > 1, is_map = topic < FEATURES;
    if (has_source && !is_map)
        return sc_fail(error, "show %s takes --seed S, and no source", topics[topic]);
    const char *misplaced =
        cli_first_given(arguments, TOPIC_OPTIONS & ~allowed_options(topic, has_source));
    if (misplaced)
        return sc_fail(error, "show %s%s has no option %s", topics[topic],
                       has_source ? " of a source" : "", misplaced);
    if (is_map && !has_source && !arguments->given[CLI_SEED])
        return sc_fail(error, "show %s needs a source or --seed S", topics[topic]);
    cli_option needed = needed_option(topic);
    if (!arguments->given[needed])
        return sc_fail(error, "show %s needs %s", topics[topic], cli_option_name(needed));
    return true;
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
        cli_show_structures(arguments, error);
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
    .min_operands = 1,
    .max_operands = 2,
    .options =
        TOPIC_OPTIONS | CLI_TAKES(CLI_DIMENSION) | CLI_TAKES(CLI_AREA) | CLI_TAKES(CLI_RADIUS),
    .last_format = CLI_JSON,
    .run = run,
};
