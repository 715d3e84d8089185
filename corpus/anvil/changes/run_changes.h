// Finding which chunks of a save a run has changed, and making each one's new record.
#pragma once

#include "corpus/anvil/chunk_spools.h"
#include "corpus/source.h"

// Compares the chunks in `run` with the base's input, and adds to `changes` the terrain, entities
// and points of interest that differ. That includes the light of chunks beside the run's.
bool sc_find_run_changes(const sc_save_base *base, const sc_game *game, const sc_chunk_spools *run,
                         const sc_chunk_spools *changes, sc_error *error);
