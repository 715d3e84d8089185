// Reads lodestone's carver dumps: one overworld chunk after carving, in a world of one biome.
//
// The `meta.` lines give the seed, the biome and the chunk, and `carve.x,y,z` gives each block.
// `start.dx,dz,i` says whether the biome's carver number i starts in the chunk at that offset. The
// `probe.` lines are not compared. A dump is recognised by its first key.
//
// It gives two cases. The chunk is generated as far as carvers and compared block by block, and the
// draw that decides each start is repeated here.
#include "goldens/captures/lodestone_dumps.h"

typedef struct {
    const sc_generator *generator;
    sc_chunk_pos chunk;
} carver_check;

// Repeats the game's test for a carver's start: one float from a legacy random source that has the
// large feature seed of the chunk, made from the world's seed plus the carver's index.
static bool start_value(void *context, const char *key, GString *value) {
    const carver_check *self = context;
    sc_carver_list carvers = self->generator->carvers.by_biome[0];
    sc_word what;
    int64_t dx, dz, index;
    if (!sc_match_format(key, "*.#,#,#", &what, &dx, &dz, &index) || index < 0 ||
        index >= (int64_t)carvers.count)
        return false;
    int64_t seed = sc_large_feature_seed(
        SC_RANDOM_LEGACY, sc_wrap_add64(self->generator->seed, index),
        sc_wrap_add32(self->chunk.x, (int32_t)dx), sc_wrap_add32(self->chunk.z, (int32_t)dz));
    sc_random random = sc_random_seeded(SC_RANDOM_LEGACY, seed);
    return g_str_equal(what.text, "start") &&
           sc_put_whole_number(value,
                               sc_random_float(&random) <= carvers.items[index]->probability);
}

static void read_blocks(const sc_capture *capture, sc_chunk *chunk) {
    for (sc_value_lines in = sc_value_lines_start(capture); sc_value_lines_next(&in);) {
        int64_t x, y, z;
        sc_state_pattern block;
        if (!sc_match_format(in.key, "carve.#,#,#", &x, &y, &z))
            continue;
        if (sc_pattern_parse(&block, in.value, capture->error))
            sc_chunk_set(chunk, (int32_t)x, (int32_t)y, (int32_t)z, block.state);
        else
            sc_fail_within(capture->error, "%s:%d", capture->path, in.lines.number);
    }
}

static bool is_carver_dump(const sc_capture *capture) {
    return sc_starts_with_any(capture->first_line,
                              (const char *[]){"meta.stoneIsReplaceable", "start.", NULL});
}

static void check_carver_dump(const sc_capture *capture) {
    sc_chunk_pos pos;
    g_autoptr(sc_generator) generator = sc_dump_generator(capture, &pos);
    if (!generator)
        return;
    g_autoptr(sc_chunk) expected = sc_generator_empty_chunk(generator, pos);
    expected->status = SC_STATUS_CARVERS;
    read_blocks(capture, expected);
    sc_capture_compare_blocks(capture, generator, expected);
    if (!sc_failed(capture->error))
        sc_check_values(capture, (const char *[]){"meta.", "carve.", "probe.", NULL}, start_value,
                        &(carver_check){generator, pos});
}

const sc_capture_reader sc_carver_dump_reader = {is_carver_dump, check_carver_dump};
