// Writes and parses the digest file, whose format is described in digest_file.h.
#include "corpus/digests/digest_file.h"

#include "corpus/corpus_files/provenance.h"
#include "corpus/files.h"
#include "sim/data/dimension.h"
#include "sim/data/identifier.h"
#include "sim/world/status.h"

#define FIRST_WORDS "simctl digests "

enum { LOWEST_SECTION = SC_LOWEST_Y / 16, MAX_SECTIONS = SC_MAX_HEIGHT / 16, MAX_WORDS = 6 };

GString *sc_digest_file_head(const cJSON *provenance) {
    g_autofree char *json = sc_json_print(provenance);
    GString *out = g_string_new("");
    g_string_printf(out, FIRST_WORDS "%d\nprovenance %s\n", SC_FORMAT_VERSION, json);
    return out;
}

GString *sc_digest_file_chunk(sc_place place, const sc_digest *digest) {
    GString *out = g_string_new("");
    g_string_printf(out, "chunk %s %d %d %s\n", place.dimension, place.pos.x, place.pos.z,
                    sc_hash_hex(&digest->whole).text);
    sc_digest_append_lines(out, digest, "  ");
    return out;
}

GString *sc_digest_file_tail(const GString *timeline, const cJSON *census, sc_world_digest total) {
    GString *out = g_string_new("");
    g_autoptr(GString) line = g_string_new("");
    if (timeline) {
        g_string_append(out, "timeline\n");
        for (sc_lines lines = sc_lines_of(timeline->str, timeline->len);
             sc_next_line(&lines, line);)
            g_string_append_printf(out, "  tick %s\n", line->str);
    }
    const cJSON *state;
    cJSON_ArrayForEach (state, census) {
        g_string_append_printf(out, "census %s %.0f\n", state->string, state->valuedouble);
    }
    g_string_append_printf(out, "total %zu chunks %s\n", total.chunks, total.digest.text);
    return out;
}

bool sc_is_digest_file(sc_cursor contents) {
    sc_lines lines = sc_lines_of((const char *)contents.bytes, MIN(contents.size, 4096));
    g_autoptr(GString) line = g_string_new("");
    return sc_next_line(&lines, line) &&
           g_ascii_strncasecmp(line->str, FIRST_WORDS, strlen(FIRST_WORDS)) == 0;
}

typedef struct {
    sc_source *source;
    sc_error *error;
    char *words[MAX_WORDS + 1]; // The current line, split at spaces.
    int word_count;
    sc_hasher *total; // Hashes the chunks so far, to check the file's own total.
    bool ended;       // Whether the total has been read.

    // The chunk that is being read; `place.dimension` is NULL if there is none. Its height is known
    // only after its last line, so `current` has room for every possible section.
    sc_place place;
    sc_digest *current;
    // For each layer, the range of section y that its lines have covered so far.
    int32_t first_section[SC_SECTION_LAYERS], end_section[SC_SECTION_LAYERS];
} reader;

// Parses a number. Even on failure the result is within the range, so it is safe as an index.
static int64_t number_in(reader *in, const char *text, int64_t low, int64_t high) {
    gint64 value = low;
    if (!g_ascii_string_to_signed(text, 10, low, high, &value, NULL))
        sc_fail(in->error,
                "expected a number from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT ", not \"%s\"",
                low, high, text);
    return CLAMP(value, low, high);
}

// Parses the last word of the line as a hash.
static sc_hash hash_in(reader *in) {
    sc_hash hash = {0};
    if (!sc_hash_parse(in->words[in->word_count - 1], &hash))
        sc_fail(in->error, "expected 64 hex digits, not \"%s\"", in->words[in->word_count - 1]);
    return hash;
}

// Returns whether the line starts with that keyword and has that many words in all.
static bool is_line(const reader *in, const char *keyword, int word_count) {
    return in->word_count == word_count && g_ascii_strcasecmp(in->words[0], keyword) == 0;
}

