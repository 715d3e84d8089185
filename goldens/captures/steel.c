// Reads SteelMC's files of chunk hashes, which steel_hash.c defines. Each dimension and stage is
// one case. There are two kinds of file, which are recognised by the names given here:
//
// - Stage hashes have a list of `chunks` for each of their `dimensions`, with a hash for each of
//   their `stages`. The oldest have one list of `chunks` at the top, of an overworld that has no
//   structures.
// - Biome hashes have a list of `hashes` for each dimension, as rows of [x, z, hash].
#include "goldens/captures/readers.h"
#include "goldens/captures/steel_check.h"
#include "sim/data/identifier.h"

enum { MAX_SAMPLE_CHUNKS = 1000000 };

static int32_t read_coordinate(const sc_doc *doc, const cJSON *object, const char *key) {
    return sc_doc_int(doc, object, key, -SC_MAX_CHUNK_COORDINATE, SC_MAX_CHUNK_COORDINATE);
}

// Whether the header has the field, with another text than this.
static bool says_otherwise(const sc_doc *doc, const char *key, const char *text) {
    return sc_json_get(doc->root, key) && strcmp(sc_doc_text(doc, doc->root, key), text) != 0;
}

static const char *why_order_is_unknown(const sc_doc *doc) {
    if (sc_json_get(doc->root, "chunks") && !sc_json_get(doc->root, "chunk_generation_order"))
        return "the file does not record the order in which its chunks were decorated, and their "
               "blocks depend on it";
    if (says_otherwise(doc, "chunk_generation_order", "x_z_ascending"))
        return "simctl does not know the file's chunk_generation_order";
    if (says_otherwise(doc, "feature_hash_capture", "after_all_tracked_features_ready"))
        return "simctl does not know the file's feature_hash_capture";
    return NULL;
}

static sc_steel_file read_header(const sc_doc *doc) {
    static const char *const set_orders[] = {"insertion_order", "vanilla"};
    const cJSON *root = doc->root;
    sc_steel_file file = {.seed = sc_doc_seed(doc, root, "seed"),
                          .sample = SC_STEEL_DEFAULT_SAMPLE,
                          .set_order = SC_SET_ORDER_INSERTION,
                          .unknown_order = why_order_is_unknown(doc)};
    if (sc_json_get(root, "chunk_sample_seed"))
        file.sample.seed = sc_doc_seed(doc, root, "chunk_sample_seed");
    // A file from which clusters have been taken out counts only those that are left.
    if (sc_json_get(root, "num_chunks"))
        file.sample.chunk_count =
            MAX(file.sample.chunk_count, sc_doc_int(doc, root, "num_chunks", 0, MAX_SAMPLE_CHUNKS));
    if (sc_json_get(root, "hashset_iteration_order") &&
        sc_doc_choice(doc, root, "hashset_iteration_order", "order of sets", set_orders, 2) == 1)
        file.set_order = SC_SET_ORDER_JAVA;
    return file;
}

static sc_steel_chunk read_stages(const sc_doc *doc, const cJSON *json, sc_steel_file *file) {
    sc_steel_chunk chunk = {
        .pos = {read_coordinate(doc, json, "x"), read_coordinate(doc, json, "z")}};
    const cJSON *stages = sc_doc_object(doc, json, "stages"), *stage;
    cJSON_ArrayForEach (stage, stages) {
        bool is_terrain = strcmp(sc_short_name(stage->string), "terrain") == 0;
        int status = sc_status_find(stage->string);
        file->has_terrain_stage |= is_terrain;
        file->has_carvers_stage |= !is_terrain && status == SC_STATUS_CARVERS;
        if (status < SC_STATUS_NOISE || (status > SC_STATUS_FEATURES && status != SC_STATUS_LIGHT))
            sc_doc_fail(doc, stage, "\"%s\" is not a stage that has a hash", stage->string);
        else if (status == SC_STATUS_CARVERS && chunk.expected[status])
            chunk.repeated = sc_doc_text(doc, stage, NULL);
        else
            chunk.expected[status] = sc_doc_text(doc, stage, NULL);
    }
    return chunk;
}

static bool has_stage_hashes(const sc_capture *capture) {
    const cJSON *dimensions = sc_json_get(capture->doc.root, "dimensions");
    const cJSON *chunks = sc_json_get(capture->doc.root, "chunks");
    return (cJSON_IsObject(dimensions) && sc_json_get(dimensions->child, "chunks")) ||
           (cJSON_IsArray(chunks) && sc_json_get(chunks->child, "stages"));
}

static void check_chunk_list(const sc_capture *capture, sc_steel_file file, const char *dimension,
                             const cJSON *owner) {
    SC_AUTO sc_steel_chunks chunks = {0};
    const cJSON *entries = sc_doc_array(&capture->doc, owner, "chunks"), *entry;
    cJSON_ArrayForEach (entry, entries) {
        sc_steel_chunk chunk = read_stages(&capture->doc, entry, &file);
        SC_PUSH(chunks, chunk);
    }
    sc_steel_check(capture, &file, dimension, &chunks);
}

static void check_stage_hashes(const sc_capture *capture) {
    const sc_doc *doc = &capture->doc;
    sc_steel_file file = read_header(doc);
    if (!sc_json_get(doc->root, "dimensions")) {
        file.omits_structures = true;
        check_chunk_list(capture, file, "overworld", doc->root);
        return;
    }
    const cJSON *dimensions = sc_doc_object(doc, doc->root, "dimensions"), *dimension;
    cJSON_ArrayForEach (dimension, dimensions)
        check_chunk_list(capture, file, dimension->string, dimension);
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
    sc_steel_file file = read_header(doc);
    const cJSON *dimension, *row;
    cJSON_ArrayForEach (dimension, doc->root) {
        if (!sc_json_get(dimension, "hashes"))
            continue;
        SC_AUTO sc_steel_chunks chunks = {0};
        const cJSON *rows = sc_doc_array(doc, dimension, "hashes");
        cJSON_ArrayForEach (row, rows) {
            if (!cJSON_IsArray(row) || cJSON_GetArraySize(row) != 3) {
                sc_doc_fail(doc, row, "expected [x, z, hash]");
                break;
            }
            sc_steel_chunk chunk = {.pos = {read_coordinate(doc, row->child, NULL),
                                            read_coordinate(doc, row->child->next, NULL)}};
            chunk.expected[SC_STATUS_BIOMES] = sc_doc_text(doc, row->child->next->next, NULL);
            SC_PUSH(chunks, chunk);
        }
        sc_steel_check(capture, &file, dimension->string, &chunks);
    }
}

const sc_capture_reader sc_stage_hash_reader = {has_stage_hashes, check_stage_hashes};
const sc_capture_reader sc_biome_hash_reader = {has_biome_hashes, check_biome_hashes};
