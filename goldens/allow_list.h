// The allow-list: cases that are known to differ or to go unmeasured, each with its reason.
#pragma once

#include "goldens/report.h"

// The first entry that fits a case decides it. A NULL path means the list of the built-in suite,
// which is for that suite alone.
bool sc_apply_allow_list(sc_report *report, const char *path, sc_error *error);
