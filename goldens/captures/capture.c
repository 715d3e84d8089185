#include "goldens/captures/capture.h"

#include "goldens/compare/compare_cells.h"
#include "sim/data/identifier.h"
#include "sim/world/status.h"

sc_generator *sc_capture_generator(const sc_capture *capture, int64_t seed, const char *dimension,
                                   const char *preset) {
    return sc_capture_generator_with(
        capture, (sc_generator_options){.seed = seed, .dimension = dimension, .preset = preset});
}

sc_generator *sc_capture_generator_with(const sc_capture *capture, sc_generator_options options) {
    if (sc_failed(capture->error))
        return NULL;
    options.packs = capture->options->packs;
    options.game = options.game ? options.game : capture->options->game;
    options.simd = capture->options->simd;
    g_autoptr(sc_generator) generator =
        options.packs[0] ? sc_generator_create(&options, capture->error) : NULL;
    if (generator && !generator->is_built_in)
        return g_steal_pointer(&generator);
    sc_fail_unsupported(capture->error, SC_NEEDS_VANILLA_PACK);
    return NULL;
}

bool sc_capture_wants(const sc_capture *capture, const char *dimension, sc_chunk_pos chunk) {
    const sc_check_options *options = capture->options;
    return (!options->dimension ||
            g_ascii_strcasecmp(sc_short_name(options->dimension), sc_short_name(dimension)) == 0) &&
           (!options->area || sc_area_contains(*options->area, chunk));
}

GString *sc_capture_command(const sc_capture *capture, const char *verb) {
    GString *command = g_string_append(g_string_new("simctl "), verb);
    sc_append_argument(command, capture->path);
    for (const char *const *pack = capture->options->packs; *pack; pack++)
        sc_append_argument(g_string_append(command, " --pack"), *pack);
    if (capture->options->game)
        sc_append_argument(g_string_append(command, " --game"), capture->options->game);
    return command;
}

void sc_capture_finish_case(const sc_capture *capture, sc_case *judged) {
    sc_case_decide_verdict(judged);
    if (judged->differences.count == 0)
        return;
    g_autoptr(GString) command = sc_capture_command(capture, "check");
    sc_append_chunk_flags(command, &judged->differences.items[0]);
    judged->reproduce = sc_case_text(judged, "%s", command->str);
}

typedef struct {
    sc_chunk_pair chunks;
    sc_comparison comparison;
} dump_comparison;

static bool compare_with_dump(void *context, const sc_chunk *chunk, sc_error *error) {
    dump_comparison *dump = context;
    dump->chunks.actual = chunk;
    sc_compare_blocks(&dump->comparison, dump->chunks);
    return true;
}

void sc_capture_compare_blocks(const sc_capture *capture, sc_generator *generator,
                               const sc_chunk *expected) {
    if (sc_failed(capture->error) ||
        !sc_capture_wants(capture, generator->dimension, expected->pos))
        return;
    dump_comparison dump = {.chunks = {generator->dimension, expected, NULL}};
    sc_job job = {.area = sc_area_around(expected->pos, 0),
                  .status = expected->status,
                  .threads = 1,
                  .sink = compare_with_dump,
                  .context = &dump};
    generator->omits_structures = true;
    if (!sc_generate(generator, &job, capture->error))
        return;
    const char *stage = sc_status_name_in(generator->game, expected->status);
    sc_case *judged = sc_report_add(capture->report, SC_BY_VANILLA, "%s: chunk (%d, %d) %s",
                                    capture->path, expected->pos.x, expected->pos.z, stage);
    dump.comparison.first[SC_LAYER_BLOCKS].stage = stage;
    sc_comparison_finish(&dump.comparison, false, judged);
    sc_capture_finish_case(capture, judged);
}
