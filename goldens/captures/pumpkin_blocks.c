// Reads Pumpkin's dumps of one chunk after the noise or the surface stage.
//
// A dump is a JSON array of block state ids, with x outermost, then y, and z fastest. Any array
// that starts with a number is taken for one. The dimension, the stage, the seed and the chunk are
// given only by the file's name. The chunk is generated to that stage and compared block by block.
#include "goldens/captures/readers.h"

// A dump of the overworld is tall. Those of the Nether and the End are short, and start at y = 0.
enum { TALL_HEIGHT = 384, TALL_MIN_Y = -64, SHORT_HEIGHT = 128, MAX_NUMBERS = 3 };

typedef struct {
    const char *dimension;
    sc_status status;
    int64_t seed;
    sc_chunk_pos pos;
} dump_name;

static const char *dimension_named_by(const char *const *words) {
    if (g_strv_contains(words, "nether"))
        return "the_nether";
    return g_strv_contains(words, "end") ? "the_end" : "overworld";
}

// A name is words joined by underscores, and ends with [SEED_]X_Z. The seed is 0 if it is left out.
// Returns false unless the name gives a stage and a chunk.
static bool read_name(const char *path, dump_name *name) {
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *lower = g_ascii_strdown(base, (gssize)strcspn(base, "."));
    g_auto(GStrv) words = g_strsplit(lower, "_", -1);
    const char *const *all = (const char *const *)words;
    gint64 from_last[MAX_NUMBERS] = {0};
    guint count = g_strv_length(words), numbers = 0;
    while (numbers < MIN(count, MAX_NUMBERS) &&
           g_ascii_string_to_signed(words[count - 1 - numbers], 10, INT64_MIN, INT64_MAX,
                                    &from_last[numbers], NULL))
        numbers++;
    bool is_surface = g_strv_contains(all, "surface");
    *name = (dump_name){
        .dimension = dimension_named_by(all),
        .status = is_surface ? SC_STATUS_SURFACE : SC_STATUS_NOISE,
        .seed = from_last[2],
        .pos = {(int32_t)CLAMP(from_last[1], -SC_MAX_STORED_CHUNK, SC_MAX_STORED_CHUNK),
                (int32_t)CLAMP(from_last[0], -SC_MAX_STORED_CHUNK, SC_MAX_STORED_CHUNK)}};
    return numbers >= 2 && (is_surface || g_strv_contains(all, "noise"));
}

static bool is_block_array(const sc_capture *capture) {
    return cJSON_IsArray(capture->doc.root) && cJSON_IsNumber(capture->doc.root->child);
}

static void check_block_array(const sc_capture *capture) {
    dump_name name;
    int blocks = cJSON_GetArraySize(capture->doc.root), height = blocks / SC_COLUMNS, index = 0;
    if (blocks != TALL_HEIGHT * SC_COLUMNS && blocks != SHORT_HEIGHT * SC_COLUMNS)
        sc_doc_fail(&capture->doc, capture->doc.root,
                    "%d state ids are not a chunk %d or %d blocks high", blocks, TALL_HEIGHT,
                    SHORT_HEIGHT);
    if (!read_name(capture->path, &name))
        sc_fail(capture->error,
                "%s: a dump's name must say noise or surface, and end with its chunk's x_z",
                capture->path);
    g_autoptr(sc_generator) generator =
        sc_capture_generator(capture, name.seed, name.dimension, "normal");
    if (!generator)
        return;
    g_autoptr(sc_chunk) expected =
        sc_chunk_create(name.pos, height == TALL_HEIGHT ? TALL_MIN_Y : 0, height);
    expected->status = name.status;
    const cJSON *id;
    cJSON_ArrayForEach (id, capture->doc.root) {
        sc_chunk_set(expected, index / 16 / height, expected->min_y + index / 16 % height,
                     index % 16,
                     (sc_state)sc_doc_int(&capture->doc, id, NULL, 0, SC_STATE_COUNT - 1));
        index++;
    }
    sc_capture_compare_blocks(capture, generator, expected);
}

const sc_capture_reader sc_block_array_reader = {is_block_array, check_block_array};
