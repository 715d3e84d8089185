// Reading the lines of a session after its header. Each function reports bad input through the
// document's error, and what it allocates is in the session's arena.
#pragma once

#include "replay/session/session.h"

// Fails if the object has a key twice, or has one that is neither "comment" nor among `keys`, which
// are separated by spaces. A misspelt key would otherwise be a check that silently never runs.
void sc_check_keys(const sc_doc *doc, const cJSON *object, const char *keys);

// Resolves a path that is written in a session, and so is relative to the session's folder.
const char *sc_session_path(sc_session *session, const char *written);

// Returns the index among `names` of the line's value for `key`, or `absent` if it has no such key.
int sc_read_option(const sc_doc *doc, const char *key, const char *const *names, int count,
                   int absent);

// Reads a number from `low` to `high` inclusive. A NULL `number` counts as 0.
double sc_read_bounded(const sc_doc *doc, const cJSON *number, double low, double high);

// Reads a line that is an input. A command's syntax is checked here, and a build is read here. The
// caller sets the input's line number and dimension.
sc_input sc_read_input(sc_session *session, const sc_doc *doc);

// Reads a line's `expect` object. The caller sets its dimension.
sc_expectation sc_read_expectation(sc_session *session, const sc_doc *doc, const cJSON *json);

// Reads a selector of entities, and checks its syntax. The text lasts as long as the session.
const char *sc_read_selector(sc_session *session, const sc_doc *doc, const char *key);
