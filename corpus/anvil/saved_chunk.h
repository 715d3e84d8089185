// A chunk of a save with all its tags, in the form of the version that is simulated.
#pragma once

#include "corpus/source.h"
#include "sim/data/upgrades/upgrade.h"

// Start from {0}.
typedef struct {
    sc_nbt *terrain, *entities; // the roots of its two parts, each NULL if the save lacks it
    sc_chunk *chunk;            // the terrain, parsed
    sc_arena arena;
} sc_saved_chunk;

// Reads and upgrades the chunk of one of a save's entries.
bool sc_saved_chunk_read(sc_saved_chunk *saved, const sc_source_entry *entry, const sc_game *game,
                         sc_error *error);

// Frees what it holds, and leaves it as it started.
void sc_saved_chunk_clear(sc_saved_chunk *saved);

// Parses and upgrades the root of a chunk of that kind, and frees `data`, which may be NULL.
// Returns NULL on failure.
sc_nbt *sc_read_upgraded(sc_arena *arena, GString *data, sc_data_kind kind, const sc_game *game,
                         sc_error *error);
