// Judging what a Flint test asks of entities, or of a block entity's data.
#pragma once

#include "replay/session/session.h"

// Returns whether the expectation's `data` holds, and describes the first thing that does not.
bool sc_matches_data(sc_command_source source, const sc_expectation *expectation, GString *expected,
                     GString *actual, sc_error *error);
