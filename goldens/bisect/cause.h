// Saying in words what wrote the block at which two sides differ.
#pragma once

#include "goldens/bisect/side.h"
#include "goldens/report.h"

// Reads the cause from the trace of one tick of a replay. Returns text to free with g_free, or NULL
// if there is no trace or the difference has no position.
char *sc_cause_in_trace(const char *trace_path, const sc_difference *where);

// Asks each side's `simctl show block` for the block's history, and leaves the answers in `folder`.
// A side's cause is its first write that the other side does not share. `causes` must start as
// NULL. Each gets text to free with g_free, unless that side gave no history.
void sc_causes_in_generation(const sc_side sides[2], const sc_difference *where, sc_status status,
                             const char *folder, char *causes[2], sc_error *error);
