// The layers of the superflat generator (the game's FlatLevelSource).
//
// Unverified: no check compares a generated superflat chunk with a capture of the game. This rests
// on this project's tests alone.
#pragma once

#include "sim/world/chunk.h"

// A state for each y from the bottom.
typedef SC_LIST(sc_state) sc_flat_layers;

// Reads the "layers" of a flat generator's settings. The caller owns the list, even after a
// failure.
sc_flat_layers sc_doc_flat_layers(const sc_doc *doc, const cJSON *settings);

// The noise step of a flat world: sets each layer that blocks motion or holds a fluid.
void sc_fill_flat(const sc_flat_layers *layers, sc_chunk *chunk);