// Checks the chunk that was being read, if any, and adds it to the source at its true size.
static void finish_chunk(reader *in) {
    if (!in->place.dimension)
        return;
    int32_t first = in->first_section[SC_LAYER_BLOCKS],
            count = in->end_section[SC_LAYER_BLOCKS] - first;
    SC_EACH_BIT (layer, in->current->layers & ((1U << SC_SECTION_LAYERS) - 1)) {
        if (in->first_section[layer] != first || in->end_section[layer] != first + count)
            sc_fail(in->error, "the chunk above has %s for other sections than blocks",
                    sc_layer_names[layer]);
    }
    // A save may have a chunk of nothing but entities, which has none of Bedrock's layers.
    if (in->current->layers == 0 && !sc_is_of_bedrock(in->source->provenance))
        sc_fail(in->error, "the chunk above has no digests");
    sc_digest *digest = sc_digest_create(first, count);
    *digest = *in->current;
    digest->first_section = first;
    digest->section_count = count;
    memcpy(digest->sections, in->current->sections[first - LOWEST_SECTION],
           (size_t)count * sizeof digest->sections[0]);
    sc_arena_own(&in->source->arena, digest);
    SC_PUSH(in->source->entries, (sc_source_entry){.place = in->place, .digest = digest});
    sc_total_add(in->total, in->place, &digest->whole);
    in->place.dimension = NULL;
}

static void start_chunk(reader *in) {
    finish_chunk(in);
    g_autofree char *dimension = sc_identifier(in->words[1]);
    if (!sc_identifier_valid(dimension))
        sc_fail(in->error, "\"%s\" is not a valid name for a dimension", dimension);
    in->place.dimension = sc_arena_text(&in->source->arena, dimension);
    in->place.pos.x =
        (int32_t)number_in(in, in->words[2], -SC_MAX_STORED_CHUNK, SC_MAX_STORED_CHUNK);
    in->place.pos.z =
        (int32_t)number_in(in, in->words[3], -SC_MAX_STORED_CHUNK, SC_MAX_STORED_CHUNK);
    *in->current =
        (sc_digest){.status_name = sc_status_name(SC_STATUS_EMPTY), .whole = hash_in(in)};
    in->first_section[SC_LAYER_BLOCKS] = in->end_section[SC_LAYER_BLOCKS] = 0;
}

// Reads "LAYER Y DIGEST" or "LAYER FIRST..LAST DIGEST". A layer's lines must run upward with no
// gap.
static void read_sections(reader *in, sc_layer layer) {
    char *dots = strstr(in->words[1], "..");
    if (dots)
        *dots = '\0';
    int32_t first =
        (int32_t)number_in(in, in->words[1], LOWEST_SECTION, LOWEST_SECTION + MAX_SECTIONS - 1);
    int32_t last =
        dots ? (int32_t)number_in(in, dots + 2, first, LOWEST_SECTION + MAX_SECTIONS - 1) : first;
    if (!(in->current->layers >> layer & 1))
        in->first_section[layer] = first;
    else if (first != in->end_section[layer])
        sc_fail(in->error, "expected section %d next", in->end_section[layer]);
    in->end_section[layer] = last + 1;
    for (int32_t y = first; y <= last; y++)
        in->current->sections[y - LOWEST_SECTION][layer] = hash_in(in);
}

// Reads a line that belongs to the current chunk. Returns false if it is no such line.
static bool read_chunk_line(reader *in) {
    int layer = sc_find_name(in->words[0], sc_layer_names, SC_LAYERS);
    if (is_line(in, "status", 2) && sc_status_find(in->words[1]) >= 0) {
        in->current->status = (sc_status)sc_status_find(in->words[1]);
        in->current->status_name = sc_status_spelt(in->words[1]);
        return true;
    }
    if (layer < 0 || in->word_count != (layer < SC_SECTION_LAYERS ? 3 : 2))
        return false;
    if (layer == SC_LAYER_BEDROCK_1 && !sc_is_of_bedrock(in->source->provenance))
        sc_fail(in->error, "only Bedrock has this layer, so the provenance above must have "
                           "\"edition\":\"bedrock\"");
    if (layer < SC_SECTION_LAYERS)
        read_sections(in, (sc_layer)layer);
    else
        *sc_digest_hash_to_edit(in->current, (sc_layer)layer, 0) = hash_in(in);
    in->current->layers |= 1U << layer;
    return true;
}

