// Pinned rows: each generates an area with the built-in pack, and compares its total digest with
// one that is written in the manifest. They need no capture, and notice any change in what is
// generated.
#pragma once

#include "goldens/check.h"

// Adds one case to the report. `row` is the row's "pinned" object, with "seed", "dimension",
// "radius", "status", "digest" and perhaps "order".
void sc_check_pinned(const cJSON *row, const sc_check_options *options, sc_report *report);
