#include "goldens/captures/lodestone_dumps.h"

static int64_t meta_number(const sc_capture *capture, GHashTable *meta, const char *key,
                           int64_t limit) {
    int64_t number = 0;
    if (sc_match_format(g_hash_table_lookup(meta, key), "#", &number) && number <= limit &&
        number >= -limit - 1)
        return number;
    sc_fail(capture->error, "%s: %s is missing or out of range", capture->path, key);
    return 0;
}

sc_generator *sc_dump_generator(const sc_capture *capture, sc_chunk_pos *chunk) {
    g_autoptr(GHashTable) meta = sc_value_table(capture, "meta.");
    sc_generator_options options = sc_default_generator_options();
    chunk->x = (int32_t)meta_number(capture, meta, "meta.chunkx", SC_MAX_CHUNK_COORDINATE);
    chunk->z = (int32_t)meta_number(capture, meta, "meta.chunkz", SC_MAX_CHUNK_COORDINATE);
    options.seed = meta_number(capture, meta, "meta.seed", INT64_MAX);
    options.biome = g_hash_table_lookup(meta, "meta.biome");
    if (!options.biome)
        options.biome = "plains";
    g_autoptr(sc_generator) generator = sc_capture_generator_with(capture, options);
    if (!generator || !generator->is_flat)
        return g_steal_pointer(&generator);
    sc_fail_unsupported(capture->error, "the packs' normal preset is flat");
    return NULL;
}

void sc_read_block_run(const sc_value_lines *in, const char *text, sc_chunk *chunk, int32_t x,
                       int32_t z) {
    char *rest;
    int64_t y = g_ascii_strtoll(text, &rest, 10), count = g_ascii_strtoll(rest, &rest, 10);
    sc_state_pattern block;
    if (y < SC_LOWEST_Y || y > SC_HIGHEST_Y || count < 1 || count > SC_MAX_HEIGHT) {
        sc_value_lines_fail(in, "a run: y, a count and a block");
    } else if (!sc_pattern_parse(&block, rest + strspn(rest, " \t"), in->capture->error)) {
        sc_fail_within(in->capture->error, "%s:%d", in->capture->path, in->lines.number);
    } else {
        while (count-- > 0)
            sc_chunk_set(chunk, x, (int32_t)y++, z, block.state);
    }
}
