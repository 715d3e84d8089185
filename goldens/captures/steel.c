// Reads SteelMC's files of chunk hashes, which steel_hash.c defines. Each dimension and stage is
// one case. There are three kinds of file, which are recognised by the names given here:
//
// - Stage hashes have a list of `chunks` for each of their `dimensions`, with a hash for each of
//   their `stages`. The oldest have one list of `chunks` at the top, of an overworld that has no
//   structures.
// - Biome hashes have a list of `hashes` for each dimension, as rows of [x, z, hash].
// - A table of prefixes has the columns `dimension`, `x`, `z` and `prefix`, with the first digits
//   of each chunk's features hash. A comment above it gives the seed, and may name the version.
#include "goldens/captures/readers.h"
#include "goldens/captures/steel_check.h"
#include "sim/base/lines.h"
#include "sim/data/identifier.h"

// A shorter prefix could match by chance.
enum { MIN_PREFIX_DIGITS = 8, HASH_DIGITS = 32, MAX_SAMPLE_CHUNKS = 1000000 };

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

// Moves past the comments and the heading of a table of prefixes, and gathers the comments. Returns
// false if the text is not such a table.
static bool skip_heading(sc_lines *lines, GString *comments) {
    g_autoptr(GString) line = g_string_new("");
    while (sc_next_line(lines, line)) {
        if (line->str[0] != '#')
            return g_regex_match_simple("^dimension\\s+x\\s+z\\s+prefix$", line->str,
                                        G_REGEX_CASELESS | G_REGEX_RAW, 0);
        g_string_append_printf(comments, "%s ", line->str + 1);
    }
    return false;
}

static bool has_prefixes(const sc_capture *capture) {
    sc_lines lines = sc_lines_of(capture->text->str, capture->text->len);
    g_autoptr(GString) comments = g_string_new("");
    return !capture->doc.root && skip_heading(&lines, comments);
}

// Finds "Seed N" and the name of a version among the words of the comments.
static bool read_comments(const sc_capture *capture, const char *comments, sc_steel_file *file) {
    g_auto(GStrv) words = g_regex_split_simple("[.,:;]*\\s+", comments, G_REGEX_RAW, 0);
    bool has_seed = false;
    for (char **word = words; *word; word++) {
        if (!has_seed && g_ascii_strcasecmp(*word, "seed") == 0 && word[1])
            has_seed =
                g_ascii_string_to_signed(word[1], 10, INT64_MIN, INT64_MAX, &file->seed, NULL);
        if (!file->game)
            file->game = sc_game_named(*word, &(sc_error){0});
    }
    return has_seed ||
           sc_fail(capture->error, "%s: expected a comment such as \"# Seed 42\" above the table",
                   capture->path);
}

typedef struct {
    const char *dimension;
    sc_steel_chunk chunk;
} prefix_row;

typedef SC_LIST(prefix_row) prefix_rows;

static bool read_column(const char *text, int32_t *coordinate) {
    int64_t number = 0;
    bool is_number = g_ascii_string_to_signed(text, 10, -SC_MAX_CHUNK_COORDINATE,
                                              SC_MAX_CHUNK_COORDINATE, &number, NULL);
    *coordinate = (int32_t)number;
    return is_number;
}

static bool is_prefix(const char *text) {
    size_t digits = strspn(text, "0123456789abcdef");
    return !text[digits] && digits >= MIN_PREFIX_DIGITS && digits <= HASH_DIGITS;
}

// `texts` holds the row's strings, and gives equal ones the same address.
static bool read_row(const GString *line, GStringChunk *texts, prefix_row *row) {
    g_autofree char *lower = g_ascii_strdown(line->str, -1);
    g_auto(GStrv) columns = g_regex_split_simple("\\s+", lower, G_REGEX_RAW, 0);
    if (strlen(lower) != line->len || g_strv_length(columns) != 4 || !is_prefix(columns[3]))
        return false;
    row->dimension = g_string_chunk_insert_const(texts, sc_short_name(columns[0]));
    row->chunk.expected[SC_STATUS_FEATURES] = g_string_chunk_insert(texts, columns[3]);
    return read_column(columns[1], &row->chunk.pos.x) && read_column(columns[2], &row->chunk.pos.z);
}

// Checks the rows of the first row's dimension, and takes them out of the list.
static void check_first_dimension(const sc_capture *capture, const sc_steel_file *file,
                                  prefix_rows *rows) {
    SC_AUTO sc_steel_chunks chunks = {0};
    const char *dimension = rows->items[0].dimension;
    size_t kept = 0;
    for (size_t i = 0; i < rows->count; i++) {
        if (rows->items[i].dimension == dimension)
            SC_PUSH(chunks, rows->items[i].chunk);
        else
            rows->items[kept++] = rows->items[i];
    }
    rows->count = kept;
    sc_steel_check(capture, file, dimension, &chunks);
}

static void check_prefixes(const sc_capture *capture) {
    sc_lines lines = sc_lines_of(capture->text->str, capture->text->len);
    g_autoptr(GString) line = g_string_new("");
    sc_steel_file file = {
        .sample = SC_STEEL_DEFAULT_SAMPLE, .set_order = SC_SET_ORDER_JAVA, .has_prefixes = true};
    if (!skip_heading(&lines, line) || !read_comments(capture, line->str, &file))
        return;
    g_autoptr(GStringChunk) texts = g_string_chunk_new(HASH_DIGITS);
    SC_AUTO prefix_rows rows = {0};
    while (!sc_failed(capture->error) && sc_next_line(&lines, line)) {
        prefix_row row = {0};
        if (line->str[0] == '#')
            continue;
        if (read_row(line, texts, &row))
            SC_PUSH(rows, row);
        else
            sc_fail(capture->error, "%s:%d: expected a dimension, x, z and %d to %d hex digits",
                    capture->path, lines.number, MIN_PREFIX_DIGITS, HASH_DIGITS);
    }
    while (!sc_failed(capture->error) && rows.count > 0)
        check_first_dimension(capture, &file, &rows);
}

const sc_capture_reader sc_stage_hash_reader = {has_stage_hashes, check_stage_hashes};
const sc_capture_reader sc_biome_hash_reader = {has_biome_hashes, check_biome_hashes};
const sc_capture_reader sc_hash_prefix_reader = {has_prefixes, check_prefixes};
