// Flint tests, read as sessions in the void.
#pragma once

#include "replay/session/session.h"

bool sc_is_flint_test(const cJSON *json);

// A line's number is its action's place in the timeline, from 1.
sc_session *sc_flint_session(const sc_doc *doc);
