// Judging a session's expectations. Judging one never changes the run.
#pragma once

#include "replay/simulation/simulation.h"

// An expectation is not judged if simctl could not measure it, or could not trust what it measured.
typedef enum { SC_MET, SC_NOT_MET, SC_NOT_JUDGED } sc_judgement;

// The verdict on one line, with both values as text for the report.
typedef struct {
    const sc_session_line *line;
    sc_judgement judgement;
    const char *expected, *actual; // `actual` says why, if it was not judged
} sc_outcome;

// Judges an expectation against the world as it is. Digests and players' reports are judged
// elsewhere. What lies within `reach` is not judged. The outcome's line and texts are copied into
// `arena`.
sc_outcome sc_judge_expectation(sc_simulation *simulation, sc_reach *reach,
                                const sc_session_line *line, sc_arena *arena, sc_error *error);
