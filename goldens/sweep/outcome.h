// The outcome of one run of a sweep: what the moved session did, taken back to the coordinates and
// directions that the session was written in, so that runs in different places can be compared.
#pragma once

#include "goldens/report.h"
#include "goldens/sweep/move.h"
#include "replay/runner.h"

// A block that changed, or a container that holds items at the end of the run.
typedef struct {
    int32_t tick;
    const char *dimension;
    sc_pos pos;
    const char *subject;   // "blocks" or "items"
    const char *from, *to; // two block states; or "nothing" and a list of the items
} sc_observed_change;

// Two runs have the same outcome if their `whole` hashes are equal.
typedef struct {
    SC_LIST(sc_observed_change) changes; // by tick, and then by place
    SC_LIST(int) unmet_lines; // of the expectations that failed, in the session as written
    const char *unsupported;  // the first unsupported mechanic that would have acted, or NULL
    sc_hash whole;            // of every change with its tick, and of the unmet expectations
    sc_hash final_state;      // of only the blocks and items that end up other than they began
    sc_arena arena;
} sc_sweep_outcome;

// Reads the outcome from the result of the moved session's replay, and from the run that it wrote
// at `run_path`. Returns NULL if that cannot be opened.
sc_sweep_outcome *sc_sweep_outcome_read(sc_session_move move, const sc_replay_result *result,
                                        const char *run_path, sc_error *error);

// Frees an outcome, which may be NULL.
void sc_sweep_outcome_free(sc_sweep_outcome *outcome);

// Finds the first change in which two outcomes differ. Returns false if there is none, though their
// expectations may still differ. The text in `where` belongs to the outcomes.
bool sc_find_outcome_difference(const sc_sweep_outcome *expected, const sc_sweep_outcome *actual,
                                sc_difference *where);
