// Reads text captures whose lines are `key value`, as lodestone's files and movement recordings
// are.
//
// lodestone writes a float or a double as its bits in hex, with no leading zeros. Values are
// compared as text, so a match is a match bit for bit.
#pragma once

#include "corpus/files.h"
#include "goldens/captures/readers.h"

// A cursor over the lines of a capture. Always run it to the end, which frees it:
//
//     for (sc_value_lines in = sc_value_lines_start(capture); sc_value_lines_next(&in);)
typedef struct {
    const sc_capture *capture;
    sc_lines lines;
    GString *line;
    char *key;         // the first word of the line, in lower case
    const char *value; // the rest of the line
} sc_value_lines;

// Returns a cursor that stands before the first line.
sc_value_lines sc_value_lines_start(const sc_capture *capture);

// Moves to the next line, skipping those that start with `[`, which are the game's log. At the end,
// or once the capture has failed, it frees the cursor and returns false.
bool sc_value_lines_next(sc_value_lines *in);

// Fails the capture with "PATH:LINE: expected ...", for the current line. Returns false.
bool sc_value_lines_fail(const sc_value_lines *in, const char *expected);

// Returns a table from key to value of the lines whose key starts with `prefix`. The caller frees
// it.
GHashTable *sc_value_table(const sc_capture *capture, const char *prefix);

// A piece of text that sc_match_format has read.
typedef struct {
    char text[64];
} sc_word;

// Matches the whole text against a format, much as sscanf does. In the format, # reads an integer
// into an `int64_t *`, and * reads the text up to the format's next character into an `sc_word *`.
// Any other character must match itself. A NULL text matches nothing, and a failed match may still
// have set some of the fields.
bool sc_match_format(const char *text, const char *format, ...);

// Writes simctl's own value for the key, in the capture's notation. Returns false for a key that it
// does not know.
typedef bool sc_value_source(void *context, const char *key, GString *value);

// Adds one case that compares the value of every line with what `source` gives. The lines go in
// file order, so a source may keep state between them. `skipped` is NULL, or a list that ends with
// NULL of the prefixes of keys to leave out.
void sc_check_values(const sc_capture *capture, const char *const *skipped, sc_value_source *source,
                     void *context);

// These write a number in the capture's notation. They return true, so that an sc_value_source can
// return their result.
bool sc_put_whole_number(GString *value, int64_t number);
bool sc_put_float_bits(GString *value, float number);
bool sc_put_double_bits(GString *value, double number);

// Whether the text starts with any of the prefixes, ignoring case. The list ends with NULL.
bool sc_starts_with_any(const char *text, const char *const *prefixes);
