// Comparing a save's pending ticks and post-processing marks with those that it should have.
#pragma once

#include "goldens/saves/ticks/ticked_tile.h"

// What has been compared so far in a dimension. Start from {0}, and free the arena.
typedef struct {
    sc_tally tallies[SC_ACTION_MARK + 1]; // by sc_action_kind; their units are not set
    int64_t missing;                      // how many of those that differ the save lacks
    SC_LIST(sc_difference) differences;   // the first few
    sc_arena arena;
} sc_pending_counts;

// Compares the wanted chunks of a tile, once every difference has its answer.
void sc_count_pending(sc_pending_counts *counts, const sc_ticked_tile *ticked);

// Adds the dimension's case to the report.
void sc_report_pending(const sc_pending_counts *counts, const sc_saved_dimension *dimension);
