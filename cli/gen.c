// `simctl gen`: generating chunks, digesting them, and writing them to a corpus or a save.
//
// It works in one of three ways:
//
// - On one area, or with --shard on one tile of it, in a single pass.
// - With --resume, on one area a tile at a time. Each finished tile is kept in a file, so that an
//   interrupted job can go on, and the files are merged at the end.
// - With --seed-list, on the same area for each seed. Here --shard selects some of the seeds.
#include "cli/edition.h"
#include "cli/generation.h"
#include "cli/outputs.h"
#include "cli/parts.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "corpus/anvil/files/extra_packs.h"
#include "corpus/corpus_files/provenance.h"
#include "corpus/output/paths.h"
#include "replay/generation.h"
#include "sim/base/workers.h"
#include "sim/world/status.h"

#include <glib/gstdio.h>
#include <simctl/version.h>

enum { DEFAULT_TILE_CHUNKS = 64 * 64 };

// The context of store_chunk.
typedef struct {
    sc_store *store;
    const char *dimension;
    cli_progress progress;
} store_sink;

static bool store_chunk(void *context, const sc_chunk *chunk, sc_error *error) {
    store_sink *sink = context;
    cli_progress_step(&sink->progress);
    return sc_store_add(sink->store, sink->dimension, chunk, error);
}

static void print_result(const cli_arguments *arguments, const sc_outputs *outputs,
                         const sc_generator *generator, const sc_job *job, cJSON *provenance,
                         sc_world_digest total) {
    int32_t threads = sc_thread_count(job->threads);
    if (outputs->bedrock)
        sc_describe_mapping(outputs->bedrock, provenance);
    if (arguments->format == CLI_PRETTY) {
        cli_line(stdout,
                 "generated %zu chunks of %s to %s from seed %" G_GINT64_FORMAT
                 " (threads: %d, simd: %s)",
                 total.chunks, generator->dimension,
                 sc_status_name_in(generator->game, job->status), generator->seed, threads,
                 sc_simd_names[generator->simd]);
        if (outputs->bedrock)
            cli_line(stdout, "edition bedrock");
        cli_print_summary(total, outputs, provenance);
        return;
    }
    g_autoptr(cJSON) json = cJSON_CreateObject();
    sc_add_world_digest_json(json, total);
    cJSON_AddStringToObject(json, "status", sc_status_name_in(generator->game, job->status));
    cJSON_AddNumberToObject(json, "threads", threads);
    cJSON_AddStringToObject(json, "simd", sc_simd_names[generator->simd]);
    cJSON_AddItemReferenceToObject(json, "provenance", provenance);
    cli_print_json(json);
}

// Generates a shard's tile of the job's area into the outputs, and sets `total`. A shard of {0} is
// the whole area. Returns the provenance, which the caller frees, or NULL on failure.
static cJSON *generate(const cli_arguments *arguments, const sc_outputs *outputs,
                       sc_generator *generator, sc_job job, sc_shard shard, sc_world_digest *total,
                       sc_error *error) {
    sc_outputs claimed = *outputs;
    claimed.is_part = shard.count > 0;
    g_autoptr(sc_store) store = sc_store_create(&claimed, error);
    if (!store)
        return NULL;
    g_autoptr(cJSON) provenance =
        sc_describe_generation(generator, &job, arguments->given[CLI_ORDER]);
    g_autoptr(cJSON) dimensions = sc_generator_dimensions(generator);
    cJSON *shard_json = shard.count ? sc_shard_add_json(provenance, shard) : NULL;
    // `merge` reads no packs, so a part must carry the world's dimensions for it to write a save.
    if (shard_json && outputs->file && !outputs->digests_only)
        cJSON_AddItemToObject(shard_json, "dimensions", cJSON_Duplicate(dimensions, true));
    sc_area whole = job.area;
    job.area = sc_shard_tile(whole, shard);
    store_sink sink = {.store = store, .dimension = generator->dimension};
    job.sink = store_chunk;
    job.context = &sink;
    cli_progress_start(&sink.progress, sc_area_chunks(job.area));
    sc_run_generation(generator, &job, whole, store, provenance, error);
    cli_progress_erase();
    g_autoptr(GPtrArray) packs = sc_extra_pack_paths(generator->packs);
    sc_store_extras extras = {
        .provenance = provenance, .dimensions = dimensions, .base.extra_packs = packs};
    if (sc_failed(error) || !sc_store_finish(store, extras, total, error))
        return NULL;
    return g_steal_pointer(&provenance);
}

