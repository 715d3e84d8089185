#include "corpus/seed_list.h"

#include "corpus/compression.h"
#include "corpus/files.h"
#include "sim/base/random.h"

static bool read_number(char *text, gint64 *number) {
    return g_ascii_string_to_signed(g_strstrip(text), 10, INT64_MIN, INT64_MAX, number, NULL);
}

// The game takes any text as a seed, so a mistyped number or range would silently become some other
// seed. A text is therefore accepted only if it has no colon, and has a character that would not
// occur in a number: "1e5", "1;2" and "9:3" are all refused.
static void read_entry(sc_seed_list *seeds, const char *entry, sc_error *error) {
    g_auto(GStrv) ends = g_strsplit(entry, ":", 2);
    gint64 first = sc_parse_seed(entry), last = first;
    bool is_number = false;
    if (ends[0]) {
        char *last_text = ends[1] ? ends[1] : ends[0];
        is_number = read_number(ends[0], &first) && read_number(last_text, &last) && first <= last;
    }
    if (!is_number && !g_regex_match_simple("^[^:]*[^-+.eE:;\\d\\s][^:]*$", entry, 0, 0))
        sc_fail(error, "expected a seed or FIRST:LAST, not \"%s\"", entry);
    else if ((uint64_t)last - (uint64_t)first >= SC_MAX_SEEDS - seeds->count)
        sc_fail(error, "that is more than the limit of %d seeds", SC_MAX_SEEDS);
    for (uint64_t i = 0; !sc_failed(error) && i <= (uint64_t)last - (uint64_t)first; i++)
        SC_PUSH(*seeds, (int64_t)((uint64_t)first + i));
}

static void read_entries(sc_seed_list *seeds, const char *text, sc_error *error) {
    g_auto(GStrv) entries = g_strsplit(text, ",", -1);
    for (char **entry = entries; *entry && !sc_failed(error); entry++)
        read_entry(seeds, g_strstrip(*entry), error);
}

static void read_file(sc_seed_list *seeds, const char *path, sc_error *error) {
    g_autoptr(GString) text = sc_read_file(path, SC_MAX_CHUNK_BYTES, error);
    g_autoptr(GString) line = g_string_new("");
    if (text && !g_utf8_validate_len(text->str, text->len, NULL))
        sc_fail(error, "%s: not UTF-8", path);
    if (!text)
        return;
    for (sc_lines lines = sc_lines_of(text->str, text->len);
         !sc_failed(error) && sc_next_line(&lines, line);) {
        line->str[strcspn(line->str, "#")] = '\0';
        read_entries(seeds, line->str, error);
        if (sc_failed(error))
            sc_fail_within(error, "%s:%d", path, lines.number);
    }
}

static void check_distinct(const sc_seed_list *seeds, sc_error *error) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (size_t i = 0; i < seeds->count && !sc_failed(error); i++)
        if (!g_hash_table_add(seen, &seeds->items[i]))
            sc_fail(error, "the seed %" G_GINT64_FORMAT " is there twice", seeds->items[i]);
}

bool sc_seed_list_read(sc_seed_list *seeds, const char *text, const char *folder, sc_error *error) {
    if (*text == '@') {
        g_autofree char *path = g_path_is_absolute(text + 1) || strcmp(folder, ".") == 0
                                    ? g_strdup(text + 1)
                                    : g_build_filename(folder, text + 1, NULL);
        read_file(seeds, path, error);
    } else {
        read_entries(seeds, text, error);
    }
    if (seeds->count == 0)
        sc_fail(error, "%s has no seed", text);
    check_distinct(seeds, error);
    return !sc_failed(error);
}

char *sc_fill_seed(const char *text, int64_t seed) {
    if (!text)
        return NULL;
    g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, seed);
    GString *filled = g_string_new(text);
    g_string_replace(filled, SC_SEED_PLACEHOLDER, number, 0);
    return g_string_free(filled, false);
}
