// The bonus chest of a save. The seed gives only its chunk, so its column and its loot seed are
// taken from the save. It is then added to the generated chunks with its torches, and is compared
// like anything else.
#pragma once

#include "goldens/saves/layers/outcomes.h"

// Tells whether the save's settings ask for a bonus chest in this dimension.
bool sc_should_have_bonus_chest(const sc_saved_dimension *dimension);

// Adds the chest that the save has in the spawn's chunk to the tile's generated chunks. If the save
// has none there, that is counted among the block entities.
void sc_adopt_bonus_chest(sc_outcomes *block_entities, sc_tile *tile, sc_pos spawn);
