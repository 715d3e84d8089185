// Reads a table with the first digits of SteelMC's features hashes. It is recognised by its
// heading, which has the columns `dimension`, `x`, `z` and `prefix`. A comment above that gives the
// seed, and may name the version. The game is taken to have had Java's own order of sets.
#include "goldens/captures/readers.h"
#include "goldens/captures/steel_check.h"
#include "sim/base/lines.h"
#include "sim/data/identifier.h"

// A shorter prefix could match by chance.
enum { MIN_PREFIX_DIGITS = 8, HASH_DIGITS = 32 };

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

const sc_capture_reader sc_hash_prefix_reader = {has_prefixes, check_prefixes};
