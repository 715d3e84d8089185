// Converting a chunk to and from the NBT that the game saves (SerializableChunkData), in the form
// that it has had since 1.18. Corpus files hold chunks in the same form.
//
// The root has the position, the "Status", the "Heightmaps", the scheduled ticks, the block
// entities, the structure starts and references, and a list of "sections". Each section has its
// "Y", its light as arrays of four bits per block, and a paletted container (PalettedContainer)
// each for "block_states" and "biomes". A container is a "palette" list and a long array "data",
// which holds an index for each cell, packed from the low bits up. An index has just enough bits
// for the palette, but at least 4 for blocks, and a palette of one entry has no data. Light is also
// stored for one section below and one above those that have blocks.
//
// The chunk's "DataVersion" decides how its status and its block states are spelt: see
// sim/world/status.h and sim/data/state_nbt.h.
//
// A chunk of an entities file has only its version, its "Position" and a list of "Entities".
#pragma once

#include "sim/world/chunk.h"

// Parses a chunk from uncompressed NBT. One from an entities file gives a chunk with no sections.
// One from before 1.18 gets this layout, but keeps its DataVersion, its names and its height.
// Returns NULL on failure, which includes a chunk that says it is not at `expected_pos`.
sc_chunk *sc_chunk_from_nbt(const GString *data, sc_chunk_pos expected_pos, sc_error *error);

// Does the same from the root of a chunk that has been upgraded to be used. One that the game has
// still to deepen gets the status that it had before, and not the "Status" that starts that work.
sc_chunk *sc_chunk_from_tree(const sc_nbt *root, sc_chunk_pos expected_pos, sc_error *error);

// Fails if the root is that of a chunk of terrain from before 1.13.
bool sc_check_chunk_age(const sc_nbt *root, sc_error *error);

// Returns a chunk as uncompressed NBT, in a new buffer. Pass false for `with_entities` where they
// go to a file of their own, as a full chunk's do in a save. A chunk with no sections is written as
// by sc_entities_to_nbt.
GString *sc_chunk_to_nbt(const sc_chunk *chunk, bool with_entities);

// Returns a chunk's entities as an entities file holds them, in a new buffer.
GString *sc_entities_to_nbt(const sc_chunk *chunk);
