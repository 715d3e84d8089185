// Writes what a level does as JSON Lines: each piece of work and each change, with its cause.
#pragma once

#include "replay/simulation/simulation.h"

#include <stdio.h>

typedef struct {
    sc_block_box box;
    int32_t first_tick, last_tick;
} sc_trace_filter;

typedef struct {
    sc_watcher watcher;
    sc_simulation *simulation;
    FILE *out;
    sc_trace_filter filter;
    SC_LIST(sc_notice) recent; // since the last tick began, so that causes can be named
    int64_t recent_time;
    GString *line;
} sc_tracer;

void sc_tracer_start(sc_tracer *tracer, sc_simulation *simulation, FILE *out,
                     sc_trace_filter filter);
void sc_tracer_clear(sc_tracer *tracer);
