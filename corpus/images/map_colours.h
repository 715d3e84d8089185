// The colours of maps. They are simctl's own, and are chosen by the words in a name.
#pragma once

#include <stdint.h>

// 0xRRGGBB. A name with no known word gets a colour from its hash.
uint32_t sc_block_colour(const char *short_name);
uint32_t sc_biome_colour(const char *short_name);
