// Comparing the layers of two chunks that are lists: pending ticks, and the trees of NBT.
#pragma once

#include "goldens/compare/compare_cells.h"

// Order counts, since it decides which of two ticks runs first.
void sc_compare_ticks(sc_comparison *comparison, sc_chunk_pair chunks);

// Block entities, entities or structure starts, in any order. The first difference names the
// path to the tag.
void sc_compare_items(sc_comparison *comparison, sc_chunk_pair chunks, sc_layer layer);
