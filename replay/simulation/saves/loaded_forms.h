// What a save's chunks look like once they have been loaded and nothing has happened to them.
//
// Loading gives an old entity the fields that it lacks, drops a component that has its default
// value, and so on. None of that is a change by the run, and the save writer can tell the two apart
// only by comparing with these.
#pragma once

#include "replay/simulation/simulation.h"

// Loads each finished chunk of the save that the run has had into a level apart, and sets the
// base's `loaded` and `entity_forms` from them. The simulation is not changed.
void sc_load_saved_chunks_again(sc_simulation *simulation, sc_save_base *base, sc_error *error);
