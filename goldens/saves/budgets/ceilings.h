// How long a saved chunk can have run, and how many events can have happened in that time.
#pragma once

#include "goldens/saves/budgets/chance_rule.h"

// The most time that a chunk can have had, in each unit.
typedef struct {
    double in[SC_TIME_UNITS];
} sc_chunk_time;

// Works out the time of a cell, which is 0 for a chunk that the save lacks or that never ran.
sc_chunk_time sc_time_of_cell(const sc_tile *tile, int cell);

// Returns a number of events that independent chances with that mean pass less than once in ten
// thousand million tries. It is 0 if the mean is.
double sc_event_ceiling(double mean);
