// Which structures a position is in, as the game's StructureManager answers it, and their
// "spawn_overrides": the mobs that spawn there in place of the biome's.
//
// Unverified: no capture checks natural spawning. The overrides rest on this project's tests alone.
#pragma once

#include "worldgen/structures/structures.h"

// A structure that has a start whose box holds the position.
typedef struct {
    const sc_structure *structure;
    bool is_in_piece; // the position is in a piece, and not only in the box around them all
} sc_structure_match;

// One entry for each structure, sorted by identifier. The caller owns the list.
typedef SC_LIST(sc_structure_match) sc_structure_matches;

// Finds the structures at a position from the starts as they are laid out.
sc_structure_matches sc_structures_at(sc_structure_finder *structure_finder, sc_pos pos);

// Gives a chunk's saved `structures` compound, or NULL if the world has no such chunk.
typedef const sc_nbt *sc_saved_structures(void *context, sc_chunk_pos chunk);

// Finds them from the saved references of the position's chunk. A start whose own chunk is missing
// is laid out instead.
sc_structure_matches sc_saved_structures_at(sc_structure_finder *structure_finder,
                                            sc_saved_structures *find, void *context, sc_pos pos);

// Returns the "spawns" array of the first structure that overrides a mob category, such as
// "monster", at that position, or NULL if none does. `doc` is set to the file that the array is in,
// but its `error` is left for the caller to set.
const cJSON *sc_spawn_override(const sc_structure_matches *matches, const char *category,
                               sc_doc *doc);
