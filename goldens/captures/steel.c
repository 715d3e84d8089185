// Reads SteelMC's two files of chunk hashes, which steel_hash.c defines.
//
// The file of stage hashes has, under `dimensions`, a list of `chunks` for each dimension, with a
// hash for each of noise, surface, carvers, features and light. The file of biome hashes has a list
// of `hashes` for each dimension, as rows of [x, z, hash]. Those keys are how the files are
// recognised. Each dimension and stage is one case.
//
// The chunks come in square clusters. They are generated in one run of the chunk ladder, and each
// is hashed as it passes a stage. The capture decorated its chunks in raster order, with a game
// that was patched to iterate its sets of positions in insertion order, so the run does the same.
#include "goldens/captures/readers.h"
#include "goldens/captures/steel_hash.h"
#include "sim/data/identifier.h"
#include "worldgen/ladder/ladder.h"
#include "worldgen/ladder/requests.h"

#include <stdlib.h>

typedef struct {
    sc_chunk_pos pos;
    const char *expected[SC_STATUS_COUNT]; // NULL where the file has none
    sc_digest_text actual[SC_STATUS_COUNT];
    bool is_wanted; // false if --area or --dimension leaves it out of the comparison
} hashed_chunk;

typedef SC_LIST(hashed_chunk) hashed_chunks;

// A hashed_chunk starts with its position, so this compares either with either.
static int by_position(const void *a, const void *b) {
    return sc_chunk_pos_compare(*(const sc_chunk_pos *)a, *(const sc_chunk_pos *)b);
}

static int sort_by_position(const void *a, const void *b, void *context) {
    return by_position(a, b);
}

static sc_digest_text hash_at_stage(const sc_chunk *chunk, sc_status status) {
    if (status == SC_STATUS_BIOMES)
        return sc_steel_biome_hash(chunk);
    if (status == SC_STATUS_LIGHT)
        return sc_steel_light_hash(chunk);
    return sc_steel_block_hash(chunk);
}

static void hash_step(void *context, const sc_chunk *chunk, sc_status status) {
    const hashed_chunks *chunks = context;
    hashed_chunk *hashed =
        bsearch(&chunk->pos, chunks->items, chunks->count, sizeof *hashed, by_position);
    if (hashed->is_wanted && hashed->expected[status])
        hashed->actual[status] = hash_at_stage(chunk, status);
}

// The job's sink. Light is hashed from the finished chunk.
static bool hash_light(void *context, const sc_chunk *chunk, sc_error *error) {
    if (chunk->status == SC_STATUS_LIGHT)
        hash_step(context, chunk, SC_STATUS_LIGHT);
    return true;
}

// Generates the chunks, which must be sorted, and fills in their actual hashes.
static bool generate(const sc_capture *capture, const sc_generator *generator,
                     hashed_chunks *chunks, sc_status status) {
    g_autofree sc_chunk_pos *positions = g_new(sc_chunk_pos, chunks->count);
    for (size_t i = 0; i < chunks->count; i++) {
        positions[i] = chunks->items[i].pos;
        if (i > 0 && sc_chunk_pos_equal(positions[i], positions[i - 1]))
            return sc_fail(capture->error, "%s: chunk (%d, %d) of %s is there twice", capture->path,
                           positions[i].x, positions[i].z, generator->dimension);
    }
    SC_AUTO sc_areas areas = sc_areas_covering(positions, chunks->count);
    sc_job job = {.status = status,
                  .threads = capture->options->threads,
                  .request_order = capture->options->request_order,
                  .sink = hash_light,
                  .context = chunks,
                  .order.kind = SC_ORDER_RASTER,
                  .set_order = SC_SET_ORDER_INSERTION};
    sc_run_ladder(
        generator,
        &(sc_ladder_job){
            .job = job, .areas = areas.items, .area_count = areas.count, .after_step = hash_step},
        capture->error);
    return !sc_failed(capture->error);
}

static bool differs(const hashed_chunk *chunk, sc_status status) {
    return g_ascii_strcasecmp(chunk->expected[status], chunk->actual[status].text) != 0;
}

static void judge_stage(const sc_capture *capture, const char *dimension,
                        const hashed_chunks *chunks, sc_status status) {
    sc_case *judged = NULL;
    sc_tally tally = {.unit = "chunks"};
    const char *stage = sc_status_name(status);
    for (size_t i = 0; i < chunks->count; i++) {
        const hashed_chunk *chunk = &chunks->items[i];
        if (!chunk->expected[status] || !chunk->is_wanted)
            continue;
        if (!judged)
            judged = sc_report_add(capture->report, SC_BY_PATCHED_VANILLA, "%s: %s %s",
                                   capture->path, sc_short_name(dimension), stage);
        tally.compared++;
        if (!differs(chunk, status))
            continue;
        tally.differ++;
        sc_case_add_difference(judged, (sc_difference){.has_chunk = true,
                                                       .stage = stage,
                                                       .dimension = dimension,
                                                       .chunk = chunk->pos,
                                                       .subject = "hash",
                                                       .expected = chunk->expected[status],
                                                       .actual = chunk->actual[status].text});
    }
    if (!judged)
        return;
    SC_PUSH(judged->tallies, tally);
    sc_capture_finish_case(capture, judged);
}

// Returns the latest stage for which any wanted chunk has a hash.
static sc_status last_stage(const hashed_chunks *chunks) {
    sc_status last = SC_STATUS_EMPTY;
    for (size_t i = 0; i < chunks->count; i++)
        for (sc_status status = last; chunks->items[i].is_wanted && status < SC_STATUS_COUNT;
             status++)
            if (chunks->items[i].expected[status])
                last = status;
    return last;
}

