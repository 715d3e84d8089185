// Reads two kinds of capture of the structure starts in saved worlds.
//
// The first is JSON with a `seed` and a list of `starts`, by which it is recognised. Each start is
// the NBT that its chunk held, with a `dimension` added, and is compared piece by piece. The second
// is lodestone's text file, with a structure and a chunk of the overworld on each line. It is
// recognised by its opening comment, which also gives the seed, and only the presence of each start
// is checked.
//
// In both, the structure finder lays out the starts of each chunk that is named. The captures cover
// only parts of their worlds, so a start that they do not list proves nothing.
#include "goldens/captures/structure_starts.h"

#include "corpus/files.h"
#include "sim/data/identifier.h"
#include "sim/data/json_nbt.h"

// The state of one check. It keeps the generator of the latest dimension.
typedef struct {
    const sc_capture *capture;
    int64_t seed;
    sc_generator *generator;
    sc_structure_finder *structure_finder;
    sc_start_findings found;
} checker;

static void leave_dimension(checker *self) {
    g_clear_pointer(&self->structure_finder, sc_structure_finder_free);
    if (self->generator)
        sc_templates_check(self->generator->templates, self->capture->error);
    g_clear_pointer(&self->generator, sc_generator_free);
}

static bool enter_dimension(checker *self, const char *dimension) {
    if (self->generator && sc_names_vanilla(dimension, sc_short_name(self->generator->dimension)))
        return true;
    leave_dimension(self);
    self->generator = sc_capture_generator(self->capture, self->seed, dimension, "normal");
    self->structure_finder =
        self->generator ? sc_structure_finder_create(self->generator->structures) : NULL;
    return self->generator != NULL;
}

static const sc_structure_start *find_start(checker *self, const char *id, sc_chunk_pos chunk) {
    return sc_find_start(sc_starts_in(self->structure_finder, sc_area_around(chunk, 0)), id);
}

static void finish(checker *self) {
    leave_dimension(self);
    const sc_capture *capture = self->capture;
    if (!sc_failed(capture->error)) {
        sc_judge_starts(
            capture,
            sc_report_add(capture->report, SC_BY_VANILLA, "%s: structure starts", capture->path),
            &self->found, 1);
        return;
    }
    sc_arena_free(&self->found.arena);
}

static sc_difference difference_in_chunk(checker *self, sc_chunk_pos chunk) {
    return (sc_difference){.has_chunk = true,
                           .chunk = chunk,
                           .stage = "structure_starts",
                           .dimension =
                               sc_arena_text(&self->found.arena, self->generator->dimension)};
}

static bool has_full_starts(const sc_capture *capture) {
    return cJSON_IsArray(sc_json_get(capture->doc.root, "starts")) &&
           sc_json_get(capture->doc.root, "seed");
}

static void check_full_start(checker *self, const cJSON *json) {
    const sc_doc *doc = &self->capture->doc;
    const char *dimension = sc_doc_text(doc, json, "dimension"), *id = sc_doc_text(doc, json, "id");
    sc_chunk_pos chunk = {
        sc_doc_int(doc, json, "ChunkX", -SC_MAX_STORED_CHUNK, SC_MAX_STORED_CHUNK),
        sc_doc_int(doc, json, "ChunkZ", -SC_MAX_STORED_CHUNK, SC_MAX_STORED_CHUNK)};
    if (sc_failed(doc->error) || !sc_capture_wants(self->capture, dimension, chunk) ||
        !enter_dimension(self, dimension))
        return;
    sc_arena scratch = {0};
    const sc_structure_start *start = find_start(self, id, chunk);
    sc_compare_starts(&self->found, difference_in_chunk(self, chunk),
                      sc_nbt_of_json(&scratch, json), start, false);
    sc_arena_free(&scratch);
}

static void check_full_starts(const sc_capture *capture) {
    checker self = {capture, .seed = sc_doc_seed(&capture->doc, capture->doc.root, "seed")};
    const cJSON *json;
    cJSON_ArrayForEach (json, sc_json_get(capture->doc.root, "starts"))
        check_full_start(&self, json);
    finish(&self);
}

const sc_capture_reader sc_structure_start_reader = {has_full_starts, check_full_starts};

// In the list's opening comment, the seed follows this text.
#define SEED_PREFIX "Seed **"

static bool has_start_list(const sc_capture *capture) {
    return *capture->first_line == '#' && strstr(capture->text->str, SEED_PREFIX) &&
           strstr(capture->text->str, "<structure id> <ChunkX> <ChunkZ>");
}

static void check_listed_start(checker *self, const char *line, int number) {
    g_auto(GStrv) words = g_strsplit(line, " ", 0);
    gint64 at[2] = {0};
    bool is_read = g_strv_length(words) == 3;
    for (int i = 0; i < 2 && is_read; i++)
        is_read = g_ascii_string_to_signed(words[i + 1], 10, -SC_MAX_STORED_CHUNK,
                                           SC_MAX_STORED_CHUNK, &at[i], NULL);
    sc_chunk_pos chunk = {(int32_t)at[0], (int32_t)at[1]};
    if (!is_read)
        sc_fail(self->capture->error, "%s:%d: expected a structure and its chunk's x and z",
                self->capture->path, number);
    if (!is_read || !sc_capture_wants(self->capture, "overworld", chunk) ||
        !enter_dimension(self, "overworld"))
        return;
    sc_compare_start_presence(&self->found, difference_in_chunk(self, chunk), words[0], true,
                              find_start(self, words[0], chunk));
}

static void check_start_list(const sc_capture *capture) {
    const char *seed = strstr(capture->text->str, SEED_PREFIX) + strlen(SEED_PREFIX);
    checker self = {capture, .seed = g_ascii_strtoll(seed, NULL, 10)};
    sc_lines lines = sc_lines_of(capture->text->str, capture->text->len);
    g_autoptr(GString) line = g_string_new("");
    while (sc_next_line(&lines, line))
        if (*line->str != '#')
            check_listed_start(&self, g_strstrip(line->str), lines.number);
    finish(&self);
}

const sc_capture_reader sc_start_list_reader = {has_start_list, check_start_list};