static void read_total(reader *in) {
    finish_chunk(in);
    sc_hash stated = hash_in(in), found = sc_hasher_finish(in->total);
    if ((size_t)number_in(in, in->words[1], 0, INT64_MAX) != in->source->entries.count ||
        !sc_hash_equal(&stated, &found))
        sc_fail(in->error, "the total does not match the %zu chunk lines above it",
                in->source->entries.count);
    in->ended = true;
}

static void split(reader *in, char *line) {
    char *rest = NULL;
    in->word_count = 0;
    for (char *word = strtok_r(line, " \t", &rest); word && in->word_count <= MAX_WORDS;
         word = strtok_r(NULL, " \t", &rest))
        in->words[in->word_count++] = word;
}

static void read_words(reader *in) {
    sc_source *source = in->source;
    if (is_line(in, "simctl", 3)) {
        if (number_in(in, in->words[2], 1, INT32_MAX) != SC_FORMAT_VERSION)
            sc_fail(in->error, "it has format version %s, and this simctl reads up to %d",
                    in->words[2], SC_FORMAT_VERSION);
    } else if (is_line(in, "chunk", 5)) {
        start_chunk(in);
    } else if (is_line(in, "timeline", 1) && !source->timeline) {
        source->timeline = g_string_new("");
    } else if (is_line(in, "census", 3)) {
        if (!source->census)
            source->census = cJSON_CreateObject();
        cJSON_AddNumberToObject(source->census, in->words[1],
                                (double)number_in(in, in->words[2], 0, INT64_MAX));
    } else if (is_line(in, "total", 4)) {
        read_total(in);
    } else if (!in->place.dimension || !read_chunk_line(in)) {
        sc_fail(in->error, "not a line of a digest file");
    }
}

// The lines that hold JSON are taken whole, and all others are split into words.
static void read_line(reader *in, GString *line) {
    sc_source *source = in->source;
    if (in->ended) {
        sc_fail(in->error, "nothing may follow the total");
    } else if (g_ascii_strncasecmp(line->str, "provenance ", 11) == 0 && !source->provenance) {
        source->provenance =
            sc_json_parse(line->str + 11, line->len - 11, "provenance", 1, in->error);
    } else if (g_ascii_strncasecmp(line->str, "tick ", 5) == 0 && source->timeline) {
        g_string_append_c(g_string_append(source->timeline, line->str + 5), '\n');
    } else {
        split(in, line->str);
        read_words(in);
    }
}

bool sc_digest_file_open(sc_source *source, sc_cursor contents, sc_error *error) {
    g_autofree sc_digest *current = sc_digest_create(LOWEST_SECTION, MAX_SECTIONS);
    g_autoptr(GString) line = g_string_new("");
    reader in = {
        .source = source, .error = error, .total = sc_hasher_create(SC_SHA256), .current = current};
    sc_lines lines = sc_lines_of((const char *)contents.bytes, contents.size);
    while (!sc_failed(error) && sc_next_line(&lines, line) && sc_check_no_zero_bytes(line, error))
        read_line(&in, line);
    sc_hasher_free(in.total);
    if (!in.ended)
        sc_fail(error, "the file ends before its total");
    if (!source->provenance)
        source->provenance = cJSON_CreateObject();
    if (sc_failed(error))
        return sc_fail_within(error, "%s:%d", source->path, lines.number);
    return true;
}
