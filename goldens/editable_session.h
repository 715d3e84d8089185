// A session as its lines of JSON, to be cut down or moved and then written out again.
#pragma once

#include "corpus/output/output.h"
#include "goldens/process/scratch.h"
#include "sim/base/list.h"
#include "sim/data/document.h"

typedef struct {
    cJSON *json;
    int number; // in the file that was read
} sc_editable_session_line;

// The paths in it are absolute.
typedef struct {
    const char *path;
    cJSON *header;
    SC_LIST(sc_editable_session_line) lines;
} sc_editable_session;

// Fails unless it is a sound session. Its header gets "ticks" if it had none.
sc_editable_session *sc_editable_session_read(const char *path, sc_error *error);
sc_editable_session *sc_editable_session_copy(const sc_editable_session *script);
void sc_editable_session_free(sc_editable_session *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_editable_session, sc_editable_session_free)

// Paths are written as seen from the new file.
bool sc_editable_session_write(const sc_editable_session *script, const char *path,
                               sc_error *error);

// Likewise, with a copy of each build and save beside it.
bool sc_editable_session_write_with_files(const sc_editable_session *script, const char *path,
                                          sc_error *error);

// Takes `value`. A field that is there keeps its place.
void sc_json_put(cJSON *object, const char *key, cJSON *value);

static inline int32_t sc_json_whole(const cJSON *object, const char *key) {
    const cJSON *number = sc_json_get(object, key);
    return cJSON_IsNumber(number) ? number->valueint : 0;
}

// NULL if it is absent or no text.
static inline const char *sc_json_words(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(sc_json_get(object, key));
}

// As sc_editable_session_write, for a path that the user named.
bool sc_editable_session_output(const sc_editable_session *script, sc_output *output,
                                sc_error *error);

// Adds its own file, and its save and builds.
void sc_editable_session_add_inputs(sc_editable_session *script, sc_output_rules *rules);
