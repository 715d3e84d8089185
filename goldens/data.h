// The files of goldens/data, which are compiled in.
#pragma once

#include "sim/data/document.h"

// Parses the file of that name, which must exist. The caller frees the result.
cJSON *sc_golden_data(const char *name);
