// A report's cases in words, for people.
#pragma once

#include "goldens/report.h"

// The case's verdict, its name, and its evidence if it was measured. Free it with g_free.
char *sc_case_heading(const sc_case *judged);

// All else that is known of a case, a line each.
GPtrArray *sc_case_details(const sc_case *judged);
