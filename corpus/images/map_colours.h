// The colours of blocks and biomes in images. They are simctl's own, not the game's map colours,
// and are chosen by the words in a name, so that a modded block gets a fitting one too.
#pragma once

#include <stdint.h>

// Returns a block's colour as 0xRRGGBB. `short_name` has no "minecraft:". A name with no known word
// gets a colour from its hash.
uint32_t sc_block_colour(const char *short_name);

// Does the same for a biome.
uint32_t sc_biome_colour(const char *short_name);
