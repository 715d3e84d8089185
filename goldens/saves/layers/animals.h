// Running the `spawn` status for a chunk of a tile, to find the animals that came with it.
#pragma once

#include "goldens/saves/tile.h"

// Returns the animals of a wanted chunk as a list in `arena`, or NULL if it has none.
sc_nbt *sc_spawn_animals(const sc_tile *tile, const sc_tile_chunk *chunk, sc_arena *arena);

// Tells whether the game may have spawned other animals than those. That is so if they depend on
// light from the chunks around, which may not have arrived yet, or on a block that is taken to have
// changed since.
bool sc_are_animals_in_doubt(const sc_tile *tile, const sc_tile_chunk *chunk,
                             const sc_nbt *animals);
