// Running the `spawn` status for a chunk of a tile, to find the animals that came with it.
#pragma once

#include "goldens/saves/tile.h"

// Returns the animals of a wanted chunk as a list in `arena`, or NULL if it has none.
sc_nbt *sc_spawn_animals(const sc_tile *tile, const sc_tile_chunk *chunk, sc_arena *arena);

// Tells whether those animals depend on light from the chunks around. In the game, some of that
// light may not have arrived yet when they spawn.
bool sc_do_animals_need_neighbours(const sc_tile *tile, const sc_tile_chunk *chunk,
                                   const sc_nbt *animals);
