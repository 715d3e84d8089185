// Judging a session's expectations. None of them changes the run.
#pragma once

#include "replay/simulation/simulation.h"

typedef enum { SC_MET, SC_NOT_MET, SC_NOT_JUDGED } sc_judgement;

typedef struct {
    const sc_session_line *line;
    sc_judgement judgement;
    const char *expected, *actual; // `actual` says why, if it was not judged
} sc_outcome;

sc_outcome sc_judge_expectation(sc_simulation *simulation, const sc_session_line *line,
                                sc_arena *arena, sc_error *error);
