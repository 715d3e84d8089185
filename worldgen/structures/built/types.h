// The structure types whose layout the game builds in code. docs/structure-pieces.md describes
// them, and says which are verified.
#pragma once

#include "worldgen/structures/structure.h"

// Each has a file of its own in this folder.
extern const sc_structure_type sc_buried_treasure, sc_desert_pyramid, sc_fortress, sc_jungle_temple,
    sc_mineshaft, sc_ocean_monument, sc_stronghold, sc_swamp_hut, sc_woodland_mansion;

// Returns those of the dimension's biomes that have a tag, which is written with its #.
sc_biome_set sc_read_biome_tag(const sc_structure_reader *reader, const char *tag);

// All the types above, and then NULL.
extern const sc_structure_type *const sc_built_structure_types[];
