// Which structures a position is in, and the mobs that they put in place of the biome's.
#pragma once

#include "worldgen/structures/structures.h"

typedef struct {
    const sc_structure *structure;
    bool is_in_piece; // and not only in the box around them all
} sc_enclosure;

// One for each structure, sorted by identifier. The caller frees `items`.
typedef SC_LIST(sc_enclosure) sc_enclosures;

// From the starts as they are laid out.
sc_enclosures sc_structures_at(sc_structure_finder *structure_finder, sc_pos pos);

// Gives a chunk's saved `structures` compound, or NULL if the world has no such chunk.
typedef const sc_nbt *sc_saved_structures(void *context, sc_chunk_pos chunk);

// From the references of the position's chunk. A start whose own chunk is missing is laid out.
sc_enclosures sc_saved_structures_at(sc_structure_finder *structure_finder,
                                     sc_saved_structures *find, void *context, sc_pos pos);

// The "spawns" array of the first of them that overrides the category ("monster") there, with the
// document that it is in, whose `error` the caller sets. NULL if none does.
const cJSON *sc_spawn_override(const sc_enclosures *present, const char *category, sc_doc *doc);
