// Players' trajectories: where each is at each tick, as CSV, and whether that agrees with what its
// client reported.
#pragma once

#include "replay/expectations.h"

#include <stdio.h>

// These write the header, and a row for each player at the current tick.
void sc_write_trajectory_header(FILE *out);
void sc_write_trajectory_rows(FILE *out, const sc_server *server);

// Judges the position or velocity that a `player` line reported, once the tick after the line has
// run. The report is met if the move needs no correction.
sc_outcome sc_judge_report(const sc_server *server, const sc_session_line *line, sc_arena *arena);
