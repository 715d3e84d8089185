// Where each player is at each tick, as CSV; and how that stands to what was reported.
#pragma once

#include "replay/expectations.h"

#include <stdio.h>

void sc_write_trajectory_header(FILE *out);
void sc_write_trajectory_rows(FILE *out, const sc_server *server);

// For a `player` line with a report, once its tick has run.
sc_outcome sc_judge_report(const sc_server *server, const sc_session_line *line, sc_arena *arena);