// Fails if the job cannot be cut into tiles, as --shard and --resume need.
static void check_tiling(const cli_arguments *arguments, sc_job job, sc_error *error) {
    sc_check_shard(arguments->shard, sc_area_chunks(job.area), "chunks", error);
    if (sc_order_is_sequential(job.order.kind) && job.status >= SC_STATUS_FEATURES)
        sc_fail(error,
                "in --order %s each chunk depends on those before it, so the area cannot be cut "
                "into tiles; use --order positional, or run it whole on more --threads",
                arguments->given[CLI_ORDER]);
    const char *world = arguments->given[CLI_WORLD];
    if (world && !arguments->given[CLI_RESUME])
        sc_fail(error,
                "a shard is only part of a save: write each with -o PART, and then run "
                "simctl merge PART... --world %s",
                world);
}

// Tells whether an earlier run left this tile's file. It is an error if the file was made by
// another job than the one whose provenance is `planned`.
static bool is_tile_finished(const char *path, const cJSON *planned, sc_error *error) {
    g_autoptr(sc_source) part =
        g_file_test(path, G_FILE_TEST_EXISTS) ? sc_source_open(path, error) : NULL;
    g_autoptr(cJSON) differences = cJSON_CreateArray();
    if (part && sc_source_require_edition(part, sc_is_of_bedrock(planned), error))
        sc_provenance_compare(planned, part->provenance, differences);
    if (differences->child)
        sc_fail(error, "%s is of another job, so name another --resume: %s", path,
                differences->child->valuestring);
    return part != NULL;
}

// Removes the tiles' files, except one that the merged output has replaced. Their folder is removed
// too if that leaves it empty, unless it is the current folder.
static void remove_tiles(const char *folder, const GPtrArray *paths, const sc_outputs *outputs) {
    for (guint i = 0; i < paths->len; i++)
        if (!outputs->file || !sc_same_file(paths->pdata[i], sc_output_path(outputs->file)))
            (void)g_remove(paths->pdata[i]);
    if (!sc_same_file(folder, "."))
        (void)g_rmdir(folder);
}

// Does what `generate` does, for --resume. Each tile is a shard with a file of its own. Files
// appear whole or not at all, so a tile whose file exists is finished and is not generated again.
static cJSON *generate_in_tiles(const cli_arguments *arguments, sc_output_rules *rules,
                                const sc_outputs *outputs, sc_generator *generator,
                                const cJSON *planned, sc_world_digest *total, sc_error *error) {
    sc_job job = cli_job(arguments);
    const char *folder = arguments->given[CLI_RESUME];
    int64_t size = arguments->tile_chunks ? arguments->tile_chunks : DEFAULT_TILE_CHUNKS;
    int32_t count = (int32_t)MIN((sc_area_chunks(job.area) + size - 1) / size, SC_MAX_SHARDS);
    bool keeps_chunks =
        outputs->world || outputs->sub_chunks || (outputs->file && !outputs->digests_only);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (int32_t index = 1; index <= count && !sc_failed(error); index++) {
        g_autofree char *name =
            g_strdup_printf("%d-of-%d.%s", index, count, keeps_chunks ? "corpus" : "digests");
        char *path = g_build_filename(folder, name, NULL);
        g_ptr_array_add(paths, path);
        if (is_tile_finished(path, planned, error))
            continue;
        g_auto(sc_outputs) tile = {
            .file = sc_output_claim_in(rules, folder, name, &sc_chunk_file_kind, error),
            .digests_only = !keeps_chunks,
            .bedrock = outputs->bedrock};
        if (!tile.file)
            continue;
        sc_shard shard = {index, count};
        cJSON *provenance = generate(arguments, &tile, generator, job, shard, total, error);
        cJSON_Delete(provenance);
    }
    if (sc_failed(error))
        return NULL;
    g_autoptr(GPtrArray) packs = sc_extra_pack_paths(generator->packs);
    cJSON *whole = sc_merge_tiles((const char *const *)paths->pdata, paths->len, outputs, packs,
                                  job.threads, total, error);
    if (whole)
        remove_tiles(folder, paths, outputs);
    return whole;
}

// Warns if --order @FILE lists no chunk that the job decorates. An empty file, or one with block
// coordinates in place of chunk coordinates, is valid and would otherwise go unnoticed.
static void warn_about_order(const cli_arguments *arguments, sc_job job) {
    enum { RINGS = 2 }; // around the area, which are decorated too for a status after features
    sc_area decorated = {sc_area_around(job.area.min, RINGS).min,
                         sc_area_around(job.area.max, RINGS).max};
    for (size_t i = 0; i < job.order.count; i++)
        if (sc_area_contains(decorated, job.order.chunks[i]))
            return;
    if (job.order.kind == SC_ORDER_LISTED)
        cli_line(stderr,
                 "simctl: warning: --order %s lists no chunk of the area, so this is raster order",
                 arguments->given[CLI_ORDER]);
}

