#include "cli/generation.h"

#include "worldgen/ladder/bonus_chest.h"

enum { DEFAULT_RADIUS = 4 };

sc_generator *cli_create_generator(const cli_arguments *arguments, const char *command,
                                   sc_error *error) {
    sc_generator_options options = sc_default_generator_options();
    options.seed = arguments->seed;
    options.packs = arguments->packs.items;
    options.game = arguments->given[CLI_GAME];
    options.simd = arguments->simd;
    if (arguments->given[CLI_DIMENSION])
        options.dimension = arguments->given[CLI_DIMENSION];
    if (arguments->given[CLI_PRESET])
        options.preset = arguments->given[CLI_PRESET];
    if (!arguments->given[CLI_SEED])
        sc_fail(error, "%s needs --seed S", command);
    if (sc_failed(error) || !sc_check_area(cli_job(arguments).area, error))
        return NULL;
    g_autoptr(sc_generator) generator = sc_generator_create(&options, error);
    if (generator && arguments->given[CLI_BONUS_CHEST] &&
        !sc_enable_bonus_chest(generator, arguments->threads, error))
        return NULL;
    return g_steal_pointer(&generator);
}

sc_job cli_job(const cli_arguments *arguments) {
    sc_job job = sc_default_job();
    job.area =
        arguments->area ? *arguments->area : sc_area_around((sc_chunk_pos){0, 0}, DEFAULT_RADIUS);
    job.threads = arguments->threads;
    job.request_order = arguments->request_order;
    job.order = arguments->order;
    job.set_order = arguments->set_order;
    if (arguments->given[CLI_STATUS])
        job.status = arguments->status;
    return job;
}
