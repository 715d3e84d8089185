// Saying where players built. Chunks with edits that touch one another are one place.
#pragma once

#include "goldens/saves/differences.h"

// The edits of a dimension's tiles so far.
typedef struct sc_edit_report sc_edit_report;

// These create and free the report of one dimension.
sc_edit_report *sc_edit_report_create(const sc_saved_dimension *dimension);
void sc_edit_report_free(sc_edit_report *report);

// Adds the wanted chunks of a tile.
void sc_count_edits(sc_edit_report *report, const sc_tile *tile);

// Adds the case "edits" to the save's report.
void sc_report_edits(sc_edit_report *report);
