// The biomes of a chunk from before 1.18, which were one array of numbers.
#pragma once

#include "sim/data/upgrades/edits.h"

// Returns the paletted container of a section's biomes, by the names that they had just before
// 1.18. `section` counts from the bottom of the array, and one beyond an end repeats the last
// layer. `numbers` may be any tag, or NULL.
sc_nbt *sc_section_biomes_of(sc_upgrade *upgrade, const sc_nbt *numbers, int section);