static void generate_area(const cli_arguments *arguments, sc_output_rules *rules,
                          sc_bedrock_mapping *mapping, sc_error *error) {
    sc_job job = cli_job(arguments);
    if (arguments->shard.count || arguments->given[CLI_RESUME])
        check_tiling(arguments, job, error);
    g_auto(sc_outputs) outputs = cli_claim_chunk_outputs(rules, arguments, error);
    outputs.bedrock = mapping;
    cli_reserve_standard_output(rules);
    const char *tiles = arguments->given[CLI_RESUME];
    if (tiles && outputs.world && sc_path_within(tiles, sc_output_path(outputs.world)))
        sc_fail(error, "%s is inside %s, which is replaced whole", tiles,
                sc_output_name(outputs.world));
    g_autoptr(sc_generator) generator = cli_create_generator(arguments, "gen", error);
    if (!generator)
        return;
    g_autoptr(cJSON) planned = sc_describe_generation(generator, &job, arguments->given[CLI_ORDER]);
    if (mapping)
        sc_describe_mapping(mapping, planned);
    cli_warn_about_packs(planned);
    warn_about_order(arguments, job);
    sc_world_digest total;
    g_autoptr(cJSON) provenance =
        tiles ? generate_in_tiles(arguments, rules, &outputs, generator, planned, &total, error)
              : generate(arguments, &outputs, generator, job, arguments->shard, &total, error);
    if (provenance)
        print_result(arguments, &outputs, generator, &job, provenance, total);
}

// Claims the outputs of one seed, whose number takes the place of {seed} in their paths.
static sc_outputs claim_for_seed(const cli_arguments *arguments, sc_output_rules *rules,
                                 int64_t seed, sc_error *error) {
    g_autofree char *file = sc_fill_seed(arguments->given[CLI_OUTPUT], seed);
    g_autofree char *world = sc_fill_seed(arguments->given[CLI_WORLD], seed);
    g_autofree char *sub_chunks = sc_fill_seed(arguments->given[CLI_SUB_CHUNKS], seed);
    cli_arguments for_seed = *arguments;
    for_seed.given[CLI_SUB_CHUNKS] = sub_chunks;
    for_seed.given[CLI_OUTPUT] = file;
    for_seed.given[CLI_WORLD] = world;
    return cli_claim_chunk_outputs(rules, &for_seed, error);
}

// Generates the area for one seed of a list, and adds its digest to the "seeds" of `result`.
//
// The provenance is the same for every seed, apart from the seed itself and the caveats. So the
// first seed gives `result` its provenance and completes `job_identity`, and later ones only add
// their caveats.
static void generate_seed(const cli_arguments *arguments, sc_output_rules *rules,
                          sc_bedrock_mapping *mapping, int64_t seed, cJSON *result,
                          GString *job_identity, sc_error *error) {
    g_autofree char *text = sc_fill_seed(SC_SEED_PLACEHOLDER, seed);
    cli_arguments for_seed = *arguments;
    for_seed.seed = seed;
    for_seed.given[CLI_SEED] = text;
    g_auto(sc_outputs) outputs = claim_for_seed(arguments, rules, seed, error);
    outputs.bedrock = mapping;
    g_autoptr(sc_generator) generator = cli_create_generator(&for_seed, "gen", error);
    sc_world_digest total;
    g_autoptr(cJSON) provenance = generator
                                      ? generate(&for_seed, &outputs, generator, cli_job(&for_seed),
                                                 (sc_shard){0}, &total, error)
                                      : NULL;
    if (!provenance)
        return;
    if (mapping)
        sc_describe_mapping(mapping, provenance);
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "seed", text);
    sc_add_world_digest_json(entry, total);
    cJSON_AddItemToArray(cJSON_GetObjectItem(result, "seeds"), entry);
    if (arguments->format == CLI_PRETTY)
        cli_print_seed(entry);
    sc_provenance_copy_caveats(cJSON_GetObjectItem(result, "provenance"), provenance);
    if (sc_json_get(result, "provenance"))
        return;
    g_autofree char *options = sc_json_print(sc_json_get(provenance, "options"));
    g_string_append(job_identity, options);
    if (mapping) {
        g_autofree char *mappings = sc_json_print(sc_json_get(provenance, "mappings"));
        g_string_append(job_identity, mappings);
    }
    cli_append_pack_digests(job_identity, generator->packs);
    cli_warn_about_packs(provenance);
    cJSON_DeleteItemFromObject(provenance, "seed");
    cJSON_AddItemToObject(result, "provenance", g_steal_pointer(&provenance));
}

