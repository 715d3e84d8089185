// Reading the lines of a session after its header.
#pragma once

#include "replay/session/session.h"

// A misspelt key would otherwise be a check that silently never runs. The keys have spaces between.
void sc_check_keys(const sc_doc *doc, const cJSON *object, const char *keys);

// A path in a session is relative to the session.
const char *sc_session_path(sc_session *session, const char *written);

// The index of a field of the line among the names.
int sc_read_option(const sc_doc *doc, const char *key, const char *const *names, int count,
                   int absent);

// 0 if there is no such number.
double sc_read_bounded(const sc_doc *doc, const cJSON *number, double low, double high);

sc_input sc_read_input(sc_session *session, const sc_doc *doc);
sc_expectation sc_read_expectation(sc_session *session, const sc_doc *doc, const cJSON *json);
