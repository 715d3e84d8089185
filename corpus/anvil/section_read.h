// Reading the packed arrays of a chunk's NBT: its sections' blocks, biomes and light, and its
// heightmaps.
//
// The input may come from another version, from a mod, or from another implementation that has
// bugs. So every size and index is checked, and a block state that simctl does not know is never
// turned into another: it is kept by name, as a foreign state of the chunk.
#pragma once

#include "sim/world/chunk.h"

// Fills a chunk that has its height and its status. `game` is the chunk's version, or NULL if
// simctl does not simulate that.
void sc_read_sections(sc_chunk *chunk, const sc_nbt *root, const sc_game *game, sc_error *error);

// Gives the chunk the heightmaps that are in the compound `all`, which may be NULL.
bool sc_read_heightmaps(sc_chunk *chunk, const sc_nbt *all, sc_error *error);

// Returns `text` with its namespace, to be freed with g_free. If it is not valid this records an
// error, but still returns a text.
char *sc_checked_identifier(const char *text, const char *what, sc_error *error);
