// Reading a JSON document so that every complaint names the file and the place in it.
//
// A getter that fails records the error and returns a harmless value, so a loader reads all its
// fields and asks sc_failed once. A NULL `key` means the node itself.
#pragma once

#include "sim/base/error.h"

#include <cJSON.h>
#include <stdint.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

typedef struct {
    const char *file;
    const cJSON *root;
    sc_error *error;
} sc_doc;

// NULL, with the line and column, if the text is not one JSON value. `first_line` is the number
// of the text's first line in its file. A "seed" that a double would round becomes text.
cJSON *sc_json_parse(const char *text, size_t size, const char *file, int first_line,
                     sc_error *error);

// Free with g_free.
char *sc_json_print(const cJSON *json);

bool sc_doc_fail(const sc_doc *doc, const cJSON *node, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool sc_doc_unsupported(const sc_doc *doc, const cJSON *node, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

// NULL if absent, which is no error.
const cJSON *sc_json_get(const cJSON *object, const char *key);

const cJSON *sc_doc_field(const sc_doc *doc, const cJSON *object, const char *key);
const cJSON *sc_doc_object(const sc_doc *doc, const cJSON *object, const char *key);
const cJSON *sc_doc_array(const sc_doc *doc, const cJSON *object, const char *key);
const char *sc_doc_text(const sc_doc *doc, const cJSON *object, const char *key);
double sc_doc_number(const sc_doc *doc, const cJSON *object, const char *key);
float sc_doc_float(const sc_doc *doc, const cJSON *object, const char *key);
int32_t sc_doc_int(const sc_doc *doc, const cJSON *object, const char *key, int32_t low,
                   int32_t high);
bool sc_doc_bool(const sc_doc *doc, const cJSON *object, const char *key);

// As sc_doc_bool, but false if the field is absent.
bool sc_doc_flag(const sc_doc *doc, const cJSON *object, const char *key);

// An array of exactly `count` whole numbers, each at most `limit` from zero.
void sc_doc_ints(const sc_doc *doc, const cJSON *object, const char *key, int32_t limit,
                 int32_t *values, int count);

// The index of the field's text among vanilla short names. `what` names the kind, for the error.
int sc_doc_choice(const sc_doc *doc, const cJSON *object, const char *key, const char *what,
                  const char *const *short_names, int count);

// A seed given as text, or as a whole number.
int64_t sc_doc_seed(const sc_doc *doc, const cJSON *object, const char *key);
