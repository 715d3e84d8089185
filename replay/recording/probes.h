// Probes: the block state and the redstone power at some positions, as a CSV row for each tick.
#pragma once

#include "replay/simulation/simulation.h"

#include <stdio.h>

// The positions to probe, in the session's own dimension.
typedef struct {
    const sc_pos *positions;
    size_t count;
} sc_probes;

// These write the header, and the row of the current tick. A power that is unknown is left empty.
void sc_write_probe_header(FILE *out, sc_probes probes);
void sc_write_probe_row(FILE *out, sc_probes probes, sc_simulation *simulation);

// Returns the strongest signal that a power source emits, or that any other block receives. Returns
// -1 if finding out might load a chunk, which would change the run.
int sc_power_at(sc_level *level, sc_pos pos);
