// The tracer writes what the levels do as JSON Lines: each tick, event and update that runs, and
// each block change, with what caused it.
#pragma once

#include "replay/simulation/simulation.h"

#include <stdio.h>

// A trace has only the events in this box, and in this inclusive range of ticks.
typedef struct {
    sc_block_box box;
    int32_t first_tick, last_tick;
} sc_trace_filter;

// A trace in progress. The levels point to it, so it must not move once it has started.
typedef struct {
    sc_trace_listener listener;
    sc_simulation *simulation;
    FILE *out;
    sc_trace_filter filter;
    SC_LIST(sc_trace_event)
    recent;              // every event of the current tick, so that causes can be looked up
    int64_t recent_time; // the game time of those events
    GString *line;       // reused for each line of output
    sc_arena arena;
} sc_tracer;

// Starts to trace the simulation into `out`.
void sc_tracer_start(sc_tracer *tracer, sc_simulation *simulation, FILE *out,
                     sc_trace_filter filter);

// Frees what the tracer holds. Detach it from the server first. One that is still {0} may be
// cleared too.
void sc_tracer_clear(sc_tracer *tracer);
