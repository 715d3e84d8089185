// A session held as its lines of JSON, so that shrink can cut it down and sweep can move it, and it
// can then be written out again. The replay's own sc_session is parsed too far for that.
#pragma once

#include "corpus/output/output.h"
#include "goldens/process/scratch.h"
#include "sim/base/list.h"
#include "sim/data/document.h"

// One input or expectation.
typedef struct {
    cJSON *json;
    int number; // its line number in the file that was read, which no edit changes
} sc_editable_session_line;

// The paths of saves and builds in it are absolute, so it can be written anywhere.
typedef struct {
    const char *path; // of the file that was read; the session does not own it
    cJSON *header;
    SC_LIST(sc_editable_session_line) lines; // all but the header
    sc_arena arena;
} sc_editable_session;

// Reads a session, or returns NULL if it is not a valid one. The header gets "ticks" if it had
// none.
sc_editable_session *sc_editable_session_read(const char *path, sc_error *error);

// Returns a deep copy.
sc_editable_session *sc_editable_session_copy(const sc_editable_session *session);

// Frees a session, which may be NULL, and its JSON.
void sc_editable_session_free(sc_editable_session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_editable_session, sc_editable_session_free)

// Writes the session, with its paths relative to the new file. It replaces whatever is there, so it
// is only for a path in a scratch folder or in an output that is still being written.
bool sc_editable_session_write(const sc_editable_session *session, const char *path,
                               sc_error *error);

// Writes it in the same way, and copies each build and save that it uses into the folder
// PATH.files.
bool sc_editable_session_write_with_files(const sc_editable_session *session, const char *path,
                                          sc_error *error);

// Writes the session to an output that the user named.
bool sc_editable_session_output(const sc_editable_session *session, sc_output *output,
                                sc_error *error);

// Declares the session's own file, its save and its builds as inputs, so that no output replaces
// them.
void sc_editable_session_add_inputs(sc_editable_session *session, sc_output_rules *rules);

// Sets a field of an object, and takes over `value`. A field that is already there keeps its place.
void sc_json_put(cJSON *object, const char *key, cJSON *value);

// Returns a field as an integer, or 0 if it is absent or not a number.
static inline int32_t sc_json_get_int(const cJSON *object, const char *key) {
    const cJSON *number = sc_json_get(object, key);
    return cJSON_IsNumber(number) ? number->valueint : 0;
}

// Returns a field as text, or NULL if it is absent or not a string.
static inline const char *sc_json_get_text(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(sc_json_get(object, key));
}
