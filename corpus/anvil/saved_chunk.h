// A chunk of a save with all its tags, in the form of the version that is simulated.
#pragma once

#include "corpus/source.h"
#include "sim/data/upgrades/upgrade.h"

// Start from {0}, and set `is_flat` if the dimension's generator is.
typedef struct {
    bool is_flat;
    sc_nbt *terrain, *entities; // the roots of its two parts, each NULL if the save lacks it
    // The terrain, parsed. One that the game has still to deepen has the status that it had before.
    sc_chunk *chunk;
    SC_LIST(sc_unknown_place) unknown; // what the upgrade did not know how to carry over
    sc_arena arena;
} sc_saved_chunk;

// Reads and upgrades the chunk of one of a save's entries. It fails for a chunk that is newer than
// the game, with an error that names the file and the chunk.
bool sc_saved_chunk_read(sc_saved_chunk *saved, const sc_source_entry *entry, const sc_game *game,
                         sc_error *error);

// Frees what it holds, and leaves it as it started.
void sc_saved_chunk_clear(sc_saved_chunk *saved);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sc_saved_chunk, sc_saved_chunk_clear)

// Appends copies of a list of entities, which may be NULL, to the chunk's own.
void sc_chunk_add_entities(sc_chunk *chunk, const sc_nbt *more);

// Parses and upgrades the root of a chunk of that kind, and frees `data`, which may be NULL. It
// sets the upgrade's `from`. Returns NULL on failure.
sc_nbt *sc_read_upgraded(sc_upgrade *upgrade, GString *data, sc_data_kind kind, sc_error *error);

// Takes the root of a chunk whose status may have moved on. If the game has still to deepen it,
// that status becomes the one up to which it does so.
void sc_keep_deepening(sc_arena *arena, sc_nbt *root);
