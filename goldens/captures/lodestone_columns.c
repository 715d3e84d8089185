// Reads lodestone's composed dumps: overworld chunks with their real biomes, after each of several
// stages of generation.
//
// The lines `seed S`, `chunk X Z` and `stage NAME` say what follows. Then each `col X Z` is
// followed by that column's runs of blocks, as `Y COUNT STATE`. A dump is recognised by a first
// line that gives the seed, and by having the stage `postsurface`. For that stage and for
// `postcarve`, the chunk is generated to the same status and compared block by block.
#include "goldens/captures/lodestone_dumps.h"

typedef struct {
    const sc_capture *capture;
    sc_generator *generator;
    sc_chunk_pos pos;
    sc_chunk *expected; // NULL unless a stage that is compared is being read
    int64_t x, z;       // the column that is being read
} column_reader;

static void finish_stage(column_reader *self) {
    if (self->expected)
        sc_capture_compare_blocks(self->capture, self->generator, self->expected);
    sc_chunk_free(g_steal_pointer(&self->expected));
}

// The dump's third stage, postfeatures, is skipped. It holds only the ores of one chunk with empty
// neighbours, which is not what the game makes.
static void start_stage(column_reader *self, const char *name) {
    bool is_carved = g_ascii_strcasecmp(name, "postcarve") == 0;
    if (!self->generator || (!is_carved && g_ascii_strcasecmp(name, "postsurface") != 0))
        return;
    self->expected = sc_generator_empty_chunk(self->generator, self->pos);
    self->expected->status = is_carved ? SC_STATUS_CARVERS : SC_STATUS_SURFACE;
}

static void read_line(column_reader *self, const sc_value_lines *in) {
    int64_t first, second;
    if (sc_starts_with_any(in->key, (const char *[]){"seed", "chunk", "stage", NULL}))
        finish_stage(self);
    if (g_str_equal(in->key, "seed")) {
        if (!sc_match_format(in->value, "#", &first))
            sc_value_lines_fail(in, "a seed");
        sc_generator_free(self->generator);
        self->generator = sc_capture_generator(self->capture, first, "overworld", "normal");
    } else if (g_str_equal(in->key, "chunk")) {
        if (sc_match_format(in->value, "# #", &first, &second))
            self->pos =
                (sc_chunk_pos){(int32_t)CLAMP(first, -SC_MAX_STORED_CHUNK, SC_MAX_STORED_CHUNK),
                               (int32_t)CLAMP(second, -SC_MAX_STORED_CHUNK, SC_MAX_STORED_CHUNK)};
        else
            sc_value_lines_fail(in, "a chunk's x and z");
    } else if (g_str_equal(in->key, "stage")) {
        start_stage(self, in->value);
    } else if (g_str_equal(in->key, "col")) {
        if (!sc_match_format(in->value, "# #", &self->x, &self->z))
            sc_value_lines_fail(in, "a column's x and z");
    } else if (self->expected && sc_match_format(in->key, "#", &first)) {
        g_autofree char *run = g_strjoin(" ", in->key, in->value, NULL);
        sc_read_block_run(in, run, self->expected, (int32_t)self->x, (int32_t)self->z);
    }
}

static bool is_column_dump(const sc_capture *capture) {
    return sc_starts_with_any(capture->first_line, (const char *[]){"seed ", NULL}) &&
           strstr(capture->text->str, "postsurface");
}

static void check_column_dump(const sc_capture *capture) {
    column_reader self = {.capture = capture};
    for (sc_value_lines in = sc_value_lines_start(capture); sc_value_lines_next(&in);)
        read_line(&self, &in);
    finish_stage(&self);
    sc_generator_free(self.generator);
}

const sc_capture_reader sc_column_dump_reader = {is_column_dump, check_column_dump};
