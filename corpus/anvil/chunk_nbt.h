// A chunk as the game saves it, from 1.18 on. Corpora keep chunks the same way.
#pragma once

#include "sim/world/chunk.h"

// Reads a chunk of terrain, or one from an entities file, which gives a chunk with no sections.
sc_chunk *sc_chunk_from_nbt(const GString *data, sc_chunk_pos expected_pos, sc_error *error);

// A save keeps a finished chunk's entities in a file of their own, so there they are left out.
GString *sc_chunk_to_nbt(const sc_chunk *chunk, bool with_entities);
GString *sc_entities_to_nbt(const sc_chunk *chunk);
