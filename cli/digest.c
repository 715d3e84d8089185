// `simctl digest`: printing the digests of every chunk and section of a source. The pretty format
// is that of a digest file, so the output can be kept and compared later. The JSON is written piece
// by piece and not built as a tree, since a world may have millions of sections.
#include "cli/edition.h"
#include "cli/outputs.h"
#include "cli/print.h"
#include "corpus/files.h"
#include "sim/base/workers.h"

// Chunks are digested and printed this many at a time, so memory does not grow with the world.
enum { BATCH_CHUNKS = 512 };

// The chunks that are being digested. Workers fill the slots in any order, and the main thread then
// prints them in the order of the source.
typedef struct {
    const sc_source *source;
    sc_bedrock_mapping *mapping; // NULL unless chunks are digested as Bedrock's
    cli_format format;
    sc_census *census;            // of all batches so far
    size_t first;                 // the index in the source of the batch's first chunk
    GString *texts[BATCH_CHUNKS]; // what to print for each chunk
    sc_hash digests[BATCH_CHUNKS];
} batch;

// Dimension names are checked when they are read, so nothing here needs escaping.
static GString *chunk_json(sc_place place, const sc_digest *digest) {
    GString *out = g_string_new("");
    g_string_printf(out,
                    "{\"dimension\":\"%s\",\"x\":%d,\"z\":%d,\"status\":\"%s\",\"digest\":\"%s\"",
                    place.dimension, place.pos.x, place.pos.z, digest->status_name,
                    sc_hash_hex(&digest->whole).text);
    // The first layers have a digest for each section, and the rest have one for the chunk.
    sc_layer_set by_section = (1U << SC_SECTION_LAYERS) - 1;
    SC_EACH_BIT (layer, digest->layers & ~by_section)
        g_string_append_printf(out, ",\"%s\":\"%s\"", sc_layer_names[layer],
                               sc_hash_hex(sc_digest_hash(digest, (sc_layer)layer, 0)).text);
    g_string_append(out, ",\"sections\":[");
    for (int32_t i = 0; i < digest->section_count; i++) {
        g_string_append_printf(out, "%s{\"y\":%d", i ? "," : "", digest->first_section + i);
        SC_EACH_BIT (layer, digest->layers & by_section)
            g_string_append_printf(out, ",\"%s\":\"%s\"", sc_layer_names[layer],
                                   sc_hash_hex(&digest->sections[i][layer]).text);
        g_string_append_c(out, '}');
    }
    return g_string_append(out, "]}\n");
}

static bool digest_chunk(void *context, size_t index, int32_t worker, sc_error *error) {
    batch *work = context;
    const sc_source_entry *entry = &work->source->entries.items[work->first + index];
    g_autofree sc_digest *digest =
        sc_source_digest_as(work->source, entry, work->mapping, work->census, error);
    if (!digest)
        return false;
    work->digests[index] = digest->whole;
    if (work->format == CLI_JSON)
        work->texts[index] = chunk_json(entry->place, digest);
    else
        work->texts[index] = sc_digest_file_chunk(entry->place, digest);
    return true;
}

static void print_head(const batch *work) {
    g_autoptr(cJSON) provenance = cJSON_Duplicate(work->source->provenance, true);
    if (work->mapping) {
        sc_describe_mapping(work->mapping, provenance);
        // That list is not known until every chunk has been read.
        cJSON_DeleteItemFromObject(provenance, "no_counterpart");
    }
    if (work->format == CLI_PRETTY) {
        g_autoptr(GString) head = sc_digest_file_head(provenance);
        sc_write_buffer(stdout, head);
        return;
    }
    printf("{\"provenance\":");
    cli_print_json(provenance);
    puts(",\"chunk_digests\":[");
}

// Prints the block census and the digest of the whole. A run's timeline is about all its chunks, so
// it is left out if `is_narrowed` says that an option selected only some. It has Java's digests, so
// Bedrock's leave it out too.
static void print_tail(const batch *work, sc_world_digest total, bool is_narrowed) {
    const sc_source *source = work->source;
    g_autoptr(cJSON) counted = sc_census_json(work->census);
    // A digest file has no blocks to count, so its stored census is used, if it has one.
    const cJSON *census = source->read_chunk ? counted : source->census;
    if (work->format == CLI_PRETTY) {
        g_autoptr(GString) tail = sc_digest_file_tail(
            is_narrowed || work->mapping ? NULL : source->timeline, census, total);
        sc_write_buffer(stdout, tail);
        return;
    }
    printf("],\"census\":");
    if (census)
        cli_print_json(census);
    else
        printf("null");
    printf(",\"chunks\":%zu,\"digest\":\"%s\"}\n", total.chunks, total.digest.text);
}