// Drops the chunks that need not be generated. A chunk's features depend on those of the neighbours
// that were decorated before it, so from that stage on, a flood fill from the wanted chunks keeps
// the whole of their clusters.
static void keep_needed(hashed_chunks *chunks, sc_status last) {
    g_autofree bool *needed = g_new0(bool, chunks->count);
    SC_AUTO SC_LIST(size_t) reached = {0};
    for (size_t i = 0; i < chunks->count; i++) {
        needed[i] = chunks->items[i].is_wanted;
        if (needed[i])
            SC_PUSH(reached, i);
    }
    for (size_t next = 0; last >= SC_STATUS_FEATURES && next < reached.count; next++) {
        sc_chunk_pos centre = chunks->items[reached.items[next]].pos;
        SC_EACH_CHUNK_AROUND (pos, centre, 1) {
            const hashed_chunk *near =
                bsearch(&pos, chunks->items, chunks->count, sizeof *near, by_position);
            if (near && !needed[near - chunks->items]) {
                needed[near - chunks->items] = true;
                SC_PUSH(reached, (size_t)(near - chunks->items));
            }
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < chunks->count; i++)
        if (needed[i])
            chunks->items[kept++] = chunks->items[i];
    chunks->count = kept;
}

static void check_dimension(const sc_capture *capture, const char *dimension,
                            hashed_chunks *chunks) {
    for (size_t i = 0; i < chunks->count; i++)
        chunks->items[i].is_wanted = sc_capture_wants(capture, dimension, chunks->items[i].pos);
    sc_status last = last_stage(chunks);
    SC_SORT(*chunks, sort_by_position);
    keep_needed(chunks, last);
    g_autoptr(sc_generator) generator =
        chunks->count
            ? sc_capture_generator(capture, sc_doc_seed(&capture->doc, capture->doc.root, "seed"),
                                   dimension, "normal")
            : NULL;
    if (generator && generate(capture, generator, chunks, last))
        for (sc_status status = 0; status < SC_STATUS_COUNT; status++)
            judge_stage(capture, generator->dimension, chunks, status);
}

static int32_t read_coordinate(const sc_doc *doc, const cJSON *object, const char *key) {
    return sc_doc_int(doc, object, key, -SC_MAX_CHUNK_COORDINATE, SC_MAX_CHUNK_COORDINATE);
}

static hashed_chunk read_stages(const sc_doc *doc, const cJSON *json) {
    hashed_chunk chunk = {
        .pos = {read_coordinate(doc, json, "x"), read_coordinate(doc, json, "z")}};
    const cJSON *stages = sc_doc_object(doc, json, "stages"), *stage;
    cJSON_ArrayForEach (stage, stages) {
        int status = sc_status_find(stage->string);
        if (status < SC_STATUS_NOISE || (status > SC_STATUS_FEATURES && status != SC_STATUS_LIGHT))
            sc_doc_fail(doc, stage, "\"%s\" is not a stage that has a hash", stage->string);
        else
            chunk.expected[status] = sc_doc_text(doc, stage, NULL);
    }
    return chunk;
}

static bool has_stage_hashes(const sc_capture *capture) {
    const cJSON *dimensions = sc_json_get(capture->doc.root, "dimensions");
    return cJSON_IsObject(dimensions) && sc_json_get(dimensions->child, "chunks");
}

static void check_stage_hashes(const sc_capture *capture) {
    const cJSON *dimensions = sc_json_get(capture->doc.root, "dimensions"), *dimension, *entry;
    cJSON_ArrayForEach (dimension, dimensions) {
        SC_AUTO hashed_chunks chunks = {0};
        const cJSON *entries = sc_doc_array(&capture->doc, dimension, "chunks");
        cJSON_ArrayForEach (entry, entries) {
            hashed_chunk chunk = read_stages(&capture->doc, entry);
            SC_PUSH(chunks, chunk);
        }
        check_dimension(capture, dimension->string, &chunks);
    }
}

static bool has_biome_hashes(const sc_capture *capture) {
    const cJSON *field;
    cJSON_ArrayForEach (field, capture->doc.root) {
        if (field->string && sc_json_get(field, "hashes"))
            return true;
    }
    return false;
}

static void check_biome_hashes(const sc_capture *capture) {
    const sc_doc *doc = &capture->doc;
    const cJSON *dimension, *row;
    cJSON_ArrayForEach (dimension, doc->root) {
        if (!sc_json_get(dimension, "hashes"))
            continue;
        SC_AUTO hashed_chunks chunks = {0};
        const cJSON *rows = sc_doc_array(doc, dimension, "hashes");
        cJSON_ArrayForEach (row, rows) {
            if (!cJSON_IsArray(row) || cJSON_GetArraySize(row) != 3) {
                sc_doc_fail(doc, row, "expected [x, z, hash]");
                break;
            }
            hashed_chunk chunk = {.pos = {read_coordinate(doc, row->child, NULL),
                                          read_coordinate(doc, row->child->next, NULL)}};
            chunk.expected[SC_STATUS_BIOMES] = sc_doc_text(doc, row->child->next->next, NULL);
            SC_PUSH(chunks, chunk);
        }
        check_dimension(capture, dimension->string, &chunks);
    }
}

const sc_capture_reader sc_stage_hash_reader = {has_stage_hashes, check_stage_hashes};
const sc_capture_reader sc_biome_hash_reader = {has_biome_hashes, check_biome_hashes};
