// Reading a save's chunks for a level, and naming what the game would go on to do with old ones:
// deepening them, joining up their blocks, and blending new terrain into them.
#pragma once

#include "replay/simulation/chunk_provider.h"

// Some blocks that the game would have made otherwise.
typedef struct {
    sc_block_box box;
    const char *what; // a noun phrase
    bool is_act;      // it is one block, with the usual reach of an unsupported act
} sc_unmodelled_part;

// Start from {0}.
typedef struct {
    SC_LIST(sc_unmodelled_part) all;
    sc_arena arena;
} sc_unmodelled_parts;

// Frees what they hold.
void sc_unmodelled_parts_clear(sc_unmodelled_parts *parts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sc_unmodelled_parts, sc_unmodelled_parts_clear)

// Reads a chunk of the provider's save, upgraded to the session's version, or returns NULL. Unless
// `parts` is NULL, it adds those of the chunk there, whether that is saved or has to be generated.
sc_chunk *sc_read_terrain(sc_chunk_provider *provider, sc_chunk_pos pos, sc_unmodelled_parts *parts,
                          sc_error *error);

// Gives a chunk that has just been made the entities that the save has there, if it has those and
// no terrain. The game does the same, as after a tool has deleted only the terrain.
void sc_add_entities_without_terrain(sc_chunk_provider *provider, sc_chunk *chunk, sc_error *error);

// Names each part as unsupported.
void sc_note_unmodelled_parts(sc_level *level, const sc_unmodelled_parts *parts);

// For a block of a chunk that has never been loaded, returns the phrase of a part that holds it,
// to be freed with g_free. Returns NULL if there is none.
char *sc_unmodelled_part_at(sc_chunk_provider *provider, sc_pos pos);
