// The allow-list: cases that are known to differ or to go unmeasured, each with its reason.
#pragma once

#include "goldens/report.h"

// Applies the allow-list at `path` to the report's cases. The first entry that applies to a case
// decides it. A NULL path selects the built-in list, which is meant only for the built-in suite.
// Returns false if the list is unreadable or invalid. docs/checks.md describes the format.
bool sc_apply_allow_list(sc_report *report, const char *path, sc_error *error);
