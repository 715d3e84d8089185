// The MD5 hashes that SteelMC's captures give for a chunk, as 32 hex digits. The bytes that are
// hashed are fixed by the program that made the captures.
#pragma once

#include "sim/base/hash.h"
#include "sim/world/chunk.h"

// Hashes the sections from the bottom up. A section of nothing but air, of any kind, is one zero
// byte. Any other is its 4,096 state ids, in that version of the game, as big-endian 32-bit
// numbers.
sc_digest_text sc_steel_block_hash(const sc_chunk *chunk, const sc_game *game);

// Hashes, for each section from the bottom up, its y as one byte and then the names of its 64
// biomes, with no namespace and no separator.
sc_digest_text sc_steel_biome_hash(const sc_chunk *chunk);

// Hashes the y of the lowest light section and the number of them, then the sky light, and then the
// block light. Light has one more section than the blocks at each end.
sc_digest_text sc_steel_light_hash(const sc_chunk *chunk);