static void generate_seeds(const cli_arguments *arguments, sc_output_rules *rules,
                           sc_bedrock_mapping *mapping, sc_error *error) {
    const sc_seed_list *seeds = &arguments->seeds;
    const char *outputs[] = {arguments->given[CLI_OUTPUT], arguments->given[CLI_WORLD],
                             arguments->given[CLI_SUB_CHUNKS]};
    if (arguments->given[CLI_SEED])
        sc_fail(error, "give --seed or --seed-list, not both");
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++)
        if (outputs[i] && !strstr(outputs[i], SC_SEED_PLACEHOLDER))
            sc_fail(error, "%s: each seed needs its own: put " SC_SEED_PLACEHOLDER " in the path",
                    outputs[i]);
    sc_check_shard(arguments->shard, (int64_t)seeds->count, "seeds", error);
    g_autoptr(GString) job_identity = g_string_new(SC_VERSION);
    g_autoptr(cJSON) result = cJSON_CreateObject();
    cJSON_AddArrayToObject(result, "seeds");
    for (size_t i = 0; i < seeds->count; i++)
        g_string_append_printf(job_identity, " %" G_GINT64_FORMAT, seeds->items[i]);
    // Try every seed's outputs first, so that a bad one is reported before any work is done.
    for (size_t i = 0; i < seeds->count && !sc_failed(error); i++) {
        if (!sc_shard_holds(arguments->shard, i))
            continue;
        sc_outputs claimed = claim_for_seed(arguments, rules, seeds->items[i], error);
        sc_outputs_clear(&claimed);
    }
    for (size_t i = 0; i < seeds->count && !sc_failed(error); i++)
        if (sc_shard_holds(arguments->shard, i))
            generate_seed(arguments, rules, mapping, seeds->items[i], result, job_identity, error);
    cli_add_shard_json(result, arguments, job_identity, seeds->count);
    if (!sc_failed(error))
        cli_print_seeds(result, arguments->format, false);
}

static sc_exit_code run(const cli_arguments *arguments, sc_error *error) {
    g_autoptr(sc_output_rules) rules = cli_output_rules(arguments);
    if (arguments->given[CLI_RESUME] && (arguments->shard.count || arguments->seeds.count))
        sc_fail(error, "--resume is for one seed's whole area; run a lost shard or seed again");
    if (arguments->given[CLI_TILE] && !arguments->given[CLI_RESUME])
        sc_fail(error, "--tile needs --resume DIR");
    g_autoptr(sc_bedrock_mapping) mapping = cli_create_mapping(arguments, error);
    if (arguments->seeds.count)
        generate_seeds(arguments, rules, mapping, error);
    else
        generate_area(arguments, rules, mapping, error);
    sc_require_counterparts(mapping, error);
    return SC_EXIT_OK;
}

const cli_command cli_gen = {
    .name = "gen",
    .operands = "--seed S",
    .summary = "Generate chunks, and digest them.",
    .examples = "gen --seed 42 --radius 2 -o world.corpus\n"
                "gen --seed-list 1:3 --radius 0 -o {seed}.corpus",
    .options = CLI_TAKES(CLI_SEED) | CLI_TAKES(CLI_PACK) | CLI_TAKES(CLI_GAME) |
               CLI_TAKES(CLI_DIMENSION) | CLI_TAKES(CLI_PRESET) | CLI_TAKES(CLI_AREA) |
               CLI_TAKES(CLI_RADIUS) | CLI_TAKES(CLI_STATUS) | CLI_TAKES(CLI_ORDER) |
               CLI_TAKES(CLI_SET_ORDER) | CLI_TAKES(CLI_OUTPUT) | CLI_TAKES(CLI_DIGESTS_ONLY) |
               CLI_TAKES(CLI_WORLD) | CLI_TAKES(CLI_OVERWRITE) | CLI_TAKES(CLI_SIMD) |
               CLI_TAKES(CLI_REQUEST_ORDER) | CLI_TAKES(CLI_SEED_LIST) | CLI_TAKES(CLI_SHARD) |
               CLI_TAKES(CLI_RESUME) | CLI_TAKES(CLI_TILE) | CLI_TAKES(CLI_BONUS_CHEST) |
               CLI_EDITION_OPTIONS | CLI_TAKES(CLI_SUB_CHUNKS),
    .last_format = CLI_JSON,
    .run = run,
};
