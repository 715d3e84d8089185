// The changes that decorating one chunk makes to another chunk (or to itself), kept as lists so
// that they can be applied later.
#pragma once

#include "worldgen/features/worldgen_level.h"

// The changes for one chunk, each list in the order in which they were made. Start from {0}.
//
// A job holds nine of these for every chunk in flight, and most never need their arena, so the
// lists are not handed to it. sc_edits_clear frees them.
typedef struct {
    sc_block_edits blocks;
    SC_LIST(sc_saved_tick) ticks[SC_TICK_KINDS];
    sc_positions marks;                               // post-processing marks
    SC_LIST(const sc_nbt *) block_entities, entities; // the tags are in `arena`
    SC_LIST(const sc_nbt *) settled_pieces;           // likewise; of the starts in that chunk
    sc_arena arena;
} sc_edits;

// Applies the edits to the chunk, keeps its heightmaps up to date, and leaves the edits empty.
void sc_edits_apply(sc_edits *edits, sc_chunk *chunk);

// Writes blocks to the chunk, and keeps its heightmaps up to date.
void sc_edits_write_blocks(const sc_block_edits *edits, sc_chunk *chunk);

// Returns a copy that shares nothing with the edits.
sc_edits sc_edits_copy(const sc_edits *edits);

// Frees the edits without applying them, and leaves them empty.
void sc_edits_clear(sc_edits *edits);

// Copies the scheduled ticks, post-processing marks, block entities and entities into the chunk. It
// is for a chunk that already has the blocks.
void sc_edits_copy_lists(const sc_edits *edits, sc_chunk *chunk);

// Keeps only the first tick of each type at each position, as a chunk in the game does.
void sc_drop_repeated_ticks(sc_chunk *chunk, sc_tick_kind kind);

// Call this once, after the last edits have reached a chunk. It drops repeated ticks and the block
// entities that were replaced, and puts block entities and entities in the order of their making.
void sc_edits_finish(sc_chunk *chunk);
