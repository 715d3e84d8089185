// The state and the power of some blocks, as a row of CSV for each tick.
#pragma once

#include "replay/simulation/simulation.h"

#include <stdio.h>

typedef struct {
    const sc_pos *positions;
    size_t count;
} sc_probes;

void sc_write_probe_header(FILE *out, sc_probes probes);
void sc_write_probe_row(FILE *out, sc_probes probes, sc_simulation *simulation);

// What a source gives, or what any other block gets. -1 if chunks would have to load to tell.
int sc_power_at(sc_level *level, sc_pos pos);
