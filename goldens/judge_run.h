// Turning a replay's outcomes into cases.
#pragma once

#include "goldens/report.h"
#include "replay/runner.h"

// One case for the session, and another if only some of its expectations could be judged.
// `command` runs the session again.
sc_case *sc_judge_run(const sc_session *session, const sc_replay_result *result,
                      const char *command, sc_report *report);

// The whole report of `simctl replay`: those cases, if the run had anything to judge, and the run's
// ticks, digest and provenance. The command that reproduces a failure is made from `options`.
sc_report *sc_judge_replay(const sc_session *session, const sc_replay_options *options,
                           const sc_replay_result *result);
