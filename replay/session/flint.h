// Reading Flint tests as sessions in the void. Flint is a JSON format for testing Minecraft
// servers: a timeline of actions and assertions on blocks.
#pragma once

#include "replay/session/session.h"

// Returns whether the JSON has the shape of a Flint test.
bool sc_is_flint_test(const cJSON *json);

// Converts a test to a session, or returns NULL with the document's error set. A line's number is
// the place of its action in the test's timeline, counted from 1.
sc_session *sc_flint_session(const sc_doc *doc);
