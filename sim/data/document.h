// Reading a JSON document so that every complaint names the file and the place in it.
//
// A getter that fails records the error and returns a harmless value, so a loader reads all its
// fields and asks sc_failed once. A NULL `key` means the node itself.
#pragma once

#include "sim/data/game/game.h"

#include <cJSON.h>
#include <stdint.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

// A parsed document, with the name that messages give it and the error that they go to.
typedef struct {
    const char *file;
    const cJSON *root;
    sc_error *error;
    const sc_game *schema; // the version whose pack format it is written in; NULL outside packs
} sc_doc;

// A document that is not part of a pack.
#define SC_DOC(name, json, errors) ((sc_doc){.file = (name), .root = (json), .error = (errors)})

// Returns whether the document is written in a pack format that has the change. The built-in pack
// keeps one format under every version, so this can differ from what sc_game_has says of the world.
static inline bool sc_doc_has_change(const sc_doc *doc, int change) {
    return sc_game_has(doc->schema ? doc->schema : sc_default_game(), change);
}

// Parses one JSON value, or returns NULL with the line and column in the error. `first_line` is the
// number of the text's first line in its file. A "seed" that a double would round becomes text.
cJSON *sc_json_parse(const char *text, size_t size, const char *file, int first_line,
                     sc_error *error);

// Returns the JSON on one line. Free it with g_free.
char *sc_json_print(const cJSON *json);

// Does the same for another program to read: bytes that are not valid UTF-8, as a file name may
// have, are replaced.
char *sc_json_print_utf8(const cJSON *json);

// Records bad input, with the file and the path to `node` before the message. Returns false.
bool sc_doc_fail(const sc_doc *doc, const cJSON *node, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Does as sc_doc_fail does, for input that is well formed but that simctl does not model.
bool sc_doc_unsupported(const sc_doc *doc, const cJSON *node, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

// Returns an optional field, or NULL if it is absent or `object` is not an object.
const cJSON *sc_json_get(const cJSON *object, const char *key);

// Returns a required field of any type, or NULL after an error.
const cJSON *sc_doc_field(const sc_doc *doc, const cJSON *object, const char *key);

// These return a required field of one type. After an error they return NULL, "", 0 or false.
const cJSON *sc_doc_object(const sc_doc *doc, const cJSON *object, const char *key);
const cJSON *sc_doc_array(const sc_doc *doc, const cJSON *object, const char *key);
const char *sc_doc_text(const sc_doc *doc, const cJSON *object, const char *key);
double sc_doc_number(const sc_doc *doc, const cJSON *object, const char *key);
float sc_doc_float(const sc_doc *doc, const cJSON *object, const char *key);

// Returns a required whole number from `low` to `high`. After an error the result is still in that
// range.
int32_t sc_doc_int(const sc_doc *doc, const cJSON *object, const char *key, int32_t low,
                   int32_t high);

// Returns a required boolean.
bool sc_doc_bool(const sc_doc *doc, const cJSON *object, const char *key);

// Returns an optional boolean, which is false if the field is absent.
bool sc_doc_flag(const sc_doc *doc, const cJSON *object, const char *key);

// Reads an array of exactly `count` whole numbers, each at most `limit` from zero.
void sc_doc_ints(const sc_doc *doc, const cJSON *object, const char *key, int32_t limit,
                 int32_t *values, int count);

// Returns the index of the field's text among vanilla short names, or 0 after an error. `what`
// names the kind of thing, for the message.
int sc_doc_choice(const sc_doc *doc, const cJSON *object, const char *key, const char *what,
                  const char *const *short_names, int count);

// Reads an object's optional "game". Returns NULL if it is absent or unknown.
const sc_game *sc_doc_game(const sc_doc *doc, const cJSON *object);

// Appends an empty object to an array, and returns it.
cJSON *sc_json_add_object(cJSON *array);

// Reads a seed that is given as text or as a whole number.
int64_t sc_doc_seed(const sc_doc *doc, const cJSON *object, const char *key);