// Prints a batch's texts and frees them, and adds its digests to the total. After an error it only
// frees them.
static void print_batch(batch *work, size_t count, sc_hasher *total, const sc_error *error) {
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GString) text = g_steal_pointer(&work->texts[i]);
        if (sc_failed(error))
            continue;
        if (work->format == CLI_JSON && work->first + i > 0)
            putchar(',');
        sc_write_buffer(stdout, text);
        sc_total_add(total, sc_source_place(work->source, work->first + i), &work->digests[i]);
    }
}

static bool write_sub_chunks(const cli_arguments *arguments, const sc_source *source,
                             sc_bedrock_mapping *mapping, sc_error *error) {
    g_autoptr(sc_output_rules) rules = cli_output_rules(arguments);
    sc_output_rules_add_input(rules, source->path);
    g_auto(sc_outputs) outputs = cli_claim_chunk_outputs(rules, arguments, error);
    outputs.bedrock = mapping;
    cli_reserve_standard_output(rules);
    g_autoptr(sc_store) store = sc_failed(error) ? NULL : sc_store_create(&outputs, error);
    sc_world_digest total;
    return store && sc_store_add_source(store, source, arguments->threads, error) &&
           sc_store_finish(store, (sc_store_extras){.provenance = source->provenance}, &total,
                           error);
}

// Returns the mapping for the source's chunks, or NULL if there is none to use.
static sc_bedrock_mapping *mapping_for(const cli_arguments *arguments, const sc_source *source,
                                       sc_error *error) {
    if (source->read_chunk)
        return cli_create_mapping(arguments, error);
    const char *misplaced =
        cli_first_given(arguments, CLI_TAKES(CLI_MAPPING) | CLI_TAKES(CLI_SUB_CHUNKS));
    if (cli_check_edition(arguments, source, error) && misplaced)
        sc_fail(error, "%s: holds only digests, and %s needs chunks", source->path, misplaced);
    return NULL;
}

static sc_exit_code run(const cli_arguments *arguments, sc_error *error) {
    g_autoptr(sc_source) source = sc_source_open(arguments->operands.items[0], error);
    g_autoptr(sc_bedrock_mapping) mapping = source ? mapping_for(arguments, source, error) : NULL;
    if (!source || sc_failed(error))
        return SC_EXIT_BAD_INPUT;
    sc_source_narrow(source, arguments->given[CLI_DIMENSION], arguments->area);
    if (arguments->given[CLI_SUB_CHUNKS] && !write_sub_chunks(arguments, source, mapping, error))
        return SC_EXIT_BAD_INPUT;
    batch work = {.source = source,
                  .mapping = mapping,
                  .format = arguments->format,
                  .census = sc_census_create()};
    sc_hasher *total = sc_hasher_create(SC_SHA256);
    size_t chunk_count = sc_source_chunk_count(source);
    print_head(&work);
    for (; work.first < chunk_count && !sc_failed(error); work.first += BATCH_CHUNKS) {
        size_t count = MIN(chunk_count - work.first, BATCH_CHUNKS);
        sc_run_tasks(sc_thread_count(arguments->threads), count, digest_chunk, &work, error);
        print_batch(&work, count, total, error);
    }
    sc_hash hash = sc_hasher_finish(total);
    if (!sc_failed(error))
        print_tail(&work, (sc_world_digest){sc_hash_hex(&hash), chunk_count},
                   arguments->area || arguments->given[CLI_DIMENSION]);
    sc_hasher_free(total);
    sc_census_free(work.census);
    sc_require_counterparts(mapping, error);
    return SC_EXIT_OK;
}

const cli_command cli_digest = {
    .name = "digest",
    .operands = "SOURCE",
    .summary = "Print the digests of a corpus, a run or a saved world.",
    .examples = "digest world.corpus --area 0,0:1,1\n"
                "digest world.corpus --edition bedrock",
    .min_operands = 1,
    .max_operands = 1,
    .options = CLI_TAKES(CLI_DIMENSION) | CLI_TAKES(CLI_AREA) | CLI_EDITION_OPTIONS |
               CLI_TAKES(CLI_SUB_CHUNKS) | CLI_TAKES(CLI_OVERWRITE),
    .last_format = CLI_JSON,
    .run = run,
};
