// A simulation's results: its chunks, and the provenance that goes with them.
#pragma once

#include "corpus/store.h"
#include "replay/simulation/simulation.h"

// The provenance of the world as it is now, with its caveats. `kind` is "run" or "corpus".
cJSON *sc_describe_simulation(const sc_simulation *simulation, const char *kind);

// What a save of the world as it is now holds besides the run's chunks. The caller clears it.
sc_save_base sc_simulation_save_base(sc_simulation *simulation, sc_error *error);

// A sentence that says what was not supported, where and when. Free it with g_free.
char *sc_describe_unsupported(sc_unsupported unsupported);

// Gives the store every chunk of every level that is loaded, or has been, as the game would save
// it. A store that writes a save also gets the rings and the world spawn.
bool sc_store_simulation(sc_simulation *simulation, sc_store *store, sc_error *error);
