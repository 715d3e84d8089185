// Turning a replay's outcomes into cases.
#pragma once

#include "goldens/report.h"
#include "replay/runner.h"

// Adds a case for the session's expectations, and returns it. If only some of them could be judged,
// a second, unmeasured case stands for the rest. `command` is a command line that runs the session
// again.
sc_case *sc_judge_run(const sc_session *session, const sc_replay_result *result,
                      const char *command, sc_report *report);

// Returns the whole report of `simctl replay`: the cases of sc_judge_run, if the run had anything
// to judge, and the run's ticks, digest and provenance. The command that reproduces a failure is
// made from `options`. The caller frees the report.
sc_report *sc_judge_replay(const sc_session *session, const sc_replay_options *options,
                           const sc_replay_result *result);
